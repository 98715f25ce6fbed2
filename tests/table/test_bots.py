"""The bots are good company, and play well under a human GM."""

import re
from collections import Counter, defaultdict

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.engine.scenes import GAP
from johnville.table.bots import heckles
from johnville.table.bots.heckles import heckle_on
from johnville.table.bots.personalities import Personality, gaps_in, personalities, times_said

from support.table.rooms import Evening


def test_every_seat_can_have_a_personality_and_a_voice_of_its_own():
    cast = personalities()
    assert len({x.name for x in cast}) == len({(x.pitch, x.rate) for x in cast}) >= 8


def lists_of(personality):
    return {kind: lines for kind, lines in personality if isinstance(lines, tuple)}


def sources_of(text):
    """The list and the line that a bot's words were made from."""
    return [
        (kind, line)
        for each in personalities()
        for kind, lines in lists_of(each).items()
        for line in lines
        if times_said(line, {text: 1})
    ]


def test_a_personality_has_enough_lines_for_an_evening():
    least = {"tries": 25, "asks": 6} | dict.fromkeys(("moves_on", "copes", "hangs_back"), 8)
    least |= dict.fromkeys(("on_failure", "on_success", "on_takeover", "on_mishap"), 8)
    for each in personalities():
        for kind, lines in lists_of(each).items():
            assert len(lines) >= least.get(kind, 3), (each.name, kind)
            assert not any("John" in line for line in lines)
            if kind.startswith("on_"):
                assert sum(bool(gaps_in(line)) for line in lines) > len(lines) / 4
            else:
                assert max(len(line.format(deed="x" * 120)) for line in lines) <= 240


def test_no_line_can_be_taken_for_another():
    lines = [x for each in personalities() for own in lists_of(each).values() for x in own]
    said = Counter(GAP.sub("the goats", line) for line in lines)
    assert [line for line in lines if times_said(line, said) != 1] == []


@pytest.mark.parametrize(
    ("kind", "line", "complaint"),
    [
        ("tries", "Here I go.", "should have {deed} once"),
        ("copes", "{deed}, {name}!", "unknown gap 'name'"),
        ("on_failure", "Oh, {nmae}.", "Did you mean 'name'"),
        ("on_mishap", "A {die}!", "unknown gap 'die'"),
        ("hangs_back", "I {pass.", "a brace that is not part of a gap"),
    ],
)
def test_a_line_with_the_wrong_gaps_is_refused(kind, line, complaint):
    with pytest.raises(JohnvilleError, match=re.escape(complaint)):
        Personality.checked({**personalities()[0].model_dump(), kind: [line]}, "the cast")


def test_no_frame_comes_twice_before_the_others_have_come(game):
    evening = Evening(game, humans=1, bots=1)
    while not (evening.game.phase == evening.play.presenter.acting and evening.play.due_bots()):
        evening.apply(*evening.any_move())
    used = defaultdict(list)
    for _ in range(80):
        words = evening.bots.move(evening.play).move.words
        evening.play.remark("speech", words, 1)
        [(kind, frame)] = sources_of(words)
        used[kind].append(frame)
    for kind, frames in used.items():
        count = len(getattr(personalities()[0], kind))
        laps = [frames[at : at + count] for at in range(0, len(frames), count)]
        assert all(len(set(lap)) == len(lap) for lap in laps)


def play_with_heckles(evening):
    """Each heckle, with the lines that it remarks on."""
    heard = []
    while not evening.game.is_over:
        start = len(evening.play.feed.lines)
        evening.apply(*evening.any_move())
        if heckle := heckle_on(evening.play, start):
            assert heckle.seat != evening.play.presenter.board()["active"]
            heard.append((heckle, evening.play.feed.seen_by(None, start)))
            evening.apply(None, heckle)
    return heard


