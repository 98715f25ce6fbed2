"""RLlib's PPO in masked self-play: python examples/rllib_ppo.py [GAME [RAY_ADDRESS RUNNERS]]

Ray asks cloud metadata addresses where it is. `./run examples` keeps it off the network.
"""

import importlib
import sys

import ray
from common import QUICK_OPTIONS, judge, network
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core import Columns
from ray.rllib.core.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
from ray.tune import register_env

GAME, ADDRESS, RUNNERS = sys.argv[1:] + ["john", "local", "0"][len(sys.argv) - 1 :]


class Masked(TorchRLModule, ValueFunctionAPI):
    def setup(self):
        features = self.observation_space["observation"].shape[0]
        self.actor, self.critic = network(features, self.action_space.n), network(features, 1)

    def _forward(self, batch, **kwargs):
        seen = batch[Columns.OBS]
        logits = self.actor(seen["observation"]).masked_fill(seen["action_mask"] == 0, -1e9)
        return {Columns.ACTION_DIST_INPUTS: logits}

    def compute_values(self, batch, embeddings=None):
        return self.critic(batch[Columns.OBS]["observation"]).squeeze(-1)


def make_env(options):
    # The AEC form, since it asks only the seats that have a decision.
    return PettingZooEnv(importlib.import_module(f"johnville.envs.{GAME}_v0").env(**options))


register_env("johnville", make_env)
options = QUICK_OPTIONS[GAME]
config = (
    PPOConfig()
    # RLlib's check of an environment plays an action with no regard to the mask.
    .environment(
        "johnville", env_config={**options, "on_illegal": "raise"}, disable_env_checking=True
    )
    .env_runners(num_env_runners=int(RUNNERS))
    .multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")
    .rl_module(rl_module_spec=RLModuleSpec(module_class=Masked))
    .training(train_batch_size_per_learner=2000, minibatch_size=500, num_epochs=4, lr=0.003)
    .training(gamma=1.0, lambda_=0.8, entropy_coeff=0.01, use_kl_loss=False)
    .debugging(seed=0)
)
# Runners on other nodes have no copy of this folder.
ray.cloudpickle.register_pickle_by_value(sys.modules["common"])
ray.init(ADDRESS, include_dashboard=False)
algorithm = config.build_algo()
for _ in range(12):
    algorithm.train()
judge(GAME, algorithm.get_module("shared").actor, options.get("scenario"))
algorithm.stop()
