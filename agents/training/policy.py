"""The network that self-play trains: one ReLU trunk under both the actor and the critic."""

from itertools import pairwise
from typing import Any

import torch
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from torch import Tensor, nn

from johnville.agents.network import Layer

_NEVER = -1e9


class Trunk(nn.Module):
    """Stands in for SB3's `MlpExtractor`, which gives actor and critic a network each."""

    def __init__(self, widths: list[int]) -> None:
        super().__init__()
        self.latent_dim_pi = self.latent_dim_vf = widths[-1]
        self.layers = nn.ModuleList(nn.Linear(*pair) for pair in pairwise(widths))

    def forward_actor(self, features: Tensor) -> Tensor:
        for layer in self.layers:
            features = layer(features).relu_()
        return features

    forward_critic = forward_actor

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        latent = self.forward_actor(features)
        return latent, latent


class SharedTrunkPolicy(MaskableActorCriticPolicy):
    mlp_extractor: Any
    action_net: Any

    def _build_mlp_extractor(self) -> None:
        assert isinstance(self.net_arch, list)
        self.mlp_extractor = Trunk([self.features_dim, *self.net_arch])

    def logits_and_values(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        latent = self.mlp_extractor.forward_actor(observations)
        return self.action_net(latent), self.value_net(latent)

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """One softmax, where the stock masked distribution takes several."""
        logits, values = self.logits_and_values(obs)
        log_chances = torch.where(action_masks, logits, _NEVER).log_softmax(dim=1)
        entropy = -(log_chances.exp() * log_chances).sum(dim=1)
        return values, log_chances.gather(1, actions[:, None])[:, 0], entropy

    def actor_layers(self) -> list[Layer]:
        """A copy of the weights that choose actions, for a `NetworkAgent`."""
        return [
            (layer.weight.numpy(force=True).T.copy(), layer.bias.numpy(force=True).copy())
            for layer in (*self.mlp_extractor.layers, self.action_net)
        ]
