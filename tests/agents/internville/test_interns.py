"""How the scripted Interns play, and the exact solver."""

import numpy as np
import pytest

from johnville import agents
from johnville.agents.internville.optimal import solve
from johnville.agents.lineup import play_games
from johnville.engine.errors import JohnvilleError
from johnville.envs.config import Config

from support.drill import Drill


def choices(name, drill, draws=60):
    seen = drill.seen["intern_0"]
    rows = (np.tile(seen[key], (draws, 1)) for key in ("observation", "action_mask"))
    return {drill.env.action_names[x] for x in agents.load(name, "internville", 0).act(*rows)}


def team(name, games, **options):
    config = Config.of("internville", {"sheets": "dealt", "on_illegal": "raise", **options})
    seated = [agents.load(name, "internville", 0)] * config.options.players
    return play_games(config, seated, games, seed=0)


def test_naive_is_blind_to_the_letters_and_takes_its_best_training():
    drill = Drill(talent="Axe")
    drill.attempt("Axe", 4)
    assert choices("naive", drill) == {"job_0", "job_1", "job_2", "job_3"}
    assert choices("heuristic", drill) <= {"job_0", "job_3"}  # Its Talent, or perhaps its Passion.
    drill.attempt("Bribe", 1)
    assert choices("naive", drill) == {"job_2"}


@pytest.mark.parametrize("name", ["naive", "heuristic"])
@pytest.mark.parametrize(("die", "adjustment"), [(6, "roll_up"), (3, "roll_down")])
def test_the_passion_is_put_to_use(name, die, adjustment):
    drill = Drill(passion="Axe")
    drill.attempt("Axe", die)
    assert choices(name, drill) == {adjustment}


def test_the_reckless_take_more_strikes_than_the_cautious():
    def strikes(name):
        return team(name, 300).games["public"]["interns"]["strikes"].mean()

    assert strikes("reckless") > 1.3 * strikes("cautious")


def test_the_solvers_value_is_what_optimal_earns_and_nobody_earns_more():
    def mean_and_error(name):
        earned = team(name, 40_000, scenario="probation").reward
        return earned.mean(), earned.std() / np.sqrt(len(earned))

    mean, error = mean_and_error("optimal")
    assert mean == pytest.approx(solve().value, abs=3 * error)
    for name in "naive", "heuristic":
        assert mean_and_error(name)[0] < solve().value + 3 * error
    with pytest.raises(JohnvilleError, match="only the scenario 'probation'"):
        team("optimal", 1)
