"""Under a human GM, the table hears a bot's deed, and never the words of its step."""

from johnville.engine.events import Event
from johnville.engine.john.events import KINDS
from johnville.engine.session import Entry
from johnville.table.game.retelling import Retelling


class JohnRetelling(Retelling):
    kinds = KINDS

    def _as_heard(self, event: Event, entry: Entry) -> Event:
        if event["event"] != "attempt":
            return event
        return event | {"text": getattr(entry.move, "deed", None) or ""}
