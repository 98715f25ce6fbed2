"""Agents with memory. A `Hasher` plays by a hash of all that it was shown, so any slip shows."""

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


class Counter:
    """Passive, until its seat's `patience` decisions are over."""

    initial_memory = np.zeros((), np.int32)

    def __init__(self, patience=3):
        self._patience = patience

    def step(self, observation, action_mask, memory):
        boldest = action_mask.shape[1] - 1 - action_mask[:, ::-1].argmax(axis=1)
        return np.where(memory < self._patience, action_mask.argmax(axis=1), boldest), memory + 1


class Faulty(Counter):
    def __init__(self, answer):
        self._answer = answer

    def step(self, observation, action_mask, memory):
        return self._answer(action_mask.argmax(axis=1), memory)
