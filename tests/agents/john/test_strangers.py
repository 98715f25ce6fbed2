"""The numbered strangers, alone and in crowds."""

import pickle

import numpy as np
import pytest

from johnville import agents
from johnville.agents.catalogue import runs_users_code
from johnville.agents.john.habits import FAMILIES, habit_of
from johnville.agents.lineup import play_games
from johnville.agents.recipe import Recipe
from johnville.agents.strangers import NAME, Numbers
from johnville.arena.match import play_match
from johnville.engine.errors import JohnvilleError
from johnville.engine.files import read_toml, shipped
from johnville.envs import john_v0
from johnville.envs.config import Config
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import DecisionBuffer
from johnville.envs.john.actions import BID

from support.games import FACTS

HELD_OUT = {"alternator", "possessive", "escalator", "underdog"}


def families(numbers):
    return {FAMILIES[habit_of(number)[0]] for number in numbers}


def test_only_the_numbers_for_tests_have_the_held_out_families():
    assert families(range(1_000_000, 1_000_100)) == HELD_OUT
    assert families([*range(100), 999_999, 2_000_000]) == set(FAMILIES) - HELD_OUT


def test_no_shipped_recipe_trains_on_those_numbers():
    recipes = (read_toml(Recipe, path) for path in shipped("john", "recipe").values())
    crowds = [NAME.fullmatch(name) for recipe in recipes for name in recipe.opponents]
    spans = [Numbers.named(name).span for name in crowds if name]
    assert spans
    assert not any(families(span) & HELD_OUT for span in spans)


def test_a_numbers_habit_never_changes():
    assert [habit_of(x) for x in (0, 6, 11)] == [
        (0, 0, 30, 0, 0),
        (6, 2, 38, 25, 2),
        (3, 0, 33, 10, 2),
    ]


@pytest.mark.parametrize("name", ["mixed-strangers:0-99", "strangers:1000000-1000099"])
def test_all_play_legally_under_every_option(name):
    crowd = pickle.loads(pickle.dumps(agents.load(name, "john", 0)))
    for variant in ({}, *FACTS["john"].variants):
        config = Config.of("john", {**variant, "on_illegal": "raise"})
        assert play_games(config, [crowd] * config.options.players, 100, 0).done.all()


def test_a_flat_bidder_bids_its_stake_or_all_that_it_has():
    number = next(x for x in range(0, 800, 8) if habit_of(x)[1] == 2 and not habit_of(x)[3])
    bot, env = agents.load(f" Stranger: {number}", "john", 0), john_v0.batch_env(32)
    turn, bids = env.reset(0), set()
    for _ in range(60):
        actions = bot.act(turn.observation, turn.action_mask)
        bidding = turn.action_mask[:, BID] == 1
        most = turn.action_mask[bidding].sum(axis=1) - 1
        assert (actions[bidding] - BID == np.minimum(most, 2)).all()
        bids |= set(actions[bidding] - BID)
        turn = env.step(actions)
    assert bids == {1, 2}


@pytest.mark.parametrize("mixed", ["", "mixed-"])
def test_a_table_is_of_one_kind_unless_it_is_mixed_and_the_deal_decides_who_sits(mixed):
    def seated(seed):
        crowd = agents.load(f"{mixed}strangers:0-999", "john", seed)
        crowd._play = lambda _, __, who: who
        buffer = DecisionBuffer(BatchedState(Config.of("john", {}), 50, skips_forced=True))
        buffer.tables.reset(0)
        return crowd.act_at(buffer.tables, buffer.ask(buffer.everyone)).reshape(50, 4)

    who = seated(0)
    assert (who == seated(1)).all()
    assert (who == who[:, :1]).all(axis=1).sum() == (0 if mixed else 50)
    assert len(set(who[:, 0])) > 40


def test_they_enter_a_match_as_shipped_agents_do():
    names = ["stranger:7", "strangers:0-9"]
    assert not any(map(runs_users_code, names))
    assert runs_users_code("stranger:Bot")
    assert not play_match("john", names, games=16, workers=1).failures


@pytest.mark.parametrize(
    ("name", "game", "cause"),
    [
        ("strangers:9-3", "john", "should name one stranger"),
        ("strangers:0-10000", "john", "up to 10,000"),
        ("stranger:7x", "john", "should name one stranger"),
        ("stranger:7", "internville", "internville has no strangers"),
    ],
)
def test_a_bad_name_is_explained(name, game, cause):
    with pytest.raises(JohnvilleError, match=cause):
        agents.load(name, game)


def test_a_crowd_says_why_it_has_no_act():
    with pytest.raises(JohnvilleError, match="cannot tell which stranger"):
        agents.load("strangers:0-9").act(None, None)
