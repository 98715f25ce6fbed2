import numpy as np
import pytest
import torch
from torch import nn

from johnville.agents.from_torch import from_torch
from johnville.engine.errors import JohnvilleError
from johnville.envs.game import find_game


def test_a_copied_network_gives_the_same_logits_or_is_refused(game):
    torch.manual_seed(0)
    spec = find_game(game)
    first, last = nn.Linear(spec.observation.size, 8), nn.Linear(8, len(spec.actions.names))
    network, seen = nn.Sequential(first, nn.ReLU(), last), torch.rand(5, spec.observation.size)
    copied = from_torch(game, network).logits(seen.numpy())
    assert np.allclose(copied, network(seen).detach(), atol=1e-5)
    for wrong in (nn.Sequential(first, nn.Tanh(), last), nn.Sequential(first), "a network"):
        with pytest.raises(JohnvilleError):
            from_torch(game, wrong)
