"""Agents as users write them: sound, flawed and broken. Tests name them as module:attribute."""

import os
import random
import re
import sys

import numpy as np

from johnville import agents
from johnville.envs.john.actions import BID


def passive(observation, action_mask):
    return action_mask.argmax(axis=1)


def dicey(observation, action_mask):
    """Random play from NumPy's global generator."""
    return (np.random.random(action_mask.shape) * action_mask).argmax(axis=1)  # noqa: NPY002


def reads(view, legal):
    assert view.events, "a view should hold what the seat has seen"
    print("thinking aloud")
    return random.choice(legal)


def reads_passively(view, legal):
    return legal[0]


class NeverBids:
    """The planted flaw: John's `heuristic`, but for its bids."""

    def __init__(self):
        self._sound = agents.load("heuristic", "john", seed=0)
        self.reseed = self._sound.reseed

    def act(self, observation, action_mask):
        return np.where(action_mask[:, BID], BID, self._sound.act(observation, action_mask))


class Pretender:
    """An object whose class and file say nothing of how it plays."""

    def __init__(self, name, game):
        self._inner = agents.load(name, game, seed=0)
        self.act, self.reseed = self._inner.act, self._inner.reseed


class Fickle:
    """Passive, or with some chance random, by dice that nobody can seed."""

    def __init__(self, chance):
        self._chance = chance

    def act(self, observation, action_mask):
        dice = np.random.default_rng()
        any_move = (dice.random(action_mask.shape) * action_mask).argmax(axis=1)
        is_random = dice.random(len(any_move)) < self._chance
        return np.where(is_random, any_move, action_mask.argmax(axis=1))


def raises(observation, action_mask):
    raise KeyError("\x1b[2J lost")


def raises_late(observation, action_mask):
    """Only in the larger blocks that come after the first few."""
    return passive(observation, action_mask) if len(action_mask) <= 64 * 3 else 1 / 0


def raises_when_made():
    raise RuntimeError("no weights")


def hangs(observation, action_mask):
    """In C, holding the GIL, where no Python signal handler or thread could stop it."""
    re.match("(a*)*b", "a" * 100)


def exits(observation, action_mask):
    sys.exit(0)


def dies(observation, action_mask):
    os._exit(3)


def illegal(observation, action_mask):
    return action_mask.argmin(axis=1)


def out_of_range(observation, action_mask):
    return passive(observation, action_mask) - action_mask.shape[1]


def fractional(observation, action_mask):
    return passive(observation, action_mask) + 0.5


def too_few(observation, action_mask):
    return passive(observation, action_mask)[1:]


def mute(observation, action_mask):
    return None


def misspells(view, legal):
    return "bid_lots"


def hangs_on_events(view, legal):
    """Late in a batch of decisions, and after its process has fetched something."""
    if len(view.events) > 8:
        re.match("(a*)*b", "a" * 100)
    return legal[0]
