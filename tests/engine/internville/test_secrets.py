"""I1, I2 and I4: blank sheets, who picks the secrets, the letters, and reveals."""

import pytest

from johnville.engine.errors import JohnvilleError

from support.drill import Drill


def chosen(players=3, **options):
    return Drill(players, given=False, sheets="chosen", **options)


def test_a_sheet_starts_blank_but_for_a_name():
    drill = Drill(2)
    intern = drill.intern()
    assert (intern.training, intern.weaknesses, intern.strikes) == ({}, [], 0)
    assert len({sheet["name"] for sheet in drill.events("sheet")}) == 2


def test_the_left_neighbour_picks_the_passion_and_the_right_the_talent():
    drill = chosen()
    drill.play("passion_0", "passion_1", "passion_2")
    drill.play("talent_3", "talent_4", "talent_5")
    sheets = [(sheet["passion"], sheet["talent"]) for sheet in drill.events("sheet")]
    assert sheets == [("Alms", "Bluff"), ("Arson", "Bow"), ("Axe", "Bribe")]


def test_everyone_hears_the_letters_and_only_the_keeper_knows_more():
    drill = chosen()
    drill.play("passion_0", "passion_3", "passion_2")
    assert drill.env.view(0).interns[0].passion.letter == "B"
    drill.play("talent_0", "talent_0", "talent_0")
    known = [drill.env.view(seat).interns[0].passion.candidates for seat in (0, 1, 2, None)]
    everything = ["Bow", "Bribe", "Bluff"]
    assert known == [everything, ["Bow"], everything, everything]
    own = drill.env.view(0).events[0]
    assert (own["passion_letter"], own["talent_letter"]) == ("B", "A")
    assert not {"passion", "talent"} & own.keys()


def test_the_two_secrets_may_be_one_ability():
    drill = Drill(passion="Axe", talent="Axe")
    drill.attempt("Axe", 4, "roll_up")
    assert drill.last("job")["total"] == 7
    assert [event["secret"] for event in drill.events("reveal")] == ["passion", "talent"]


def test_same_letter_limits_the_talent_to_the_passions_letter():
    drill = chosen(same_letter=True)
    drill.play("passion_0", "passion_3", "passion_0")
    assert drill.legal(2) == ["talent_3", "talent_4", "talent_5"]
    assert drill.legal(0) == ["talent_0", "talent_1", "talent_2"]


def test_same_letter_holds_for_dealt_sheets():
    env = Drill(8, given=False, same_letter=True).env
    for seed in range(5):
        env.reset(seed=seed)
        assert all(sheet["passion"][0] == sheet["talent"][0] for sheet in env.record()[:8])


def test_a_lone_interns_secrets_are_the_bosss():
    drill = chosen(players=1)
    assert drill.legal()[0] == "hang_back"
    view = drill.env.view(0)
    assert len(view.interns[0].passion.candidates) == len(view.interns[0].talent.candidates) == 3


def test_a_matching_job_reveals_the_talent_once_and_it_applies_from_that_roll():
    drill = Drill(talent="Axe")
    drill.attempt("Axe", 4)
    drill.attempt("Axe", 2)
    assert [job["total"] for job in drill.events("job")] == [6, 4]
    assert [event["ability"] for event in drill.events("reveal")] == ["Axe"]
    assert drill.intern().talent.revealed


def test_a_job_that_reveals_nothing_rules_its_ability_out():
    drill = Drill()
    drill.attempt("Axe", 5)
    assert drill.intern().talent.candidates == ["Alms", "Arson"]
    assert not drill.events("reveal")


def test_a_secret_is_revealed_though_its_keeper_is_out():
    drill = Drill(2, talent="Axe")
    for _ in range(3):
        drill.attempt("Bow", 3)
        drill.attempt("Bow", 5)
    drill.attempt("Axe", 5)
    assert drill.last("out")["seat"] == 0
    assert drill.last("reveal")["seat"] == 1


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"passion": "Axes", "talent": "Axe"}, "Did you mean 'Axe'"),
        ({"passion": "Axe"}, "talent: this key is missing"),
        ({"passion": "Axe", "talent": "Bow"}, "one first letter"),
    ],
)
def test_a_bad_given_sheet_is_explained(sheet, message):
    with pytest.raises(JohnvilleError, match=message):
        Drill(same_letter=True).env.reset(options={"sheets": [sheet]})
