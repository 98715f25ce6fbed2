"""The GM's controls in Everyone is John."""

from collections.abc import Sequence

from johnville.engine.john import rulings
from johnville.engine.john.hosted.game import NAP, HostedJohn
from johnville.engine.john.hosted.moves import MARKS, CallTest, Challenge, CloseDeed, Roll
from johnville.engine.moves import CallTime, Ruling, Scene
from johnville.engine.session import Entry
from johnville.table.game.console import (
    ENDS_GAME,
    Console,
    Control,
    Field,
    Note,
    Option,
    as_mend,
    control,
    scene_field,
)

FLAGS = {
    "hurt": "Hurt",
    "knocked_out": "Knocked out",
    "dull": "Dull stretch",
    "calls_test": "Call a test",
    "fatal": "John dies",
    "time_called": "Call time",
}
_SCORED_END = ENDS_GAME | {"detail": "This deed is scored, and every secret is revealed."}


class JohnConsole(Console[HostedJohn]):
    length_unit, lengths = "deeds", (18, 24, 36, 48, 72)
    interruptions = (CallTest,)

    def _title(self) -> str:
        game, name = self.game, self._name
        match game.stage, self._aim:
            case rulings.NO_RULING, _:
                return ""
            case rulings.SCENE, _:
                return f"Tell them where John {'ends up' if game.notes.has_left else 'wakes up'}"
            case rulings.ROLLED, _:
                return f"{name} {'failed' if game.has_failed else 'succeeded'}. What came of it?"
            case _, "ask":
                return f"{name} has a question for you"
            case _, "leave":
                return f"{name} takes John elsewhere"
            case _, None:
                return f"What does {name} have John do?"
            case _:
                return f"Rule on {name}'s deed"

    def _notes(self) -> list[Note]:
        notes: list[Note] = []
        if whisper := self._whisper():
            notes.append({"kind": "whisper", "text": f"{self._name} whispers:", "secret": whisper})
        if self.game.stage == rulings.DEED and self._aim != "ask":
            skills = ", ".join(self.game.sheets[self.game.active].skills)
            notes.append({"kind": "hint", "text": f"{self._name}'s skills:", "secret": skills})
        return notes

    def _whisper(self) -> str:
        """What the bot in control tells the GM alone."""
        game, declared = self.game, self.game.notes.declared
        if not declared or declared.aim == "ask" or game.has_failed:
            return ""
        [step] = game.view(game.active).leads
        claim = f"It takes {declared.skill}." if declared.skill else "I claim no skill for it."
        if game.notes.challenge:
            words = claim
        elif declared.aim == "leave":
            words = f"I am looking for a chance at “{step.obsession}”."
        elif declared.aim == "deed":
            words = f"This is only a decoy, and does not count for me. {claim}"
        elif step.steps_done + 1 == step.level:
            words = f"If this works, it counts for me: “{step.obsession}”. {claim}"
        else:
            number = f"step {step.steps_done + 1} of {step.level}"
            words = f"This is {number} toward “{step.obsession}”. {claim}"
        return words

    def _control(self, ruling: Ruling) -> Control | None:
        stage, aim = self.game.stage, self._aim
        match ruling:
            case Scene() if stage == rulings.SCENE or aim == "ask":
                label = "Answer with the scene" if aim else "Scene described"
                return control(label, "form", ruling, fields=[scene_field("What is there?")])
            case Scene():
                return control(
                    "New scene",
                    "more",
                    ruling,
                    fields=[scene_field("What is there?")],
                    submit="Scene described",
                )
            case Roll() | CloseDeed() if aim == "ask":
                return None
            case Roll(skilled=skilled):
                label, is_usual = "Skilled" if skilled else "Unskilled", aim != "leave"
                return control(label, "main" if is_usual else "more", ruling, is_primary=is_usual)
            case CloseDeed() if stage == rulings.ROLLED:
                return self._closing("Finish the deed", ruling) | {"place": "form"}
            case CloseDeed() if aim == "leave":
                title = "John gets there. What came of it?"
                return self._closing("John gets there", ruling) | {
                    "title": title,
                    "is_primary": True,
                }
            case CloseDeed():
                return self._closing("No roll", ruling) | {
                    "title": "It just happens. What came of it?"
                }
            case Challenge() if self._is_bots_turn and aim != "ask":
                field = scene_field("What does John have to deal with?")
                return control(
                    "Spring a challenge", "more", ruling, fields=[field], submit="Spring it"
                )
            case CallTest() if stage != rulings.ROLLED:
                return control("Call a test", "more", ruling)
            case CallTime() if self.game.notes.die and self.game.notes.die.purpose == NAP:
                entry = next(x for x in reversed(self.game.log) if isinstance(x.move, CloseDeed))
                close = self.game.notes.closing or CloseDeed()
                timed = close.model_copy(update={"time_called": True})
                ending = control("End game", "footer", timed, confirm=_SCORED_END)
                return as_mend(ending, entry, rewinds=False)
            case CallTime() if stage == rulings.ROLLED:
                close = CloseDeed(time_called=True)
                ending = control("End game", "footer", close, confirm=_SCORED_END, with_form=True)
                return ending | {"command": {"do": "rule", "move": close.as_message()}}
            case _:
                return None

    def _amendment(self, rolled: Entry) -> Control:
        assert isinstance(rolled.move, Roll)
        other = Roll(skilled=not rolled.move.skilled)
        return control(f"It was {'skilled' if other.skilled else 'unskilled'}", "more", other)

    def _closing(self, label: str, close: CloseDeed) -> Control:
        confirm = _SCORED_END | {"if_any": ["fatal", "time_called"]}
        return control(
            label,
            "main",
            close,
            fields=closing_fields(self.game, self.names),
            submit="Finish the deed",
            confirm=confirm,
            draft=f"deed {self.game.deeds}",
        )


def closing_fields(game: HostedJohn, names: Sequence[str]) -> list[Field]:
    holders: list[Option] = [
        {
            "value": seat,
            "key": MARKS[slot],
            "label": name if len(game.slots) == 1 else f"{name} · {obsession.level}",
            "secret": obsession.name,
            "seat": seat,
        }
        for seat, name in enumerate(names)
        for slot, obsession in enumerate(game.sheets[seat].obsessions)
    ]
    flags: list[Option] = [{"value": key, "label": text} for key, text in FLAGS.items()]
    return [
        {
            "kind": "picks",
            "key": "fulfilled",
            "label": "Obsession fulfilled for",
            "options": holders,
            "columns": max(len(game.slots), 2),
        },
        {"kind": "flags", "label": "What else came of it", "options": flags},
    ]
