"""What the bots of one room do next, as commands for it."""

import random
from concurrent.futures import Future
from typing import Any

from johnville.agents.base import reseed_all
from johnville.agents.improv.player import HostedBot
from johnville.engine.moves import Answer, Die, SeatMove
from johnville.table.bots.guest_seat import GuestSeat
from johnville.table.bots.guests import Guest, Guests
from johnville.table.bots.levels import agent_for, secret_picker
from johnville.table.bots.personalities import personality_of, times_said
from johnville.table.game.hosted import HostedPlay
from johnville.table.game.play import Play
from johnville.table.rooms.commands import BotMove, Rule


class BotController:
    def __init__(
        self, chance: random.Random, has_model: bool = False, guests: Guests | None = None
    ) -> None:
        self._chance, self._has_model, self._guests = chance, has_model, guests or Guests()
        self._guest_seats: dict[int, GuestSeat] = {}

    def is_models(self, play: Play[Any], seat: int) -> bool:
        """Resumed on a server with no language model, its seat is an ordinary bot's."""
        return self._has_model and play.people[seat].uses_model

    def due_models(self, play: Play[Any]) -> list[int]:
        return [seat for seat in play.due_bots() if self.is_models(play, seat)]

    def due_agents(self, play: Play[Any]) -> list[int]:
        """The seats whose moves come at once."""
        asked = *self.due_models(play), *self.due_guests(play)
        return [seat for seat in play.due_bots() if seat not in asked]

    def guest_of(self, play: Play[Any], seat: int) -> Guest | None:
        """Resumed on a server that lacks its agent, a seat is an ordinary bot's."""
        return self._guests.of(play.config.game.name).get(play.people[seat].agent or "")

    def due_guests(self, play: Play[Any]) -> list[int]:
        return [seat for seat in play.due_bots() if self.guest_of(play, seat)]

    def ask_guest(self, play: Play[Any], seat: int) -> Future[int] | None:
        """Its choice, for `move_for`. None where only words will do, which an agent has none of."""
        guest = self.guest_of(play, seat)
        assert guest
        if isinstance(play, HostedPlay) and play.bot_for(seat).pick_in_own_words():
            return None
        if seat not in self._guest_seats or self._guest_seats[seat].guest is not guest:
            self._guest_seats[seat] = GuestSeat(guest, seat)
        return self._guest_seats[seat].choice(play, self._chance.getrandbits(64))

    def is_due(self, play: Play[Any]) -> bool:
        return bool(self.due_agents(play)) or play.awaits_bots_die

    def move(self, play: Play[Any]) -> BotMove | Rule:
        """The move of a bot that is due."""
        if play.awaits_bots_die:
            return Rule(turn=play.turn, move=Die(face=self._chance.randint(1, 6)))
        return self.move_of(play, self.due_agents(play)[0])

    def move_of(self, play: Play[Any], seat: int) -> BotMove:
        """Its agent decides, from the seat's observation alone. The words follow from that."""
        name, bot = play.config.game.name, self._hosted_bot(play, seat)
        if bot and (pick := bot.pick_in_own_words()):
            return BotMove(move=pick)
        agent = agent_for(name, play.people[seat].difficulty)
        agent = secret_picker(name) if play.game.phase in play.presenter.picking else agent
        # Rooms share agents, and a seeded room must not depend on the others.
        reseed_all([agent], self._chance.getrandbits(64))
        return BotMove(move=self.move_for(play, seat, play.choice_of(agent, seat)))

    def move_for(self, play: Play[Any], seat: int, choice: int) -> SeatMove:
        """Under a human GM, a choice on the seat's own turn becomes a deed in its own words."""
        bot = self._hosted_bot(play, seat)
        if bot is None or play.game.phase != play.presenter.acting:
            return Answer(seat=seat, choice=choice)
        move, kind = bot.idea(choice)
        frames = getattr(personality_of(play.people[seat]), kind)
        # One draw whatever the personality, so that none shifts a later decision.
        start = int(self._chance.random() * len(frames))
        frame = min(frames[start:] + frames[:start], key=lambda x: times_said(x, play.feed.said))
        return move.model_copy(update={"words": frame.format(deed=move.deed)})

    def _hosted_bot(self, play: Play[Any], seat: int) -> HostedBot[Any] | None:
        if not isinstance(play, HostedPlay):
            return None
        return play.bot_for(seat, random.Random(self._chance.getrandbits(64)))
