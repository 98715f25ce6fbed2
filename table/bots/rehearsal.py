"""One bot's turns in scenes that an author gives, in a room whose GM lets everything work."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

from johnville.engine.board import Card
from johnville.engine.errors import JohnvilleError, require
from johnville.engine.internville.hosted.moves import CloseEncounter, Encounter, NoRoll
from johnville.engine.john.hosted.moves import CloseDeed
from johnville.engine.john.scenario import Scenario
from johnville.engine.moves import Answer, Declare, NotHere, Ruling, Scene
from johnville.engine.schema import position_of
from johnville.envs.config import Config
from johnville.table.bots.controller import BotController
from johnville.table.bots.personalities import personalities
from johnville.table.game.hosted import HostedPlay
from johnville.table.games import table_game
from johnville.table.rooms import commands as do
from johnville.table.rooms.room import Room, begin_with

BOT = 0

# An obsession is asked for by dealing until the bot has it.
_MOST_DEALS = 2000


@dataclass(frozen=True)
class Turn:
    scene: int
    says: str
    aim: str
    skill: str | None
    whispers: str
    things: list[dict[str, str]]


class Rehearsal:
    def __init__(
        self,
        config: Config,
        seed: int,
        *,
        difficulty: str = "champion",
        personality: str | None = None,
        obsession: str | None = None,
        abilities: Sequence[str] = (),
    ) -> None:
        chance, cast = random.Random(seed), [each.name for each in personalities()]
        is_john = isinstance(config.scenario, Scenario)
        require(is_john or not obsession, "only a Voice has an obsession.")
        require(not (is_john and abilities), "only an Intern is offered abilities.")
        self.name = (
            cast[position_of("personality", personality, cast)]
            if personality
            else chance.choice(cast)
        )
        self._bots, self._abilities = BotController(chance), abilities
        rooms = (self._open_room(config, difficulty, chance.getrandbits(64)) for _ in count())
        self._room = _dealt(obsession, config.scenario, rooms) if obsession else next(rooms)
        assert isinstance(self._room.play, HostedPlay)
        self._play = self._room.play

    @property
    def sheet(self) -> Card:
        return self._play.presenter.secret_cards()[BOT]

    def turns(self, scenes: Sequence[str], turns: int) -> Iterator[Turn]:
        texts = [Scene.checked({"text": text}, "--scene").text for text in scenes]
        for number, text in enumerate(texts):
            for turn in range(turns):
                self._set_scene(text, is_new=turn == 0)
                yield self._turn(number)

    def _open_room(self, config: Config, difficulty: str, seed: int) -> Room:
        """A Voice needs a rival, so it gets one who never bids."""
        game = table_game(config.game.name)
        room = Room(do.Open(game=game.name, way="phones"))
        room.apply(
            None, do.AddBot.checked({"name": self.name, "difficulty": difficulty}, "bad option")
        )
        for rival in range(1, game.least_players):
            room.apply(None, do.AddBot(name=f"Voice {rival}"))
        quiet = {"nobody_bids": "stay"} if game.least_players > 1 else {"same_letter": False}
        options = {**game.hosted_options, **quiet, "players": game.least_players}
        room.apply(None, begin_with(config.changed(options), seed, game.usual_length))
        return room

    def _set_scene(self, text: str | None, *, is_new: bool) -> None:
        game = self._play.game
        while game.waiting and game.phase != self._play.presenter.acting:
            self._answer(game.waiting[0])
        if is_new and self._legal(CloseEncounter):
            self._rule(CloseEncounter(result="overcome"))
        if self._legal(Encounter):
            self._rule(Encounter.checked({"text": text, "suits": self._abilities}, "--ability"))
        elif is_new or game.notes.scene != text or not self._play.due_bots():
            self._rule(Scene(text=text))

    def _answer(self, seat: int) -> None:
        """The bot bids for John once, and keeps him since nobody bids again."""
        play = self._play
        if play.game.phase == play.presenter.auction:
            bid = int(seat == BOT and not play.game.events_of("control"))
            self._room.apply(None, do.BotMove(move=Answer(seat=seat, choice=bid)))
        else:
            self._room.apply(None, self._bots.move_of(play, seat))

    def _turn(self, scene: int) -> Turn:
        command, things = self._bots.move_of(self._play, BOT), self._play.game.notes.things
        self._room.apply(None, command)
        move, notes = command.move, self._play.console.panel(False)["notes"]
        assert isinstance(move, Declare)
        whisper = "".join(note["secret"] for note in notes if note["kind"] == "whisper")
        if move.aim != "hang_back":
            self._rule(NotHere() if move.aim == "ask" else self._legal(CloseDeed) or NoRoll())
        return Turn(
            scene, move.words, move.aim, move.skill, whisper, [x.model_dump() for x in things]
        )

    def _legal(self, kind: type[Ruling]) -> Ruling | None:
        return next((each for each in self._play.game.legal() if isinstance(each, kind)), None)

    def _rule(self, ruling: Ruling) -> None:
        room = self._room
        room.apply(None, room.completed(do.Rule(turn=self._play.turn, move=ruling)))


def _dealt(obsession: str, scenario: Any, rooms: Iterator[Room]) -> Room:
    names = [each.name for each in scenario.all_obsessions]
    wanted = names[position_of("obsession", obsession, names)]
    for room in islice(rooms, _MOST_DEALS):
        if room.play and room.play.game.sheets[BOT].obsessions[0].name == wanted:
            return room
    raise JohnvilleError(f"this scenario never deals {wanted!r}.")
