"""The `search` agent, its rollouts and the ways to name it."""

import numpy as np
import pytest

from johnville import agents
from johnville.agents.beliefs import sample_states
from johnville.agents.catalogue import runs_users_code
from johnville.agents.lineup import play_games
from johnville.agents.rollouts import roll_out
from johnville.agents.search import DEFAULT_BUDGET, SearchAgent, leads_over_first
from johnville.engine.errors import JohnvilleError
from johnville.envs.config import Config
from johnville.envs.game import find_game

from support.copies import each_way_to_copy
from support.games import each_variant
from support.john.table import Table
from support.play import batch, legal, open_auction
from support.runs import untrained


class Passive:
    def act(self, observation, action_mask):
        return action_mask.argmax(axis=1)


def open_question(game):
    env = open_auction(game, record=True)
    return env.view(env.agent_selection), legal(env.last()[0]["action_mask"])


@each_variant
def test_it_plays_legally_under_every_option(game, variant):
    config = Config.of(game, {**variant, "on_illegal": "raise"})
    search = agents.load("search@20:naive", game, seed=0)
    seated = [search, *[search.base] * (config.options.players - 1)]
    assert play_games(config, seated, 1, seed=0).done.all()


def test_it_overrules_a_base_that_would_throw_the_game_away():
    table = Table(beats=1)
    table.bid(1, 0, 0)
    table.follow("pie")
    search = SearchAgent(find_game("john"), 0, Passive())
    assert search.choose(table.env.view(0)) in ("spend_2", "spend_3", "spend_4")


def test_it_keeps_its_bases_action_where_nothing_is_at_stake():
    table = Table(beats=1)
    table.bid(1, 0, 0)
    table.follow("moon")
    verdict = agents.load("search:random", "john", seed=1).consider(table.env.view(0))
    assert verdict.action == verdict.base_action
    assert verdict.rollouts > 0


def test_one_lucky_pair_is_not_evidence():
    payoffs = np.tile(np.arange(100) % 2, (2, 1)).astype(float)
    payoffs[1, 0] = 1
    lead, error = leads_over_first(payoffs)
    assert 0 < lead[1] < error[1]


@pytest.mark.parametrize("budget", [60, 600])
def test_it_keeps_to_its_budget(game, budget):
    search = agents.load(f"search@{budget}:random", game, seed=0)
    spent = [search.consider(open_question(game)[0]).rollouts for _ in range(3)]
    assert budget / 2 < max(spent) < budget * 1.15


def test_twin_rollouts_share_their_luck_and_a_networks_random_numbers(game):
    view, actions = open_question(game)
    states = sample_states(view, 40, seed=0)
    before = states.tobytes()
    twins, other = (
        roll_out(find_game(game), states, view.seat, actions[:1] * 2, untrained(game), seed).payoffs
        for seed in (0, 1)
    )
    assert twins[0].tolist() == twins[1].tolist() != other[0].tolist()
    assert states.tobytes() == before


def test_rollouts_earn_what_real_games_do(game):
    config, bot = (
        Config.of(game, {"record": True, "sheets": "dealt"}),
        agents.load("naive", game, 0),
    )
    real = play_games(Config.of(game, {"sheets": "dealt"}), [bot] * 4, 4000, seed=0).reward.mean()
    env, turn = batch(game, 100, record=True, sheets="dealt")
    first, payoffs = bot.act(turn.observation, turn.action_mask)[turn.seat == 0], []
    for table, action in enumerate(first.tolist()):
        states = sample_states(env.view(table, 0), 20, seed=table)
        payoffs.append(roll_out(config.game, states, 0, [action], bot, table).payoffs.mean())
    assert np.mean(payoffs) == pytest.approx(real, abs=0.04)


def test_at_a_table_it_is_given_views(game, monkeypatch):
    search, base, views = agents.load("search@20", game, 0), agents.load("naive", game, 0), []
    consider = search.consider
    monkeypatch.setattr(search, "consider", lambda view: views.append(view) or consider(view))
    play_games(Config.of(game, {"players": 2}), [search, base], 1, 0)
    assert {view.seat for view in views} == {0}


def test_with_bare_arrays_its_base_plays(game):
    _, turn = batch(game, 8)
    search = SearchAgent(find_game(game), 0, Passive())
    assert search.act(*turn[:2]).tolist() == turn.action_mask.argmax(axis=1).tolist()
    actions = agents.load("search", game, 0).act(*turn[:2])
    assert turn.action_mask[np.arange(len(actions)), actions].all()


@each_way_to_copy
def test_a_seed_repeats_its_verdicts_and_so_does_a_copy(game, clone):
    view, search = open_question(game)[0], SearchAgent(find_game(game), 3, untrained(game), 40)
    twin, first = clone(search), search.consider(view)
    assert twin.consider(view) == first
    search.reseed(3)
    assert search.consider(view) == first


def test_its_name_may_give_a_base_and_a_budget(game):
    default, named = agents.load("search", game, 0), agents.load("Search@77:random", game)
    assert type(default.base) is type(agents.load("champion", game))
    assert (default.budget, named.budget) == (DEFAULT_BUDGET, 77)
    assert type(named.base) is type(agents.load("random", game))
    assert not runs_users_code("search:naive")
    assert runs_users_code("search@50:my_bots:Bot")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("search@many", "budget must be a whole number"),
        ("search@1", "The nearest is 20"),
        ("search:naiv", "Did you mean 'naive'"),
        ("search:", "unknown agent"),
        ("search:search", "must play from arrays"),
    ],
)
def test_a_bad_name_is_explained(name, message):
    with pytest.raises(JohnvilleError, match=message):
        agents.load(name)


def test_a_wrong_view_and_a_wayward_base_are_explained():
    view, _ = open_question("john")
    with pytest.raises(JohnvilleError, match="view of one seat in internville"):
        agents.load("search", "internville").choose(view)
    for answer, message in ((lambda rows: [0] * rows, "illegal"), (lambda rows: [1], "each row")):
        base = Passive()
        base.act = lambda seen, mask, answer=answer: answer(len(mask))
        with pytest.raises(JohnvilleError, match=message):
            SearchAgent(find_game("john"), 0, base).choose(view)
