"""A match: every entrant sits among each of the others, in every seat, on the same deals."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

from johnville.agents.locks import sole_writer
from johnville.arena.results import FORMAT, Match, Pairing, Standing
from johnville.arena.run.checkpoint import saved_seed
from johnville.arena.run.entrants import DEFAULT_TIMEOUT, Entrant, Entrants, add_labelled, labelled
from johnville.arena.run.plan import Limits, Matchup, Plan, fair_share, require_room
from johnville.arena.run.progress import Progress
from johnville.arena.run.runner import Execution, run_plan, widest_margin
from johnville.arena.stats.payoff_matrix import PayoffMatrix
from johnville.arena.stats.ratings import intransitivities
from johnville.arena.stats.standings import (
    competitive_standings,
    conventions,
    cooperative_standings,
)
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import contents_of, user_path
from johnville.engine.seeds import seed_or_new
from johnville.envs.config import Config

DEFAULT_LIMITS = {"precision": 0.01, "games": 1_000_000}

_BASELINES = ("naive", "heuristic")


def play_match(
    game: str,
    entrants: Entrants,
    games: int | None = None,
    seed: int | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    seats: int = 1,
    precision: float | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    workers: int | None = None,
    ray: str | None = None,
    checkpoint: str | Path | None = None,
    html: str | Path | None = None,
    csv: str | Path | None = None,
    record: str | Path | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> Match:
    """Compare agents on the same deals, and return their standings and each matchup's score.

    Args:
        game: "john" or "internville".
        entrants: Agents, or names for `agents.load`. A dict labels them. A lone one meets `naive`.
        games: How many to play in all matchups together, rounded up to whole deals.
        seed: Makes the match repeatable.
        options: The game's options, such as `{"players": 5}`.
        seats: How many an agent takes at a table of another. With 2 of 4, they are two and two.
        precision: Play until each matchup's 95% interval is within this much of its mean. With
            neither this nor `games`, it is 0.01.
        timeout: The seconds that your own agent has for each answer.
        workers: How many processes play. By default, one for each core.
        ray: The address of a running Ray cluster to play on.
        checkpoint: A file in which progress is saved, and from which the same call resumes.
        html: A new file, for a report as a web page.
        csv: A new file, for a row about each matchup.
        record: A new folder, for each game's record. It needs `games`.
        on_progress: Called with the games played so far, and the number expected in all.
    """
    from johnville.arena.report.files import Reports  # Jinja2 would slow every worker's start.

    saved = None if checkpoint is None else user_path(checkpoint)
    reports = Reports(html, csv, saved)
    given = {"games": games, "precision": precision}
    limits = {key: value for key, value in given.items() if value is not None} or DEFAULT_LIMITS
    plan = plan_match(
        Config.of_rules(game, options or {}, on_illegal="raise"),
        entrants,
        seed_or_new(saved_seed(saved) if seed is None else seed),
        Limits.checked({**limits, "timeout": timeout}, "bad option"),
        seats,
    )
    if limits is DEFAULT_LIMITS and any(each.is_language_model for each in plan.entrants):
        raise JohnvilleError(
            "a language model gets a request for every decision, so say how many: --games N."
        )
    if record is not None and (games is None or precision is not None or ray is not None):
        raise JohnvilleError("--record needs --games, and cannot go with --precision or --ray.")
    is_resumed = bool(saved and saved.exists())
    with nullcontext() if record is None else _records_folder(record, is_resumed) as folder:
        plan = replace(plan, records=folder)
        match = summarise(plan, run_plan(plan, Execution(workers, ray, saved, on_progress)))
    reports.write(match, plan)
    return match


@contextmanager
def _records_folder(given: str | Path, is_resumed: bool) -> Iterator[Path]:
    folder = user_path(given).absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise JohnvilleError(f"cannot record into {given}: {error.strerror}.") from None
    with sole_writer(folder):
        if not is_resumed and contents_of(folder):
            raise JohnvilleError(f"{given} is not empty. Name a new folder.")
        yield folder


def plan_match(
    config: Config, entrants: Entrants, seed: int, limits: Limits, seats: int = 1
) -> Plan:
    require_room(config, seats)
    named, game = labelled(entrants), config.game
    has_company = config.options.players > 1
    if len(named) == 1 and has_company:
        yardstick = next(name for name in _BASELINES if name not in named)
        add_labelled(named, yardstick, yardstick)
    matchups = [
        Matchup(config, agent, among, seats=seats)
        for agent in named
        for among in named
        if (game.cooperative if agent == among else has_company)
    ]
    entered = [Entrant.of(name, given, game.name) for name, given in named.items()]
    return Plan(game.name, entered, matchups, seed, limits)


def summarise(plan: Plan, progress: Progress) -> Match:
    config, sound = plan.matchups[0].config, plan.sound_pairs(progress.failed)
    pairings: list[Pairing] = []
    standings: list[Standing] = []
    warnings: list[str] = []
    if sound and progress.tally:
        payoffs = PayoffMatrix(plan, progress.tally, sound)
        for (agent, among), number in payoffs.numbers.items():
            games = progress.deals * plan.matchups[number].games_per_deal
            pairings.append(
                Pairing(agent, among, games, payoffs.score(payoffs.weights(agent, [among])))
            )
        if config.game.cooperative:
            standings, warnings = cooperative_standings(payoffs), conventions(payoffs)
        else:
            standings, warnings = competitive_standings(payoffs), intransitivities(payoffs)
    if plan.limits.precision and widest_margin(plan, progress) > plan.limits.precision:
        warnings.append("The limit on games came before the precision was reached.")
    paired = (
        [x.behind for x in standings] if config.game.cooperative else [x.score for x in pairings]
    )
    removed = [x.variance_removed for x in paired if x and x.variance_removed is not None]
    return Match(
        format=FORMAT,
        game=plan.game,
        options=config.options.model_dump(),
        seed=plan.seed,
        deals=progress.deals if sound else 0,
        games=progress.deals * plan.games_per_deal(progress.failed),
        fair_share=fair_share(config),
        variance_removed=fmean(removed) if removed else None,
        standings=standings,
        matchups=pairings,
        failures=progress.failures,
        warnings=warnings + progress.fallback_warnings,
        replies=progress.replies,
        seats=plan.matchups[0].seats,
    )
