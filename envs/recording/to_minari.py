"""Exported games as a local Minari dataset."""

import json
import shutil
import warnings
from typing import Any

import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.spaces import Discrete

from johnville.engine.errors import JohnvilleError, missing_extra, shown
from johnville.envs.core.layout import WAIT
from johnville.envs.dataset import FORMAT, Dataset

# Twice what was measured.
_HDF5_BYTES_PER_EPISODE = 32_000


def require_new_id(dataset_id: str) -> None:
    try:
        import h5py  # noqa: F401
        from minari.dataset.minari_dataset import parse_dataset_id
        from minari.storage import get_dataset_path
    except ImportError as error:
        raise missing_extra("minari", error) from None
    try:
        parse_dataset_id(dataset_id)
    except (TypeError, ValueError):
        raise JohnvilleError(
            f"a Minari id looks like john/heuristic-v0, not {shown(dataset_id)}."
        ) from None
    if get_dataset_path(dataset_id).exists():
        raise JohnvilleError(f"Minari already has {dataset_id}. Name a new version.")


def _require_room(data: Dataset, episodes: int) -> None:
    """HDF5 crashes the process when the disk fills, and leaves half a dataset."""
    from minari.storage import get_dataset_path

    folder = get_dataset_path("")
    arrays = data.observation, data.action_mask, data.action, data.reward
    needed = 2 * sum(array.nbytes for array in arrays) + episodes * _HDF5_BYTES_PER_EPISODE
    if (free := shutil.disk_usage(folder).free) < needed:
        raise JohnvilleError(
            f"the dataset may need {needed:,} bytes, and {folder} has {free:,} free. "
            "Make room, or set MINARI_DATASETS_PATH."
        )


def _env_spec(data: Dataset) -> EnvSpec:
    """What `recover_environment()` makes. It holds the scenario, so it needs no other file."""
    return EnvSpec(
        f"johnville/{data.game.name}-v0",
        entry_point="johnville.agents.solo:ExportedEnv",
        kwargs={"game": data.game.name, "rules": json.loads(data.rules or "{}")},
        order_enforce=False,
        disable_env_checker=True,
    )


def to_minari(data: Dataset, dataset_id: str) -> Any:
    """Minari wants one more observation than actions, so each episode ends with a blank one."""
    require_new_id(dataset_id)
    import minari
    from minari.data_collector import EpisodeBuffer

    game, episodes = data.game, []
    actions = len(game.actions.names)
    blank, only_wait = np.zeros_like(data.observation[:1]), np.eye(1, actions, WAIT, np.int8)
    for rows in data.episodes():
        steps = rows.stop - rows.start
        episodes.append(
            EpisodeBuffer(
                observations={
                    "observation": np.vstack([data.observation[rows], blank]),
                    "action_mask": np.vstack([data.action_mask[rows], only_wait]),
                },
                actions=data.action[rows],
                rewards=data.reward[rows],
                terminations=np.arange(steps) == steps - 1,
                truncations=np.zeros(steps, np.bool_),
            )
        )
    _require_room(data, len(episodes))
    with warnings.catch_warnings():
        # It asks for an author, an address and so on, which are not ours to give.
        warnings.filterwarnings("ignore", ".* is (set to )?None", UserWarning)
        return minari.create_dataset_from_buffers(
            dataset_id,
            episodes,
            env=_env_spec(data),
            observation_space=game.seat_space(),
            action_space=Discrete(actions),
            algorithm_name=", ".join(np.unique(data.player)),
            description=f"{game.env_name}, layout {game.layout_digest}, export format {FORMAT}",
        )
