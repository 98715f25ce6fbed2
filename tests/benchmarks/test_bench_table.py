"""`./run bench-table`."""

from typing import get_args

from benchmarks.game_night import evenings, sizes
from benchmarks.game_night.load import measure
from benchmarks.game_night.strength import voice_strength
from johnville.table.game.people import Difficulty


def test_the_load_test_hears_every_move_at_every_phone():
    latency = measure(rooms=2, seconds=1, seed=0, moves_per_second=5)
    assert (latency.moves, latency.updates) == (10, 50)
    assert 0 < latency.median_ms <= latency.worst_ms


def test_under_a_human_gm_bots_pace_themselves_and_beat_naive():
    results = [voice_strength(level, games=4000, seed=0) for level in get_args(Difficulty)]
    for result in results:
        assert 0.3 <= result.willpower_held <= 0.7
        # Three standard errors.
        assert result.score > 1 / 5 + 0.018
    assert results[0].score < results[-1].score


def test_it_times_each_feature_at_each_size(cli, monkeypatch):
    monkeypatch.setattr(sizes, "SEATS", (2,))
    monkeypatch.setattr(sizes, "WAYS", ("phones",))
    monkeypatch.setattr(evenings, "LONG", 2)
    text = cli("bench-table --sizes --seed 1").text
    assert text.count("a human GM 2 seats 2 seats, long") == 2
    for feature in "bot's deed", "correction", "resume", "export", "guest after an undo":
        assert feature in text


def test_too_many_rooms_get_one_message(cli):
    result = cli("bench-table --rooms 100000")
    assert result.status == 2
    assert "from 1 to 500" in result.err
