"""The yardstick's play, stated again from a seat's readable view. It must never change."""

import pytest

from johnville import agents

from support.play import batch


def naive_move(view):
    own = next((lead for lead in view.leads if lead.obsession == view.sheet.obsession), None)
    if view.phase == "bidding":
        wish = 0 if own is None else 2 if own.steps_done else 1
        return f"bid_{min(wish, view.sheet.willpower)}"
    if view.phase == "acting":
        return "move_on" if own is None else f"follow_{view.leads.index(own)}"
    skilled = view.leads[view.following].skill in view.sheet.skills
    return f"spend_{0 if skilled else min(2, view.sheet.willpower)}"


@pytest.mark.parametrize("players", [2, 4])
def test_naive_plays_exactly_as_described(players):
    (env, turn), naive, seen = batch("john", 6, players=players), agents.load("naive"), set()
    for _ in range(90):
        actions = naive.act(turn.observation, turn.action_mask)
        for table, seat, action in zip(turn.table, turn.seat, actions, strict=True):
            assert env.action_names[action] == naive_move(env.view(table, seat))
            seen.add(env.action_names[action])
        turn = env.step(actions)
    assert seen >= {"bid_0", "bid_1", "bid_2", "move_on", "follow_3", "spend_0", "spend_2"}


def test_naive_picks_any_build():
    _, turn = batch("john", 16, sheets="chosen")
    assert len(set(agents.load("naive", seed=0).act(*turn[:2]).tolist())) == 6
