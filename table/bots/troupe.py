"""What the bots of one room do next, as commands for it."""

import random
from collections.abc import Sequence

from johnville.agents.base import reseed_all
from johnville.table.bots.levels import agent_for, secret_picker
from johnville.table.bots.personalities import personality_of
from johnville.table.commands import BotAnswer, BotHeckle, Die
from johnville.table.feed import Line
from johnville.table.play import Play

HECKLE_CHANCE = 0.35

_LINES_BETWEEN_HECKLES = 4
_MISHAPS = ("hurt", "wound", "scrape", "knocked_out", "setback")


class Troupe:
    def __init__(self, chance: random.Random, has_model: bool = False) -> None:
        self._chance, self._has_model = chance, has_model

    def is_models(self, play: Play, seat: int) -> bool:
        """Resumed on a server with no language model, its seat is an ordinary bot's."""
        return self._has_model and play.people[seat].uses_model

    def due_models(self, play: Play) -> list[int]:
        return [seat for seat in play.due_bots() if self.is_models(play, seat)]

    def due_agents(self, play: Play) -> list[int]:
        return [seat for seat in play.due_bots() if not self.is_models(play, seat)]

    def is_due(self, play: Play) -> bool:
        return bool(self.due_agents(play)) or play.awaits_bots_die

    def move(self, play: Play) -> BotAnswer | Die:
        """The move of a bot that is due. Its agent decides, and its personality words it."""
        if play.awaits_bots_die:
            return Die(turn=play.turn, face=self._chance.randint(1, 6))
        return self.move_of(play, self.due_agents(play)[0])

    def move_of(self, play: Play, seat: int) -> BotAnswer:
        person, game = play.people[seat], play.config.game.name
        agent = agent_for(game, person.difficulty)
        agent = secret_picker(game) if play.is_picking else agent
        # Rooms share agents, and a seeded room must not depend on the others.
        reseed_all([agent], self._chance.getrandbits(64))
        choice = play.decide(seat, agent)
        return BotAnswer(seat=seat, value=choice, words=self.words_for(play, seat, choice))

    def words_for(self, play: Play, seat: int, choice: int) -> str:
        if not (spoken := play.deed_of(seat, choice)):
            return ""
        (kind, deed), personality = spoken, personality_of(play.people[seat])
        lines = [x.replace("{deed}", deed) for x in getattr(personality, kind)]
        return str(min(self._chance.sample(lines, len(lines)), key=play.feed.said.__getitem__))

    def heckle(self, play: Play, start: int) -> BotHeckle | None:
        """Perhaps a remark on the lines from `start`. Only public ones are read."""
        lately = play.feed.latest(None, _LINES_BETWEEN_HECKLES)
        occasion = _occasion(play.feed.seen_by(None, start))
        is_too_soon = any(line["kind"] == "heckle" for line in lately)
        if not occasion or is_too_soon or play.is_over or self._chance.random() > HECKLE_CHANCE:
            return None
        kind, target = occasion
        remarks = [
            BotHeckle(seat=seat, text=text)
            for seat, person in enumerate(play.people)
            if person.kind == "bot" and seat not in (target, play.game.public.active)
            for text in getattr(personality_of(person), kind)
            if text not in play.feed.said
        ]
        return self._chance.choice(remarks) if remarks else None


def _occasion(lines: Sequence[Line]) -> tuple[str, int | None] | None:
    """The kind of heckle that suits the latest news, and whom that befell."""
    for line in reversed(lines):
        if line["kind"] in _MISHAPS:
            return "on_mishap", line.get("seat")
        if "good" in line:
            return "on_success" if line["good"] else "on_failure", line.get("seat")
        if line["kind"] in ("control", "initiative"):
            return "on_takeover", None
    return None
