"""Recipes that vary tables, seat opponents, or start from a network."""

import numpy as np
import pytest

from johnville import agents
from johnville.agents.recipe import Recipe
from johnville.agents.run_folder import Budget, Run
from johnville.agents.training.opponent_mix import OpponentMix
from johnville.agents.training.self_play import SelfPlayPPO
from johnville.agents.training.trainer import train
from johnville.engine.errors import JohnvilleError
from johnville.envs.config import Config


def recipe(**settings):
    small = {"format": 1, "tables": 12, "rollout": 512, "minibatch": 256, "hidden": [16]}
    return Recipe.checked({**small, **settings}, "the recipe")


def learner_seats(game, **settings):
    """For each table, the seats that the learner was asked about."""
    mix = OpponentMix(Config.of(game, {}), recipe(**settings), seed=0)
    bot, seats = agents.load("random", game, 0), [set() for _ in range(12)]
    for _ in range(60):
        rows = mix.ask()
        for table, seat in zip(rows.table, rows.seat, strict=True):
            seats[table].add(seat)
        mix.answer(bot.act(rows.observation, rows.action_mask))
        mix.deal_again()
    return seats


def test_tables_take_the_variety_in_turn(game):
    seats = learner_seats(game, variety=[{"players": 2}, {}, {"players": 7}])
    assert [len(each) for each in seats] == [2, 4, 7] * 4


def test_opponents_sit_at_their_share_of_the_tables(game):
    seats = learner_seats(game, opponents={"naive": 0.25, "random": 0.25}, alone=True)
    assert sorted(map(len, seats)) == [1] * 6 + [4] * 6


def test_a_network_ignores_what_it_was_trained_blind_to():
    config = Config.of("john", {})
    weights = (
        SelfPlayPPO(config, recipe(blind_to=["leads.wanted"]), 0).learn(1).agent().layers[0][0]
    )
    columns = config.game.observation.columns_of
    assert not weights[columns("leads.wanted")].any()
    assert weights[columns("leads.mine")].all()


def test_a_run_starts_from_a_network_and_keeps_it_while_the_critic_catches_up(tmp_path):
    start = SelfPlayPPO(Config.of("john", {"players": 2}), recipe(), 5).agent()
    start.save(path := tmp_path / "start.safetensors")
    plan = Run.plan("john", Budget(decisions=1000), seed=0)
    settings = recipe(start=str(path), critic_head_start=1)
    changed = plan.model_copy(update={"recipe": settings, "budget": Budget(seconds=0.3)})
    train(changed, tmp_path / "run")
    weights = agents.load(tmp_path / "run").layers[0][0]
    np.testing.assert_allclose(weights[: len(start.layers[0][0])], start.layers[0][0], rtol=1e-5)
    assert not weights[len(start.layers[0][0]) :].any()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"opponents": {"naive": 0.7, "random": 0.7}}, "add up to 1.4"),
        ({"opponents": {"niave": 0.5}}, "Did you mean 'naive'"),
        ({"variety": [{"players": 9}]}, "nearest is 8"),
        ({"blind_to": ["leads.want"]}, "Did you mean 'leads.wanted'"),
        ({"start": "naive"}, "not a trained network"),
        ({"device": "cuda"}, "finds no such GPU"),
    ],
)
def test_a_bad_recipe_is_explained_before_any_file_is_made(
    tmp_path, monkeypatch, settings, message
):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    plan = Run.plan("john", Budget(decisions=1), seed=0)
    with pytest.raises(JohnvilleError, match=message):
        train(plan.model_copy(update={"recipe": recipe(**settings)}), tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_an_opponent_with_memory_reads_its_own_seats_history_from_each_games_start(game):
    mix = OpponentMix(Config.of(game, {}), recipe(opponents={"support.recurrent:Witness": 0.5}), 0)
    bot = agents.load("random", game, 0)
    for _ in range(400):
        rows = mix.ask()
        assert (rows.action_mask.sum(axis=1) > 1).all()
        mix.answer(bot.act(rows.observation, rows.action_mask))
        mix.deal_again()
    [witness] = mix.tables.memories
    assert witness.player.beginnings > 6 * 3
