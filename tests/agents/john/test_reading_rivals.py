"""What a Voice can tell of the others' sheets."""

import dataclasses

import numpy as np
import pytest

from johnville.agents.beliefs import beliefs_of, sample_states, shipped_weights
from johnville.agents.john.likelihood_features import features_in
from johnville.engine.errors import JohnvilleError
from johnville.engine.john.inference import unknowns_of

from support.john.table import BAKER, PILOT, RACER, Table, sheet
from support.play import aec
from support.views import moments


def of_seat(seat, unknowns):
    [unknown] = [each for each in unknowns if each.seat == seat]
    return unknown


def by_rules(table, seat, viewer=None):
    return of_seat(seat, unknowns_of(table.env.view(viewer)))


def in_control_with_lead(obsession, **keywords):
    """Seat 0 has John, and has followed the first step of a lead that the GM really offered."""
    for seed in range(50):
        table = Table(seed=seed, **keywords)
        table.bid(1, 0, 0)
        offered = [lead.obsession for lead in table.view.leads]
        if obsession in offered:
            table.answer({0: f"follow_{offered.index(obsession)}"})
            return table
    raise AssertionError("the lead was never offered")


def chance_of_skill(table, unknown, skill):
    return unknown.probabilities @ unknown.cases.has_skill(table.scenario.skill_number(skill))


@pytest.mark.parametrize(
    ("obsession", "skill", "die", "chance"), [("race", "running", 4, 1), ("song", "singing", 4, 0)]
)
def test_a_middling_roll_proves_a_skill_or_its_lack(obsession, skill, die, chance):
    table = in_control_with_lead(obsession)
    table.answer({0: "spend_0"}, [die])
    assert chance_of_skill(table, by_rules(table, 0), skill) == pytest.approx(chance)


@pytest.mark.parametrize("die", [2, 6])
def test_any_other_roll_proves_neither(die):
    table = in_control_with_lead("race")
    table.answer({0: "spend_0"}, [die])
    assert 0.1 < chance_of_skill(table, by_rules(table, 0), "running") < 0.9


@pytest.mark.parametrize(("obsession", "chance"), [("pie", 1), ("song", 0)])
def test_a_completion_shows_whether_it_was_the_voices_own(obsession, chance):
    table = in_control_with_lead(obsession)
    table.answer({0: "spend_0"}, [6])
    assert by_rules(table, 0).chances_of("obsession")[obsession] == pytest.approx(chance)


def test_a_bid_over_seven_proves_two_skills_and_open_willpower_tells_either():
    table = Table()
    table.bid(7, 8, 0)
    three = [x.probabilities @ x.cases.three_skills for x in unknowns_of(table.view)]
    assert three == pytest.approx([0.5, 0, 0.5])
    three = [
        x.probabilities @ x.cases.three_skills for x in unknowns_of(Table(open_willpower=True).view)
    ]
    assert three == pytest.approx([0, 0, 1])


def test_if_play_goes_on_somebody_still_has_willpower():
    table = Table((PILOT, BAKER, RACER), pacing={"scrape_percent": 100})
    for bids in ((7, 0, 0), (0, 7, 0), (0, 0, 7)):
        table.bid(*bids)
        table.move_on()
    left = sample_states(table.env.view(0), 3000, seed=0)["voices"]["willpower"][:, 1:3]
    assert left.sum(axis=1).min() == 3
    three = [x.probabilities @ x.cases.three_skills for x in beliefs_of(table.env.view(0))]
    expected = three[0] * (1 - three[1]) / (1 - three[0] * three[1])
    assert (left[:, 0] == 0).mean() == pytest.approx(expected, abs=0.03)


def test_among_players_who_give_nothing_away_the_rules_alone_are_calibrated():
    """If the chances are right, the truth's is on average the sum of their squares."""
    of_truth, squares = [], []
    for tables, table in moments("john", 150, agent="random", every=12, players=2, beats=40):
        view = tables.view(table, None)
        for unknown in unknowns_of(view) if view.phase != "over" else ():
            probabilities = np.array([*unknown.chances_of("obsession").values()])
            of_truth.append(
                probabilities[tables.games["voices"]["sheet"]["obsession"][table, unknown.seat]]
            )
            squares.append(probabilities @ probabilities)
    assert min(of_truth) > 0
    assert np.mean(squares) > 2 / 12
    assert np.mean(of_truth) == pytest.approx(np.mean(squares), abs=0.025)


def readings(table):
    """Of seat 0, by obsession: the observation's tallies, and the evidence that beliefs weigh."""
    view, count = table.view, len(table.scenario.obsessions)
    [features] = features_in(view, [of_seat(0, unknowns_of(view))])
    tallies = (
        table.game.opponent_stats[0].interest[:count] + table.game.opponent_stats[0].bidding[:count]
    )
    return np.array([tallies, features[:count] @ shipped_weights("john")])


@pytest.mark.parametrize("choice", ["follow_2", "move_on", "spend_2", "bid_0", "bid_3"])
def test_the_observation_and_beliefs_read_a_choice_the_same_way(choice):
    # The nap ends the scene, so that moving on finds no new leads to count as well.
    table = Table(pacing={"dull_percent": 100})
    table.bid(1, 0, 0)
    if choice.startswith(("spend", "bid")):
        table.answer({0: "follow_2"})
    if choice.startswith("bid"):
        table.answer({0: "spend_0"}, [1])
    before, others = readings(table), {1: "bid_4", 2: "bid_0"} if "bid" in choice else {}
    table.answer({0: choice, **others}, {"spend_2": [1], "move_on": [6]}.get(choice, []))
    tallied, believed = np.sign(readings(table) - before)
    assert tallied.any()
    assert tallied.tolist() == believed.tolist()


def test_spending_on_a_lead_suggests_it_but_proves_nothing():
    table = in_control_with_lead("moon")
    table.answer({0: "spend_3"}, [1])
    believed = of_seat(0, beliefs_of(table.view)).chances_of("obsession")
    assert believed["moon"] > 2 * by_rules(table, 0).chances_of("obsession")["moon"]
    assert believed["pie"] > 0.001


def test_a_sheet_that_the_gm_would_not_deal_can_still_be_believed():
    table = in_control_with_lead("pie", given=(sheet("pie", "flying", "digging"), RACER, PILOT))
    table.answer({0: "spend_0"}, [4])
    table.bid(1, 0, 0)
    while "pie" not in (offered := [lead.obsession for lead in table.view.leads]):
        table.move_on()
    table.answer({0: f"follow_{offered.index('pie')}"})
    table.answer({0: "spend_0"}, [6])
    assert by_rules(table, 0).chances_of("obsession")["pie"] == pytest.approx(1)


def test_beliefs_need_the_events():
    with pytest.raises(JohnvilleError, match="has no events"):
        beliefs_of(dataclasses.replace(aec("john").view(0), events=[]))


def test_under_a_freeform_gm_a_step_gives_its_obsession_away_and_so_the_points():
    scored = 0
    for tables, table in moments("john", 3, every=4, gm="freeform", players=3):
        view, true = tables.view(table, 0), tables.games["voices"][table]
        sampled = sample_states(view, 2, seed=0)["voices"][1]
        for seat in {event["seat"] for event in view.events if event["event"] == "attempt"}:
            for field in ("points", "step", "willpower")[: 2 + (seat == 0)]:
                assert sampled[field][seat] == true[field][seat]
            assert sampled["sheet"]["obsession"][seat] == true["sheet"]["obsession"][seat]
            scored += true["points"][seat] * (seat != 0)
    assert scored
