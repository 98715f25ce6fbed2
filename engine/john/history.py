"""The events that a seat saw, each with how the table stood when it came."""

from collections.abc import Iterator
from typing import NamedTuple

from johnville.engine.errors import JohnvilleError
from johnville.engine.events import Event
from johnville.engine.john.view import JohnView


class Lead(NamedTuple):
    obsession: int
    step: int


class Moment(NamedTuple):
    event: Event
    leads: tuple[Lead, ...]
    """On offer just before the event. A sleeper has none, and a freeform GM deals none."""

    after: tuple[Lead, ...]
    deed: Event
    """The event that opened the latest deed since John woke, or else empty."""

    spent: tuple[int, ...]
    """By each Voice before the event, less what naps gave back."""


def steps_taken(view: JohnView) -> list[int]:
    """Under a freeform GM, the seat of each step that has succeeded, in order."""
    seats, deed = [], ""
    for event in view.events:
        if event["event"] in ("attempt", "challenge"):
            deed = event["event"]
            seats += [event["seat"]] * (deed == "attempt")
        elif event["event"] == "roll" and deed == "attempt" and not event["success"]:
            seats.pop()
    is_open = view.phase == "spending" and deed == "attempt"
    return seats[:-1] if is_open else seats


def moments_of(view: JohnView) -> Iterator[Moment]:
    """They close with an event `now`, which has the view's `phase`."""
    if not view.events and view.phase != "choosing":
        raise JohnvilleError(
            "this view has no events: take it from an environment, with view(seat)."
        )
    numbers = {obsession.name: number for number, obsession in enumerate(view.scenario.obsessions)}
    leads: tuple[Lead, ...] = ()
    deed: Event = {}
    spent = [0] * view.options.players
    for event in (*view.events, {"event": "now", "phase": view.phase}):
        before, spent_before, offered = leads, tuple(spent), list(leads)
        match event["event"]:
            case "wake":
                offered, deed = [], {}
            case "follow" | "move_on" | "attempt" | "challenge":
                deed = event
            case "scene":
                offered = [Lead(numbers[x["obsession"]], x["step"]) for x in event["leads"]]
            case "lead":
                offered[event["slot"]] = Lead(numbers[event["obsession"]], event["step"])
            case "step" if event["success"]:
                offered[deed["slot"]] = Lead(numbers[event["obsession"]], event["step"] + 1)
            case "control":
                spent[event["winner"]] += max(event["bids"])
            case "roll":
                spent[event["seat"]] += event["spend"]
            case "lull" if event["nap"]:
                spent = [amount - 1 for amount in spent]
        leads = tuple(offered)
        yield Moment(event, before, leads, deed, spent_before)
