"""The exact probabilities of `dealing`'s draws, from the same builds, tiers and percentages.

A kernel cannot list what it might have drawn, so `test_odds.py` holds the two together.
"""

from collections.abc import Sequence
from math import comb

import numpy as np

from johnville.engine.dice import PERCENT
from johnville.engine.john.dealing import BUILDS, MINIATURE_BUILD
from johnville.engine.john.state import LEADS, Setup
from johnville.engine.structs import Flags, Ints
from johnville.engine.unknowns import Probabilities


class Odds:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.chains: list[list[int]] = [
            list(map(int, chain.skills))[: chain.level]
            for chain in list(setup.chains)[: setup.obsessions]
        ]
        tiers = [setup.tiers[len(chain) - 1] for chain in self.chains]
        weights = np.array([tier.weight / tier.members for tier in tiers])
        self._from_catalogue: list[float] = (weights / weights.sum()).tolist()

    def of_sheets(self, build: Ints, obsession: Ints, held: Flags) -> Probabilities:
        """`deal_sheet`, up to a common factor. `held` is [sheets, skills]."""
        setup, count = self._setup, int(self._setup.skills)
        level = np.array([level for _, level in BUILDS])[build]
        tested = np.array([np.bincount(chain, minlength=count) for chain in self.chains])
        other_skills = np.array([comb(count - 1, skills - 1) for skills, _ in BUILDS])[build]
        members = np.array([tier.members for tier in setup.tiers])[level - 1]
        odds: Probabilities = (
            (held * tested[obsession]).sum(axis=1) / level / (other_skills * members)
        )
        if setup.miniature and not setup.chosen_sheets:
            odds *= build == MINIATURE_BUILD
        return odds

    def of_scene(self, scene: Sequence[int]) -> Probabilities:
        """That `move_to_scene` offers these obsessions, by the obsession of the Voice."""
        sought = self._setup.own_lead_percent / PERCENT
        odds = np.full(len(self.chains), (1 - sought) * self._drawn_in_turn(scene, []))
        for own in scene:
            others = [obsession for obsession in scene if obsession != own]
            odds[own] += sought / LEADS * self._drawn_in_turn(others, [own])
        return odds

    def of_earned_lead(self, scene: Sequence[int], new: int) -> Probabilities:
        """That `replace_lead` offers `new` after a success, by the obsession of the Voice."""
        earned = self._setup.earned_lead_percent / PERCENT
        by_luck = self._drawn_in_turn([new], scene)
        odds = np.full(len(self.chains), (1 - earned) * by_luck)
        odds[list(scene)] = by_luck
        odds[new] += earned
        return odds

    def _drawn_in_turn(self, drawn: Sequence[int], taken: Sequence[int]) -> float:
        odds, left = 1.0, 1 - sum(self._from_catalogue[obsession] for obsession in taken)
        for obsession in drawn:
            odds *= self._from_catalogue[obsession] / left
            left -= self._from_catalogue[obsession]
        return odds
