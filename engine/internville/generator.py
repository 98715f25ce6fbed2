"""The setting `generated:N`: its letters, Jobs, penalties and length all vary."""

from typing import Any

from johnville.engine.generated import Draws

_ABILITIES = (
    ("Acting", "Alchemy", "Archery", "Arguing"),
    ("Baking", "Bluffing", "Boxing", "Building"),
    ("Charm", "Climbing", "Cooking", "Cunning"),
    ("Dancing", "Digging", "Disguise", "Driving"),
    ("Fencing", "Fishing", "Flattery", "Forgery"),
    ("Haggling", "Healing", "Hiding", "History"),
    ("Magic", "Maps", "Mending", "Music"),
    ("Reading", "Riddles", "Riding", "Running"),
    ("Sailing", "Singing", "Sneaking", "Swimming"),
    ("Talking", "Throwing", "Tinkering", "Tracking"),
)
_TROUBLES = (
    *("locked gate", "toll bridge", "hungry bear", "rising flood", "rival party", "long queue"),
    *("haunted mill", "runaway cart", "suspicious guard", "rope bridge", "angry mob", "deep pit"),
    *("sleeping giant", "lost map", "burning barn", "royal audit"),
)
# How many abilities share each letter.
_LETTER_SIZES = (
    *((3, 3, 3, 3), (4, 4, 4), (4, 3, 3, 2), (4, 4, 2, 2), (3, 3, 3, 2, 2)),
    *((4, 4, 3), (3, 3, 2, 2), (4, 3, 3), (4, 4, 3, 3), (3, 3, 3, 2)),
)


def generate(number: int) -> dict[str, Any]:
    draws = Draws("internville", number)
    sizes = draws.one_of(_LETTER_SIZES)
    letters = zip(draws.sample(_ABILITIES, len(sizes)), sizes, strict=True)
    names = [name for namesakes, size in letters for name in draws.sample(namesakes, size)]
    abilities = draws.sample(names, len(names))
    troubles = draws.sample(_TROUBLES, draws.between(7, 10))
    uses = {name: draws.between(0, 1) for name in abilities}
    encounters = [_encounter(trouble, uses, draws) for trouble in troubles]
    del encounters[-1]["avoid"]
    return {
        "format": 1,
        "title": f"Generated {number}",
        "intro": "The heroes are busy, so the errands fall to you.",
        "abilities": abilities,
        "encounters": encounters,
        "pacing": {
            "finale_needs": draws.between(6, 7),
            "base_stands": draws.between(2, 4),
            "surprise_percent": draws.between(25, 45),
        },
    }


def _encounter(trouble: str, uses: dict[str, int], draws: Draws) -> dict[str, Any]:
    """It leans toward the abilities that have had fewest Jobs, so that none is useless."""
    ranked = sorted(uses, key=lambda name: uses[name] + draws.between(0, 2))
    count = draws.between(4, 5 if len(uses) < 12 else 6)
    chosen, avoids = draws.sample(ranked[:count], count), draws.one_of(ranked[6:])
    jobs: list[dict[str, Any]] = []
    for ability in chosen:
        uses[ability] += 1
        penalty = draws.one_of((0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2)) if len(jobs) > 1 else 0
        jobs.append({"ability": ability, "text": f"deal with the {trouble}", "penalty": penalty})
    return {
        "name": f"The {trouble}",
        "text": f"The way on lies past the {trouble}.",
        "jobs": draws.sample(jobs, len(jobs)),
        "avoid": {"ability": avoids, "text": f"find a way round the {trouble}"},
    }
