"""Playing a plan to its limit. Blocks are counted in order, so workers never change a result."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from johnville.agents.llm.counts import ReplyCounts
from johnville.arena.checkpoint import Checkpoint, Progress
from johnville.arena.entrants import Stable
from johnville.arena.guard import EntrantError, Failure
from johnville.arena.plan import Plan, Played
from johnville.arena.workers import Workers

# With fewer, the spread is so rough that stopping on it would cost coverage.
LEAST_DEALS_FOR_PRECISION = 256

_SECONDS_BETWEEN_SAVES = 1.0


@dataclass(frozen=True)
class Execution:
    """How a run is carried out. None of this changes its result."""

    workers: int | None = None
    ray: str | None = None
    checkpoint: Path | None = None
    on_progress: Callable[[int, int], None] | None = None
    """Told the games played, and the likely total."""


def run_plan(plan: Plan, how: Execution) -> Progress:
    with closing(plan.stable()) as stable, Workers(plan, stable, how.workers, how.ray) as workers:
        progress, digests = _admit(plan, stable)
        checkpoint = how.checkpoint and Checkpoint(how.checkpoint, plan, digests)
        if checkpoint:
            progress = checkpoint.load() or progress
            checkpoint.save(progress)
        saved_at = time.monotonic()
        while not _is_finished(plan, progress):
            blocks = plan.blocks(progress.blocks, progress.deals, progress.failed)
            _count(workers.wave(blocks, progress.failed), plan, progress)
            is_due = time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES
            if checkpoint and (is_due or _is_finished(plan, progress)):
                checkpoint.save(progress)
                saved_at = time.monotonic()
            if how.on_progress:
                per_deal = plan.games_per_deal(progress.failed)
                how.on_progress(progress.deals * per_deal, _likely_deals(plan, progress) * per_deal)
    return progress


def widest_margin(plan: Plan, progress: Progress) -> float:
    tally, sound = progress.tally, plan.sound(progress.failed)
    if tally is None:
        return 0
    return max((tally.estimate(tally.weights([number])).margin for number in sound), default=0)


def _admit(plan: Plan, stable: Stable) -> tuple[Progress, dict[str, str]]:
    """Load every entrant before any game, so that a misspelt name is found at once."""
    progress, digests = Progress(), {}
    for entrant in plan.entrants:
        try:
            digests[entrant.name] = stable.digest(entrant.name)
        except EntrantError as error:
            progress.failures.append(error.failure)
    return progress, digests


def _count(wave: list[Played], plan: Plan, progress: Progress) -> None:
    for played in wave:
        if isinstance(played, Failure):
            # The block is played again without that entrant, as if it had never entered.
            progress.failures.append(played)
            return
        progress.tally = progress.tally + played.tally if progress.tally else played.tally
        for name, counts in played.replies.items():
            progress.replies[name] = progress.replies.get(name, ReplyCounts()) + counts
        progress.blocks += 1
        if _is_finished(plan, progress):
            return


def _is_finished(plan: Plan, progress: Progress) -> bool:
    if progress.deals >= plan.most_deals(progress.failed):
        return True
    wanted = plan.limits.precision
    has_enough = wanted is not None and progress.deals >= LEAST_DEALS_FOR_PRECISION
    return has_enough and widest_margin(plan, progress) <= (wanted or 0)


def _likely_deals(plan: Plan, progress: Progress) -> int:
    most = plan.most_deals(progress.failed)
    if plan.limits.precision is None:
        return most
    needed = progress.deals * (widest_margin(plan, progress) / plan.limits.precision) ** 2
    return min(max(int(needed), progress.deals, LEAST_DEALS_FOR_PRECISION), most)
