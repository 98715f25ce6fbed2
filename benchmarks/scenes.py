"""How often a bot's turn uses something in a scene that nobody has tuned for."""

import time
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from johnville.scripts.common import AsJson, out, print_json

# Model-written after the word list and the templates were finished. Tune nothing on them.
SCENES = Path(__file__).with_name("held_out_scenes.txt")


def scenes(
    turns: Annotated[int, typer.Option(min=1, max=20, help="Turns in each scene.")] = 3,
    as_json: AsJson = False,
) -> None:
    """Rehearse a new bot of each game in each of 60 held-out scenes."""
    import johnville
    from johnville.envs.config import Config
    from johnville.table.bots.rehearsal import Rehearsal

    report = {}
    for game in johnville.GAMES:
        config, taken, seconds, hits = Config.for_table(game, {}), [], [], 0
        for seed, scene in enumerate(SCENES.read_text(encoding="utf-8").splitlines()):
            rehearsal = Rehearsal(config, seed)
            start = time.process_time()
            for turn in rehearsal.turns([scene], turns):
                seconds.append(time.process_time() - start)
                taken.append(asdict(turn) | {"scene": scene})
                hits += any(thing["name"] in turn.says for thing in turn.things)
                start = time.process_time()
        # The first scene's turns load the word list, the bank and the engine.
        later = sorted(seconds[turns:])
        median, worst = 1000 * later[len(later) // 2], 1000 * later[-1]
        report[game] = {"share": hits / len(taken), "worst_ms": worst, "turns": taken}
        if not as_json:
            out.print(
                f"{game}: {hits} of {len(taken)} turns use the scene. With the GM's rulings, a "
                f"turn takes {median:.1f} ms of CPU, and at worst {worst:.1f}."
            )
    if as_json:
        print_json(report)
