"""Loading the compiled engine ahead of the first game, so that no move has to wait for it."""

import random
from collections import Counter
from functools import cache
from itertools import product
from typing import get_args

from johnville.table import commands as do
from johnville.table import views
from johnville.table.bots.troupe import Troupe
from johnville.table.games import TABLE_GAMES
from johnville.table.hosted import Hosted
from johnville.table.room import Room

_MOVES = 120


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
    for game, way in product(TABLE_GAMES, ways):
        room, rulings = Room(do.Open(game=game, way=way)), Counter[str]()
        for difficulty in get_args(do.Difficulty):
            room.apply(None, do.AddBot(name=difficulty, difficulty=difficulty))
        if game == "internville":
            # So that a bot soon has a setback to choose.
            room.apply(None, do.Configure(game=game, house_rules={"untrained_setback": "choice"}))
        room.apply(None, room.beginning(0))
        play, troupe = room.play, Troupe(random.Random(0))
        assert play
        for _ in range(_MOVES):
            if play.is_over:
                break
            for seat in play.waiting:
                play.prompt(seat)
            if isinstance(play, Hosted) and not troupe.is_due(play):
                room.apply(None, _next_ruling(play, rulings))
            else:
                room.apply(None, troupe.move(play))
        if isinstance(play, Hosted) and not play.is_over:
            room.apply(None, do.CallTime(turn=play.turn))
        views.public_view(room, ())


def _next_ruling(play: Hosted, made: Counter[str]) -> do.Ruling:
    """Each stage's rulings in turn, so that all are reached whatever the bots do."""
    console, turn = play.console(), play.turn
    choices: list[do.Ruling]
    match console["stage"]:
        case "scene":
            choices = [do.Scene(turn=turn)]
        case "deed":
            choices = [do.Roll(turn=turn, skilled=False), do.Challenge(turn=turn)]
        case "rolled":
            choices = [do.CloseDeed(turn=turn, hurt=True)]
        case "between":
            choices = [do.Encounter(turn=turn)]
        case _:
            choices = [
                do.Job(turn=turn, training=console["declared"], passion=x == 0) for x in range(6)
            ]
            choices += [do.NoRoll(turn=turn, hangs_back=True)]
            choices += [do.CloseEncounter(turn=turn, result="lost")]
    made[console["stage"]] += 1
    return choices[made[console["stage"]] % len(choices)]
