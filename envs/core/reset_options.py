"""What `reset` takes besides one seed: its `options`, and a list of seeds."""

import difflib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from johnville.engine.errors import JohnvilleError, shown, unknown
from johnville.engine.seeds import seed_or_new
from johnville.envs.config import AdapterOptions, Config

Seeds = int | Sequence[int | None] | None
"""For many tables: one seed for all, or one for each."""

# What some form of environment is made with, besides the game's options and the adapter's.
_OTHER_KEYWORDS = (
    *("game", "opponents", "seat", "tables", "num_envs", "threads"),
    *("patience", "story_lines", "max_episode_steps"),
)


def sheets_in(options: Mapping[str, Any] | None, config: Config) -> Sequence[object] | None:
    """The sheets, if any. Whatever else looks meant for us is refused rather than ignored."""
    if options is None:
        return None
    if not isinstance(options, Mapping):
        raise JohnvilleError("reset's options should be a dict, such as {'sheets': [...]}.")
    sheets = None
    for key, value in options.items():
        if key == "sheets" and not isinstance(value, str):
            sheets = value
        else:
            _require_harmless(key, value, config)
    players = config.options.players
    if sheets is not None and (not isinstance(sheets, Sequence) or len(sheets) != players):
        raise JohnvilleError(f"sheets should be a list of {players}, one per seat.")
    return sheets


def _require_harmless(key: object, value: object, config: Config) -> None:
    """PettingZoo requires that keys which mean nothing to us are accepted."""
    in_force = config.options.model_dump()
    if key in in_force and isinstance(value, str | int | None) and value == in_force[str(key)]:
        return
    ours = ["seed", *in_force, *AdapterOptions.model_fields, *_OTHER_KEYWORDS]
    for meant in difflib.get_close_matches(str(key).lower(), ours, n=1, cutoff=0.8):
        if meant == "seed":
            raise JohnvilleError("the seed is not one of reset's options: call reset(seed=...).")
        if meant == "sheets" and key != meant:
            raise unknown("reset option", key, ["sheets"])
        raise JohnvilleError(
            f"reset cannot set {shown(key)}. Make a new environment with {meant}={shown(value)}. "
            "The only option of reset is a list of sheets."
        )


def seed_of_each(seeds: Seeds, tables: int) -> list[int | None] | None:
    """A list of seeds, checked. None if there is no list, but one seed or none."""
    if not (isinstance(seeds, list | tuple | range) or np.ndim(seeds) == 1):  # type: ignore[arg-type]
        return None
    listed: Any = seeds
    if len(listed) != tables:
        raise JohnvilleError(f"give one seed, or a list of {tables:,}, not of {len(listed):,}.")
    return [None if seed is None else seed_or_new(seed) for seed in listed]
