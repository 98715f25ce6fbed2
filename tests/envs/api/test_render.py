"""The three render modes."""

import numpy as np
import pytest

from support.games import each_variant
from support.play import Chooser, aec, parallel, parallel_steps


def test_human_prints_the_spectators_story_once_as_it_happens(game, capsys):
    env, observations = parallel(game, render_mode="human")
    list(parallel_steps(env, observations))
    env.render()
    record = env.tables.record(0)
    assert capsys.readouterr().out.split() == " ".join(record.story(record.seen_by(None))).split()


@each_variant
def test_ansi_shows_the_board_from_start_to_finish(game, variant):
    env, observations = parallel(game, render_mode="ansi", **variant)
    first = env.render()
    list(parallel_steps(env, observations))
    last = env.render()
    assert first != last
    assert all(agent in last for agent in env.possible_agents)


def test_pictures_keep_one_size_and_change_with_the_game(game):
    env, choose = aec(game, render_mode="rgb_array", players=8), Chooser()
    first = env.render()
    for _ in env.agent_iter():
        env.step(choose.for_aec(env))
    last = env.render()
    assert (first.dtype, first.shape[2], first.shape) == (np.uint8, 3, last.shape)
    assert not np.array_equal(first, last)


def test_with_no_mode_it_warns(game):
    with pytest.warns(UserWarning, match="needs a render_mode"):
        assert aec(game).render() is None
