"""Whatever a GM mends, the log still gives the game, and a refusal changes nothing."""

import random
from collections import Counter

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.engine.hosted import mending
from johnville.engine.internville.hosted.game import HostedInternville
from johnville.engine.internville.hosted.moves import Job, SetStrikes, SetTraining
from johnville.engine.john.hosted.game import HostedJohn
from johnville.engine.john.hosted.moves import MARKS, CloseDeed, GiveWillpower, Recount, Roll
from johnville.engine.moves import Answer, CallTime, Die, Expect, Respell, Tally, parse_move
from johnville.engine.steps import finished
from johnville.envs.config import Config

WORDS = ("Darts", "Dats", "Golf")
TABLES = {
    "john": ("john", {}, {}),
    "three obsessions": ("john", {}, {"obsession_per_level": True}),
    "internville": ("internville", {"replacements": 2, "untrained_setback": "choice"}, {}),
}


def new_game(table, seed, real_dice):
    name, options, rules = TABLES[table]
    config = Config.of(name, {"players": 3, **options})
    kind = HostedJohn if name == "john" else HostedInternville
    return kind(config.options, config.scenario, seed, length=6, real_dice=real_dice, **rules)


def varied(move, chance):
    """A move of the same kind with other values. It need not be legal."""

    def flags(*names):
        return {name: chance.random() < 0.2 for name in names}

    match move:
        case Die():
            changes = {"face": chance.randint(1, 6)}
        case Answer(text=None):
            changes = {"choice": chance.randrange(3)}
        case Answer():
            changes = {"text": chance.choice(WORDS)}
        case Roll():
            changes = {"skilled": chance.random() < 0.5}
        case CloseDeed():
            changes = flags("hurt", "dull", "calls_test")
            changes[chance.choice((*MARKS, MARKS[0]))] = (chance.randrange(3),)[
                : chance.randrange(2)
            ]
        case Job():
            changes = {"training": chance.choice(WORDS), **flags("passion", "talent")}
        case GiveWillpower() | Recount():
            changes = {"change": chance.randint(-4, 4)}
        case SetStrikes():
            changes = {"strikes": chance.randrange(4)}
        case SetTraining():
            changes = {"training": chance.choice(WORDS), "ticks": chance.randrange(3)}
            changes["becomes"] = chance.choice(["training", "weakness", "nothing"])
        case _:
            changes = {}
    return move.model_copy(update=changes)


def any_move(game, chance):
    legal = [x for x in game.legal() if not isinstance(x, CallTime | Expect)]
    tallies = [x for x in legal if isinstance(x, Tally)]
    if tallies and (game.is_over or chance.random() < 0.08):
        return varied(chance.choice(tallies), chance)
    rolls = [x for x in legal if isinstance(x, Roll | Job)]
    if game.waiting and not rolls and chance.random() < 0.97:
        seat = chance.choice(game.waiting)
        if getattr(game, "is_picking", False):
            return Answer(seat=seat, text=chance.choice(WORDS))
        return Answer(seat=seat, choice=chance.choice(game.offered(seat)[:3]))
    rulings = [x for x in legal if not isinstance(x, Tally)] + rolls * 3
    return varied(chance.choice(rulings or [Expect(length=5)]), chance)


def mend_anything(game, chance):
    rewinds, seat = chance.random() < 0.2, chance.randrange(3)
    if (words := game.own_words(seat)) and chance.random() < 0.15:
        change = Respell(seat=seat, old=chance.choice(words), new=chance.choice(WORDS))
        return finished(mending.respell_in_steps(game, change, rewinds=rewinds))
    recent = game.log[1:][-chance.choice((4, 12, 1000)) :]
    entry = game.log[mending.position_of(game, chance.choice(recent).number)]
    move = varied(entry.move, chance) if chance.random() < 0.85 else None
    return mending.mend(game, entry.number, move, rewinds=rewinds)


def all_of(game):
    dice = game.has_real_dice or int(game._dice.state)
    return game.states.tobytes(), game.notes, list(game.events), list(game.log), dice


def replayed(game, table, seed):
    again = new_game(table, seed, real_dice=True)
    for entry in game.log[1:]:
        again.apply(parse_move(entry.move.as_message()), is_stored=True)
    return again


@pytest.mark.parametrize("real_dice", [True, False])
@pytest.mark.parametrize("table", TABLES)
def test_a_mended_log_gives_the_same_game_and_a_refused_mend_changes_nothing(table, real_dice):
    tally = Counter()
    for seed in range(3):
        game, chance = new_game(table, seed, real_dice), random.Random(seed)
        for _ in range(120):
            is_mend, before = len(game.log) > 8 and chance.random() < 0.25, all_of(game)
            try:
                mend_anything(game, chance) if is_mend else game.apply(any_move(game, chance))
            except JohnvilleError as refusal:
                assert all_of(game) == before
                tally[type(refusal)] += is_mend
                continue
            if is_mend:
                tally["mended"] += 1
                again = replayed(game, table, seed)
                assert all_of(again)[:3] == all_of(game)[:3]
                numbers = [entry.number for entry in game.log]
                assert numbers == sorted(numbers)
    assert min(tally["mended"], tally[mending.DivergedError]) > 3


@pytest.mark.parametrize("table", TABLES)
def test_play_can_always_resume_from_a_mend_that_diverges(table):
    game, chance, resumed = new_game(table, 0, real_dice=True), random.Random(1), 0
    while len(game.log) < 90 and not game.is_over:
        try:
            game.apply(any_move(game, chance))
        except JohnvilleError:
            continue
    for entry in game.log[1:] * 2:
        restore, move = game.save(), varied(entry.move, chance)
        try:
            mending.mend(game, entry.number, move)
        except mending.DivergedError:
            mending.mend(game, entry.number, move, rewinds=True)
            assert move in [each.move for each in game.log if each.number == entry.number]
            resumed += 1
        except JohnvilleError:
            pass
        restore()
    assert resumed > 5
