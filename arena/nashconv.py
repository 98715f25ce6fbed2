"""NashConv on the tiny John preset: what the two seats would gain, in all, by best responses."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from johnville.agents.base import reseed_all
from johnville.agents.catalogue import adopt, load
from johnville.agents.chances import exact_chances
from johnville.agents.john.sequences import tiny_sequences
from johnville.agents.john.tree import Tree, tiny_tree
from johnville.agents.lineup import recording
from johnville.agents.readable import ViewAgent, legal_names
from johnville.arena.guard import Guard, blaming
from johnville.arena.text import printable
from johnville.engine.errors import JohnvilleError, whole_number
from johnville.engine.seeds import seed_or_new
from johnville.engine.structs import Floats, Masks, Rewards
from johnville.envs.desk import Rows
from johnville.envs.tables import Tables

FORMAT = 1
DEFAULT_SAMPLES = 1000


@dataclass(frozen=True)
class Policy:
    chances: Rewards
    """A row for each of the tree's situations, and a column for each action."""

    samples: int | None
    """How often the agent was asked in each situation. None if it gave its chances itself."""


@dataclass(frozen=True)
class NashConv:
    format: int
    nash_conv: float
    gains: list[float]
    """For each seat, in win share."""

    samples: int | None
    """None if the figure is exact. Otherwise the policy was sampled, which errs a little high."""


def nash_conv(agent: Any, samples: int = DEFAULT_SAMPLES, seed: int | None = 0) -> NashConv:
    """`agent` is a name for `agents.load`, or a player."""
    policy, game = policy_of(agent, samples, seed), tiny_sequences()
    gains = game.gains(policy.chances[:, game.actions]).clip(0).tolist()
    return NashConv(FORMAT, sum(gains), gains, policy.samples)


def policy_of(agent: Any, samples: int = DEFAULT_SAMPLES, seed: int | None = 0) -> Policy:
    samples, is_name = whole_number("samples", samples, 1, 10**6), isinstance(agent, str | Path)
    name = printable(str(agent)) if is_name else "the agent"
    player = load(agent, "john") if is_name else adopt(agent, name)
    reseed_all([player], seed_or_new(seed))
    tree = tiny_tree()
    seen = np.array([each.observation for each in tree.situations])
    masks = np.array([each.action_mask for each in tree.situations])
    with blaming(name):
        if isinstance(player, ViewAgent):
            return Policy(_views_sampled(player, tree, samples), samples)
        chances = exact_chances(player, seen.copy(), masks.copy())
    if chances is None:
        return Policy(_arrays_sampled(Guard(name, player), tree, seen, masks, samples), samples)
    is_sound = chances.shape == masks.shape and (chances >= 0).all()
    if not (is_sound and np.allclose([(chances * masks).sum(1), chances.sum(1)], 1, atol=1e-4)):
        raise JohnvilleError(
            f"the probabilities of {name} should be shaped like the masks, be 0 where an action "
            "is not legal, and add up to 1 in each row."
        )
    return Policy(chances / chances.sum(axis=1, keepdims=True), None)


def _arrays_sampled(guard: Guard, tree: Tree, seen: Floats, masks: Masks, samples: int) -> Rewards:
    _, example, group = np.unique(seen, axis=0, return_index=True, return_inverse=True)
    tables, counts = Tables(tree.config, 1, skips_forced=True), np.zeros(masks[example].shape)
    seats = tiny_sequences().seats[example]
    for _ in range(samples):
        rows = Rows(seen[example], masks[example], np.zeros_like(seats), seats)
        counts[np.arange(len(example)), guard.act_at(tables, rows)] += 1
    chances: Rewards = counts[group.ravel()] / samples
    return chances


def _views_sampled(agent: ViewAgent, tree: Tree, samples: int) -> Rewards:
    tables = Tables(recording(tree.config), 1, skips_forced=True)
    names = tree.config.game.actions.names
    counts = np.zeros((len(tree.situations), len(names)))
    for row, situation in zip(counts, tree.situations, strict=True):
        tree.replay(situation, tables)
        view, legal = tables.view(0, situation.seat), legal_names(tables, situation.action_mask)
        for answer, times in Counter(agent.answer(view, legal) for _ in range(samples)).items():
            row[names.index(answer)] = times
    return counts / samples
