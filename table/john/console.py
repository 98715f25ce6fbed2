"""The GM's controls in Everyone is John."""

from johnville.engine.john import rulings
from johnville.engine.john.hosted.game import HostedJohn
from johnville.engine.john.hosted.moves import Challenge, CloseDeed, Roll, Unfulfil
from johnville.engine.moves import CallTime, Ruling, Scene
from johnville.engine.session import Entry
from johnville.table.game.console import (
    ENDS_GAME,
    Console,
    Control,
    Field,
    Note,
    Option,
    control,
    scene_field,
)

_FLAGS = {
    "hurt": "Hurt",
    "knocked_out": "Knocked out",
    "dull": "Dull stretch",
    "fatal": "John dies",
    "time_called": "Call time",
}
_SCORED_END = ENDS_GAME | {"detail": "This deed is scored, and every secret is revealed."}


class JohnConsole(Console[HostedJohn]):
    length_unit, lengths = "deeds", (18, 24, 36, 48, 72)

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
            case Unfulfil():
                return self._mending_of_score(ruling)
            case CallTime() if stage == rulings.ROLLED:
                close = CloseDeed(time_called=True)
                ending = control("End game", "footer", close, confirm=_SCORED_END, with_form=True)
                return ending | {"command": {"do": "rule", "move": close.as_dict()}}
            case _:
                return None

    def _amendment(self, rolled: Entry) -> Control:
        assert isinstance(rolled.move, Roll)
        other = Roll(skilled=not rolled.move.skilled)
        return control(f"It was {'skilled' if other.skilled else 'unskilled'}", "more", other)

    def _closing(self, label: str, close: CloseDeed) -> Control:
        flags: list[Option] = [{"value": key, "label": text} for key, text in _FLAGS.items()]
        holders = [self._holder(seat) for seat in range(len(self.names))]
        fields: list[Field] = [
            {
                "kind": "picks",
                "key": "fulfilled",
                "label": "Obsession fulfilled for",
                "options": holders,
            },
            {"kind": "flags", "label": "What else came of it", "options": flags},
        ]
        confirm = _SCORED_END | {"if_any": ["fatal", "time_called"]}
        return control(
            label,
            "main",
            close,
            fields=fields,
            submit="Finish the deed",
            confirm=confirm,
            draft=f"deed {self.game.deeds}",
        )

    def _mending_of_score(self, ruling: Unfulfil) -> Control | None:
        """One control stands for all the Voices that have points."""
        scorers = [x.seat for x in self.game.legal() if isinstance(x, Unfulfil)]
        if ruling.seat != scorers[0]:
            return None
        options = [self._holder(seat) for seat in scorers]
        field: Field = {"kind": "pick", "key": "seat", "label": "Whose", "options": options}
        hint = "It costs the points of one fulfilment. Only those who lose them are told."
        title = "Take back a fulfilment"
        return control(
            "Mend a score",
            "footer",
            ruling,
            title=title,
            hint=hint,
            fields=[field],
            submit="Take it back",
            is_secret=True,
        )

    def _holder(self, seat: int) -> Option:
        obsession = self.game.sheets[seat].obsession.name
        return {"value": seat, "label": self.names[seat], "secret": obsession, "seat": seat}
