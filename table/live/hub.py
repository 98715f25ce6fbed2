"""All the rooms of one server."""

import logging
import random
import secrets

from johnville.agents.llm.chat import Chat
from johnville.engine.errors import JohnvilleError, require
from johnville.table.bots.guests import Guests
from johnville.table.games import table_game
from johnville.table.live.guards import hash_of, new_token
from johnville.table.live.live_room import LiveRoom
from johnville.table.rooms import commands as do
from johnville.table.rooms.limits import MAX_ROOMS
from johnville.table.rooms.scenarios import ScenarioRegistry
from johnville.table.storage.entries import UnreadableError
from johnville.table.storage.journal import Journal
from johnville.table.storage.store import Store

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
        registry: ScenarioRegistry | None = None,
        guests: Guests | None = None,
    ) -> None:
        self._store, self._bot_pause, self._chat = store, bot_pause, chat
        self._registry, self._guests = registry or ScenarioRegistry(), guests
        self._seeds = random.SystemRandom() if seed is None else random.Random(seed)
        self._live: dict[str, LiveRoom] = {}
        """The rooms in memory, from the one that was asked for longest ago."""

    def __contains__(self, code: str) -> bool:
        return self.is_live(code) or code in self._store.rooms

    def is_live(self, code: str) -> bool:
        return code in self._live

    def open_room(self, game: str, way: do.Way) -> LiveRoom:
        opening = do.Open(game=table_game(game).name, way=way)
        self._make_space()
        while (code := _any_code()) in self:
            pass
        return self._bring_to_life(Journal(code, self._store, self._registry, opening))

    def room(self, code: str) -> LiveRoom:
        """A stored room is rebuilt when asked for. Keep it over an await only if it is in use."""
        if code in self._live:
            self._live[code] = self._live.pop(code)
            return self._live[code]
        self._make_space()
        try:
            journal = Journal(code, self._store, self._registry)
        except Exception as error:
            is_known = isinstance(error, JohnvilleError)
            _log.error("%s: room %s: %s", self._store.path, code, error, exc_info=not is_known)
            cause = error if isinstance(error, UnreadableError) else "this release cannot replay it"
            message = f"this room cannot be resumed: {cause}. Its log is kept."
            raise JohnvilleError(message) from None
        return self._bring_to_life(journal)

    def close(self) -> None:
        for live in self._live.values():
            live.close()
        self._store.close()

    def _bring_to_life(self, journal: Journal) -> LiveRoom:
        chance = random.Random(self._seeds.getrandbits(128))
        live = LiveRoom(journal, chance, self._bot_pause, self._chat, self._guests)
        self._live[journal.code] = live
        live.play_on()
        return live

    def _make_space(self) -> None:
        """A room that nobody is in leaves the memory, and stays on the disk."""
        if len(self._live) >= MAX_ROOMS:
            idle = next((code for code, live in self._live.items() if not live.is_in_use), "")
            require(idle, f"this server already has {MAX_ROOMS} rooms in use.")
            self._live.pop(idle).close()


def _any_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def admit(live: LiveRoom, name: str) -> str:
    """Let a person in, and return their token. Only its hash is kept."""
    token = new_token()
    live.submit(None, do.Join(name=name, token_hash=hash_of(token)))
    return token
