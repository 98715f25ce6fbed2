"""A sale in words."""

from collections.abc import Iterable, Iterator, Sequence

from johnville.engine.events import Event
from johnville.engine.jumble.options import JumbleOptions, Scenario
from johnville.engine.jumble.view import JumbleView
from johnville.engine.view import TextBoard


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


def board_of(view: JumbleView, names: Sequence[str]) -> TextBoard:
    rows = [[name, str(coins)] for name, coins in zip(names, view.coins, strict=True)]
    return TextBoard(
        view.scenario.title, f"a box of {view.lot}", [[["Buyer", "Coins"], *rows]], None
    )
