"""Putting right what was entered: the log is changed, and played again from there."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from johnville.engine.errors import JohnvilleError, require
from johnville.engine.hosted.game import ROLL, HostedGame
from johnville.engine.moves import Answer, CallTime, Die, Expect, Move, Ruling, SeatMove
from johnville.engine.session import Entry

Game = HostedGame[Any]


class DivergedError(JohnvilleError):
    """What was played after an entry cannot follow from its correction."""


def position_of(game: Game, number: int) -> int:
    found = [at for at, entry in enumerate(game.log) if entry.number == number and entry.move]
    require(found, "there is no such entry.")
    return found[0]


def mend(
    game: Game, number: int, move: Move | None, *, rewinds: bool = False, is_stored: bool = False
) -> int:
    """Put `move` in an entry's place, or with None take the entry out. Returns its position.

    The later entries are played again, less any answer that is no longer asked for. If a later
    ruling no longer applies, nothing changes. With `rewinds`, play resumes from the entry instead:
    only its own spend and die are kept.
    """
    position = position_of(game, number)
    old, *later = original = game.log[position:]
    if move:
        seats = {each.seat for each in (move, old.move) if isinstance(each, SeatMove)}
        require(type(move) is type(old.move) and len(seats) < 2, "that is another kind of entry.")
    if rewinds:
        own = _own_roll(later) if move else []
        later = [*own, *(entry for entry in later[len(own) :] if _is_aside(entry))]
    game.cut(position)
    try:
        if move:
            game.check(move, is_stored=is_stored)
            game.append(number, move)
        for entry in later:
            _play_again(game, entry)
        game.draw_dice()
    except JohnvilleError:
        game.cut(position)
        for entry in original:
            assert entry.move
            game.append(entry.number, entry.move)
        raise
    return position


def last_undoable(game: Game) -> Entry | None:
    """The latest ruling, unless the table has since seen a die, a spend or the bids."""
    for entry in reversed(game.log):
        if isinstance(entry.move, Die) or game.binds(entry):
            return None
        if isinstance(entry.move, Ruling) and not isinstance(entry.move, Expect):
            return entry
    return None


def last_rolled(game: Game) -> Entry | None:
    """The ruling that called for the latest roll, if there has been no other since."""
    has_die = False
    for entry in reversed(game.log):
        has_die |= _is_roll(entry)
        if isinstance(entry.move, Ruling) and not (isinstance(entry.move, Die) or _is_aside(entry)):
            return entry if has_die else None
    return None


def _play_again(game: Game, entry: Entry) -> None:
    move = entry.move
    assert move
    if not (isinstance(move, Die) and entry.situation == game.situation):
        game.draw_dice()
    if entry.situation == game.situation or _is_aside(entry) or isinstance(move, CallTime):
        with suppress(JohnvilleError):
            game.check(move, is_stored=True)
            return game.append(entry.number, move)
    is_moot = isinstance(move, SeatMove | Die | CallTime) or _is_aside(entry)
    if _is_roll(entry) or not is_moot:
        raise DivergedError("what was played after that could not have followed. Nothing changed.")


def _own_roll(later: Sequence[Entry]) -> list[Entry]:
    """The die that the entry before these called for, and the spend that came first."""
    for at, entry in enumerate(later):
        if _is_roll(entry):
            return list(later[: at + 1])
        if not (isinstance(entry.move, Answer) or _is_aside(entry)):
            break
    return []


def _is_roll(entry: Entry) -> bool:
    die = entry.situation.die
    return isinstance(entry.move, Die) and die is not None and die[0] == ROLL


def _is_aside(entry: Entry) -> bool:
    return isinstance(entry.move, Ruling) and entry.move.is_aside
