"""Everyone is John under a human GM, whose taps become calls of the referee."""

from dataclasses import dataclass, replace
from typing import Any

from johnville.agents.base import Agent
from johnville.engine.errors import JohnvilleError
from johnville.engine.events import Event
from johnville.engine.john import outlook, rules, state
from johnville.engine.john.state import ACTING, BIDDING, CHALLENGE, OWN_STEP, SPENDING
from johnville.engine.john.view import JohnView, OwnSheet
from johnville.engine.kernel import uncompiled
from johnville.engine.prose import counted
from johnville.engine.rounds import open_round
from johnville.engine.seats import members_of
from johnville.envs.config import Config
from johnville.envs.john.rewards import payoff
from johnville.table.commands import Challenge, CloseDeed, Roll, Ruling, Scene, Unfulfil
from johnville.table.hosted import Faces, Hosted, Throw
from johnville.table.john.play import JohnPlay
from johnville.table.john.sheets import PRIVATE_DEED, as_written, seat_voices
from johnville.table.play import Seating
from johnville.table.refusals import NOT_NOW, STALE, require
from johnville.table.screens import Card, Prompt, Tag, tag

_FLAGS = ("hurt", "knocked_out", "dull", "fatal", "time_called")
_PLAIN_WORDS = {
    "hurt": ["John is hurt."],
    "attempt": [],
    "move_on": [],
    "challenge": ["The GM springs a challenge."],
}


@dataclass
class Notes:
    scene: str = ""
    said: str = ""
    """What a bot in control has declared."""

    approach: str = ""


