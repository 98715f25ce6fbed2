"""Everyone is John on the screens. All of it is read through the engine's views."""

from typing import Any, cast

from johnville.engine.board import Board, Card, Choice, tag
from johnville.engine.events import Event
from johnville.engine.john import rulings, state
from johnville.engine.john.board import asleep, board_of, lead_offer, naps_of
from johnville.engine.john.dealing import BUILDS
from johnville.engine.john.hosted.game import HostedJohn
from johnville.engine.john.rules import SKILLED_TARGET, UNSKILLED_TARGET
from johnville.engine.john.scenario import Scenario
from johnville.engine.john.sheets import build_name
from johnville.engine.john.view import JohnView, OwnSheet
from johnville.engine.kernel import uncompiled
from johnville.engine.prose import counted, listed
from johnville.envs.john.rewards import payoff
from johnville.table.game.presenter import Game, Narrator, Presenter, described, refused
from johnville.table.game.screens import Outcome, Prompt, Score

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
        return board_of(self.view(None), self.names)

    def own_card(self, seat: int) -> Card | None:
        view = self.view(seat)
        if view.sheet is None:
            return None
        card = _card(view.sheet)
        if view.phase == "bidding" and view.sealed is not None:
            card["tags"].append(tag(f"you bid {view.sealed}", "secret"))
        return card

    def secrets_near(self, seat: int) -> list[str]:
        sheet = self.view(seat).sheet
        return [sheet.obsession, *sheet.skills] if sheet else []

    def outcome(self) -> Outcome:
        winners = self.game.events_of("end")[-1]["winners"]
        scores: list[Score] = [
            {"seat": seat, "score": x.points, "won": seat in winners, "facts": _secrets(x)}
            for seat, x in enumerate(self._sheets())
        ]
        names = listed([self.names[seat] for seat in winners]) or "Nobody"
        title = f"{names} {'share the win' if len(winners) > 1 else 'wins'}"
        return {"title": title, "unit": "points", "scores": scores}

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
        choices = [lead_offer(slot, lead, view.sheet) for slot, lead in enumerate(view.leads)]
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
    def board(self) -> Board:
        view, notes = self.view(None), self.game.notes
        board = board_of(view, self.names)
        if board["active"] is not None and view.place is None:
            board["scene"] = "John is on his way." if notes.has_left else "John opens his eyes."
        elif board["active"] is not None:
            board["scene"] = notes.scene or "John is up and about."
        else:
            board["scene"] = asleep(view)
        deeds = tag(f"deed {self.game.deeds + 1} of about {notes.length}")
        return board | {"tags": [deeds, *naps_of(view)]}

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
