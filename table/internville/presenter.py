"""Internville on the screens. All of it is read through the engine's views."""

from typing import cast

from johnville.engine.board import Board, Card, Choice, tag
from johnville.engine.events import Event
from johnville.engine.internville import state
from johnville.engine.internville.board import board_of, intern_card, known_to_all
from johnville.engine.internville.events import SECRETS
from johnville.engine.internville.hosted.game import HostedInternville
from johnville.engine.internville.jobs import TALENT_BONUS
from johnville.engine.internville.view import InternvilleView, owner_of
from johnville.engine.session import Entry
from johnville.table.game.presenter import Game, Narrator, Presenter, described, refused
from johnville.table.game.screens import Outcome, Prompt
from johnville.table.internville import choices, rolls, tallies
from johnville.table.internville.ending import outcome_of

_GIFTS = {
    state.PASSION: "It will move their rolls by 1",
    state.TALENT: f"It will add {TALENT_BONUS} to their rolls",
}
_ENDINGS = {"all_out": "There are no Interns left.", "called": "The Boss calls it a day."}


class InternvillePresenter(Presenter[Game]):
    auction, acting = state.INITIATIVE, state.ACTING
    picking = (state.PASSIONS, state.TALENTS)
    sealed = (*picking, state.INITIATIVE)

    def view(self, seat: int | None) -> InternvilleView:
        return cast(InternvilleView, self.game.view(seat))

    def board(self) -> Board:
        return board_of(self.view(None), self.names)

    def own_card(self, seat: int) -> Card | None:
        interns, players = self.view(seat).interns, len(self.names)
        facts = [(f"Your {label}", text) for label, text in known_to_all(interns[seat])]
        for secret, name in SECRETS.items():
            owner = owner_of(seat, secret, players)
            if players > 1 and (kept := getattr(interns[owner], name)):
                facts.append((f"{self.names[owner]}'s {name.capitalize()}", kept.candidates[0]))
        return intern_card(interns[seat], facts, self.game.options.mode) if facts else None

    def secrets_near(self, seat: int) -> list[str]:
        """All that are unrevealed: a lucky guess would spoil one too."""
        sheets = {event["seat"]: event for event in self.game.events_of("sheet")}
        return [
            sheets[owner][name]
            for owner, intern in enumerate(self.view(None).interns)
            for name in SECRETS.values()
            if owner in sheets and (secret := getattr(intern, name)) and not secret.revealed
        ]

    def offers(self, seat: int) -> list[Choice]:
        return choices.jobs(self.view(seat), seat)

    def outcome(self) -> Outcome:
        return outcome_of(self.game.events, self.view(None), self.names)

    def prompt(self, seat: int) -> Prompt:
        phase, offered, view = self.game.phase, self.game.offered(seat), self.view(seat)
        prompt: Prompt = {"seat": seat, "kind": "list", "title": "", "detail": "", "choices": []}
        if phase == state.INITIATIVE:
            return prompt | {
                "kind": "number",
                "title": "How eager are you?",
                "detail": f"The most eager goes first, at no cost. {choices.opening(view)}".strip(),
                "confirm": "Seal",
                "choices": [{"value": x, "label": str(x)} for x in offered],
                "stakes": choices.eagerness(offered),
            }
        if phase in self.picking:
            secret = phase - state.PASSIONS
            owner = self.names[max(owner_of(seat, secret, len(self.names)), 0)]
            return prompt | {
                "kind": "word",
                "title": f"Pick {owner}'s {SECRETS[secret].capitalize()}",
                "detail": f"{_GIFTS[secret]}, once they try it. Only its first letter is told.",
                "confirm": "Keep it secret",
                "choices": [{"value": x, "label": view.scenario.abilities[x]} for x in offered],
            }
        if (roll := view.roll) and phase == state.ADJUSTING:
            talent, penalty = self._is_talent(seat, roll.ability, self.game.log[-1]), self._penalty
            return prompt | {
                "title": f"Passion! The die shows {roll.die}, for a total of {roll.total}",
                "die": roll.die,
                "detail": rolls.working_of(roll.die, talent, penalty, 0, roll.total),
                "choices": [choices.adjustment(x, roll.total, view) for x in offered],
            }
        if roll:
            return prompt | {
                "title": "An Extra Hard Failure. What does it cost?",
                "choices": [choices.setback(x, roll.ability, view.interns[seat]) for x in offered],
            }
        jobs = [job for job in choices.jobs(view, seat) if job["value"] in offered]
        return prompt | {
            "title": "What do you try?",
            "detail": choices.opening(view),
            "choices": [*jobs, choices.HANG_BACK],
        }

    def working(self, event: Event, entry: Entry) -> str | None:
        if event["event"] != "job":
            return None
        talent = self._is_talent(event["seat"], event["ability"], entry)
        return rolls.working_of(
            event["die"], talent, event["penalty"], event["adjust"], event["total"]
        )

    def bids(self, event: Event) -> tuple[list[int | None], int] | None:
        """With one Intern left, or turns that cycle, there was no auction."""
        is_auction = (
            event["event"] == "initiative" and sum(x is not None for x in event["bids"]) > 1
        )
        return (event["bids"], event["first"]) if is_auction else None

    @property
    def _penalty(self) -> int:
        return int(self.game.state.public.job.penalty)

    def _is_talent(self, seat: int, ability: str, entry: Entry) -> bool:
        """For the Job that an entry rolled. If so, the roll has revealed it."""
        earlier = (event for each in self.game.log[: entry.number] for event in each.events)
        sheets = [x for x in earlier if x["event"] == "sheet" and x["seat"] == seat]
        return bool(sheets[-1]["talent"] == ability)

    def public_lines(self, event: Event, narrate: Narrator) -> list[str]:
        if event["event"] == "end":
            return narrate(event | {"sheets": list(map(self._renamed, event["sheets"]))})
        if event["event"] != "sheet":
            return narrate(event)
        narrate(sheet := self._renamed(event))
        letters = (f"{x.capitalize()} starts with {event[f'{x}_letter']}" for x in SECRETS.values())
        return [f"{sheet['name']} signs on. The {', and the '.join(letters)}."]

    def _renamed(self, sheet: Event) -> Event:
        """One name to a seat is enough to keep track of on a phone."""
        own = [x["name"] for x in self.game.events_of("sheet") if x["seat"] == sheet["seat"]]
        number = own.index(sheet["name"]) + 1
        return sheet | {"name": self.names[sheet["seat"]] + f" no. {number}" * (number > 1)}


