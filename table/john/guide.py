"""How to play Everyone is John. The figures are the referee's."""

from johnville.engine.john.options import JohnOptions
from johnville.engine.john.rules import (
    NAP_TARGET,
    SKILLED_TARGET,
    THREE_SKILL_WILLPOWER,
    TWO_SKILL_WILLPOWER,
    UNSKILLED_TARGET,
)
from johnville.engine.john.scenario import Scenario
from johnville.table.game.guide import Lesson, Role

_SCORING = "Each time {} is fulfilled, by anyone, you score its level: 1 easy, 2 risky, 3 absurd."


def lessons(
    options: JohnOptions, scenario: Scenario, is_hosted: bool, obsession_per_level: bool = False
) -> dict[Role, Lesson]:
    start = [
        x - scenario.pacing.willpower_cut for x in (TWO_SKILL_WILLPOWER, THREE_SKILL_WILLPOWER)
    ]
    obsessions = "three secret obsessions" if obsession_per_level else "a secret obsession"
    scoring = _SCORING.format("one" if obsession_per_level else "it")
    death = "nobody wins" if options.death_forfeits else "the points stand"
    dies = "he dies" if is_hosted else f"he dies of {scenario.pacing.fatal_wounds} wounds"
    deeds = (
        "tell the GM what John does"
        if is_hosted
        else "pick what John tries. An obsession takes a step for each level"
    )
    voice = [
        (
            "Goal",
            f"You are a Voice in John's head, with {obsessions}. {scoring} The most points win.",
        ),
        (
            "Willpower",
            f"It pays for bids and rolls. You start with {start[0]}, or {start[1]} if you have "
            "a third skill. A nap gives everyone 1.",
        ),
        (
            "Bids",
            "All bid in secret when John wakes, is hurt, fails, or fulfils his Voice's "
            f"obsession. Only the highest pays. If that is you, {deeds}.",
        ),
        (
            "Rolls",
            f"You need {SKILLED_TARGET} on one die with a fitting skill, and {UNSKILLED_TARGET} "
            "without. Each Willpower that you spend first adds 1.",
        ),
        ("The end", f"Willpower or time runs out, or {dies}. If he dies, {death}."),
    ]
    gm = [
        (
            "Your part",
            "You are everyone but John. Say where he wakes, hear what the Voice in control has "
            "him do, and tap your ruling. The table runs the bids and keeps the score.",
        ),
        (
            "Rolls",
            f"If it could fail, tap Skilled (it takes a {SKILLED_TARGET}) when one of that "
            f"Voice's skills fits, or else Unskilled (a {UNSKILLED_TARGET}). "
            "Each Willpower spent adds 1.",
        ),
        (
            "Scores",
            "After each deed, mark every obsession that it fulfilled, whoever was in control. "
            "Each scores its level, from 1 to 3, in secret. The most points win.",
        ),
        (
            "Pace",
            "Hurt starts new bids, as a failure does. In a dull stretch, John naps on a "
            f"{NAP_TARGET} or more, and all gain 1 Willpower.",
        ),
        ("The end", "All Willpower is spent, John dies, or you call time."),
    ]
    taught: dict[Role, Lesson] = {"player": {"label": "A Voice", "points": voice}}
    return taught | {"gm": {"label": "The GM", "points": gm}} if is_hosted else taught
