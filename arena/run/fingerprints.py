"""Telling entrants apart by how they play: their answers to decisions that are always the same.

A name or a file cannot do that, since an agent may take its weights or its code from anywhere.
"""

import copy
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from johnville.agents.catalogue import load
from johnville.agents.lineup import fit_for
from johnville.agents.readable import with_features
from johnville.arena.run.guard import EntrantError, Guard
from johnville.envs.config import Config
from johnville.envs.core.batched_state import EVERY_SEAT, BatchedState
from johnville.envs.core.decision_buffer import DecisionBuffer, Decisions

SURE = 4.5
"""In standard errors: a difference that chance gives about once in 100,000 times."""

# A few whole games come first, so that a slow agent is seen late in a game too.
_FIRST_GAMES, _GAMES = 2, 64
_SECONDS = 5.0


class Fingerprint(NamedTuple):
    """Each decision is put twice, which shows whether the agent has dice that we cannot seed."""

    first: str
    second: str
    """A character for each answer."""

    failed: bool

    @property
    def repeat(self) -> bool:
        return self.first == self.second

    def agree_with(self, other: "Fingerprint") -> bool:
        """Whether both could be one agent's."""
        if self.failed != other.failed:
            return False
        count = min(len(self.first), len(other.first))
        a, b, c, d = (np.array(list(x[:count]), str) for x in (*self[:2], *other[:2]))
        if self.repeat and other.repeat:
            return bool((a == c).all())
        # One agent agrees with itself as often across two probes as within either.
        within, across = np.sum([a == b, c == d], 0), np.sum([a == c, a == d, b == c, b == d], 0)
        excess = within - across / 2
        return bool(excess.sum() <= SURE * math.sqrt(excess @ excess))


def fingerprint_of(
    agent: Guard, configs: Sequence[Config], like: Fingerprint | None = None
) -> Fingerprint:
    """As many as `like` has, or else as many as a few seconds allow."""
    wanted = len(like.first) if like and not like.failed else math.inf
    deadline = time.monotonic() + _SECONDS if wanted == math.inf else math.inf
    asked, failed = ["", ""], True
    with suppress(EntrantError):
        for turn, (tables, rows) in enumerate(_decisions(agent, configs)):
            remembered = {each: copy.deepcopy(kept) for each, kept in tables.memories.items()}
            for attempt in range(2):
                if attempt:
                    tables.memories = remembered
                agent.reseed(turn)
                asked[attempt] += "".join(chr(ord("0") + x) for x in agent.act_at(tables, rows))
            if len(asked[0]) >= wanted or time.monotonic() > deadline:
                break
        failed = False
    return Fingerprint(asked[0][: len(asked[1])], asked[1], failed)


def _decisions(agent: Guard, configs: Sequence[Config]) -> Iterator[tuple[BatchedState, Decisions]]:
    """From games of `naive` and of `random`, whose play is the same in every release."""
    batches = [(configs[0], _FIRST_GAMES), *((x, max(_GAMES // len(configs), 2)) for x in configs)]
    for seed, (config, games) in enumerate(batches):
        tables = BatchedState(fit_for(config, [agent]), games, skips_forced=True)
        if agent.observes != "features":
            tables.keep_history(EVERY_SEAT)
        tables.reset(seed)
        buffer, bots = (
            DecisionBuffer(tables),
            [load(x, config.game.name, seed) for x in ("random", "naive")],
        )
        while len((rows := buffer.ask(buffer.everyone, None, agent.observes)).table):
            features = with_features(agent, tables, rows).observation
            moves = [bot.act(features, rows.action_mask) for bot in bots]
            yield tables, rows
            buffer.answer(np.choose(rows.table % 2, moves))
