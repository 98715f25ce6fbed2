"""Everyone is John on the screens. All of it is read through the engine's views."""

from typing import Any, cast

from johnville.engine.events import Event
from johnville.engine.john import rulings, state
from johnville.engine.john.dealing import BUILDS
from johnville.engine.john.hosted.game import HostedJohn
from johnville.engine.john.rules import SKILLED_TARGET, UNSKILLED_TARGET
from johnville.engine.john.scenario import Scenario
from johnville.engine.john.sheets import build_name
from johnville.engine.john.view import JohnView, LeadView, OwnSheet
from johnville.engine.kernel import uncompiled
from johnville.engine.prose import counted, listed
from johnville.envs.john.rewards import payoff
from johnville.table.game.presenter import Game, Narrator, Presenter, described, refused
from johnville.table.game.screens import Board, Card, Choice, Outcome, Prompt, Score, Tag, tag

_STATUS = {
    "choosing": "The Voices are choosing their sheets",
    "bidding": "A test for control",
    "acting": "{} is in control",
    "spending": "{} is about to roll",
    "over": "The evening is over",
}
_HOSTED_WORDS = {
    "hurt": "John is hurt.",
    "no_roll": "No roll is needed.",
    "attempt": "",
    "move_on": "",
    "unfulfilled": "",
}


class JohnPresenter(Presenter[Game]):
    auction, acting = state.BIDDING, state.ACTING
    sealed = (state.CHOOSING, state.BIDDING)

    def view(self, seat: int | None) -> JohnView:
        return cast(JohnView, self.game.view(seat))

    def board(self) -> Board:
        view = self.view(None)
        cards: list[Card] = [
            {
                "figure": " or ".join(map(str, sorted({x.least_willpower, x.most_willpower}))),
                "unit": "Willpower",
                "tags": [] if x.last_bid is None else [tag(f"bid {x.last_bid}")],
                "facts": [],
            }
            for x in view.voices
        ]
        asleep = "Good night, John." if self.game.is_over else "John is asleep."
        return {
            "scene": self._scene(view) or asleep,
            "detail": "",
            "status": _STATUS[view.phase].format(self.names[view.active or 0]),
            "tags": self._counts(view),
            "offers": [_lead(slot, lead, None) for slot, lead in enumerate(view.leads)],
            "active": None if self.game.is_over else view.active,
            "cards": cards,
        }

    def own_card(self, seat: int) -> Card | None:
        view = self.view(seat)
        if view.sheet is None:
            return None
        card = _card(view.sheet)
        if view.phase == "bidding" and view.sealed is not None:
            card["tags"].append(tag(f"you bid {view.sealed}", "secret"))
        return card

    def outcome(self) -> Outcome:
        winners = self.game.events_of("end")[-1]["winners"]
        scores: list[Score] = [
            {"seat": seat, "score": x.points, "won": seat in winners, "facts": _secrets(x)}
            for seat, x in enumerate(self._sheets())
        ]
        names = listed([self.names[seat] for seat in winners]) or "Nobody"
        title = f"{names} {'share the win' if len(winners) > 1 else 'wins'}"
        return {"title": title, "unit": "points", "scores": scores}

    def _scene(self, view: JohnView) -> str | None:
        return view.place and f"John is {view.place}."

    def _counts(self, view: JohnView) -> list[Tag]:
        wounds = [tag(counted(view.wounds, "wound"), "bad")] if view.wounds else []
        return [tag(f"{counted(view.beats_left, 'deed')} left"), *wounds]

    def prompt(self, seat: int) -> Prompt:
        phase, offered = self.game.phase, self.game.offered(seat)
        numbers: list[Choice] = [{"value": x, "label": str(x)} for x in offered]
        prompt: Prompt = {"seat": seat, "kind": "number", "title": "", "detail": "", "choices": []}
        if phase == state.BIDDING:
            detail = "The highest bid takes John, and only the winner pays."
            prompt |= {"title": "Bid for control", "detail": detail, "confirm": "Seal"}
            return prompt | {"choices": numbers}
        if phase == state.SPENDING:
            skilled = self._is_covered(seat)
            cover = "A skill covers this" if skilled else "No skill covers this"
            target = SKILLED_TARGET if skilled else UNSKILLED_TARGET
            detail = f"{cover}: it takes a {target} or more. Each point spent adds 1."
            prompt |= {"title": "Spend Willpower?", "detail": detail, "confirm": "Roll"}
            return prompt | {"choices": numbers}
        if phase == state.CHOOSING:
            choices: list[Choice] = [{"value": x, "label": build_name(*BUILDS[x])} for x in offered]
            return prompt | {"kind": "list", "title": "Choose your sheet", "choices": choices}
        view = self.view(seat)
        choices = [_lead(slot, lead, view.sheet) for slot, lead in enumerate(view.leads)]
        choices.append({"value": 0, "label": "Move on, and see what turns up"})
        return prompt | {"kind": "list", "title": "What does John do?", "choices": choices}

    def private_lines(self, event: Event) -> dict[int, str]:
        match event["event"]:
            case "fulfilled":
                return dict.fromkeys(event["holders"], "That counts for you.")
            case "unfulfilled":
                return dict.fromkeys(event["holders"], "The GM takes back one of your fulfilments.")
            case _:
                return {}

    def _is_covered(self, seat: int) -> bool:
        view = self.view(seat)
        assert view.sheet
        if view.covered is not None:
            return view.covered
        return view.leads[view.following or 0].skill in view.sheet.skills

    def _sheets(self) -> list[OwnSheet]:
        return [sheet for x in range(len(self.names)) if (sheet := self.view(x).sheet)]


