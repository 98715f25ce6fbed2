"""Idle bots' remarks on what has just happened. They read only what is public."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from johnville.engine.events import Event
from johnville.engine.john.hosted.sheets import UNNAMED_SKILL
from johnville.table.bots.personalities import gaps_in, personality_of, times_said
from johnville.table.game.hosted import HostedPlay
from johnville.table.game.play import Play
from johnville.table.rooms.commands import BotHeckle

HECKLE_CHANCE = 0.35

_LINES_BETWEEN_HECKLES = 4
_BIG_BID = 4
# When several things happen at once, the first of these gets the remark.
_MOST_NOTABLE_FIRST = (
    *("out", "reveal", "knocked_out", "wound", "hurt", "scrape", "setback", "lull"),
    *("roll", "job", "not_here", "hang_back", "control", "initiative", "described", "encounter"),
)


class _Occasion(NamedTuple):
    heckles: str
    """Which of a personality's lists suits it."""

    seat: int | None
    """Whom it befell. None is John, or nobody."""

    facts: dict[str, object]


def heckle_on(play: Play[Any], start: int) -> BotHeckle | None:
    """Perhaps a remark on the lines from `start`."""
    lately = play.feed.latest(None, _LINES_BETWEEN_HECKLES)
    if play.game.is_over or any(line["kind"] == "heckle" for line in lately):
        return None
    # Chance of its own, since a draw from the room's would shift the bots' next moves.
    chance = random.Random("\n".join(line["text"] for line in lately))
    if chance.random() > HECKLE_CHANCE:
        return None
    for occasion in filter(None, map(_occasion, _news(play, start))):
        if remarks := list(_remarks(play, occasion, chance)):
            return chance.choice(remarks)
    return None


def _news(play: Play[Any], start: int) -> Iterator[Event]:
    """The latest event of each notable kind that all have been told of, as they saw it."""
    told, config = {line["kind"] for line in play.feed.seen_by(None, start)}, play.config
    for kind in filter(told.__contains__, _MOST_NOTABLE_FIRST):
        if event := config.game.redact(play.game.events_of(kind)[-1], None, config.options):
            yield event


def _occasion(event: Event) -> _Occasion | None:
    seat = event.get("seat")
    match event:
        case {"event": "roll", "success": is_success, "skill": skill, "die": die}:
            facts = {"die": die, "ability": None if skill == UNNAMED_SKILL else skill}
            return _Occasion("on_success" if is_success else "on_failure", seat, facts)
        case {"event": "job", "outcome": outcome, "ability": ability, "die": die}:
            facts = {"die": die, "ability": ability}
            return _Occasion("on_success" if outcome == "success" else "on_failure", seat, facts)
        case {"event": "control", "winner": seat, "bids": bids} if bids[seat] >= _BIG_BID:
            return _Occasion("on_big_bid", seat, {"bid": bids[seat]})
        case {"event": "control", "winner": seat} | {"event": "initiative", "first": seat}:
            return _Occasion("on_takeover", seat, {"bid": event["bids"][seat]})
        case {"event": "knocked_out" | "wound" | "hurt" | "scrape" | "setback"}:
            return _Occasion("on_mishap", seat, {})
        case {"event": "lull", "nap": True}:
            return _Occasion("on_nap", None, {})
        case {"event": "reveal", "ability": ability, "secret": secret}:
            return _Occasion("on_reveal", seat, {"ability": ability, "secret": secret.capitalize()})
        case {"event": "hang_back"}:
            return _Occasion("on_hanging_back", seat, {})
        case {"event": "out"}:
            return _Occasion("on_out", seat, {})
        case {"event": "not_here"}:
            return _Occasion("on_not_here", seat, {})
        case {"event": "described" | "encounter"}:
            return _Occasion("on_scene", None, {})
        case _:
            return None


def _remarks(play: Play[Any], occasion: _Occasion, chance: random.Random) -> Iterator[BotHeckle]:
    """Every idle bot's unsaid heckles whose gaps can be filled."""
    things = play.game.notes.things if isinstance(play, HostedPlay) else ()
    facts = {
        "name": "John" if occasion.seat is None else play.names[occasion.seat],
        "thing": chance.choice(things).name if things else None,
        **occasion.facts,
    }
    known = {gap for gap, fact in facts.items() if fact}
    for seat, person in enumerate(play.people):
        if person.kind == "bot" and seat not in (occasion.seat, play.game.active):
            for line in getattr(personality_of(person), occasion.heckles):
                if gaps_in(line) <= known and not times_said(line, play.feed.said):
                    yield BotHeckle(seat=seat, text=line.format_map(facts))
