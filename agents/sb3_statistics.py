"""The statistics by which `VecNormalize` scaled what a model saw. The model's file lacks them."""

import pickle
import re
from pathlib import Path
from typing import Any

import numpy as np
from stable_baselines3.common.vec_env import VecNormalize

from johnville.engine.errors import JohnvilleError
from johnville.envs.game import GameSpec

_SHARED_NAMES = ("vecnormalize.pkl", "vec_normalize.pkl", "*/vecnormalize.pkl")


class Statistics(VecNormalize):
    """A `VecNormalize` with no environment, which unlike that one can be pickled for a worker."""

    def __init__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def __reduce__(self) -> tuple[Any, ...]:
        return Statistics, (vars(self),)


def statistics_for(model: Path, data: dict[str, Any], game: GameSpec) -> Statistics | None:
    """None if the model saw the game's own observations. `data` is what its file holds."""
    last = data.get("_last_obs")
    if last is not None and _is_raw(last, game):
        return None
    named = _named_for(model)
    for path in filter(Path.is_file, named):
        return _read(path, data)
    if last is None:
        # Loading a model with an environment drops its last observation. This key is then the
        # only sign left, and only on-policy algorithms keep it for `VecNormalize` alone.
        if data.get("_last_original_obs") is None or "buffer_size" in data:
            return None
    else:
        # A file with such a name may be another model's, unless they were saved at the same step.
        for path in sorted(path for name in _SHARED_NAMES for path in model.parent.glob(name)):
            statistics = _read(path, data)
            seen = statistics.normalize_obs(statistics.old_obs)
            if np.array_equal(_features(seen), _features(last)):
                return statistics
    raise JohnvilleError(
        f"{model} was trained on scaled observations, and would play badly on the game's own. "
        f"Save the statistics of its VecNormalize as {named[0]}. If another wrapper scaled them, "
        "write an agent that does the same, and name it as module:attribute."
    )


def _named_for(model: Path) -> list[Path]:
    """Our own name for the file, then `CheckpointCallback`'s."""
    stem = model.name.removesuffix(".zip")
    stems = [f"{stem}_vecnormalize", re.sub(r"_(\d+_steps)$", r"_vecnormalize_\1", stem)]
    return [model.with_name(f"{each}.pkl") for each in stems if each != stem]


def _features(seen: Any) -> Any:
    return seen["observation"] if isinstance(seen, dict) else seen


def _is_raw(seen: Any, game: GameSpec) -> bool:
    """Centring a feature takes its lowest value out of bounds, and many are at their lowest."""
    space, features = game.observation.space(), _features(seen)
    return bool(((features >= space.low) & (features <= space.high)).all())


def _read(path: Path, data: dict[str, Any]) -> Statistics:
    try:
        statistics = pickle.loads(path.read_bytes())
    except Exception as error:  # Unpickling a damaged file can raise anything.
        raise JohnvilleError(f"{path} is damaged ({error}).") from None
    if (
        not isinstance(statistics, VecNormalize)
        or statistics.observation_space != data["observation_space"]
    ):
        raise JohnvilleError(f"{path} is not a saved VecNormalize for this model's observations.")
    return Statistics(vars(statistics))
