"""The `heuristic` Voice and its styles. It puts a price, in points, on Willpower and on control."""

from typing import Annotated

from pydantic import Field

from johnville.agents.scripted import decide_rows
from johnville.engine.dice import Stream, draw, uniform
from johnville.engine.john.dealing import BUILD_COUNT
from johnville.engine.john.rules import SKILLED_TARGET, UNSKILLED_TARGET
from johnville.engine.john.state import LEADS, MAX_LEVEL
from johnville.engine.kernel import entry, kernel
from johnville.engine.schema import Schema
from johnville.engine.structs import Array, Float64, Floats, Ints, Masks, dtype_of
from johnville.envs.core.layout import unscaled
from johnville.envs.john.actions import BID, CHOOSE, FOLLOW, MOVE_ON, SPEND
from johnville.envs.john.observation import UNITS, Lead, Observation

_LAYOUT = dtype_of(Observation)

# They bound its loops. Under a human GM, naps can take Willpower past the observation's range.
_MOST_WILLPOWER, _MOST_STEPS = 127, MAX_LEVEL + 1


class Style(Schema):
    price: Annotated[Float64, Field(ge=0.02, le=1.5, description="Points per Willpower, at first")]
    price_decay: Annotated[Float64, Field(ge=0, le=2, description="How it falls as time runs out")]
    price_scarcity: Annotated[Float64, Field(ge=0, le=2, description="How it rises as I run low")]
    level_appeal: Annotated[Float64, Field(ge=0, le=1.5, description="The power of level in worth")]
    control: Annotated[Float64, Field(ge=0, le=2.5, description="The worth of control as such")]
    waking: Annotated[Float64, Field(ge=0, le=2.5, description="The same, before a scene is set")]
    errand: Annotated[Float64, Field(ge=0, le=2, description="The worth of any success")]
    stumble: Annotated[Float64, Field(ge=-0.5, le=2, description="The cost of failing an errand")]
    errand_bid: Annotated[Float64, Field(ge=0, le=2, description="What I bid for a good errand")]
    wander: Annotated[Float64, Field(ge=-0.5, le=1, description="The worth of moving on")]
    bid_share: Annotated[Float64, Field(ge=0, le=2, description="The share of worth that I bid")]
    bid_noise: Annotated[Float64, Field(ge=0, le=4, description="The spread of my bids")]
    spend_appeal: Annotated[Float64, Field(ge=0, le=5, description="Liking for a sure roll")]
    spite: Annotated[Float64, Field(ge=0, le=3, description="What a rival's point costs me")]
    spite_bid: Annotated[Float64, Field(ge=0, le=2, description="What I bid to spoil a lead")]
    suspicion: Annotated[Float64, Field(ge=0, le=1, description="Fear of leads nobody has shown")]


@entry
def script(seen: Floats, masks: Masks, style: Array[Style], dice: Array[Stream], out: Ints) -> None:
    decide_rows(seen, masks, style, dice, out, _LAYOUT, _decide)


@kernel
def _decide(seen: Observation, legal: int, style: Style, dice: Stream) -> int:
    if seen.evening.choosing:
        return CHOOSE + draw(dice, BUILD_COUNT)
    willpower = unscaled(seen.own.willpower, UNITS.own.willpower, _MOST_WILLPOWER)
    price = style.price * (seen.evening.time_left + 0.02) ** style.price_decay
    price *= (9 / (willpower + 1)) ** style.price_scarcity
    if seen.evening.bidding:
        return BID + _bid(seen, style, dice, willpower, price)
    if seen.evening.spending:
        return SPEND + _plan(seen, seen.attempt, style, willpower, price)[1]
    action, best = MOVE_ON, style.wander
    for slot in range(LEADS):
        worth = _plan(seen, seen.leads[slot], style, willpower, price)[0]
        if worth > best:
            action, best = FOLLOW + slot, worth
    return action


@kernel
def _bid(seen: Observation, style: Style, dice: Stream, willpower: int, price: float) -> int:
    threat, errand = 0.0, 0.0
    for slot in range(LEADS):
        lead = seen.leads[slot]
        threat = max(threat, _threat(lead))
        if lead.level and not lead.mine:
            errand = max(errand, _errand(seen, lead, style, 0, price)[0] - style.wander)
    keeping = (style.control if seen.leads[0].level else style.waking) + style.spite_bid * threat
    # Bid up while the prize, pursued with the Willpower that is left, is still worth the bid.
    bid, nerve = 0, style.bid_noise * (uniform(dice) - 0.5)
    while bid < min(willpower, int(seen.summary.richest * UNITS.summary.richest) + 1):
        prize = style.errand_bid * errand
        if seen.own_lead.mine:
            prize = max(prize, _plan(seen, seen.own_lead, style, willpower - bid - 1, price)[0])
        if style.bid_share * (keeping + prize) < (bid + 1 + nerve) * price:
            break
        bid += 1
    return bid


@kernel
def _plan(
    seen: Observation, lead: Lead, style: Style, willpower: int, price: float
) -> tuple[float, int]:
    """What following a lead to its end is worth, and what to spend on its next step."""
    if not lead.mine:
        return _errand(seen, lead, style, willpower, price)
    steps = unscaled(lead.steps_left, UNITS.leads.steps_left, _MOST_STEPS)
    if steps > seen.evening.beats_left * UNITS.evening.beats_left:
        return 0.0, 0
    later_unskilled = int(lead.unskilled_left * UNITS.leads.unskilled_left) - (not lead.skilled)
    worth, spend = (lead.level * UNITS.leads.level) ** style.level_appeal, 0
    # Backwards from the last step, which has first call on the Willpower.
    for step in range(steps - 1, -1, -1):
        skilled = lead.skilled > 0 if step == 0 else step > later_unskilled
        to_be_sure = (SKILLED_TARGET if skilled else UNSKILLED_TARGET) - 1
        # Each point adds a sixth, so it pays to spend either nothing or all that helps.
        spend = min(willpower, to_be_sure) if style.spend_appeal * worth / 6 > price else 0
        willpower -= spend
        worth = _odds(skilled, spend) * worth - spend * price / max(style.spend_appeal, 1)
    return worth, spend


@kernel
def _errand(
    seen: Observation, lead: Lead, style: Style, willpower: int, price: float
) -> tuple[float, int]:
    """The same for another's lead. Success may turn up my own, and failure spoils a rival's."""
    fear = style.spite * (lead.wanted + style.suspicion)
    gift = fear * lead.level * UNITS.leads.level * lead.last_step
    success = (0 if seen.own_lead.mine else style.errand) - gift
    failure = style.spite * _threat(lead) - style.stumble
    to_be_sure = (SKILLED_TARGET if lead.skilled else UNSKILLED_TARGET) - 1
    spend = min(willpower, to_be_sure) if (success - failure) / 6 > price else 0
    odds = _odds(lead.skilled > 0, spend)
    return odds * success + (1 - odds) * failure - spend * price, spend


@kernel
def _threat(lead: Lead) -> float:
    """The points that a rival may get from a lead that is left standing."""
    return 0.0 if lead.mine or not lead.level else lead.wanted * lead.level / lead.steps_left


@kernel
def _odds(skilled: bool, spend: int) -> float:
    return min(1.0, (7 + spend - (SKILLED_TARGET if skilled else UNSKILLED_TARGET)) / 6)
