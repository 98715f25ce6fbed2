"""A seat's history observations, taken in order, give back every event that it saw."""

from collections import defaultdict

import gymnasium
import numpy as np
import pytest

from johnville.engine.tape import PAGE
from johnville.envs.api.aec import AecGame
from johnville.envs.api.parallel import ParallelGame
from johnville.envs.config import Config
from johnville.envs.core.layout import WAIT

from support.games import each_variant
from support.play import Chooser, aec, batch, legal, module_of, parallel, parallel_steps
from support.recall import rebuilt, rows_in

HISTORY = {"observation": "history", "on_illegal": "raise"}


def assert_recalled(tables, seat, observations, record):
    config = tables.config
    layout = config.game.history
    assert rebuilt(config.game.name, config.scenario, layout, observations) == record.seen_by(seat)
    assert layout.named(np.array(observations)).head.first.nonzero()[0].tolist() == [0]
    assert all(map(layout.space().contains, observations[:2] + observations[-2:]))


def play_aec(env, choose):
    """Each seat's observations, and how many of its turns were only to read a page."""
    seen, waits = defaultdict(list), defaultdict(int)
    for agent in env.agent_iter():
        seat, (arrays, _, terminated, truncated, _) = env.possible_agents.index(agent), env.last()
        seen[seat].append(arrays["observation"])
        action = None if terminated or truncated else choose(arrays["action_mask"], seat)
        waits[seat] += action == WAIT
        env.step(action)
    for seat, observations in seen.items():
        assert_recalled(env.tables, seat, observations, env.tables.record(0))
    return waits


def play_parallel(env, first, seed=0, lean=0.6):
    steps = [first, *(result[0] for result in parallel_steps(env, first, seed, lean))]
    record = env.tables.record(0)
    assert len(steps) == 1 + sum(event["event"] == "moves" for event in record.events)
    for seat, agent in enumerate(env.possible_agents):
        assert_recalled(env.tables, seat, [x[agent]["observation"] for x in steps], record)
    return steps


def play_batch(game, games, lean, **options):
    (env, turn), choose = batch(game, 2, record=True, **HISTORY, **options), Chooser(lean=lean)
    seen = defaultdict(list)
    while games > 0:
        for table, seat, row in zip(turn.table, turn.seat, turn.observation, strict=True):
            seen[table, seat].append(row.copy())
        assert (turn.first == env.layout.named(turn.observation).head.first).all()
        assert ((turn.action_mask.sum(axis=1) > 1) | (turn.action_mask[:, WAIT] == 1)).all()
        turn = env.step(choose.for_batch(turn))
        assert turn.last.table.tolist() == turn.done.nonzero()[0].tolist()
        for table, last in zip(turn.last.table.tolist(), turn.last.observation, strict=True):
            record, games = env.tables.record(table, previous=True), games - 1
            for seat in range(env.players):
                assert_recalled(
                    env.tables, seat, [*seen.pop((table, seat), []), last[seat]], record
                )


@each_variant
def test_in_aec_and_parallel(game, variant):
    play_aec(aec(game, **HISTORY, **variant), Chooser())
    play_parallel(*parallel(game, 1, **HISTORY, **variant))


@each_variant
def test_in_a_batch_that_skips_forced_moves(game, variant):
    play_batch(game, 2, 0.9, **variant)


@pytest.mark.parametrize("players", range(2, 9))
def test_at_every_table_size(game, players):
    play_batch(game, 1, 0.8, players=players)


@pytest.mark.parametrize("max_cycles", [1, 7, 23])
def test_up_to_a_truncation(game, max_cycles):
    play_batch(game, 3, 0.9, max_cycles=max_cycles)
    play_aec(aec(game, max_cycles=max_cycles, **HISTORY), Chooser(lean=0.1))


@each_variant
def test_in_one_seat_among_agents_that_read_features(game, variant):
    seat = variant.get("players", 4) // 2
    env = gymnasium.make(f"johnville/{game}-v0", seat=seat, **HISTORY, **variant)
    (observation, info), choose, is_over = env.reset(seed=0), Chooser(lean=0.9), False
    seen, paid = [observation], 0
    while not is_over:
        observation, reward, is_over, _, info = env.step(choose(info["action_mask"]))
        seen.append(observation)
        paid += reward
    tables = env.unwrapped.tables
    assert_recalled(tables, seat, seen, tables.record(0))
    assert paid == pytest.approx(tables.cores["paid"][0, seat])


def test_in_the_text_environment_once_however_often_a_seat_is_asked_again(game):
    env = module_of(game).text_env(observation="history", flat=True)
    infos, seen = env.reset(seed=0)[1], []
    agent = env.possible_agents[0]
    for step in range(12):
        seen += [infos[agent]["observation"]] if "observation" in infos[agent] else []
        replies = {x: "hmm" if step == 0 else infos[x]["legal"][0] for x in env.agents}
        infos = env.step(replies)[4]
    assert len(seen) == 11
    assert_recalled(env.tables, 0, [*seen, infos[agent]["observation"]], env.tables.record(0))


def with_pacing(game, options, **pacing):
    scenario = Config.of(game, {}).scenario
    changed = scenario.model_copy(update={"pacing": scenario.pacing.model_copy(update=pacing)})
    return Config.of(game, {**HISTORY, **options}, changed)


def test_a_voice_that_is_not_asked_for_hundreds_of_rounds():
    env = AecGame(with_pacing("john", {"beats": 300}, dull_percent=0, scrape_percent=0))
    env.reset(seed=0)
    waits = play_aec(env, lambda mask, seat: legal(mask)[0])
    assert sum(event["event"] == "control" for event in env.record()) == 1
    assert sorted(waits.values())[1] > 100


def test_an_intern_that_is_out_for_most_of_the_game():
    env = aec("internville", players=3, mode="dangerous", extra_hard_up_to=6, **HISTORY)

    def only_the_first_works(mask, seat):
        return legal(mask)[:2][-1 if seat == 0 else 0]

    waits = play_aec(env, only_the_first_works)
    events = [event["event"] for event in env.record()]
    assert events[events.index("out") :].count("encounter") > 3
    assert waits[0] >= 1


def test_the_fullest_rounds_fit_a_page_and_the_end_shows_dozens_of_interns():
    options = {"players": 8, "mode": "dangerous", "extra_hard_up_to": 6, "replacements": 8}
    config = with_pacing("internville", options | {"sheets": "dealt"}, base_stands=60, needs=8)
    env = ParallelGame(config)
    steps = play_parallel(env, env.reset(seed=0)[0], lean=0.95)
    assert len(env.record()[-1]["sheets"]) > 36
    most = max(len(rows_in(env.layout, [x["intern_0"]["observation"]])) for x in steps)
    assert PAGE - 3 <= most <= PAGE


def test_recording_changes_no_row(game):
    (plain, one), (recorded, other) = (batch(game, 8, record=x, **HISTORY) for x in (False, True))
    choose = Chooser(lean=0.95)
    for _ in range(150):
        np.testing.assert_equal(tuple(one), tuple(other))
        actions = choose.for_batch(one)
        one, other = plain.step(actions), recorded.step(actions)
    assert plain.record(3) == recorded.record(3)
