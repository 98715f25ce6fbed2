"""Everyone is John on the screens. All of it is read through the engine's views."""

from typing import cast

from johnville.engine.events import Event
from johnville.engine.john import state
from johnville.engine.john.dealing import BUILDS
from johnville.engine.john.options import JohnOptions
from johnville.engine.john.rules import SKILLED_TARGET, UNSKILLED_TARGET
from johnville.engine.john.sheets import build_name
from johnville.engine.john.view import JohnView, LeadView, OwnSheet, own_sheet, sight_of, view_of
from johnville.engine.kernel import uncompiled
from johnville.engine.prose import counted, listed
from johnville.engine.rounds import NO_CHOICE
from johnville.table.play import Play
from johnville.table.screens import Board, Card, Choice, Outcome, Prompt, Score, Tag, tag

_STATUS = {
    "choosing": "The Voices are choosing their sheets",
    "bidding": "A test for control",
    "acting": "{} is in control",
    "spending": "{} is about to roll",
    "over": "The evening is over",
}


class JohnPlay(Play):
    auction, acting = state.BIDDING, state.ACTING
    sealed_phases = (state.CHOOSING, state.BIDDING)

    def view(self, seat: int | None) -> JohnView:
        return view_of(self.game, seat, cast(JohnOptions, self.config.options), self.scenario, [])

    def sheet(self, seat: int) -> OwnSheet:
        return own_sheet(uncompiled(sight_of)(self.game, seat).own, self.scenario)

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
        asleep = "Good night, John." if self.is_over else "John is asleep."
        return {
            "scene": self._scene(view) or asleep,
            "detail": "",
            "status": _STATUS[view.phase].format(self.names[view.active or 0]),
            "tags": self._counts(view),
            "offers": [_lead(slot, lead, None) for slot, lead in enumerate(view.leads)],
            "active": None if self.is_over else view.active,
            "cards": cards,
        }

    def own_card(self, seat: int, *, shows_bid: bool = True) -> Card | None:
        if self.now.phase == state.CHOOSING:
            return None
        sheet, bid = self.sheet(seat), int(self.now.choice[seat])
        tags = [tag(counted(sheet.points, "point"), "good" if sheet.points else "plain")]
        if shows_bid and self.now.phase == state.BIDDING and bid != NO_CHOICE:
            tags.append(tag(f"you bid {bid}", "secret"))
        return {
            "figure": str(sheet.willpower),
            "unit": "Willpower",
            "tags": tags,
            "facts": _secrets(sheet),
        }

    def outcome(self) -> Outcome:
        winners = self.events[-1]["winners"]
        scores: list[Score] = [
            {"seat": seat, "score": x.points, "won": seat in winners, "facts": _secrets(x)}
            for seat, x in enumerate(map(self.sheet, range(len(self.people))))
        ]
        names = listed([self.names[seat] for seat in winners]) or "Nobody"
        title = f"{names} {'share the win' if len(winners) > 1 else 'wins'}"
        return {"title": title, "unit": "points", "scores": scores}

    def _scene(self, view: JohnView) -> str | None:
        return view.place and f"John is {view.place}."

    def _counts(self, view: JohnView) -> list[Tag]:
        wounds = [tag(counted(view.wounds, "wound"), "bad")] if view.wounds else []
        return [tag(f"{counted(view.beats_left, 'deed')} left"), *wounds]

    def _question(self, seat: int) -> Prompt | None:
        phase, offered = self.now.phase, self.offered(seat)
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

    def _is_covered(self, seat: int) -> bool:
        if self.game.setup.freeform:
            return bool(uncompiled(sight_of)(self.game, seat).own.covered)
        view = self.view(seat)
        return view.leads[view.following or 0].skill in self.sheet(seat).skills

    def _note(self, event: Event) -> None:
        super()._note(event)
        if event["event"] == "fulfilled":
            for seat in range(len(self.people)):
                if self.seen_by(seat, [event]):
                    self.feed.add("secret", "That counts for you.")["only"] = seat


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
