"""Internville on the screens. All of it is read through the engine's views."""

from collections import Counter
from typing import cast

from johnville.engine.board import Board, Card, Choice, tag
from johnville.engine.events import Event
from johnville.engine.internville import state
from johnville.engine.internville.board import board_of, intern_card, job_offer, known_to_all
from johnville.engine.internville.events import OUTCOMES, SECRETS
from johnville.engine.internville.hosted.game import HostedInternville
from johnville.engine.internville.jobs import ADJUSTMENTS, outcome_of
from johnville.engine.internville.view import (
    InternvilleView,
    owner_of,
)
from johnville.engine.kernel import uncompiled
from johnville.engine.prose import listed
from johnville.table.game.presenter import Game, Narrator, Presenter, described, refused
from johnville.table.game.screens import Outcome, Prompt, Score

_OUTCOME_TAGS = {
    "success": tag("succeeds", "good"),
    "fail": tag("fails"),
    "learn": tag("fails, but earns a tick", "secret"),
    "extra_hard": tag("Fails Extra Hard", "bad"),
}
_ADJUSTMENTS = {0: "Keep the roll", 1: "Move it up", -1: "Move it down"}
_SETBACKS = {
    state.TICK: "Erase a tick of {}",
    state.WEAKNESS: "Make {} a Weakness",
    state.STRIKE: "Take a Strike",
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
        return intern_card(interns[seat], facts) if facts else None

    def secrets_near(self, seat: int) -> list[str]:
        """All that are unrevealed: a lucky guess would spoil one too."""
        sheets = {event["seat"]: event for event in self.game.events_of("sheet")}
        return [
            sheets[owner][name]
            for owner, intern in enumerate(self.view(None).interns)
            for name in SECRETS.values()
            if owner in sheets and (secret := getattr(intern, name)) and not secret.revealed
        ]

    def outcome(self) -> Outcome:
        sheets, scores = {x["seat"]: x for x in self.game.events_of("sheet")}, list[Score]()
        for seat, intern in enumerate(self.view(None).interns):
            facts = [(x.capitalize(), sheets[seat][x]) for x in SECRETS.values() if seat in sheets]
            facts.append(("Strikes", f"{intern.strikes}{'' if intern.standing else ' (out)'}"))
            scores.append({"seat": seat, "score": intern.successes, "won": False, "facts": facts})
        results = [event["result"] for event in self.game.events_of("result")]
        tally = [f"{count} {result}" for result, count in Counter(results).most_common()]
        title = listed(tally) or "No encounters"
        return {"title": title, "unit": "successes", "scores": scores}

    def prompt(self, seat: int) -> Prompt:
        phase, offered, view = self.game.phase, self.game.offered(seat), self.view(seat)
        prompt: Prompt = {"seat": seat, "kind": "list", "title": "", "detail": "", "choices": []}
        choices: list[Choice]
        if phase == state.INITIATIVE:
            choices = [{"value": x, "label": str(x)} for x in offered]
            detail = "The most eager goes first. It costs nothing, but they may regret it."
            prompt |= {"kind": "number", "title": "How eager are you?", "detail": detail}
            prompt |= {"confirm": "Seal"}
        elif phase in self.picking:
            choices = [{"value": x, "label": view.scenario.abilities[x]} for x in offered]
            secret = phase - state.PASSIONS
            owner = self.names[max(owner_of(seat, secret, len(self.names)), 0)]
            title = f"Pick {owner}'s {SECRETS[secret].capitalize()}"
            detail = "Keep it secret. Only its first letter is told."
            prompt |= {
                "kind": "word",
                "title": title,
                "detail": detail,
                "confirm": "Keep it secret",
            }
        elif (roll := view.roll) and phase == state.ADJUSTING:
            choices = [_adjustment(x, roll.total, view.options.extra_hard_up_to) for x in offered]
            prompt |= {"title": f"Passion! The die shows {roll.die}, for a total of {roll.total}"}
        elif roll:
            choices = [{"value": x, "label": _SETBACKS[x].format(roll.ability)} for x in offered]
            prompt |= {"title": "An Extra Hard Failure. What does it cost?"}
        else:
            jobs = view.encounter.jobs if view.encounter else []
            choices = [job_offer(x, view.interns[seat]) for x in jobs if x.slot + 1 in offered]
            choices.append({"value": 0, "label": "Hang back"})
            prompt |= {"title": "What do you try?"}
        return prompt | {"choices": choices}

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
            intern_card(intern, list(zip(labels, sheet.secrets, strict=False)))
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
                return [f"A new encounter: {event['name']}. {event['text']}".strip()]
            case "described":
                return [described(event) or "The Boss sets the scene."]
            case "not_here":
                return refused(event, self.names)
            case "lone_job":
                return [f"{self.names[seat]} faces a Job alone."]
            case "no_roll":
                return [f"No roll is needed: {self.names[seat]} does it."]
            case "barred":
                return [f"{self.names[seat]} cannot: {event['ability']} is a Weakness."]
            case "job":
                return [
                    " ".join([f"{self.names[seat]} tries {event['ability']}.", *narrate(event)])
                ]
            case "result":
                return [f"The encounter is {event['result']}."]
            case "end":
                return [_ENDINGS[event["reason"]]]
            case _:
                return narrate(event)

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


def _adjustment(choice: int, total: int, extra_hard_up_to: int) -> Choice:
    step = ADJUSTMENTS[choice]
    outcome = OUTCOMES[uncompiled(outcome_of)(total + step, extra_hard_up_to)]
    label = f"{_ADJUSTMENTS[step]}: {total + step}"
    return {"value": choice, "label": label, "tags": [_OUTCOME_TAGS[outcome]]}
