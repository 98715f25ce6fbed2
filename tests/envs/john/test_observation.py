"""What the numbers in a Voice's observation mean."""

import numpy as np
import pytest

from johnville.envs.john.spec import SPEC

from support.john.table import BAKER, PILOT, RACER, Table, baker_in_control
from support.play import parallel, parallel_steps


def seen_by(table, seat):
    return SPEC.observation.named(table.seen[f"voice_{seat}"]["observation"][None])[0]


def test_a_voice_sees_its_own_sheet_and_the_evening():
    table = baker_in_control(beats=16, nobody_bids="stay")
    table.attempt("moon", 2, die=6)
    own, evening = seen_by(table, 2).own, seen_by(table, 2).evening
    assert (own.active, own.willpower * 8, own.points * 8, own.three_skills) == (0, 7, 3, 1)
    assert (own.level.tolist(), own.steps_covered * 4) == ([0, 0, 1], 3)
    assert (evening.acting, evening.bidding, evening.players * 8) == (1, 0, 3)
    assert (evening.time_left, evening.stay_if_unbid, evening.death_forfeits) == (15 / 16, 1, 0)


def test_j4_a_lead_is_seen_through_the_observers_own_skills():
    table = baker_in_control(pacing={"wound_percent": [0, 15, 0]})
    table.offer("race", "pie", "song", "moon")
    table.follow("race")
    baker, racer, pilot = (seen_by(table, seat).attempt for seat in range(3))
    assert (baker.mine, baker.skilled, baker.unskilled_left * 4) == (0, 1, 1)
    assert (racer.mine, racer.skilled, racer.unskilled_left * 4) == (1, 1, 0)
    assert (pilot.mine, pilot.skilled, pilot.unskilled_left * 4) == (0, 0, 2)
    assert (baker.level * 4, baker.steps_left * 4, baker.last_step) == (2, 2, 0)
    assert baker.danger == pytest.approx(0.15)
    assert [seen_by(table, seat).own_lead.level * 4 for seat in range(3)] == [1, 2, 3]


def test_rivals_are_listed_leftwards_with_what_they_have_shown():
    table = Table()
    table.bid(3, 2, 0)
    table.attempt("pie", die=6)
    pilot, baker, nobody = seen_by(table, 1).rivals[:3]
    assert (pilot.active, pilot.last_bid * 8 - 1, pilot.sureness) == (0, 0, 0)
    assert (baker.active, baker.last_bid * 8 - 1, baker.sureness) == (1, 3, 1)
    assert (baker.least_willpower * 8, baker.most_willpower * 8) == (4, 7)
    assert (baker.likely_points * 8, nobody.seated) == (1, 0)


def test_an_observation_does_not_depend_on_where_the_table_starts():
    one, other = Table([BAKER, RACER, PILOT]), Table([PILOT, BAKER, RACER])
    one.bid(3, 2, 0)
    other.bid(0, 3, 2)
    np.testing.assert_equal(one.seen["voice_0"], other.seen["voice_1"])


def test_no_leads_are_seen_on_waking():
    table = baker_in_control(pacing={"dull_percent": 100})
    assert seen_by(table, 0).leads["level"].all()
    table.move_on(dice=[6])
    assert not seen_by(table, 0).leads["level"].any()


@pytest.mark.parametrize("players", [2, 5])
def test_the_features_that_training_leaves_out_are_always_zero(players):
    used = SPEC.observation.size_in_use(players)
    steps = parallel_steps(*parallel("john", players=players))
    rows = np.array([seen["observation"] for step in steps for seen in step[0].values()])
    assert rows[:, used - 1].any()
    assert not rows[:, used:].any()
