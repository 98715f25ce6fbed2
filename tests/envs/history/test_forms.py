"""Every kind of observation in every form: the same game, and the libraries' own contracts."""

import copy
import warnings
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box
from gymnasium.utils.env_checker import check_env

from johnville import agents
from johnville.engine.errors import JohnvilleError
from johnville.envs.core.layout import WAIT
from johnville.envs.game import find_game

from support.copies import each_way_to_copy
from support.games import each_variant
from support.play import (
    Chooser,
    aec,
    batch,
    finished,
    ignore_illegal,
    legal,
    module_of,
    open_auction,
    parallel,
    parallel_steps,
)

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "The old environment creation API", DeprecationWarning)
    from pettingzoo import test as official

each_kind = pytest.mark.parametrize("observation", ["history", "both"])


@ignore_illegal
@pytest.mark.parametrize(
    "options",
    [
        {"observation": "history", "players": 2},
        {"observation": "history", "players": 8, "flat": True},
        {"observation": "both"},
        {"flat": True},
    ],
)
def test_pettingzoos_own_tests(game, options):
    turns, together = (
        partial(x, **options) for x in (module_of(game).env, module_of(game).parallel_env)
    )
    official.api_test(turns(), num_cycles=100)
    official.parallel_api_test(together(), num_cycles=100)
    official.seed_test(turns, num_cycles=30)
    official.parallel_seed_test(together, num_cycles=30)
    official.state_test(turns(), together())


@ignore_illegal
@each_kind
def test_gymnasiums_own_test_and_its_vector(game, observation):
    env = gymnasium.make(f"johnville/{game}-v0", observation=observation).unwrapped
    check_env(env, skip_render_check=True)
    many = gymnasium.make_vec(f"johnville/{game}-v0", 4, observation=observation)
    (seen, info), bot, starts = many.reset(seed=0), agents.load("random", game, 0), 0
    [first] = env.layout.columns_of(
        "head.first" if observation == "history" else "history.head.first"
    )
    was_done = np.zeros(4, bool)
    for step in range(120):
        seen, _, done, _, info = many.step(bot.act(seen, info["action_mask"]))
        assert many.observation_space.contains(seen), step
        assert (seen[:, first] == was_done).all()
        starts, was_done = starts + was_done.sum(), done
    assert starts


def test_in_one_seat_an_opponents_view_has_what_that_opponent_is_given(game):
    env = gymnasium.make(f"johnville/{game}-v0", observation="history", seat=2).unwrapped
    np.testing.assert_equal(env.reset(seed=0)[0], env.view(2).observation)
    assert find_game(game).observation.space().contains(env.view(1).observation)


def test_supersuit_takes_the_flat_form(game):
    supersuit = pytest.importorskip("supersuit")
    env = module_of(game).parallel_env(observation="history", flat=True)
    stacked = supersuit.frame_stack_v1(supersuit.dtype_v0(env, np.float32), 2)
    seen, infos = stacked.reset(seed=0)
    while stacked.agents:
        seen, *_, infos = stacked.step({x: legal(infos[x]["action_mask"])[0] for x in seen})
    assert {x.shape for x in seen.values()} == {(2 * env.layout.size,)}


def test_the_flat_form_is_the_dicts_array_and_mask(game):
    flat, plain, choose = aec(game, flat=True), aec(game), Chooser()
    assert isinstance(flat.observation_space(flat.agents[0]), Box)
    for _ in plain.agent_iter():
        (array, *_, info), seen = flat.last(), plain.last()[0]
        np.testing.assert_equal({"observation": array, **info}, seen)
        action = choose.for_aec(plain)
        flat.step(action)
        plain.step(action)


@each_variant
def test_it_is_the_same_game_with_the_same_pay_in_every_api(game, variant):
    expected = finished(game, **variant)
    payoffs = pytest.approx(expected.tables.cores["paid"][0, : expected.max_num_agents])
    env, choose = aec(game, observation="history", **variant), Chooser()
    paid = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        assert env.last()[0]["action_mask"].any()
        paid[agent] += env.last()[1]
        env.step(choose.for_aec(env))
    assert (env.record(), list(paid.values())) == (expected.record(), payoffs)

    env, first = parallel(game, observation="history", **variant)
    paid = sum(np.array(list(step[1].values())) for step in parallel_steps(env, first))
    assert (env.record(), paid) == (expected.record(), payoffs)

    (env, turn), choose = batch(game, 1, observation="history", record=True, **variant), Chooser()
    paid = 0
    while not turn.done[0]:
        turn = env.step(choose.for_batch(turn))
        paid = paid + turn.reward[0]
    assert (env.record(previous=True), paid) == (expected.record(), payoffs)


