"""A training recipe: the settings of self-play PPO."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from johnville.engine.errors import JohnvilleError, require
from johnville.engine.files import Format1
from johnville.engine.generated import PREFIX
from johnville.engine.schema import Count, Schema
from johnville.envs.game import ObservationKind

_MOST_SETS = 2048
_SPAN = re.compile(r"\s*generated\s*:\s*(\d{1,18})\s*[-\u2013]\s*(\d{1,18})\s*", re.IGNORECASE)

Share = Annotated[float, Field(ge=0, le=1)]
Width = Annotated[Count, Field(ge=1, le=4096)]


def _in_sb3(name: str, description: str) -> Any:
    """Describes a key that Stable-Baselines3 has too. The manual shows its name there."""
    return Field(description=description, json_schema_extra={"sb3": name})


class Recipe(Schema):
    format: Format1
    options: Annotated[
        dict[str, Any], Field(description="The game's options. `--set` overrides them.")
    ] = Field(default_factory=dict)
    variety: Annotated[
        tuple[dict[str, Any], ...],
        Field(
            max_length=_MOST_SETS, description="Sets of changed options, which tables take in turn"
        ),
    ] = ()
    opponents: Annotated[
        dict[str, Share],
        Field(
            description="Fixed opponents: an agent's name, and the share of tables where it sits"
        ),
    ] = Field(default_factory=dict)
    alone: Annotated[
        bool, Field(description="Whether the learner has only one seat at a table with an opponent")
    ] = False
    start: Annotated[
        str | None,
        Field(description="A trained agent to start from. It must have the same `hidden`."),
    ] = None
    critic_head_start: Annotated[
        Share, Field(description="Critic warm-up: the share of the run in which only it learns")
    ] = 0
    blind_to: Annotated[
        tuple[str, ...],
        Field(description="Features to hide from the network, such as `rivals.interest`"),
    ] = ()
    hidden: Annotated[
        tuple[Width, ...],
        Field(min_length=1, max_length=8),
        _in_sb3("net_arch", "The widths of the hidden layers, which actor and critic share"),
    ] = (64, 64)
    memory: Annotated[
        Count,
        Field(ge=0, le=1024),
        _in_sb3("lstm_hidden_size", "The width of the network's GRU. With 0 it has no memory."),
    ] = 0
    observation: Annotated[
        ObservationKind, Field(description="What the network reads. History needs `memory`.")
    ] = "features"
    predicts: Annotated[
        tuple[str, ...],
        Field(description="Features whose next values the memory also learns to predict"),
    ] = ()
    tables: Annotated[
        Count, Field(ge=1, le=65_536), _in_sb3("n_envs", "The number of games played in parallel")
    ] = 512
    rollout: Annotated[
        Count,
        Field(ge=64, le=2**21),
        _in_sb3("n_steps * n_envs", "The number of decisions collected for each update"),
    ] = 32_768
    minibatch: Annotated[
        Count, Field(ge=16), _in_sb3("batch_size", "The number of decisions in a gradient step")
    ] = 2048
    epochs: Annotated[
        Count, Field(ge=1, le=100), _in_sb3("n_epochs", "The number of passes over each rollout")
    ] = 1
    learning_rate: Annotated[
        float,
        Field(gt=0, le=1),
        _in_sb3("learning_rate", "Adam's learning rate at the start. It falls linearly to 0."),
    ] = 0.003
    entropy: Annotated[
        float, Field(ge=0, le=10), _in_sb3("ent_coef", "The entropy bonus at the start of the run")
    ] = 0.03
    final_entropy: Annotated[
        float, Field(ge=0, le=10), _in_sb3("ent_coef", "The entropy bonus at the end of the run")
    ] = 0.01
    gae_lambda: Annotated[
        float,
        Field(ge=0, le=1),
        _in_sb3("gae_lambda", "GAE's lambda. There is no discount: `gamma` is always 1."),
    ] = 0.9
    clip: Annotated[float, Field(gt=0, le=1), _in_sb3("clip_range", "PPO's clip range")] = 0.2
    value_weight: Annotated[
        float, Field(ge=0, le=100), _in_sb3("vf_coef", "The weight of the value loss")
    ] = 2.0
    keep_checkpoints: Annotated[
        bool, _in_sb3("CheckpointCallback", "Whether to keep the policy of every save")
    ] = False
    threads: Annotated[
        Count, Field(ge=1, le=256, description="The number of threads that torch uses")
    ] = 1
    matmul_precision: Annotated[
        Literal["highest", "high", "medium"],
        Field(description="As in torch. `medium` multiplies in bfloat16 where that is faster."),
    ] = "highest"
    device: Annotated[
        Literal["cpu", "cuda"],
        _in_sb3("device", "Where the network learns. The games always run on the CPU."),
    ] = "cpu"

    @field_validator("variety", mode="before")
    @classmethod
    def _spell_out_ranges(cls, variety: Any) -> Any:
        """`generated:0-9` stands for ten sets, one with each of those scenarios."""
        if not isinstance(variety, list | tuple):
            return variety
        spelt = []
        for options in variety:
            name = options.get("scenario") if isinstance(options, dict) else None
            if span := _SPAN.fullmatch(str(name)):
                numbers = range(int(span[1]), int(span[2]) + 1)
                require(
                    0 < len(numbers) <= _MOST_SETS, f"{name} should span 1 to {_MOST_SETS} numbers."
                )
                spelt += [options | {"scenario": f"{PREFIX}{number}"} for number in numbers]
            else:
                spelt.append(options)
        return spelt

    @field_validator("opponents")
    @classmethod
    def _check_shares(cls, opponents: dict[str, float]) -> dict[str, float]:
        if round(sum(opponents.values()), 6) > 1:
            raise JohnvilleError(
                f"the shares add up to {sum(opponents.values()):g}, which is over 1."
            )
        return opponents

    @model_validator(mode="after")
    def _check_observation(self) -> Self:
        require(
            self.observation == "features" or self.memory > 0,
            "history shows each event only once, so the network needs memory. "
            "Set memory too, to 32 or so, or start from the recipe `recurrent`.",
        )
        require(
            self.observation != "history" or not self.blind_to,
            'blind_to hides features, and the observation "history" has none.',
        )
        require(
            not self.predicts or (self.memory > 0 and self.observation != "history"),
            'predicts needs memory, and the observation "features" or "both".',
        )
        return self
