"""A GM's typed rulings, as calls of the kernels that the stand-in GM uses too."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from johnville.engine.errors import require
from johnville.engine.events import Event, Rows
from johnville.engine.hosted.game import NOT_NOW, ROLL, DueDie, HostedGame, Notes
from johnville.engine.john import events, gm, rules, rulings, state
from johnville.engine.john.hosted.moves import Challenge, CloseDeed, Roll, Unfulfil
from johnville.engine.john.hosted.sheets import WrittenSheet, seat_voices, with_table_obsessions
from johnville.engine.john.options import JohnOptions, configure
from johnville.engine.john.scenario import Scenario
from johnville.engine.john.state import ACTING, BIDDING, OWN_STEP, John
from johnville.engine.john.view import JohnView, view_of
from johnville.engine.moves import (
    Answer,
    CallTime,
    Declare,
    Die,
    Expect,
    Move,
    NotHere,
    Ruling,
    Scene,
)
from johnville.engine.seats import members_of
from johnville.engine.session import Entry
from johnville.engine.structs import snapshot, struct_at

NAP = "nap"
OPTIONS = {"gm": "freeform", "sheets": "dealt"}


@dataclass(frozen=True)
class JohnNotes(Notes):
    challenge: Challenge | None = None
    has_left: bool = False
    """Whether the scene to come is one that John walked into, rather than woke up in."""


class HostedJohn(HostedGame[JohnNotes]):
    """Everyone is John under a GM's rulings. A seat with no written sheet is dealt one."""

    def __init__(
        self,
        options: JohnOptions,
        scenario: Scenario,
        seed: int,
        *,
        length: int,
        real_dice: bool = False,
        written: Sequence[WrittenSheet | None] = (),
    ) -> None:
        options, scenario = options.model_copy(update=OPTIONS), with_table_obsessions(scenario)
        super().__init__(John, options, scenario, seed)
        configure(self.state, options, scenario)
        gm.begin(self.state)
        self.state.core.log.rows = 0
        written = written or [None] * options.players
        self.scenario, self.sheets = seat_voices(self.state, scenario, written)
        rulings.expect(self.state, length)
        rules.wake(self.state)
        self._open(JohnNotes(length), real_dice)

    @property
    def stage(self) -> int:
        return int(rulings.stage_of(self.state))

    @property
    def deeds(self) -> int:
        return int(self.state.story.deeds)

    @property
    def has_failed(self) -> bool:
        """Whether the open deed's roll did."""
        return bool(self.state.rulings.failed)

    def view(self, seat: int | None) -> JohnView:
        view = view_of(snapshot(self.states, 0), seat, self.options, self.scenario, [])
        if seat is None or view.sheet is None:
            return view
        own, [lead] = self.sheets[seat], view.leads
        step = own.obsession.steps[lead.steps_done]
        return replace(
            view,
            sheet=replace(view.sheet, skills=list(own.skills), obsession=own.obsession.name),
            leads=[replace(lead, obsession=own.obsession.name, text=step.text, skill=step.skill)],
        )

    def as_agents_know_it(self, seat: int, has_opening: bool = True) -> NDArray[np.void]:
        """A copy of the state to observe, which says whether the scene serves the seat's step."""
        states = self.states.copy()
        game = struct_at(states)
        # A shared obsession has its first holder's number, and so that rival's skills.
        game.voices[seat].sheet.obsession = seat
        game.voices[seat].lacks_opening = not has_opening
        rulings.ask_for_deed(game)
        return states

    def binds(self, entry: Entry) -> bool:
        is_spend = isinstance(entry.move, Answer) and entry.situation.phase != BIDDING
        return is_spend or any(event["event"] == "control" for event in entry.events)

    def _rulings(self) -> list[Ruling]:
        notes, stage = self.notes, self.stage
        if stage in (rulings.NO_RULING, rulings.SCENE):
            return [Scene()] if stage == rulings.SCENE else []
        voice, is_step = self.state.voices[self.active], self.state.story.following == OWN_STEP
        completes = is_step and not self.has_failed and voice.step == voice.level - 1
        close = CloseDeed(fulfilled=(self.active,) if completes else ())
        if stage == rulings.ROLLED:
            return [close]
        refusal = [NotHere()] if notes.declared else []
        scene = Scene(text=notes.scene or None, things=notes.things)
        return [Roll(skilled=True), Roll(skilled=False), close, *refusal, Challenge(), scene]

    def _asides(self) -> list[Ruling]:
        points = self.states["voices"]["points"][0]
        return [Unfulfil(seat=seat) for seat in points.nonzero()[0].tolist()]

    def _check(self, move: Move) -> None:
        match move:
            case Answer():
                require(self.phase != ACTING, "say what John does to the GM.")
                self._require_offered(move)
            case Declare():
                require(self.phase == ACTING, NOT_NOW)
                require(move.aim != "step" or not self.notes.challenge, "meet the challenge.")
            case CloseDeed(fulfilled=seats):
                require(all(x < self.options.players for x in seats), "no Voice sits there.")
            case Unfulfil():
                require(move in self._asides(), "that Voice has no points.")

    def _play(self, move: Move) -> None:
        game = self.state
        match move:
            case Answer(seat=seat, choice=int(choice)):
                is_last = self._seal(seat, choice)
                if is_last and self.phase == BIDDING:
                    self._settle_auction(rules.contenders(game))
                elif is_last:
                    self._note(die=DueDie(ROLL, seat))
            case Declare(seat=seat, aim=aim):
                self._seal(seat, rulings.TRY_STEP if aim == "step" else rulings.MOVE_ON)
                self._note(declared=move)
                rulings.declare_deed(game)
            case Scene():
                self._describe(move)
                rulings.describe(game)
            case NotHere():
                self._note(declared=None)
                rulings.ask_again(game)
            case Challenge(text=text):
                self._note(challenge=move, declared=None, refused=())
                rulings.spring_challenge(game)
                self._collect()
                self.events[-1]["text"] = text
            case Roll(skilled=skilled):
                rulings.call_for_roll(game, skilled)
            case Die() if self.phase == ACTING:
                self._close_deed()
            case Die():
                rulings.roll(game, len(self.scenario.skills) - 1)
            case CloseDeed():
                self._take_rulings(move)
            case Unfulfil(seat=seat):
                losers = rules.unscore(game, game.voices[seat].sheet.obsession)
                self._tell("unfulfilled", holders=members_of(losers))
            case Expect(length=length):
                rulings.expect(game, length)
            case CallTime():
                rules.end(game, state.TIME)

    def _go_first(self, winner: int) -> None:
        rulings.give_control(self.state, winner)

    def _take_rulings(self, close: CloseDeed) -> None:
        game = self.state
        if self.stage != rulings.ROLLED:
            self._tell("no_roll", seat=self.active)
        for flag, value in close.model_dump(exclude={"fulfilled"}).items():
            setattr(game.rulings, flag, value)
        obsessions = {int(game.voices[seat].sheet.obsession) for seat in close.fulfilled}
        game.rulings.fulfilled = sum(1 << obsession for obsession in obsessions)
        if rules.needs_nap_die(game):
            self._note(die=DueDie(NAP, None))
            self._seal(self.active, rulings.MOVE_ON)
        else:
            self._close_deed()

    def _close_deed(self) -> None:
        declared = self.notes.declared
        leaves = declared is not None and declared.aim == "leave" and not self.has_failed
        rulings.close_deed(self.state, leaves)
        self._note(declared=None, refused=(), challenge=None)
        if not self.state.story.described:
            self._note(scene="", things=(), has_asked=False, has_left=leaves and self.active >= 0)

    def _named(self, row: list[int], rest: Rows) -> Event:
        event = events.decode(row, rest, self.events, self.scenario)
        if event["event"] == "sheet":
            own = self.sheets[event["seat"]]
            event |= {"skills": list(own.skills), "obsession": own.obsession.name}
        return event