def test_both_is_the_features_and_then_the_history_and_a_view_has_it_too(game):
    envs = [parallel(game, observation=x) for x in ("features", "history", "both")]
    for steps in zip(*(parallel_steps(*each) for each in envs), strict=True):
        features, history, both = (step[0][envs[0][0].possible_agents[1]] for step in steps)
        assert both["observation"].tolist() == [*features["observation"], *history["observation"]]
    for (env, _), seen in zip(envs, (features, history, both), strict=True):
        np.testing.assert_equal(env.view(1).observation, seen["observation"])
        assert len(set(env.feature_names)) == len(seen["observation"])
        assert env.view(None).observation is None
    assert env.layout.named(both["observation"]).history.head.seat == 1


@each_kind
def test_a_sealed_answer_shows_to_its_own_seat_alone_and_so_does_no_random_state(game, observation):
    env = open_auction(game, observation=observation)
    own, actions = env.agent_selection, legal(env.last()[0]["action_mask"])
    low, high = copy.deepcopy(env), copy.deepcopy(env)
    low.step(actions[0])
    high.step(actions[-1])
    for name in ("dice", "narrator", "deal"):
        high.tables.cores[name]["state"] = 12345
    high.tables.cores["seed"] = high.tables.cores["series"] = 12345
    for agent in env.agents:
        before, one, other = (x.observe(agent)["observation"] for x in (env, low, high))
        assert np.array_equal(one, other) == np.array_equal(one, before) == (agent != own)


@each_way_to_copy
def test_a_copy_goes_on_alike_even_while_a_seat_catches_up(game, clone):
    (env, turn), choose = batch(game, 4, observation="history"), Chooser(lean=0.9)
    while not turn.action_mask[:, WAIT].any():
        turn = env.step(choose.for_batch(turn))
    twin = clone(env)
    for _ in range(60):
        actions = choose.for_batch(turn)
        turn, other = env.step(actions), twin.step(actions)
        np.testing.assert_equal((*turn, turn.first), (*other, other.first))


def test_a_refused_step_turns_no_page_and_a_mended_one_ends_no_game(game):
    (env, turn), choose = (
        batch(game, 4, observation="history", on_illegal="raise"),
        Chooser(lean=0.9),
    )
    while not turn.action_mask[:, WAIT].any():
        turn = env.step(choose.for_batch(turn))
    actions, before = np.array(choose.for_batch(turn)), env.tables.games.tobytes()
    actions[turn.action_mask[:, WAIT] == 1] = 1
    with pytest.raises(JohnvilleError, match=r"nearest legal action is 0 \(wait\)"):
        env.step(actions)
    assert env.tables.games.tobytes() == before


def test_threads_change_nothing(game):
    (one, turn), (two, _) = (batch(game, 4100, observation="both", threads=x) for x in (1, 2))
    bot = agents.load("random", game, 0)
    for _ in range(25):
        actions = bot.act(turn.observation, turn.action_mask)
        turn, other = one.step(actions), two.step(actions)
    assert all(map(np.array_equal, turn, other))


def test_results_share_no_memory_with_later_ones_or_other_seats(game):
    env, first = parallel(game, observation="history")
    arrays = [
        *(x["observation"] for x in first.values()),
        aec(game, observation="history").last()[0]["observation"],
    ]
    copies = copy.deepcopy(arrays)
    list(parallel_steps(env, first))
    np.testing.assert_equal(arrays, copies)
    assert all(x.base is None or x.base.size == x.size for x in arrays)


def test_an_agent_that_reads_features_takes_both_and_explains_history(game):
    bots = [agents.load("heuristic", game, 0) for _ in range(2)]
    plain, both, history = (
        batch(game, 4, observation=x)[1] for x in ("features", "both", "history")
    )
    np.testing.assert_equal(bots[0].act(*plain[:2]), bots[1].act(*both[:2]))
    with pytest.raises(JohnvilleError, match="reads features, not history"):
        bots[0].act(*history[:2])


def test_an_unknown_kind_is_refused(game):
    for ask in (lambda x: module_of(game).env(observation=x), find_game(game).layout):
        with pytest.raises(JohnvilleError, match="history"):
            ask("histroy")
