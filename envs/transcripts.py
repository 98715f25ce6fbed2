"""From saved records to what each seat saw and did."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from johnville.engine.errors import JohnvilleError, within
from johnville.engine.seats import members_of
from johnville.envs.dataset import Decision, Transcript, rules_of
from johnville.envs.game import GameSpec
from johnville.envs.records import Record
from johnville.envs.replay import check_replayed, rounds_of

UNNAMED = "unknown"


def transcript_of(record: Record) -> Transcript:
    """A record holds no arrays, so its game is played again."""
    names, players = record.config.game.actions.names, record.config.options.players
    seated = record.seated or (UNNAMED,) * players
    moves = (event["actions"] for event in record.events if event.get("event") == "moves")
    decisions: list[Decision] = []
    seen: list[tuple[int, dict[str, Any], float]] = []
    for env in rounds_of(record):
        # Moves are read once the replay has accepted them, which is a round after they were seen.
        if seen:
            played = next(moves)
            decisions += [
                Decision(x, seated[x], action=names.index(played[x]), earned=earned, **arrays)
                for x, arrays, earned in seen
            ]
        paid = env.tables.cores["paid"][0, :players].tolist()
        waiting = members_of(env.tables.waiting.item(0))
        seen = [(x, env.tables.observe_seat(x), paid[x]) for x in waiting]
    check_replayed(record, env)
    if env.agents:
        raise JohnvilleError("the game is not finished, so its returns are not known.")
    return Transcript(decisions, paid, rules_of(record.config))


def read_transcripts(game: GameSpec, paths: Iterable[Path]) -> Iterator[Transcript]:
    """Replay each record file of `game`, and yield what its seats saw and did, for `Dataset.of`."""
    for path in paths:
        record = Record.load(path)
        if record.config.game is not game:
            raise JohnvilleError(f"{path} is a game of {record.config.game.name}, not {game.name}.")
        with within(path):
            yield transcript_of(record)
