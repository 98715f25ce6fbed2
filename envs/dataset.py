"""Finished games as arrays, with a row for each decision, for imitation and offline learning."""

import io
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from johnville.engine.errors import JohnvilleError, within
from johnville.engine.files import Format1, user_path, write_whole
from johnville.engine.schema import Schema
from johnville.engine.structs import Floats, Ints, Masks, Rewards
from johnville.envs.config import Config
from johnville.envs.game import GameSpec, find_game

FORMAT = 1


class Decision(NamedTuple):
    seat: int
    player: str
    observation: Floats
    action_mask: Masks
    action: int
    earned: float
    """All that the seat had earned until then."""


class Transcript(NamedTuple):
    """One finished game."""

    decisions: Sequence[Decision]
    payoffs: Sequence[float]
    rules: str = ""
    """Its options and its whole scenario, as JSON, if they are known."""


def rules_of(config: Config) -> str:
    options = config.options.model_dump(mode="json")
    options["scenario"] = Path(options["scenario"]).name
    return json.dumps({"options": options, "scenario": config.scenario.model_dump(mode="json")})


class _Header(Schema):
    format: Format1
    game: str
    layout: str


@dataclass(frozen=True)
class Dataset:
    """Finished games as arrays, with a row for each decision that had a choice.

    `Dataset.of` makes one from transcripts, and `Dataset.load` from a file. An episode is one
    seat's decisions in one game. Its rows lie together, in order.
    """

    game: GameSpec
    observation: Floats
    action_mask: Masks
    action: Ints
    reward: Rewards
    """What the seat earned from this decision until its next one, or the end."""

    returns: Rewards
    """What it earned from this decision until the end."""

    game_number: Ints
    seat: Ints
    player: NDArray[np.str_]
    rules: str = ""
    """Those that most of the games were played under, if they are known."""

    @classmethod
    def of(cls, game: GameSpec, games: Iterable[Transcript], player: str | None = None) -> Self:
        """Every decision that had a choice, or only those of the seats that `player` played."""
        rows, others, rules = [], set(), Counter[str]()
        for number, (decisions, payoffs, own_rules) in enumerate(games):
            rules[own_rules] += 1
            episodes = defaultdict(list)
            for decision in decisions:
                if np.count_nonzero(decision.action_mask) > 1:
                    episodes[decision.seat].append(decision)
            for seat, episode in sorted(episodes.items()):
                if player is not None and any(x.player != player for x in episode):
                    others.add(episode[0].player)
                    continue
                later = [*(x.earned for x in episode[1:]), payoffs[seat]]
                for x, then in zip(episode, later, strict=True):
                    earnings = then - x.earned, payoffs[seat] - x.earned
                    seen = x.observation, x.action_mask
                    rows.append((*seen, x.action, *earnings, number, seat, x.player))
        if not rows:
            found = f" by {player!r}. The players are: {', '.join(sorted(others))}" * bool(others)
            raise JohnvilleError(f"there are no finished games of {game.name} to export{found}.")
        columns: list[Any] = [*map(np.array, zip(*rows, strict=True)), rules.most_common(1)[0][0]]
        return cls(game, *columns)

    def episodes(self) -> Iterator[slice]:
        """The rows of each episode."""
        changes = (np.diff(self.game_number) != 0) | (np.diff(self.seat) != 0)
        starts = [0, *(np.flatnonzero(changes) + 1).tolist()]
        return map(slice, starts, [*starts[1:], len(self.seat)])

    def save(self, path: str | Path) -> None:
        """Write a compressed `.npz`, which `numpy.load` reads without pickle."""
        header = _Header(format=FORMAT, game=self.game.name, layout=self.game.layout_digest)
        arrays: dict[str, Any] = {name: getattr(self, name) for name in _COLUMNS}
        buffer = io.BytesIO()
        np.savez_compressed(buffer, **header.model_dump(), rules=self.rules, **arrays)
        write_whole(user_path(path), buffer.getvalue())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a file that `save` or `johnville export` wrote."""
        with within(path):
            saved = _read_arrays(user_path(path), [*_Header.model_fields, *_COLUMNS])
            header = _Header.checked(
                {key: saved[key].tolist() for key in _Header.model_fields}, "the header"
            )
            game = find_game(header.game)
        if header.layout != game.layout_digest:
            raise JohnvilleError(f"{path} has another layout of observations or actions.")
        columns: list[Any] = [*(saved[name] for name in _COLUMNS), str(saved["rules"])]
        return cls(game, *columns)


_COLUMNS = [field.name for field in fields(Dataset)[1:-1]]


def _read_arrays(path: Path, names: Iterable[str]) -> dict[str, NDArray[Any]]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise JohnvilleError(f"{error.strerror}.") from None
    try:
        with file, np.load(file) as saved:
            return {"rules": saved.get("rules", np.array("")), **{x: saved[x] for x in names}}
    except MemoryError:
        raise
    except Exception:  # zipfile, zlib and NumPy each have several errors for damage.
        raise JohnvilleError("this is damaged, or is not a file of exported games.") from None
