"""J2: change one Voice's sheet, play the same moves, and nobody else can tell."""

import pytest

from johnville.engine.dice import feed_dice
from johnville.engine.john.scenario import Scenario
from johnville.engine.structs import struct_at
from johnville.envs.api.aec import AecGame
from johnville.envs.config import Config

from support.channels import told_to, told_to_spectator
from support.john.table import BAKER, PILOT, RACER, scenario_data, sheet
from support.play import Chooser, aec, legal

# Moving on may bring up the mover's own obsession. That tell is by design, so it is off.
SCENARIO = scenario_data(own_lead_percent=0)

CHANGES = {
    "obsession": sheet("mine", "running", "driving"),
    "skills": sheet("race", "baking", "flying"),
    "willpower": sheet("race", "running", "driving", "singing"),
    "everything": PILOT,
}


def table_with(middle, seed, render_mode="ansi", **options):
    keywords = {"players": 3, "render_mode": render_mode, "on_illegal": "raise", **options}
    env = AecGame(Config.of("john", keywords, Scenario.checked(SCENARIO, "the test")))
    env.reset(seed=seed, options={"sheets": [BAKER, middle, PILOT]})
    return env


def assert_only_seat_1_can_tell(one, other):
    assert told_to(one, 1) != told_to(other, 1)
    assert told_to(one, 0) == told_to(other, 0)
    assert told_to(one, 2) == told_to(other, 2)
    assert told_to_spectator(one) == told_to_spectator(other)


@pytest.mark.parametrize("change", CHANGES)
def test_a_sheet_stays_secret_until_the_book_gives_it_away(change):
    """A roll's result, a test after a completion and the end all follow from the sheet."""
    options = {"reward": "points", "beats": 12}
    one, other = (table_with(middle, 2, **options) for middle in (RACER, CHANGES[change]))
    choose, rolls_of_seat_1 = Chooser(2), 0
    while one.view(None).beats_left > 1:
        assert_only_seat_1_can_tell(one, other)
        view, mask = one.view(None), one.last()[0]["action_mask"] & other.last()[0]["action_mask"]
        action = choose(mask)
        if view.phase == "bidding" and not rolls_of_seat_1:
            action = legal(mask)[one.agent_selection == "voice_1"]
        if (view.phase, view.active) == ("spending", 1):
            # A 1 with nothing spent fails, whatever the skills, and completes nothing.
            action, rolls_of_seat_1 = legal(mask)[0], rolls_of_seat_1 + 1
            for env in (one, other):
                feed_dice(struct_at(env.tables.games).core.dice, [1])
        one.step(action)
        other.step(action)
    assert rolls_of_seat_1


def test_a_rivals_points_stay_secret():
    one, other = (table_with(middle, 0, "rgb_array") for middle in (RACER, CHANGES["obsession"]))
    for env in (one, other):
        game = struct_at(env.tables.games)
        for name in ("bid_1", "bid_0", "bid_0"):
            env.step(env.action_names.index(name))
        game.story.leads[0].obsession, game.story.leads[0].step = 2, 1
        for name in ("follow_0", "spend_5"):
            env.step(env.action_names.index(name))
    assert (one.view(1).sheet.points, other.view(1).sheet.points) == (2, 0)
    assert_only_seat_1_can_tell(one, other)


def test_a_chosen_build_stays_secret_and_does_not_disturb_the_others_deal():
    one, other = (aec("john", players=3, sheets="chosen", render_mode="ansi") for _ in range(2))
    for env, build in ((one, "skills_2_level_1"), (other, "skills_3_level_3")):
        for name in ("skills_2_level_2", build, "skills_3_level_2"):
            env.step(env.action_names.index(name))
    assert_only_seat_1_can_tell(one, other)
