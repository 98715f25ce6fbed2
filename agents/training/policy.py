"""The network that self-play trains: one ReLU trunk under both the actor and the critic."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import torch
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from torch import Tensor, nn

from johnville.agents.network import Layer

_NEVER = -1e9


class Trunk(nn.Module):
    """Stands in for SB3's `MlpExtractor`, which gives actor and critic a network each.

    A row's last `secrets` columns are for the critic. They meet the trunk after the actor's tap.
    """

    def __init__(self, inputs: int, widths: list[int], secrets: int) -> None:
        super().__init__()
        self.seen = inputs - secrets
        self.latent_dim_pi = self.latent_dim_vf = widths[-1]
        self.layers = nn.ModuleList(nn.Linear(*pair) for pair in pairwise([self.seen, *widths]))
        self.critic = nn.Linear(widths[-1] + secrets, widths[-1]) if secrets else None

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        latent = rows[:, : self.seen]
        for layer in self.layers:
            latent = layer(latent).relu_()
        if self.critic is None:
            return latent, latent
        return latent, self.critic(torch.cat([latent, rows[:, self.seen :]], dim=1)).relu_()


class SharedTrunkPolicy(MaskableActorCriticPolicy):
    mlp_extractor: Any
    action_net: Any

    def __init__(self, *args: Any, secrets: int, **kwargs: Any) -> None:
        self._secrets = secrets
        super().__init__(*args, **kwargs)

    def _build_mlp_extractor(self) -> None:
        assert isinstance(self.net_arch, list)
        self.mlp_extractor = Trunk(self.features_dim, self.net_arch, self._secrets)

    def logits_and_values(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        for_actor, for_critic = self.mlp_extractor(rows)
        return self.action_net(for_actor), self.value_net(for_critic)

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """One softmax, where the stock masked distribution takes several."""
        logits, values = self.logits_and_values(obs)
        log_chances = torch.where(action_masks, logits, _NEVER).log_softmax(dim=1)
        entropy = -(log_chances.exp() * log_chances).sum(dim=1)
        return values, log_chances.gather(1, actions[:, None])[:, 0], entropy

    @property
    def actor(self) -> list[nn.Linear]:
        return [*self.mlp_extractor.layers, self.action_net]

    def actor_layers(self) -> list[Layer]:
        """A copy of the weights that choose actions, for a `NetworkAgent`."""
        return [
            (layer.weight.numpy(force=True).T.copy(), layer.bias.numpy(force=True).copy())
            for layer in self.actor
        ]

    @torch.no_grad()
    def adopt(self, layers: Sequence[Layer]) -> None:
        """Play as a `NetworkAgent` does, even one trained for another number of seats."""
        for layer, (weight, bias) in zip(self.actor, layers, strict=True):
            shared = min(layer.in_features, len(weight))
            layer.weight.zero_()[:, :shared] = torch.tensor(weight[:shared].T)
            layer.bias.copy_(torch.tensor(bias))