class HostedJohn(Hosted, JohnPlay):
    notes: Notes

    def _set_up(self, seating: Seating) -> None:
        self.notes = Notes()
        self._log.rows = 0
        self._written = [x.sheet for x in self.people]
        self._began_as_bot = [x.kind == "bot" for x in self.people]
        self.scenario = seat_voices(self.game, self.scenario, self._written)
        rules.wake(self.game)

    def _own_words(self, seat: int) -> dict[str, Any]:
        """The referee has one spelling of each name, which may be a rival's."""
        written = self._written[seat]
        return {"obsession": written.obsession, "skills": [*written.skills]} if written else {}

    def sheet(self, seat: int) -> OwnSheet:
        return replace(super().sheet(seat), **self._own_words(seat))

    def view(self, seat: int | None) -> JohnView:
        view = super().view(seat)
        if seat is None or not (written := self._written[seat]):
            return view
        leads = [as_written(lead, written) for lead in view.leads]
        return replace(view, sheet=self.sheet(seat), leads=leads)

    def _note(self, event: Event) -> None:
        super()._note(
            event | self._own_words(event["seat"]) if event["event"] == "sheet" else event
        )

    def _narrated_config(self) -> Config:
        return replace(self.config, scenario=self.scenario)

    @property
    def _active(self) -> int:
        return int(self.game.public.active)

    @property
    def _stage(self) -> str:
        if self.now.phase != ACTING:
            return "wait"
        if not self.game.story.described:
            return "scene"
        return "rolled" if self._last_roll else "deed"

    def rule(self, ruling: Ruling) -> None:
        if not isinstance(ruling, Unfulfil):
            return super().rule(ruling)
        # The turn stays, so that bids stay sealed and nobody else can tell.
        require(ruling.turn == self.turn and not self.is_over, STALE)
        require(ruling.seat in self._scorers(), "that Voice has no points.")
        self._undo.clear()
        obsession = self.game.voices[ruling.seat].sheet.obsession
        for seat in members_of(rules.unscore(self.game, obsession)):
            self.feed.add("room", "The GM takes back one of your fulfilments.")["only"] = seat

    def _scorers(self) -> list[int]:
        return [seat for seat in range(len(self.people)) if self.game.voices[seat].points]

    def _rule(self, ruling: Ruling) -> None:
        match ruling, self._stage:
            case Scene(text=text), "scene" | "deed":
                self._describe(text)
            case Challenge(), "deed":
                require(self.people[self._active].is_bot_run, "tell a human's challenge aloud.")
                outlook.spring_challenge(self.game)
                self.notes.said = self.notes.approach = ""
                outlook.ask_for_deed(self.game)
            case Roll(amend=False), "deed":
                outlook.offer_roll(self.game, ruling.skilled)
            case Roll(amend=True), "rolled":
                # Points that were taken back since the roll stay taken.
                points = self.tables.games["voices"]["points"].copy()
                faces = self._rewind_roll()
                self.tables.games["voices"]["points"] = points
                self.game.voices[self._active].covered = ruling.skilled
                self._roll_challenge(faces)
            case CloseDeed(), "deed" | "rolled":
                self._close_deed(ruling)
            case _:
                raise JohnvilleError(NOT_NOW)

    def _describe(self, text: str | None) -> None:
        self.notes.scene = text or ""
        self.feed.add("scene", text or "The GM sets the scene.")
        if not self.game.story.described:
            self.game.story.described = True
            self._ask_for_deed()

    def _close_deed(self, ruling: CloseDeed) -> None:
        require(all(seat < len(self.people) for seat in ruling.fulfilled), "no Voice sits there.")
        for flag in _FLAGS:
            setattr(self.game.rulings, flag, getattr(ruling, flag))
        obsessions = {int(self.game.voices[seat].sheet.obsession) for seat in ruling.fulfilled}
        self.game.rulings.fulfilled = sum(1 << obsession for obsession in obsessions)
        if not self._last_roll:
            self.feed.add("ruling", "No roll is needed.")
        self._cast(
            Throw(
                lambda: outlook.close_deed(self.game),
                lambda _: (None, "A dull stretch. Your die for the nap:"),
                lambda _: self._ask_for_deed(),
            )
        )

    def _call_time(self) -> None:
        rules.end(self.game, state.TIME)

    def _on_answered(self, words: str) -> None:
        if self.now.phase == BIDDING:
            self._settle_auction(lambda: rules.settle_control(self.game), self._ask_for_deed)
        elif self.now.phase == SPENDING:
            self._undo.clear()
            self._roll_challenge(())
        else:
            if self.game.story.following == CHALLENGE:
                skills = self.sheet(self._active).skills
                self.notes.approach = skills[self.turn % len(skills)]
            else:
                outlook.declare_deed(self.game)
            self.notes.said = words
            self.feed.add("speech", words, self._active)

    def _roll_challenge(self, faces: Faces) -> None:
        unnamed, covered = len(self.scenario.skills) - 1, self._is_covered(self._active)
        self._roll(
            lambda: rules.roll_challenge(self.game, unnamed, covered),
            lambda: open_round(self.now, ACTING),
            faces,
        )

    def _ask_for_deed(self) -> None:
        """A human just speaks up. The question stands in case a bot has, or takes, the seat."""
        self._last_roll, self.notes.said, self.notes.approach = None, "", ""
        if self._stage == "deed":
            outlook.ask_for_deed(self.game)

    def decide(self, seat: int, agent: Agent) -> int:
        outlook.expect(self.game, self.length)
        return super().decide(seat, agent)

    def deed_of(self, seat: int, choice: int) -> tuple[str, str] | None:
        if self.now.phase != ACTING:
            return None
        if self.game.story.following == CHALLENGE:
            return "copes", ""
        if not choice:
            return "moves_on", ""
        is_bots_own = self._began_as_bot[seat] and self.people[seat].kind == "bot"
        return "tries", self.view(seat).leads[OWN_STEP].text if is_bots_own else PRIVATE_DEED

    def _question(self, seat: int) -> Prompt | None:
        prompt = None if self.now.phase == ACTING else super()._question(seat)
        if prompt and self.is_hosts_to_answer(seat):
            prompt["seems_up_to"] = self.view(None).voices[seat].most_willpower
        return prompt

    def bot_prompt(self, seat: int) -> Prompt | None:
        prompt = super()._question(seat)
        if prompt and self.now.phase == ACTING and self.game.story.following == CHALLENGE:
            return prompt | {"choices": [{"value": 0, "label": "Meet the GM's challenge"}]}
        return prompt

    def payoffs(self) -> list[float]:
        return [float(uncompiled(payoff)(self.game, seat)) for seat in range(len(self.people))]

    def cue(self, seat: int) -> str:
        is_up = seat == self._active and self._stage == "deed"
        return "You are in control. Tell the GM what John does." if is_up else ""

    def _scene(self, view: JohnView) -> str | None:
        if view.active is None or self.is_over:
            return None
        if not self.game.story.described:
            return "John opens his eyes."
        return self.notes.scene or "John is up and about."

    def _counts(self, view: JohnView) -> list[Tag]:
        naps = [tag(counted(view.naps, "nap"))] if view.naps else []
        return [tag(f"deed {self.game.story.deeds + 1} of about {self.length}"), *naps]

    def _words_for(self, event: Event) -> list[str]:
        plain = _PLAIN_WORDS.get(event["event"])
        return super()._words_for(event) if plain is None else plain

    def secret_cards(self) -> list[Card]:
        cards = []
        for seat in range(len(self.people)):
            # Not even the GM sees a bid before the others do.
            card, sheet = self.own_card(seat, shows_bid=False), self.sheet(seat)
            assert card
            times = sheet.points // sheet.level
            card["tags"].append(tag(f"fulfilled \N{MULTIPLICATION SIGN}{times}"))
            cards.append(card)
        return cards

    def _console(self) -> dict[str, Any]:
        stage = self._stage
        obsessions = [self.sheet(x).obsession for x in range(len(self.people))]
        always = {"stage": stage, "obsessions": obsessions, "scorers": self._scorers()}
        if stage == "wait":
            return always
        seat = self._active
        is_bot = self.people[seat].is_bot_run
        return always | {
            "stage": "wait" if is_bot and self.waiting else stage,
            "is_bot": is_bot,
            "said": self.notes.said,
            "reminder": self._reminder(seat) if is_bot and self.notes.said else "",
            "skills": self.sheet(seat).skills,
            "skilled": self._is_covered(seat),
            "failed": bool(self.game.rulings.failed),
        }

    def _reminder(self, seat: int) -> str:
        """What the bot in control would whisper to the GM."""
        lead = self.view(seat).leads[OWN_STEP]
        if self.notes.approach:
            return f"My approach is {self.notes.approach}. See if that covers it."
        if self.game.story.following != OWN_STEP:
            return f"I am looking for a chance to {lead.text}."
        if lead.steps_done + 1 == lead.level:
            return f"If this works, it counts for me: “{lead.obsession}”. It takes {lead.skill}."
        step = f"step {lead.steps_done + 1} of {lead.level}"
        return f"This is {step} toward “{lead.obsession}”. It takes {lead.skill}."
