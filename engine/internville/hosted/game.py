"""A Boss's typed rulings, as calls of the referee."""

from dataclasses import replace
from statistics import fmean
from typing import Any, get_args

from johnville.engine.errors import require
from johnville.engine.events import Event, Rows
from johnville.engine.hosted.game import NOT_NOW, ROLL, DueDie
from johnville.engine.internville import events, jobs, rules, state
from johnville.engine.internville.hosted import listing, spelling
from johnville.engine.internville.hosted.moves import (
    MAX_SUCCESSES,
    CloseEncounter,
    Encounter,
    Job,
    LoneJob,
    NoRoll,
    Result,
    SetStrikes,
    SetSuccesses,
    SetTraining,
)
from johnville.engine.internville.hosted.notes import InternvilleNotes
from johnville.engine.internville.hosted.secrets import SecretKeeping
from johnville.engine.internville.hosted.sheets import Sheet, spelt_as_in
from johnville.engine.internville.options import InternvilleOptions, configure
from johnville.engine.internville.scenario import Encounter as WrittenEncounter
from johnville.engine.internville.scenario import Scenario
from johnville.engine.internville.state import ACTING, READY, Internville
from johnville.engine.internville.view import (
    VIEWING,
    InternvilleView,
    RollView,
)
from johnville.engine.moves import (
    Answer,
    CallTime,
    Declare,
    Die,
    Move,
    NotHere,
    Respell,
    Ruling,
    Scene,
    Tally,
)
from johnville.engine.rounds import ask, highest_bidders, open_round
from johnville.engine.seats import members_of
from johnville.engine.session import Entry

MAX_ENCOUNTERS = 100
RESULTS = {"overcome": state.OVERCOME, "avoided": state.AVOIDED, "lost": state.LOST}

# The referee's number for whichever Training a Job uses. Each seat's two secrets follow it.
_TRAINING = 0


