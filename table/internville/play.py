"""Internville on the screens. All of it is read through the engine's views."""

from collections import Counter
from typing import cast

from johnville.engine.events import Event
from johnville.engine.internville import state
from johnville.engine.internville.events import OUTCOMES, SECRETS
from johnville.engine.internville.jobs import ADJUSTMENTS, FINAL_STRIKE, outcome_of
from johnville.engine.internville.options import InternvilleOptions
from johnville.engine.internville.view import (
    InternView,
    InternvilleView,
    JobView,
    owner_of,
    view_of,
)
from johnville.engine.kernel import uncompiled
from johnville.engine.prose import counted, listed
from johnville.table.play import Play
from johnville.table.screens import Board, Card, Choice, Outcome, Prompt, Score, Tag, tag

_STATUS = {
    "passions": "Neighbours are picking Passions",
    "talents": "Neighbours are picking Talents",
    "between": "Between encounters",
    "initiative": "A bid to talk first",
    "acting": "It is {}'s turn",
    "adjusting": "{} may move the roll",
    "setback": "{} Failed Extra Hard",
    "over": "The internship is over",
}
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


class InternvillePlay(Play):
    auction, acting = state.INITIATIVE, state.ACTING
    sealed_phases = (state.PASSIONS, state.TALENTS, state.INITIATIVE)

    @property
    def options(self) -> InternvilleOptions:
        return cast(InternvilleOptions, self.config.options)

    @property
    def is_picking(self) -> bool:
        return self.now.phase in (state.PASSIONS, state.TALENTS)

    def view(self, seat: int | None) -> InternvilleView:
        return view_of(self.game, seat, self.options, self.scenario, [])

    def sheets(self) -> dict[int, Event]:
        """Each seat's latest `sheet` event, with its secrets."""
        return {event["seat"]: event for event in self.events_of("sheet")}

    def board(self) -> Board:
        view = self.view(None)
        sheets = self._public_sheets()
        board: Board = {
            "scene": "That is the end." if self.is_over else "The Interns report for duty.",
            "detail": "",
            "status": _STATUS[view.phase].format(self.names[view.active or 0]),
            "tags": [],
            "offers": [],
            "active": None if self.is_over else view.active,
            "cards": [self._card(x, sheets.get(seat)) for seat, x in enumerate(view.interns)],
        }
        self._show_encounter(view, board)
        return board

    def _show_encounter(self, view: InternvilleView, board: Board) -> None:
        if encounter := view.encounter:
            board["scene"] = encounter.name
            board["detail"] = self.scenario.encounters[encounter.number].text
            board["offers"] = [_job(job, None) for job in encounter.jobs]
            board["tags"] = [
                tag(f"encounter {encounter.number + 1} of {len(self.scenario.encounters)}"),
                tag(f"{encounter.successes_needed} more to win", "good"),
                tag(f"{counted(encounter.failures_left, 'failure')} to lose", "bad"),
            ]

    def _card(self, intern: InternView, sheet: Event | None) -> Card:
        """`sheet` is as the reader saw it: with a secret, or with only its letter."""
        facts = [
            (name.capitalize(), sheet.get(name) or f"{sheet[f'{name}_letter']}…")
            for name in SECRETS.values()
            if sheet
        ]
        tags = [tag(f"{name} +{ticks}", "good") for name, ticks in intern.training.items()]
        tags += [tag(f"Weakness: {name}", "bad") for name in intern.weaknesses]
        is_out = intern.strikes == FINAL_STRIKE
        figure = "Out" if is_out else f"{intern.strikes}/{FINAL_STRIKE}"
        return {"figure": figure, "unit": "" if is_out else "Strikes", "tags": tags, "facts": facts}

    def _public_sheets(self) -> dict[int, Event]:
        """Each seat's sheet as a spectator saw it, with what has been revealed since."""
        sheets = {x["seat"]: x for x in self.seen_by(None, list(self.sheets().values()))}
        for reveal in self.events_of("reveal"):
            if (sheet := sheets[reveal["seat"]])["name"] == reveal["name"]:
                sheet[reveal["secret"]] = reveal["ability"]
        return sheets

    def own_card(self, seat: int) -> Card | None:
        public = self.drawn("board", self.board)["cards"][seat]
        own = [(f"Your {label}", text) for label, text in public["facts"]]
        kept = [
            (f"{self.names[sheet['seat']]}'s {name.capitalize()}", sheet[name])
            for sheet in self.seen_by(seat, list(self.drawn("sheets", self.sheets).values()))
            for name in SECRETS.values()
            if name in sheet
        ]
        return {**public, "facts": own + kept} if own else None

    def outcome(self) -> Outcome:
        sheets, scores = self.sheets(), list[Score]()
        for seat, intern in enumerate(self.view(None).interns):
            facts = self._card(intern, sheets.get(seat))["facts"]
            facts.append(("Strikes", f"{intern.strikes}{'' if intern.standing else ' (out)'}"))
            scores.append({"seat": seat, "score": intern.successes, "won": False, "facts": facts})
        results = [event["result"] for event in self.events_of("result")]
        tally = [f"{count} {result}" for result, count in Counter(results).most_common()]
        title = listed(tally) or "No encounters"
        return {"title": title, "unit": "successes", "scores": scores}

    def _owner(self, keeper: int) -> int:
        """Whose secret `keeper` is being asked for."""
        return max(int(owner_of(keeper, self._secret, len(self.people))), 0)

    @property
    def _secret(self) -> int:
        return int(self.now.phase - state.PASSIONS)

    def _question(self, seat: int) -> Prompt | None:
        phase, offered, job = self.now.phase, self.offered(seat), self.game.public.job
        prompt: Prompt = {"seat": seat, "kind": "list", "title": "", "detail": "", "choices": []}
        choices: list[Choice]
        if phase == state.INITIATIVE:
            choices = [{"value": x, "label": str(x)} for x in offered]
            detail = "The most eager goes first. It costs nothing, but they may regret it."
            prompt |= {"kind": "number", "title": "How eager are you?", "detail": detail}
            prompt |= {"confirm": "Seal"}
        elif self.is_picking:
            choices = [{"value": x, "label": self.scenario.abilities[x]} for x in offered]
            owner, secret = self.names[self._owner(seat)], SECRETS[self._secret].capitalize()
            detail = "Keep it secret. Only its first letter is told."
            prompt |= {"kind": "word", "title": f"Pick {owner}'s {secret}", "detail": detail}
            prompt |= {"confirm": "Keep it secret"}
        elif phase == state.ADJUSTING:
            choices = [self._adjustment(x, int(job.total)) for x in offered]
            prompt |= {"title": f"Passion! The die shows {job.die}, for a total of {job.total}"}
        elif phase == state.SETBACK:
            training = self.scenario.abilities[job.training]
            choices = [{"value": x, "label": _SETBACKS[x].format(training)} for x in offered]
            prompt |= {"title": "An Extra Hard Failure. What does it cost?"}
        else:
            view = self.view(seat)
            jobs = view.encounter.jobs if view.encounter else []
            choices = [_job(x, view.interns[seat]) for x in jobs if x.slot + 1 in offered]
            choices.append({"value": 0, "label": "Hang back"})
            prompt |= {"title": "What do you try?"}
        return prompt | {"choices": choices}

    def _adjustment(self, choice: int, total: int) -> Choice:
        step = ADJUSTMENTS[choice]
        outcome = OUTCOMES[uncompiled(outcome_of)(total + step, self.options.extra_hard_up_to)]
        label = f"{_ADJUSTMENTS[step]}: {total + step}"
        return {"value": choice, "label": label, "tags": [_OUTCOME_TAGS[outcome]]}

    def _note(self, event: Event) -> None:
        # One name to a seat is enough to keep track of on a phone.
        if event["event"] == "sheet":
            number = self.game.public.seats[event["seat"]].interns
            event["name"] = self.names[event["seat"]] + (f" no. {number}" if number > 1 else "")
        elif event["event"] == "reveal":
            event["name"] = self.sheets()[event["seat"]]["name"]
        super()._note(event)

    def _words_for(self, event: Event) -> list[str]:
        told = super()._words_for(event)
        if event["event"] == "sheet":
            letters = (
                f"{x.capitalize()} starts with {event[f'{x}_letter']}" for x in SECRETS.values()
            )
            return [f"{event['name']} signs on. The {', and the '.join(letters)}."]
        return told


def _job(job: JobView, intern: InternView | None) -> Choice:
    ticks = intern.training.get(job.ability) if intern else None
    tags: list[Tag] = [tag(f"{job.ability} +{ticks}", "good") if ticks else tag(job.ability)]
    for name in SECRETS.values():
        secret = getattr(intern, name, None)
        if secret and job.ability in secret.candidates:
            tags.append(tag(name.capitalize() + "?" * (len(secret.candidates) > 1), "secret"))
    tags += [tag(f"penalty {job.penalty}", "bad")] if job.penalty else []
    tags += [tag("avoids it")] if job.avoids else []
    return {"value": job.slot + 1, "label": job.text[0].upper() + job.text[1:], "tags": tags}
