"""Actions that are against the rules, outside the space, malformed or out of order."""

import copy

import numpy as np
import pytest

from johnville.engine.errors import JohnvilleError
from johnville.envs.core.illegal import IllegalActionError, IllegalActionWarning

from support.play import (
    Chooser,
    aec,
    batch,
    finished,
    ignore_illegal,
    module_of,
    parallel,
    passive,
)


def illegal(mask):
    return int(np.flatnonzero(mask == 0)[-1])


def test_a_whole_game_of_illegal_moves_is_played_passively_with_one_warning(game):
    (env, observations), (control, _) = parallel(game, record=True), parallel(game, record=True)
    with pytest.warns(IllegalActionWarning, match="on_illegal='raise'") as caught:  # noqa: PT031
        while env.agents:
            masks = {agent: seen["action_mask"] for agent, seen in observations.items()}
            control.step({agent: passive(mask) for agent, mask in masks.items()})
            observations, *_, infos = env.step({agent: illegal(x) for agent, x in masks.items()})
            assert all(info == {"illegal_action": True} for info in infos.values())
    assert len(caught) == 1
    assert env.record() == control.record()


@ignore_illegal
def test_parallel_flags_only_the_offender_and_only_once(game):
    (env, observations), choose = parallel(game), Chooser()
    offender = env.agents[1]
    wrong = {offender: illegal(observations[offender]["action_mask"])}
    observations, *_, infos = env.step(choose.for_parallel(observations) | wrong)
    assert [agent for agent, info in infos.items() if info] == [offender]
    assert not any(env.step(choose.for_parallel(observations))[4].values())


@ignore_illegal
def test_aec_flags_the_offender_until_it_next_plays(game):
    env, choose = aec(game), Chooser()
    control, offender, mask = copy.deepcopy(env), env.agent_selection, env.last()[0]["action_mask"]
    env.step(illegal(mask))
    control.step(passive(mask))
    np.testing.assert_equal(env.state(), control.state())
    while env.agent_selection != offender:
        env.step(choose.for_aec(env))
    assert env.last()[4] == {"illegal_action": True}
    env.step(choose.for_aec(env))
    assert not any(env.infos.values())


@ignore_illegal
def test_a_batch_flags_the_offender_and_leaves_the_callers_array_alone(game):
    env, turn = batch(game, 3)
    actions = turn.action_mask.argmax(axis=1)
    actions[-1] = wrong = illegal(turn.action_mask[-1])
    offender = [turn.table[-1], turn.seat[-1]]
    turn = env.step(actions)
    assert np.argwhere(turn.illegal).tolist() == [offender]
    assert actions[-1] == wrong
    assert not env.step(turn.action_mask.argmax(axis=1)).illegal.any()


def test_raise_names_the_nearest_legal_action_and_changes_nothing(game):
    env, observations = parallel(game, on_illegal="raise")
    before, last = env.state(), env.agents[-1]
    mask = observations[last]["action_mask"]
    with pytest.raises(IllegalActionError, match=f"{last} may not play .* nearest legal action is"):
        env.step(Chooser().for_parallel(observations) | {last: illegal(mask)})
    np.testing.assert_equal(env.state(), before)


@pytest.mark.parametrize("action", [-1, 63, 64, 65, 2**70, 1.0, None, "wait", [1, 2]], ids=repr)
def test_an_action_outside_the_space_always_raises_and_changes_nothing(game, action):
    turns, (env, observations), (many, turn) = aec(game), parallel(game), batch(game, 2)
    for target, actions in (
        (turns, action),
        (env, Chooser().for_parallel(observations) | {env.agents[-1]: action}),
        (many, [*Chooser().for_batch(turn)[:-1], action]),
    ):
        before = target.state()
        with pytest.raises(IllegalActionError, match=r"whole number|outside the action space"):
            target.step(actions)
        np.testing.assert_equal(target.state(), before)


def test_an_action_given_by_a_wrong_name_gets_the_nearest(game):
    with pytest.raises(IllegalActionError, match=r"action_names.*Did you mean 'wait'"):
        aec(game).step("wiat")


@pytest.mark.parametrize("kind", [np.int64, np.int32, np.uint8, np.array])
def test_any_kind_of_integer_is_an_action(game, kind):
    (env, observations), (control, _) = parallel(game), parallel(game)
    actions = Chooser().for_parallel(observations)
    typed = {agent: kind(action) for agent, action in actions.items()}
    np.testing.assert_equal(env.step(typed), control.step(actions))
    turns, control = aec(game), aec(game)
    turns.step(typed[turns.agent_selection])
    control.step(actions[control.agent_selection])
    np.testing.assert_equal(turns.state(), control.state())


def test_a_step_of_the_wrong_shape_is_explained(game):
    (env, observations), (many, turn) = parallel(game), batch(game, 2)
    actions = Chooser().for_parallel(observations)
    with pytest.raises(JohnvilleError, match="has a decision to make"):
        env.step({})
    with pytest.raises(JohnvilleError, match="unknown seat 'player_0'"):
        env.step(actions | {"player_0": 0})
    with pytest.raises(JohnvilleError, match="takes a dict"):
        env.step(list(actions.values()))
    with pytest.raises(JohnvilleError, match=f"expected {len(turn.table)} actions"):
        many.step([0])


def test_playing_before_reset_is_explained(game):
    module = module_of(game)
    turns, env, many = module.env(), module.parallel_env(), module.batch_env(1)
    for call in (turns.last, turns.state, many.state):
        with pytest.raises(JohnvilleError, match=r"call reset\(\) first"):
            call()
    for target in (turns, env, many):
        with pytest.raises(JohnvilleError, match=r"call reset\(\) first"):
            target.step(0)


def test_playing_after_the_end_is_explained(game):
    with pytest.raises(JohnvilleError, match="the game is over"):
        finished(game).step({})
    env, choose = aec(game), Chooser()
    while not any(env.terminations.values()):
        env.step(choose.for_aec(env))
    with pytest.raises(IllegalActionError, match="must be None"):
        env.step(0)
