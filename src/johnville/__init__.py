"""Tabletop games as multi-agent environments. Importing this package registers their ids."""

import multiprocessing

import gymnasium
import pettingzoo

__version__ = "0.2.0"

GAMES = ("john", "internville")


def _register(game: str) -> None:
    env_id, module = f"johnville/{game}-v0", f"johnville.envs.{game}_v0"
    pettingzoo.register("aec", env_id, f"{module}:env")
    pettingzoo.register("parallel", env_id, f"{module}:parallel_env")
    # The environment makes both checks itself, and a wrapper would hide `action_masks`.
    gymnasium.register(
        env_id,
        entry_point="johnville.agents.solo:SoloEnv",
        vector_entry_point="johnville.agents.solo:SoloVectorEnv",
        kwargs={"game": game},
        order_enforce=False,
        disable_env_checker=True,
    )


for _game in GAMES:
    _register(_game)

# A worker that a notebook starts, as SubprocVecEnv does, repeats none of its imports. But each new
# process is sent these settings as a pickle, and loading a function of ours imports the package.
getattr(multiprocessing.current_process(), "_config", {})["johnville"] = _register
