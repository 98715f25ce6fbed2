"""`./run signals`."""


def test_signals_win_back_much_of_what_being_told_is_worth(cli):
    found = cli("signals --games 400 --json").json
    silent = found["heuristic"]
    assert silent["untold"]["high"] < found["signaller"]["untold"]["low"]
    assert silent["untold"]["high"] < silent["told"]["low"]
