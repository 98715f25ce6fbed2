"""Under a human GM, obsessions are numbered by their holders, and nobody hears a step's words."""

from johnville.engine.events import Event
from johnville.engine.john.events import KINDS
from johnville.engine.secrecy import HIDDEN
from johnville.engine.session import Entry
from johnville.table.game.retelling import Retelling


class JohnRetelling(Retelling):
    kinds = KINDS

    def numbers_in(self, event: Event) -> dict[str, int]:
        match event["event"]:
            case "attempt":
                return {"text": HIDDEN}
            case "sheet":
                return {"obsession": event["seat"]}
            case "fulfilled":
                slot = event.get("level", 1) - 1
                return {"obsession": slot * self.game.options.players + self.seat}
        return {}

    def _as_heard(self, event: Event, entry: Entry) -> Event:
        if event["event"] != "attempt":
            return event
        return event | {"text": getattr(entry.move, "deed", None) or ""}