class HostedJohnPresenter(JohnPresenter[HostedJohn]):
    def secret_cards(self) -> list[Card]:
        """Not even the GM sees a bid before the others do."""
        cards = []
        for sheet in self._sheets():
            cards.append(_card(sheet))
            times = sheet.points // sheet.level
            cards[-1]["tags"].append(tag(f"fulfilled \N{MULTIPLICATION SIGN}{times}"))
        return cards

    def prompt(self, seat: int) -> Prompt:
        return super().prompt(seat) | {"seems_up_to": self.view(None).voices[seat].most_willpower}

    def cue(self, seat: int) -> str:
        game = self.game
        is_up = seat == game.active and game.stage == rulings.DEED and not game.notes.die
        return "You are in control. Tell the GM what John does." if is_up else ""

    def payoffs(self) -> list[float]:
        return [float(uncompiled(payoff)(self.game.state, x)) for x in range(len(self.names))]

    def public_lines(self, event: Event, narrate: Narrator) -> list[str]:
        match event["event"]:
            case "described":
                return [described(event) or "The GM sets the scene."]
            case "challenge":
                return [f"The GM springs a challenge. {event['text'] or ''}".strip()]
            case "not_here":
                return refused(event, self.names)
            case kind if kind in _HOSTED_WORDS:
                return list(filter(None, [_HOSTED_WORDS[kind]]))
            case _:
                return narrate(event)

    def _scene(self, view: JohnView) -> str | None:
        notes = self.game.notes
        if view.active is None or self.game.is_over:
            return None
        if view.place is None:
            return "John is on his way." if notes.has_left else "John opens his eyes."
        return notes.scene or "John is up and about."

    def _counts(self, view: JohnView) -> list[Tag]:
        naps = [tag(counted(view.naps, "nap"))] if view.naps else []
        deeds = tag(f"deed {self.game.deeds + 1} of about {self.game.notes.length}")
        return [deeds, *naps]


def sheet_suggestions(scenario: Scenario) -> dict[str, Any]:
    obsessions = [{"name": x.name, "level": x.level} for x in scenario.all_obsessions]
    return {"skills": scenario.skills, "obsessions": obsessions}


def _card(sheet: OwnSheet) -> Card:
    points = tag(counted(sheet.points, "point"), "good" if sheet.points else "plain")
    figure = str(sheet.willpower)
    return {"figure": figure, "unit": "Willpower", "tags": [points], "facts": _secrets(sheet)}


def _secrets(sheet: OwnSheet) -> list[tuple[str, str]]:
    obsession = f"{sheet.obsession} (level\N{NO-BREAK SPACE}{sheet.level})"
    return [("Obsession", obsession), ("Skills", ", ".join(sheet.skills))]


def _lead(slot: int, lead: LeadView, sheet: OwnSheet | None) -> Choice:
    is_own = sheet is not None and sheet.obsession == lead.obsession
    is_skilled = sheet is not None and lead.skill in sheet.skills
    progress = f"{lead.obsession} · step {lead.steps_done + 1} of {lead.level}"
    tags = [
        tag(f"Yours: {progress}", "secret") if is_own else tag(progress),
        tag(f"{lead.skill} ✓", "good") if is_skilled else tag(lead.skill),
    ]
    return {"value": slot + 1, "label": lead.text[0].upper() + lead.text[1:], "tags": tags}
