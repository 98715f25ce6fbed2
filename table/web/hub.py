"""All the rooms of one server."""

import logging
import random
import secrets
import time

from johnville.agents.llm.chat import Chat
from johnville.engine.errors import JohnvilleError
from johnville.table import commands as do
from johnville.table.games import table_game
from johnville.table.journal import Journal
from johnville.table.limits import IDLE_DAYS, MAX_ROOMS
from johnville.table.refusals import require
from johnville.table.shelf import Shelf
from johnville.table.store import Entry, Store, StoreError
from johnville.table.web.guards import hash_of
from johnville.table.web.live_room import LiveRoom

_log = logging.getLogger(__name__)

# No vowels, so no words; and no letters that pass for digits.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_CODE_LENGTH = 5


class Hub:
    def __init__(
        self,
        store: Store,
        bot_pause: float,
        seed: int | None = None,
        chat: Chat | None = None,
        shelf: Shelf | None = None,
    ) -> None:
        self._store, self._bot_pause, self._chat = store, bot_pause, chat
        self._shelf = shelf or Shelf()
        self._seeds = random.SystemRandom() if seed is None else random.Random(seed)
        self._live: dict[str, LiveRoom] = {}

    def __contains__(self, code: str) -> bool:
        try:
            return self.is_live(code) or code in self._store
        except StoreError as error:
            raise JohnvilleError(f"the server cannot read its rooms: {error}.") from None

    def is_live(self, code: str) -> bool:
        return code in self._live

    def open_room(self, game: str, way: do.Way) -> LiveRoom:
        opening = do.Open(game=table_game(game).name, way=way)
        try:
            self._make_space()
            while (code := _any_code()) in self:
                pass
            self._store.append(code, 0, Entry(None, opening, []))
        except StoreError as error:
            raise JohnvilleError(f"the server cannot save a new room: {error}.") from None
        return self.room(code)

    def room(self, code: str) -> LiveRoom:
        """A room from before a restart is rebuilt when it is first asked for."""
        if code not in self._live:
            try:
                journal = Journal(code, self._store, self._shelf)
            except Exception as error:
                is_known = isinstance(error, JohnvilleError)
                _log.error("%s: room %s: %s", self._store.path, code, error, exc_info=not is_known)
                cause = error if isinstance(error, StoreError) else "this release cannot replay it"
                message = f"this room cannot be resumed: {cause}. Its log is kept."
                raise JohnvilleError(message) from None
            chance = random.Random(self._seeds.getrandbits(128))
            self._live[code] = LiveRoom(journal, chance, self._bot_pause, self._chat)
            self._live[code].play_on()
        return self._live[code]

    def close(self) -> None:
        for live in self._live.values():
            live.close()
        self._store.close()

    def _make_space(self) -> None:
        """A room is deleted only when another needs its place, and only if it is long idle."""
        last_used = self._store.last_used()
        if len(last_used) >= MAX_ROOMS:
            code = min(last_used, key=last_used.__getitem__)
            is_idle = time.time() - last_used[code] > IDLE_DAYS * 24 * 3600
            require(is_idle, f"this server already has {MAX_ROOMS} rooms.")
            self._store.delete(code)
            if live := self._live.pop(code, None):
                live.close()


def _any_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def admit(live: LiveRoom, name: str) -> str:
    """Let a person in, and return their token. Only its hash is kept."""
    token = secrets.token_urlsafe(24)
    live.submit(None, do.Join(name=name, token_hash=hash_of(token)))
    return token
