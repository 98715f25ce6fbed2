"""How things stand in Internville."""

from collections.abc import Sequence

from johnville.engine.board import Board, Card, Choice, Tag, tag
from johnville.engine.internville.events import SECRETS
from johnville.engine.internville.jobs import FINAL_STRIKE
from johnville.engine.internville.view import InternView, InternvilleView, JobView
from johnville.engine.prose import counted

_STATUS = {
    "passions": "Neighbours are picking Passions",
    "talents": "Neighbours are picking Talents",
    "between": "Between encounters",
    "initiative": "A bid to talk first",
    "acting": "It is {}'s turn",
    "adjusting": "{} may move the roll",
    "setback": "{} Failed Extra Hard",
    "over": "The internship is over",
}


def board_of(view: InternvilleView, names: Sequence[str]) -> Board:
    is_over = view.phase == "over"
    board: Board = {
        "scene": "That is the end." if is_over else "The Interns report for duty.",
        "detail": "",
        "status": _STATUS[view.phase].format(names[view.active or 0]),
        "tags": [],
        "offers": [],
        "active": None if is_over else view.active,
        "cards": [
            intern_card(intern, known_to_all(intern), view.options.mode) for intern in view.interns
        ],
    }
    if encounter := view.encounter:
        encounters = view.scenario.encounters
        board["scene"], board["detail"] = encounter.name, encounters[encounter.number].text
        board["offers"] = [job_offer(job) for job in encounter.jobs]
        board["tags"] = [
            tag(f"encounter {encounter.number + 1} of {len(encounters)}"),
            tag(f"{encounter.successes_needed} more to win", "good"),
            tag(f"{counted(encounter.failures_left, 'failure')} to lose", "bad"),
        ]
    return board


def known_to_all(intern: InternView) -> list[tuple[str, str]]:
    return [
        (name.capitalize(), secret.candidates[0] if secret.revealed else f"{secret.letter}…")
        for name in SECRETS.values()
        if (secret := getattr(intern, name))
    ]


def intern_card(intern: InternView, facts: list[tuple[str, str]], mode: str) -> Card:
    tags = [tag(f"{name} +{ticks}", "good") for name, ticks in intern.training.items()]
    tags += [tag(f"Weakness: {name}", "bad") for name in intern.weaknesses]
    if mode == "growth":
        unit = "success" if intern.successes == 1 else "successes"
        return {"figure": str(intern.successes), "unit": unit, "tags": tags, "facts": facts}
    is_out = intern.strikes == FINAL_STRIKE
    figure = "Out" if is_out else f"{intern.strikes}/{FINAL_STRIKE}"
    return {"figure": figure, "unit": "" if is_out else "Strikes", "tags": tags, "facts": facts}


def job_offer(job: JobView, ticks: int = 0) -> Choice:
    tags: list[Tag] = [tag(f"{job.ability} +{ticks}", "good") if ticks else tag(job.ability)]
    tags += [tag(f"penalty {job.penalty}", "bad")] if job.penalty else []
    tags += [tag("avoids it")] if job.avoids else []
    return {"value": job.slot + 1, "label": job.text[0].upper() + job.text[1:], "tags": tags}
