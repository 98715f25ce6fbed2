"""A game in a room that a person runs: their console, and the story told again after a mend."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from johnville.agents.improv.player import HostedBot
from johnville.engine.errors import JohnvilleError, require
from johnville.engine.events import Event
from johnville.engine.hosted import mending
from johnville.engine.hosted.game import HostedGame
from johnville.engine.moves import Answer, Declare, Die, Move, Respell, Ruling
from johnville.engine.session import Entry
from johnville.engine.steps import Steps, finished
from johnville.envs.config import Config
from johnville.table.game.console import Console, Panel
from johnville.table.game.people import Person
from johnville.table.game.play import Play
from johnville.table.game.presenter import Presenter
from johnville.table.game.screens import Prompt

# What a bot observes takes no draws.
_NO_CHANCE = random.Random(0)
_TAKEN_BACK = "The last ruling is taken back."


class _Prepared(NamedTuple):
    """What a mend comes to."""

    case: object = None
    """The mend, and the moment of the game for which this holds."""

    game: HostedGame[Any] | None = None
    position: int = 0
    refusal: JohnvilleError | None = None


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
        self._entered_by_gm: set[int] = set()
        self._prepared = _Prepared()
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
        used, said = self._templates_used, self._deeds_said
        return self.bot(self.game, seat, self._is_minding(seat), chance, used, said)

    def bot_at(
        self, game: HostedGame[Any], seat: int, templates_used: set[str]
    ) -> Callable[[], HostedBot[Any]]:
        """Makes the seat's bot for a copy of the game, as that stands at each call."""
        return partial(self.bot, game, seat, self._is_minding(seat), _NO_CHANCE, templates_used, ())

    def _is_minding(self, seat: int) -> bool:
        return not (self._began_as_bot[seat] and self.people[seat].kind == "bot")

    def states_for(self, seat: int) -> NDArray[np.void]:
        return self.bot_for(seat).states()

    def panel(self) -> Panel:
        is_bots_move = self.awaits_bots_die or bool(self.due_bots())
        return self.drawn(("console", is_bots_move), lambda: self.console.panel(is_bots_move))

    def apply(self, move: Move, *, is_stored: bool = False) -> None:
        is_typed = isinstance(move, Answer) and self.is_hosts_to_answer(move.seat)
        is_ruled = isinstance(move, Ruling) and not (isinstance(move, Die) and self.awaits_bots_die)
        super().apply(move, is_stored=is_stored)
        if is_typed or is_ruled:
            self._entered_by_gm.add(self.game.log[-1].number)

    def was_entered_by_gm(self, entry: Entry) -> bool:
        is_drawn = isinstance(entry.move, Die) and not self.game.has_real_dice
        return entry.number in self._entered_by_gm and not is_drawn

    def undo(self) -> None:
        entry = mending.last_undoable(self.game)
        require(entry, "nothing can be undone: dice, spends and revealed bids stand.")
        assert entry
        if isinstance(entry.move, Ruling) and entry.move.is_aside:
            self._tell_again(entry.number, mending.mend(self.game, entry.number, None))
            if not getattr(entry.move, "is_quiet", False):
                self.remark("room", _TAKEN_BACK)
        else:
            position = mending.mend(self.game, entry.number, None, rewinds=True)
            self._resume_from(entry.number, position, _TAKEN_BACK)

    def prepare_mend(
        self, number: int, move: Move | None, *, rewinds: bool, is_stored: bool
    ) -> Steps[None]:
        """Work a mend out on a copy, so that `mend` has little left to do. Play may go on."""
        wish, turn = (number, move, rewinds, is_stored), self.turn
        while self.turn == turn and self._prepared.case != (case := (*wish, *self._moment)):
            twin = self.game.copy()
            try:
                position = yield from self._change_log(twin, *wish)
                self._prepared = _Prepared(case, twin, position)
            except JohnvilleError as refusal:
                self._prepared = _Prepared(case, refusal=refusal)

    @property
    def _moment(self) -> tuple[int, int]:
        """A move lengthens the log, and a mend changes the turn."""
        return self.turn, len(self.game.log)

    def mend(self, number: int, move: Move | None, *, rewinds: bool, is_stored: bool) -> None:
        finished(self.prepare_mend(number, move, rewinds=rewinds, is_stored=is_stored))
        (_, twin, position, refusal), self._prepared = self._prepared, _Prepared()
        if refusal:
            raise refusal
        assert twin
        was_last = self._is_last_rolled(number)
        self.game.become(twin)
        if isinstance(move, Respell):
            self._tell_again(1, position)
            self.remark("room", "A spelling is put right.")
        elif rewinds and was_last and self._is_last_rolled(number):
            self._resume_from(number, position, "The ruling is changed. The die stands.")
        elif rewinds:
            self._resume_from(number, position, f"{_news(move)} Play resumes from there.")
        else:
            self._tell_again(number, position)
            self.remark("room", _news(move))

    def _is_last_rolled(self, number: int) -> bool:
        rolled = mending.last_rolled(self.game)
        return rolled is not None and rolled.number == number

    def lost_by(self, number: int, move: Move | None) -> Steps[int | None]:
        """How many entries a mend would drop, or None if all that came later can follow it."""
        twin, numbers = self.game.copy(), {entry.number for entry in self.game.log}
        try:
            yield from self._change_log(twin, number, move, rewinds=False, is_stored=False)
        except mending.DivergedError:
            yield from self._change_log(twin, number, move, rewinds=True, is_stored=False)
            return len(numbers - {number, *(entry.number for entry in twin.log)})
        return None

    def _change_log(
        self, game: HostedGame[Any], number: int, move: Move | None, rewinds: bool, is_stored: bool
    ) -> Steps[int]:
        """Returns the position from which it has changed."""
        if isinstance(move, Respell):
            yield from mending.respell_in_steps(game, move, rewinds=rewinds)
            return 1
        position = mending.position_of(game, number)
        if not is_stored:
            is_own = self.was_entered_by_gm(game.log[position])
            require(is_own, "only what you entered can be changed.")
            require(not mending.is_sealed(game, position), "that is still sealed.")
            require(not (isinstance(move, Answer) and move.words), "a mend says nothing aloud.")
        steps = mending.mend_in_steps(game, number, move, rewinds=rewinds, is_stored=is_stored)
        return (yield from steps)

    def _tell(self, entry: Entry) -> None:
        if isinstance(move := entry.move, Declare) and move.template and move.deed:
            self._templates_used.add(move.template)
            self._deeds_said.add(move.deed)
        super()._tell(entry)

    def _tell_again(self, number: int, position: int) -> None:
        """The asides keep their places among the entries."""
        asides = self.feed.cut(number)[::-1]
        # The narrator must call a seat what it did then, and not by a later replacement's name.
        for entry in self.game.log[:position]:
            for event in entry.events:
                if event["event"] == "sheet" and (seen := self._as_all_saw(event)):
                    self.presenter.public_lines(seen, partial(self._narrate, entry.number))
        for entry in self.game.log[position:]:
            while asides and asides[-1][1].entry < entry.number:
                self.feed.add(*asides.pop())
            self._tell(entry)
        while asides:
            self.feed.add(*asides.pop())
        self.feed.reveal(self.game.is_over)
        self.turn += 1

    def _as_all_saw(self, event: Event) -> Event | None:
        return self.config.game.redact(event, None, self.config.options)

    def _resume_from(self, number: int, position: int, notice: str) -> None:
        for aside in self.feed.cut(number):
            self.feed.add(*aside)
        self.remark("room", notice)
        self._tell_again(number, position)


def _news(mended: Move | None) -> str:
    """It says what kind of thing was wrong, and no more."""
    if mended is None:
        return "A ruling is taken out."
    what = "A die" if isinstance(mended, Die) else "A ruling"
    return f"{'A choice' if isinstance(mended, Answer) else what} is corrected."
