"""A Voice's roll in words and figures, before the die and after. The referee does the sums."""

from statistics import fmean

from johnville.engine.board import Chance
from johnville.engine.events import Event
from johnville.engine.john.rules import succeeds, target_for
from johnville.engine.kernel import uncompiled
from johnville.table.game.screens import FACES, Stake, chance, percent


def chance_of(spend: int, skilled: bool) -> float:
    return fmean(uncompiled(succeeds)(die, spend, skilled) for die in FACES)


def odds_of(skilled: bool) -> list[Chance]:
    return [chance(chance_of(0, skilled), "unaided", "good")]


def needs(skilled: bool) -> str:
    cover = "A skill covers this" if skilled else "No skill covers this"
    return f"{cover}: it takes a {uncompiled(target_for)(skilled)} or more."


def stake_of(spend: int, skilled: bool) -> Stake:
    odds = chance_of(spend, skilled)
    cost = f"The {spend} Willpower is gone either way." if spend else "It costs nothing."
    if odds < 1:
        text = f"{percent(odds)} to succeed. {cost}"
    elif spend and chance_of(spend - 1, skilled) == 1:
        text = "It cannot fail, but less Willpower would do as well."
    else:
        text = f"It cannot fail, and it costs {spend} Willpower."
    return {"figure": percent(odds), "text": text}


def working_of(roll: Event) -> str:
    """Only the roller's own copy of the event says whether a skill covered it."""
    working = f"die {roll['die']} + {roll['spend']} spent = {roll['die'] + roll['spend']}"
    if "skilled" not in roll:
        return working
    cover = "with your skill" if roll["skilled"] else "with no skill"
    return f"{working}; needs {uncompiled(target_for)(roll['skilled'])} {cover}"
