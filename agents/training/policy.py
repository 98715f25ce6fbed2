"""The network that self-play trains: one ReLU trunk under both the actor and the critic."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import torch
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from torch import Tensor, nn

from johnville.agents.network import Layer

_NEVER = -1e9


class StandardisingLinear(nn.Linear):
    """Learns as if its inputs were centred and of one spread, which is faster.

    The shift and scale are folded into the weights, so they cost nothing per row.
    """

    centre: Tensor
    scale: Tensor

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.register_buffer("centre", torch.zeros(inputs))
        self.register_buffer("scale", torch.ones(inputs))

    @torch.no_grad()
    def fit(self, typical: Tensor, ignored: list[int]) -> None:
        spread = typical.std(dim=0).to(self.weight.device)
        self.centre.copy_(typical.mean(dim=0))
        self.scale.copy_(0.5 / (spread + 0.1))
        self.scale[ignored] = 0
        # An input that training never varies, such as an option's flag, should change nothing.
        self.weight[:, spread == 0] = 0

    def folded(self) -> tuple[Tensor, Tensor]:
        weight = self.weight * self.scale
        return weight, self.bias - (weight * self.centre).sum(dim=1)

    @torch.no_grad()
    def unfold(self) -> None:
        """Take the present weights to be folded ones."""
        self.bias.add_((self.weight * self.centre).sum(dim=1))
        self.weight.div_(self.scale.where(self.scale > 0, 1))

    def forward(self, input: Tensor) -> Tensor:
        return nn.functional.linear(input, *self.folded())


class Trunk(nn.Module):
    """Stands in for SB3's `MlpExtractor`, which gives actor and critic a network each."""

    def __init__(self, inputs: int, widths: list[int]) -> None:
        super().__init__()
        self.latent_dim_pi = self.latent_dim_vf = widths[-1]
        later = (nn.Linear(*pair) for pair in pairwise(widths))
        self.layers = nn.ModuleList([StandardisingLinear(inputs, widths[0]), *later])

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        for layer in self.layers:
            rows = layer(rows).relu_()
        return rows, rows


class SharedTrunkPolicy(MaskableActorCriticPolicy):
    mlp_extractor: Any
    action_net: Any

    def _build_mlp_extractor(self) -> None:
        assert isinstance(self.net_arch, list)
        self.mlp_extractor = Trunk(self.features_dim, self.net_arch)

    def fit(self, typical: Tensor, ignored: list[int]) -> None:
        """Adjust to a sample of the inputs, before training."""
        self.actor[0].fit(typical, ignored)

    def logits_and_values(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        signal, _ = self.mlp_extractor(rows)
        logits, values = through_heads(signal, *self._heads())
        return logits, values

    def _heads(self) -> list[tuple[Tensor, Tensor]]:
        return [(head.weight, head.bias) for head in (self.action_net, self.value_net)]

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """One softmax, where the stock masked distribution takes several."""
        logits, values = self.logits_and_values(obs)
        log_probs = torch.where(action_masks, logits, _NEVER).log_softmax(dim=1)
        entropy = -(log_probs.exp() * log_probs).sum(dim=1)
        return values, log_probs.gather(1, actions[:, None])[:, 0], entropy

    @property
    def actor(self) -> list[Any]:
        return [*self.mlp_extractor.layers, self.action_net]

    def actor_layers(self) -> list[Layer]:
        """A copy of the weights that choose actions, for a `NetworkAgent`."""
        first, *rest = self.actor
        return [copied(*first.folded()), *(copied(layer.weight, layer.bias) for layer in rest)]

    @torch.no_grad()
    def adopt(self, layers: Sequence[Layer]) -> None:
        """Play as a `NetworkAgent` does, even one trained for another number of seats."""
        for layer, (weight, bias) in zip(self.actor, layers, strict=True):
            shared = min(layer.in_features, len(weight))
            layer.weight.zero_()[:, :shared] = torch.tensor(weight[:shared].T)
            layer.bias.copy_(torch.tensor(bias))
        self.actor[0].unfold()


def through_heads(signal: Tensor, *heads: tuple[Tensor, Tensor]) -> tuple[Tensor, ...]:
    """Each weight and bias's output. One product is much faster than several narrow ones."""
    weights, biases = zip(*heads, strict=True)
    outputs = nn.functional.linear(signal, torch.cat(weights), torch.cat(biases))
    return outputs.split_with_sizes([len(bias) for bias in biases], dim=1)


def copied(weight: Tensor, bias: Tensor) -> Layer:
    return weight.numpy(force=True).T.copy(), bias.numpy(force=True).copy()
