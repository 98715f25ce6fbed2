"""Trained agents: their files, and how they choose."""

import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import save_file

from johnville import agents
from johnville.agents.network import POLICY_FILE, NetworkAgent, read_tensors
from johnville.engine.errors import JohnvilleError
from johnville.envs.game import find_game

from support.play import batch, legal
from support.runs import untrained


@pytest.fixture
def path(game, tmp_path):
    untrained(game).save(tmp_path / POLICY_FILE)
    return tmp_path / POLICY_FILE


def test_a_saved_policy_loads_from_its_file_or_folder_and_plays_the_same(game, path):
    _, turn = batch(game, 32)
    expected = untrained(game, seed=3).act(*turn[:2]).tolist()
    for name in (path, str(path), path.parent, str(path.parent)):
        assert agents.load(name, game, seed=3).act(*turn[:2]).tolist() == expected


def test_a_run_folder_plays_where_torch_is_not_installed(game, path):
    script = f"""
import sys
class NoTorch:
    def find_spec(name, path, target=None):
        if name == "torch":
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, NoTorch)
from johnville.arena.match import play_match
print(play_match({game!r}, [sys.argv[1]], games=4, options={{"players": 4}}).games > 0)
"""
    done = subprocess.run([sys.executable, "-c", script, path.parent], capture_output=True)
    assert done.stdout == b"True\n", done.stderr


def test_it_samples_from_the_softmax_over_legal_actions_rather_than_take_the_best(game):
    spec, (_, turn) = find_game(game), batch(game, 1)
    first, second, *_ = legal(turn.action_mask[0])
    bias = np.where(turn.action_mask[0], -50, 500).astype(np.float32)
    bias[[first, second]] = 200 + np.log([0.75, 0.25])
    weight = np.zeros((spec.observation.size, len(bias)), np.float32)
    rows = [np.repeat(column[:1], 4000, axis=0) for column in turn[:2]]
    actions = NetworkAgent(spec, 0, [(weight, bias)]).act(*rows)
    assert set(actions.tolist()) == {first, second}
    assert (actions == first).mean() == pytest.approx(0.75, abs=0.03)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda tensors, header: header.update(game="chess"), "was trained for chess"),
        (lambda tensors, header: header.update(layout="0"), "another layout"),
        (lambda tensors, header: header.update(format="3"), "reads up to format 2"),
        (lambda tensors, header: header.clear(), "is not a Johnville policy"),
        (lambda tensors, header: tensors.pop("1.bias"), "damaged"),
        (lambda tensors, header: tensors.update({"1.weight": tensors["0.weight"]}), "damaged"),
        (lambda tensors, header: tensors["0.weight"].fill(np.nan), "damaged"),
        (lambda tensors, header: tensors["0.weight"].fill(np.inf), "damaged"),
    ],
)
def test_a_foreign_or_damaged_policy_is_refused(game, path, change, message):
    tensors, header = read_tensors(path)
    change(tensors, header)
    save_file(tensors, path, header or None)
    with pytest.raises(JohnvilleError, match=message):
        agents.load(path, game)


def test_weights_that_were_overwritten_in_place_are_refused(game, path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)
    with pytest.raises(JohnvilleError, match="do not match its checksum"):
        agents.load(path, game)


@pytest.mark.parametrize("kept", [0, 20, -20])
def test_a_file_that_is_cut_short_is_refused(game, path, kept):
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(JohnvilleError, match="damaged, or is not a safetensors file"):
        agents.load(path.parent, game)
