"""Records are saved, loaded and replayed, and a damaged one is refused."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from johnville.engine.errors import JohnvilleError
from johnville.engine.files import shipped
from johnville.envs.records import Record
from johnville.envs.replay import replay

from support.games import each_variant
from support.play import Chooser, batch, finished, open_auction, parallel_steps

PLAYTHROUGHS = Path(__file__).parent / "playthroughs"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def replayed(env, path):
    env.save_record(path)
    again = replay(Record.load(path))
    assert again.record() == env.record()
    return again


def test_the_stored_playthrough_comes_out_the_same(game):
    """If not, old records no longer replay. `johnville watch GAME --save FILE` makes a new one."""
    path = PLAYTHROUGHS / f"{game}.jsonl"
    stored = [json.loads(line) for line in path.read_text().splitlines()[1:]]
    assert replay(Record.load(path)).record() == stored
    assert stored[-1]["event"] == "end"


@each_variant
def test_a_finished_game_replays(game, variant, path):
    env = finished(game, 2**64 - 1, **variant)
    again = replayed(env, path)
    assert again.agents == []
    np.testing.assert_equal(again.state(), env.state())


def test_the_file_is_json_lines_under_a_header(game, path):
    env = finished(game, 5, players=3)
    env.save_record(path)
    header, *events = map(json.loads, path.read_text().splitlines())
    assert (header["format"], header["game"], header["seed"]) == (1, game, 5)
    assert header["options"]["players"] == 3
    assert events == env.record()


def test_a_game_with_given_sheets_replays(game, path):
    env = finished(game, 1)
    sheets = [event for event in env.record() if event["event"] == "sheet"][: env.max_num_agents]
    list(parallel_steps(env, env.reset(seed=2, options={"sheets": sheets})[0]))
    again = replayed(env, path).record()[: len(sheets)]
    assert [{**event, "name": None} for event in again] == [{**x, "name": None} for x in sheets]


def test_an_unfinished_game_replays_and_can_be_played_on(game, path):
    env = open_auction(game, record=True)
    env.step(Chooser().for_aec(env))
    assert replayed(env, path).agents == env.possible_agents


def test_a_truncated_game_replays_up_to_the_cut(game, path):
    again = replayed(finished(game, max_cycles=6), path)
    assert sum(event["event"] == "moves" for event in again.record()) == 6


def test_a_later_game_of_a_batch_replays_alone(game, path):
    (env, turn), choose, games = batch(game, 2, record=True), Chooser(), 0
    while games < 2:
        turn = env.step(choose.for_batch(turn))
        games += turn.done[1]
    env.tables.record(1, previous=True).save(path)
    assert replay(Record.load(path)).record() == env.record(1, previous=True)


def test_a_record_needs_no_scenario_file_and_names_no_folder(game, tmp_path, path):
    own = shutil.copy(next(iter(shipped(game, "scenario").values())), tmp_path / "mine.toml")
    env = finished(game, scenario=own)
    own.unlink()
    replayed(env, path)
    assert str(tmp_path) not in path.read_text()


def test_a_record_saved_again_on_windows_replays(game, path):
    env = finished(game)
    env.save_record(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert replay(Record.load(path)).record() == env.record()


def first_moves(lines):
    return next(line for line in lines if line.get("event") == "moves")


DAMAGE = {
    "the file is empty": lambda lines: lines.clear(),
    "the header: unknown key": lambda lines: lines.pop(0),
    "reads up to format 1, not 2": lambda lines: lines[0].update(format=2),
    "this release plays .*, not 'chess_v1'": lambda lines: lines[0].update(env="chess_v1"),
    "is not an event. A file holds one game": lambda lines: lines.extend(lines),
    "game.jsonl: unknown game 'chess'": lambda lines: lines[0].update(game="chess"),
    "the options: players": lambda lines: lines[0]["options"].update(players=99),
    "the scenario: ": lambda lines: lines[0]["scenario"].clear(),
    r"event \d+ (is not a legal move|does not follow)": lambda lines: lines[0].update(seed=1),
    "line 3 is not a JSON object": lambda lines: lines.insert(2, [1]),
    "cut off after event": lambda lines: lines.pop(),
    "'event' is 'end' in the record, and missing": lambda lines: lines.append(lines[-1]),
    "'reason' is 'whim' in the record": lambda lines: lines[-1].update(reason="whim"),
    "'reason' is missing in the record": lambda lines: lines[-1].pop("reason"),
    r"event \d+ is not a legal move": lambda lines: first_moves(lines)["actions"].pop(),
    "is not a legal move at": lambda lines: first_moves(lines).update(actions=None),
    "not a legal move at that point": lambda lines: lines.append(first_moves(lines)),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_a_damaged_record_is_refused_with_the_cause(game, path, message):
    finished(game).save_record(path)
    lines = list(map(json.loads, path.read_text().splitlines()))
    DAMAGE[message](lines)
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    with pytest.raises(JohnvilleError, match=message):
        replay(Record.load(path))


def test_a_file_cut_in_the_middle_of_a_line_is_refused(game, path):
    finished(game).save_record(path)
    path.write_bytes(path.read_bytes()[:-10])
    with pytest.raises(JohnvilleError, match=r"game.jsonl: line \d+ .* cut off"):
        Record.load(path)
