"""Loading the engine and the bots' data ahead of the first game, so that no move waits."""

import random
from functools import cache
from itertools import product
from typing import get_args

from johnville.agents.improv.deeds import Improviser
from johnville.agents.improv.reading import things_in
from johnville.engine.moves import CallTime, Tally
from johnville.table import views
from johnville.table.bots.controller import BotController
from johnville.table.game.hosted import HostedPlay
from johnville.table.game.people import Difficulty
from johnville.table.games import TABLE_GAMES
from johnville.table.rooms import commands as do
from johnville.table.rooms.room import Room

# Enough for each bot to act in a scene. Any kernel that comes later is loaded in the background.
_MOVES = 30


def prepare_lobbies() -> None:
    """Call this before `warm_up` gets a thread: pydantic builds a model on first use, unlocked."""
    for game in TABLE_GAMES:
        room = Room(do.Open(game=game, way="phones"))
        room.apply(None, do.Configure(game=game))
        views.public_view(room, ())


@cache
def warm_up() -> None:
    """Have bots play the start of each game, with a GM and without."""
    ways: tuple[do.Way, ...] = ("auto", "phones")
    Improviser(random.Random(), ()).with_skill("reading the bank", things_in("and the word list"))
    for game, way in product(TABLE_GAMES, ways):
        room, chance = Room(do.Open(game=game, way=way)), random.Random(0)
        for difficulty in get_args(Difficulty):
            room.apply(None, do.AddBot(name=difficulty, difficulty=difficulty))
        room.apply(None, room.beginning(0))
        play, bots = room.play, BotController(chance)
        assert play
        for _ in range(_MOVES):
            if play.game.is_over:
                break
            for seat in play.game.waiting:
                play.prompt(seat)
            if isinstance(play, HostedPlay) and not bots.is_due(play):
                room.apply(None, _any_ruling(play, chance))
            else:
                room.apply(None, bots.move(play))
        if isinstance(play, HostedPlay) and not play.game.is_over:
            room.apply(None, do.Rule(turn=play.turn, move=CallTime()))
        views.public_view(room, ())


def _any_ruling(play: HostedPlay, chance: random.Random) -> do.Rule:
    play.panel()
    rulings = [x for x in play.game.legal() if not isinstance(x, CallTime | Tally)]
    return do.Rule(turn=play.turn, move=chance.choice(rulings))
