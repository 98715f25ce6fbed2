"""An Intern's choices, each with its odds or with what it would cost."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from johnville.engine.board import Choice, tag
from johnville.engine.dice import PERCENT
from johnville.engine.internville import state
from johnville.engine.internville.board import job_offer
from johnville.engine.internville.boss import SURPRISE_PENALTY
from johnville.engine.internville.events import SECRETS
from johnville.engine.internville.jobs import ADJUSTMENTS, FINAL_STRIKE
from johnville.engine.internville.view import InternView, InternvilleView, JobView
from johnville.engine.prose import listed
from johnville.table.game.screens import Stake
from johnville.table.internville.rolls import Attempt, outcome_named

HANG_BACK: Choice = {
    "value": 0,
    "label": "Hang back",
    "tags": [tag("no roll"), tag("counts as a failure", "bad")],
}

_OUTCOME_TAGS = {
    "success": tag("succeeds", "good"),
    "fail": tag("fails"),
    "learn": tag("fails, but earns a tick", "secret"),
    "extra_hard": tag("Fails Extra Hard", "bad"),
}
_ADJUSTMENTS = {0: "Keep the roll", 1: "Move it up", -1: "Move it down"}


def jobs(view: InternvilleView, seat: int) -> list[Choice]:
    """The simulated Boss's, with the odds for all that the seat knows of its Intern."""
    offered = view.encounter.jobs if view.encounter else []
    return [_job(job, view.interns[seat], view) for job in offered]


def abilities(view: InternvilleView, seat: int) -> list[Choice]:
    """Under a human Boss: whatever the Intern is known to be better at, and then the rest."""
    intern, up_to = view.interns[seat], view.options.extra_hard_up_to
    secrets = {name: getattr(intern, name) for name in SECRETS.values()}
    found = {name: x.candidates[0] for name, x in secrets.items() if x and x.revealed}
    known = [x for x in (*found.values(), *intern.training) if x not in intern.weaknesses]
    rows: list[Choice] = []
    for ability in dict.fromkeys(known):
        marks = [name for name in found if found[name] == ability]
        attempt = Attempt(intern.training.get(ability, 0), "talent" in marks, "passion" in marks)
        label = f"{ability} +{attempt.ticks}" if attempt.ticks else ability
        tags = [tag(name.capitalize(), "secret") for name in marks]
        odds = attempt.odds({0: 1}, up_to)
        rows.append({"value": 0, "label": label, "tags": tags, "odds": odds})
    return [*rows, {"value": 0, "label": "Anything new", "odds": Attempt().odds({0: 1}, up_to)}]


def opening(view: InternvilleView) -> str:
    """What is special about an encounter's first try, while that is still to come."""
    pacing = view.scenario.pacing
    if not (view.encounter and view.encounter.is_opening):
        return ""
    worth, risk = pacing.opening_worth, pacing.surprise_percent
    features = [f"counts as {worth} if it succeeds"] * (worth > 1)
    features += [f"has a {risk}% risk of a surprise penalty"] * (risk > 0)
    return f"The first try {listed(features)}." if features else ""


def eagerness(bids: Sequence[int]) -> list[Stake]:
    def stake(bid: int) -> str:
        if bid == bids[-1]:
            return "You go first, unless you tie and lose the roll-off."
        if bid:
            return f"You go first if nobody bids more than {bid}. A tie is rolled off."
        return "You can go first only if nobody else is eager."

    return [{"figure": "", "text": stake(bid)} for bid in bids]


def adjustment(choice: int, total: int, view: InternvilleView) -> Choice:
    step = ADJUSTMENTS[choice]
    outcome = outcome_named(total + step, view.options.extra_hard_up_to)
    label = f"{_ADJUSTMENTS[step]}: {total + step}"
    return {"value": choice, "label": label, "tags": [_OUTCOME_TAGS[outcome]]}


def setback(choice: int, ability: str, intern: InternView) -> Choice:
    ticks = intern.training.get(ability, 0)
    label, cost = {
        state.TICK: (f"Erase a tick of {ability}", f"+{ticks} becomes +{ticks - 1}"),
        state.WEAKNESS: (f"Make {ability} a Weakness", "you can never try it again"),
        state.STRIKE: (
            "Take a Strike",
            f"that makes {intern.strikes + 1}, and at {FINAL_STRIKE} you are out",
        ),
    }[choice]
    return {"value": choice, "label": label, "tags": [tag(cost, "bad")]}


def _job(job: JobView, intern: InternView, view: InternvilleView) -> Choice:
    ticks = intern.training.get(job.ability, 0)
    choice = job_offer(job, ticks)
    tags = choice["tags"]
    if not intern.standing:
        return choice
    if job.ability in intern.weaknesses:
        return choice | {"tags": [*tags, tag("Weakness", "bad")]}
    penalties, up_to = _penalties(job, view), view.options.extra_hard_up_to
    passion, talent = (getattr(intern, name).candidates for name in SECRETS.values())
    attempt = Attempt(ticks, talent == [job.ability], passion == [job.ability])
    for name, candidates, lucky in (
        ("Passion", passion, replace(attempt, passion=True)),
        ("Talent", talent, replace(attempt, talent=True)),
    ):
        if job.ability in candidates:
            success = lucky.odds(penalties, up_to)[0]["percent"]
            hope = f"? Then {success}% success" if success else "?"
            tags.append(tag(name + hope * (len(candidates) > 1), "secret"))
    return choice | {"tags": tags, "odds": attempt.odds(penalties, up_to)}


def _penalties(job: JobView, view: InternvilleView) -> Mapping[int, float]:
    assert view.encounter
    surprise = view.encounter.is_opening * view.scenario.pacing.surprise_percent / PERCENT
    return {job.penalty: 1 - surprise, job.penalty + SURPRISE_PENALTY: surprise}
