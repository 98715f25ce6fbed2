"""Internville for a reader: the rules, an Intern's sheet, and what each move means."""

from collections.abc import Sequence
from functools import cache

from johnville.engine.internville import state
from johnville.engine.internville.events import SECRETS
from johnville.engine.internville.jobs import (
    FINAL_STRIKE,
    LEARN_LIMIT,
    SUCCESS_TARGET,
    TALENT_BONUS,
)
from johnville.engine.internville.options import InternvilleOptions
from johnville.engine.internville.view import InternvilleView, owner_of
from johnville.engine.kernel import uncompiled
from johnville.engine.prose import listed
from johnville.envs.text.prompts import Move

_SETBACKS = {
    "standard": "a tick, a Weakness (an ability barred for good) or a Strike",
    "dangerous": "a Strike",
    "growth": "a tick or a Weakness (an ability barred for good)",
}
_AIMS = {
    "team": "All share one reward: for each encounter overcome, or half as much if it is avoided.",
    "glory": "You earn for the team's encounters, for your own successes and for surviving.",
}
_ALIASES = {
    "hang_back": ("pass", "hold back", "hanging back"),
    "avoid": ("avoid encounter",),
    "keep_roll": ("keep",),
    "roll_up": ("up",),
    "roll_down": ("down",),
    "erase_tick": ("tick",),
    "take_weakness": ("weakness",),
    "take_strike": ("strike",),
}


def rules(options: InternvilleOptions) -> str:
    out = f" {FINAL_STRIKE} Strikes put an Intern out." * (options.mode != "growth")
    return (
        "A team of Interns faces one encounter after another, taking turns to try Jobs. "
        "An encounter needs enough successes before too many failures, and a success on its "
        "first turn counts extra. Under the simulated Boss, hanging back counts as a failure, and "
        "so does the turn of an empty chair, whose Intern is out. A full round of hanging back "
        "loses the encounter. A Job is a d6, plus your ticks of Training in its ability, "
        f"plus {TALENT_BONUS} if that is your Talent, less any penalty. If it is your Passion, "
        "you may then move the total by 1. You know only the first letters of your Passion and "
        f"Talent until you try them. A total of {SUCCESS_TARGET} or more succeeds. One of "
        f"{LEARN_LIMIT} or less fails but earns a tick. Any other up to "
        f"{options.extra_hard_up_to} Fails Extra Hard, which costs {_SETBACKS[options.mode]}."
        f"{out} {_AIMS[options.reward]}"
    )


def shows_one_board(options: InternvilleOptions) -> bool:
    return True


def sheet(view: InternvilleView, names: Sequence[str]) -> list[str]:
    assert view.seat is not None
    own = view.interns[view.seat]
    training = listed([f"{ability} +{ticks}" for ability, ticks in own.training.items()])
    lines = [
        f"Strikes: {own.strikes}. Training: {training or 'none'}. "
        f"Weaknesses: {listed(own.weaknesses) or 'none'}."
    ]
    for name in SECRETS.values():
        if secret := getattr(own, name):
            # Under a human Boss it may be on no list.
            guesses = " or ".join(secret.candidates) or f"a word that starts with {secret.letter}"
            lines.append(f"Your {name.capitalize()} is {guesses}.")
    for number, name in SECRETS.items():
        owner = uncompiled(owner_of)(view.seat, number, len(names))
        if len(names) > 1 and (kept := getattr(view.interns[owner], name)):
            lines.append(f"You know {names[owner]}'s {name.capitalize()}: {kept.candidates[0]}.")
    latest = {event["seat"]: event for event in view.events if event["event"] == "sheet"}
    for seat, seen in latest.items():
        who = "You play" if seat == view.seat else f"{names[seat]} plays"
        lines.append(f"{who} {seen['name']}.")
    return lines


def task(view: InternvilleView, names: Sequence[str]) -> str:
    if view.phase in ("passions", "talents"):
        secret = state.PASSION if view.phase == "passions" else state.TALENT
        owner = names[uncompiled(owner_of)(view.seat or 0, secret, len(names))]
        return f"Pick {owner}'s {SECRETS[secret].capitalize()}. Only its first letter is told."
    if view.phase == "initiative":
        return "How eager are you to go first? The highest bid starts, and bids are free."
    if roll := view.roll:
        if view.phase == "setback":
            return f"Your {roll.ability} Failed Extra Hard. What does it cost you?"
        return f"Your total is {roll.total}, and {roll.ability} is your Passion. Do you move it?"
    return "It is your turn. What do you try?"


def move(view: InternvilleView, name: str) -> Move:
    verb, _, number = name.partition("_")
    if verb in SECRETS.values():
        ability = view.scenario.abilities[int(number)]
        return Move(name, ability)
    for job in view.encounter.jobs if view.encounter else ():
        if name == ("avoid" if job.avoids else f"job_{job.slot}"):
            penalty = f", penalty {job.penalty}" * bool(job.penalty)
            meaning = f"{job.text} ({job.ability}{penalty})"
            return Move(name, meaning, (*aliases(name), job.text, job.ability))
    return Move(name, aliases=aliases(name))


@cache
def aliases(name: str) -> tuple[str, ...]:
    verb, _, number = name.partition("_")
    return (f"bid {number}",) if verb == "eagerness" else _ALIASES.get(name, ())
