"""How to play Internville. The figures are the referee's."""

from johnville.engine.internville.jobs import (
    FINAL_STRIKE,
    LEARN_LIMIT,
    SUCCESS_TARGET,
    TALENT_BONUS,
)
from johnville.engine.internville.options import InternvilleOptions
from johnville.engine.internville.scenario import Scenario
from johnville.table.game.guide import Lesson, Role

_WEAKNESS = "With no tick to erase, it becomes a Weakness that you can never try again."
_OUT = f"With {FINAL_STRIKE} Strikes you are out."
_COSTS = {
    "standard": f"Take a Strike, or erase a tick{{}}. {_WEAKNESS} {_OUT}",
    "dangerous": f"Take a Strike. {_OUT}",
    "growth": f"Erase a tick. {_WEAKNESS}",
}


def lessons(options: InternvilleOptions, scenario: Scenario, is_hosted: bool) -> dict[Role, Lesson]:
    lowest, highest = LEARN_LIMIT + 1, options.extra_hard_up_to
    extra_hard = f"exactly {lowest}" if lowest == highest else f"{lowest} to {highest}"
    proviso = " if you have that Training" if options.untrained_setback == "strike" else ""
    cost = _COSTS[options.mode].format(proviso)
    encounters = (
        "Take turns to tell the Boss what you try."
        if is_hosted
        else "Win enough Jobs before too many fail. The last encounter Saves the Day."
    )
    intern = [
        (
            "Goal",
            "You are hopeless would-be heroes, all on one side. Overcome the encounters. "
            f"{encounters} Nobody wins, but your successes are counted.",
        ),
        ("Jobs", f"Roll one die. It takes a {SUCCESS_TARGET}, so you will need some help."),
        (
            "Ticks",
            f"A total of {LEARN_LIMIT} or less fails, but earns a tick of that Training. "
            "Each tick adds 1 from then on.",
        ),
        (
            "Secrets",
            f"Your Talent adds {TALENT_BONUS}. Your Passion lets you move the roll by 1. "
            "You know only their first letters, until you try the right thing.",
        ),
        ("Extra Hard", f"A total of {extra_hard} Fails Extra Hard. {cost}"),
    ]
    boss = [
        (
            "Your part",
            "Run a stock adventure for Interns who are not up to it. Open an encounter, describe "
            "it, and ask each in turn what they try. Nobody wins.",
        ),
        (
            "Jobs",
            "If it might fail, name the Training and tap Roll. Mark the Passion (it moves the "
            f"roll by 1) or the Talent (it adds {TALENT_BONUS}) when one fits. "
            "Add a penalty if it is hard.",
        ),
        (
            "Totals",
            f"{SUCCESS_TARGET} succeeds. {LEARN_LIMIT} or less earns a tick, which adds 1 from "
            f"then on. A total of {extra_hard} Fails Extra Hard, and the table asks what it costs.",
        ),
        (
            "The end",
            "You say when an encounter is Overcome, Avoided or Lost, and when the game ends.",
        ),
    ]
    taught: dict[Role, Lesson] = {"player": {"label": "An Intern", "points": intern}}
    return taught | {"gm": {"label": "The Boss", "points": boss}} if is_hosted else taught
