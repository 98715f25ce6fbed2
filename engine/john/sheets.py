"""Every sheet that a scenario allows, and the odds of `dealing`'s draws."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import comb

import numpy as np

from johnville.engine.john.dealing import BUILDS
from johnville.engine.john.gm import MINIATURE_BUILD
from johnville.engine.john.state import MAX_LEVEL, NOTHING, Setup
from johnville.engine.john.view import JohnView
from johnville.engine.structs import Flags, Ints
from johnville.engine.unknowns import Cases, Chances, Facet, unpacked

# A sheet passed at reset need not be one that the GM would deal.
_UNDEALT = 1e-12


@dataclass(frozen=True, eq=False)
class Sheets(Cases):
    """The traits are each obsession, then each skill, then having three skills."""

    setup: Setup
    chains: list[list[int]]
    """The skills that each obsession's steps test."""

    lead_odds: list[float]
    """Each obsession's chance of being drawn from the whole catalogue."""

    obsession: Ints
    skills: Ints
    """[cases, 3], laid out as on a `Sheet`."""

    three_skills: Flags

    def has_skill(self, skill: int) -> Chances:
        return self.traits[:, len(self.chains) + skill]


def sheets_of(view: JohnView) -> Sheets:
    names = tuple(obsession.name for obsession in view.scenario.obsessions)
    return _sheets(view.packed["setup"], names)


def build_name(skills: int, level: int) -> str:
    return f"{skills} skills, level {level}"


@lru_cache(maxsize=4)
def _sheets(packed_setup: str, names: tuple[str, ...]) -> Sheets:
    setup = unpacked(Setup, packed_setup)
    chains = [chain.skills[: chain.level].tolist() for chain in setup.chains[: len(names)]]
    levels, count = np.array([len(chain) for chain in chains]), int(setup.skills)
    pairs = [(*pair, NOTHING) for pair in combinations(range(count), 2)]
    sets = [*pairs, *combinations(range(count), 3)]
    obsession, skills = np.arange(len(names)).repeat(len(sets)), np.tile(sets, (len(names), 1))
    three_skills, level = skills[:, 2] != NOTHING, levels[obsession]
    held = (skills[:, :, None] == np.arange(count)).any(axis=1)
    build = three_skills * MAX_LEVEL + level - 1

    # One skill is that of a random step, and the others are any of the rest.
    tested = np.array([np.bincount(chain, minlength=count) for chain in chains])
    prior = (held * tested[obsession]).sum(axis=1) / level
    prior /= np.where(three_skills, comb(count - 1, 2), count - 1) * np.bincount(levels)[level]
    if setup.miniature and not setup.chosen_sheets:
        prior *= build == MINIATURE_BUILD
    prior += _UNDEALT

    weights = np.array([tier.weight / tier.members for tier in setup.tiers])[levels - 1]
    builds = tuple(build_name(*each) for each in BUILDS)
    return Sheets(
        prior=prior / prior.sum(),
        traits=np.column_stack([np.eye(len(names))[obsession], held, three_skills]),
        facets={"obsession": Facet(names, obsession), "build": Facet(builds, build)},
        setup=setup,
        chains=chains,
        lead_odds=(weights / weights.sum()).tolist(),
        obsession=obsession,
        skills=skills,
        three_skills=three_skills,
    )
