"""A network trained in another framework, as an agent that plays anywhere without torch."""

from typing import Any

from johnville.agents.network import NetworkAgent
from johnville.engine.errors import JohnvilleError
from johnville.envs.game import find_game


def from_torch(game: str, network: Any, seed: int | None = None) -> NetworkAgent:
    """Copy a torch network into an agent that plays without torch.

    Args:
        game: The game that the network was trained on.
        network: A `Sequential` of `Linear` layers, with a `ReLU` between each two. It takes the
            observation, and gives a logit for each action.
        seed: Makes the agent repeatable. It samples among the legal actions.
    """
    spec = find_game(game)
    modules = list(network.children()) if hasattr(network, "children") else []
    kinds, linear = [type(module).__name__ for module in modules], modules[::2]
    if kinds != ["Linear", "ReLU"] * (len(kinds) // 2) + ["Linear"] or any(
        layer.bias is None for layer in linear
    ):
        raise JohnvilleError(
            "the network should be a Sequential of Linear layers, with biases, and a ReLU between "
            f"each two. It has: {', '.join(kinds) or 'no layers'}."
        )
    wanted = spec.observation.size, len(spec.actions.names)
    found = linear[0].in_features, linear[-1].out_features
    if found != wanted:
        raise JohnvilleError(
            f"a network for {spec.name} has {wanted[0]} inputs and {wanted[1]} outputs, "
            f"not {found[0]} and {found[1]}."
        )
    layers = [(_copied(layer.weight.T), _copied(layer.bias)) for layer in linear]
    return NetworkAgent(spec, seed, layers)


def _copied(tensor: Any) -> Any:
    return tensor.detach().cpu().float().numpy().copy()
