"""Internville under a human Boss, whose taps become calls of the referee."""

import random
from statistics import fmean
from typing import Any

from johnville.agents.base import Agent
from johnville.engine.errors import JohnvilleError
from johnville.engine.events import Event
from johnville.engine.internville import clues, jobs, rules, state
from johnville.engine.internville.scenario import Encounter as WrittenEncounter
from johnville.engine.internville.state import ACTING, PASSION, READY, TALENT
from johnville.engine.internville.view import InternvilleView
from johnville.engine.rounds import ask, open_round
from johnville.engine.schema import name_key
from johnville.engine.seats import members_of
from johnville.engine.structs import blank
from johnville.table.commands import CloseEncounter, Encounter, Job, LoneJob, NoRoll, Ruling
from johnville.table.hosted import Faces, Mark
from johnville.table.internville import vocabulary
from johnville.table.internville.outlook import Notes, lay_out
from johnville.table.internville.secrets import SecretKeeping
from johnville.table.limits import MAX_ENCOUNTERS
from johnville.table.play import Seating
from johnville.table.refusals import NOT_NOW, require
from johnville.table.screens import Board, Card, Choice, Prompt, tag

# When the Boss marks nothing, a bot weighs as many abilities as an encounter usually offers.
_SHORTLIST = 5
_RESULTS = {"overcome": state.OVERCOME, "avoided": state.AVOIDED, "lost": state.LOST}
_ENDINGS = {"all_out": "There are no Interns left.", "called": "The Boss calls it a day."}


