"""Agents that read views, wherever agents are seated."""

import gymnasium
import numpy as np
import pytest

from johnville import agents
from johnville.agents.lineup import play_games, seat_order
from johnville.engine.errors import JohnvilleError
from johnville.envs.config import Config

from support import entrants


@pytest.mark.parametrize(
    ("named", "seats"), [("ab", "abbb"), ("abc", "abcb"), ("abcd", "abcd"), ("a", "aaaa")]
)
def test_the_first_entrant_takes_one_seat_and_the_others_share_the_rest(named, seats):
    assert seat_order(named, 4) == list(seats)


def test_a_reader_plays_the_same_game_as_its_twin_on_arrays(game):
    config, rival = Config.of(game, {"record": True}), agents.load("heuristic", game)

    def events(name):
        rival.reseed(0)
        seated = [rival, agents.load(f"support.entrants:{name}", game), rival, rival]
        return play_games(config, seated, 2, 0).record(1).events

    assert events("reads_passively") == events("passive")


@pytest.mark.parametrize("as_object", [True, False])
def test_an_opponent_in_a_one_seat_environment_sees_its_own_seat_and_events(game, as_object):
    views = []

    class Watchful:
        def choose(self, view, legal):
            views.append(view)
            return legal[-1]

    opponent = Watchful() if as_object else Watchful().choose
    env = gymnasium.make(f"johnville/{game}-v0", opponents=opponent, seat=1)
    _, info = env.reset(seed=0)
    while not (step := env.step(info["action_mask"].argmax()))[2]:
        info = step[4]
    assert {view.seat for view in views} == {0, 2, 3}
    assert len(views[-1].events) > len(views[0].events)


def test_a_reader_handed_arrays_says_how_to_seat_it():
    with pytest.raises(JohnvilleError, match="reads views"):
        agents.load(f"{entrants.__name__}:reads").act(np.zeros((1, 1)), np.ones((1, 1)))
