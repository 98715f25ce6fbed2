"""Which Passions and Talents an agent picks for its neighbours in Internville."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from johnville.engine.internville.scenario import Scenario
from johnville.engine.structs import Ints
from johnville.envs.internville.actions import PICK_PASSION, PICK_TALENT


class Pick(NamedTuple):
    ability: str
    uses: int
    """How many encounters it can overcome."""

    shares: list[float | None]
    """Of the Passions, and of the Talents. None if the agent never had that choice."""


@dataclass(frozen=True)
class SecretPicks:
    picks: list[Pick]
    """The most useful first, without the abilities that were never picked."""

    count: int
    mean_uses: float
    mean_uses_of_all: float


def secret_picks(choices: Ints, scenario: Scenario) -> SecretPicks | None:
    """From how often each action was chosen. None if the agent picked no secret."""
    size = len(scenario.abilities)
    counts = np.array([choices[first : first + size] for first in (PICK_PASSION, PICK_TALENT)])
    if not counts.any():
        return None
    uses = np.zeros(size, np.int64)
    for encounter in scenario.encounters:
        uses[[scenario.ability_number(job.ability) for job in encounter.jobs]] += 1
    picks = [
        Pick(name, uses.item(x), [row[x] / row.sum() if row.any() else None for row in counts])
        for x, name in enumerate(scenario.abilities)
        if counts[:, x].any()
    ]
    return SecretPicks(
        sorted(picks, key=lambda pick: -pick.uses),
        int(counts.sum()),
        float(np.average(uses, weights=counts.sum(axis=0))),
        float(uses.mean()),
    )