class HostedInternville(SecretKeeping):
    notes: Notes

    def _set_up(self, seating: Seating) -> None:
        self.notes, self._log.rows = Notes(), 0
        self.scenario = vocabulary.with_room(self.setting)
        self.tables.games["story"] = blank(state.Story)
        self.game.story.slot = state.NOTHING
        # The referee matches letters by the setting's list, which a written secret is not on.
        self.game.setup.same_letter = False
        rules.clear_table(self.game)
        self._fill_seats()

    @property
    def _active(self) -> int:
        return int(self.game.public.active)

    @property
    def _stage(self) -> str:
        return {READY: "between", ACTING: "turn"}.get(int(self.now.phase), "wait")

    def _rule(self, ruling: Ruling) -> None:
        match ruling, self._stage:
            case Job(amend=True), _ if self._last_roll:
                self._amend_job(ruling, self._last_roll[0])
                return
            case Job(amend=False), "turn":
                self._roll_job(ruling, ())
                return
            case Encounter(), "between":
                self._open_encounter(ruling)
            case LoneJob(seat=seat), "between":
                require(
                    seat in members_of(self.game.public.standing), "that Intern is not in play."
                )
                self.game.public.active = seat
                self.feed.add("ruling", f"{self.names[seat]} faces a Job alone.")
                self._ask_for_job()
            case NoRoll(hangs_back=True), "turn":
                self._hang_back()
            case NoRoll(), "turn":
                self.feed.add("ruling", f"No roll is needed: {self.names[self._active]} does it.")
                self._close_turn()
            case CloseEncounter(result=result), "turn" if self.notes.encounter:
                self._close_encounter(_RESULTS[result])
            case _:
                raise JohnvilleError(NOT_NOW)
        self._last_roll = None

    def _open_encounter(self, ruling: Encounter) -> None:
        number = self.game.public.encounters + 1
        require(number <= MAX_ENCOUNTERS, f"a game has at most {MAX_ENCOUNTERS} encounters.")
        suits = tuple(dict.fromkeys(map(self.setting.ability_number, ruling.suits)))
        self.notes = Notes(ruling.name or f"Encounter {number}", suits)
        rules.open_encounter(self.game)
        if self.now.phase == ACTING:
            self._ask_for_job()

    def _ask_for_job(self, barred: frozenset[int] = frozenset()) -> None:
        """A human just speaks up. The question stands in case a bot has, or takes, the seat."""
        self.notes.declared, self.notes.said, self.notes.barred = None, "", barred
        open_round(self.now, ACTING)
        ask(self.now, self._active, (2 << len(self.setting.abilities)) - 1)

    def _amend_job(self, ruling: Job, mark: Mark) -> None:
        before = self._game_at(mark).public
        training = vocabulary.training_number(self.setting, mark.scenario, ruling.training, before)
        is_allowed = jobs.may_attempt(before.interns[before.active], training)
        require(is_allowed, "that is a Weakness, but the die is already rolled.")
        self._roll_job(ruling, self._rewind_roll())

    def _roll_job(self, ruling: Job, faces: Faces) -> None:
        game, seat, declared = self.game, self._active, self.notes.declared
        training = vocabulary.training_number(
            self.setting, self.scenario, ruling.training, game.public
        )
        if not jobs.may_attempt(game.public.interns[seat], training):
            weakness = self.scenario.abilities[training]
            self.feed.add("ruling", f"{self.names[seat]} cannot: {weakness} is a Weakness.")
            self._last_roll = None
            self._ask_for_job(self.notes.barred | ({declared} if declared is not None else set()))
            return

        def roll() -> None:
            self.scenario = vocabulary.naming(self.scenario, training, ruling.training)
            self._note_clue(PASSION, ruling.passion, training)
            self._note_clue(TALENT, ruling.talent, training)
            jobs.roll_job(game, training, ruling.passion, ruling.talent, ruling.penalty)

        self.notes.ruled = {"sheet": self._active_sheet(), "job": ruling.model_dump()}
        open_round(self.now, ACTING)
        self._roll(roll, self._close_job, faces)

    def _note_clue(self, secret: int, applies: bool, training: int) -> None:
        seat, listed = self._active, len(self.setting.abilities)
        known, actual = self.game.story.clues[seat], int(self.game.sheets[seat].secrets[secret])
        if applies and actual >= listed:
            known.candidates[secret] = 0
        elif applies or not self.game.public.interns[seat].revealed[secret]:
            clues.note_attempt(known, secret, actual if applies else training, applies)

    def _on_answered(self, words: str) -> None:
        game, phase = self.game, self.now.phase
        if self.is_picking:
            self._take_secrets()
        elif phase == state.INITIATIVE:
            self._settle_auction(lambda: rules.settle_initiative(game), self._ask_for_job)
        elif phase != ACTING:
            (jobs.adjust_roll if phase == state.ADJUSTING else jobs.take_setback)(game)
            self._close_job()
        elif choice := int(self.now.choice[self._active]):
            self.notes.declared, self.notes.said = choice - 1, words
            self.feed.add("speech", words, self._active)
        else:
            self._hang_back()

    def _close_job(self) -> None:
        if self.now.phase == ACTING:
            success = bool(self.game.public.job.outcome == state.SUCCESS)
            self.notes.successes += success
            self.notes.failures += not success
            self._close_turn()

    def _hang_back(self) -> None:
        rules.hang_back(self.game)
        self._close_turn(self.notes.hung_back + 1)

    def _close_turn(self, hung_back: int = 0) -> None:
        game, self.notes.hung_back = self.game, hung_back
        if self.notes.encounter and game.public.standing:
            rules.pass_turn(game)
            self._ask_for_job()
        elif self.notes.encounter:
            self._close_encounter(state.LOST)
        else:
            rules.close_scene(game, False)
            self._begin_afresh()

    def _close_encounter(self, result: int) -> None:
        rules.close_encounter(self.game, result, False)
        self._begin_afresh()

    def _begin_afresh(self) -> None:
        self.notes = Notes()
        if not self.is_over:
            self._fill_seats()

    def _call_time(self) -> None:
        rules.end(self.game, state.CALLED)

    def decide(self, seat: int, agent: Agent) -> int:
        if self.is_picking:
            return super().decide(seat, agent)
        abilities, before = self._options_of(seat), self.tables.games.tobytes()
        lay_out(self.game, self.setting, self.notes, abilities, self.length)
        try:
            choice = super().decide(seat, agent)
        finally:
            self._load(before)
        return abilities[choice - 1] + 1 if choice and self.now.phase == ACTING else choice

    def _options_of(self, seat: int) -> list[int]:
        public = self.game.public
        if self.now.phase in (state.ADJUSTING, state.SETBACK):
            return [int(public.job.training)]
        listed = range(len(self.setting.abilities))
        occasion = int(public.encounters) if self.notes.encounter else -self.turn
        suits = self.notes.suits or random.Random(occasion).sample(listed, _SHORTLIST)
        allowed = (x for x in suits if jobs.may_attempt(public.interns[seat], x))
        return [x for x in allowed if x not in self.notes.barred]

    def deed_of(self, seat: int, choice: int) -> tuple[str, str] | None:
        if self.now.phase != ACTING or not choice:
            return None
        ability, written = self.setting.abilities[choice - 1], self._written()
        for job in written.jobs if written else ():
            if self.setting.ability_number(job.ability) == choice - 1:
                return "tries", f"{job.text} ({ability})"
        return "tries", f"solve this with {ability}"

    def _written(self) -> WrittenEncounter | None:
        """The setting's own encounter, if the Boss took one."""
        name = name_key(self.notes.encounter or "")
        return next((x for x in self.setting.encounters if name_key(x.name) == name), None)

    def _question(self, seat: int) -> Prompt | None:
        return None if self.now.phase == ACTING else super()._question(seat)

    def bot_prompt(self, seat: int) -> Prompt | None:
        if self.now.phase != ACTING:
            return super().bot_prompt(seat)
        named = {0: "Hang back"} | {
            x + 1: self.setting.abilities[x] for x in self._options_of(seat)
        }
        choices: list[Choice] = [{"value": x, "label": label} for x, label in named.items()]
        title = "Which ability do you try?"
        return {"seat": seat, "kind": "list", "title": title, "detail": "", "choices": choices}

    def move_name(self, choice: int) -> str:
        is_job = self.now.phase == ACTING and choice
        return f"job_{choice - 1}" if is_job else super().move_name(choice)

    def payoffs(self) -> list[float]:
        """A human Boss has no finale and no set length, so all weigh alike, and pay at the end."""
        worths = [_RESULTS[x["result"]] / state.OVERCOME for x in self.events_of("result")]
        return [fmean(worths) if worths and self.is_over else 0.0] * len(self.people)

    def cue(self, seat: int) -> str:
        is_up = seat == self._active and self._stage == "turn" and not self.throw
        return "It is your turn. Tell the Boss what you try, or hang back." if is_up else ""

    def _show_encounter(self, view: InternvilleView, board: Board) -> None:
        notes, written = self.notes, self._written()
        if notes.encounter and not self.is_over:
            board["scene"], board["detail"] = notes.encounter, written.text if written else ""
            board["tags"] = [
                tag(f"encounter {self.game.public.encounters} of about {self.length}"),
                tag(f"{notes.successes} succeeded", "good"),
                tag(f"{notes.failures} failed", "bad"),
            ]

    def _words_for(self, event: Event) -> list[str]:
        match event["event"]:
            case "encounter":
                return [f"A new encounter: {self.notes.encounter}."]
            case "job":
                tried = f"{self.sheets()[event['seat']]['name']} tries {event['ability']}."
                return [" ".join([tried, *super()._words_for(event)])]
            case "result":
                return [f"The encounter is {event['result']}."]
            case "end":
                return [_ENDINGS[event["reason"]]]
            case _:
                return super()._words_for(event)

    def secret_cards(self) -> list[Card]:
        sheets = self.sheets()
        return [self._card(x, sheets.get(seat)) for seat, x in enumerate(self.view(None).interns)]

    def _active_sheet(self) -> dict[str, Any]:
        sheet, intern = self.sheets()[self._active], self.view(None).interns[self._active]
        secrets = {key: sheet[key] for key in ("seat", "passion", "talent")}
        return {**secrets, "training": intern.training, "weaknesses": intern.weaknesses}

    def _console(self) -> dict[str, Any]:
        stage, notes = self._stage, self.notes
        return {
            "stage": "wait" if stage == "turn" and self.due_bots() else stage,
            "abilities": self.setting.abilities,
            "most_suits": state.MAX_JOBS,
            "max_penalty": state.MAX_PENALTY,
            "in_encounter": bool(notes.encounter),
            "standing": members_of(self.game.public.standing),
            "encounters": [
                {"name": x.name, "suits": [self.setting.ability_number(y.ability) for y in x.jobs]}
                for x in self.setting.encounters
            ],
            "sheet": self._active_sheet() if stage == "turn" else None,
            "amendable": self._last_roll and self._last_roll[0].notes.ruled,
            "said": notes.said,
            "declared": None if notes.declared is None else self.setting.abilities[notes.declared],
        }
