import pytest
from hypothesis import given
from hypothesis import strategies as st

from johnville.envs.text.prompts import Move
from johnville.envs.text.replies import UnclearReplyError, read_reply

from support.awkward_replies import MOVES, REPLIES

BIDS = [Move(f"bid_{amount}") for amount in range(11)]
JOBS = [
    Move("hang_back"),
    Move("job_0", aliases=("Animal Handling",)),
    Move("job_1", aliases=("Handling", "Archery")),
    Move("avoid"),
]


@pytest.mark.parametrize(
    "reply",
    [
        *(
            "bid 3",
            "bid_3",
            " BID 3!\n",
            "3",
            "three",
            "I'll bid three",
            "My bid is 3.",
            "**Bid: 3**",
        ),
        *('```json\n{"move": "bid 3"}\n```', '{"action": "bid", "amount": 3}', '{"bid": 3}'),
        '{"reason": "bid 5 is too much", "action": "bid_3"}',
        "<think>bid 1, or bid 2?</think>bid 3",
        "Bid 1 is weak.\nMove: bid 3",
        "I have 7 Willpower, so I bid 3.",
    ],
)
def test_the_form_of_a_reply_is_forgiven(reply):
    assert read_reply(reply, BIDS) == "bid_3"


@pytest.mark.parametrize(
    "reply",
    [
        *("", "banana", "bid", "bid 11", "bid 30", "bid -3", "bid 2.5", "bid twenty-one"),
        *("bid 3 or 4", "bid 2-3", "bid 3, bid 4", "bid 3. Actually, 4", "bid 3, or more"),
        *("I won't bid 3", "Should I bid 3?", "maybe bid 3", "bid 3? No.", "bid three hundred"),
        *('{"move": "bid 3"} {"move": "bid 4"}', '{"move": "bid 3", "move": "bid 4"}'),
        *("<think>bid 3", "Move: bid 3\nMove: bid 4", '{"bid 3": false}', "spend 3"),
        pytest.param('{"a":' * 3000, id="deep"),
        pytest.param("bid 3 " * 4000, id="long"),
    ],
)
def test_an_unclear_reply_is_never_guessed_at(reply):
    with pytest.raises(UnclearReplyError):
        read_reply(reply, BIDS)


@pytest.mark.parametrize(
    ("kind", "name", "reply"),
    [(*key, reply) for key, replies in REPLIES.items() for reply in replies],
)
def test_an_awkward_reply_makes_its_own_move_or_is_asked_for_again(kind, name, reply):
    if name:
        assert read_reply(reply, MOVES[kind]) == name
    else:
        with pytest.raises(UnclearReplyError):
            read_reply(reply, MOVES[kind])


def test_a_move_may_be_named_by_what_it_does():
    assert read_reply("I use Animal Handling.", JOBS) == "job_0"
    assert read_reply("Archery, to avoid a Strike", JOBS) == "job_1"
    assert read_reply("Let us avoid it.", JOBS) == "avoid"
    for reply in ("Archery or hang back", "I want to avoid a Strike", "job 0 (Archery)"):
        with pytest.raises(UnclearReplyError):
            read_reply(reply, JOBS)


def test_words_that_fit_two_moves_choose_neither():
    twins = [Move(f"follow_{slot}", "do it or not (step 1)", ("make soup",)) for slot in (0, 1)]
    assert read_reply("follow 1: make soup", twins) == "follow_1"
    assert read_reply("- follow 0: do it or not (step 1)", twins) == "follow_0"
    with pytest.raises(UnclearReplyError, match="more than one"):
        read_reply("make soup", twins)


@given(st.text() | st.text('bid 0123{}":,\n<think>'))
def test_any_text_gives_a_legal_move_or_the_one_error(reply):
    try:
        name = read_reply(reply, BIDS)
    except UnclearReplyError:
        return
    assert name in [move.name for move in BIDS]