def test_idle_bots_heckle_now_and_then(game):
    heckled = told = 0
    for seed in range(4):
        evening = Evening(game, "auto", humans=1, bots=3, seed=seed)
        heard = play_with_heckles(evening)
        assert 0 not in {heckle.seat for heckle, _ in heard}
        heckled, told = heckled + len(heard), told + len(evening.play.feed.lines)
    assert told / 50 < heckled < told / 5


@pytest.mark.parametrize(
    ("event", "occasion"),
    [
        ({"event": "control", "winner": 1, "bids": [3, 4]}, ("on_big_bid", 1, {"bid": 4})),
        ({"event": "control", "winner": 0, "bids": [3, 2]}, ("on_takeover", 0, {"bid": 3})),
        ({"event": "initiative", "first": 1, "bids": [0, 2]}, ("on_takeover", 1, {"bid": 2})),
        ({"event": "lull", "die": 5, "nap": True}, ("on_nap", None, {})),
        ({"event": "lull", "die": 2, "nap": False}, None),
        ({"event": "hang_back", "seat": 2}, ("on_hanging_back", 2, {})),
        ({"event": "out", "seat": 2}, ("on_out", 2, {})),
        ({"event": "not_here", "seat": 1, "aim": "deed"}, ("on_not_here", 1, {})),
        (
            {"event": "reveal", "seat": 0, "secret": "talent", "ability": "Axe"},
            ("on_reveal", 0, {"ability": "Axe", "secret": "Talent"}),
        ),
        (
            {"event": "roll", "seat": 0, "skill": "it", "die": 2, "success": False},
            ("on_failure", 0, {"ability": None, "die": 2}),
        ),
    ],
)
def test_an_event_gives_an_occasion_and_its_facts(event, occasion):
    assert heckles._occasion(event) == occasion


def test_heckles_suit_the_occasion_and_none_comes_twice_even_with_another_name(game, monkeypatch):
    monkeypatch.setattr(heckles, "HECKLE_CHANCE", 1)
    kinds = set()
    for way, seed in (("auto", 0), ("phones", 0), ("phones", 1)):
        evening, lines = Evening(game, way, humans=2, bots=3, seed=seed), []
        for heckle, news in play_with_heckles(evening):
            [(kind, line)] = sources_of(heckle.text)
            kinds.add(kind.removeprefix("on_"))
            lines.append(line)
            assert not {"{", "}"} & set(heckle.text)
            if kind in ("on_success", "on_failure"):
                roll = [x for x in news if "good" in x][-1]
                assert roll["good"] == (kind == "on_success")
                assert "{name}" not in line or evening.play.names[roll["seat"]] in heckle.text
                assert "{die}" not in line or str(roll["die"]) in heckle.text
        assert len(set(lines)) == len(lines)
    assert kinds >= {"success", "failure", "takeover", "mishap", "scene"}


def test_a_name_with_braces_stays_as_it_was_typed(monkeypatch):
    monkeypatch.setattr(heckles, "HECKLE_CHANCE", 1)
    evening = Evening("internville", "auto", humans=1, bots=3)
    evening.play.names[0] = "{die} {0} \\1"
    assert any("{die} {0} \\1" in heckle.text for heckle, _ in play_with_heckles(evening))


@pytest.mark.parametrize("way", ["phones", "auto"])
def test_heckles_shift_nothing(game, way):
    heckled, quiet = (Evening(game, way, humans=1, bots=3, seed=1) for _ in range(2))
    assert play_with_heckles(heckled)
    assert heckled.game.events == quiet.play_out().game.events


@pytest.mark.parametrize("way", ["phones", "auto"])
def test_a_personality_words_a_move_but_never_decides_it(game, way):
    def events_with(names):
        evening = Evening(game, way, humans=1, bots=2)
        for person, name in zip(evening.room.seats[1:], names, strict=True):
            person.name = name
        return evening.play_out().play.game.events

    assert events_with(["Marge", "Rex"]) == events_with(["Gloom", "Static"])
