"""A sale in words."""

from collections.abc import Iterable, Iterator, Sequence

from johnville.engine.board import Board
from johnville.engine.events import Event
from johnville.engine.jumble.options import JumbleOptions, Scenario
from johnville.engine.jumble.view import JumbleView


def narrate(
    events: Iterable[Event], options: JumbleOptions, scenario: Scenario, names: Sequence[str]
) -> Iterator[str]:
    yield scenario.intro
    for event in events:
        match event["event"]:
            case "sheet":
                yield f"{names[event['seat']]} collects {event['collects']}."
            case "aside":
                yield event["text"]
            case "lot":
                yield f"Next, a box of {event['kind']}."
            case "sale":
                yield f"Sold to {names[event['winner']]} for {max(event['bids'])}."


def board_of(view: JumbleView, names: Sequence[str]) -> Board:
    return {
        "scene": f"A box of {view.lot}",
        "detail": "",
        "status": "The sale is over" if view.phase == "over" else "Bids are open",
        "tags": [],
        "offers": [],
        "active": None,
        "cards": [{"figure": str(x), "unit": "Coins", "tags": [], "facts": []} for x in view.coins],
    }
