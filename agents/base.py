"""What an agent is, and the checks and dice that the shipped ones share."""

from abc import ABC, abstractmethod
from typing import Any, Protocol, runtime_checkable

import numpy as np

from johnville.engine.dice import Stream
from johnville.engine.errors import JohnvilleError
from johnville.engine.seeds import seed_or_new, spawn
from johnville.engine.structs import Floats, Ints, Masks, blank
from johnville.envs.core.copies import OwnsArrays
from johnville.envs.game import GameSpec


@runtime_checkable
class Agent(Protocol):
    """A player of any seat. It sees observations and action masks, and returns actions' numbers.

    Anything with `act` is one. If it also has `reseed(seed)`, seeded games with it repeat.
    """

    def act(self, observation: Floats, action_mask: Masks, /) -> Ints:
        """One legal action for each row."""


class ShippedAgent(OwnsArrays, ABC):
    def __init__(self, game: GameSpec, seed: int | None) -> None:
        self.game = game
        self.reseed(seed)

    def reseed(self, seed: int | None) -> None:
        self._dice = new_dice(seed)

    def act(self, observation: Any, action_mask: Any) -> Any:
        """One legal action for each row. A lone observation gets a lone action."""
        try:
            observation = np.ascontiguousarray(observation, np.float32)
            action_mask = np.ascontiguousarray(action_mask, np.int8)
        except (TypeError, ValueError):
            raise JohnvilleError(
                "act() takes two arrays, as in act(seen['observation'], seen['action_mask'])."
            ) from None
        if observation.ndim == 1 and action_mask.ndim == 1:
            return self.act(observation[None], action_mask[None])[0]
        game, rows = self.game, len(observation)
        wanted = (rows, game.observation.size), (rows, len(game.actions.names))
        if (observation.shape, action_mask.shape) != wanted:
            if observation.shape == (rows, game.layout("both").size):
                return self.act(observation[:, : game.observation.size], action_mask)
            if observation.shape == (rows, game.history.size):
                raise JohnvilleError(
                    "this agent reads features, not history. Give it observation='both', or seat "
                    "it with `opponents=`."
                )
            raise JohnvilleError(
                f"an agent for {game.name} takes observations and masks shaped {wanted[0]} and "
                f"{wanted[1]}, not {observation.shape} and {action_mask.shape}."
            )
        return self.act_unchecked(observation, action_mask)

    def act_unchecked(self, observation: Floats, action_mask: Masks) -> Ints:
        """`act`, for rows that the engine has just written."""
        actions = np.empty(len(observation), np.int64)
        self._decide(observation, action_mask, actions)
        return actions

    @abstractmethod
    def _decide(self, observation: Floats, action_mask: Masks, actions: Ints) -> None: ...


def new_dice(seed: int | None) -> Any:
    """An array of one `Stream`, unrelated to those of a game with the same seed."""
    dice = blank(Stream)
    dice["state"] = spawn(seed_or_new(seed, bits=64), "an agent's dice")
    return dice


def reseed_all(agents: list[Agent], seed: int) -> None:
    """Give each agent that can take one a seed of its own, derived from `seed`."""
    seeds = spawn(seed_or_new(seed), "agents", len(agents))
    for agent, own_seed in zip(agents, seeds.tolist(), strict=True):
        if hasattr(agent, "reseed"):
            agent.reseed(own_seed)
