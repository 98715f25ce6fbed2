"""Telling which game a scenario is for."""

from pathlib import Path

import johnville
from johnville.engine.errors import JohnvilleError, unknown
from johnville.engine.files import find_config, read_unchecked_toml, shipped
from johnville.engine.generated import generated_number
from johnville.envs.game import find_game


def game_of_scenario(scenario: str | Path) -> str:
    """The game whose scenarios have most keys in common with this one."""
    if generated_number(scenario) is not None:
        raise JohnvilleError(f"both games have {scenario}. `check` takes --game to say which.")
    for game in johnville.GAMES:
        try:
            path = find_config(game, "scenario", scenario)
            break
        except JohnvilleError:
            continue
    else:
        known = (name for game in johnville.GAMES for name in shipped(game, "scenario"))
        raise unknown("scenario", str(scenario), known)
    keys = set(read_unchecked_toml(path))
    fit = {game: len(keys & set(find_game(game).scenario.model_fields)) for game in johnville.GAMES}
    if list(fit.values()).count(max(fit.values())) > 1:
        raise JohnvilleError(
            f"{path} is not a scenario: John's have obsessions, and Internville's have encounters."
        )
    return max(fit, key=fit.__getitem__)
