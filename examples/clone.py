"""Clone `heuristic` from its exported games: python examples/clone.py [GAME]"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from common import judge, network

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.envs.config import Config
from johnville.envs.dataset import Dataset
from johnville.envs.transcripts import read_transcripts

GAME = sys.argv[1] if sys.argv[1:] else "john"
GAMES, HELD_OUT, STEPS = 2000, 200, 6000

config = Config.of(GAME, {"record": True, "sheets": "dealt"})
teacher = agents.load("heuristic", GAME, seed=0)
tables = play_games(config, [teacher] * config.options.players, GAMES, seed=0)
with TemporaryDirectory() as folder:
    records = [Path(folder, f"{table}.jsonl") for table in range(GAMES)]
    for table, path in enumerate(records):
        tables.record(table).save(path)
    # This is what `johnville export` does.
    Dataset.of(config.game, read_transcripts(config.game, records)).save(f"{folder}/games.npz")
    data = Dataset.load(f"{folder}/games.npz")

torch.manual_seed(0)
seen, legal, actions = map(torch.from_numpy, (data.observation, data.action_mask, data.action))
lessons = int((data.game_number < GAMES - HELD_OUT).sum())
actor = network(seen.shape[1], legal.shape[1], width=128)
optimizer = torch.optim.AdamW(actor.parameters(), weight_decay=0.05)
schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, STEPS)


def logits(rows):
    return actor(seen[rows]).masked_fill(legal[rows] == 0, -1e9)


for _ in range(STEPS):
    rows = torch.randint(lessons, (256,))
    optimizer.zero_grad()
    torch.nn.functional.cross_entropy(logits(rows), actions[rows]).backward()
    optimizer.step()
    schedule.step()

unseen = slice(lessons, None)
clone = (logits(unseen).argmax(1) == actions[unseen]).float().mean().item()
itself = (
    teacher.act(data.observation[unseen], data.action_mask[unseen]) == data.action[unseen]
).mean()
print(f"{GAME}: of {len(actions) - lessons:,} unseen decisions, the clone agrees with {clone:.1%}")
print(f"{GAME}: asked again, the heuristic agrees with {itself:.1%}")
if clone < min(0.9, itself):
    sys.exit("The clone agrees too seldom.")
judge(GAME, actor)