class HostedInternvillePresenter(InternvillePresenter[HostedInternville]):
    offers_title = "The odds, with no penalty"

    def prompt(self, seat: int) -> Prompt:
        prompt = super().prompt(seat)
        if self.game.is_picking:
            prompt["writable"] = True
            if letter := self.game.letter_for(seat):
                prompt["detail"] = f"It starts with {letter}, as the Passion does."
        return prompt

    def secret_cards(self) -> list[Card]:
        labels = [name.capitalize() for name in SECRETS.values()]
        return [
            intern_card(
                intern, list(zip(labels, sheet.secrets, strict=False)), self.game.options.mode
            )
            for intern, sheet in zip(self.view(None).interns, self.game.notes.sheets, strict=True)
        ]

    def cue(self, seat: int) -> str:
        game = self.game
        is_up = seat == game.active and game.phase == state.ACTING and not game.notes.die
        return "It is your turn. Tell the Boss what you try, or hang back." if is_up else ""

    def payoffs(self) -> list[float]:
        return [self.game.team_score if self.game.is_over else 0.0] * len(self.names)

    def public_lines(self, event: Event, narrate: Narrator) -> list[str]:
        seat = event.get("seat", 0)
        match event["event"]:
            case "sheet":
                return super().public_lines(event, narrate)
            case "encounter":
                is_numbered = event["name"].removeprefix("Encounter ").isdigit()
                opening = event["name"] if is_numbered else f"A new encounter: {event['name']}"
                return [f"{opening}. {event['text']}".strip()]
            case "described":
                return [described(event) or "The Boss sets the scene."]
            case "not_here":
                return refused(event, self.names)
            case "lone_job":
                return [f"{self.names[seat]} faces a Job alone."]
            case "no_roll":
                return [f"No roll is needed: {self.names[seat]} does it."]
            case "hang_back":
                return [f"{self.names[seat]} hangs back."]
            case "barred":
                return [f"{self.names[seat]} cannot: {event['ability']} is a Weakness."]
            case "job":
                return [
                    " ".join([f"{self.names[seat]} tries {event['ability']}.", *narrate(event)])
                ]
            case "strikes_set" | "successes_set" | "training_set":
                return [tallies.public_line(event, self.names[seat])]
            case "result":
                return [f"The encounter is {event['result']}."]
            case "end":
                return [_ENDINGS[event["reason"]]]
            case _:
                return narrate(event)

    def offers(self, seat: int) -> list[Choice]:
        """A player says what they try in their own words, so these are only to go by."""
        return choices.abilities(self.view(seat), seat) if self.cue(seat) else []

    def _is_talent(self, seat: int, ability: str, entry: Entry) -> bool:
        return bool(entry.notes.job.talent)

    def board(self) -> Board:
        board, notes, written = super().board(), self.game.notes, self.game.written_encounter
        if self.game.is_over:
            return board
        board["detail"] = notes.scene or (written.text if written else "")
        if notes.encounter:
            board["scene"] = notes.encounter
            board["tags"] = [
                tag(f"encounter {self.game.encounters} of about {notes.length}"),
                tag(f"{notes.successes} succeeded", "good"),
                tag(f"{notes.failures} failed", "bad"),
            ]
        return board
