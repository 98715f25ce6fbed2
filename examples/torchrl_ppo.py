"""TorchRL's PPO in masked self-play: python examples/torchrl_ppo.py [GAME]"""

import sys

import pettingzoo
import torch
from common import QUICK_OPTIONS, judge, network
from tensordict.nn import TensorDictModule
from torchrl.envs import PettingZooWrapper
from torchrl.modules import MaskedCategorical, ProbabilisticActor
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

GAME = sys.argv[1] if sys.argv[1:] else "john"

torch.manual_seed(0)
options = QUICK_OPTIONS[GAME]
game = pettingzoo.make("parallel", f"johnville/{GAME}-v0", on_illegal="raise", **options)
env = PettingZooWrapper(game, group_map={"seats": game.possible_agents}, seed=0)

seen = ("observation", "observation")
actor = network(len(game.feature_names), len(game.action_names))
critic = TensorDictModule(network(len(game.feature_names), 1), [seen], ["state_value"])
policy = ProbabilisticActor(
    TensorDictModule(actor, [seen], ["logits"]),
    in_keys={"logits": "logits", "mask": "action_mask"},
    distribution_class=MaskedCategorical,
    return_log_prob=True,
)
advantage = GAE(gamma=1.0, lmbda=0.9, value_network=critic, deactivate_vmap=True)
loss = ClipPPOLoss(policy, critic, entropy_coeff=0.01, normalize_advantage=True)
optimizer = torch.optim.Adam(loss.parameters(), 0.003)


def act(tensordict):  # TorchRL passes the whole step only to a parameter of this name.
    policy(tensordict["seats"])
    return tensordict


for _ in range(30):
    with torch.no_grad():
        steps = env.rollout(600, act, break_when_any_done=False)
        # Each seat becomes a trajectory of its own, with time as the last dimension.
        seats = advantage(steps["seats"].set("next", steps["next", "seats"]).permute(1, 0))
    # A seat that can only wait has nothing to learn from.
    decisions = seats[seats["action_mask"].sum(-1) > 1]
    for _ in range(4):
        for rows in torch.randperm(len(decisions)).chunk(3):
            terms = loss(decisions[rows])
            optimizer.zero_grad()
            (terms["loss_objective"] + terms["loss_critic"] + terms["loss_entropy"]).backward()
            optimizer.step()
judge(GAME, actor, options.get("scenario"))
