"""A game under a GM's rulings, with no room and no screens."""

import random

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.engine.hosted import mending
from johnville.engine.internville.hosted.game import HostedInternville
from johnville.engine.internville.hosted.moves import CloseEncounter, Encounter, Job
from johnville.engine.internville.hosted.stand_in import StandInBoss
from johnville.engine.john.hosted.game import HostedJohn
from johnville.engine.john.hosted.moves import CloseDeed, Roll
from johnville.engine.moves import Answer, CallTime, Declare, Die, Scene, parse_move
from johnville.envs.config import Config


def hosted(name, seed=0, real_dice=True, **options):
    config, kind = Config.of(name, options), HostedJohn if name == "john" else HostedInternville
    return kind(config.options, config.scenario, seed, length=6, real_dice=real_dice)


def play(game, *moves):
    for move in moves:
        game.apply(move)
    return game


def answers(*choices):
    return [Answer(seat=seat, choice=choice) for seat, choice in enumerate(choices)]


def number_of(game, kind, which=0):
    return [entry.number for entry in game.log if isinstance(entry.move, kind)][which]


@pytest.mark.parametrize("seed", range(3))
def test_every_listed_ruling_is_taken_and_the_log_alone_gives_the_game_again(game, seed):
    first, chance = hosted(game, seed, real_dice=False), random.Random(seed)
    while not first.is_over and len(first.log) < 300:
        rulings = [x for x in first.legal() if not isinstance(x, CallTime)]
        ruling = chance.choice(rulings)
        if first.waiting and not any(isinstance(x, Roll | Job) for x in rulings):
            first.apply(Answer(seat=(x := first.waiting[0]), choice=first.offered(x)[0]))
        else:
            first.apply(Job(training="Darts") if isinstance(ruling, Job) else ruling)
    again = hosted(game, seed, real_dice=True)
    play(again, *(parse_move(entry.move.as_message()) for entry in first.log[1:]))
    assert len(first.log) > 30
    assert (again.events, again.states.tobytes()) == (first.events, first.states.tobytes())


def test_a_ruling_that_is_not_listed_is_refused_and_changes_nothing():
    game = hosted("john")
    before = game.states.tobytes()
    for ruling in (Scene(), Roll(skilled=True), Die(face=3), Encounter()):
        with pytest.raises(JohnvilleError, match="does not apply"):
            game.apply(ruling)
    assert (game.states.tobytes(), len(game.log)) == (before, 1)


def test_a_real_die_is_a_decision_and_the_referee_waits_for_it():
    game = play(hosted("john", players=2), *answers(1, 0), Scene(), Roll(skilled=True))
    game.apply(Answer(seat=0, choice=1))
    assert [x.face for x in game.legal() if isinstance(x, Die)] == [1, 2, 3, 4, 5, 6]
    assert not game.events_of("roll")
    game.apply(Die(face=2))
    assert game.events_of("roll")[0]["success"]


def test_a_roll_off_may_go_on_for_any_number_of_rounds():
    game = play(hosted("john", players=2), *answers(1, 1), *[Die(face=4)] * 41, Die(face=5))
    assert game.events_of("control")[0]["winner"] == 1


def after_two_jobs():
    game = hosted("internville", players=2, initiative="cycle")
    play(game, *answers(0, 0), *answers(1, 1), Encounter())
    return play(game, Job(training="Darts"), Die(face=3), Job(training="Golf"), Die(face=1))


def test_an_old_die_is_mended_and_the_rest_is_played_again():
    game = play(after_two_jobs(), CloseEncounter(result="lost"), CallTime())
    assert game.view(None).interns[0].strikes == 1
    mending.mend(game, number_of(game, Die), Die(face=6))
    interns = game.view(None).interns
    assert (interns[0].strikes, interns[1].training, game.is_over) == (0, {"Golf": 1}, True)


def after_a_success():
    game = play(hosted("john", players=2), *answers(1, 0), Scene(), Roll(skilled=True))
    return play(game, Answer(seat=0, choice=0), Die(face=6), CloseDeed(), CloseDeed())


def test_a_mend_that_later_play_could_not_have_followed_changes_nothing():
    game = after_a_success()
    before = game.events.copy(), game.states.tobytes(), game.notes
    with pytest.raises(mending.DivergedError):
        mending.mend(game, number_of(game, Die), Die(face=1))
    assert (game.events, game.states.tobytes(), game.notes) == before


def test_play_can_resume_from_a_mended_entry():
    game = after_a_success()
    mending.mend(game, number_of(game, Die), Die(face=1), rewinds=True)
    assert (game.has_failed, game.deeds) == (True, 0)


def test_the_stand_in_boss_runs_a_game_of_the_length_that_it_announced():
    game, boss = (
        hosted("internville", real_dice=False, mode="growth"),
        StandInBoss(random.Random(0)),
    )
    while not game.is_over:
        if ruling := boss.ruling(game):
            game.apply(ruling)
        elif any(isinstance(x, Job) for x in game.legal()):
            game.apply(Declare(seat=game.active, aim="deed", skill=f"Hobby {len(game.log)}"))
        else:
            game.apply(Answer(seat=(x := game.waiting[0]), choice=game.offered(x)[0]))
    assert len(game.events_of("result")) == 6
    assert game.events_of("not_here")
