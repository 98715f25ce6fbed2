"""Everyone is John for a reader: the rules, a Voice's sheet, and what each move means."""

from collections.abc import Sequence
from functools import cache

from johnville.engine.john.options import JohnOptions
from johnville.engine.john.rules import SKILLED_TARGET, UNSKILLED_TARGET
from johnville.engine.john.view import JohnView
from johnville.engine.prose import counted, listed
from johnville.envs.text.prompts import Move

_AIMS = {
    "win": "The most points win.",
    "points": "Score as many points as you can.",
    "margin": "Finish as far ahead of your best rival as you can.",
}
_ALIASES = {
    "follow": ("lead", "follows lead"),
    "bid": ("bidding", "bids"),
    "spend": ("spending", "spends"),
}
_PASSIVE_ALIASES = {
    "bid_0": ("pass", "bid nothing", "bid none"),
    "spend_0": ("spend nothing", "spend none", "spend no Willpower"),
    "move_on": ("moves on", "moving on"),
}


def rules(options: JohnOptions) -> str:
    deeds = (
        "may try the next step toward its own obsession, or move on"
        if options.gm == "freeform"
        else "follows a lead, which is one step toward some obsession, or moves on"
    )
    return (
        f"{options.players} Voices share one man, John. Each has secret skills and a secret "
        "obsession, and scores its level whenever John fulfils it, whoever is in control. "
        "Voices bid Willpower in secret for control, and only the highest bidder pays. "
        f"The Voice in control {deeds}. A step takes a d6 of {SKILLED_TARGET} or more with the "
        f"skill, and {UNSKILLED_TARGET} without; each Willpower spent first adds 1. Bidding "
        "reopens after a failure, an injury, a nap, or a score by the Voice in control. "
        "Play ends when time or all Willpower runs out, or John dies"
        f"{', in which case nobody wins' * options.death_forfeits}. {_AIMS[options.reward]}"
    )


def shows_one_board(options: JohnOptions) -> bool:
    """A freeform GM offers each Voice its own next step."""
    return options.gm != "freeform"


def sheet(view: JohnView, names: Sequence[str]) -> list[str]:
    if not (own := view.sheet):
        return ["It is not written yet."]
    return [
        f"Willpower: {own.willpower}. Points: {own.points}. Skills: {listed(own.skills)}.",
        f"Obsession: {own.obsession} (level {own.level}).",
    ]


def task(view: JohnView, names: Sequence[str]) -> str:
    if view.phase == "spending" and view.sheet:
        covered = view.covered
        if covered is None:
            covered = view.leads[view.following or 0].skill in view.sheet.skills
        target = SKILLED_TARGET if covered else UNSKILLED_TARGET
        return f"Your roll needs {target} or more. How much Willpower do you spend on it?"
    return {
        "choosing": "Choose your number of skills and your obsession's level. "
        "A third skill costs Willpower, and each level is one more step.",
        "bidding": "How much Willpower do you bid for control of John?",
        "acting": "You are in control. What does John do?",
    }[view.phase]


def move(view: JohnView, name: str) -> Move:
    verb, _, number = name.partition("_")
    if verb != "follow" or not view.sheet:
        return Move(name, aliases=aliases(name))
    lead = view.leads[int(number)]
    whose = "your obsession" if lead.obsession == view.sheet.obsession else lead.obsession
    skill = "a skill you have" if lead.skill in view.sheet.skills else "a skill you lack"
    meaning = f"{lead.text} ({whose}, step {lead.steps_done + 1} of {lead.level}; {skill})"
    return Move(name, meaning, (*aliases(name), lead.text))


@cache
def aliases(name: str) -> tuple[str, ...]:
    verb, _, rest = name.partition("_")
    if verb == "skills":
        count, _, level = rest.split("_")
        return (f"{counted(int(count), 'skill')} level {level}",)
    others = (f"{other} {rest}" for other in _ALIASES.get(verb, ()))
    return (*others, *_PASSIVE_ALIASES.get(name, ()))
