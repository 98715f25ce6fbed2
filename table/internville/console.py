"""The Boss's controls in Internville."""

from johnville.agents.improv.families import is_alike
from johnville.engine.internville.events import SECRETS
from johnville.engine.internville.hosted.game import HostedInternville
from johnville.engine.internville.hosted.moves import (
    CloseEncounter,
    Encounter,
    Job,
    LoneJob,
    NoRoll,
)
from johnville.engine.internville.hosted.sheets import Sheet
from johnville.engine.internville.state import ACTING, MAX_JOBS, MAX_PENALTY, READY
from johnville.engine.moves import Description, Ruling, Scene
from johnville.engine.session import Entry
from johnville.table.game.console import (
    Console,
    Control,
    Field,
    Note,
    Option,
    Place,
    control,
    scene_field,
)


class InternvilleConsole(Console[HostedInternville]):
    length_unit, lengths = "encounters", (2, 3, 4, 6, 8, 12)
    interruptions = (CloseEncounter,)

    def _title(self) -> str:
        game, declared = self.game, self.game.notes.declared
        if game.phase != ACTING:
            return "What comes next?" if game.phase == READY else ""
        if self._is_stuck:
            return "Everyone has hung back"
        if declared and declared.skill:
            return f"{self._name} tries {declared.skill}"
        if declared:
            return f"{self._name} has a question for you"
        return f"What does {self._name} try?"

    @property
    def _is_stuck(self) -> bool:
        """Whether a bot has the turn, and would only hang back again."""
        return self.game.is_stalled and self._is_bots_turn

    def text_of(self, description: Description) -> str:
        name = description.name if isinstance(description, Encounter) else None
        written = self.game.scenario.encounter_named(name or "")
        return description.text or (written.text if written else name) or ""

    def _notes(self) -> list[Note]:
        if result := self.game.notes.result:
            return [{"kind": "hint", "text": f"The encounter is {result} once this Job is done."}]
        if self.game.phase != ACTING or not self.game.is_stalled:
            return []
        news = "" if self._is_stuck else "Everyone has hung back. "
        text = f"{news}Change the scene, or end the encounter."
        return [{"kind": "hint", "text": text}]

    def _control(self, ruling: Ruling) -> Control | None:
        is_question = self._aim == "ask"
        match ruling:
            case Encounter():
                fields, submit = encounter_fields(self.game), "Open the encounter"
                return control(
                    "New encounter", "main", ruling, fields=fields, submit=submit, is_primary=True
                )
            case LoneJob(seat=seat):
                return control(f"Lone Job: {self.names[seat]}", "seats", ruling)
            case Scene():
                label = "Answer with the scene" if is_question else "New scene"
                place: Place = "form" if is_question else "more"
                submit = label if is_question else "Scene described"
                return control(
                    label, place, ruling, fields=[scene_field("What is there?")], submit=submit
                )
            case Job() | NoRoll() if is_question:
                return None
            case Job() if self._is_stuck:
                fields = job_fields(self.game, self.game.notes.sheets[self.game.active])
                return control(
                    f"A Job for {self._name}", "more", ruling, fields=fields, submit="Roll"
                )
            case NoRoll() if self._is_stuck:
                return None
            case Job():
                sheet = self.game.notes.sheets[self.game.active]
                return control(
                    "Roll", "form", _marked(ruling, sheet), fields=job_fields(self.game, sheet)
                )
            case NoRoll(hangs_back=hangs_back):
                return control("Hangs back" if hangs_back else "No roll", "more", ruling)
            case CloseEncounter(result=result):
                return control(result.capitalize(), "results", ruling)
            case _:
                return None

    def _amendment(self, rolled: Entry) -> Control:
        assert isinstance(rolled.move, Job)
        seat = rolled.situation.active
        return control(
            "Change last ruling",
            "more",
            rolled.move,
            title=f"Rule again on {self.names[seat]}'s Job",
            submit="Change",
            hint="The die stays as it fell.",
            fields=job_fields(self.game, rolled.notes.sheets[seat]),
        )


def job_fields(game: HostedInternville, sheet: Sheet) -> list[Field]:
    known: list[Option] = [{"value": x, "label": f"{x} +{y}"} for x, y in sheet.ticks.items()]
    known += [{"value": name, "label": f"{name} (Weakness)"} for name in sheet.weaknesses]
    secrets: list[Option] = [
        {
            "value": key,
            "label": key.capitalize(),
            "secret": sheet.secrets[x],
            "on_for": {"key": "training", "values": sheet.counts_as(x)},
        }
        for x, key in SECRETS.items()
    ]
    penalties: list[Option] = [
        {"value": x, "label": f"\N{MINUS SIGN}{x}" if x else "No penalty"}
        for x in range(MAX_PENALTY + 1)
    ]
    abilities = [*game.notes.suits, *game.scenario.abilities]
    return [
        {
            "kind": "text",
            "key": "training",
            "label": "Training, known or new",
            "options": known,
            "suggestions": list(dict.fromkeys(abilities)),
            "is_required": True,
        },
        {"kind": "flags", "label": "It counts as", "options": secrets},
        {"kind": "pick", "key": "penalty", "label": "Penalty", "options": penalties},
    ]


def encounter_fields(game: HostedInternville) -> list[Field]:
    setting = game.scenario
    presets: list[Option] = [{"value": {"name": None, "suits": []}, "label": "My own"}]
    for written in setting.encounters:
        suits = [setting.abilities[setting.ability_number(x.ability)] for x in written.jobs]
        presets.append({"value": {"name": written.name, "suits": suits}, "label": written.name})
    return [
        {"kind": "presets", "label": "Take one from the setting", "options": presets},
        {"kind": "text", "key": "name", "label": "Its name (optional)"},
        scene_field("What do the Interns face?"),
        {
            "kind": "picks",
            "key": "suits",
            "label": f"What suits it? Bots choose among up to {MAX_JOBS}.",
            "options": [{"value": name, "label": name} for name in setting.abilities],
            "is_writable": True,
        },
    ]


def _marked(job: Job, sheet: Sheet) -> Job:
    """A bot's ability may be a secret in other words. The Boss can unmark it."""
    alike = [key for x, key in SECRETS.items() if is_alike(job.training, sheet.secrets[x])]
    return job.model_copy(update=dict.fromkeys(alike, True)) if job.training else job
