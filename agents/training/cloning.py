"""Behaviour cloning: teaching a network to play as another agent does."""

from itertools import pairwise

import numpy as np
import torch

from johnville.agents.base import Agent, reseed_all
from johnville.agents.lineup import play_games
from johnville.agents.readable import Wrapper, decide, with_features
from johnville.agents.training.policy import SharedTrunkPolicy
from johnville.engine.seeds import spawn
from johnville.engine.structs import Floats, Ints, Masks
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions
from johnville.envs.core.layout import WAIT

_GAMES_AT_ONCE = 128
_STEPS, _MINIBATCH, _LEARNING_RATE = 1500, 512, 0.005
_LEAST_ACTIVE_SHARE = 0.002

# A clone that is sure of every move would never try another, and so never learn a better one.
_SHARE_AT_RANDOM = 0.1


class _Transcriber(Wrapper):
    def __init__(self, inner: Agent) -> None:
        super().__init__(inner)
        self.pieces: list[tuple[Floats, Masks, Ints]] = []
        self.decisions = 0

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        actions = decide(self.inner, tables, rows)
        seen, masks, *_ = with_features(self, tables, rows)
        is_move = masks[:, WAIT] == 0
        self.pieces.append((seen[is_move], masks[is_move], np.asarray(actions)[is_move]))
        self.decisions += int(is_move.sum())
        return actions


def clone(
    policy: SharedTrunkPolicy, teacher: Agent, config: Config, decisions: int, seed: int
) -> float:
    """Fit `policy` to the teacher's self-play. Returns how often they agree on unseen decisions."""
    transcriber = _Transcriber(teacher)
    reseed_all([transcriber], seed)
    while transcriber.decisions < decisions:
        deals = spawn(seed, f"cloning from {transcriber.decisions}").item()
        play_games(config, [transcriber] * config.options.players, _GAMES_AT_ONCE, deals)
    seen, masks, actions = (
        torch.from_numpy(np.concatenate(column)) for column in zip(*transcriber.pieces, strict=True)
    )
    seen = seen[:, : policy.actor[0].in_features]
    legal, dice = masks.bool(), torch.Generator().manual_seed(seed % 2**63)
    held_out, lessons = torch.randperm(len(seen), generator=dice).tensor_split([len(seen) // 20])

    def log_probs(rows: torch.Tensor) -> torch.Tensor:
        logits, _ = policy.logits_and_values(seen[rows])
        return logits.masked_fill(~legal[rows], -1e9).log_softmax(dim=1)

    optimizer = torch.optim.Adam(policy.parameters(), _LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, _STEPS)
    for _ in range(_STEPS):
        rows = lessons[torch.randint(len(lessons), (_MINIBATCH,), generator=dice)]
        wanted = _SHARE_AT_RANDOM * legal[rows] / legal[rows].sum(dim=1, keepdim=True)
        wanted[torch.arange(len(rows)), actions[rows]] += 1 - _SHARE_AT_RANDOM
        optimizer.zero_grad()
        (-(wanted * log_probs(rows)).sum(dim=1).mean()).backward()
        optimizer.step()
        schedule.step()
    with torch.no_grad():
        _revive_dead_units(policy, seen[held_out])
        return float((log_probs(held_out).argmax(dim=1) == actions[held_out]).float().mean())


def _revive_dead_units(policy: SharedTrunkPolicy, signal: torch.Tensor) -> None:
    """Copying a simple teacher kills most ReLUs, and a dead one can learn nothing later.

    Each gets new inputs and no say in the next layer, so the play stays as it was.
    """
    for layer, following in pairwise(policy.actor):
        dead = (layer(signal) > 0).float().mean(dim=0) < _LEAST_ACTIVE_SHARE
        fresh = torch.nn.init.kaiming_normal_(torch.empty_like(layer.weight))
        layer.weight[dead], layer.bias[dead] = fresh[dead], 0
        following.weight[:, dead] = 0
        signal = layer(signal).relu()
