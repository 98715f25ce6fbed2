"""Matches: seating, rotation, seeds and intervals."""

import numpy as np
import pytest

from johnville.arena import match
from johnville.arena.match import play_match, seat_order
from johnville.engine.errors import JohnvilleError

from support.games import each_variant

FOUR = {"players": 4}


@pytest.fixture
def game():
    return "john"


@pytest.mark.parametrize(
    ("entrants", "seats"), [("ab", "abbb"), ("abc", "abcb"), ("abcd", "abcd"), ("a", "aaaa")]
)
def test_the_first_entrant_takes_one_seat_and_the_others_share_the_rest(entrants, seats):
    assert seat_order(entrants, 4) == list(seats)


def test_a_lone_entrant_meets_naive_and_games_are_rounded_up_to_whole_deals(game):
    result = play_match(game, ["random"], 9, 0, FOUR)
    assert [(x.agent, x.seats) for x in result.standings] == [("random", 1), ("naive", 3)]
    assert result.games == 12


def test_each_entrant_plays_each_deal_from_each_seat_and_is_paid_its_own_reward(game, monkeypatch):
    worth, calls = {"random": 0.125, "naive": 0.25, "heuristic": 0.5}, []

    def rigged(config, seated, games, seed):
        calls.append((seed, seated.index("random")))
        return type("Tables", (), {"reward": np.tile([worth[x] for x in seated], (games, 1))})

    monkeypatch.setattr(match.agents, "load", lambda name, game: name)
    monkeypatch.setattr(match, "play_games", rigged)
    result = play_match(game, list(worth), 4 * 1500, 0, FOUR)
    assert {each.agent: each.mean for each in result.standings} == worth
    deals = {seed for seed, _ in calls}
    assert len(deals) > 1
    assert sorted(calls) == sorted((seed, seat) for seed in deals for seat in range(4))


def test_a_seed_repeats_a_match_and_an_unseeded_one_says_what_it_used(game):
    unseeded = play_match(game, ["random", "heuristic"], 200)
    assert play_match(game, ["random", "heuristic"], 200, unseeded.seed) == unseeded
    one, other = (play_match(game, ["random", "heuristic"], 200, seed) for seed in (0, 1))
    assert one.standings != other.standings


def test_the_interval_narrows_with_the_root_of_the_games(game):
    few, many = (play_match(game, ["heuristic"], n, 0).standings[0] for n in (400, 6400))
    assert few.low < few.mean < few.high
    assert (few.high - few.low) / (many.high - many.low) == pytest.approx(4, rel=0.4)


@each_variant
def test_the_heuristic_clearly_outscores_random_play(game, variant):
    strong, weak = (
        play_match(game, [name, "naive"][: variant.get("players", 2)], 2000, 0, variant).standings[
            0
        ]
        for name in ("heuristic", "random")
    )
    assert strong.low > weak.high


@pytest.mark.parametrize(
    ("entrants", "games", "message"),
    [([], 4, "name 1 to 4 agents, not 0"), (["naive"] * 5, 4, "not 5"), (["naive"], 0, "games")],
)
def test_a_bad_match_is_refused(game, entrants, games, message):
    with pytest.raises(JohnvilleError, match=message):
        play_match(game, entrants, games, 0, FOUR)


def test_in_a_cooperative_game_each_entrant_is_a_team_of_itself():
    match = play_match("internville", ["naive", "random"], 500, seed=0)
    naive, random = match.standings
    assert (match.games, naive.seats, random.seats) == (500, 4, 4)
    assert naive.low > random.high
