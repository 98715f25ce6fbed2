"""`johnville watch` and `johnville replay`."""

import io
import json
import re
import sys
from pathlib import Path

import pytest

from johnville.envs.drawing.gif import save_gif
from johnville.envs.records import Record
from johnville.scripts.stories import display_names

from support.play import finished


def words(lines):
    return " ".join(" ".join(lines).split())


def test_a_watched_game_repeats_from_the_seed_that_it_prints(cli, game):
    first = cli(f"watch {game}").text
    seed = re.search(r"Seed (\d+)\.$", first)[1]
    assert cli(f"watch {game} --seed {seed}").text == first
    assert cli(f"watch {game} --seed {int(seed) + 1}").text != first


def test_a_saved_game_replays_as_the_same_story(cli, game):
    watched = cli(f"watch {game} naive random --set players=2 --seed 1 --save a.jsonl").text
    record = Record.load("a.jsonl")
    assert watched == words([*record.story(names=["Naive", "Random"]), "Seed 1."])
    assert cli("replay a.jsonl").text == words(record.story())


def test_a_seat_is_told_only_what_it_saw(cli, game):
    watched = cli(f"watch {game} naive random --set players=2 --seat 1 --save a.jsonl").text
    record = Record.load("a.jsonl")
    assert watched.startswith(words(record.story(record.seen_by(1), ["Naive", "Random"])))
    assert cli("replay a.jsonl --seat 1").text == words(record.story(record.seen_by(1)))
    assert cli("replay a.jsonl --seat 1").text != cli("replay a.jsonl").text


def test_an_unfinished_record_says_so(cli, game):
    finished(game, max_cycles=5).save_record("a.jsonl")
    assert cli("replay a.jsonl").text.endswith("The record stops here, before the end of the game.")


def test_a_record_that_does_not_replay_is_named_and_not_told(cli, game):
    finished(game).save_record("a.jsonl")
    Path("a.jsonl").write_text("\n".join(Path("a.jsonl").read_text().splitlines()[:-1]))
    result = cli("replay a.jsonl")
    assert (result.status, result.out) == (2, "")
    assert "a.jsonl: the record is cut off" in result.err


def test_a_record_whose_whole_numbers_gained_a_point_reads_the_same(cli, game):
    finished(game).save_record("a.jsonl")
    lines = [json.loads(line, parse_int=float) for line in Path("a.jsonl").read_text().splitlines()]
    Path("b.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert cli("replay b.jsonl").text == cli("replay a.jsonl").text


def test_a_console_that_lacks_a_letter_still_gets_the_story(cli, game, monkeypatch):
    Path("accented_bots.py").write_text("def zoë(o, m): return m.argmax(axis=1)", "utf-8")
    console = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", console)
        assert cli(f"watch {game} accented_bots:zoë naive --seed 0").status == 0
    assert b"Zo?" in console.buffer.getvalue()


def test_agents_are_called_by_short_distinct_names(tmp_path, monkeypatch):
    (tmp_path / "best").mkdir()
    monkeypatch.chdir(tmp_path / "best")
    order = ["naive", "bots.mine:Greedy", "styles/wild.toml", "naive", "."]
    assert display_names(order) == ["Naive 0", "Greedy", "Wild", "Naive 3", "Best"]


@pytest.mark.parametrize("only", ["", "--seat 1"])
def test_watch_adds_asides_and_leaves_the_story_as_it_is(cli, game, only, monkeypatch):
    monkeypatch.setattr("johnville.scripts.common.out._width", 1000)
    length = "--set beats=40" if game == "john" else ""  # Long enough for both to give a sign.
    line = f"watch {game} naive heuristic --set players=2 {length} --seed 2 {only}"
    plain, full = (cli(each).out.splitlines() for each in (line, f"{line} --beliefs"))
    asides = [text.strip() for text in full if text.startswith("    [")]
    assert [text for text in full if not text.startswith("    [")] == plain
    believers = {text[1:].partition(",")[0] for text in asides}
    assert believers == ({"Heuristic"} if only else {"Naive", "Heuristic"})


def test_a_gif_is_a_spectators_unless_a_seat_is_named(cli, game):
    finished(game, max_cycles=3).save_record("a.jsonl")
    record = Record.load("a.jsonl")
    for name, seat in (("all", None), ("one", 1)):
        only = "" if seat is None else f"--seat {seat}"
        told = cli(f"replay a.jsonl {only}").text
        assert cli(f"replay a.jsonl {only} --gif {name}.gif").text == told
        save_gif(record, Path("expected.gif"), seat=seat)
        assert Path(f"{name}.gif").read_bytes() == Path("expected.gif").read_bytes()
    assert Path("all.gif").read_bytes() != Path("one.gif").read_bytes()


def test_watch_draws_its_game_with_the_agents_names(cli):
    line = "watch john naive random --set players=2 --set beats=1 --save a.jsonl --gif a.gif"
    assert cli(line).status == 0
    save_gif(Record.load("a.jsonl"), Path("expected.gif"), ["Naive", "Random"])
    assert Path("a.gif").read_bytes() == Path("expected.gif").read_bytes()


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ("--gif old.gif", "already there"),
        ("--gif nowhere/a.gif", "not a writable folder"),
        ("--gif a.mp4", "ends in .gif"),
        ("--gif a.gif --save a.gif", "a file of their own"),
    ],
)
def test_a_bad_path_for_a_gif_is_refused_before_the_game(cli, monkeypatch, options, error):
    Path("old.gif").write_bytes(b"kept")
    monkeypatch.setattr("johnville.scripts.watch.play_one", None)
    result = cli(f"watch john {options}")
    assert (result.status, result.out) == (2, "")
    assert error in result.err
    assert [x.read_bytes() for x in Path().iterdir()] == [b"kept"]
