"""`./run examples` runs this, where Minari is installed."""

from types import SimpleNamespace

import numpy as np
import pytest

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import find_config
from johnville.envs.config import Config
from johnville.envs.dataset import Dataset
from johnville.envs.recording.to_minari import to_minari
from johnville.envs.transcripts import transcript_of

from support.games import FACTS

minari = pytest.importorskip("minari")


def test_minari_reads_back_each_episode(game, tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    config = Config.of(game, {"record": True})
    tables = play_games(config, [agents.load("heuristic", game, seed=0)] * 4, 2, seed=0)
    data = Dataset.of(config.game, [transcript_of(tables.record(table)) for table in (0, 1)])
    with monkeypatch.context() as patch:
        patch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=50_000))
        with pytest.raises(JohnvilleError, match="Make room"):
            to_minari(data, f"{game}/test-v0")
    to_minari(data, f"{game}/test-v0")
    loaded = minari.load_dataset(f"{game}/test-v0")
    for episode, rows in zip(loaded, data.episodes(), strict=True):
        assert np.array_equal(episode.observations["observation"][:-1], data.observation[rows])
        assert np.array_equal(episode.observations["action_mask"][:-1], data.action_mask[rows])
        assert np.array_equal(episode.actions, data.action[rows])
        assert episode.rewards.sum() == pytest.approx(data.returns[rows][0])
        assert episode.terminations.nonzero()[0].tolist() == [len(episode) - 1]
    for name, message in [(f"{game}/test-v0", "already has"), ("../up-v0", "id"), ("a", "id")]:
        with pytest.raises(JohnvilleError, match=message):
            to_minari(data, name)


def test_minari_recovers_an_environment_with_the_games_rules(game, tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    own_file, shipped = tmp_path / "own.toml", FACTS[game].variants[1]["scenario"]
    own_file.write_bytes(find_config(game, "scenario", shipped).read_bytes())
    config = Config.of(game, {"record": True, "players": 3, "scenario": own_file})
    tables = play_games(config, [agents.load("heuristic", game, seed=0)] * 3, 1, seed=0)
    Dataset.of(config.game, [transcript_of(tables.record(0))]).save(tmp_path / "games.npz")
    own_file.unlink()
    to_minari(Dataset.load(tmp_path / "games.npz"), f"{game}/test-v0")

    dataset = minari.load_dataset(f"{game}/test-v0")
    env = dataset.recover_environment()
    assert (env.observation_space, env.action_space) == (
        dataset.observation_space,
        dataset.action_space,
    )
    seen, _ = env.reset(seed=0)
    assert env.view(0).scenario == config.scenario
    np.testing.assert_equal(seen["observation"], dataset[0].observations["observation"][0])
    assert env.step(seen["action_mask"].argmax())[0] in dataset.observation_space
    assert dataset.recover_environment(players=2, opponents="naive").tables.players == 2
