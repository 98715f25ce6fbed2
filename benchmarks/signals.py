"""What a team earns in `one-letter` when it is silent, when it signals, and when it is told."""

from dataclasses import asdict
from string import ascii_uppercase
from typing import Annotated, Any

import typer

from johnville.scripts.common import AsJson, out, print_json

TEAMS = ("heuristic", "champion", "signaller")


def signals(
    games: Annotated[int, typer.Option(min=2, help="Games for each figure.")] = 30_000,
    seed: Annotated[int, typer.Option(min=0, help="The same for every team.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Compare teams in Internville's one-letter, and in a copy whose letters tell the secrets."""
    import numpy as np

    from johnville import agents
    from johnville.agents.lineup import play_games
    from johnville.arena.stats.intervals import mean_of
    from johnville.envs.config import Config

    untold = Config.of("internville", {"scenario": "one-letter"})
    told = Config.of("internville", {"scenario": with_own_letters(untold.scenario.model_dump())})
    report = {}
    for name in TEAMS:
        found = {}
        for label, config in ("untold", untold), ("told", told):
            team = [agents.load(name, "internville", seed)] * config.options.players
            rewards = play_games(config, team, games, seed).reward[:, 0]
            found[label] = mean_of(rewards, np.arange(games))
        report[name] = {label: asdict(each) for label, each in found.items()}
        if not as_json:
            figures = (f"{x.mean:.3f} ±{x.margin:.3f} {label}" for label, x in found.items())
            out.print(f"{name}: {', '.join(figures)}")
    if as_json:
        print_json(report)


def with_own_letters(scenario: dict[str, Any]) -> dict[str, Any]:
    """The same setting, with a different letter in front of each ability."""
    pairs = zip(ascii_uppercase, scenario["abilities"], strict=False)
    renamed = {ability: f"{letter}. {ability}" for letter, ability in pairs}
    for encounter in scenario["encounters"]:
        for job in filter(None, (*encounter["jobs"], encounter["avoid"])):
            job["ability"] = renamed[job["ability"]]
    return scenario | {"abilities": list(renamed.values())}
