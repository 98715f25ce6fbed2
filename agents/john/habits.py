"""The habits of John's strangers. Each bids and spends by a simple rule, with its own numbers.

Suites name strangers by number, so a number's habit may never change.
"""

from johnville.engine.dice import Stream, draw, happens
from johnville.engine.generated import HELD_OUT, Draws
from johnville.engine.john.rules import SKILLED_TARGET, UNSKILLED_TARGET
from johnville.engine.kernel import entry, kernel
from johnville.engine.seats import MAX_SEATS, has
from johnville.engine.structs import Array, Floats, Int64, Ints, Masks, Struct, dtype_of
from johnville.envs.core.layout import unscaled
from johnville.envs.core.masks import actions_in
from johnville.envs.john.actions import BID, MAX_WILLPOWER, SPEND
from johnville.envs.john.observation import UNITS, Observation

_LAYOUT = dtype_of(Observation)

FAMILIES = (
    *("flat", "scaled", "copycat", "sniper", "sprinter", "closer", "erratic", "proportional"),
    *("alternator", "possessive", "escalator", "underdog"),
)
FLAT, SCALED, COPYCAT, SNIPER, SPRINTER, CLOSER, ERRATIC, PROPORTIONAL = range(8)
ALTERNATOR, POSSESSIVE, ESCALATOR, UNDERDOG = HELD_OUT_FAMILIES = range(8, 12)

PLANNED, NEVER, CERTAIN, TOKEN = range(4)
"""Ways to spend on a roll: as `heuristic` does, not at all, enough to be sure, or one point."""


class Habit(Struct):
    family: Int64
    stake: Int64
    percent: Int64
    lapse_percent: Int64
    spending: Int64


def habit_of(number: int) -> tuple[int, ...]:
    """The fields of stranger `number`'s `Habit`. Numbers take their families in turn."""
    draws = Draws("john stranger", number)
    families = HELD_OUT_FAMILIES if number in HELD_OUT else range(HELD_OUT_FAMILIES.start)
    return (
        families[number % len(families)],
        draws.between(0, 3),
        draws.between(20, 80),
        draws.one_of((0, 0, 10, 25)),
        draws.one_of((PLANNED, PLANNED, PLANNED, NEVER, CERTAIN, TOKEN)),
    )


@entry
def overrule(
    observations: Floats, masks: Masks, habits: Array[Habit], dice: Array[Stream], actions: Ints
) -> None:
    """Change each of `heuristic`'s bids and spends to what the row's habit makes of it."""
    structs = observations.view(_LAYOUT)
    for row in range(len(actions)):
        seen, habit, legal = structs[row, 0], habits[row], actions_in(masks[row])
        willpower = unscaled(seen.own.willpower, UNITS.own.willpower, MAX_WILLPOWER)
        if seen.evening.bidding and not happens(dice[0], habit.lapse_percent):
            first, amount = BID, _bid(seen, habit, actions[row] - BID, willpower, dice[0])
        elif seen.evening.spending and habit.spending != PLANNED:
            first, amount = SPEND, _spend(seen, habit)
        else:
            continue
        action = first + max(0, min(amount, willpower))
        if has(legal, action):
            actions[row] = action


@kernel
def _bid(seen: Observation, habit: Habit, planned: int, willpower: int, dice: Stream) -> int:
    family, stake, percent = habit.family, habit.stake, habit.percent
    is_early = 100 * seen.evening.time_left > percent
    if family == FLAT:
        return stake
    if family == SCALED:
        return (planned * 3 * percent + 50) // 100 + stake - 1
    if family == COPYCAT:
        return _highest_last_bid(seen) + stake // 2
    if family == SNIPER:
        return stake + willpower * percent // 100 if seen.own_lead.mine else 0
    if family == SPRINTER:
        return planned + stake + 1 if is_early else planned
    if family == CLOSER:
        return 0 if is_early else planned + stake
    if family == ERRATIC:
        return draw(dice, stake + 3) if happens(dice, percent) else 0
    if family == PROPORTIONAL:
        return (willpower * percent + 100) // 200
    if family == ALTERNATOR:
        return 0 if _last_bid(seen.own.last_bid) else stake + 1
    if family == POSSESSIVE:
        return stake + 1 if seen.own.active else min(planned, stake // 2)
    if family == ESCALATOR:
        return 0 if seen.own.active else min(_last_bid(seen.own.last_bid) + 1, stake + 2)
    return planned + stake if seen.own.points < seen.summary.best_points else 0


@kernel
def _spend(seen: Observation, habit: Habit) -> int:
    if habit.spending == CERTAIN:
        return (SKILLED_TARGET if seen.attempt.skilled else UNSKILLED_TARGET) - 1
    return int(habit.spending == TOKEN)


@kernel
def _highest_last_bid(seen: Observation) -> int:
    highest = 0
    for rival in range(MAX_SEATS - 1):
        highest = max(highest, _last_bid(seen.rivals[rival].last_bid))
    return highest


@kernel
def _last_bid(feature: float) -> int:
    return max(unscaled(feature, UNITS.own.last_bid, MAX_WILLPOWER + 1) - 1, 0)
