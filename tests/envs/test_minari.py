"""`./run examples` runs this, where Minari is installed."""

from types import SimpleNamespace

import numpy as np
import pytest

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.engine.errors import JohnvilleError
from johnville.envs.config import Config
from johnville.envs.dataset import Dataset
from johnville.envs.to_minari import to_minari
from johnville.envs.transcripts import transcript_of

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
