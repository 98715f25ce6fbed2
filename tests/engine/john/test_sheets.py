"""J1 and J2: what a sheet holds, and how much of it is public."""

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.envs import john_v0

from support.john.table import BAKER, CHAINS, PILOT, RACER, Table, baker_in_control, sheet


def sheets_in(events):
    return [event for event in events if event["event"] == "sheet"]


def purses(table):
    return [(voice.least_willpower, voice.most_willpower) for voice in table.view.voices]


def test_j1_two_skills_give_ten_willpower_and_three_give_seven():
    sheets = sheets_in(Table().env.record())
    assert [(len(x["skills"]), x["willpower"], x["level"]) for x in sheets] == [
        (2, 10, 1),
        (2, 10, 2),
        (3, 7, 3),
    ]


def test_j1_the_deal_makes_every_build_with_a_skill_from_its_own_chain():
    tables = [Table(None, seed=seed, players=8) for seed in range(8)]
    sheets = [each for table in tables for each in sheets_in(table.env.record())]
    assert len({(len(each["skills"]), each["level"]) for each in sheets}) == 6
    for each in sheets:
        assert len(set(each["skills"])) == len(each["skills"])
        assert set(each["skills"]) & set(CHAINS[each["obsession"]])


def test_j1_chosen_sheets_follow_a_sealed_first_move():
    table = Table(None, sheets="chosen")
    assert table.view.phase == "choosing"
    assert len(table.choices(0)) == 6
    events = table.answer({0: "skills_2_level_3", 1: "skills_3_level_1", 2: "skills_3_level_2"})
    assert [(x["willpower"], x["level"]) for x in sheets_in(events)] == [(10, 3), (7, 1), (7, 2)]
    assert table.view.phase == "bidding"


def test_j1_given_sheets_leave_nothing_to_choose():
    assert Table(sheets="chosen").view.phase == "bidding"


def test_j1_given_sheets_last_for_one_reset():
    table, dealt = Table(), Table(None)
    table.env.reset(seed=0)
    assert table.env.record() == dealt.env.record()


def test_j1_given_names_may_differ_in_case_and_spacing():
    table = Table([sheet(" PIE ", "Baking", "running"), RACER])
    assert table.env.view(0).sheet.skills == ["baking", "running"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (sheet("pye", "baking", "running"), "Did you mean 'pie'"),
        (sheet("pie", "baking", "runing"), "Did you mean 'running'"),
        (sheet("pie", "baking"), "seat 1: skills: should have at least 2"),
        (sheet("pie", "baking", "running", "flying", "digging"), "at most 3"),
        (sheet("pie", "baking", "Baking"), "twice"),
        ({**PILOT, "willpower": 10}, "willpower should be 7"),
        ({**PILOT, "level": 1}, "level should be 3"),
        ({**PILOT, "skils": []}, "Did you mean 'skills'"),
    ],
)
def test_j1_a_bad_sheet_is_refused_and_the_game_in_play_is_kept(given, message):
    table = baker_in_control()
    before = table.env.record()
    with pytest.raises(JohnvilleError, match=message):
        table.env.reset(seed=1, options={"sheets": [BAKER, given, PILOT]})
    assert table.env.record() == before


def test_j1_there_must_be_a_sheet_for_each_seat():
    with pytest.raises(JohnvilleError, match="a list of 4, one per seat"):
        john_v0.env().reset(options={"sheets": [BAKER]})


def test_j2_the_table_knows_willpower_only_to_within_the_seven_or_ten():
    assert purses(baker_in_control()) == [(6, 9), (7, 10), (7, 10)]


def test_j2_a_bid_that_a_start_of_seven_could_not_make_shows_the_ten():
    table = Table()
    table.bid(9, 8, 7)
    assert purses(table) == [(1, 1), (10, 10), (7, 10)]


def test_j2_so_does_such_a_spend():
    table = baker_in_control()
    table.attempt("race", spend=7, die=1)
    assert purses(table)[0] == (2, 2)


def test_j2_open_willpower_shows_it_all_but_not_the_rest_of_the_sheet():
    table = baker_in_control(open_willpower=True)
    assert purses(table) == [(9, 9), (10, 10), (7, 7)]
    assert sheets_in(table.env.view(0).events)[2] == {"event": "sheet", "seat": 2, "willpower": 7}


def test_j2_a_voice_with_no_willpower_is_still_asked_to_spend_and_to_bid():
    table = Table()
    table.bid(0, 0, 7)
    table.follow("pie")
    assert table.choices(2) == ["spend_0"]
    table.answer({2: "spend_0"}, dice=[1])
    assert table.choices(2) == ["bid_0"]
