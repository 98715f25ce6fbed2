"""A GM's typed rulings, as calls of the kernels that the stand-in GM uses too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from johnville.engine.errors import require
from johnville.engine.events import Event, Rows
from johnville.engine.hosted.game import NOT_NOW, ROLL, DueDie, HostedGame, Notes
from johnville.engine.john import events, gm, rules, rulings, state
from johnville.engine.john.hosted import listing
from johnville.engine.john.hosted.moves import (
    MARKS,
    CallTest,
    Challenge,
    CloseDeed,
    GiveWillpower,
    Recount,
    Roll,
)
from johnville.engine.john.hosted.sheets import (
    WrittenSheet,
    in_numbered_order,
    seat_voices,
    with_table_obsessions,
)
from johnville.engine.john.options import JohnOptions, configure
from johnville.engine.john.scenario import Scenario
from johnville.engine.john.state import ACTING, BIDDING, NOTHING, OWN_STEP, John
from johnville.engine.john.view import VIEWING, JohnView, LeadView
from johnville.engine.moves import (
    Answer,
    CallTime,
    Declare,
    Die,
    Expect,
    Move,
    NotHere,
    Respell,
    Ruling,
    Scene,
)
from johnville.engine.prose import listed
from johnville.engine.session import Entry
from johnville.engine.structs import struct_at

NAP = "nap"
OPTIONS = {"gm": "freeform", "sheets": "dealt"}

# The most of either tally that a GM can give a Voice.
MAX_TALLY = 999

_NO_SUCH_OBSESSION = "no Voice has that many obsessions."
_FLAGS = {"hurt", "knocked_out", "dull", "fatal", "time_called"}
_REASONS = {"spent": state.SPENT, "death": state.DEATH, "time": state.TIME}


class Pursuit(NamedTuple):
    """How far a Voice is with one of its obsessions."""

    next_step: LeadView
    times: int
    """How often it has been fulfilled."""


@dataclass(frozen=True)
class JohnNotes(Notes):
    challenge: Challenge | None = None
    has_left: bool = False
    """Whether the scene to come is one that John walked into, rather than woke up in."""

    closing: CloseDeed | None = None
    """The rulings on a deed that waits for its nap die."""

    slot: int = 0
    """The referee knows one obsession for each Voice, so it is lent one slot at a time."""

    steps: Mapping[tuple[int, int], int] = field(default_factory=dict)
    """By seat and slot, the steps done while it was last lent, and below, its fulfilments."""

    times: Mapping[tuple[int, int], int] = field(default_factory=dict)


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
        obsession_per_level: bool = False,
    ) -> None:
        self._listed = scenario
        options, scenario = options.model_copy(update=OPTIONS), with_table_obsessions(scenario)
        super().__init__(John, options, scenario, seed)
        configure(self.state, options, scenario)
        gm.begin(self.state)
        self.state.core.log.rows = self.state.core.log.tape.unread = 0
        written = written or [None] * options.players
        self.scenario, self.sheets = seat_voices(self.state, scenario, written, obsession_per_level)
        self.slots = range(len(self.sheets[0].obsessions))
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

    def pursuits(self, seat: int) -> list[Pursuit]:
        """One for each slot of the sheet."""
        notes, found = self.notes, []
        for slot, own in enumerate(self.sheets[seat].obsessions):
            is_lent = slot == notes.slot
            done = (
                int(self.state.voices[seat].step) if is_lent else notes.steps.get((seat, slot), 0)
            )
            step = LeadView(own.name, own.level, done, own.steps[done].text, own.steps[done].skill)
            found.append(Pursuit(step, notes.times.get((seat, slot), 0)))
        return found

    def view(self, seat: int | None, slot: int | None = None) -> JohnView:
        """Of several obsessions, it has one: by default, that which is lent to the referee."""
        view = VIEWING.view_of(self.states, seat, self.options, self.scenario)
        if seat is None or view.sheet is None:
            return view
        step = self.pursuits(seat)[self.notes.slot if slot is None else slot].next_step
        skills = list(self.sheets[seat].skills)
        sheet = replace(view.sheet, skills=skills, obsession=step.obsession, level=step.level)
        return replace(view, sheet=sheet, leads=[step])

    def as_agents_know_it(
        self, seat: int, has_opening: bool = True, slot: int = 0
    ) -> NDArray[np.void]:
        """A copy of the state to observe, which says whether the scene serves the seat's step."""
        states = self.states.copy()
        game, step = struct_at(states), self.pursuits(seat)[slot].next_step
        voice = game.voices[seat]
        # A shared obsession has its first holder's number, and so that rival's skills.
        voice.sheet.obsession = slot * self.options.players + seat
        voice.level, voice.step, voice.lacks_opening = step.level, step.steps_done, not has_opening
        rulings.ask_for_deed(game)
        return states

    def told(self, since: int) -> list[list[int]]:
        return list(listing.rows_of(self.events_since(since), self._listed))

    def renumber_sheet(self, states: NDArray[np.void], seat: int) -> None:
        for index in range(len(states)):
            listing.renumber_sheet(struct_at(states, index), seat, self.sheets[seat], self._listed)

    def own_words(self, seat: int) -> list[str]:
        return list(dict.fromkeys(self.sheets[seat].own_words))

    def respell_deal(self, respell: Respell) -> None:
        """Only the words change. Voices that shared an obsession still do, and no others."""
        seat = respell.seat
        self.sheets[seat] = self.sheets[seat].respelt(respell.old, respell.new)
        named = {"obsessions": in_numbered_order(self.sheets)}
        self.scenario = self.scenario.model_copy(update=named)
        self.events[:] = map(self._as_written, self.events)
        self.log[0] = replace(self.log[0], events=self.events.copy())

    def binds(self, entry: Entry) -> bool:
        is_spend = isinstance(entry.move, Answer) and entry.situation.phase != BIDDING
        return is_spend or any(event["event"] == "control" for event in entry.events)

    def _rulings(self) -> list[Ruling]:
        notes, stage = self.notes, self.stage
        if stage in (rulings.NO_RULING, rulings.SCENE):
            return [Scene()] if stage == rulings.SCENE else []
        voice, is_step = self.state.voices[self.active], self.state.story.following == OWN_STEP
        completes = is_step and not self.has_failed and voice.step == voice.level - 1
        close = CloseDeed.model_validate({MARKS[notes.slot]: (self.active,)} if completes else {})
        if stage == rulings.ROLLED:
            return [close]
        refusal = [NotHere()] if notes.declared else []
        scene = Scene(text=notes.scene or None, things=notes.things)
        return [Roll(skilled=True), Roll(skilled=False), close, *refusal, Challenge(), scene]

    def _interruptions(self) -> list[Ruling]:
        seats = range(self.options.players)
        recounts: list[Ruling] = [
            Recount(seat=seat, slot=slot, change=1) for seat in seats for slot in self.slots
        ]
        # While a die is due, a spend or a bid has been promised and not yet paid.
        if self.is_over or self.notes.die:
            return recounts
        test = [] if self.phase == BIDDING else [CallTest()]
        return [*test, *(GiveWillpower(seat=seat, change=1) for seat in seats), *recounts]

    def _check(self, move: Move) -> None:
        match move:
            case Answer():
                require(self.phase != ACTING, "say what John does to the GM.")
                self._require_offered(move)
            case Declare():
                require(self.phase == ACTING, NOT_NOW)
                require(move.aim != "step" or not self.notes.challenge, "meet the challenge.")
                require(move.slot in self.slots, _NO_SUCH_OBSESSION)
            case CloseDeed():
                marks = [(x, slot) for slot in range(len(MARKS)) for x in move.marked(slot)]
                for seat, slot in marks:
                    self._require_held(seat, slot)
            case GiveWillpower(seat=seat, change=change):
                self._require_held(seat, 0)
                _require_countable(self.state.voices[seat].willpower + change)
            case Recount(seat=seat, slot=slot, change=change):
                self._require_held(seat, slot)
                times = self.notes.times.get((seat, slot), 0) + change
                require(times >= 0, "it has not been fulfilled that often.")
                _require_countable(times)

    def _require_held(self, seat: int, slot: int) -> None:
        require(seat < self.options.players, "no Voice sits there.")
        require(slot in self.slots, _NO_SUCH_OBSESSION)

    def _vet(self, move: Move) -> None:
        if isinstance(move, GiveWillpower | Recount):
            require(move.change, "that would change nothing.")
        require(not (isinstance(move, Recount) and move.is_quiet), "the table must be told.")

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
                self._lend(move.slot)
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
            case CallTest() if self.stage == rulings.ROLLED:
                self._take_rulings(CloseDeed(calls_test=True))
            case CallTest():
                self._call_test()
            case GiveWillpower(seat=seat, change=change):
                rulings.give_willpower(game, seat, change)
                self._tell("willpower", seat=seat, change=change)
            case Recount():
                self._recount(move)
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
        for flag in _FLAGS:
            setattr(game.rulings, flag, getattr(close, flag))
        self._note(closing=close)
        if rules.needs_nap_die(game):
            self._note(die=DueDie(NAP, None))
            self._seal(self.active, rulings.MOVE_ON)
        else:
            self._close_deed()

    def _close_deed(self) -> None:
        declared, close = self.notes.declared, self.notes.closing
        assert close
        leaves = declared is not None and declared.aim == "leave" and not self.has_failed
        self._score_all_but_one_slot(close)
        rulings.close_deed(self.state, leaves)
        self._note(declared=None, refused=(), challenge=None, closing=None)
        if not self.state.story.described:
            self._note(scene="", things=(), has_asked=False, has_left=leaves and self.active >= 0)
        if close.calls_test and self.phase == ACTING:
            self._call_test()

    def _score_all_but_one_slot(self, close: CloseDeed) -> None:
        """The last is scored as the deed closes, so it is one that calls a test, if any does."""
        game, pursued, following = self.state, self.notes.slot, self.state.story.following
        marked = [{self.sheets[x].numbers[slot] for x in close.marked(slot)} for slot in self.slots]
        own = self.sheets[self.active].numbers
        order = sorted(self.slots, key=lambda slot: own[slot] in marked[slot])
        for slot in order:
            self._lend(slot)
            game.story.following = following if slot == pursued else NOTHING
            game.rulings.fulfilled = sum(1 << number for number in marked[slot])
            for number in marked[slot]:
                self._count(slot, number, 1)
            if slot != order[-1]:
                rulings.move_steps(game)
                rules.score(game)

    def _lend(self, slot: int) -> None:
        if slot == self.notes.slot:
            return
        steps = dict(self.notes.steps)
        for seat, sheet in enumerate(self.sheets):
            voice = self.state.voices[seat]
            steps[seat, self.notes.slot] = int(voice.step)
            voice.sheet.obsession, voice.level = sheet.numbers[slot], sheet.obsessions[slot].level
            voice.step = steps.get((seat, slot), 0)
        self._note(slot=slot, steps=steps)

    def _count(self, slot: int, number: int, change: int) -> list[int]:
        """Note fulfilments for all who hold an obsession, and return their seats."""
        holders = [x for x, sheet in enumerate(self.sheets) if sheet.numbers[slot] == number]
        times = self.notes.times
        self._note(
            times={**times, **{(x, slot): times.get((x, slot), 0) + change for x in holders}}
        )
        return holders

    def _recount(self, recount: Recount) -> None:
        lent, number = self.notes.slot, self.sheets[recount.seat].numbers[recount.slot]
        self._lend(recount.slot)
        rulings.recount(self.state, number, recount.change)
        self._lend(lent)
        holders = self._count(recount.slot, number, recount.change)
        if recount.is_quiet:
            return self._tell("unfulfilled", holders=holders)
        held = self.scenario.obsessions[number]
        named = {"obsession": held.name, "level": held.level}
        self._tell("recounted", **named, holders=holders, change=recount.change)
        if self.is_over:
            rules.end(self.state, _REASONS[self.events_of("end")[-1]["reason"]])

    def _call_test(self) -> None:
        self._tell("test_called")
        self._note(declared=None, refused=(), challenge=None)
        self.state.story.following = NOTHING
        rules.call_test(self.state)

    def _named(self, row: list[int], rest: Rows) -> Event:
        event = events.decode(row, rest, self.events, self.scenario)
        if event["event"] == "fulfilled" and len(self.slots) > 1:
            _, _, number, *_ = row
            event["level"] = self.scenario.obsessions[number].level
        return self._as_written(event)

    def _as_written(self, event: Event) -> Event:
        if event["event"] != "sheet":
            return event
        own = self.sheets[event["seat"]]
        names = listed([obsession.name for obsession in own.obsessions])
        return event | {"skills": list(own.skills), "obsession": names}


def _require_countable(tally: int) -> None:
    require(tally <= MAX_TALLY, f"a tally goes up to {MAX_TALLY}.")
