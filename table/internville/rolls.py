"""A Job's roll in words and figures, before the die and after. The referee does the sums."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from johnville.engine.board import Chance, Tone
from johnville.engine.internville.events import OUTCOMES
from johnville.engine.internville.jobs import (
    ADJUSTMENTS,
    SUCCESS_TARGET,
    TALENT_BONUS,
    outcome_of,
    total_of,
)
from johnville.engine.kernel import uncompiled
from johnville.engine.prose import counted
from johnville.table.game.screens import FACES, chance

# From the best to the worst, which is how a Passion is taken to be used.
_OUTCOMES: dict[str, tuple[str, Tone]] = {
    "success": ("success", "good"),
    "learn": ("tick", "secret"),
    "fail": ("fail", "plain"),
    "extra_hard": ("Extra Hard", "bad"),
}


@dataclass(frozen=True)
class Attempt:
    ticks: int = 0
    talent: bool = False
    passion: bool = False

    def odds(self, penalties: Mapping[int, float], extra_hard_up_to: int) -> list[Chance]:
        """`penalties` holds the chance of each that the Boss may give."""
        shares = dict.fromkeys(_OUTCOMES, 0.0)
        for penalty, weight in penalties.items():
            faces = Counter(self._best(die, penalty, extra_hard_up_to) for die in FACES)
            for outcome, count in faces.items():
                shares[outcome] += weight * count / len(FACES)
        return [
            chance(share, *_OUTCOMES[outcome])
            for outcome, share in shares.items()
            if share or outcome == "success"
        ]

    def _best(self, die: int, penalty: int, extra_hard_up_to: int) -> str:
        total = uncompiled(total_of)(die, self.ticks, self.talent, penalty)
        steps = ADJUSTMENTS if self.passion else (0,)
        reached = {outcome_named(total + step, extra_hard_up_to) for step in steps}
        return next(outcome for outcome in _OUTCOMES if outcome in reached)


def outcome_named(total: int, extra_hard_up_to: int) -> str:
    return OUTCOMES[uncompiled(outcome_of)(total, extra_hard_up_to)]


def working_of(die: int, talent: bool, penalty: int, adjust: int, total: int) -> str:
    """No event counts the ticks. They are what the rest of the sum leaves."""
    ticks = total - adjust - uncompiled(total_of)(die, 0, talent, penalty)
    terms = [f"die {die} + {counted(ticks, 'tick')}"]
    for amount, name in (
        (TALENT_BONUS * talent, "Talent"),
        (-penalty, "penalty"),
        (adjust, "Passion"),
    ):
        if amount:
            sign = "+" if amount > 0 else "\N{MINUS SIGN}"
            terms.append(f"{sign} {abs(amount)} {name}")
    return f"{' '.join(terms)} = {total}; needs {SUCCESS_TARGET}"
