"""A game in a room that a person runs: their console, and the story told again after a mend."""

import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from johnville.agents.improv.player import HostedBot
from johnville.engine.errors import require
from johnville.engine.hosted import mending
from johnville.engine.hosted.game import HostedGame
from johnville.engine.moves import Answer, Declare, Die, Move, Ruling
from johnville.engine.session import Entry
from johnville.envs.config import Config
from johnville.table.game.console import Console, Panel
from johnville.table.game.people import Person
from johnville.table.game.play import Play
from johnville.table.game.presenter import Presenter
from johnville.table.game.screens import Prompt

# What a bot observes takes no draws.
_NO_CHANCE = random.Random(0)


class HostedPlay(Play[HostedGame[Any]]):
    def __init__(
        self,
        config: Config,
        presenter: Presenter[Any],
        people: list[Person],
        first_turn: int,
        console: type[Console[Any]],
        bot: type[HostedBot[Any]],
    ) -> None:
        self._templates_used, self._deeds_said = set[str](), set[str]()
        self._began_as_bot = [person.kind == "bot" for person in people]
        super().__init__(config, presenter, people, first_turn)
        self.console, self.bot = console(self.game, self.names, people), bot

    def is_hosts_to_answer(self, seat: int) -> bool:
        is_bot = self.people[seat].is_bot_run
        return self.bot.is_left_to_gm(self.game, seat, is_bot) or super().is_hosts_to_answer(seat)

    def due_bots(self) -> list[int]:
        return [x for x in super().due_bots() if not self.bot.is_left_to_gm(self.game, x, True)]

    @property
    def awaits_bots_die(self) -> bool:
        die = self.game.notes.die
        return die is not None and die.seat is not None and self.people[die.seat].is_bot_run

    def prompt(self, seat: int) -> Prompt | None:
        """A person just speaks up. The game still asks, in case a bot has the seat or takes it."""
        return None if self.game.phase == self.presenter.acting else super().prompt(seat)

    def bot_for(self, seat: int, chance: random.Random = _NO_CHANCE) -> HostedBot[Any]:
        is_minding = not (self._began_as_bot[seat] and self.people[seat].kind == "bot")
        return self.bot(self.game, seat, is_minding, chance, self._templates_used, self._deeds_said)

    def _states_for(self, seat: int) -> NDArray[np.void]:
        return self.bot_for(seat).states()

    def panel(self) -> Panel:
        is_bots_move = self.awaits_bots_die or bool(self.due_bots())
        return self.drawn(("console", is_bots_move), lambda: self.console.panel(is_bots_move))

    def undo(self) -> None:
        entry = mending.last_undoable(self.game)
        require(entry, "nothing can be undone: dice, spends and revealed bids stand.")
        assert entry
        if isinstance(entry.move, Ruling) and entry.move.is_aside:
            # Only those whom it touched were told of it.
            self._tell_again(entry.number, mending.mend(self.game, entry.number, None))
        else:
            position = mending.mend(self.game, entry.number, None, rewinds=True)
            self._resume_from(entry.number, position, "The last ruling is taken back.")

    def mend(self, number: int, move: Move | None, *, rewinds: bool, is_stored: bool) -> None:
        entry = self.game.log[mending.position_of(self.game, number)]
        require(is_stored or self.was_entered_by_gm(entry), "only what you entered can be changed.")
        position = mending.mend(self.game, number, move, rewinds=rewinds, is_stored=is_stored)
        if rewinds:
            self._resume_from(number, position, "The ruling is changed. The die stands.")
        else:
            self._tell_again(number, position)
            self.remark("room", "An entry is corrected.")

    def was_entered_by_gm(self, entry: Entry) -> bool:
        match entry.move, entry.situation.die:
            case Die(), (_, roller):
                is_persons = roller is None or self.people[roller].kind != "bot"
                return self.game.has_real_dice and is_persons
            case Answer(seat=seat), _:
                is_lone_pick = (
                    entry.situation.phase in self.presenter.picking and len(self.people) == 1
                )
                return self.people[seat].kind == "paper" or is_lone_pick
            case move, _:
                return isinstance(move, Ruling)

    def _tell(self, entry: Entry) -> None:
        if isinstance(move := entry.move, Declare) and move.template and move.deed:
            self._templates_used.add(move.template)
            self._deeds_said.add(move.deed)
        super()._tell(entry)

    def _tell_again(self, number: int, position: int) -> None:
        """The asides keep their places among the entries."""
        asides = self.feed.cut(number)[::-1]
        for entry in self.game.log[position:]:
            while asides and asides[-1][1].entry < entry.number:
                self.feed.add(*asides.pop())
            self._tell(entry)
        while asides:
            self.feed.add(*asides.pop())
        self.feed.reveal(self.game.is_over)
        self.turn += 1

    def _resume_from(self, number: int, position: int, notice: str) -> None:
        for aside in self.feed.cut(number):
            self.feed.add(*aside)
        self.remark("room", notice)
        self._tell_again(number, position)
