"""The scenario `generated:N`: its pacing, its chains and its counts all vary."""

from typing import Any

from johnville.engine.generated import Draws

_SKILLS = (
    *("bluffing", "climbing", "cooking", "dancing", "driving", "haggling"),
    *("lifting", "paperwork", "repairs", "shouting", "small talk", "sneaking"),
)
_PRIZES = (
    *("spoons", "traffic cones", "garden gnomes", "hats", "umbrellas", "pigeons", "door bells"),
    *("trophies", "bicycles", "sandwiches", "statues", "shopping carts", "pianos", "clocks"),
    *("canoes", "mailboxes", "tubas", "ladders"),
)
_STEPS = ("find out who has {}", "get within reach of the {}", "make off with the {}")
_PLACES = (
    *("at a bus stop", "in a hardware store", "on a roof", "in a waiting room"),
    *("at somebody's wedding", "under a bridge", "in a museum", "on a ferry"),
)


def generate(number: int) -> dict[str, Any]:
    draws = Draws("john", number)
    skills = draws.sample(_SKILLS, draws.between(7, 8))
    levels = [level for level in (1, 2, 3) for _ in range(draws.between(4, 5) - (level > 1))]
    obsessions = []
    for level, prize in zip(levels, draws.sample(_PRIZES, len(levels)), strict=True):
        tested = zip(_STEPS[-level:], draws.sample(skills, level), strict=True)
        steps = [{"text": text.format(prize), "skill": skill} for text, skill in tested]
        obsessions.append({"name": f"Collecting {prize}", "steps": steps})
    wounds = draws.between(9, 14)
    return {
        "format": 1,
        "title": f"Generated {number}",
        "intro": "John has the whole day free. You are the Voices, and you each want something.",
        "skills": skills,
        "places": _PLACES,
        "obsessions": obsessions,
        "pacing": {
            "base_beats": draws.between(1, 6),
            "lead_weights": [draws.between(6, 8), draws.between(5, 6), draws.between(4, 5)],
            "partway_percent": draws.between(8, 20),
            "dull_percent": draws.between(35, 55),
            "max_naps": draws.between(3, 4),
            "scrape_percent": draws.between(0, 10),
            "own_lead_percent": draws.between(15, 27),
            "earned_lead_percent": draws.between(85, 100),
            "wound_percent": [wounds, 2 * wounds, 2 * wounds + draws.between(0, 6)],
        },
    }
