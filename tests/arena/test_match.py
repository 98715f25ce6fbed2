"""Matches: seating, rotation, seeds, limits and workers."""

from types import SimpleNamespace

import numpy as np
import pytest

from johnville import agents
from johnville.agents.uniform import RandomAgent
from johnville.arena.match import play_match
from johnville.arena.run import plan
from johnville.engine.errors import JohnvilleError

from support.games import each_variant

PAIR = ["heuristic", "random"]


def play(*arguments, **keywords):
    return play_match(*arguments, **{"workers": 1, **keywords})


def test_a_lone_entrant_meets_naive_and_games_are_rounded_up_to_whole_deals():
    match = play("john", ["random"], 9, 0)
    assert [(x.agent, x.among, x.games) for x in match.matchups] == [
        ("random", "naive", 8),
        ("naive", "random", 8),
    ]
    assert (match.deals, match.games, match.fair_share) == (2, 16, 0.25)


def test_an_entrant_plays_each_deal_from_each_seat_and_is_paid_its_own_reward(monkeypatch):
    calls = []

    def rigged(config, seated, games, seed):
        is_random = [isinstance(each.inner, RandomAgent) for each in seated]
        calls.append((seed, tuple(is_random)))
        return SimpleNamespace(reward=np.tile(np.where(is_random, 0.125, 0.5), (games, 1)))

    monkeypatch.setattr(plan, "play_games", rigged)
    match = play("john", PAIR, 8 * 600, 0)
    assert [(x.agent, x.score.mean) for x in match.standings] == [
        ("heuristic", 0.5),
        ("random", 0.125),
    ]
    assert match.standings[1].behind.mean == 0.375
    seatings = [tuple(row) for row in (*np.eye(4, dtype=bool), *~np.eye(4, dtype=bool))]
    deals = {seed for seed, _ in calls}
    assert len(deals) == 3
    assert sorted(calls) == sorted((seed, seating) for seed in deals for seating in seatings)


def test_duplicate_play_removes_all_luck_between_two_copies_of_a_script_without_dice():
    match = play("john", ["naive", "naive"], 2000, 0)
    assert match.score("naive", "naive #2").mean == pytest.approx(0.25)
    assert match.variance_removed == pytest.approx(1)


def test_internville_has_self_play_and_cross_play():
    match = play("internville", PAIR, 3000, 0)
    ladder = [("heuristic",) * 2, ("random", "heuristic"), ("heuristic", "random"), ("random",) * 2]
    scores = [match.score(*pair) for pair in ladder]
    assert [score.mean for score in scores] == sorted((x.mean for x in scores), reverse=True)
    assert (match.standings[0].score, match.standings[0].cross_play) == (scores[0], scores[2])


def test_a_seed_repeats_a_match_and_an_unseeded_one_says_what_it_used(game):
    unseeded = play(game, PAIR, 200)
    assert play(game, PAIR, 200, unseeded.seed) == unseeded
    assert play(game, PAIR, 200, 0).standings != play(game, PAIR, 200, 1).standings


def test_the_number_of_workers_changes_nothing(game):
    alone, shared = (play(game, PAIR, seed=0, precision=0.012, workers=count) for count in (1, 2))
    assert alone == shared


def test_a_precision_is_reached_and_not_much_overshot(game):
    match = play(game, PAIR, seed=0, precision=0.012)
    assert 0.0095 < max(each.score.margin for each in match.matchups) <= 0.012
    assert match.warnings == []


def test_a_limit_on_games_that_comes_before_the_precision_is_told():
    match = play("john", PAIR, 80, 0, precision=0.001)
    assert match.games == 80
    assert "before the precision" in match.warnings[0]


def test_intervals_hold_the_value_from_a_long_run():
    options = {"beats": 6}
    truth = play("john", PAIR, 50_000, 1000, options).score(*PAIR).mean
    scores = [play("john", PAIR, 500, seed, options).score(*PAIR) for seed in range(60)]
    assert sum(score.low <= truth <= score.high for score in scores) >= 53
    spread = np.std([score.mean for score in scores])
    assert np.mean([score.margin for score in scores]) < 2.8 * spread


@each_variant
def test_the_heuristic_is_clearly_ahead_of_random_play(game, variant):
    first, second = play(game, PAIR[::-1], 1000, 0, variant).standings
    assert first.agent == "heuristic"
    assert second.behind.low > 0


def test_an_agent_object_plays_as_its_name_does_and_keeps_its_own_dice():
    mine, twin = (agents.load("random", seed=5) for _ in range(2))
    assert play("john", {"random": mine}, 200, 0) == play("john", ["random"], 200, 0)
    masks = np.ones((20, len(mine.game.actions.names)))
    seen = np.zeros((20, mine.game.observation.size))
    assert mine.act(seen, masks).tolist() == twin.act(seen, masks).tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"entrants": []}, "name 1 to 32 agents, not 0"),
        ({"entrants": "naive"}, "should be a list"),
        ({"entrants": ["heuristc"]}, "Did you mean 'heuristic'"),
        ({"entrants": [(x for x in ())]}, "cannot be sent to a worker"),
        ({"games": 0}, "The nearest is 1"),
        ({"precision": float("nan")}, "precision"),
        ({"workers": 0}, "workers must be"),
        ({"ray": "local"}, "name a running Ray cluster"),
    ],
)
def test_a_bad_match_is_refused(arguments, message):
    with pytest.raises(JohnvilleError, match=message):
        play_match("john", **{"entrants": PAIR, **arguments})
