"""The `naive` Intern. It is the yardstick for published figures, so its play never changes."""

from typing import Any

from johnville.agents.scripted import decide_rows
from johnville.engine.dice import Stream, pick
from johnville.engine.internville.state import MAX_JOBS, STRIKE, TICK
from johnville.engine.kernel import entry, kernel
from johnville.engine.seats import has
from johnville.engine.structs import Array, Floats, Ints, Masks, dtype_of
from johnville.envs.internville.actions import ADJUST, EAGERNESS, HANG_BACK, JOB, SETBACK
from johnville.envs.internville.observation import Observation

_LAYOUT = dtype_of(Observation)


@entry
def script(seen: Floats, masks: Masks, style: Array[Any], dice: Array[Stream], out: Ints) -> None:
    decide_rows(seen, masks, style, dice, out, _LAYOUT, _decide)


@kernel
def _decide(seen: Observation, legal: int, style: Any, dice: Stream) -> int:
    if has(legal, HANG_BACK):
        return _best_training(seen, dice)
    if has(legal, EAGERNESS):
        return EAGERNESS
    if has(legal, ADJUST):
        action, best = ADJUST, -2.0
        for choice in range(3):
            outcome = seen.roll.outcomes[choice]
            worth = 2 * outcome.success + outcome.learn - outcome.extra_hard
            if worth > best:
                action, best = ADJUST + choice, worth
        return action
    if has(legal, SETBACK + STRIKE):
        return SETBACK + (TICK if has(legal, SETBACK + TICK) else STRIKE)
    return pick(dice, legal)


@kernel
def _best_training(seen: Observation, dice: Stream) -> int:
    """The Job that it has most ticks for, with ties at random. It never avoids."""
    tied, most = 1 << HANG_BACK, -1.0
    for slot in range(MAX_JOBS):
        offer = seen.offers[slot]
        if offer.possible and offer.ticks >= most:
            tied = (tied if offer.ticks == most else 0) | 1 << (JOB + slot)
            most = offer.ticks
    return pick(dice, tied)
