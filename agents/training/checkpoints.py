"""The weights and Adam's moments in one safetensors file, so that resuming runs no pickle."""

from pathlib import Path

import torch

from johnville.agents.network import read_tensors, write_tensors
from johnville.agents.training.policy import SharedTrunkPolicy
from johnville.engine.errors import JohnvilleError

FORMAT = "1"

_ADAM = ("step", "exp_avg", "exp_avg_sq")


def save_trainer(policy: SharedTrunkPolicy, layout: str, path: Path) -> None:
    tensors = dict(policy.state_dict())
    for name, parameter in policy.named_parameters():
        for moment, value in policy.optimizer.state.get(parameter, {}).items():
            tensors[f"{name}:{moment}"] = value
    arrays = {name: tensor.numpy(force=True) for name, tensor in tensors.items()}
    write_tensors(path, arrays, {"format": FORMAT, "layout": layout})


def load_trainer(policy: SharedTrunkPolicy, layout: str, path: Path) -> None:
    arrays, metadata = read_tensors(path)
    if metadata != {"format": FORMAT, "layout": layout}:
        raise JohnvilleError(f"{path} was saved by a release with another format or layout.")
    tensors = {name: torch.tensor(array) for name, array in arrays.items()}
    try:
        policy.load_state_dict({name: tensors[name] for name in policy.state_dict()})
    except (KeyError, RuntimeError):
        raise JohnvilleError(f"{path} does not fit the network of the run's recipe.") from None
    for name, parameter in policy.named_parameters():
        if f"{name}:step" in tensors:
            policy.optimizer.state[parameter] = {
                key: tensors[f"{name}:{key}"].to(parameter.device) for key in _ADAM
            }
