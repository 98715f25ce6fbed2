"""The recurrent network that self-play trains. `RecurrentAgent` is the same without torch."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from johnville.agents.inputs import Inputs
from johnville.agents.network import Layer
from johnville.agents.policies import TrainedAgent
from johnville.agents.recipe import Recipe
from johnville.agents.recurrent import MemoryLayers, RecurrentAgent
from johnville.agents.training.forecast import Forecast, with_loss
from johnville.agents.training.policy import (
    SharedTrunkPolicy,
    StandardisingLinear,
    copied,
    through_heads,
)
from johnville.agents.training.sequence_buffer import Sequences

# The update gate's first bias. At 0, half of the memory would be lost at every step.
_KEEPING = 2.0


class RecurrentTrunk(nn.Module):
    """The memory lies beside the first layer, so what is seen now need not pass through it."""

    def __init__(self, inputs: int, widths: list[int], memory: int) -> None:
        super().__init__()
        read = [widths[0] + memory, *widths[1:]]
        self.latent_dim_pi = self.latent_dim_vf = read[-1]
        later = (nn.Linear(*pair) for pair in zip(read[:-1], widths[1:], strict=True))
        self.layers = nn.ModuleList([StandardisingLinear(inputs, widths[0]), *later])
        self.gru = nn.GRUCell(widths[0], memory)
        nn.init.constant_(self.gru.bias_hh[memory : 2 * memory], _KEEPING)

    def forward(self, sequences: Sequences) -> tuple[Tensor, Tensor]:
        """The last hidden layer and the new memory, for every row."""
        first, *later = self.layers
        signal, memory, memories = first(sequences.inputs).relu_(), sequences.memory, []
        news = nn.functional.linear(signal, self.gru.weight_ih, self.gru.bias_ih)
        for step in news.split(sequences.counts):
            memory = self._remember(step, memory[: len(step)])
            memories.append(memory)
        memory = torch.cat(memories)
        signal = torch.cat((signal, memory), dim=1)
        for layer in later:
            signal = layer(signal).relu_()
        return signal, memory

    def _remember(self, news: Tensor, memory: Tensor) -> Tensor:
        """`GRUCell`'s step, with its inputs' share worked out for all steps at once."""
        past = nn.functional.linear(memory, self.gru.weight_hh, self.gru.bias_hh)
        reset, keep, new = news.chunk(3, dim=1)
        past_reset, past_keep, past_new = past.chunk(3, dim=1)
        new = new.addcmul((reset + past_reset).sigmoid_(), past_new)
        # tanh, by way of torch's much faster sigmoid.
        return (2 * (2 * new).sigmoid_() - 1).lerp(memory, (keep + past_keep).sigmoid_())


class RecurrentPolicy(SharedTrunkPolicy):
    """One query scores every lead or Job by its own inputs, so each teaches it about all."""

    choices: Tensor

    def __init__(self, *arguments: Any, inputs: Inputs, recipe: Recipe, **keywords: Any) -> None:
        self._inputs, self._recipe = inputs, recipe
        super().__init__(*arguments, **keywords)

    def _build_mlp_extractor(self) -> None:
        assert isinstance(self.net_arch, list)
        self.mlp_extractor = RecurrentTrunk(self.features_dim, self.net_arch, self._recipe.memory)
        self.register_buffer("choices", torch.tensor(self._inputs.choices), persistent=False)
        size = self.choices.shape[1]
        self.query_weight = nn.Parameter(torch.zeros(size, self.mlp_extractor.latent_dim_pi))
        self.query_bias = nn.Parameter(torch.zeros(size))
        columns = self._inputs.columns_of(self._recipe.predicts)
        self.forecast = Forecast(self._recipe.memory, columns) if columns else None

    def fit(self, typical: Tensor, ignored: list[int]) -> None:
        super().fit(typical, ignored)
        if self.forecast:
            self.forecast.fit(typical)

    def step(self, sequences: Sequences) -> tuple[Tensor, Tensor, Tensor]:
        """Each row's logits, value and new memory."""
        signal, memory = self.mlp_extractor(sequences)
        if self.forecast and sequences.following is not None:
            signal = with_loss(signal, self.forecast.loss(memory, sequences.following))
        logits, values, query = through_heads(signal, *self._heads(), self._query())
        choices = sequences.inputs.index_select(1, self.choices.flatten())
        scores = (choices.unflatten(1, self.choices.shape) * query[:, None]).sum(dim=2)
        logits = logits.clone()
        logits[:, self._inputs.choice_actions] += scores
        return logits, values, memory

    def logits_and_values(self, rows: Any) -> tuple[Tensor, Tensor]:
        return self.step(rows)[:2]

    def _query(self) -> tuple[Tensor, Tensor]:
        """It is blind to whatever the first layer is."""
        is_seen = (self.actor[0].scale[self.choices] > 0).all(dim=0)
        return self.query_weight * is_seen[:, None], self.query_bias * is_seen

    def agent(self, seed: int | None) -> RecurrentAgent:
        gru = self.mlp_extractor.gru
        pairs = (gru.weight_ih, gru.bias_ih), (gru.weight_hh, gru.bias_hh), self._query()
        extra = MemoryLayers(*(copied(*pair) for pair in pairs))
        return RecurrentAgent(self._inputs, seed, self.actor_layers(), extra)

    @torch.no_grad()
    def start_from(self, agent: TrainedAgent) -> None:
        """Play as `agent` does. Inputs and memory that it lacks have no say at first."""
        (weight, bias), *later = agent.layers
        features = agent.game.observation.names[: len(weight)]
        theirs = agent.inputs.names if isinstance(agent, RecurrentAgent) else features
        self.adopt([(_by_name(weight, theirs, self._inputs.names), bias), *later])
        if not isinstance(agent, RecurrentAgent):
            return
        gru, (weight, bias) = self.mlp_extractor.gru, agent.extra.query
        names = _of_a_choice(agent.inputs), _of_a_choice(self._inputs)
        query: Layer = _by_name(weight.T, *names).T, _by_name(bias, *names)
        ours = (gru.weight_ih, gru.bias_ih), (gru.weight_hh, gru.bias_hh)
        for (own_weight, own_bias), (weight, bias) in zip(
            (*ours, (self.query_weight, self.query_bias)), (*agent.extra[:2], query), strict=True
        ):
            own_weight.copy_(torch.tensor(weight.T))
            own_bias.copy_(torch.tensor(bias))


def _of_a_choice(inputs: Inputs) -> tuple[str, ...]:
    return tuple(inputs.names[column] for column in inputs.choices[:1].flat)


def _by_name(rows: Any, names: tuple[str, ...], wanted: tuple[str, ...]) -> Any:
    """The rows in the order of `wanted`, with zeros for those that are missing."""
    found, arranged = dict(zip(names, rows, strict=True)), np.zeros((len(wanted), *rows.shape[1:]))
    for at, name in enumerate(wanted):
        arranged[at] = found.get(name, 0)
    return arranged
