"""The Parallel API with strings for observations and actions."""

import string
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

from gymnasium.spaces import Text
from pettingzoo.utils import BaseParallelWrapper

from johnville.engine.errors import shown, unknown, whole_number
from johnville.envs.api.parallel import Flags, ParallelGame
from johnville.envs.api.pettingzoo_base import Info
from johnville.envs.config import Config
from johnville.envs.core.illegal import ILLEGAL_FLAG, IllegalActionError
from johnville.envs.text.prompts import Question, question_of
from johnville.envs.text.replies import MAX_REPLY, UnclearReplyError, read_reply

_LONGEST_OBSERVATION = 1_000_000


class AnyText(Text):
    """Gymnasium's `Text` needs a list of characters, and a scenario may use any."""

    def __init__(self, max_length: int) -> None:
        super().__init__(max_length, min_length=0, charset=string.printable)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length


class TextGame(BaseParallelWrapper):  # type: ignore[misc]
    """One game in the Parallel API with strings. A game's `text_env()` makes it.

    Observation: the seat's prompt. `info["legal"]` lists its legal moves.
    Actions: a dict from each seat's name to its reply. After an unclear reply, the seat is asked
        again, and `info["unclear"]` says why. Meanwhile the clear replies stay sealed.
    Reward: a float for each seat, as the game's `reward` option defines it.
    Ending: all seats terminate together when the game ends, or are truncated by `max_cycles`.
    """

    def __init__(self, env: ParallelGame, patience: int, story_lines: int | None) -> None:
        super().__init__(env)
        self._patience = whole_number("patience", patience, 0, 1_000_000)
        self._story_lines = story_lines
        if story_lines is not None:
            self._story_lines = whole_number("story_lines", story_lines, 0, 1_000_000)
        self._questions: dict[str, Question] = {}
        self._sealed: dict[str, str] = {}
        self._unclear: dict[str, int] = {}

    @classmethod
    def of(
        cls, game: str, options: Mapping[str, Any], patience: int, story_lines: int | None
    ) -> Self:
        """The story is told from the events, so it always records."""
        return cls(
            ParallelGame(Config.of(game, {**options, "record": True, "flat": False})),
            patience,
            story_lines,
        )

    @cached_property
    def observation_spaces(self) -> dict[str, AnyText]:
        return {agent: AnyText(_LONGEST_OBSERVATION) for agent in self.possible_agents}

    @cached_property
    def action_spaces(self) -> dict[str, AnyText]:
        return {agent: AnyText(MAX_REPLY) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> AnyText:
        return self.observation_spaces[self.env.known_seat(agent)]

    def action_space(self, agent: str) -> AnyText:
        return self.action_spaces[self.env.known_seat(agent)]

    @property
    def max_cycles(self) -> int | None:
        rounds: int | None = self.env.max_cycles
        return rounds

    @max_cycles.setter
    def max_cycles(self, rounds: int | None) -> None:
        self.env.max_cycles = rounds

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[dict[str, str], dict[str, Info]]:
        seen, infos = self.env.reset(seed, options)
        self._open_round(seen, infos)
        return self._ask(infos), infos

    def step(
        self, actions: Mapping[str, str]
    ) -> tuple[dict[str, str], dict[str, float], Flags, Flags, dict[str, Info]]:
        """A seat with one legal move may say anything, or be left out of `actions`."""
        answers, infos = self._read(actions)
        self._sealed |= answers
        if len(self._sealed) < len(self.agents):
            for agent in set(self.agents) - set(self._sealed):
                self._unclear[agent] += 1
            no = dict.fromkeys(self.agents, False)
            return self._ask(infos), dict.fromkeys(no, 0.0), no, no.copy(), infos
        numbers = {agent: self.action_names.index(x) for agent, x in self._sealed.items()}
        seen, rewards, terminations, truncations, _ = self.env.step(numbers)
        self._open_round(seen, infos)
        return self._ask(infos), rewards, terminations, truncations, infos

    def _read(self, replies: Mapping[str, str]) -> tuple[dict[str, str], dict[str, Info]]:
        """The clear replies as actions' names. It changes nothing, so an error is harmless."""
        if not self.agents:
            raise self.env.no_game_error()
        if not isinstance(replies, Mapping):
            raise IllegalActionError("step() takes a dict from each seat's name to its reply.")
        for agent, reply in replies.items():
            if agent not in self.agents:
                raise unknown("seat", agent, self.agents)
            if not isinstance(reply, str):
                raise IllegalActionError(f"{agent}'s reply should be text, not {shown(reply)}.")
        answers: dict[str, str] = {}
        infos: dict[str, Info] = {agent: {} for agent in self.agents}
        for agent in (x for x in self.agents if x not in self._sealed):
            moves = self._questions[agent].moves
            if len(moves) > 1 and agent not in replies:
                raise IllegalActionError(f"{agent} has a decision to make, but got no reply.")
            try:
                is_forced = len(moves) == 1
                answers[agent] = moves[0].name if is_forced else read_reply(replies[agent], moves)
            except UnclearReplyError as error:
                if self._unclear[agent] < self._patience:
                    infos[agent]["unclear"] = str(error)
                elif self.tables.config.adapter.on_illegal == "raise":
                    raise IllegalActionError(f"{agent} gave no clear move. {error}") from None
                else:
                    answers[agent], infos[agent][ILLEGAL_FLAG] = moves[0].name, True
        return answers, infos

    def _open_round(self, seen: Mapping[str, Any], infos: dict[str, Info]) -> None:
        self._sealed, self._unclear = {}, dict.fromkeys(seen, 0)
        asked = None
        for agent, arrays in seen.items():
            legal = self.tables.game.actions.legal(arrays["action_mask"])
            asked = self._question(agent, legal if self.agents else [], asked)
            self._questions[agent] = asked
            if self.tables.config.adapter.observation != "features":
                infos[agent]["observation"] = arrays["observation"]

    def _question(self, agent: str, legal: list[str], like: Question | None) -> Question:
        seat, tables = self.seat_names.index(agent), self.tables
        return question_of(tables.view(0, seat), legal, tables.event_log(0).story(seat), like=like)

    def _ask(self, infos: dict[str, Info]) -> dict[str, str]:
        """Each seat's text. Its legal moves go into `infos`."""
        texts = {}
        for agent, question in self._questions.items():
            if agent in self._sealed:
                question = self._question(agent, ["wait"], question)
            infos[agent]["legal"] = [move.spoken for move in question.moves]
            texts[agent] = question.text(self._story_lines)
            if "unclear" in infos[agent]:
                texts[agent] += f"\n{infos[agent]['unclear']} Try again."
        return texts
