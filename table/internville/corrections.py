"""What a Boss can put right in Internville."""

from collections.abc import Iterator
from typing import get_args

from johnville.engine.internville import state
from johnville.engine.internville.events import SECRETS
from johnville.engine.internville.hosted.game import HostedInternville
from johnville.engine.internville.hosted.moves import (
    MAX_SUCCESSES,
    MAX_TICKS,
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
from johnville.engine.internville.jobs import FINAL_STRIKE
from johnville.engine.internville.rules import MOST_EAGER
from johnville.engine.internville.view import owner_of
from johnville.engine.moves import Answer, Tally
from johnville.engine.prose import counted
from johnville.engine.session import Entry
from johnville.table.game.console import Control, Field, pick
from johnville.table.game.corrections import Corrections, number, row, with_text
from johnville.table.internville.console import encounter_fields, job_fields

_RESULTS = {result: result.capitalize() for result in get_args(Result)}
_TURNS = {False: "No roll", True: "Hangs back"}
_EAGERNESS = {x: str(x) for x in range(MOST_EAGER + 1)}
_ADJUSTMENTS = {0: "Keep the roll", 1: "Move it up", 2: "Move it down"}
_STRIKES = {x: str(x) for x in range(FINAL_STRIKE)} | {FINAL_STRIKE: f"{FINAL_STRIKE}: out"}
_KINDS = {"training": "A Training", "weakness": "A Weakness", "nothing": "Erased"}


class InternvilleCorrections(Corrections[HostedInternville]):
    def _chapters(self) -> Iterator[str]:
        between = "Before the first encounter"
        for entry in self.game.log:
            opened = (event["name"] for event in entry.events if event["event"] == "encounter")
            name = next(opened, entry.notes and entry.notes.encounter)
            between = f"After {name}" if name else between
            yield name or between

    def _entry(self, entry: Entry) -> Control:
        seat = entry.situation.active
        match move := entry.move:
            case Answer():
                return self._answer(entry, move)
            case Encounter(name=name):
                return row(with_text("New encounter", name), move, *encounter_fields(self.game))
            case LoneJob(seat=seat):
                field = pick("seat", "Whose", dict(enumerate(self.names)))
                return row(f"A lone Job for {self.names[seat]}", move, field)
            case Job(training=training, penalty=penalty):
                marks = [key.capitalize() for key in SECRETS.values() if getattr(move, key)]
                about = ", ".join([training, *marks, *[f"penalty {penalty}"] * bool(penalty)])
                fields = job_fields(self.game, entry.notes.sheets[seat])
                return row(f"{self.names[seat]}'s Job: {about}", move, *fields)
            case NoRoll(hangs_back=hangs_back):
                label = f"{self.names[seat]}'s turn: {_TURNS[hangs_back].lower()}"
                return row(label, move, pick("hangs_back", "It was", _TURNS))
            case CloseEncounter(result=result):
                return row(f"The encounter is {result}", move, pick("result", "It was", _RESULTS))
            case _:
                assert isinstance(move, Tally)
                found = self._tally(move)
                return found | {"label": f"Set for {self.names[move.seat]}: {found['label']}"}

    def _answer(self, entry: Entry, answer: Answer) -> Control:
        phase, name = entry.situation.phase, self.names[answer.seat]
        if phase in (state.PASSIONS, state.TALENTS):
            return self._secret(answer, phase - state.PASSIONS)
        if phase == state.SETBACK:
            training, sheet = entry.notes.job.training, entry.notes.sheets[answer.seat]
            erase = {state.TICK: "A tick"} if sheet.ticks.get(training) else {}
            what, labels = "setback", (erase or {state.WEAKNESS: "A Weakness"})
            labels |= {state.STRIKE: "A Strike"}
        else:
            is_bid = phase == state.INITIATIVE
            what, labels = ("eagerness", _EAGERNESS) if is_bid else ("Passion", _ADJUSTMENTS)
        chosen = labels[answer.choice or 0]
        label = f"{name}'s {what}: {chosen[0].lower()}{chosen[1:]}"
        return row(label, answer, pick("choice", "The real choice", labels))

    def _secret(self, answer: Answer, secret: int) -> Control:
        abilities, what = self.game.scenario.abilities, SECRETS[secret].capitalize()
        owner = max(owner_of(answer.seat, secret, len(self.names)), 0)
        word = answer.text or abilities[answer.choice or 0]
        field = self._ability("text", f"The real {what}")
        written = Answer(seat=answer.seat, text=word)
        return row(f"{self.names[owner]}'s {what}", written, field, secret=word, is_covered=True)

    def _tallies(self, legal: Tally) -> list[Control]:
        seat, sheet = legal.seat, self.game.notes.sheets[legal.seat]
        if isinstance(legal, SetTraining):
            moves = [
                SetTraining(seat=seat, training=x, ticks=min(y, MAX_TICKS))
                for x, y in sheet.ticks.items()
            ]
            moves += [
                SetTraining(seat=seat, training=x, becomes="weakness") for x in sheet.weaknesses
            ]
            fields = self._ability("training", "Its name"), *self._training_fields()
            blank = legal.model_copy(update={"training": ""})
            found = [*map(self._tally, moves), row("Add a Training or a Weakness", blank, *fields)]
        else:
            found = [self._tally(legal)]
        return [
            x | {"title": f"{self.names[seat]} · {x['label']}", "submit": "Set it"} for x in found
        ]

    def _tally(self, move: Tally) -> Control:
        if isinstance(move, SetStrikes):
            return row(counted(move.strikes, "Strike"), move, pick("strikes", "Strikes", _STRIKES))
        if isinstance(move, SetSuccesses):
            label = f"{move.successes} {'success' if move.successes == 1 else 'successes'}"
            return row(label, move, number("successes", "Successes", 0, MAX_SUCCESSES))
        assert isinstance(move, SetTraining)
        about = {"training": counted(move.ticks, "tick"), "weakness": "a Weakness"}
        label = f"{move.training}, {about.get(move.becomes, 'erased')}"
        return row(label, move, *self._training_fields())

    def _training_fields(self) -> tuple[Field, Field]:
        is_dangerous = self.game.options.mode == "dangerous"
        kinds = {x: y for x, y in _KINDS.items() if not (is_dangerous and x == "weakness")}
        return pick("becomes", "It is", kinds), number(
            "ticks", "Ticks, for a Training", 0, MAX_TICKS
        )

    def _ability(self, key: str, label: str) -> Field:
        named: Field = {"kind": "text", "key": key, "label": label, "is_required": True}
        return named | {"suggestions": self.game.scenario.abilities}

    def _word(self, seat: int, word: str) -> tuple[str, bool]:
        sheet = self.game.notes.sheets[seat]
        if word not in sheet.secrets:
            return "Training", False
        return SECRETS[sheet.secrets.index(word)].capitalize(), True
