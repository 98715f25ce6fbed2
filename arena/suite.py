"""A benchmark suite: fixed opponents, scenarios, seat counts and deals, so that scores compare."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from johnville import agents
from johnville.arena.run.checkpoint import digest_of
from johnville.arena.run.entrants import DEFAULT_TIMEOUT, Entrant, Entrants, labelled
from johnville.arena.run.guard import Failure
from johnville.arena.run.plan import Limits, Matchup, Plan, fair_share
from johnville.arena.run.progress import Progress
from johnville.arena.run.runner import Execution, run_plan
from johnville.arena.stats.intervals import Estimate
from johnville.arena.suite_file import DEFAULT_SUITE, SELF_PLAY, Suite
from johnville.engine.prose import listed
from johnville.envs.game import find_game

FORMAT = 1

Status = Literal["frozen", "not frozen", "changed since it was frozen"]


@dataclass(frozen=True)
class Entry:
    agent: str
    games: int
    score: Estimate
    """A win share is over the fair one. In a cooperative game, half of this is self-play."""

    parts: dict[str, Estimate]
    """The same among each opponent, and in a cooperative game in self-play."""

    cross_play: Estimate | None = None
    """In a cooperative game with opponents, the mean among them: the other half of the score."""


@dataclass(frozen=True)
class Mark:
    """A score that the suite's file gives, and that no entrant need be able to reach."""

    name: str
    score: float
    parts: dict[str, float]
    cross_play: float | None = None


@dataclass(frozen=True)
class Leaderboard:
    format: int
    game: str
    suite: str
    status: Status
    digest: str
    """Two people's scores compare if this is the same."""

    entries: list[Entry]
    failures: list[Failure]
    warnings: list[str]
    marks: list[Mark]
    quick: bool


def play_suite(
    game: str,
    entrants: Entrants = (),
    suite: str | Path | Suite = DEFAULT_SUITE,
    timeout: float = DEFAULT_TIMEOUT,
    how: Execution | None = None,
    quick: bool = False,
) -> Leaderboard:
    """Score the entrants, or with none, the shipped agents. No score depends on another entrant.

    The quick form plays a twentieth of the deals (25 at least), and has a digest of its own.
    """
    whole = suite if isinstance(suite, Suite) else Suite.read(game, suite)
    chosen = whole.quick() if quick else whole
    named = labelled(entrants or _general_agents(chosen.game))
    plan, digests = _plan(chosen, named, timeout), whole.digests()
    progress = run_plan(plan, how or Execution())
    entries = filter(None, (_entry(name, chosen, plan, progress) for name in named))
    status, warnings = _status(whole, digests)
    return Leaderboard(
        format=FORMAT,
        game=chosen.game,
        suite=chosen.settings.name,
        status=status,
        digest=digest_of(digests | chosen.digests_of_settings()),
        entries=sorted(entries, key=lambda entry: -entry.score.mean),
        failures=progress.failures,
        warnings=warnings + progress.fallback_warnings,
        marks=[_mark(name, figures, chosen) for name, figures in chosen.settings.marks.items()],
        quick=quick,
    )


def _status(suite: Suite, digests: dict[str, str]) -> tuple[Status, list[str]]:
    name, frozen = suite.settings.name, suite.settings.digests
    if frozen is None:
        return "not frozen", [f"The suite {name} is not frozen, so its scores may yet change."]
    changed = [key for key, digest in digests.items() if frozen.get(key) != digest]
    if not changed:
        return "frozen", []
    return "changed since it was frozen", [
        f"These scores do not compare with those published for {name}. "
        f"Changed since it was frozen: {listed(changed)}."
    ]


def _general_agents(game: str) -> list[str]:
    solvers = agents.catalogue.scripts_of(find_game(game)).solvers
    return [name for name in agents.names(game) if name not in (*solvers, "search")]


def _role(opponent: str) -> str:
    """No label holds a no-break space, so this is never also an entrant's."""
    return f"the suite's\N{NO-BREAK SPACE}{opponent}"


def _plan(suite: Suite, named: dict[str, Any], timeout: float) -> Plan:
    opponents = {_role(label): source for label, source in suite.opponents.items()}
    configs, mixes = suite.configs, suite.settings.seats
    # Tables of different sizes count alike once a win share is divided by the fair one.
    matchups = [
        Matchup(config, name, among, 1 / (fair_share(config) or 1) / len(configs) / len(own), seats)
        for config in configs
        for name in named
        for among in [*opponents, *[name] * config.game.cooperative]
        for own in [(1,) if among == name else mixes]
        for seats in own
    ]
    entered = [Entrant.of(name, given, suite.game) for name, given in (named | opponents).items()]
    limits = Limits.checked({"deals": suite.settings.deals, "timeout": timeout}, "bad option")
    return Plan(suite.game, entered, matchups, suite.settings.seed, limits)


def _entry(name: str, suite: Suite, plan: Plan, progress: Progress) -> Entry | None:
    own = {among: number for (agent, among), number in plan.pairs.items() if agent == name}
    tally = progress.tally
    if tally is None or not {name, *own}.isdisjoint(progress.failed):
        return None
    others = [*[name] * (name in own), *map(_role, suite.opponents)]
    parts = {x: tally.weights([own[other]]) for x, other in zip(suite.parts, others, strict=True)}

    def estimate(weights: Any) -> Estimate:
        # Games at different tables have no one variance, of which a share could be removed.
        return replace(tally.estimate(weights), variance_removed=None)

    games = tally.deals * int(plan.games_of_pairs[list(own.values())].sum())
    estimates, among = {label: estimate(each) for label, each in parts.items()}, _cross_play(parts)
    cross_play = None if among is None else estimate(among)
    return Entry(name, games, estimate(_overall(parts)), estimates, cross_play)


def _mark(name: str, figures: dict[str, float], suite: Suite) -> Mark:
    return Mark(name, _overall(figures), {x: figures[x] for x in suite.parts}, _cross_play(figures))


def _cross_play(parts: dict[str, Any]) -> Any:
    """The score without its self-play. None unless there are both halves."""
    among = {label: value for label, value in parts.items() if label != SELF_PLAY}
    return _overall(among) if among and SELF_PLAY in parts else None


def _overall(parts: dict[str, Any]) -> Any:
    """The mean among the opponents, and then the mean of that and of any self-play."""
    among = [value for label, value in parts.items() if label != SELF_PLAY]
    halves = [sum(among) / len(among)] if among else []
    halves += [parts[SELF_PLAY]] if SELF_PLAY in parts else []
    return sum(halves) / len(halves)
