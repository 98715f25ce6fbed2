"""The file from which a run carries on after being killed."""

import base64
import hashlib
import json
import time
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from johnville.agents.llm.counts import ReplyCounts
from johnville.arena.run.entrants import AgentPool
from johnville.arena.run.fingerprints import Fingerprint, fingerprint_of
from johnville.arena.run.guard import Failure
from johnville.arena.run.legacy_checkpoint import scoring_otherwise
from johnville.arena.run.plan import Plan
from johnville.arena.run.progress import OpenBlock, Progress
from johnville.arena.stats.intervals import Tally
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import format_version, read_text, write_whole
from johnville.engine.prose import listed
from johnville.engine.schema import Count, Schema

FORMAT = 2

_MAX_BYTES = 100_000_000
_SECONDS_BETWEEN_SAVES = 1.0
# A run of many entrants has a large file, and waits longer.
_MOST_TIME_SAVING = 0.05


class _Saved(Schema):
    format: Annotated[Count, format_version(FORMAT)]
    run: str
    seed: Annotated[Count, Field(ge=0, lt=2**64)]
    records: str | None
    tally: dict[str, Any] | None
    block: dict[str, Any] | None
    failures: list[Failure]
    replies: dict[str, ReplyCounts]
    answers: dict[str, Fingerprint] | None = None
    """Format 1 has none."""

    checksum: str = ""

    def summed(self) -> str:
        left_out = {"checksum", "answers"} if self.format == 1 else {"checksum"}
        return digest_of(self.model_dump(exclude=left_out))


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def saved_seed(path: Path | None) -> int | None:
    return _read(path).seed if path and path.exists() else None


class Checkpoint:
    def __init__(self, path: Path, plan: Plan, agent_digests: dict[str, str]) -> None:
        self._path, self._plan = path, plan
        self._configs = [*{id(each.config): each.config for each in plan.matchups}.values()]
        self._answers: dict[str, Fingerprint] = {}
        # Asking a language model would cost money, so its name and settings must do.
        self._probed = [
            x.name for x in plan.entrants if x.name in agent_digests and not x.is_language_model
        ]
        rules = [(each.options.model_dump(), each.scenario.model_dump()) for each in self._configs]
        limits = plan.limits.model_dump(exclude={"timeout"})
        run = [plan.game, rules, [*plan.pairs], agent_digests, plan.seed, limits]
        seats = [each.seats for each in plan.matchups]
        # One seat is left unsaid, as in the checkpoints that were stored before there was a choice.
        self._run = digest_of(run if set(seats) == {1} else [*run, seats])
        self._records = str(plan.records) if plan.records else None
        self._due = 0.0
        self._models = {x.name for x in plan.entrants if x.is_language_model}

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def open(self, pool: AgentPool) -> Progress | None:
        """The progress so far, if there is any. Call this before `save`."""
        if not self._path.exists():
            self._answers = self._probe(pool, {})
            return None
        saved = _read(self._path)
        if saved.run != self._run:
            raise JohnvilleError(
                f"{self._path} is the checkpoint of another run: the agents, options, limits or "
                "seed differ. Repeat that run's command, or name a new file."
            )
        if self._records not in (None, saved.records):
            raise JohnvilleError(
                f"the games so far in {self._path} were not recorded into {self._records}. "
                "Repeat that run's command, or name a new file."
            )
        tally = Tally(**_unpacked(saved.tally)) if saved.tally else None
        block = OpenBlock(**_unpacked(saved.block)) if saved.block else None
        progress = Progress(tally, block, saved.failures, saved.replies)
        self._answers = now = self._probe(pool, saved.answers or {})
        if saved.answers is None:
            changed = scoring_otherwise(self._plan, pool, progress, now)
        else:
            # The first answers stay, or many small changes could each pass.
            self._answers = saved.answers
            changed = [x for x, old in saved.answers.items() if not old.agree_with(now[x])]
        if changed:
            raise JohnvilleError(
                f"{self._path} is the checkpoint of another run: the play of {listed(changed)} "
                "has changed since it was saved. Name a new file."
            )
        return progress

    def _probe(self, pool: AgentPool, like: dict[str, Fingerprint]) -> dict[str, Fingerprint]:
        answers = {
            name: fingerprint_of(pool.agent(name), self._configs, like.get(name))
            for name in self._probed
        }
        # These are loaded afresh, so that having been asked changes no result.
        for name, given in answers.items():
            if given.failed or not given.repeat:
                pool.release(name)
        return answers

    def save(self, progress: Progress) -> None:
        # A model's failure is its server's. Once that is mended, the run can go on from before it.
        if not self._models.isdisjoint(progress.failed):
            return
        started = time.monotonic()
        saved = _Saved(
            format=FORMAT,
            run=self._run,
            seed=self._plan.seed,
            records=self._records,
            tally=_packed(progress.tally) if progress.tally else None,
            block=_packed(progress.block) if progress.block else None,
            failures=progress.failures,
            replies=progress.replies,
            answers=self._answers,
        )
        content = json.dumps({**saved.model_dump(), "checksum": saved.summed()})
        write_whole(self._path, content.encode())
        now = time.monotonic()
        self._due = now + max(_SECONDS_BETWEEN_SAVES, (now - started) / _MOST_TIME_SAVING)


def _packed(sums: Tally | OpenBlock) -> dict[str, Any]:
    """Each array as its shape and its bytes, which are exact and far quicker than digits."""
    values = {each.name: getattr(sums, each.name) for each in fields(sums)}
    return {
        name: x if isinstance(x, int) else [x.shape, base64.b64encode(x.astype("<f8")).decode()]
        for name, x in values.items()
    }


def _unpacked(packed: dict[str, Any]) -> dict[str, Any]:
    def array(shape: list[int], content: str) -> Any:
        return np.frombuffer(base64.b64decode(content), "<f8").reshape(shape).astype(np.float64)

    return {name: x if isinstance(x, int) else array(*x) for name, x in packed.items()}


def _read(path: Path) -> _Saved:
    text, unsound = read_text(path, _MAX_BYTES), f"{path} is damaged, or is not a checkpoint"
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise JohnvilleError(f"{unsound}. To start afresh, name a new file.") from None
    saved = _Saved.checked(data, unsound)
    if saved.checksum != saved.summed():
        raise JohnvilleError(f"{path} is damaged or was edited. To start afresh, name a new file.")
    return saved
