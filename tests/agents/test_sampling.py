"""Sampled states agree with a view, and come from nothing else."""

import copy

import numpy as np
import pytest

from johnville.agents.beliefs import beliefs_of, sample_states
from johnville.engine.errors import JohnvilleError
from johnville.envs.game import find_game

from support.games import each_variant
from support.play import legal, open_auction
from support.views import moments, seen_in

HIDDEN = {"john": "voices", "internville": "sheets"}


@each_variant
def test_a_sampled_state_shows_the_seat_just_what_the_true_one_does(game, variant):
    assert_samples_agree(game, variant)


@pytest.mark.parametrize(
    "variant", [{"gm": "freeform", "players": 2, "beats": 40}, {"scenario": "tiny"}]
)
def test_so_it_does_under_the_other_gms(variant):
    assert_samples_agree("john", variant)


def assert_samples_agree(game, variant):
    for step, (tables, table) in enumerate(moments(game, 1, agent="naive", every=3, **variant)):
        spec, seat = tables.config.game, step % tables.players
        view, truth = tables.view(table, seat), seen_in(spec, tables.games, seat)
        states = sample_states(view, 3, seed=step)
        for sampled, true in zip(seen_in(spec, states, seat), truth, strict=True):
            np.testing.assert_array_equal(sampled, np.repeat(true, 3, axis=0))
        again = spec.viewing.view_of(
            states[2:], seat, view.options, view.scenario, view.events.copy
        )
        assert again == view


def test_every_kind_of_decision_is_reopened_as_it_was(game):
    spec, asked = find_game(game), set()
    for tables, table in moments(game, 4, agent="random", sheets="chosen", players=2):
        for seat in range(2):
            mask = seen_in(spec, tables.games[table : table + 1], seat)[1]
            if not mask[0, 0]:
                states = sample_states(tables.view(table, seat), 1, seed=0)
                np.testing.assert_array_equal(seen_in(spec, states, seat)[1], mask)
                asked.add(tables.cores["now"]["phase"].item(table))
    assert len(asked) == len(spec.actions.first[1:-1])


def test_true_states_with_one_view_give_the_same_samples(game):
    env = open_auction(game, record=True, players=5, sheets="dealt")
    first = env.agents.index(env.agent_selection)
    seat, other = (first + 2) % 5, copy.deepcopy(env)
    actions = legal(env.last()[0]["action_mask"])
    env.step(actions[0])
    other.step(actions[-1])
    for stream in ("dice", "narrator", "deal"):
        other.tables.cores[stream]["state"] += np.uint64(1)
    other.tables.cores["seed"] = other.tables.cores["series"] = 99
    hidden = other.tables.games[HIDDEN[game]][0]
    hidden[first] = hidden[seat]
    assert hidden.tobytes() != env.tables.games[HIDDEN[game]].tobytes()
    one, two = (sample_states(each.view(seat), 20, seed=5) for each in (env, other))
    assert one.tobytes() == two.tobytes() != sample_states(env.view(seat), 20, seed=6).tobytes()


def test_others_answers_are_asked_for_again_and_the_seats_own_stands(game):
    env = open_auction(game, record=True)
    first = env.agents.index(env.agent_selection)
    env.step(legal(env.last()[0]["action_mask"])[-1])
    own, others = (sample_states(env.view(x), 1, 0)["core"]["now"][0] for x in (first, None))
    assert own["choice"][first] == env.view(first).sealed
    assert not own["waiting"] >> first & 1
    assert others["waiting"] >> first & 1
    assert (others["choice"] == -1).all()


def test_each_state_has_streams_of_its_own(game):
    env = open_auction(game, record=True)
    cores = np.concatenate([env.tables.cores, sample_states(env.view(0), 50, seed=0)["core"]])
    streams = [cores[name]["state"] for name in ("dice", "narrator", "deal")]
    assert len(np.unique(streams)) == 3 * 51


def test_secrets_are_drawn_as_often_as_they_are_believed(game):
    view = open_auction(game, record=True).view(0)
    hidden = sample_states(view, 4000, seed=0)[HIDDEN[game]]
    for unknown in beliefs_of(view):
        question = next(iter(unknown.cases.facets))
        if game == "john":
            drawn = hidden["sheet"]["obsession"][:, unknown.seat]
        else:
            drawn = hidden["secrets"][:, unknown.seat, ["passion", "talent"].index(question)]
        believed = list(unknown.chances_of(question).values())
        assert np.bincount(drawn, minlength=len(believed)) / 4000 == pytest.approx(
            believed, abs=0.03
        )


def test_bad_input_is_explained(game):
    env = open_auction(game, record=True)
    with pytest.raises(JohnvilleError, match="takes a view"):
        beliefs_of(env.observe(env.agent_selection))
    with pytest.raises(JohnvilleError, match="count must be a whole number"):
        sample_states(env.view(0), 0)
