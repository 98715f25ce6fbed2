"""The environments that we compare with, each driven the fastest way that we know."""

import random
from typing import Any

import pettingzoo

from johnville.arena.bench.drivers import Driver


def rock_paper_scissors(api: str) -> Any:
    """The fastest of PettingZoo's classic games."""
    return pettingzoo.make(api, "classic/rps-v2")


def goofspiel_driver() -> Driver:
    """Plays a game, writing every observation into one reused buffer, and counts decisions."""
    import pyspiel
    from open_spiel.python.observation import make_observation

    game = pyspiel.load_game("goofspiel(imp_info=True,players=4)")
    # The C++ observer, without the Python method in front of it.
    observe = make_observation(game)._observation.set_from
    seats, choice = range(4), random.choice

    def drive() -> int:
        decisions = 0
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choice(state.legal_actions()))
                continue
            actions = []
            for seat in seats:
                observe(state, seat)
                legal = state.legal_actions(seat)
                actions.append(choice(legal))
                decisions += len(legal) > 1
            state.apply_actions(actions)
        return decisions

    return drive
