"""The `search` agent: it tries its base's likelier actions in states that agree with its view."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from johnville.agents.base import Agent, ShippedAgent, reseed_all
from johnville.agents.beliefs import arrays_of, weighed_by_behaviour
from johnville.agents.network import NetworkAgent
from johnville.agents.probabilities import legal_softmax
from johnville.agents.readable import TableAgent, needs_past
from johnville.agents.rollouts import roll_out
from johnville.engine.errors import JohnvilleError, whole_number
from johnville.engine.seeds import seed_or_new, spawn
from johnville.engine.structs import Floats, Ints, Masks, Rewards
from johnville.engine.unknowns import Probabilities, Unknown
from johnville.engine.view import SeatView
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions
from johnville.envs.core.layout import WAIT
from johnville.envs.game import GameSpec, game_of

DEFAULT_BUDGET = 300
LEAST_BUDGET, MAX_BUDGET = 20, 1_000_000

# A rollout is charged by its length, so that a move takes as long early in a game as late.
ROLLOUT_DECISIONS = 100
_SETTING_UP = 4

_MOST_CHALLENGERS = 4
_LEAST_PROBABILITY = 0.005
_BASE_SAMPLES = 32
_FIRST_STATES, _LEAST_STATES, _STATES_TO_JUDGE, _MOST_TABLES = 12, 4, 32, 1024

# A batch has a fixed cost. So this share of the budget is spent in one, and that is left unspent.
_LAST_BATCH, _LEAST_BATCH = 0.6, 0.1

# In standard errors. To overrule the base, a challenger must lead by the margin, which grows with
# the log of the base's odds against it. One that lags by the last number is eliminated.
_MARGIN, _MARGIN_PER_LOG, _ELIMINATION_LAG = 0.3, 0.5, 1.0


@dataclass(frozen=True)
class SearchResult:
    action: int
    base_action: int
    """The action that the base drew."""

    rollouts: float
    """How much of the budget was spent."""


class SearchAgent(ShippedAgent, TableAgent):
    """It searches when it is given a view. Arrays hold too little, so with them its base plays."""

    reads_views = True

    def __init__(
        self, game: GameSpec, seed: int | None, base: Agent, budget: Any = DEFAULT_BUDGET
    ) -> None:
        if needs_past(base):
            raise JohnvilleError(
                "search's base must play from features with no memory, since it plays every seat "
                "of imagined games whose past is not known."
            )
        if isinstance(base, TableAgent):
            raise JohnvilleError("search's base must play from arrays, and this one reads views.")
        self.base = base
        self.budget = whole_number("search's budget", budget, LEAST_BUDGET, MAX_BUDGET)
        super().__init__(game, seed)

    def reseed(self, seed: int | None) -> None:
        seed = seed_or_new(seed, bits=64)
        self._seeds = np.random.default_rng(spawn(seed, "search"))
        reseed_all([self.base], seed)

    def choose(self, view: SeatView, legal: list[str] | None = None) -> str:
        """The name of an action. The legal ones follow from the view, so `legal` is not read."""
        return self.game.actions.names[self.consider(view).action]

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        views = map(tables.view, rows.table, rows.seat)
        return np.array([self.consider(view).action for view in views], np.int64)

    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None:
        actions[:] = _answers_of(self.base, observation, action_mask)

    def consider(self, view: SeatView) -> SearchResult:
        game = self.game
        if game_of(view) is not game or view.seat is None:
            raise JohnvilleError(f"this search takes the view of one seat in {game.name}.")
        unknowns = game.unknowns_of(view)
        seen, mask = arrays_of(view, unknowns)
        if mask[WAIT] or mask.sum() == 1:
            return SearchResult(int(mask.argmax()), int(mask.argmax()), 0)
        base_action, probabilities = self._ask_base(seen, mask)
        likeliest = np.argsort(-probabilities, kind="stable").tolist()
        others = [
            x for x in likeliest if x != base_action and probabilities[x] >= _LEAST_PROBABILITY
        ]
        if not others:
            return SearchResult(base_action, base_action, 0)
        beliefs = weighed_by_behaviour(view, unknowns)
        return self._race(view, beliefs, [base_action, *others[:_MOST_CHALLENGERS]], probabilities)

    def _ask_base(self, seen: Floats, mask: Masks) -> tuple[int, Probabilities]:
        """The base's own draw, and how likely it is to take each action."""
        samples = _answers_of(
            self.base, np.tile(seen, (_BASE_SAMPLES, 1)), np.tile(mask, (_BASE_SAMPLES, 1))
        )
        if not np.isin(samples, mask.nonzero()[0]).all():
            raise JohnvilleError("search's base took an illegal action.")
        if isinstance(self.base, NetworkAgent):
            return int(samples[0]), legal_softmax(self.base.logits(seen[None]), mask[None])[0]
        # A script seldom wavers, so a share goes to all actions, and most to those near its own.
        nearness = mask / (1 + abs(np.arange(len(mask)) - samples[0]))
        frequencies = np.bincount(samples, minlength=len(mask)) / _BASE_SAMPLES
        return int(samples[0]), (frequencies + nearness / nearness.sum()) / 2

    def _race(
        self,
        view: SeatView,
        beliefs: list[Unknown],
        actions: list[int],
        probabilities: Probabilities,
    ) -> SearchResult:
        """Roll out in batches, giving up on challengers that lag. `actions[0]` is the base's."""
        assert view.seat is not None
        payoffs, spent = np.empty((len(actions), 0)), 0.0
        # A small first batch finds out what a rollout costs here.
        count = min(_FIRST_STATES, self.budget // len(actions))
        while len(actions) > 1 and count >= _LEAST_STATES:
            seed = int(self._seeds.integers(2**63))
            states = self.game.sample_states(view, beliefs, count, seed)
            new, decisions = roll_out(self.game, states, view.seat, actions, self.base, seed)
            payoffs = np.hstack([payoffs, new])
            cost = (decisions + _SETTING_UP * new.size) / ROLLOUT_DECISIONS
            spent += cost
            if payoffs.shape[1] >= _STATES_TO_JUDGE:
                lead, error = leads_over_first(payoffs)
                kept = lead + _ELIMINATION_LAG * error > lead.max()
                kept[[0, lead.argmax()]] = True
                actions, payoffs = np.array(actions)[kept].tolist(), payoffs[kept]
            left = self.budget - spent
            if left < _LEAST_BATCH * self.budget:
                break
            share = left if left < _LAST_BATCH * self.budget else left / 2
            count = min(int(share * new.size / cost), _MOST_TABLES) // len(actions)
        if len(actions) == 1:
            return SearchResult(actions[0], actions[0], spent)
        lead, error = leads_over_first(payoffs)
        log_ratio = np.log(probabilities[actions[0]] / probabilities[actions])
        margin = _MARGIN + _MARGIN_PER_LOG * log_ratio
        return SearchResult(actions[(lead - margin * error).argmax()], actions[0], spent)


def leads_over_first(payoffs: Rewards) -> tuple[Rewards, Rewards]:
    """Each row's mean lead over the first in the same states, and its standard error.

    Most pairs end alike, so one lucky pair would look like proof. Hence the spread counts one more
    pair, of unrelated games.
    """
    leads, count = payoffs - payoffs[0], payoffs.shape[1]
    error = np.sqrt(leads.var(axis=1) * count + 2 * payoffs.var()) / count
    error[0] = 0
    return leads.mean(axis=1), error


def _answers_of(policy: Agent, observations: Floats, masks: Masks) -> Ints:
    """Checked, since kernels take one action a row on trust."""
    actions = np.asarray(policy.act(observations, masks))
    if actions.shape != (len(masks),) or actions.dtype.kind not in "iu":
        raise JohnvilleError("search's base should return one whole number for each row.")
    return np.ascontiguousarray(actions, np.int64)
