"""The network that is trained, and the one that is played, are the same."""

import numpy as np
import pytest
import torch

from johnville.agents.recipe import Recipe
from johnville.agents.training.self_play import SelfPlayPPO
from johnville.envs.config import Config

from support.play import batch

RECIPE = Recipe(format=1, hidden=(16, 8), tables=8, rollout=256, minibatch=128)


@pytest.fixture
def model(game):
    return SelfPlayPPO(Config.of(game, {"on_illegal": "raise"}), RECIPE, seed=0).learn(1)


def test_it_learns_from_real_decisions_only(model):
    [samples] = model.rollout_buffer.get(10_000)
    assert (samples.action_masks.sum(dim=1) > 1).all()
    assert samples.action_masks.gather(1, samples.actions[:, None]).all()


def test_stored_chances_are_those_of_the_policy_that_acted(game):
    frozen = RECIPE.model_copy(update={"learning_rate": 0.0})
    model = SelfPlayPPO(Config.of(game, {}), frozen, seed=0).learn(1)
    [samples] = model.rollout_buffer.get(10_000)
    values, log_probs, _ = model.policy.evaluate_actions(*samples[:2], samples.action_masks)
    torch.testing.assert_close(log_probs, samples.old_log_prob)
    torch.testing.assert_close(values[:, 0], samples.old_values)


def test_the_quick_softmax_agrees_with_the_stock_one(model):
    [samples] = model.rollout_buffer.get(10_000)
    arguments, policy = (*samples[:2], samples.action_masks), model.policy
    stock = super(type(policy), policy).evaluate_actions(*arguments)
    torch.testing.assert_close(policy.evaluate_actions(*arguments), stock)


def test_the_exported_agent_has_the_same_logits(game, model):
    observations = batch(game, 4)[1].observation
    used = torch.tensor(observations[:, : model.observation_space.shape[0]])
    expected = model.policy.logits_and_values(used)[0].numpy(force=True)
    np.testing.assert_allclose(model.agent().logits(observations), expected, atol=1e-6)


def test_the_learning_rate_and_entropy_bonus_follow_the_runs_progress(model):
    model.progress = lambda: 0.5
    model.learn(1)
    assert model.policy.optimizer.param_groups[0]["lr"] == pytest.approx(RECIPE.learning_rate / 2)
    assert model.ent_coef == pytest.approx((RECIPE.entropy + RECIPE.final_entropy) / 2)
