"""docs/architecture.md says which files a game adds. `third_game` is one, added to a copy here."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT, GAME = Path(__file__).parent.parent, Path(__file__).with_name("third_game")
LAYERS = ("engine", "envs", "agents", "arena", "configs")

TOUR = """
import gymnasium, pettingzoo
from johnville.agents.run_folder import Budget, Run
from johnville.agents.training.trainer import train
from johnville.arena.match import play_match
from johnville.envs import jumble_v0
from johnville.envs.records import Record
from johnville.envs.replay import replay
from pathlib import Path
from pettingzoo.test import api_test, parallel_api_test

api_test(pettingzoo.make("aec", "johnville/jumble-v0", render_mode="ansi"), 50)
env = jumble_v0.env(render_mode="rgb_array")
env.reset(seed=0)
assert env.render().shape == (720, 1280, 3)
parallel_api_test(jumble_v0.parallel_env(players=8), 50)
assert "You collect" in jumble_v0.text_env().reset(seed=0)[0]["buyer_0"]
assert gymnasium.make("johnville/jumble-v0").reset(seed=0)[1]["action_mask"].any()
batch = jumble_v0.batch_env(tables=4, lots=1)
assert batch.step(batch.reset(seed=0).action_mask.argmax(axis=1)).reward.sum().round(6) == 4

api_test(jumble_v0.env(observation="history", players=8), 50)
batch = jumble_v0.batch_env(tables=1, observation="history")
seen = batch.layout.named(batch.reset(seed=0).observation).events
assert seen.kind[:, :3].tolist() == [[1, 2, 0]] * 4
assert seen.values[:, 0, 0].tolist() == [0, 1, 2, 3]

run = train(Run.plan("jumble", Budget(decisions=60_000), seed=0), Path("run"))
match = play_match("jumble", ["run", "random", "naive"], 6000, 0, workers=1, html="page.html")
assert match.score("run", "random").low > match.fair_share
assert "Sold to" in Path("page.html").read_text(encoding="utf-8")

assert not play_match("jumble", ["search@20:heuristic"], 8, 0, workers=1, record="games").failures
assert not replay(Record.load(min(Path("games").iterdir()))).agents
"""


def test_the_page_lists_just_the_files_of_the_third_game():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+/\S*)` \|(.*?)\|", page.partition("## Adding a game")[2], re.M)
    listed = {folder + name for folder, names in rows for name in re.findall("`(.*?)`", names)}
    files = {x.relative_to(GAME).as_posix() for x in GAME.rglob("*.*") if x.suffix != ".pyc"}
    assert listed == {x.replace("jumble", "GAME").replace("village", "NAME") for x in files}


def test_those_files_and_one_name_give_it_environments_training_matches_and_records(tmp_path):
    package = tmp_path / "johnville"
    for layer in LAYERS:
        shutil.copytree(ROOT / layer, package / layer)
    shutil.copytree(GAME, package, dirs_exist_ok=True)
    names = (ROOT / "src" / "johnville" / "__init__.py").read_text(encoding="utf-8")
    (package / "__init__.py").write_text(names.replace("GAMES = (", 'GAMES = ("jumble", '), "utf-8")
    settings = {
        "PYTHONPATH": str(tmp_path),
        "NUMBA_CACHE_DIR": str(tmp_path),
        "NUMBA_BOUNDSCHECK": "1",
    }
    subprocess.run(
        [sys.executable, "-c", TOUR],
        cwd=tmp_path,
        env=os.environ | settings,
        check=True,
        timeout=300,
    )
