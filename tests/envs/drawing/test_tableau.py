"""What a picture shows agrees with the record."""

import pytest

from johnville.engine.tableau import Bid, Meter, latest, plain_tableau
from johnville.envs.replay import rounds_of

from support.games import each_variant
from support.play import finished


def tableaus(game, seat=None, seed=0, **options):
    """After each round: the tableau, and the events so far with all their secrets."""
    for env in rounds_of(finished(game, seed, **options).tables.record(0)):
        spec, view, names = env.tables.game, env.view(seat), env.possible_agents
        plain = plain_tableau(view, spec.board_of(view, names), names)
        yield spec.illustrate(view, plain), env.record()


@each_variant
def test_only_the_last_has_a_result(game, variant):
    *before, last = (tableau.result for tableau, _ in tableaus(game, **variant))
    assert last
    assert not any(before)


def test_the_die_is_the_latest_that_was_rolled(game):
    compared = 0
    for tableau, events in tableaus(game):
        roll, rolled = tableau.roll, latest(events, "roll", "job", "die")
        if not rolled:
            assert roll is None or roll.seat is None
        elif roll.seat is not None:
            assert (roll.face, roll.seat) == (rolled["die"], rolled["seat"])
            won = rolled.get("success") or rolled.get("outcome") == "success"
            assert (roll.verdict.tone == "good") == won
            compared += 1
    assert compared


def test_bids_are_all_sealed_or_those_of_the_latest_auction(game):
    kinds = set()
    for tableau, events in tableaus(game):
        bids = {n: seat.bid for n, seat in enumerate(tableau.seats) if seat.bid}
        is_sealed = Bid(None) in bids.values()
        auction = latest(events, "control", "initiative") or {}
        winner = auction.get("winner", auction.get("first"))
        for n, bid in bids.items():
            assert bid == (Bid(None) if is_sealed else Bid(auction["bids"][n], n == winner))
            kinds.add(is_sealed)
    assert kinds == {True, False}


@pytest.mark.parametrize("seat", [None, 1])
def test_a_voices_sheet_shows_only_to_itself_until_the_end(seat):
    (first, events), *_, (last, all_events) = tableaus("john", seat)
    sheets = [event for event in events if event["event"] == "sheet"]
    for number, (card, sheet) in enumerate(zip(first.seats, sheets, strict=True)):
        purse = (sheet["willpower"],) * 2 if number == seat else (7, 10)
        assert card.meter == Meter(*purse, 10)
        assert (sheet["obsession"] in repr(card)) == (number == seat)
    end = all_events[-1]
    assert [int(card.figure) for card in last.seats] == end["points"]
    assert [card.labels[0].text for card in last.seats] == end["obsessions"]
    assert [n for n, card in enumerate(last.seats) if card.standing == "winner"] == end["winners"]


def test_an_intern_shows_its_name_its_strikes_and_whether_it_is_out():
    *_, (last, events) = tableaus("internville", players=8)
    strikes = {x["seat"]: x["strikes"] for x in events if x["event"] == "setback"}
    assert 3 in strikes.values()
    for number, (card, sheet) in enumerate(zip(last.seats, events[-1]["sheets"], strict=True)):
        assert (card.character, card.meter.sure) == (sheet["name"], strikes.get(number, 0))
        assert (card.standing == "out") == (number not in events[-1]["standing"])
