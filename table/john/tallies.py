"""What the table hears when a GM changes a tally. No public line gives a total or an obsession."""

from collections.abc import Sequence

from johnville.engine.events import Event
from johnville.engine.prose import counted, listed


def public_line(event: Event, names: Sequence[str]) -> str:
    if event["event"] == "recounted":
        return "The GM corrects a score."
    name, change = names[event["seat"]], event["change"]
    if change > 0:
        return f"The GM gives {name} {change} Willpower."
    return f"The GM takes {-change} Willpower from {name}."


def holders_line(recounted: Event) -> str:
    """It names no obsession: another holder's spelling would tell that it is shared."""
    return f"The GM {_change(recounted)} of your level {recounted['level']} obsession."


def hindsight_line(recounted: Event, names: Sequence[str]) -> str:
    holders = listed([names[seat] for seat in recounted["holders"]])
    return f"The GM {_change(recounted)} of “{recounted['obsession']}” for {holders}."


def _change(recounted: Event) -> str:
    change = recounted["change"]
    return f"{'adds' if change > 0 else 'takes back'} {counted(abs(change), 'fulfilment')}"
