"""The bots are good company, and play well under a human GM."""

import random

import pytest

from johnville.table.bots.heckles import heckle_on
from johnville.table.bots.personalities import personalities

from support.table.rooms import Evening


def test_every_seat_can_have_a_personality_and_a_voice_of_its_own():
    cast = personalities()
    assert len({x.name for x in cast}) == len({(x.pitch, x.rate) for x in cast}) >= 8
    assert all("{deed}" in line for each in cast for line in each.tries)


def play_with_heckles(evening):
    chance, heckles = random.Random(0), []
    while not evening.game.is_over:
        start = len(evening.play.feed.lines)
        evening.apply(*evening.any_move())
        if heckle := heckle_on(evening.play, start, chance):
            assert heckle.seat != evening.play.presenter.board()["active"]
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
        return evening.play_out().play.game.events

    assert events_with(["Marge", "Rex"]) == events_with(["Gloom", "Static"])
