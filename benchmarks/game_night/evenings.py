"""Evenings of any size, played with no server. Bots make every seat's moves."""

import random
from pathlib import Path
from typing import Any

from benchmarks.speed.shapes import write_shapes
from johnville.engine.internville.hosted.moves import Encounter
from johnville.engine.internville.hosted.stand_in import StandInBoss
from johnville.engine.john.hosted.moves import GiveWillpower, Roll
from johnville.engine.moves import CallTime, Ruling, Scene
from johnville.envs.config import Config
from johnville.table.bots.controller import BotController
from johnville.table.game.hosted import HostedPlay
from johnville.table.live.guards import hash_of
from johnville.table.rooms import commands as do
from johnville.table.rooms.room import Room, begin_with
from johnville.table.storage.entries import Entry

HOST = 1
HOSTS_TOKEN = "host"
LONG = 10
"""How many times the usual length a long evening has."""

_LONGEST_EXPECTED = 200
_SCENES = [
    f"{place}. There is {thing}, and {who} is watching."
    for place in ("A ferry terminal", "The back of a bakery", "A school gym at night")
    for thing in ("a ladder", "a tray of eggs", "an old motorbike")
    for who in ("a traffic warden", "a goat", "the mayor")
]


class Evening:
    def __init__(
        self, game: str, way: do.Way, seats: int, is_long: bool, seed: int, folder: Path
    ) -> None:
        opening = do.Open(game=game, way=way)
        self.room, self.log = Room(opening), [Entry.opening(opening)]
        self._chance = random.Random(seed)
        self._bots, self._boss = BotController(self._chance), StandInBoss(self._chance)
        self._length = self.room.length * (LONG if is_long else 1)
        room = self.room
        self.apply(None, do.Join(name="Host", token_hash=hash_of(HOSTS_TOKEN)))
        while len(room.seats) < seats:
            name = f"Player {len(room.seats)}"
            self.apply(None, do.Join(name=name, token_hash=name))
        if is_long and "mode" in room.game.house_rules:
            # The mode in which a team lasts longest.
            self.apply(HOST, do.Configure(game=game, house_rules={"mode": "growth"}))
        config = room.config_for(seats)
        if is_long and way == "auto":
            longer = dict(write_shapes(config, folder))["long"]
            config = Config.of(game, {"players": seats, "scenario": longer})
        self.apply(None, begin_with(config, seed, min(self._length, _LONGEST_EXPECTED)))
        for person in room.seats:
            self.apply(person.id, do.Share(person=person.id, agrees=True))
            self.apply(person.id, do.StepAway(person=person.id, away=True))

    def apply(self, actor: int | None, command: do.Command) -> None:
        command = self.room.completed(command)
        self.room.apply(actor, command)
        self.log.append(Entry.of(self.room, actor, command))

    def next_command(self) -> tuple[int | None, do.Command]:
        play = self.room.play
        assert play
        if self._bots.is_due(play):
            return None, self._bots.move(play)
        assert isinstance(play, HostedPlay)
        return HOST, do.Rule(turn=play.turn, move=self._ruling(play.game))

    def _ruling(self, game: Any) -> Ruling:
        ruling = self._gms_ruling(game) if hasattr(game, "deeds") else self._boss.ruling(game)
        assert ruling
        scene = {"text": self._chance.choice(_SCENES), "things": None}
        return ruling.model_copy(update=scene) if isinstance(ruling, Scene | Encounter) else ruling

    def _gms_ruling(self, game: Any) -> Ruling:
        if game.deeds >= self._length:
            return CallTime()
        # Or else the game would end, long before its time, with nobody able to bid.
        spent = [x for x in range(game.options.players) if game.state.voices[x].willpower < 2]
        if spent:
            return GiveWillpower(seat=spent[0], change=5)
        first: Ruling = game.legal()[0]
        return Roll(skilled=self._chance.random() < 0.5) if isinstance(first, Roll) else first
