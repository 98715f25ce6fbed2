"""Agents with memory: each seat of each game has its own, wherever the agent is seated."""

import copy
import pickle
from collections import defaultdict
from importlib import import_module
from types import SimpleNamespace

import numpy as np
import pytest

from johnville import agents
from johnville.agents.catalogue import adopt
from johnville.agents.lineup import Lineup, play_games, recording
from johnville.agents.solo import SoloEnv, SoloVectorEnv
from johnville.engine.errors import JohnvilleError
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import DecisionBuffer

from support.entrants import passive, reads_passively
from support.recurrent import Counter, Faulty, Hasher, Witness

each_kind = pytest.mark.parametrize("kind", ["features", "history", "both"])


def make(game, form, **options):
    return getattr(import_module(f"johnville.envs.{game}_v0"), form)(**options)


def story(tables, table=0):
    return [x for x in tables.record(table).events if x["event"] != "moves"]


@each_kind
def test_it_plays_as_in_a_loop_that_keeps_each_seats_memory_by_hand(game, kind):
    hasher, batch = Hasher(kind), make(game, "batch_env", tables=8, observation=kind)
    memories, turn, ended = defaultdict(hasher.initial_memory.copy), batch.reset(seed=3), {}
    paid = np.zeros((8, 4))
    while len(ended) < 8:
        places = list(zip(turn.table.tolist(), turn.seat.tolist(), strict=True))
        before = np.array([memories[place] for place in places])
        actions, after = hasher.step(turn.observation, turn.action_mask, before)
        memories.update(zip(places, after, strict=True))
        turn = batch.step(actions)
        paid += turn.reward
        for table in set(turn.done.nonzero()[0].tolist()) - ended.keys():
            ended[table] = paid[table].tolist(), [memories[table, x].tolist() for x in range(4)]

    agent = adopt(hasher, "it")
    tables = play_games(Config.of(game, {"on_illegal": "raise"}), [agent] * 4, 8, seed=3)
    kept = tables.memories[agent].seats.reshape(8, 4, 2)
    assert dict(enumerate(zip(tables.reward.tolist(), kept.tolist(), strict=True))) == ended


def test_a_game_is_the_same_in_any_batch_and_whether_or_not_it_is_recorded(game):
    players = [Hasher("history"), Hasher("features"), passive, Hasher("both")]
    seated, config = [adopt(x, "it") for x in players], Config.of(game, {"on_illegal": "raise"})

    def endings(seeds, config):
        tables = BatchedState(config, len(seeds), skips_forced=True)
        lineup = Lineup(DecisionBuffer(tables), seated)
        tables.reset_many(seeds, None)
        lineup.play()
        return list(zip(tables.reward.tolist(), tables.cores["rounds"].tolist(), strict=True))

    together = endings(list(range(6)), config)
    assert together == [endings([seed], config)[0] for seed in range(6)]
    assert together == endings(list(range(6)), recording(config))


def finish(env):
    done = False
    while not done:
        done = env.step(env.action_masks().argmax())[2]
    return env.record()


@each_kind
def test_an_opponent_forgets_at_a_reset_and_two_environments_do_not_share_it(game, kind):
    opponent = adopt(Hasher(kind), "it")
    env, other = SoloEnv(game, opponent), SoloEnv(game, opponent)
    env.reset(seed=1)
    alone = finish(env)
    env.reset(seed=1)
    env.step(env.action_masks().argmax())
    other.reset(seed=2)
    finish(other)
    copies = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    assert [finish(each) for each in (env, *copies)] == [alone] * 3


def test_an_opponent_forgets_when_one_table_of_many_begins_again(game):
    witness = Witness()
    env = SoloVectorEnv(4, game, witness, players=2)
    _, info = env.reset(seed=0)
    for _ in range(120):
        *_, info = env.step(info["action_mask"].argmax(axis=1))
    assert witness.beginnings > 8


def aec_story(env, player, seed):
    env.reset(seed=seed)
    for seat in env.agent_iter():
        env.step(None if env.terminations[seat] else player.act(seat))
    return story(env.tables)


@pytest.mark.parametrize("given", [Hasher("features"), Counter, passive, reads_passively])
def test_a_player_in_a_pettingzoo_loop_plays_the_arenas_game(game, given):
    config = Config.of(game, {"record": True})
    expected = story(play_games(config, [adopt(given, "it")] * 4, 1, seed=5))
    env, parallel = (make(game, form, on_illegal="raise") for form in ("env", "parallel_env"))
    player = agents.Player(given, env)
    assert [aec_story(env, player, 5) for _ in range(2)] == [expected] * 2
    player = agents.Player(given, parallel)
    parallel.reset(seed=5)
    while parallel.agents:
        parallel.step({seat: player.act(seat) for seat in parallel.agents})
    assert story(parallel.tables) == expected


def test_a_player_is_shown_every_page_of_its_history(game):
    env, hasher = make(game, "env", observation="history", on_illegal="raise"), Hasher()
    env.reset(seed=5)
    memories = defaultdict(lambda: hasher.initial_memory[None].copy())
    for seat in env.agent_iter():
        seen, _, done, *_ = env.last()
        rows = seen["observation"][None], seen["action_mask"][None]
        actions, memories[seat] = hasher.step(*rows, memories[seat])
        env.step(None if done else actions[0])
    by_hand = story(env.tables)
    assert aec_story(env, agents.Player(hasher, env), 5) == by_hand
    with pytest.raises(JohnvilleError, match='Make it with observation="history"'):
        agents.Player(hasher, make(game, "env"))


def test_an_agent_with_no_memory_can_ask_for_history_too(game):
    config, sizes = Config.of(game, {}), set()

    def act(observation, action_mask):
        sizes.add(observation.shape[1])
        return action_mask.argmax(axis=1)

    play_games(config, [adopt(SimpleNamespace(act=act, observes="both"), "it")] * 4, 2, seed=0)
    assert sizes == {config.game.layout("both").size}


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda actions, memory: actions, r"step returns \(actions, memory\)"),
        (lambda actions, memory: (actions[1:], memory), "4 whole numbers as its actions"),
        (lambda actions, memory: (actions + 0.5, memory), "4 whole numbers as its actions"),
        (lambda actions, memory: (actions, memory[0]), r"int32 shaped \(4,\), not int32 shaped"),
        (lambda actions, memory: (actions, memory + 0.5), "not float64"),
        (lambda actions, memory: (actions, None), "not object"),
    ],
)
def test_a_bad_answer_is_explained(answer, message):
    with pytest.raises(JohnvilleError, match=message):
        play_games(Config.of("john", {}), [adopt(Faulty(answer), "it")] * 4, 1, seed=0)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "One with memory has initial_memory and step"),
        ({"initial_memory": {}}, "should be one array of numbers"),
        ({"initial_memory": lambda: 0}, "should be one array of numbers"),
        ({"initial_memory": (np.zeros(2), np.zeros(3))}, "should be one array of numbers"),
        ({"initial_memory": 0, "observes": "events"}, "it observes 'events'"),
    ],
)
def test_a_bad_declaration_is_explained(fields, message):
    with pytest.raises(JohnvilleError, match=message):
        adopt(SimpleNamespace(step=Counter().step, **fields), "it")


def test_what_cannot_keep_a_memory_refuses(game):
    with pytest.raises(JohnvilleError, match="search's base must play from features with no mem"):
        agents.load("search:support.recurrent:Counter", game)
    with pytest.raises(JohnvilleError, match="has memory, which act"):
        agents.load("support.recurrent:Counter", game).act(None, None)
