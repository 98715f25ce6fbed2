"""The public tallies of what each Voice seems to want."""

from johnville.engine.john.opponent_stats import (
    CERTAIN,
    EARNED,
    FOUND,
    INTEREST_OF_RESPONSE,
    MOST_BIDDING,
    MOST_INTEREST,
)

from support.john.table import CHAINS, Table, baker_in_control

OFFER = ("song", "pie", "race", "moon")


def tally(table, seat, field):
    values = table.game.opponent_stats[seat][field].tolist()
    return {name: value for name, value in zip(CHAINS, values, strict=False) if value}


def favourite(table, seat):
    return list(CHAINS)[table.game.opponent_stats[seat].favourite]


def test_following_a_lead_and_spending_on_it_show_interest_up_to_a_limit():
    table = baker_in_control()
    for _ in range(5):
        table.set_willpower(10, 10, 7)
        table.offer("moon", "pie", "race", "song")
        table.answer({0: "follow_0"})
        table.answer({0: "spend_5"})
    interest = tally(table, 0, "interest")
    assert (interest["moon"], favourite(table, 0)) == (MOST_INTEREST, "moon")
    assert interest["race"] < 0
    assert tally(table, 1, "interest") == {}


def test_the_lead_that_a_success_turns_up_shows_interest():
    table = baker_in_control()
    table.attempt("race", 1, die=6)
    assert tally(table, 0, "interest")[table.view.leads[0].obsession] == EARNED


def test_moving_on_speaks_against_the_old_scene_and_for_the_new():
    table = baker_in_control()
    table.offer(*OFFER)
    table.move_on()
    found = [lead.obsession for lead in table.view.leads]
    left_behind = INTEREST_OF_RESPONSE["left_behind"]
    expected = {x: left_behind * (x in OFFER) + FOUND * (x in found) for x in (*OFFER, *found)}
    assert tally(table, 0, "interest") == expected


def test_a_completion_with_a_test_proves_the_obsession_for_good():
    table = baker_in_control()
    table.attempt("pie", die=6)
    table.bid(1, 0, 0)
    table.offer(*OFFER)
    table.move_on()
    assert tally(table, 0, "interest") == dict.fromkeys(CHAINS, -CERTAIN) | {"pie": CERTAIN}
    assert favourite(table, 0) == "pie"


def test_a_completion_with_no_test_rules_it_out_and_says_nothing_of_its_holder():
    table = baker_in_control()
    table.attempt("race", 1, die=6)
    assert tally(table, 0, "interest")["race"] == -CERTAIN
    assert tally(table, 1, "interest") == {}


def test_bids_are_tallied_for_the_leads_on_offer_up_to_a_limit():
    table = baker_in_control()
    for _ in range(3):
        table.set_willpower(10, 10, 7)
        table.rule(failed=True)
        table.offer(*OFFER)
        table.bid(2, 0, 7)
    assert tally(table, 0, "bidding") == dict.fromkeys(OFFER, 6)
    assert tally(table, 1, "bidding") == dict.fromkeys(OFFER, -3)
    assert tally(table, 2, "bidding") == dict.fromkeys(OFFER, MOST_BIDDING)


def test_a_bid_on_waking_says_nothing_of_leads():
    table = Table()
    table.bid(5, 0, 0)
    assert tally(table, 0, "bidding") == {}


def test_a_new_game_forgets_the_statistics():
    table = baker_in_control()
    table.attempt("pie", die=6)
    table.env.reset()
    assert tally(table, 0, "interest") == {}
