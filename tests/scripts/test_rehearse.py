"""`johnville rehearse`."""

SCENES = "--scene 'A sinking ferry and a furious cook' --scene 'goats in a libary'"


def test_it_prints_each_scenes_turns_and_repeats_with_a_seed(cli, game):
    command = f"rehearse {game} {SCENES} --turns 4 --seed 3 --json"
    turns = cli(command).json["turns"]
    assert [turn["scene"] for turn in turns] == [0] * 4 + [1] * 4
    assert all("goats" in turn["says"] or "library" in turn["says"] for turn in turns[4:])
    assert cli(command).json["turns"] == turns
