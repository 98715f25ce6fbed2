"""All the rooms of one server."""

import asyncio
import logging
import random
import secrets

from johnville.agents.llm.chat import Chat
from johnville.engine.errors import JohnvilleError, require
from johnville.table.bots.guests import Guests
from johnville.table.games import table_game
from johnville.table.live.guards import hash_of, new_token
from johnville.table.live.live_room import LiveRoom
from johnville.table.live.slices import Slices
from johnville.table.rooms import commands as do
from johnville.table.rooms.limits import MAX_ROOMS
from johnville.table.rooms.scenarios import ScenarioRegistry
from johnville.table.storage.entries import UnreadableError
from johnville.table.storage.journal import Journal, Replay
from johnville.table.storage.store import Store

_log = logging.getLogger(__name__)

# No vowels, so no words; and no letters that pass for digits.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_CODE_LENGTH = 5


class StoppingError(JohnvilleError):
    """Unlike other refusals, it is worth trying again."""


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

        self._resuming: dict[str, asyncio.Task[str | None]] = {}
        self._slices, self._is_stopping = Slices(), False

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

    async def room(self, code: str) -> LiveRoom:
        """A stored room is rebuilt when asked for. Keep it over an await only if it is in use."""
        while code not in self._live:
            if self._is_stopping:
                raise StoppingError("the server is stopping.")
            if code not in self._resuming:
                self._resuming[code] = asyncio.create_task(self._resume(code))
            # All who ask share one replay, and it goes on if some of them leave.
            await asyncio.wait([resuming := self._resuming[code]])
            if not resuming.cancelled() and (refusal := resuming.result()):
                raise JohnvilleError(refusal)
        self._live[code] = self._live.pop(code)
        return self._live[code]

    async def _resume(self, code: str) -> str | None:
        """Returns the refusal, if there is one."""
        try:
            self._make_space()
            journal = await self._replayed(code)
            self._make_space()
            self._bring_to_life(journal)
        except JohnvilleError as refusal:
            return str(refusal)
        finally:
            del self._resuming[code]
        return None

    async def _replayed(self, code: str) -> Journal:
        try:
            # The store makes a reader wait for any write that is under way.
            replay = Replay(await asyncio.to_thread(self._store.texts, code), self._registry)
            await self._slices.run(replay.steps)
        except Exception as error:
            is_known = isinstance(error, JohnvilleError)
            _log.error("%s: room %s: %s", self._store.path, code, error, exc_info=not is_known)
            cause = error if isinstance(error, UnreadableError) else "this release cannot replay it"
            message = f"this room cannot be resumed: {cause}. Its log is kept."
            raise JohnvilleError(message) from None
        return Journal(code, self._store, self._registry, replay)

    def stop_resuming(self) -> None:
        """Nothing is lost: a replay writes nothing."""
        self._is_stopping = True
        for task in self._resuming.values():
            task.cancel()

    def close(self) -> None:
        self.stop_resuming()
        for live in self._live.values():
            live.close()
        self._store.close()

    def _bring_to_life(self, journal: Journal) -> LiveRoom:
        chance = random.Random(self._seeds.getrandbits(128))
        live = LiveRoom(journal, chance, self._bot_pause, self._slices, self._chat, self._guests)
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
