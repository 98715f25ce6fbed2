"""Every form of environment: what `reset` does with copies, options and seeds."""

import multiprocessing
import pickle
import subprocess
import sys

import gymnasium
import joblib
import numpy as np
import pytest

from johnville.engine.errors import JohnvilleError

from support.copies import each_way_to_copy
from support.play import Chooser, batch, module_of, parallel


def vec_env(game):
    return pytest.importorskip("johnville.agents.training.vec_env").SoloVecEnv(game, 2)


FORMS = {
    "aec": lambda game: module_of(game).env(),
    "parallel": lambda game: module_of(game).parallel_env(),
    "text": lambda game: module_of(game).text_env(),
    "batch": lambda game: module_of(game).batch_env(2),
    "one seat": lambda game: gymnasium.make(f"johnville/{game}-v0"),
    "vector": lambda game: gymnasium.make_vec(f"johnville/{game}-v0", 2),
    "VecEnv": vec_env,
}


@pytest.fixture(params=FORMS)
def env(request, game):
    return FORMS[request.param](game)


def reset(env, seed=None, options=None):
    """Returns the seeds of the games that begin."""
    if hasattr(env, "set_options"):
        if seed is not None:
            env.seed(seed)
        env.set_options(options)
        env.reset()
    else:
        env.reset(seed=seed, options=options)
    return seeds_of(env)


def seeds_of(env):
    return tuple(getattr(env, "_one_seat", env).tables.cores["seed"].tolist())


@each_way_to_copy
def test_copies_go_their_own_ways_at_a_reset_without_a_seed(env, clone):
    first, second = reset(env, 0), reset(env)
    reset(env, 0)
    copies = [clone(env) for _ in range(3)]
    assert {seeds_of(each) for each in copies} == {first}
    assert len({second, *map(reset, copies)}) == 4
    assert reset(env) == second
    assert (reset(copies[0], 0), reset(copies[0])) == (first, second)


def test_copies_opponents_go_their_own_ways_too(game):
    env = gymnasium.make(f"johnville/{game}-v0", opponents="random")
    env.reset(seed=0)
    draws = []
    for twin in (pickle.loads(pickle.dumps(env)) for _ in range(2)):
        twin.reset()
        [opponent] = twin._one_seat._lineup.agents
        masks = np.ones((50, env.action_space.n), np.int8)
        draws.append(opponent.act(np.zeros((50, *env.observation_space.shape)), masks))
    assert (draws[0] != draws[1]).mean() > 0.5


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forked_copies_go_their_own_ways(game):
    env = gymnasium.make(f"johnville/{game}-v0")
    env.reset(seed=0)
    vector = gymnasium.vector.AsyncVectorEnv([lambda: env] * 2, context="fork")
    vector.reset()
    ours, theirs = (tables.cores["seed"][0] for tables in vector.get_attr("tables"))
    vector.close()
    assert ours != theirs


def test_supersuits_slots_play_different_games_after_a_seeded_reset(game):
    supersuit = pytest.importorskip("supersuit")
    env, _ = parallel(game, 0)
    vector = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), 8)
    vector.reset()
    assert len({seeds_of(slot.par_env) for slot in vector.vec_envs}) == 8


def test_a_copy_that_arrives_in_read_only_memory_plays(env):
    reset(env, 0)
    buffers = []
    sent = pickle.dumps(env, protocol=5, buffer_callback=buffers.append)
    twin = pickle.loads(sent, buffers=[bytes(each) for each in buffers])
    assert reset(twin, 1) == reset(env, 1)


def test_a_batch_that_joblib_has_mapped_from_disk_plays_on(game, tmp_path):
    (env, turn), choose = batch(game, 3), Chooser()
    joblib.dump(env, tmp_path / "batch")
    twin = joblib.load(tmp_path / "batch", mmap_mode="r")
    for _ in range(100):
        actions = choose.for_batch(turn)
        turn = env.step(actions)
        np.testing.assert_equal(tuple(twin.step(actions)), tuple(turn))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scenario": "haunted"}, "new environment with scenario='haunted'"),
        ({"Scenarios": "haunted"}, "new environment with scenario='haunted'"),
        ({"players": 3}, "players=3"),
        ({"max_cycles": 5}, "max_cycles=5"),
        ({"opponents": "naive"}, "opponents='naive'"),
        ({"seed": 1}, r"reset\(seed="),
    ],
)
def test_an_option_that_reset_cannot_apply_is_refused(env, options, message):
    seeds = reset(env, 0)
    with pytest.raises(JohnvilleError, match=message):
        reset(env, 1, options)
    assert seeds_of(env) == seeds


def test_an_option_that_is_already_in_force_is_accepted(env):
    assert reset(env, 0, {"players": 4}) == reset(env, 0)


@pytest.mark.parametrize("form", ["batch", "vector"])
def test_many_tables_take_a_seed_each(game, form):
    env, lone = FORMS[form](game), FORMS["aec"](game)
    assert reset(env, [7, 2**64 - 1]) == reset(env, np.array([7, 2**64 - 1], np.uint64))
    assert reset(env, (7, 8)) == (7, 8)
    reset(lone, 7)
    assert reset(env, [None, 3]) == (*reset(lone), 3)
    for seeds, message in ([1, 2, 3], "a list of 2, not of 3"), ([1, -1], "whole number"):
        with pytest.raises(JohnvilleError, match=message):
            reset(env, seeds)


def test_a_list_of_seeds_seeds_the_opponents_too(game):
    def play():
        env = gymnasium.make_vec(f"johnville/{game}-v0", 2, opponents="random")
        env.reset(seed=[4, 5])
        return [env.step(env.action_masks().argmax(axis=1))[0] for _ in range(20)]

    np.testing.assert_equal(play(), play())


NOTEBOOK = """
import multiprocessing, gymnasium, johnville
for method in {"spawn", "forkserver"} & {*multiprocessing.get_all_start_methods()}:
    with multiprocessing.get_context(method).Pool(1) as pool:
        for game in johnville.GAMES:
            pool.apply(gymnasium.spec, [f"johnville/{game}-v0"])
"""


def test_the_ids_are_known_in_workers_that_a_notebook_starts():
    """As in a notebook, there is no main file whose imports a worker would repeat."""
    subprocess.run([sys.executable, "-c", NOTEBOOK], check=True, timeout=120)
