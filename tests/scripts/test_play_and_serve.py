"""`johnville play`, and the ways in which `johnville serve` refuses to start."""

import io
import re
import sys

import pytest

from johnville.table.web.server import listen

# One of these is always a choice, and the nonsense is asked again.
TYPING = "?\n" + "nonsense\n1\n0\n" * 2000


def test_a_whole_game_is_played_in_the_terminal_and_a_seed_repeats_it(cli, game, monkeypatch):
    def play():
        monkeypatch.setattr(sys, "stdin", io.StringIO(TYPING))
        return cli(f"play {game} --seed 1 --name '[b]Ann'").text

    told = play()
    assert "Type a number from" in told
    assert "Your sheet:" in told
    assert told.count("How to play") == 2
    assert re.search(r"\d+% (unaided|success)", told)
    assert re.search(r"die \d \+ \d+ (spent|tick)", told)
    assert re.search(r"Ann bid \d", told)
    assert "[b]Ann" in told[-1500:]
    assert told == play()


def test_named_agents_take_the_bots_seats_and_a_bot_stands_in_for_one_that_fails(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(TYPING))
    named = "--agent support.entrants:reads --agent support.entrants:raises"
    told = cli(f"play john --seed 1 --set beats=4 {named}").text
    assert told.count("is played by support.entrants:reads") == 2
    assert told.count("A bot stands in") == 1
    assert "support.entrants:raises raised KeyError" in told


def test_several_humans_pass_the_keyboard(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(TYPING))
    told = cli("play john --seed 1 --name Ann --name Bo --set sheets=chosen --set beats=4").text
    assert "Pass the keyboard to Bo" in told
    assert "2 skills, level 1" in told


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play john", "the input ended"),
        ("play john --difficulty hard", "unknown value 'hard'"),
        ("play john --name A --name a", "already called"),
        ("play john --name A --name B --name C --set players=2", "only 2 seats"),
        ("play john --agent runs/none", "runs/none is not a run folder"),
        ("play john --agent naive --agent-timeout 0", "--agent-timeout should be over 0"),
        ("serve --port 0 --data rooms --agent support.entrants:raises_when_made", "no weights"),
        ("serve --port TAKEN --data rooms", "address already in use"),
        ("serve --port 0 --data rooms --public-url example.org", "such as https://"),
        ("serve --port 0 --data rooms --proxy 10.0.0.2", "needs --public-url"),
        ("serve --port 0 --data file", "file"),
        ("serve --port 0 --data rooms --scenario lost.toml", "lost.toml: No such file"),
    ],
)
def test_bad_input_gets_one_message(cli, monkeypatch, tmp_path, line, message):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    (tmp_path / "file").touch()
    with listen(0, lan=False) as taken:
        result = cli(line.replace("TAKEN", str(taken.getsockname()[1])))
    assert result.status == 2
    assert message in result.err
