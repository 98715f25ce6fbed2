"""`johnville export`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from johnville.engine.errors import JohnvilleError
from johnville.scripts.common import AsJson, Game, out, print_json, run

if TYPE_CHECKING:
    from johnville.envs.dataset import Transcript
    from johnville.envs.game import GameSpec


def export(
    game: Game,
    sources: Annotated[
        list[Path],
        typer.Argument(
            help="Records, folders of them, or a stopped server's --data folder.",
            show_default=False,
        ),
    ],
    file: Annotated[Path | None, typer.Option("--out", help="Write this new .npz file.")] = None,
    minari: Annotated[
        str | None, typer.Option(metavar="ID", help="Make this local Minari dataset.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(help="Keep only this entrant's seats, or `human` or `bot`.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Turn recorded games into arrays, for imitation and offline learning."""
    from johnville.engine.files import new_file, user_path
    from johnville.envs.dataset import Dataset
    from johnville.envs.game import find_game
    from johnville.envs.recording.to_minari import require_new_id, to_minari

    spec = find_game(game)
    if file is None and minari is None:
        raise JohnvilleError("say where the arrays go: --out FILE.npz, or --minari ID.")
    file = file and new_file(file)
    if minari is not None:
        require_new_id(minari)
    games = (each for source in sources for each in _games_in(spec, user_path(source)))
    data = Dataset.of(spec, games, player)
    if file:
        data.save(file)
    if minari is not None:
        to_minari(data, minari)
    figures = {
        "games": len(set(data.game_number.tolist())),
        "episodes": len(list(data.episodes())),
        "decisions": len(data.action),
    }
    if as_json:
        print_json(figures)
    else:
        out.print(f"Exported {', '.join(f'{count:,} {what}' for what, count in figures.items())}.")


def _games_in(game: "GameSpec", source: Path) -> Iterator["Transcript"]:
    from johnville.engine.files import contents_of
    from johnville.envs.transcripts import read_transcripts
    from johnville.table.storage.export import shared_games
    from johnville.table.storage.store import FILE_NAME

    if (source / FILE_NAME).is_file():
        return shared_games(game, source)
    files = [x for x in contents_of(source) if x.match("*.jsonl")] if source.is_dir() else [source]
    return read_transcripts(game, files)


if __name__ == "__main__":
    run([export])
