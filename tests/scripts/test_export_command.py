from pathlib import Path

import numpy as np
import pytest

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.engine.errors import JohnvilleError
from johnville.envs.config import Config
from johnville.envs.dataset import Dataset
from johnville.envs.transcripts import transcript_of


def test_rows_are_what_the_agent_saw_and_did(game):
    teacher, rows = agents.load("heuristic", game, seed=0), []

    class Watched:
        def act(self, observation, action_mask):
            actions = teacher.act(observation, action_mask)
            rows.extend(zip(observation.copy(), action_mask.copy(), actions, strict=True))
            return actions

    config = Config.of(game, {"record": True})
    tables = play_games(config, [Watched(), teacher, teacher, teacher], 1, seed=0)
    data = Dataset.of(config.game, [transcript_of(tables.record(0))])
    own = next(data.episodes())
    for column, seen in zip(
        (data.observation, data.action_mask, data.action), zip(*rows, strict=True), strict=True
    ):
        assert np.array_equal(column[own], seen)
    for seat, episode in enumerate(data.episodes()):
        assert data.returns[episode][0] == pytest.approx(tables.reward[0, seat])
        assert data.returns[episode] == pytest.approx(data.reward[episode][::-1].cumsum()[::-1])


def test_an_arenas_games_export_with_its_scores(cli, game):
    line = f"arena {game} heuristic naive --games 8 --seed 0 --set players=2 --json"
    match = cli(f"{line} --record games").json
    assert match == cli(line).json
    figures = cli(f"export {game} games --out naive.npz --player naive --json").json
    data = Dataset.load("naive.npz")
    assert (set(data.player), len(data.action)) == ({"naive"}, figures["decisions"])
    assert cli(f"export {game} games --out all.npz --json").json["games"] == match["games"]
    with np.load("all.npz") as plain:
        assert (plain["format"], plain["game"]) == (1, game)
        np.savez("later.npz", **{**plain, "format": 2})
    with pytest.raises(JohnvilleError, match="up to format 1"):
        Dataset.load("later.npz")


def test_bad_exports_get_one_message(cli):
    assert cli("watch john --seed 0 --save game.jsonl").status == 0
    lines = Path("game.jsonl").read_text().splitlines()
    Path("cut.jsonl").write_text("\n".join(lines[:-1]))
    for line, message in [
        ("export john game.jsonl", "say where"),
        ("export john game.jsonl --out game.jsonl", "already there"),
        ("export internville game.jsonl --out x.npz", "not internville"),
        ("export john cut.jsonl --out x.npz", "cut off"),
        ("export john absent --out x.npz", "No such file"),
        ("export john game.jsonl --out x.npz --player nobody", "The players are"),
        ("arena john naive --record games", "needs --games"),
        ("arena john naive --games 1 --record .", "not empty"),
    ]:
        result = cli(line)
        assert (result.status, message in result.err) == (2, True), result.err
    with pytest.raises(JohnvilleError, match="not a file of exported games"):
        Dataset.load("game.jsonl")
