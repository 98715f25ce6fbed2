"""Every sheet that a scenario allows, and how likely the GM is to deal it."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from johnville.engine.john.dealing import BUILDS
from johnville.engine.john.odds import Odds
from johnville.engine.john.state import NOTHING, Setup
from johnville.engine.john.view import JohnView
from johnville.engine.structs import Flags, Ints
from johnville.engine.unknowns import Cases, Facet, Probabilities, unpacked

# A sheet passed at reset need not be one that the GM would deal.
_UNDEALT = 1e-12


@dataclass(frozen=True, eq=False)
class Sheets(Cases):
    """The traits are each obsession, then each skill, then having three skills."""

    setup: Setup
    odds: Odds
    chains: list[list[int]]
    """The skills that each obsession's steps test."""

    obsession: Ints
    skills: Ints
    """[cases, 3], laid out as on a `Sheet`."""

    three_skills: Flags

    def has_skill(self, skill: int) -> Probabilities:
        return self.traits[:, len(self.chains) + skill]


def sheets_of(view: JohnView) -> Sheets:
    names = tuple(obsession.name for obsession in view.scenario.obsessions)
    return _sheets(view.packed["setup"], names)


def build_name(skills: int, level: int) -> str:
    return f"{skills} skills, level {level}"


@lru_cache(maxsize=4)
def _sheets(packed_setup: str, names: tuple[str, ...]) -> Sheets:
    setup = unpacked(Setup, packed_setup)
    odds, count = Odds(setup), int(setup.skills)
    pairs = [(*pair, NOTHING) for pair in combinations(range(count), 2)]
    sets = [*pairs, *combinations(range(count), 3)]
    obsession, skills = np.arange(len(names)).repeat(len(sets)), np.tile(sets, (len(names), 1))
    held = (skills[:, :, None] == np.arange(count)).any(axis=1)
    levels = np.array([len(chain) for chain in odds.chains])
    kinds = np.column_stack([held.sum(axis=1), levels[obsession]])
    build = (kinds[:, None] == BUILDS).all(axis=2).argmax(axis=1)
    prior, three_skills = odds.of_sheets(build, obsession, held) + _UNDEALT, skills[:, 2] != NOTHING
    builds = tuple(build_name(*each) for each in BUILDS)
    return Sheets(
        prior=prior / prior.sum(),
        traits=np.column_stack([np.eye(len(names))[obsession], held, three_skills]),
        facets={"obsession": Facet(names, obsession), "build": Facet(builds, build)},
        setup=setup,
        odds=odds,
        chains=odds.chains,
        obsession=obsession,
        skills=skills,
        three_skills=three_skills,
    )
