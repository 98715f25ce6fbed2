"""Everyone is John on the screens. All of it is read through the engine's views."""

from typing import cast

from johnville.engine.board import Board, Card, Choice, Tag, tag
from johnville.engine.events import Event
from johnville.engine.john import rulings, state
from johnville.engine.john.board import asleep, board_of, lead_offer, naps_of
from johnville.engine.john.dealing import BUILDS
from johnville.engine.john.hosted.game import HostedJohn
from johnville.engine.john.rules import THREE_SKILL_WILLPOWER, TWO_SKILL_WILLPOWER
from johnville.engine.john.sheets import build_name
from johnville.engine.john.view import JohnView, LeadView, OwnSheet
from johnville.engine.kernel import uncompiled
from johnville.engine.prose import counted, listed
from johnville.engine.session import Entry
from johnville.envs.john.rewards import payoff
from johnville.table.game.presenter import Game, Narrator, Presenter, described, refused
from johnville.table.game.screens import Outcome, Prompt, Stake, percent
from johnville.table.john import rolls, tallies
from johnville.table.john.ending import Held, outcome_of, secrets_of

_HOSTED_WORDS = {
    "hurt": "John is hurt.",
    "no_roll": "No roll is needed.",
    "test_called": "The GM calls a test for control.",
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
        card = _card(view.sheet, self._held(seat))
        if view.phase == "bidding" and view.sealed is not None:
            card["tags"].append(tag(f"you bid {view.sealed}", "secret"))
        return card

    def secrets_near(self, seat: int) -> list[str]:
        sheet = self.view(seat).sheet
        return [*(x.name for x in self._held(seat)), *sheet.skills] if sheet else []

    def offers(self, seat: int) -> list[Choice]:
        view = self.view(seat)
        leads = [] if view.options.gm == "freeform" else view.leads
        return [_lead(slot, lead, view.sheet) for slot, lead in enumerate(leads)]

    def outcome(self) -> Outcome:
        held = [self._held(seat) for seat in range(len(self.names))]
        return outcome_of(self.game.events_of("end")[-1], self._sheets(), held, self.names)

    def prompt(self, seat: int) -> Prompt:
        phase, offered = self.game.phase, self.game.offered(seat)
        numbers: list[Choice] = [{"value": x, "label": str(x)} for x in offered]
        prompt: Prompt = {"seat": seat, "kind": "number", "title": "", "detail": "", "choices": []}
        if phase == state.BIDDING:
            detail = "The highest bid takes John, and only the winner pays."
            prompt |= {"title": "Bid for control", "detail": detail, "confirm": "Seal"}
            stakes = self._stakes_of_bids(seat)
            return prompt | {"choices": numbers, "stakes": stakes, "tags": self._prospects(seat)}
        if phase == state.SPENDING:
            skilled = self._is_covered(seat)
            detail = f"{rolls.needs(skilled)} Each point adds 1. {self._cost_of_failing(seat)}"
            stakes = [rolls.stake_of(spend, skilled) for spend in self._seeming_amounts(seat)]
            prompt |= {"title": "Spend Willpower?", "detail": detail, "confirm": "Roll"}
            return prompt | {"choices": numbers, "stakes": stakes}
        if phase == state.CHOOSING:
            choices: list[Choice] = [self._build(x) for x in offered]
            return prompt | {"kind": "list", "title": "Choose your sheet", "choices": choices}
        view = self.view(seat)
        choices = [_lead(slot, lead, view.sheet) for slot, lead in enumerate(view.leads)]
        tags = [tag("no roll"), tag("John may nap, or get hurt")]
        choices.append({"value": 0, "label": "Move on, and see what turns up", "tags": tags})
        return prompt | {"kind": "list", "title": "What does John do?", "choices": choices}

    def working(self, event: Event, entry: Entry) -> str | None:
        return rolls.working_of(event) if event["event"] == "roll" else None

    def bids(self, event: Event) -> tuple[list[int | None], int] | None:
        return (event["bids"], event["winner"]) if event["event"] == "control" else None

    def hindsight(self, event: Event) -> str | None:
        holders = listed([self.names[seat] for seat in event.get("holders", ())])
        match event["event"]:
            case "fulfilled" if holders:
                return f"That fulfils “{event['obsession']}” for {holders}."
            case "unfulfilled" if holders:
                return f"The GM takes a fulfilment back from {holders}."
            case _:
                return None

    def is_known_to_be_broke(self, seat: int) -> bool:
        return self.view(None).voices[seat].most_willpower == 0

    def private_lines(self, event: Event) -> dict[int, str]:
        match event["event"]:
            case "fulfilled":
                return dict.fromkeys(event["holders"], "That counts for you.")
            case "unfulfilled":
                return dict.fromkeys(event["holders"], "The GM takes back one of your fulfilments.")
            case _:
                return {}

    def _build(self, number: int) -> Choice:
        skills, level = BUILDS[number]
        start = TWO_SKILL_WILLPOWER if skills == 2 else THREE_SKILL_WILLPOWER
        tags = [
            tag(f"{start - self.game.scenario.pacing.willpower_cut} Willpower"),
            tag(f"{counted(level, 'point')} for {counted(level, 'step')}", "good"),
        ]
        return {"value": number, "label": build_name(skills, level), "tags": tags}

    def _prospects(self, seat: int) -> list[Tag]:
        """What is the Voice's own among the offers, in a line that fits above the bids."""
        view = self.view(seat)
        assert view.sheet
        if not self.offers(seat):
            marks = (tag(skill, "good") for skill in view.sheet.skills)
            return [*(tag(f"Yours: {x.name}", "secret") for x in self._held(seat)), *marks]
        own = [x for x in view.leads if x.obsession == view.sheet.obsession]
        tags = [
            tag(f"Yours is on offer: step {x.steps_done + 1} of {x.level}", "secret") for x in own
        ]
        skills = dict.fromkeys(x.skill for x in view.leads if x.skill in view.sheet.skills)
        return [*(tags or [tag("Yours is not on offer")]), *(tag(f"{x} ✓", "good") for x in skills)]

    def _seeming_amounts(self, seat: int) -> range:
        return range(self.view(None).voices[seat].most_willpower + 1)

    def _stakes_of_bids(self, seat: int) -> list[Stake]:
        voices = self.view(None).voices
        rivals_most = max(x.most_willpower for at, x in enumerate(voices) if at != seat)

        def stake(bid: int) -> str:
            if bid > rivals_most:
                return f"No rival can match {bid}: you pay it, and take John."
            if bid:
                return f"If {bid} wins, you pay it and take John. If not, you pay nothing."
            return "You pay nothing, and can have John only if nobody bids."

        return [{"figure": "", "text": stake(bid)} for bid in self._seeming_amounts(seat)]

    def _cost_of_failing(self, seat: int) -> str:
        view = self.view(seat)
        if view.options.gm == "freeform":
            return "A failure starts new bids."
        pacing, lead = view.scenario.pacing, view.leads[view.following or 0]
        risk = pacing.wound_percent[lead.level - 1]
        harm = "kills" if view.wounds + 1 >= pacing.fatal_wounds else "wounds"
        wound = f", and {harm} John {risk}% of the time" if risk else ""
        return f"A failure starts new bids{wound}."

    def _is_covered(self, seat: int) -> bool:
        view = self.view(seat)
        assert view.sheet
        if view.covered is not None:
            return view.covered
        return view.leads[view.following or 0].skill in view.sheet.skills

    def _held(self, seat: int) -> list[Held]:
        sheet = self.view(seat).sheet
        assert sheet
        return [Held(sheet.obsession, sheet.level, sheet.points // sheet.level)]

    def _sheets(self) -> list[OwnSheet]:
        return [sheet for x in range(len(self.names)) if (sheet := self.view(x).sheet)]


class HostedJohnPresenter(JohnPresenter[HostedJohn]):
    def board(self) -> Board:
        board, view, notes = super().board(), self.view(None), self.game.notes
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
        for seat, sheet in enumerate(self._sheets()):
            cards.append(_card(sheet, held := self._held(seat)))
            times = ", ".join(f"\N{MULTIPLICATION SIGN}{each.times}" for each in held)
            cards[-1]["tags"].append(tag(f"fulfilled {times}"))
        return cards

    def _held(self, seat: int) -> list[Held]:
        return [Held(step.obsession, step.level, times) for step, times in self.game.pursuits(seat)]

    def hindsight(self, event: Event) -> str | None:
        if event["event"] == "recounted":
            return tallies.hindsight_line(event, self.names)
        return super().hindsight(event)

    def private_lines(self, event: Event) -> dict[int, str]:
        match event["event"]:
            case "recounted":
                return dict.fromkeys(event["holders"], tallies.holders_line(event))
            case "fulfilled" if len(self.game.slots) > 1:
                return dict.fromkeys(
                    event["holders"], f"That counts for you, at level {event['level']}."
                )
            case _:
                return super().private_lines(event)

    def prompt(self, seat: int) -> Prompt:
        return super().prompt(seat) | {"seems_up_to": self.view(None).voices[seat].most_willpower}

    def cue(self, seat: int) -> str:
        game = self.game
        is_up = seat == game.active and game.stage == rulings.DEED and not game.notes.die
        skilled, unskilled = (percent(rolls.chance_of(0, x)) for x in (True, False))
        odds = f"Unaided, a roll works {skilled} of the time with a skill, and {unskilled} without."
        return f"You are in control. Tell the GM what John does. {odds}" if is_up else ""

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
            case "willpower" | "recounted":
                return [tallies.public_line(event, self.names)]
            case kind if kind in _HOSTED_WORDS:
                return list(filter(None, [_HOSTED_WORDS[kind]]))
            case _:
                return narrate(event)


def _card(sheet: OwnSheet, held: list[Held]) -> Card:
    points = tag(counted(sheet.points, "point"), "good" if sheet.points else "plain")
    figure = str(sheet.willpower)
    return {
        "figure": figure,
        "unit": "Willpower",
        "tags": [points],
        "facts": secrets_of(sheet, held),
    }


def _lead(slot: int, lead: LeadView, sheet: OwnSheet | None) -> Choice:
    assert sheet
    choice, is_own = lead_offer(slot, lead, sheet), sheet.obsession == lead.obsession
    if is_own and lead.steps_done + 1 == lead.level:
        choice["tags"].append(tag(f"scores {lead.level}", "secret"))
    return choice | {"odds": rolls.odds_of(lead.skill in sheet.skills), "is_own": is_own}
