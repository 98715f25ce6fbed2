"""What anyone at the table could work out about an Intern. It uses public facts only."""

from johnville.engine.internville.jobs import TALENT_BONUS, may_attempt
from johnville.engine.internville.state import MAX_PENALTY, TALENT, Clues, Encounter, Intern
from johnville.engine.kernel import kernel

HOPELESS = -MAX_PENALTY - 1


@kernel
def note_attempt(clues: Clues, secret: int, ability: int, matched: bool) -> None:
    """A Job reveals a secret that it matches, so one that reveals nothing rules itself out."""
    candidates = clues.candidates[secret]
    clues.candidates[secret] = 1 << ability if matched else candidates & ~(1 << ability)


@kernel
def note_readiness(clues: Clues, intern: Intern, encounter: Encounter) -> None:
    best, talents = HOPELESS, clues.candidates[TALENT]
    for slot in range(encounter.jobs):
        offer = encounter.offers[slot]
        is_talent = talents == 1 << offer.ability
        bonus = intern.ticks[offer.ability] + TALENT_BONUS * is_talent - offer.penalty
        best = max(best, bonus if may_attempt(intern, offer.ability) else HOPELESS)
    clues.readiness = best
