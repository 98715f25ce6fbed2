"""Each group's score and learning curves, with intervals across its seeds."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

import numpy as np

from johnville.agents.network import POLICY_FILE
from johnville.agents.policies import load_policy
from johnville.agents.run_folder import Run
from johnville.arena.run.entrants import Entrant
from johnville.arena.run.plan import Limits, Matchup, Plan, fair_share
from johnville.arena.run.runner import Execution, run_plan
from johnville.arena.stats.intervals import Estimate, mean_of
from johnville.arena.sweep.folders import StoredRun
from johnville.arena.sweep.groups import Group, differing_options
from johnville.engine.errors import JohnvilleError
from johnville.engine.prose import listed
from johnville.engine.seeds import spawn

FORMAT = 1

_BASELINE = "naive"


@dataclass(frozen=True)
class AcrossSeeds:
    """A mean, and the ends of its 95% interval. One seed has none."""

    mean: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class SeedResult:
    seed: int
    folder: str
    decisions: int
    games: int
    score: float


@dataclass(frozen=True)
class Curve:
    """A score that the runs logged as they trained."""

    decisions: list[int]
    scores: list[AcrossSeeds]


@dataclass(frozen=True)
class GroupResult:
    name: str
    options: dict[str, Any]
    recipe: dict[str, Any]
    fair_share: float | None
    decisions: int
    """The mean of its runs."""

    score: AcrossSeeds
    runs: list[SeedResult]
    curves: dict[str, Curve]


@dataclass(frozen=True)
class Comparison:
    """`dataclasses.asdict` of this is the command's JSON."""

    format: int
    game: str
    measure: str
    """The reward that every score is a mean of."""

    company: str
    """With whom the final policies were scored."""

    groups: list[GroupResult]
    warnings: list[str]

    @property
    def is_win_share(self) -> bool:
        return all(group.fair_share for group in self.groups)


def compare_groups(
    groups: Mapping[str, Group], games: int, on_progress: Callable[[int, int], None]
) -> Comparison:
    """Play `games` with each run's final policy. `on_progress` is as in `play_match`."""
    limits = Limits.checked({"games": games}, "bad option")
    runs = [each for group in groups.values() for each in group.runs]
    plans = {each.folder: _plan_of(each, limits) for each in runs}
    played = {}
    for number, (folder, plan) in enumerate(plans.items()):
        on_progress(number * games, len(plans) * games)
        played[folder] = _play(plan)
    results = [
        _result_of(name, group, [played[each.folder] for each in group.runs])
        for name, group in groups.items()
    ]
    rewards = {group.options["reward"] for group in results}
    reward = f"Mean {rewards.pop()} reward" if len(rewards) == 1 else "Mean reward"
    options = differing_options(list(groups.values()))
    warning = f"The groups differ in {listed(options)}, so each is scored on a different task."
    game = runs[0].run.config().game
    return Comparison(
        format=FORMAT,
        game=game.name,
        measure="Win share" if all(group.fair_share for group in results) else reward,
        company="in its own team" if game.cooperative else f"among {_BASELINE}",
        groups=results,
        warnings=[warning] if options else [],
    )


def _plan_of(stored: StoredRun, limits: Limits) -> Plan:
    """Each seed has deals of its own, so that the spread across seeds includes their luck."""
    config, name = stored.run.config(), f"the run {stored}"
    game = config.game
    players: dict[str, Any] = {name: load_policy(stored.folder / POLICY_FILE, game, seed=0)}
    among = name if game.cooperative else _BASELINE
    players.setdefault(among, among)
    entrants = [Entrant.of(label, player, game.name) for label, player in players.items()]
    seed = spawn(stored.run.seed, "deals of a comparison").item()
    return Plan(game.name, entrants, [Matchup(config, name, among)], seed, limits)


def _play(plan: Plan) -> tuple[int, Estimate]:
    """How many games were played, and their score."""
    progress = run_plan(plan, Execution(workers=1))
    if progress.failures or progress.tally is None:
        raise JohnvilleError(" ".join(map(str, progress.failures)))
    games = progress.deals * plan.matchups[0].games_per_deal
    return games, progress.tally.estimate(progress.tally.weights([0]))


def _result_of(name: str, group: Group, played: Sequence[tuple[int, Estimate]]) -> GroupResult:
    runs = [each.run for each in group.runs]
    share = fair_share(runs[0].config())
    # Seeds that happen to agree cannot make a mean surer than its games allow.
    least_margin = math.hypot(*(score.margin for _, score in played)) / len(played)
    return GroupResult(
        name=name,
        options=group.options,
        recipe=group.recipe,
        fair_share=share,
        decisions=round(fmean(run.done.decisions for run in runs)),
        score=across_seeds([score.mean for _, score in played], bool(share), least_margin),
        runs=[
            SeedResult(x.run.seed, str(x.folder), x.run.done.decisions, games, score.mean)
            for x, (games, score) in zip(group.runs, played, strict=True)
        ],
        curves={label: _curve_of(runs, label, bool(share)) for label in _logged_by_all(runs)},
    )


def across_seeds(scores: Sequence[float], is_share: bool, least_margin: float = 0) -> AcrossSeeds:
    """Student's interval. A bootstrap of three seeds would be far too narrow."""
    if len(scores) == 1:
        return AcrossSeeds(scores[0])
    estimate = mean_of(np.array(scores), np.arange(len(scores)))
    margin = max(estimate.margin, least_margin)
    estimate = replace(estimate, low=estimate.mean - margin, high=estimate.mean + margin)
    estimate = estimate.within(0, 1) if is_share else estimate
    return AcrossSeeds(estimate.mean, estimate.low, estimate.high)


def _logged_by_all(runs: Sequence[Run]) -> list[str]:
    points = [point for run in runs for point in run.curve]
    return [label for label in points[0].scores if all(label in x.scores for x in points)]


def _curve_of(runs: Sequence[Run], label: str, is_share: bool) -> Curve:
    """At the saves of the shortest run, so that every point has every seed."""
    logs = [{point.decisions: point.scores[label] for point in run.curve} for run in runs]
    decisions = list(min(logs, key=max))
    scores = np.array([np.interp(decisions, list(log), list(log.values())) for log in logs])
    return Curve(decisions, [across_seeds(point, is_share) for point in scores.T.tolist()])
