"""Finding the finished runs in the folders that a user names."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from johnville.agents.run_folder import RUN_FILE, Run
from johnville.arena.text import printable
from johnville.engine.errors import JohnvilleError, require
from johnville.engine.files import for_shell, user_path

_DEEPEST = 3


@dataclass(frozen=True)
class StoredRun:
    folder: Path
    run: Run

    def __str__(self) -> str:
        return printable(str(self.folder))


def find_runs(paths: Sequence[Path]) -> list[StoredRun]:
    """Each path is a run's folder, or has some below it. A run named twice counts once."""
    folders: dict[Path, Path] = {}
    for path in paths:
        for folder in _run_folders(user_path(path)):
            folders.setdefault(folder.resolve(), folder)
    found = [StoredRun(folder, Run.load(folder)) for folder in folders.values()]
    for each in found:
        first, run = found[0], each.run
        require(
            run.game == first.run.game,
            f"{first} is a run of {first.run.game}, and {each} is a run of {run.game}. "
            "Compare one game at a time.",
        )
        require(
            run.finished and run.curve,
            f"{each} is not finished. Leave it out, wait for it, or if it has stopped, run: "
            f"johnville train {run.game} --resume --out {for_shell(str(each))}",
        )
    return found


def _run_folders(path: Path) -> list[Path]:
    if (path / RUN_FILE).is_file():
        return [path]
    name = printable(str(path))
    require(path.exists(), f"{name} does not exist.")
    require(path.is_dir(), f"{name} is a file. Name run folders, or a folder that holds them.")
    patterns = ("*/" * depth + RUN_FILE for depth in range(1, _DEEPEST + 1))
    if below := sorted(file.parent for pattern in patterns for file in path.glob(pattern)):
        return below
    raise JohnvilleError(
        f"{name} holds no training run: there is no {RUN_FILE} in it, "
        f"or up to {_DEEPEST} folders below it."
    )
