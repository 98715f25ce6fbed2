"""What each command makes of a language model that does not answer."""

import pytest

from johnville.envs.dataset import Dataset

from support.model import Raw, first_move

SHORT = {"john": "--set players=2 --set beats=3", "internville": "--set scenario=probation"}
CHECKS = {"john": "minneapolis --set players=2 --set beats=3", "internville": "probation"}


@pytest.mark.parametrize("command", ["arena {} {} --games 4", "suite {} {}"])
def test_a_model_that_cannot_be_asked_gets_no_score(cli, model, game, command):
    model.respond = lambda prompt: Raw(401, "{}")
    result = cli(command.format(game, model.name))
    assert result.status == 1
    assert model.name not in result.out
    assert f"Left out: {model.name}" in result.err
    assert "JOHNVILLE_LLM_KEY" in result.err


def test_nonsense_is_scored_and_exported_as_the_most_passive_play(cli, model, game):
    def play(respond, name):
        model.respond = respond
        result = cli(f"arena {game} {model.name} --games 2 --seed 0 {SHORT[game]} --record {name}")
        assert cli(f"export {game} {name} --player {model.name} --out {name}.npz").text
        return result, Dataset.load(f"{name}.npz").action.tolist()

    (_, passive), (result, actions) = play(first_move, "a"), play(lambda x: "purple monkey", "b")
    assert actions == passive
    assert "(100%) got the most passive move" in result.err


def test_check_measures_the_model_or_nothing(cli, model, game):
    command = f"check {CHECKS[game]} --agent {model.name} --games 1 --seed 0"
    model.respond = lambda prompt: "purple monkey"
    assert "(100%) got the most passive move" in cli(command).text
    model.respond = lambda prompt: Raw(404, "{}")
    result = cli(command)
    assert (result.status, result.out) == (2, "")
    assert "Check the model's name" in result.err


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(Raw(401, "{}"), "JOHNVILLE_LLM_KEY"), ("purple monkey", "gave no clear move")],
)
def test_watch_says_when_a_bot_stood_in(cli, model, game, reply, cause):
    command = f"watch {game} {model.name} naive --seed 0 {SHORT[game]} --set players=2"
    assert cli(command).err == ""
    model.respond = lambda prompt: reply
    result = cli(command)
    assert result.text.endswith("Seed 0.")
    assert "Llm did not always choose for itself. heuristic made" in result.err
    assert cause in result.err
