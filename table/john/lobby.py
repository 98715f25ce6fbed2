"""What the form for a Voice's sheet offers: examples, and what each choice is worth."""

from typing import Any

from johnville.engine.john.rules import THREE_SKILL_WILLPOWER, TWO_SKILL_WILLPOWER
from johnville.engine.john.scenario import Scenario
from johnville.engine.prose import counted

_LEVELS = {1: "easy", 2: "risky", 3: "absurd"}


def sheet_suggestions(scenario: Scenario, house_rules: dict[str, Any]) -> dict[str, Any]:
    """The shortest make the examples, so that they fit a phone."""
    every, cut = scenario.all_obsessions, scenario.pacing.willpower_cut
    levels = [
        {
            "level": level,
            "word": word,
            "worth": counted(level, "point"),
            "example": min((each.name for each in every if each.level == level), key=len),
        }
        for level, word in _LEVELS.items()
    ]
    return {
        "skills": sorted(scenario.skills, key=len),
        "obsessions": [{"name": each.name, "level": each.level} for each in every],
        "levels": levels,
        "willpower": [TWO_SKILL_WILLPOWER - cut, THREE_SKILL_WILLPOWER - cut],
        "each_level": house_rules.get("obsession_per_level", False),
    }
