"""Everyone is John in words."""

from support.john.table import Table, baker_in_control


def story(table, events=None):
    return list(table.env.tables.record(0).story(events, ["Ann", "Bo", "Cy"]))


def test_a_short_game_reads_from_start_to_finish():
    table = Table(beats=2)
    table.bid(2, 2, 0, dice=[6, 1])
    table.attempt("moon", spend=1, die=2)
    table.bid(0, 1, 0)
    table.attempt("race", 1, die=3)
    assert story(table) == [
        "It begins.",
        'Ann has 10 Willpower, is good at baking and running, and is obsessed with "pie" '
        "(level 1).",
        'Bo has 10 Willpower, is good at running and driving, and is obsessed with "race" '
        "(level 2).",
        "Cy has 7 Willpower, is good at flying, digging and singing, and is obsessed with "
        '"moon" (level 3).',
        "John stirs. The Voices fight for him before he opens his eyes.",
        "",
        "The bids are 2, 2 and 0. Ann wins the roll-off and takes control.",
        f"John wakes up {table.scenario.places[table.game.story.place]}.",
        "John tries to do some flying (moon, step 1 of 3).",
        "Ann spends 1 and rolls a 2 for flying: failure.",
        "It does not work.",
        "",
        "The bids are 0, 1 and 0. Bo takes control.",
        "John does his best to do some driving (race, step 2 of 2).",
        "Bo rolls a 3 for driving: success.",
        "It is done.",
        "That counts for Bo.",
        "",
        "It is late, and the GM calls time.",
        'Ann wanted "pie": 0 points.',
        'Bo wanted "race": 2 points.',
        'Cy wanted "moon": 0 points.',
        "Bo wins.",
    ]


def test_a_knock_out_and_a_forfeit_are_told():
    table = baker_in_control(death_forfeits=True)
    assert "John is knocked out." in story(table, table.rule(knocked_out=True))
    told = story(table, table.rule(fatal=True))
    assert "John does not get up." in told
    assert told[-1] == "Nobody wins."


def test_a_seats_story_tells_its_own_sheet_alone_even_with_open_willpower():
    table = Table(open_willpower=True)
    sheets = [line for line in story(table, table.env.view(1).events) if "obsessed" in line]
    assert [line.split()[0] for line in sheets] == ["Bo"]
