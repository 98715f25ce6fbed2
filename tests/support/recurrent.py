"""Agents with memory. A `Hasher` plays by a hash of all that it was shown, so any slip shows."""

import os
import time
from pathlib import Path

import numpy as np

PRIME = 2**31 - 1


class Hasher:
    initial_memory = np.array([7, 0])
    """The hash, and how many rows went into it."""

    def __init__(self, observes="history"):
        self.observes = observes

    def step(self, observation, action_mask, memory):
        numbers = np.rint(np.hstack([observation, action_mask]) * 64.0).astype(np.int64)
        weights = np.arange(numbers.shape[1]) ** 2 + 1
        memory[:, 0] = (memory[:, 0] * 48_271 + numbers @ weights) % PRIME
        memory[:, 1] += 1
        nth = memory[:, 0] % action_mask.sum(axis=1)
        return (action_mask.cumsum(axis=1) > nth[:, None]).argmax(axis=1), memory


class Witness(Hasher):
    """Checks that its memory is new just when its history says that a game has begun."""

    beginnings = 0

    def step(self, observation, action_mask, memory):
        is_first = observation[:, 0] == 1
        assert (is_first == (memory[:, 1] == 0)).all()
        self.beginnings += is_first.sum()
        return super().step(observation, action_mask, memory)


class Counter:
    """Passive, until its seat's `patience` decisions are over."""

    initial_memory = np.zeros((), np.int32)

    def __init__(self, patience=3):
        self._patience = patience

    def step(self, observation, action_mask, memory):
        boldest = action_mask.shape[1] - 1 - action_mask[:, ::-1].argmax(axis=1)
        return np.where(memory < self._patience, action_mask.argmax(axis=1), boldest), memory + 1


class Moody(Counter):
    """It does as the file that MOOD_FILE names says, so a test can change it in its process."""

    def step(self, observation, action_mask, memory):
        while (mood := Path(os.environ["MOOD_FILE"]).read_text()) in ("stuck", ""):
            time.sleep(0.01)
        if mood == "raises":
            raise KeyError("a secret")
        if mood == "dies":
            os._exit(3)
        return action_mask.argmax(axis=1) * (mood != "illegal"), memory


class Faulty(Counter):
    def __init__(self, answer):
        self._answer = answer

    def step(self, observation, action_mask, memory):
        return self._answer(action_mask.argmax(axis=1), memory)
