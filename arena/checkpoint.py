"""A run's progress, and the file from which it carries on after being killed."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from johnville.agents.llm.counts import ReplyCounts
from johnville.arena.guard import Failure
from johnville.arena.plan import Plan
from johnville.arena.statistics import Tally
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import Format1, read_text, write_whole
from johnville.engine.schema import Count, Schema

FORMAT = 1

_MAX_BYTES = 500_000_000


@dataclass
class Progress:
    blocks: int = 0
    tally: Tally | None = None
    failures: list[Failure] = field(default_factory=list)
    replies: dict[str, ReplyCounts] = field(default_factory=dict)

    @property
    def deals(self) -> int:
        return self.tally.deals if self.tally else 0

    @property
    def failed(self) -> list[str]:
        return [failure.agent for failure in self.failures]

    @property
    def fallback_warnings(self) -> list[str]:
        return [
            f"{name} did not always choose for itself. {counts}"
            for name, counts in self.replies.items()
            if counts.fallbacks
        ]


class _Saved(Schema):
    format: Format1
    run: str
    seed: Annotated[Count, Field(ge=0, lt=2**64)]
    blocks: Annotated[Count, Field(ge=0)]
    tally: dict[str, Any] | None
    failures: list[Failure]
    replies: dict[str, ReplyCounts] = Field(default_factory=dict)


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def saved_seed(path: Path | None) -> int | None:
    return _read(path).seed if path and path.exists() else None


class Checkpoint:
    def __init__(self, path: Path, plan: Plan, agent_digests: dict[str, str]) -> None:
        self._path, self._plan = path, plan
        matchups = [
            (x.agent, x.among, x.config.options.model_dump(), x.config.scenario.model_dump())
            for x in plan.matchups
        ]
        limits = plan.limits.model_dump(exclude={"timeout"})
        self._run = digest_of([plan.game, matchups, agent_digests, plan.seed, limits])

    def load(self) -> Progress | None:
        if not self._path.exists():
            return None
        saved = _read(self._path)
        if saved.run != self._run:
            raise JohnvilleError(
                f"{self._path} is the checkpoint of another run: the agents, options, limits or "
                "seed differ. Repeat that run's command, or name a new file."
            )
        return Progress(saved.blocks, self._tally(saved.tally), saved.failures, saved.replies)

    def save(self, progress: Progress) -> None:
        saved = {"format": FORMAT, "run": self._run, "seed": self._plan.seed, **asdict(progress)}
        write_whole(self._path, json.dumps(saved, default=np.ndarray.tolist).encode())

    def _tally(self, saved: dict[str, Any] | None) -> Tally | None:
        if saved is None:
            return None
        size = len(self._plan.matchups)
        try:
            arrays = {
                key: np.array(value, np.float64).reshape((size,) * (1 + (key == "products")))
                for key, value in saved.items()
                if key != "deals"
            }
            return Tally(int(saved["deals"]), **arrays)
        except (KeyError, TypeError, ValueError):
            raise JohnvilleError(f"{self._path} is damaged: its sums do not fit the run.") from None


def _read(path: Path) -> _Saved:
    try:
        data = json.loads(read_text(path, _MAX_BYTES))
    except (json.JSONDecodeError, RecursionError):
        raise JohnvilleError(f"{path} is not a checkpoint. Name a new file.") from None
    return _Saved.checked(data, f"{path} is not a checkpoint")
