"""Playing a plan to its limit."""

from collections.abc import Callable, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass
from pathlib import Path

from johnville.agents.locks import sole_writer
from johnville.arena.run.checkpoint import Checkpoint
from johnville.arena.run.entrants import AgentPool
from johnville.arena.run.guard import EntrantError, Failure
from johnville.arena.run.plan import Plan
from johnville.arena.run.progress import Progress
from johnville.arena.run.workers import Workers
from johnville.engine.files import user_path


@dataclass(frozen=True)
class Execution:
    """How a run is carried out. None of this changes its result."""

    workers: int | None = None
    ray: str | None = None
    checkpoint: str | Path | None = None
    on_progress: Callable[[int, int], None] | None = None
    """Told the games played, and the likely total."""


def run_plan(plan: Plan, how: Execution) -> Progress:
    path = None if how.checkpoint is None else user_path(how.checkpoint)
    with (
        sole_writer(path) if path else nullcontext(),
        closing(plan.agent_pool()) as pool,
        Workers(plan, pool, how.workers, how.ray) as workers,
    ):
        progress, digests = _admit(plan, pool)
        checkpoint = path and Checkpoint(path, plan, digests)
        if checkpoint:
            progress = checkpoint.open(pool) or progress
            if _is_finished(plan, progress):
                return progress
            checkpoint.save(progress)
        while not _is_finished(plan, progress):
            for played, likely in _play_on(plan, progress, workers):
                if checkpoint and checkpoint.is_due:
                    checkpoint.save(progress)
                if how.on_progress:
                    how.on_progress(played, likely)
        if checkpoint:
            checkpoint.save(progress)
    return progress


def widest_margin(plan: Plan, progress: Progress) -> float:
    tally, sound = progress.tally, plan.sound_pairs(progress.failed).values()
    if tally is None:
        return 0
    return max((tally.estimate(tally.weights([number])).margin for number in sound), default=0)


def _admit(plan: Plan, pool: AgentPool) -> tuple[Progress, dict[str, str]]:
    """Load every entrant before any game, so that a misspelt name is found at once."""
    progress, digests = Progress(), {}
    for entrant in plan.entrants:
        try:
            digests[entrant.name] = pool.digest(entrant.name)
        except EntrantError as error:
            progress.leave_out(error.failure)
    return progress, digests


def _play_on(plan: Plan, progress: Progress, workers: Workers) -> Iterator[tuple[int, int]]:
    """Until the end, or an entrant's failure. Yields the games played, and the likely total."""
    per_deal, likely = plan.games_per_deal(progress.failed), _likely_deals(plan, progress)
    skipped = progress.block.pieces if progress.block else 0
    for wave in workers.waves(plan.pieces(progress.deals, skipped, progress.failed)):
        for piece, played in wave:
            if isinstance(played, Failure):
                progress.leave_out(played)
                return
            progress.count(plan, piece, played)
            if piece.is_last:
                if _is_finished(plan, progress):
                    yield progress.deals * per_deal, progress.deals * per_deal
                    return
                likely = _likely_deals(plan, progress)
        block = progress.block
        under_way = block.pieces * block.by_deal.shape[1] if block else 0
        yield progress.deals * per_deal + under_way, likely * per_deal


def _is_finished(plan: Plan, progress: Progress) -> bool:
    if progress.deals >= plan.most_deals(progress.failed):
        return True
    wanted = plan.limits.precision
    return bool(wanted and progress.tally and widest_margin(plan, progress) <= wanted)


def _likely_deals(plan: Plan, progress: Progress) -> int:
    most = plan.most_deals(progress.failed)
    if plan.limits.precision is None:
        return most
    needed = progress.deals * (widest_margin(plan, progress) / plan.limits.precision) ** 2
    return min(max(int(needed), progress.deals + plan.block_after(progress.deals)), most)
