"""The history of a game that is played a move at a time, under a simulated GM or a person."""

import random

import numpy as np
import pytest

from johnville.engine.internville.hosted.game import HostedInternville
from johnville.engine.internville.hosted.moves import Encounter, Job
from johnville.engine.internville.hosted.observation import as_agents_know_it
from johnville.engine.john.hosted.game import HostedJohn
from johnville.engine.john.hosted.moves import Recount, Roll
from johnville.engine.john.hosted.sheets import WrittenSheet
from johnville.engine.moves import Answer, CallTime, Die
from johnville.envs.api.session import SimulatedGame
from johnville.envs.api.session_history import history_of
from johnville.envs.config import Config
from johnville.envs.core.layout import WAIT
from johnville.envs.records import Record

from support.play import aec
from support.recall import rebuilt, rows_in


def test_under_a_simulated_gm_a_seat_is_given_what_an_environment_gives(game):
    config, env = Config.of(game, {}), aec(game, observation="history")
    session, since, compared = SimulatedGame(config, 0), [0] * 4, 0
    pages = [[] for _ in since]
    while not session.is_over:
        seat = env.possible_agents.index(env.agent_selection)
        seen = env.last()[0]
        pages[seat].append(seen["observation"])
        action = int(seen["action_mask"].nonzero()[0][:2][-1])
        env.step(action)
        if action != WAIT:
            observations, masks = history_of(config.game, session, seat, since[seat])
            assert len(observations) == len(pages[seat])
            assert rows_in(env.layout, observations) == rows_in(env.layout, pages[seat])
            np.testing.assert_equal((observations[-1], masks[-1]), tuple(seen.values()))
            assert masks[:-1, WAIT].all()
            since[seat], pages[seat], compared = len(session.log), [], compared + 1
            choice = action - int(config.game.actions.first[session.phase])
            session.apply(Answer(seat=seat, choice=choice))
    assert compared > 30
    assert session.view(0).observation.shape == (config.game.observation.size,)


def play_hosted(game, seed=0):
    chance = random.Random(seed)
    while not game.is_over and len(game.log) < 200:
        rulings = [x for x in game.legal() if not isinstance(x, CallTime)]
        if game.waiting and not any(isinstance(x, Roll | Job) for x in rulings):
            game.apply(Answer(seat=(x := game.waiting[0]), choice=game.offered(x)[0]))
        else:
            ruling = chance.choice(rulings[:5])
            is_job = isinstance(ruling, Job)
            game.apply(game.job_for(chance.choice(game.scenario.abilities)) if is_job else ruling)
    return game


def test_under_a_person_it_holds_the_referees_events_as_the_seat_saw_them(game):
    config, kind = Config.of(game, {}), HostedJohn if game == "john" else HostedInternville
    hosted = play_hosted(kind(config.options, config.scenario, 0, length=6))
    compared = {"sheet", "control", "roll", "lull", "initiative", "job", "setback", "reveal"}
    for seat in range(4):
        observations = list(history_of(config.game, hosted, seat)[0])
        assert all(map(config.game.history.space().contains, observations))
        seen = Record(config, 0, False, hosted.events).seen_by(seat)
        ours = rebuilt(game, config.scenario, config.game.history, observations)
        unnumbered = ("name", "skill")
        ours, seen = (
            [{k: x[k] for k in x if k not in unnumbered} for x in each if x["event"] in compared]
            for each in (ours, seen)
        )
        assert ours == seen
        assert len(seen) > 10


@pytest.mark.parametrize("obsession_per_level", [False, True])
def test_the_end_of_a_persons_game_shows_every_voices_points(obsession_per_level):
    config = Config.for_table("john", {})
    hosted = HostedJohn(
        config.options, config.scenario, 0, length=6, obsession_per_level=obsession_per_level
    )
    for _ in range(10):
        hosted.apply(Recount(seat=2, slot=0, change=15))
    hosted.apply(CallTime())
    rows = rows_in(config.game.history, history_of(config.game, hosted, 0)[0])
    points = [100 * values[1] + values[2] for _, values in rows[-4:]]
    assert points == hosted.events[-1]["points"]
    assert points[2] >= 150


def test_under_a_boss_an_ability_that_is_on_no_list_takes_the_next_number():
    config = Config.of("internville", {"players": 2, "initiative": "cycle"})
    hosted = HostedInternville(config.options, config.scenario, 0, length=6, real_dice=True)
    for seat in 0, 1, 0, 1:
        hosted.apply(Answer(seat=seat, text="Zither"))
    for move in Encounter(), Job(training="Darts"), Die(face=5):
        hosted.apply(move)
    states = as_agents_know_it(hosted, ["Darts"])
    observations, _ = history_of(config.game, hosted, 1, 0, states)
    assert config.game.history.space().contains(observations[0])
    unlisted, (sheet, *_, job) = (
        len(config.scenario.abilities),
        rows_in(config.game.history, observations),
    )
    assert (sheet[1][:3], job[1][:3]) == ([0, unlisted, unlisted], [0, unlisted, 5])
    assert sheet[1][4:6] == [unlisted] * 2


@pytest.mark.parametrize("uses_bots_states", [False, True])
def test_a_voice_cannot_tell_that_a_rival_wrote_the_same_words(uses_bots_states):
    config = Config.of("john", {"players": 2})
    own = WrittenSheet(skills=("yodelling", "origami"), obsession="Count geese", level=2)
    rivals = own, WrittenSheet(skills=("fencing", "sulking"), obsession="Lick stamps", level=1)
    seen = []
    for rival in rivals:
        hosted = HostedJohn(config.options, config.scenario, 0, length=6, written=[rival, own])
        states = hosted.as_agents_know_it(1) if uses_bots_states else None
        seen.append(history_of(config.game, hosted, 1, 0, states)[0])
    np.testing.assert_equal(*seen)
    unlisted = len(config.scenario.obsessions)
    assert config.game.history.named(seen[0][0]).own.obsession == unlisted
