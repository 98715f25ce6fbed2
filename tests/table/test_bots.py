"""The bots are good company, and play well under a human GM."""

import random
from typing import get_args

import pytest

from johnville.table import commands as do
from johnville.table.bots.personalities import personalities
from johnville.table.bots.rehearsal import rehearse
from johnville.table.bots.troupe import Troupe

from support.table.rooms import Evening


def test_under_a_human_gm_bots_pace_themselves_and_beat_naive():
    results = [rehearse(level, games=4000, seed=0) for level in get_args(do.Difficulty)]
    for result in results:
        assert 0.3 <= result.willpower_held <= 0.7
        # Three standard errors.
        assert result.win_share > result.fair_share + 0.018
    assert results[0].win_share < results[-1].win_share


def test_every_seat_can_have_a_personality_and_a_voice_of_its_own():
    cast = personalities()
    assert len({x.name for x in cast}) == len({(x.pitch, x.rate) for x in cast}) >= 8
    assert all("{deed}" in line for each in cast for line in each.tries)


def play_with_heckles(evening):
    heckler, heckles = Troupe(random.Random(0)), []
    while not evening.play.is_over:
        start = len(evening.play.feed.lines)
        evening.apply(*evening.any_move())
        if heckle := heckler.heckle(evening.play, start):
            assert heckle.seat != evening.play.board()["active"]
            evening.apply(None, heckle)
            heckles.append(heckle)
    return heckles


def test_idle_bots_heckle_now_and_then_and_never_twice_alike(game):
    heckled = told = 0
    for seed in range(4):
        evening = Evening(game, "auto", humans=1, bots=3, seed=seed)
        heckles = play_with_heckles(evening)
        assert len({heckle.text for heckle in heckles}) == len(heckles)
        assert 0 not in {heckle.seat for heckle in heckles}
        heckled, told = heckled + len(heckles), told + len(evening.play.feed.lines)
    assert told / 50 < heckled < told / 5


@pytest.mark.parametrize("way", ["phones", "auto"])
def test_a_personality_words_a_move_but_never_decides_it(game, way):
    def events_with(names):
        evening = Evening(game, way, humans=1, bots=2)
        for person, name in zip(evening.room.seats[1:], names, strict=True):
            person.name = name
        return evening.play_out().play.events

    assert events_with(["Marge", "Rex"]) == events_with(["Gloom", "Static"])
