"""What the convention of `adaptive` earns, and the mark of the suite `conventions`."""

from dataclasses import asdict, replace
from itertools import combinations
from typing import TYPE_CHECKING, Annotated

import typer

from benchmarks.signals import with_own_letters
from johnville.scripts.common import AsJson, out, print_json

if TYPE_CHECKING:
    from johnville.arena.stats.intervals import Estimate
    from johnville.arena.suite import Entry

MAIN_SETTINGS = (
    *("high-fantasy", "swords-and-sorcery", "cyberpunk", "space-opera"),
    *("supernatural-horror", "swashbuckling", "spy-thriller"),
)
TEAMS = {
    "heuristic": [["heuristic"] * 4],
    "champion": [["champion"] * 4],
    "adaptive": [["adaptive"] * 4],
    "two and two": [
        ["adaptive" if seat in own else "heuristic" for seat in range(4)]
        for own in combinations(range(4), 2)
    ],
}
"""Each one's seatings."""


def conventions(
    games: Annotated[int, typer.Option(min=1, help="About how many for each figure.")] = 30_000,
    held_out: Annotated[int, typer.Option(min=2, max=1000, help="How many such settings.")] = 50,
    seed: Annotated[int, typer.Option(min=0, help="The same for every team.")] = 1,
    mark: Annotated[bool, typer.Option("--mark", help="Measure the suite's mark instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """Compare teams with chosen secrets, in Internville's main settings and in held-out ones."""
    from johnville.engine.generated import HELD_OUT, PREFIX

    if mark:
        figures = {"told its secrets": _told().parts}
    else:
        generated = [f"{PREFIX}{number}" for number in HELD_OUT[:held_out]]
        figures = {
            "main": _rewards([*MAIN_SETTINGS], games, seed, is_sample=False),
            "held out": _rewards(generated, games, seed, is_sample=True),
        }
    if as_json:
        return print_json({k: {x: asdict(y) for x, y in row.items()} for k, row in figures.items()})
    for label, row in figures.items():
        for name, each in row.items():
            out.print(f"{label}, {name}: {each.mean:.3f} ±{each.margin:.3f}")


def _rewards(settings: list[str], games: int, seed: int, is_sample: bool) -> dict[str, "Estimate"]:
    """If the settings are a sample of many, each counts as one draw. Otherwise each game does."""
    import numpy as np

    from johnville import agents
    from johnville.agents.lineup import play_games
    from johnville.arena.stats.intervals import mean_of
    from johnville.engine.seeds import spawn
    from johnville.envs.config import Config

    configs = [Config.of("internville", {"scenario": name}) for name in settings]
    found = {}
    for team, seatings in TEAMS.items():
        loaded = {name: agents.load(name, "internville", seed) for name in seatings[0]}
        tables = [(config, names) for config in configs for names in seatings]
        seeds, each = spawn(seed, "conventions", len(tables)).tolist(), -(-games // len(tables))
        played = (
            play_games(config, [loaded[name] for name in names], each, own_seed)
            for (config, names), own_seed in zip(tables, seeds, strict=True)
        )
        rewards = np.concatenate([x.reward[:, 0] for x in played])
        if is_sample:
            rewards = rewards.reshape(len(configs), -1).mean(axis=1)
        found[team] = mean_of(rewards, np.arange(len(rewards)))
    return found


def _told() -> "Entry":
    """`adaptive` on a copy of the suite whose letters tell every seat its secrets."""
    from johnville.arena.run.runner import Execution
    from johnville.arena.suite import play_suite
    from johnville.arena.suite_file import Suite
    from johnville.envs.config import Config

    suite = Suite.read("internville", "conventions")
    told = {
        label: [
            Config.of("internville", {"scenario": with_own_letters(x.scenario.model_dump())})
            for x in configs
        ]
        for label, configs in suite.scenarios.items()
    }
    copy = replace(suite, scenarios=told)
    return play_suite("internville", ["adaptive"], copy, how=Execution(workers=1)).entries[0]
