"""Settings from the command line, as changes to a game's options and to a recipe."""

import tomllib
from collections.abc import Mapping
from typing import Any, get_origin

from johnville.agents.recipe import Recipe
from johnville.engine.errors import JohnvilleError, shown, unknown
from johnville.envs.game import GameSpec

_KEYS = [key for key in Recipe.model_fields if key != "format"]


def sort_settings(
    game: GameSpec, settings: Mapping[str, str]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The game's options among `settings`, and the recipe's keys with their values read."""
    options, keys = {}, {}
    for name, text in settings.items():
        if name in game.options.model_fields:
            options[name] = text
        elif name in _KEYS:
            keys[name] = _value(name, text)
        else:
            raise unknown("option or recipe key", name, [*game.options.model_fields, *_KEYS])
    return options, keys


def _value(key: str, text: str) -> Any:
    """A list or a table is written as in TOML. A list of plain items needs only commas."""
    kind = get_origin(Recipe.model_fields[key].annotation)
    if kind is tuple and not text.startswith("["):
        return [item.strip() for item in text.split(",") if item.strip()]
    if kind not in (tuple, dict):
        # An empty value unsets a key such as `start`.
        return None if not text and Recipe.model_fields[key].default is None else text
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        example = "[1, 2]" if kind is tuple else "{name = 1}"
        raise JohnvilleError(
            f"--set {key} takes a TOML value such as {example}, not {shown(text)}."
        ) from None
