"""The scripted buyers."""

from typing import Annotated, Any

from pydantic import Field

from johnville.agents.scripted import Scripts, decide_rows
from johnville.engine.dice import Stream
from johnville.engine.kernel import entry, kernel
from johnville.engine.schema import Schema
from johnville.engine.structs import Array, Float64, Floats, Ints, Masks, dtype_of
from johnville.envs.jumble.actions import BID
from johnville.envs.jumble.observation import Observation

_LAYOUT = dtype_of(Observation)


class Style(Schema):
    price: Annotated[Float64, Field(ge=0, le=6, description="Its bid for its own kind")]


@entry
def naive(seen: Floats, masks: Masks, style: Array[Any], dice: Array[Stream], out: Ints) -> None:
    decide_rows(seen, masks, style, dice, out, _LAYOUT, _bid_for_anything)


@entry
def heuristic(
    seen: Floats, masks: Masks, style: Array[Any], dice: Array[Stream], out: Ints
) -> None:
    decide_rows(seen, masks, style, dice, out, _LAYOUT, _bid_for_own_kind)


@kernel
def _bid_for_anything(seen: Observation, legal: int, style: Any, dice: Stream) -> int:
    return BID + 1


@kernel
def _bid_for_own_kind(seen: Observation, legal: int, style: Any, dice: Stream) -> int:
    return BID + int(style.price * seen.own.wants)


SCRIPTS = Scripts(naive=naive, heuristic=heuristic, style=Style)
