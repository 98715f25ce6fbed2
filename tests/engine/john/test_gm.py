"""The simulated GM: leads, wounds, naps and scenes."""

from collections import Counter

import pytest

from johnville.engine.dice import feed

from support.john.table import BAKER, CHAINS, PILOT, baker_in_control, kinds, only


def scenes(count, *sheets, **pacing):
    """What seat 0 meets by moving on again and again."""
    table = baker_in_control(*sheets, pacing=pacing, beats=count + 1)
    move_on = {"voice_0": table.env.action_names.index("move_on")}
    for _ in range(count):
        table.env.step(move_on)
    return [event for event in table.env.record() if event["event"] == "scene"][1:]


def leads_in(met):
    return [lead for scene in met for lead in scene["leads"]]


def test_a_success_advances_the_lead_and_turns_over_one_other():
    table = baker_in_control()
    others = table.view.leads[1:]
    table.attempt("mine", die=6)
    first, *rest = table.view.leads
    assert (first.obsession, first.steps_done, first.skill) == ("mine", 1, "driving")
    assert sum(now != before for now, before in zip(rest, others, strict=True)) == 1


@pytest.mark.parametrize(
    ("percent", "die", "found"), [(100, 6, {True}), (100, 1, {True, False}), (0, 6, {True, False})]
)
def test_only_a_success_earns_the_roller_its_own_lead(percent, die, found):
    outcomes = set()
    for seed in range(30):
        table = baker_in_control()
        table.game.setup.earned_lead_percent = percent
        table.game.core.narrator.state = seed
        table.offer("moon", "song", "race", "mine")
        table.answer({0: "follow_0"})
        table.answer({0: "spend_0"}, [die])
        outcomes.add("pie" in [lead.obsession for lead in table.view.leads])
    assert outcomes == found


@pytest.mark.parametrize("die", [1, 6], ids=["spoilt", "fulfilled"])
def test_a_lead_that_is_used_up_is_replaced_by_one_not_on_offer(die):
    table = baker_in_control()
    table.offer("song", "pie", "race", "moon")
    new = only("lead", table.attempt("song", die=die))
    assert new["slot"] == 0
    assert new["obsession"] in ("feast", "mine")


@pytest.mark.parametrize(("obsession", "percent"), [("song", 10), ("race", 15), ("moon", 25)])
def test_a_failure_wounds_as_often_as_its_level_says(obsession, percent):
    for ticket, wounds in ((percent - 1, 1), (percent, 0)):
        table = baker_in_control(pacing={"wound_percent": [10, 15, 25]})
        feed(table.game.core.narrator, [ticket])
        table.attempt(obsession, die=1)
        assert table.view.wounds == wounds


def test_a_success_never_wounds():
    table = baker_in_control(pacing={"wound_percent": [100] * 3})
    table.attempt("moon", die=6)
    assert table.view.wounds == 0


def test_a_nap_heals_one_wound_and_the_third_kills():
    table = baker_in_control(pacing={"wound_percent": [100] * 3, "dull_percent": 100})
    for _ in range(2):
        table.attempt("moon", die=1)
        table.bid(1, 0, 0)
    table.move_on(dice=[4])
    assert table.view.wounds == 1
    table.bid(1, 0, 0)
    assert "end" not in kinds(table.attempt("moon", die=1))
    table.bid(1, 0, 0)
    assert only("end", table.attempt("moon", die=1))["reason"] == "death"


def test_nothing_is_dull_once_the_naps_are_used_up():
    table = baker_in_control(pacing={"dull_percent": 100, "max_naps": 1})
    table.move_on(dice=[6])
    table.bid(1, 0, 0)
    assert kinds(table.move_on()) == ["move_on", "scene"]


def test_a_scrape_brings_a_test_over_the_new_scene_but_no_wound():
    table = baker_in_control(pacing={"scrape_percent": 100})
    assert kinds(table.move_on()) == ["move_on", "scrape", "hurt", "scene"]
    assert (table.view.phase, table.view.wounds) == ("bidding", 0)


def test_each_scene_is_somewhere_else():
    places = [scene["place"] for scene in scenes(30)]
    assert len(set(places)) == 3
    assert all(map(str.__ne__, places, places[1:]))


def test_moving_on_can_be_sure_to_bring_up_the_movers_obsession_in_any_slot():
    own = [x for x in leads_in(scenes(40, own_lead_percent=100)) if x["obsession"] == "pie"]
    assert len(own) == 40
    assert {lead["slot"] for lead in own} == {0, 1, 2, 3}


def test_otherwise_the_offer_owes_nothing_to_any_sheet():
    assert scenes(20, [BAKER] * 3) == scenes(20, [PILOT] * 3)


def test_leads_are_dealt_by_the_weights_of_their_levels():
    first_leads = [scene["leads"][0] for scene in scenes(900, lead_weights=[1, 3, 6])]
    levels = Counter(len(CHAINS[lead["obsession"]]) for lead in first_leads)
    assert [levels[n] / 900 for n in (1, 2, 3)] == pytest.approx([0.1, 0.3, 0.6], abs=0.05)


@pytest.mark.parametrize(("percent", "steps"), [(0, {0}), (100, {0, 1, 2})])
def test_leads_may_start_partway(percent, steps):
    assert {lead["step"] for lead in leads_in(scenes(20, partway_percent=percent))} == steps
