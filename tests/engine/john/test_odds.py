"""The GM's draws, counted, against the probabilities that beliefs assume for them."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from scipy.stats import chisquare

from johnville.engine.john import dealing
from johnville.engine.john.sheets import sheets_of
from johnville.engine.john.state import LEADS
from johnville.engine.structs import snapshot
from johnville.envs import john_v0

from support.john.table import CHAINS, Table

PACING = {"own_lead_percent": 40, "earned_lead_percent": 30}


def assert_drawn_as(counts, probabilities):
    possible = {outcome: each for outcome, each in probabilities.items() if each > 1e-9}
    assert sum(possible.values()) == pytest.approx(1)
    assert set(counts) <= set(possible)
    expected = np.array([*possible.values()])
    expected *= counts.total() / expected.sum()
    assert chisquare([counts[outcome] for outcome in possible], expected).pvalue > 0.001


def table_and_odds():
    table = Table(pacing=PACING)
    table.game.core.log.recording = False
    return snapshot(table.env.tables.games, 0), sheets_of(table.view).odds


@pytest.mark.parametrize("options", [{"players": 8}, {"scenario": "tiny"}])
def test_sheets_are_dealt_as_the_prior_says(options):
    batch = john_v0.batch_env(tables=10_000, **options)
    batch.reset(seed=0)
    sheets = sheets_of(batch.view(0, 0))
    dealt = batch.tables.games["voices"]["sheet"][:, : batch.tables.players].ravel()

    def named(obsessions, skills):
        return zip(obsessions.tolist(), map(frozenset, skills.tolist()), strict=True)

    prior = dict(zip(named(sheets.obsession, sheets.skills), sheets.prior, strict=True))
    assert_drawn_as(Counter(named(dealt["obsession"], dealt["skills"])), prior)


@pytest.mark.parametrize("seat", [0, 2])
def test_a_voice_moves_on_to_each_scene_as_often_as_the_odds_say(seat):
    (game, odds), counts = table_and_odds(), Counter()
    for _ in range(10_000):
        dealing.move_to_scene(game, seat)
        counts[tuple(lead.obsession for lead in game.story.leads)] += 1
    own, scenes = game.voices[seat].sheet.obsession, permutations(range(len(CHAINS)), LEADS)
    assert_drawn_as(counts, {scene: odds.of_scene(scene)[own] for scene in scenes})


@pytest.mark.parametrize("scene", [(0, 2, 3, 4), (1, 2, 3, 4)], ids=["own on offer", "own absent"])
def test_a_success_turns_up_each_lead_as_often_as_the_odds_say(scene):
    (game, odds), counts = table_and_odds(), Counter()
    for _ in range(3000):
        for lead, obsession in zip(game.story.leads, scene, strict=True):
            lead.obsession = obsession
        dealing.replace_lead(game, 0, 1, True)
        counts[game.story.leads[1].obsession] += 1
    own, absent = game.voices[0].sheet.obsession, set(range(len(CHAINS))) - set(scene)
    assert_drawn_as(counts, {new: odds.of_earned_lead(scene, new)[own] for new in absent})
