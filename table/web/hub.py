"""All the rooms of one server."""

import logging
import random
import secrets
import time

from johnville.agents.llm.chat import Chat
from johnville.engine.errors import JohnvilleError
from johnville.table import commands as do
from johnville.table.commands import require
from johnville.table.games import table_game
from johnville.table.limits import IDLE_DAYS, MAX_ROOMS
from johnville.table.web.guards import hash_of
from johnville.table.web.live_room import LiveRoom
from johnville.table.web.store import Entry, Store

_log = logging.getLogger(__name__)

# No vowels, so no words; and no letters that pass for digits.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_CODE_LENGTH = 5


class Hub:
    def __init__(
        self, store: Store, bot_pause: float, seed: int | None = None, chat: Chat | None = None
    ) -> None:
        self._store, self._bot_pause, self._chat = store, bot_pause, chat
        self._seeds = random.SystemRandom() if seed is None else random.Random(seed)
        self._live: dict[str, LiveRoom] = {}
        self._codes: set[str] = set()
        self._forget_idle_rooms()

    def __contains__(self, code: str) -> bool:
        return code in self._codes

    def is_live(self, code: str) -> bool:
        return code in self._live

    def open_room(self, game: str, way: do.Way) -> LiveRoom:
        opening = do.Open(game=table_game(game).name, way=way)
        if len(self._codes) >= MAX_ROOMS:
            self._forget_idle_rooms()
        require(len(self._codes) < MAX_ROOMS, f"this server already has {MAX_ROOMS} rooms.")
        while (code := "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))) in self:
            pass
        self._store.append(code, 0, Entry(None, opening))
        self._codes.add(code)
        return self.room(code)

    def room(self, code: str) -> LiveRoom:
        """A room from before a restart is rebuilt when it is first asked for."""
        if code not in self._live:
            chance = random.Random(self._seeds.getrandbits(128))
            try:
                self._live[code] = LiveRoom(code, self._store, chance, self._bot_pause, self._chat)
            except Exception:
                _log.exception("Room %s does not replay", code)
                raise JohnvilleError("this room cannot be resumed. Its log is kept.") from None
            self._live[code].play_on()
        return self._live[code]

    def close(self) -> None:
        for live in self._live.values():
            live.close()
        self._store.close()

    def _forget_idle_rooms(self) -> None:
        last_used = self._store.last_used()
        self._codes = set(last_used)
        for code, when in last_used.items():
            if time.time() - when > IDLE_DAYS * 24 * 3600:
                self._store.delete(code)
                self._codes.remove(code)
                if live := self._live.pop(code, None):
                    live.close()


def admit(live: LiveRoom, name: str) -> str:
    """Let a person in, and return their token. Only its hash is kept."""
    token = secrets.token_urlsafe(24)
    live.submit(None, do.Join(name=name, token_hash=hash_of(token)))
    return token
