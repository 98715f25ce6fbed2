"""The learning curve: scoring a policy as it trains, and the picture of those scores."""

import io
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from johnville.agents.base import Agent
from johnville.agents.catalogue import load
from johnville.agents.lineup import first_seat_payoffs
from johnville.agents.run_folder import CurvePoint
from johnville.engine.files import write_whole
from johnville.envs.config import Config

_GAMES = 500
_SEED = 0


def scores_of(agent: Agent, config: Config) -> dict[str, float]:
    """Its mean reward by opponent. The deals are the same every time, to steady the curve."""
    opponents = {
        f"among {name}": load(name, config.game.name, _SEED) for name in ("random", "naive")
    }
    if config.game.cooperative:
        opponents = {"in its own team": agent, "among naive": opponents["among naive"]}
    return {
        label: float(first_seat_payoffs(config, agent, others, _GAMES, _SEED).mean())
        for label, others in opponents.items()
    }


def draw_curve(points: Sequence[CurvePoint], config: Config, path: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    seconds = [point.seconds for point in points]
    for label in points[-1].scores:
        axes.plot(seconds, [point.scores[label] for point in points], marker=".", label=label)
    axes.set(
        title=f"{config.game.env_name}, {config.options.players} seats: "
        f"{points[-1].decisions:,} decisions of self-play",
        xlabel="seconds of training",
        ylabel=f"mean {config.options.reward} reward over {_GAMES} games",
    )
    axes.grid(alpha=0.3)
    axes.legend()
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=120)
    write_whole(path, picture.getvalue())
