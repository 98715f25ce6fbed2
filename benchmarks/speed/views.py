"""The manual's own bots, which read views, in the arena."""

import re
from pathlib import Path
from typing import Any

from benchmarks.speed import peers
from benchmarks.speed.drivers import Case, aec_driver
from benchmarks.speed.in_arena import rates_beside
from johnville.engine.errors import require

MANUAL = Path(__file__).parents[2] / "docs" / "writing-an-agent.md"

_GAMES_IN_MANUAL = ("john", "internville")


def manuals_bot(game: str) -> Any:
    examples = re.findall(
        r"^```python\n(def choose\(.*?)^```", MANUAL.read_text("utf-8"), re.M | re.S
    )
    by_game, defined = dict(zip(_GAMES_IN_MANUAL, examples, strict=True)), dict[str, Any]()
    require(game in by_game, f"the manual has no bot for {game}.")
    exec(by_game[game], defined)
    return defined["choose"]


def arena_and_aec(case: Case, seconds: float) -> list[float]:
    peer = aec_driver(peers.rock_paper_scissors("aec"), case.seed)
    return rates_beside(manuals_bot(case.game), peer, case, seconds)
