"""The health of an Internville setting. A habit's cost is measured on the same deals."""

from collections.abc import Iterator

import numpy as np

from johnville.agents.base import Agent
from johnville.agents.uniform import RandomAgent
from johnville.arena.health.event_collector import CollectingState
from johnville.arena.health.figures import Sample
from johnville.arena.health.trials import Habit, Trials
from johnville.engine.internville import state
from johnville.engine.internville.events import KINDS
from johnville.engine.internville.jobs import ADJUSTMENTS
from johnville.engine.internville.rules import MOST_EAGER
from johnville.engine.seats import members_of
from johnville.engine.structs import Rewards
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.internville.actions import EAGERNESS

_CHOICES = {
    "tick": ("Setbacks paid with a tick", state.SETBACK, state.TICK),
    "strike": ("Setbacks paid with a Strike", state.SETBACK, state.STRIKE),
    "passion_up": ("Passion rolls moved up", state.ADJUSTING, ADJUSTMENTS.index(1)),
    "passion_down": ("Passion rolls moved down", state.ADJUSTING, ADJUSTMENTS.index(-1)),
}


def samples(trials: Trials) -> Iterator[Sample]:
    tables = trials.self_play(two_row_kinds=(state.FIRST,))
    best, agent, players = tables.reward.mean(axis=1), trials.agent, tables.players

    def team_of(member: Agent) -> Rewards:
        rewards: Rewards = trials.payoffs([member] * players).mean(axis=1)
        return rewards

    yield Sample("reward", "Mean reward", best, np.ones(tables.count))
    aimless = team_of(RandomAgent(trials.config.game, None))
    yield Sample("random_share", "Random play's share of that", aimless, best, most=1 / 3)
    yield from _outcomes(tables)

    if _has_several_letters(tables):
        blind = trials.payoffs([agent] * players, _withhold_letters).mean(axis=1)
        yield Sample("letters_cost", "Cost of ignoring the letters", best - blind, best, least=0.1)
    dice = np.random.default_rng(trials.seed)
    fickle = Habit(
        agent, EAGERNESS, lambda masks: EAGERNESS + dice.integers(MOST_EAGER + 1, size=len(masks))
    )
    pushy = Habit(agent, EAGERNESS, lambda masks: EAGERNESS + MOST_EAGER)
    for key, label, habit in (
        ("random_eagerness_cost", "Cost of bidding eagerness at random", fickle),
        ("full_eagerness_cost", f"Cost of always bidding {MOST_EAGER}", pushy),
    ):
        yield Sample(key, label, best - team_of(habit), best, least=0.02)

    for key, (label, phase, wanted) in _CHOICES.items():
        table, choice = tables.highest_choices(phase)
        taken = tables.tally(table[choice == wanted])
        yield Sample(key, f"{label}, given a choice", taken, tables.tally(table), least=0.05)


def _outcomes(tables: CollectingState) -> Iterator[Sample]:
    results, finale = tables.events(state.RESULT), tables.games["setup"]["length"][0] - 1
    won = (results.head[:, 1] == finale) & (results.head[:, 2] == state.OVERCOME)
    saved = tables.tally(results.table[won])
    yield Sample("finale_won", "Finales won", saved, np.ones(tables.count), 0.35, 0.75)
    out, interns = (tables.tally(tables.events(kind).table) for kind in (state.OUT, state.SHEET))
    yield Sample("interns_out", "Interns who strike out", out, interns, 0.05, 0.3)


def _has_several_letters(tables: BatchedState) -> bool:
    setup = tables.games["setup"][0]
    return len(set(setup["letters"][: setup["abilities"]])) > 1


def _withhold_letters(tables: BatchedState) -> None:
    """Make every ability a candidate for every secret, as if no letter had been told."""
    setup, candidates = tables.games["setup"], tables.games["story"]["clues"]["candidates"]
    every_ability = (1 << setup["abilities"].item(0)) - 1
    setup["namesakes"] = every_ability
    candidates[candidates != 0] = every_ability
    # The history observation has the letters themselves, and dealt sheets are on its tape already.
    setup["letters"] = 0
    told = tables.games["core"]["log"]["tape"]["events"]
    for name in "passion_letter", "talent_letter":
        column = members_of(KINDS[state.SHEET].set_of(name))[0]
        told["values"][told["kind"] == state.SHEET, column] = 0
