"""`./run calibrate` and `./run gain`."""


def test_shipped_beliefs_beat_the_rules_which_beat_the_prior(cli, game):
    for score in cli(f"calibrate {game} heuristic --games 40 --seed 0 --json").json["scores"]:
        assert score["loss"]["mean"] < score["rules_loss"]["mean"] < score["prior_loss"]["mean"]


def test_fitted_weights_are_saved_and_score_the_same_when_read(cli):
    line = "calibrate john naive --games 30 --seed 0 --json"
    fitted = cli(f"{line} --fit mine.toml").json
    assert fitted == cli(f"{line} --weights mine.toml").json
    assert fitted["scores"][0]["loss"]["mean"] < fitted["scores"][0]["rules_loss"]["mean"] - 0.1
    assert "already there" in cli(f"{line} --fit mine.toml").err
    assert "should be" in cli("calibrate internville --games 20 --weights mine.toml").err


def test_search_gains_on_a_poor_base(cli):
    options = "--set beats=4 --set players=2 --set reward=margin"
    found = cli(f"gain john search@60:random --games 30 {options} --seed 0 --json").json
    assert found["gain"]["low"] > 0
    assert 0 < found["overruled"] < found["moves"]


def test_a_cooperative_game_is_searched_by_the_whole_team(cli):
    told = cli("gain internville search@20:naive --games 2 --set scenario=probation --seed 0").text
    assert "A team of search gains" in told
    assert "not a search agent" in cli("gain internville naive").err
