"""`./run conventions`."""


def test_the_convention_pays_in_the_main_settings(cli):
    found = cli("conventions --games 600 --held-out 2 --json").json
    assert found["main"]["heuristic"]["high"] < found["main"]["adaptive"]["low"]
    assert found["held out"].keys() == found["main"].keys()
