"""Sorting runs into groups that differ only by seed, and naming each by what sets it apart."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from johnville.agents.recipe import Recipe
from johnville.agents.run_folder import Budget
from johnville.arena.run.entrants import add_labelled
from johnville.arena.sweep.folders import StoredRun
from johnville.engine.errors import require
from johnville.engine.files import read_toml, shipped

# `--resume` adds to what a run has done, which is a little different for each seed.
_BUDGET_TOLERANCE = 0.05
_LONGEST_VALUE = 60

Settings = dict[str, Any]


@dataclass(frozen=True)
class Group:
    options: Settings
    recipe: Settings
    budget: Budget
    runs: list[StoredRun]
    """By seed."""


def named_groups(runs: Sequence[StoredRun]) -> dict[str, Group]:
    groups = _grouped(runs)
    options = _differences([group.options for group in groups])
    budgets = _budget_names([group.budget for group in groups])
    recipes = _recipe_names(runs[0].run.game, [group.recipe for group in groups])
    named: dict[str, Group] = {}
    for group, *parts in zip(groups, recipes, options, budgets, strict=True):
        words = [f"{key}={_spelt(value)}" for part in parts for key, value in part.items()]
        add_labelled(named, " ".join(words) or "all runs", group)
    return named


def differing_options(groups: Sequence[Group]) -> list[str]:
    return list(_differences([group.options for group in groups])[0])


def _grouped(runs: Sequence[StoredRun]) -> list[Group]:
    groups: list[Group] = []
    for each, options in zip(runs, _options_of(runs), strict=True):
        new = Group(options, _learning_keys(each.run.recipe), each.run.budget, [each])
        if group := next((x for x in groups if _are_alike(x, new)), None):
            group.runs.append(each)
        else:
            groups.append(new)
    for group in groups:
        group.runs.sort(key=lambda each: each.run.seed)
        for one, other in pairwise(group.runs):
            require(
                one.run.seed != other.run.seed,
                f"{one} and {other} have the same settings and the same seed, {one.run.seed}, "
                "so they are not independent. Leave one out.",
            )
    return groups


def _options_of(runs: Sequence[StoredRun]) -> list[Settings]:
    """A scenario is known by its contents, since a file can be moved or edited between runs."""
    scenarios: dict[str, Any] = {}
    options = []
    for config in (each.run.config() for each in runs):
        known = (name for name, scenario in scenarios.items() if scenario == config.scenario)
        name = next(known, "") or add_labelled(scenarios, config.options.scenario, config.scenario)
        options.append(config.options.model_dump(mode="json") | {"scenario": name})
    return options


def _learning_keys(recipe: Recipe) -> Settings:
    """The run has its own copy of the options, and checkpoints change nothing that is learned."""
    return recipe.model_dump(mode="json", exclude={"format", "options", "keep_checkpoints"})


def _are_alike(one: Group, other: Group) -> bool:
    is_same_task = (one.options, one.recipe) == (other.options, other.recipe)
    return is_same_task and _are_as_long(one.budget, other.budget)


def _are_as_long(one: Budget, other: Budget) -> bool:
    limits = (one.seconds, other.seconds), (one.decisions, other.decisions)
    return all(math.isclose(a or 0, b or 0, rel_tol=_BUDGET_TOLERANCE) for a, b in limits)


def _budget_names(budgets: Sequence[Budget]) -> list[Settings]:
    """The limits that each has, unless all are the same length."""
    if all(_are_as_long(budgets[0], budget) for budget in budgets):
        return [{} for _ in budgets]
    return [{key: round(float(limit), 1) for key, limit in each if limit} for each in budgets]


def _differences(settings: Sequence[Settings]) -> list[Settings]:
    """Each one's values for the keys on which any two differ."""
    keys = [key for key in settings[0] if any(x[key] != settings[0][key] for x in settings)]
    return [{key: each[key] for key in keys} for each in settings]


def _recipe_names(game: str, recipes: Sequence[Settings]) -> list[Settings]:
    """The keys that differ or, if it is shorter, a shipped recipe and the changes to that."""
    known = {
        name: _learning_keys(read_toml(Recipe, path))
        for name, path in shipped(game, "recipe").items()
    }

    def from_nearest(recipe: Settings) -> Settings:
        ways = ({"recipe": name} | _differences([recipe, x])[0] for name, x in known.items())
        return min(ways, key=lambda way: (len(way), way["recipe"] != "quick"))

    namings = _differences(recipes), [from_nearest(recipe) for recipe in recipes]
    return min(namings, key=lambda names: sum(map(len, names)))


def _spelt(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer():
        return f"{value:,.0f}"
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."
