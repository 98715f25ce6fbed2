"""The inputs that a recurrent network gets from a history."""

import hashlib

import numpy as np
import pytest

from johnville import agents
from johnville.agents.inputs import Inputs
from johnville.envs.api.batch import BatchGame
from johnville.envs.config import Config
from johnville.envs.core.layout import WAIT
from johnville.envs.game import find_game

# Inputs that the features hold too, with the ratio of their units.
SHARED = {
    "john": {
        "leads[2].lead.mine": ("leads[2].mine", 1),
        "leads[0].lead.skilled": ("leads[0].skilled", 1),
        "leads[3].lead.unskilled_left": ("leads[3].unskilled_left", 1),
        "own_lead.steps_left": ("own_lead.steps_left", 1),
        "attempt.danger": ("attempt.danger", 1),
        "voices[2].active": ("rivals[1].active", 1),
    },
    "internville": {
        "offers[1].ticks": ("offers[1].ticks", 2),
        "offers[7].possible": ("offers[7].possible", 1),
        "attempt.later": ("roll.job.later", 1),
        "interns[0].active": ("own.active", 1),
    },
}
STORED = {
    "john": ("89b615d5115823c5", "1aea8dac316038f6"),
    "internville": ("e078153d00cb6c94", "33fe7d23f1e002a2"),
}


@pytest.fixture(scope="module")
def seen(game):
    spec, bot, rows = find_game(game), agents.load("random", game, 0), []
    batch = BatchGame(Config.of(game, {"observation": "both"}), 16)
    turn = batch.reset(seed=0)
    for _ in range(80):
        rows.append(turn.observation[turn.action_mask[:, WAIT] == 0])
        turn = batch.step(bot.act(turn.observation[:, : spec.observation.size], turn.action_mask))
    return np.concatenate(rows)


def by_name(game, seen):
    inputs = Inputs(find_game(game), "both", 4)
    return dict(zip(inputs.names, inputs.of(seen).T, strict=True))


def test_what_is_tied_to_the_sheet_agrees_with_the_features(game, seen):
    columns = by_name(game, seen)
    for name, (feature, ratio) in SHARED[game].items():
        assert columns[feature].any(), feature
        np.testing.assert_allclose(columns[f"history.{name}"], ratio * columns[feature], 1e-6)


def test_a_bid_is_counted_for_the_seat_that_made_it(game, seen):
    columns = by_name(game, seen)
    ours, theirs, ratio = {
        "john": ("voices", "rivals", 2),
        "internville": ("interns", "colleagues", 1),
    }[game]
    for places in (1, 2, 3):
        bids, latest = (
            columns[f"history.{ours}[{places}].last_bid"],
            f"{theirs}[{places - 1}].last_bid",
        )
        is_shown = bids > 0
        assert is_shown.sum() > 50
        np.testing.assert_allclose(bids[is_shown], ratio * columns[latest][is_shown])


def test_they_stay_as_stored_networks_know_them(game):
    """If an input must change, rename it: stored networks are then refused, and not fooled."""
    inputs = Inputs(find_game(game), "history", 4)
    pages = np.random.RandomState(0).randint(-1, 6, (500, inputs.game.history.size))
    pages[:, -160::10] = np.arange(1, 17)
    written = np.round(inputs.of(pages) * 997).astype(np.int32)
    found = inputs.digest, hashlib.sha256(written.tobytes()).hexdigest()[:16]
    assert found == STORED[game]


def test_any_bytes_stay_within_their_own_row(game):
    inputs = Inputs(find_game(game), "history", 8)
    wild = np.random.default_rng(0).integers(-128, 128, (2000, inputs.game.history.size), np.int8)
    wild[:, -160::10] = wild[:, -160::10] % 16 + 1
    blank = inputs.of(np.zeros_like(wild[:1]))
    wild[::2] = 0
    written = inputs.of(wild)
    assert np.isfinite(written).all()
    assert (written[::2] == blank).all()
