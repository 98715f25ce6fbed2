"""Putting right what was entered: the log is changed, and played again from there."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

from johnville.engine.errors import JohnvilleError, require
from johnville.engine.hosted.game import ROLL, ROLL_OFF, HostedGame
from johnville.engine.moves import Answer, CallTime, Die, Expect, Move, Respell, Ruling, SeatMove
from johnville.engine.session import Entry
from johnville.engine.steps import Steps, finished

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
    return finished(mend_in_steps(game, number, move, rewinds=rewinds, is_stored=is_stored))


def mend_in_steps(
    game: Game, number: int, move: Move | None, *, rewinds: bool = False, is_stored: bool = False
) -> Steps[int]:
    """Put `move` in an entry's place, or with None take the entry out. Returns its position.

    The later entries are played again, less any answer that is no longer asked for. If a later
    ruling no longer applies, nothing changes. With `rewinds`, play resumes from the entry instead:
    only the rest of its round, and its own spend and die, are kept.
    """
    position = position_of(game, number)
    old, *later = game.log[position:]
    if move:
        seats = {each.seat for each in (move, old.move) if isinstance(each, SeatMove)}
        require(type(move) is type(old.move) and len(seats) < 2, "that is another kind of entry.")
    if rewinds:
        own = _going_with(old, later) if move else []
        later = [*own, *_outlasting(later[len(own) :])]
    with _all_or_nothing(game):
        game.cut(position)
        if move:
            game.check(move, is_stored=is_stored)
            game.append(number, move)
        for entry in later:
            # A Job that now meets a Weakness loses even its own die.
            with _unless_resuming(rewinds):
                _play_again(game, entry)
            yield
        game.draw_dice()
    return position


def respell_in_steps(game: Game, change: Respell, *, rewinds: bool = False) -> Steps[None]:
    """Change a word in every entry that uses it, and play them all again.

    Two Trainings may become one, and so change a roll. With `rewinds`, play then resumes from the
    first entry that cannot follow.
    """
    require(change.seat < game.options.players, "nobody sits there.")
    require(change.old in game.own_words(change.seat), "that is not on the sheet.")
    require(change.new != change.old, "that is how it is spelt already.")
    entries = []
    for entry in game.log[1:]:
        entries.append(replace(entry, move=game.respelt(entry, change) or entry.move))
        yield
    with _all_or_nothing(game):
        game.cut(1)
        game.respell_deal(change)
        with _unless_resuming(rewinds):
            for entry in entries:
                _play_again(game, entry)
                yield
        game.draw_dice()


def is_sealed(game: Game, position: int) -> bool:
    """Whether an entry is an answer in the round that is still open."""
    entry = game.log[position]
    if not (isinstance(entry.move, Answer) and game.waiting):
        return False
    since = (game.log[at] for at in range(position, len(game.log)))
    return all(x.situation == game.situation and (_is_aside(x) or _seals(x)) for x in since)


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


@contextmanager
def _all_or_nothing(game: Game) -> Iterator[None]:
    restore = game.save()
    try:
        yield
    except JohnvilleError:
        restore()
        raise


def _unless_resuming(rewinds: bool) -> AbstractContextManager[None]:
    """Only then is play that cannot follow dropped, and not refused."""
    return suppress(DivergedError) if rewinds else nullcontext()


def _going_with(old: Entry, later: Sequence[Entry]) -> list[Entry]:
    """The entries after one that the table saw as part of it: its round, its spend and its dice."""
    for at, entry in enumerate(later):
        if _is_roll(entry):
            return list(later[: at + 1])
        if not (isinstance(entry.move, Answer) or _is_aside(entry)):
            break
    if not (isinstance(old.move, Answer) or _is_die_for(ROLL_OFF, old)):
        return []

    def is_in_round(entry: Entry) -> bool:
        is_answer = isinstance(entry.move, Answer) and entry.situation == old.situation
        return is_answer or _is_die_for(ROLL_OFF, entry) or _is_aside(entry)

    return list(takewhile(is_in_round, later))


def _outlasting(dropped: Sequence[Entry]) -> Iterator[Entry]:
    """The asides that stand when play resumes. A tally goes with the rulings that came before."""
    has_ruling = False
    for entry in dropped:
        has_ruling |= isinstance(entry.move, Ruling) and not _is_aside(entry)
        if isinstance(entry.move, Expect) or (_is_aside(entry) and not has_ruling):
            yield entry


def _seals(entry: Entry) -> bool:
    return isinstance(entry.move, Answer) and not entry.events


def _is_roll(entry: Entry) -> bool:
    return _is_die_for(ROLL, entry)


def _is_die_for(purpose: str, entry: Entry) -> bool:
    die = entry.situation.die
    return isinstance(entry.move, Die) and die is not None and die[0] == purpose


def _is_aside(entry: Entry) -> bool:
    return isinstance(entry.move, Ruling) and entry.move.is_aside
