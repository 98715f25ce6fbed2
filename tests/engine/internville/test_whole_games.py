"""Seeded games under any options, audited against the rules in plain Python."""

from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from johnville import agents
from johnville.engine.files import shipped
from johnville.envs import internville_v0

from support.drill import DRILL

OPTIONS = st.fixed_dictionaries(
    {
        "players": st.sampled_from([1, 2, 4, 8]),
        "scenario": st.sampled_from([*shipped("internville", "scenario"), DRILL]),
        "reward": st.sampled_from(["team", "glory"]),
        "sheets": st.sampled_from(["chosen", "dealt"]),
        "same_letter": st.booleans(),
        "initiative": st.sampled_from(["bid", "cycle"]),
        "mode": st.sampled_from(["standard", "dangerous", "growth"]),
        "untrained_setback": st.sampled_from(["strike", "choice"]),
        "extra_hard_up_to": st.integers(3, 6),
        "replacements": st.sampled_from([0, 1, 8]),
    }
)


def audit(events, options):
    sheets, ticks, weaknesses, strikes = {}, {}, {}, defaultdict(int)
    events = [event for event in events if event["event"] != "moves"]
    for event, after in zip(events, [*events[1:], None], strict=True):
        seat = event.get("seat")
        if event["event"] == "sheet":
            assert seat not in sheets or strikes[seat] == 3
            sheets[seat], ticks[seat], weaknesses[seat], strikes[seat] = event, {}, set(), 0
        elif event["event"] == "initiative" and options["initiative"] == "bid":
            bids = event["bids"]
            assert [bid is None for bid in bids] == [strikes[x] == 3 for x in range(len(bids))]
            assert bids[event["first"]] == max(bid for bid in bids if bid is not None)
        elif event["event"] == "job":
            ability, total = event["ability"], event["total"]
            assert strikes[seat] < 3
            assert ability not in weaknesses[seat]
            assert event["adjust"] == 0 or ability == sheets[seat]["passion"]
            bonus = ticks[seat].get(ability, 0) + 2 * (ability == sheets[seat]["talent"])
            assert total == event["die"] + bonus - event["penalty"] + event["adjust"]
            assert (event["outcome"] == "success") == (total >= 7)
            assert (after["event"] == "setback") == (3 <= total <= options["extra_hard_up_to"])
            if total <= 2:
                ticks[seat][ability] = ticks[seat].get(ability, 0) + 1
        elif event["event"] == "setback":
            ability, choice = event["ability"], event["choice"]
            if options["mode"] != "standard" or strikes[seat] == 2:
                assert (choice == "strike") == (options["mode"] != "growth")
            if choice == "tick":
                ticks[seat][ability] -= 1
                assert ticks[seat][ability] >= 0
            elif choice == "weakness":
                assert ticks[seat].pop(ability, 0) == 0
                weaknesses[seat].add(ability)
            strikes[seat] += choice == "strike"
            assert (after["event"] == "out") == (strikes[seat] == 3)
    assert (events[-1]["reason"] == "all_out") == all(count == 3 for count in strikes.values())


@settings(max_examples=60, derandomize=True, deadline=None)
@given(OPTIONS, st.sampled_from(["random", "naive", "heuristic"]), st.integers(0, 2**32))
def test_every_game_ends_by_the_rules_and_inside_its_spaces(options, agent, seed):
    batch = internville_v0.batch_env(4, record=True, on_illegal="raise", **options)
    game, bot = batch.tables.config.game, agents.load(agent, "internville", seed)
    seen, whole = game.observation.space(), game.state.space()
    turn, earned, finished = batch.reset(seed), 0, np.zeros(4, bool)
    for _ in range(5000):
        assert ((seen.low <= turn.observation) & (turn.observation <= seen.high)).all()
        assert whole.contains(batch.state()[0])
        turn = batch.step(bot.act(turn.observation, turn.action_mask))
        earned += turn.reward * ~finished[:, None]
        for table in turn.done.nonzero()[0]:
            audit(batch.record(table, previous=True), options)
        finished |= turn.done
        if finished.all():
            break
    assert finished.all()
    assert earned.min() >= 0
    assert earned.max() <= 1 + 1e-9


@pytest.mark.parametrize("players", [1, 2, 4, 8])
def test_nothing_tells_an_intern_its_own_secrets_before_a_reveal(players):
    """Two games differ only in seat 0's secrets, within their letters, and get the same moves."""
    rest = [{"passion": "Baking", "talent": "Healing"}] * (players - 1)
    pairs = [("Archery", "Sneaking"), ("Alchemy", "Swordplay")]
    compared = 0
    for seed in range(6):
        envs = [internville_v0.parallel_env(players=players, record=True) for _ in pairs]
        bot = agents.load("random", "internville", seed)
        steps = [
            env.reset(seed, {"sheets": [{"passion": passion, "talent": talent}, *rest]})
            for env, (passion, talent) in zip(envs, pairs, strict=True)
        ]
        while envs[0].agents and not any(has_revealed(env) for env in envs):
            one, other = ([part["intern_0"] for part in step] for step in steps)
            np.testing.assert_equal(one, other)
            assert envs[0].view(0) == envs[1].view(0)
            assert envs[0].view(None) == envs[1].view(None)
            assert (envs[0].state() != envs[1].state()).any()
            if players > 1:
                assert envs[0].view(1) != envs[1].view(1)
            moves = {x: bot.act(*seen.values()) for x, seen in steps[0][0].items()}
            steps = [env.step(moves) for env in envs]
            compared += 1
    assert compared > 15


def has_revealed(env):
    intern = env.view(None).interns[0]
    return intern.passion.revealed or intern.talent.revealed
