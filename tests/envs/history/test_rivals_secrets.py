"""Change one seat's secrets, play alike, and no other seat's run of observations changes."""

import numpy as np
import pytest

from johnville.engine.john.scenario import Scenario
from johnville.envs.api.batch import BatchGame
from johnville.envs.config import Config

from support.john.table import BAKER, PILOT, RACER, scenario_data, sheet
from support.play import legal


def rows_by_seat(config, sheets, choose):
    """All that each seat is given before the end, which reveals the sheets."""
    env = BatchGame(config, 1)
    turn, seen = env.reset(3, {"sheets": sheets}), [[] for _ in sheets]
    while not turn.done[0]:
        actions = []
        for seat, row, mask in zip(turn.seat, turn.observation, turn.action_mask, strict=True):
            if env.layout.named(row).head.phase:
                seen[seat].append((row.tolist(), mask.tolist()))
            actions.append(choose(int(seat), [env.action_names[x] for x in legal(mask)]))
        turn = env.step([env.action_names.index(action) for action in actions])
    return seen


def assert_only_these_can_tell(one, other, seats):
    assert all(len(rows) > 5 for rows in one)
    assert [x for x in range(len(one)) if one[x] != other[x]] == seats


@pytest.mark.parametrize("record", [False, True])
@pytest.mark.parametrize(
    "changed", [sheet("mine", "running", "driving"), sheet("race", "baking", "flying", "singing")]
)
def test_a_voices_sheet_even_when_one_of_the_two_runs_out_of_willpower(changed, record):
    """Seat 1 bids 7 and moves on. With three skills, all its later bids are forced and skipped."""
    data = scenario_data(own_lead_percent=0, dull_percent=0, scrape_percent=30)
    options = {"players": 3, "beats": 60, "observation": "history", "record": record}
    config = Config.of("john", options, Scenario.checked(data, "the test"))

    def choose(seat, names):
        return "bid_7" if seat == 1 and "bid_7" in names else names[0]

    one, other = (rows_by_seat(config, [BAKER, x, PILOT], choose) for x in (RACER, changed))
    assert_only_these_can_tell(one, other, [1])


@pytest.mark.parametrize(("secret", "keeper"), [("passion", 2), ("talent", 0)])
def test_an_interns_secret_is_known_to_its_keeper_alone(secret, keeper):
    config = Config.of("internville", {"observation": "history"})
    first, namesake = config.scenario.abilities[:2]
    assert first[0] == namesake[0]
    sheets = [{"passion": first, "talent": first} for _ in range(4)]
    changed = [x | {secret: namesake} if seat == 1 else x for seat, x in enumerate(sheets)]

    def choose(seat, names):
        return names[0 if seat == 1 else -1]

    one, other = (rows_by_seat(config, x, choose) for x in (sheets, changed))
    assert_only_these_can_tell(one, other, [keeper])


def test_two_steps_with_the_same_words_look_alike_under_a_freeform_gm():
    scenario = Config.of("john", {}).scenario
    first, second, *others = scenario.obsessions
    twins = first, second.model_copy(update={"steps": first.steps}), *others
    options = {"players": 2, "gm": "freeform", "observation": "history", "beats": 40}
    config = Config.of("john", options, scenario.model_copy(update={"obsessions": twins}))

    def choose(seat, names):
        return names[seat == 1 and len(names) > 1 and "spend_0" not in names]

    own = {"skills": scenario.skills[:2], "obsession": others[-1].name}
    one, other = (
        rows_by_seat(config, [own, own | {"obsession": x.name}], choose) for x in twins[:2]
    )
    assert_only_these_can_tell(one, other, [1])
    kinds = config.game.history.named(np.array([row for row, _ in one[0]], np.int8)).events.kind
    assert 18 in kinds
