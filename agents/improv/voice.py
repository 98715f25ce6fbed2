"""A Voice that a bot plays under a human GM."""

from functools import cached_property
from itertools import islice
from typing import cast

import numpy as np
from numpy.typing import NDArray

from johnville.agents.improv.player import HostedBot, Idea
from johnville.engine.john.hosted.game import HostedJohn
from johnville.engine.john.rules import SKILLED_TARGET, UNSKILLED_TARGET
from johnville.engine.john.rulings import TRY_STEP
from johnville.engine.john.state import MAX_LEVEL
from johnville.engine.john.view import JohnView, LeadView
from johnville.engine.moves import Declare
from johnville.engine.scenes import Kind, Thing, gaps_of
from johnville.engine.schema import name_key

# After this many of its ideas are refused in one turn, a bot takes the scene to have no opening.
_MOST_REFUSALS = 2
# What a bot does in place of its step: leave, put up a decoy, or ask about the scene.
_OTHER_AIMS = {"leave": 5, "deed": 4, "ask": 1}
# A level 1 obsession is one deed long, so one of its holder's first turns is a decoy.
_TURNS_WITH_A_DECOY = 2
# To weigh obsessions: what a bot spends on a roll, and the cost of the test after a fulfilment.
_USUAL_SPEND = 1
_ROLLS_TO_WIN_JOHN_BACK = 1


class VoiceBot(HostedBot[HostedJohn]):
    skills_are_secret = True

    def states(self) -> NDArray[np.void]:
        return self.game.as_agents_know_it(self.seat, self.has_opening, self._slot)

    def view(self) -> JohnView:
        return self.game.view(self.seat, self._slot)

    def choices(self) -> list[str]:
        if self.game.notes.challenge:
            return ["Meet the GM's challenge"]
        return ["Do something else", *[f"Work toward “{self._step.obsession}”"] * self.has_opening]

    @property
    def has_opening(self) -> bool:
        refused = sum(x.aim == "step" for x in self._refused)
        return refused < _MOST_REFUSALS and self._improviser.has_opening(self._deeds, self.things)

    @property
    def needs_scene(self) -> bool:
        return super().needs_scene and not self.game.notes.challenge

    @property
    def challenge(self) -> str | None:
        sprung = self.game.notes.challenge
        return None if sprung is None else sprung.text or ""

    @property
    def authored_step(self) -> str | None:
        return None if self.is_minding else self._step.text

    def known_things(self) -> tuple[Thing, ...]:
        challenge = self.game.notes.challenge
        return tuple(
            dict.fromkeys([*((challenge and challenge.things) or ()), *self.game.notes.things])
        )

    @cached_property
    def _step(self) -> LeadView:
        return self._steps[self._slot]

    @cached_property
    def _steps(self) -> list[LeadView]:
        return [pursuit.next_step for pursuit in self.game.pursuits(self.seat)]

    @cached_property
    def _slot(self) -> int:
        """Of several obsessions, the one that it pursues: the best that the scene allows."""
        declared, slots = self.game.notes.declared, self.game.slots
        if declared and declared.seat == self.seat:
            return declared.slot
        if len(slots) == 1:
            return 0
        return max(slots, key=lambda slot: (self._is_open(slot), self._worth(slot)))

    def _is_open(self, slot: int) -> bool:
        is_refused = any(x.aim == "step" and x.slot == slot for x in self._refused)
        return not is_refused and self._improviser.has_opening(self._deeds_for(slot), self.things)

    def _worth(self, slot: int) -> float:
        """Its points, for each roll that it is likely to take from here."""
        obsession, sheet = (
            self.game.sheets[self.seat].obsessions[slot],
            self.game.view(self.seat).sheet,
        )
        assert sheet
        left, own = (
            obsession.steps[self._steps[slot].steps_done :],
            set(map(name_key, sheet.skills)),
        )
        spend = min(sheet.willpower // len(left), _USUAL_SPEND)
        targets = (SKILLED_TARGET if name_key(x.skill) in own else UNSKILLED_TARGET for x in left)
        rolls = sum(6 / min(7 - target + spend, 6) for target in targets)
        return obsession.level / (rolls + _ROLLS_TO_WIN_JOHN_BACK)

    @property
    def _refused(self) -> tuple[Declare, ...]:
        return self.game.notes.refused if self.game.active == self.seat else ()

    @cached_property
    def _deeds(self) -> tuple[str, ...]:
        return self._deeds_for(self._slot)

    def _deeds_for(self, slot: int) -> tuple[str, ...]:
        step, stand_in = self._steps[slot], self._improviser.stand_in_steps
        if self.is_minding:
            # The same for every sheet, or the words would tell a person's secret, skill or level.
            return stand_in(1, MAX_LEVEL, "") + stand_in(MAX_LEVEL - 1, MAX_LEVEL, "")
        authored = self.game.sheets[self.seat].obsessions[slot].steps[step.steps_done].deeds
        is_spent = all(template in self._used for template in authored)
        return stand_in(step.steps_done, step.level, step.skill) if is_spent else authored

    def idea(self, choice: int) -> Idea:
        move, frames = super().idea(choice)
        return Idea(move.model_copy(update={"slot": self._slot}), frames)

    def _idea(self, choice: int) -> Idea:
        improviser, things, notes = self._improviser, self.things, self.game.notes
        skills = () if self.is_minding else self.game.sheets[self.seat].skills
        if notes.challenge:
            deed = improviser.meet_challenge(skills, notes.challenge.text or "", things)
            return self._said("deed", "copes", deed)
        aim = "deed" if choice == TRY_STEP else self._other_aim()
        is_step = choice == TRY_STEP and (self.is_minding or not self._is_decoy_due())
        if is_step and (step := improviser.fill(self._deeds, things, self._step.skill)):
            return self._said("step", "tries", step)
        if aim == "deed":
            decoy = None if skills else improviser.fill(self._deeds, things)
            skill = self._chance.choice(skills or ("improvising",))
            return self._said(aim, "tries", decoy or improviser.with_skill(skill, things))
        if aim == "ask":
            return self._said(aim, "asks", improviser.question(things))
        unused = (template for template in self._deeds if template not in self._used)
        wanted = {kind for template in unused for gap in gaps_of(template) for kind in gap}
        missing = cast(list[Kind], sorted(wanted - {thing.kind for thing in things}))
        return self._said(aim, "moves_on", improviser.go_elsewhere(things, missing))

    def _other_aim(self) -> str:
        """Anything that the GM has not just turned down, if there is any."""
        refused = {each.aim for each in self.game.notes.refused}
        aims = [aim for aim in _OTHER_AIMS if aim not in refused] or ["deed"]
        return self._chance.choices(aims, [_OTHER_AIMS[aim] for aim in aims])[0]

    def _is_decoy_due(self) -> bool:
        moves = (entry.move for entry in self.game.log)
        own = (x.aim for x in moves if isinstance(x, Declare) and x.seat == self.seat)
        aims = list(islice((aim for aim in own if aim != "ask"), _TURNS_WITH_A_DECOY))
        turns_left = _TURNS_WITH_A_DECOY - len(aims)
        is_exposed = self._step.level == 1 and turns_left and set(aims) <= {"step"}
        return bool(is_exposed) and self._chance.random() < 1 / turns_left