class HostedInternville(SecretKeeping):
    """Internville under a Boss's rulings. Secrets and Trainings may be in anyone's own words."""

    def __init__(
        self,
        options: InternvilleOptions,
        scenario: Scenario,
        seed: int,
        *,
        length: int,
        real_dice: bool = False,
    ) -> None:
        super().__init__(Internville, options, scenario, seed)
        configure(self.state, options, scenario)
        self.state.story.slot = state.NOTHING
        for seat, sheet in enumerate(self.state.sheets):
            sheet.secrets[:] = 2 * seat + 1, 2 * seat + 2
        self.notes = InternvilleNotes(length, sheets=(Sheet(),) * options.players)
        rules.clear_table(self.state)
        self._fill_seats()
        self._open(self.notes, real_dice)

    @property
    def encounters(self) -> int:
        return int(self._public.encounters)

    @property
    def standing(self) -> list[int]:
        return members_of(self._public.standing)

    @property
    def is_stalled(self) -> bool:
        """Whether every Intern in turn has hung back."""
        return self.notes.hung_back >= len(self.standing)

    @property
    def written_encounter(self) -> WrittenEncounter | None:
        """The setting's own, if the Boss took one."""
        return self.scenario.encounter_named(self.notes.encounter or "")

    @property
    def team_score(self) -> float:
        """A human Boss has no finale and no set length, so all encounters weigh alike."""
        worths = [RESULTS[x["result"]] / state.OVERCOME for x in self.events_of("result")]
        return fmean(worths or [0])

    def job_for(self, training: str) -> Job:
        """A Job for the active Intern, marked as its sheet has it."""
        sheet = self.notes.sheets[self.active]
        passion, talent = (
            spelt_as_in(sheet.counts_as(x), training) in sheet.counts_as(x) for x in (0, 1)
        )
        return Job(training=training, passion=passion, talent=talent)

    def view(self, seat: int | None) -> InternvilleView:
        view = VIEWING.view_of(self.states, seat, self.options, self.scenario)
        interns = [self._intern(x, intern, seat) for x, intern in enumerate(view.interns)]
        job, name = self._public.job, self.notes.job.training if self.notes.job else ""
        roll = RollView(name, int(job.die), int(job.total)) if self._is_job_open else None
        return replace(view, interns=interns, encounter=None, roll=roll)

    def binds(self, entry: Entry) -> bool:
        is_bid = entry.situation.phase == state.INITIATIVE
        return is_bid and any(event["event"] == "initiative" for event in entry.events)

    def told(self, since: int) -> list[list[int]]:
        return list(listing.rows_of(self.events_since(since), self.scenario))

    def own_words(self, seat: int) -> list[str]:
        sheet, listed = self.notes.sheets[seat], self.scenario.abilities
        return [x for x in dict.fromkeys([*sheet.secrets, *sheet.names]) if x not in listed]

    def respelt(self, entry: Entry, respell: Respell) -> Move | None:
        return spelling.respelt(entry, respell, self.options.players)

    @property
    def _is_job_open(self) -> bool:
        """Whether its die has fallen, and the Intern has a choice to make."""
        return self.phase in (state.ADJUSTING, state.SETBACK)

    def _rulings(self) -> list[Ruling]:
        notes = self.notes
        if self.phase == READY:
            return [Encounter(), *(LoneJob(seat=seat) for seat in self.standing)]
        if self.phase != ACTING:
            return []
        declared = notes.declared and notes.declared.skill
        return [
            self.job_for(declared) if declared else Job.model_construct(training=""),
            NoRoll(),
            NoRoll(hangs_back=True),
            *([NotHere()] if notes.declared else []),
            Scene(text=notes.scene or None, things=notes.things),
        ]

    def _interruptions(self) -> list[Ruling]:
        results = get_args(Result) if self.notes.encounter and not self.is_over else ()
        found: list[Ruling] = [CloseEncounter(result=result) for result in results]
        if not self.is_over and (self.notes.die or self._is_job_open or self.is_picking):
            return found
        for seat in range(self.options.players):
            if self.options.mode != "growth":
                found.append(SetStrikes(seat=seat, strikes=int(self._public.interns[seat].strikes)))
            successes = min(int(self._public.seats[seat].successes), MAX_SUCCESSES)
            found.append(SetSuccesses(seat=seat, successes=successes))
            found.append(SetTraining(seat=seat, training=self.scenario.abilities[0], ticks=1))
        return found

    def _check(self, move: Move) -> None:
        match move:
            case Answer(text=str()) if self.is_picking:
                pass
            case Answer():
                require(self.phase != ACTING, "say what you try to the Boss.")
                self._require_offered(move)
            case Declare():
                require(self.phase == ACTING, NOT_NOW)
            case Encounter():
                require(
                    self.encounters < MAX_ENCOUNTERS,
                    f"a game has at most {MAX_ENCOUNTERS} encounters.",
                )
            case LoneJob(seat=seat):
                require(seat in self.standing, "that Intern is not in play.")
            case Tally(seat=seat):
                require(seat < self.options.players, "no Intern sits there.")
                if isinstance(move, SetTraining) and self.options.mode == "dangerous":
                    require(move.becomes != "weakness", "a dangerous game has no Weaknesses.")

    def _play(self, move: Move) -> None:
        game = self.state
        match move:
            case Answer() if self.is_picking:
                self._take_secret(move)
            case Answer(seat=seat, choice=int(choice)) if self.phase == state.INITIATIVE:
                if self._seal(seat, choice):
                    self._settle_auction(highest_bidders(self._now, self.options.players))
            case Answer(seat=seat, choice=int(choice)):
                self._seal(seat, choice)
                (jobs.adjust_roll if self.phase == state.ADJUSTING else jobs.take_setback)(game)
                self._close_job()
            case Declare(aim="hang_back") | NoRoll(hangs_back=True):
                rules.hang_back(game)
                self._close_turn(self.notes.hung_back + 1)
            case Declare(seat=seat):
                self._seal(seat, 0)
                self._note(declared=move)
            case Encounter():
                self._open_encounter(move)
            case LoneJob(seat=seat):
                self._public.active = seat
                self._tell("lone_job", seat=seat)
                if move.text or move.things:
                    self._describe(move)
                self._ask_for_job()
            case Scene():
                self._note(hung_back=0)
                self._describe(move)
                self._ask_for_job()
            case NotHere():
                self._ask_for_job()
            case Job():
                self._call_for_roll(move)
            case Die():
                job = self.notes.job
                assert job
                self._change_sheet(self.notes.sheets[self.active].having_tried(job), self.active)
                jobs.roll_job(game, _TRAINING, job.passion, job.talent, job.penalty)
                self._close_job()
            case NoRoll():
                self._tell("no_roll", seat=self.active)
                self._close_turn()
            case CloseEncounter(result=result) if self._is_job_open:
                self._note(result=result)
            case CloseEncounter(result=result):
                self._close_encounter(RESULTS[result])
            case SetStrikes(seat=seat, strikes=strikes):
                self._set_strikes(seat, strikes)
            case SetSuccesses(seat=seat, successes=successes):
                self._public.seats[seat].successes = successes
                self._tell("successes_set", seat=seat, successes=successes)
            case SetTraining(seat=seat, becomes=becomes, ticks=ticks):
                name = self._spelt(seat, move.training)
                self._change_sheet(self.notes.sheets[seat].with_training(move, name), seat)
                self._tell("training_set", seat=seat, ability=name, becomes=becomes, ticks=ticks)
            case CallTime():
                rules.end(game, state.CALLED)

    def _open_encounter(self, encounter: Encounter) -> None:
        name = encounter.name or f"Encounter {self.encounters + 1}"
        suits = (spelt_as_in(self.scenario.abilities, each) for each in encounter.suits)
        self._note(encounter=name, suits=tuple(dict.fromkeys(suits)))
        self._note(scene=encounter.text or "", things=encounter.things or ())
        rules.open_encounter(self.state)
        if self.phase == ACTING:
            self._ask_for_job()

    def _go_first(self, winner: int) -> None:
        rules.go_first(self.state, winner)
        self._ask_for_job()

    def _ask_for_job(self) -> None:
        self._note(declared=None)
        open_round(self._now, ACTING)
        ask(self._now, self.active, 1)

    def _spelt(self, seat: int, ability: str) -> str:
        return spelt_as_in([*self.scenario.abilities, *self.notes.sheets[seat].names], ability)

    def _call_for_roll(self, job: Job) -> None:
        seat, notes = self.active, self.notes
        sheet, intern = notes.sheets[seat], self._public.interns[seat]
        name = self._spelt(seat, job.training)
        sheet.write_to(intern, [name])
        if jobs.may_attempt(intern, _TRAINING):
            self._note(job=job.model_copy(update={"training": name}), die=DueDie(ROLL, seat))
            open_round(self._now, ACTING)
        else:
            self._tell("barred", seat=seat, ability=name)
            self._note(refused=(*notes.refused, *filter(None, [notes.declared])))
            self._ask_for_job()

    def _close_job(self) -> None:
        if self.phase != ACTING:
            return
        self._collect()
        notes, success = self.notes, bool(self._public.job.outcome == state.SUCCESS)
        assert notes.job
        intern = self._public.interns[self.active]
        self._change_sheet(
            notes.sheets[self.active].read_from(intern, notes.job.training), self.active
        )
        self._note(successes=notes.successes + success, failures=notes.failures + (not success))
        self._close_turn()

    def _change_sheet(self, sheet: Sheet, seat: int) -> None:
        sheets = self.notes.sheets
        self._note(sheets=(*sheets[:seat], sheet, *sheets[seat + 1 :]))

    def _set_strikes(self, seat: int, strikes: int) -> None:
        public, is_in = self._public, strikes < jobs.FINAL_STRIKE
        was_in, public.interns[seat].strikes = seat in self.standing, strikes
        self._tell("strikes_set", seat=seat, strikes=strikes, was_in=was_in)
        if is_in == was_in:
            return
        public.standing ^= 1 << seat
        if self.phase == READY or (self.phase == ACTING and seat == self.active):
            self._close_turn()
        elif self.phase == state.INITIATIVE and not self.standing:
            self._close_encounter(state.LOST)
        elif self.phase == state.INITIATIVE:
            open_round(self._now, state.INITIATIVE)
            rules.ask_for_eagerness(self.state)

    def _close_turn(self, hung_back: int = 0) -> None:
        self._note(hung_back=hung_back, refused=())
        if not self.notes.encounter:
            rules.close_scene(self.state, False)
            self._begin_afresh()
        elif self.notes.result or not self.standing:
            self._close_encounter(RESULTS[self.notes.result or "lost"])
        else:
            rules.pass_turn(self.state)
            self._ask_for_job()

    def _close_encounter(self, result: int) -> None:
        rules.close_encounter(self.state, result, False)
        self._begin_afresh()

    def _begin_afresh(self) -> None:
        self._collect()
        self.notes = InternvilleNotes(self.notes.length, sheets=self.notes.sheets)
        if not self.is_over:
            self._fill_seats()

    def _named(self, row: list[int], rest: Rows) -> Event:
        notes = self.notes
        secrets = (name for sheet in notes.sheets for name in (*sheet.secrets, "", "")[:2])
        names: dict[str, Any] = {"abilities": (notes.job and notes.job.training, *secrets)}
        event = events.decode(row, rest, self.events, self.scenario.model_copy(update=names))
        if event["event"] == "encounter":
            event |= {"name": notes.encounter, "text": notes.scene}
        return event
