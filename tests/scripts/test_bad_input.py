"""Bad input gets one message that names the cause, a non-zero status, and no traceback."""

import errno
from pathlib import Path

import pytest

from support.runs import contents

LONG = "a" * 300

FILES = {
    "notes.txt": "Not a record.",
    "taken.toml": "",
    "broken.toml": "format = one",
    "typo.toml": "format = 1\nlerning_rate = 0.1",
    "wild.toml": "format = 1\nlearning_rate = 3",
    "crowded.toml": "format = 1\n[options]\nplayers = 11",
    "varied.toml": "format = 1\nvariety = [{}, { scenario = 'atlantis' }]",
    "lonely.toml": "format = 1\n[opponents]\nheuristc = 0.5",
    "blind.toml": "format = 1\nblind_to = ['fate']",
}

CASES = {
    "rehearse GAME --scene LONG": "at most 240 characters",
    "rehearse GAME --scene x --personality Marg": "Did you mean 'Marge'?",
    "rehearse GAME --scene x --difficulty hard": "unknown value 'hard'",
    "watch GAMEx": "Did you mean 'GAME'?",
    "watch GAME heuristc": "Did you mean 'heuristic'?",
    "watch GAME naive naive naive --set players=2": "name 1 to 2 agents, not 3",
    "watch GAME --set players": "--set takes NAME=VALUE",
    "watch GAME --set player=3": "Did you mean 'players'?",
    "watch GAME --set players=9": "The nearest is 8.",
    "watch GAME --set players=four": "players: should be a valid integer, not 'four'",
    "watch GAME --set reward=fame": "reward: unknown value 'fame'. Did you mean",
    "watch GAME --set record=true": "unknown option 'record'",
    "watch GAME --set scenario=atlantis": "unknown scenario 'atlantis'. Did you mean",
    "watch GAME --set scenario=absent.toml": "absent.toml: No such file",
    "watch GAME --set scenario=~mine/a.toml": "~mine/a.toml: No such file",
    "watch GAME --set scenario=broken.toml": "broken.toml: this is not valid TOML",
    "watch GAME --set scenario=LONG": "too long",
    "watch GAME --seed -1": "The nearest is 0.",
    "watch GAME --set players=3 --seat 3 --save new.jsonl": "The nearest is 2.",
    "watch GAME --save notes.txt": "notes.txt is already there",
    "watch GAME --save absent/a.jsonl": "cannot write absent/a.jsonl",
    "watch GAME --save LONG": "too long",
    "arena GAME naive --games 0": "The nearest is 1.",
    "arena GAME runs/absent": "is not a run folder",
    "arena GAME model.zip": "would run pickle",
    "replay absent.jsonl": "absent.jsonl: No such file",
    "replay notes.txt": "notes.txt: line 1 is not a JSON object",
    "replay .": "Is a directory",
    "train GAME --seconds 0": "The nearest is 0.1.",
    "train GAME --seconds nan": "seconds: should be a finite number",
    "train GAME --decisions -5": "The nearest is 1.",
    "train GAME --recipe quik": "Did you mean 'quick'?",
    "train GAME --recipe typo.toml": "typo.toml: unknown key 'lerning_rate'. Did you mean 'learn",
    "train GAME --recipe wild.toml": "wild.toml: learning_rate: should be less than or equal to 1",
    "train GAME --recipe crowded.toml": "crowded.toml: options: players: should be less",
    "train GAME --recipe varied.toml": "varied.toml: variety[2]: unknown scenario 'atlantis'",
    "train GAME --recipe lonely.toml": "lonely.toml: opponents: unknown agent 'heuristc'",
    "train GAME --recipe blind.toml": "blind.toml: blind_to: unknown feature 'fate'",
    "train GAME --out .": "is not empty",
    "train GAME --out notes.txt": "cannot use the folder notes.txt",
    "train GAME --resume": "--resume needs --out",
    "train GAME --resume --out . --seed 1": "keeps that run's recipe, options and seed",
    "train GAME --resume --out .": "holds no run to resume",
    "demo GAME --seconds -1": "The nearest is 0.1.",
    "demo GAME --set playrs=3": "Did you mean 'players'?",
    "tune GAME naive --out style.txt": "ends in .toml",
    "tune GAME naive --out taken.toml": "a new file",
    "tune GAME naiv --out new.toml": "Did you mean 'naive'?",
}


@pytest.mark.parametrize("line", CASES)
def test_one_message_names_the_cause_and_no_file_is_touched(cli, game, line, monkeypatch):
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    for name, content in FILES.items():
        Path(name).write_text(content)
    before = contents(Path())
    result = cli(line.replace("GAME", game).replace("LONG", LONG))
    [message] = [each for each in result.err.splitlines() if "compiling" not in each]
    assert message.startswith("Error: ")
    assert CASES[line].replace("GAME", game) in message
    assert (result.status, result.out) == (2, "")
    assert contents(Path()) == before


def test_a_disk_too_full_for_the_training_log_gets_one_message(cli, monkeypatch):
    def full_disk(writer, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("tensorboard.summary.writer.record_writer.RecordWriter.write", full_disk)
    result = cli("train john --seconds 0.1")
    assert result.status == 2
    assert result.err.endswith("Error: cannot write: No space left on device.\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [("trian", "train"), ("watch GAME --seed x", "seed"), ("arena GAME naive --gmaes 4", "games")],
)
def test_a_malformed_command_line_is_explained(cli, game, line, cause):
    result = cli(line.replace("GAME", game))
    assert result.status == 2
    assert cause in result.err
