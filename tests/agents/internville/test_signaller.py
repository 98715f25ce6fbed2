"""The team that bids in code."""

import pickle

import numpy as np
import pytest

from johnville import agents
from johnville.agents.internville.common_knowledge import Knowledge
from johnville.agents.lineup import play_games
from johnville.arena.match import play_match
from johnville.engine.errors import JohnvilleError
from johnville.engine.internville.state import PASSION
from johnville.engine.structs import dtype_of
from johnville.envs import internville_v0
from johnville.envs.config import Config
from johnville.envs.internville.actions import ADJUST, EAGERNESS, HANG_BACK


def played(names, games=200, **options):
    """The tables at the end, and what each seat of `signaller` then knew."""
    settings = {"scenario": "one-letter", "players": len(names), "on_illegal": "raise", **options}
    loaded = {name: agents.load(name, "internville", 0) for name in names}
    tables = play_games(Config.of("internville", settings), [*map(loaded.get, names)], games, 0)
    if "signaller" not in loaded:
        return tables, None
    memory = tables.memories[loaded["signaller"]].seats
    return tables, memory.view(dtype_of(Knowledge)).reshape(games, len(names))


def test_a_team_earns_far_more_than_a_silent_one():
    signalling, silent = (played([x] * 4, 1000)[0].reward for x in ("signaller", "heuristic"))
    assert signalling.mean() > 1.2 * silent.mean()


@pytest.mark.parametrize("players", range(1, 9))
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"mode": "dangerous", "extra_hard_up_to": 5, "replacements": 2, "sheets": "chosen"},
        {"mode": "dangerous", "extra_hard_up_to": 5},
        {"mode": "growth", "scenario": "cyberpunk", "same_letter": True},
        {"scenario": "generated:3", "untrained_setback": "choice"},
    ],
)
def test_a_team_never_misreads_itself(players, options):
    tables, known = played(["signaller"] * players, 60, **options)
    assert not known["has_strangers"].any()
    if "replacements" not in options:
        secrets = tables.games["sheets"]["secrets"][:, np.newaxis, :players]
        assert (known["interns"]["candidates"][:, :, :players] >> secrets & 1).all()


def test_two_rounds_of_bids_tell_the_passion():
    scenario = Config.of("internville", {"scenario": "one-letter"}).scenario.model_dump()
    scenario["encounters"] = scenario["encounters"][:2]
    tables, known = played(["signaller"] * 4, scenario=scenario)
    told = known["interns"]["candidates"][:, 0, :4, PASSION]
    assert (
        told == 1 << tables.games["sheets"]["secrets"][:, :4, PASSION].astype(int)
    ).mean() > 0.95


@pytest.mark.parametrize(("players", "options"), [(1, {}), (4, {"initiative": "cycle"})])
def test_with_no_bids_it_plays_as_heuristic_does(players, options):
    one, other = (played([x] * players, **options)[0] for x in ("signaller", "heuristic"))
    np.testing.assert_equal(one.games["public"], other.games["public"])


@pytest.mark.parametrize("stranger", ["heuristic", "naive", "random"])
def test_it_notices_even_one_stranger(stranger):
    _, known = played(["signaller"] * 3 + [stranger])
    assert known["has_strangers"][:, 0].mean() > 0.9


def test_among_strangers_it_costs_next_to_nothing():
    among, silent = (played([x] + ["heuristic"] * 3, 4000)[0] for x in ("signaller", "heuristic"))
    assert among.reward.mean() > silent.reward.mean() - 0.015


def test_it_plays_in_a_match_and_a_pickle_holds_no_code():
    entrants, options = ["signaller", "heuristic"], {"scenario": "one-letter"}
    match = play_match("internville", entrants, 2000, 0, options, workers=1)
    assert match.score("signaller", "signaller").mean > match.score("heuristic", "heuristic").mean
    assert b"numba" not in pickle.dumps(agents.load("signaller", "internville"))


def test_any_observation_gets_a_legal_action():
    agent, rng = agents.load("signaller", "internville", 0), np.random.default_rng(0)
    memory = np.tile(agent.initial_memory, (2000, 1))
    masks = np.zeros((2000, len(agent.game.actions.names)), np.int8)
    masks[::2, EAGERNESS:HANG_BACK] = masks[1::2, HANG_BACK:ADJUST] = 1
    for most in 7, 7, 7, 128:
        seen = rng.integers(-1, most, (2000, agent.game.layout("both").size))
        actions, memory = agent.step(seen, masks, memory)
        assert masks[np.arange(2000), actions].all()


def test_an_observation_without_history_is_explained():
    agent, env = agents.load("signaller", "internville"), internville_v0.parallel_env()
    seen = env.reset(seed=0)[0]["intern_0"]
    rows = (each[np.newaxis] for each in (*seen.values(), agent.initial_memory))
    with pytest.raises(JohnvilleError, match='takes observation="both"'):
        agent.step(*rows)
