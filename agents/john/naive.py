"""The `naive` Voice. It is the yardstick for published figures, so its play never changes."""

from typing import Any

from johnville.agents.scripted import decide_rows
from johnville.engine.dice import Stream, draw
from johnville.engine.john.dealing import BUILD_COUNT
from johnville.engine.john.state import LEADS
from johnville.engine.kernel import entry, kernel
from johnville.engine.structs import Array, Floats, Ints, Masks, dtype_of
from johnville.envs.john.actions import BID, CHOOSE, FOLLOW, MOVE_ON, SPEND
from johnville.envs.john.observation import UNITS, Observation

_LAYOUT = dtype_of(Observation)


@entry
def script(seen: Floats, masks: Masks, style: Array[Any], dice: Array[Stream], out: Ints) -> None:
    decide_rows(seen, masks, style, dice, out, _LAYOUT, _decide)


@kernel
def _decide(seen: Observation, legal: int, style: Any, dice: Stream) -> int:
    willpower, own = int(seen.own.willpower * UNITS.own.willpower), seen.own_lead
    if seen.evening.bidding:
        wish = 0 if not own.mine else 2 if own.steps_left < own.level else 1
        return BID + min(wish, willpower)
    if seen.evening.spending:
        return SPEND + (0 if seen.attempt.skilled else min(2, willpower))
    if seen.evening.choosing:
        return CHOOSE + draw(dice, BUILD_COUNT)
    for slot in range(LEADS):
        if seen.leads[slot].mine:
            return FOLLOW + slot
    return MOVE_ON
