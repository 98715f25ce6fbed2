"""The commands of format 1, as today's. Some meant different things at different stages of play."""

from collections.abc import Iterator
from typing import Any

from johnville.engine.errors import require
from johnville.engine.hosted import mending
from johnville.engine.internville.hosted.game import HostedInternville
from johnville.engine.john.hosted.game import HostedJohn
from johnville.engine.moves import Answer, Declare, Scene, SeatMove, parse_move
from johnville.table.game.play import Play
from johnville.table.rooms import commands as do

USUAL_RULES = {"untrained_setback": "strike"}

_RULINGS = {
    *("die", "expect", "call_time", "scene", "challenge", "roll", "close_deed", "unfulfil"),
    *("encounter", "lone_job", "job", "no_roll", "close_encounter"),
}


def upgraded(message: dict[str, Any], play: Play[Any] | None) -> Iterator[do.Command]:
    """Each command must be replayed before the next is asked for."""
    fields = dict(message)
    kind = fields.pop("do", None)
    if kind == "bot_heckle":
        yield do.parse(message | {"outlasts_mends": True}, trusted=True)
    elif play is None or kind not in (*_RULINGS, "bot_answer", "answer"):
        yield do.parse(message, trusted=True)
    elif kind == "bot_answer":
        yield do.BotMove(move=_bots_move(play, **fields))
    elif kind == "answer":
        answer = do.Answer.checked(fields, kind)
        text = answer.text or _unoffered_pick(play.game, answer.seat, answer.value)
        yield answer.model_copy(update={"text": text})
    else:
        yield from _ruling(play, kind, fields)


def _ruling(play: Play[Any], kind: str, fields: dict[str, Any]) -> Iterator[do.Command]:
    game, turn, amends = play.game, fields.pop("turn"), fields.pop("amend", False)
    if kind == "unfulfil":
        kind, fields = "recount", fields | {"change": -1, "is_quiet": True}
    move, declared = parse_move({"is": kind, **fields}), game.notes.declared
    if amends:
        rolled = mending.last_rolled(game)
        require(rolled, "there is no roll to amend.")
        assert rolled
        yield do.Mend(turn=turn, entry=rolled.number, move=move, rewinds=True)
        return
    yield do.Rule(turn=turn, move=move)
    # A new scene used to leave a bot's deed standing.
    if isinstance(move, Scene) and declared:
        yield do.BotMove(move=declared.model_copy(update={"words": ""}))


def _bots_move(play: Play[Any], seat: int, value: int, words: str = "") -> SeatMove:
    game = play.game
    if isinstance(game, HostedJohn) and game.phase == play.presenter.acting:
        is_step = value and not game.notes.challenge
        skill = game.view(seat).leads[0].skill if is_step else None
        return Declare(seat=seat, aim="step" if is_step else "deed", skill=skill, words=words)
    if isinstance(game, HostedInternville) and game.phase == play.presenter.acting:
        if not value:
            return Declare(seat=seat, aim="hang_back")
        return Declare(seat=seat, aim="deed", skill=game.scenario.abilities[value - 1], words=words)
    return Answer(seat=seat, choice=value, text=_unoffered_pick(game, seat, value), words=words)


def _unoffered_pick(game: object, seat: int, value: int | None) -> str | None:
    """Where no listed Talent shared the Passion's letter, any used to be on offer."""
    if not (isinstance(game, HostedInternville) and game.is_picking) or value is None:
        return None
    return None if value in game.offered(seat) else game.scenario.abilities[value]
