"""What a GM's page asks for when they set out to mend something."""

from typing import Any

from johnville.engine.errors import require
from johnville.engine.moves import Move, Tagged
from johnville.engine.schema import Count, Schema
from johnville.table.game.hosted import HostedPlay
from johnville.table.live.live_room import LiveRoom


class Trial(Schema):
    entry: Count = 0
    move: Tagged[Move] | None = None


class Query(Schema):
    """For the sheets and a page of entries, or else for what a mend would cost."""

    before: Count | None = None
    trial: Trial | None = None


async def answer(live: LiveRoom, token: str | None, query: Query) -> dict[str, Any]:
    room, play = live.room, live.room.play
    require(token and live.holder_of(token) is room.host, "only the host can do that.")
    require(isinstance(play, HostedPlay), "there is nothing to mend just now.")
    assert isinstance(play, HostedPlay)
    if query.trial:
        return {"lost": await live.slices.run(play.lost_by(query.trial.entry, query.trial.move))}
    corrections = room.game.corrections(play)
    return {"entries": corrections.entries(query.before), "sheets": corrections.sheets()}
