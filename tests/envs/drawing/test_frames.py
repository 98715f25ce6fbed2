"""Frames, their text, and GIFs."""

import tomllib
from itertools import islice

import numpy as np
import pytest
from PIL import Image, ImageSequence

from johnville.engine.files import find_config
from johnville.envs.drawing.canvas import NIGHT
from johnville.envs.drawing.gif import save_gif
from johnville.envs.drawing.lettering import Style, fitted, ink_of, width_of, wrapped

from support.games import each_table_size
from support.play import finished, parallel, parallel_steps

STYLE = Style(19)


def frames(game, every=1, **options):
    env, observations = parallel(game, render_mode="rgb_array", **options)
    yield env.render()
    for _ in islice(parallel_steps(env, observations), every - 1, None, every):
        yield env.render()
    yield env.render()


def assert_framed(frame):
    assert (frame.shape, frame.dtype) == ((720, 1280, 3), np.uint8)
    assert (frame[:, :24] == NIGHT).all()
    assert (frame[:, -24:] == NIGHT).all()


@each_table_size
def test_a_frame_has_one_size_at_any_table(game, players):
    for frame in frames(game, every=20, players=players):
        assert_framed(frame)


def test_the_longest_words_and_the_most_offers_fit():
    setting = tomllib.loads(
        find_config("internville", "scenario", "high-fantasy").read_text("utf-8")
    )
    setting |= {"title": "W" * 100, "interns": ["Żółć (" * 16, "Ярослава", "山田さくら"]}
    for encounter in setting["encounters"]:
        encounter["text"] = "長い川" * 333
        encounter["avoid"] = {"ability": setting["abilities"][7], "text": "leave"}
        encounter["jobs"] = [
            {"ability": ability, "text": "wait " * 199, "penalty": 3}
            for ability in setting["abilities"][:7]
        ]
    for frame in islice(frames("internville", every=5, players=8, scenario=setting), 3):
        assert_framed(frame)


def test_writing_on_a_frame_changes_no_other(game):
    env, _ = parallel(game, render_mode="rgb_array")
    kept = env.render().copy()
    env.render()[:] = 0
    assert np.array_equal(env.render(), kept)


@pytest.mark.parametrize("text", ["a long story " * 20, "W" * 100, "長い川" * 50, "a", "W " * 80])
def test_wrapping_loses_nothing_and_cutting_says_so(text):
    lines = wrapped(text, STYLE, 200)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    cut = fitted(text, STYLE, 200)
    assert all(width_of(line, STYLE) <= 200 for line in (*lines, cut))
    assert cut.endswith("…") == (len(lines) > 1)


def test_latin_greek_and_cyrillic_letters_each_have_a_shape():
    letters = "éñßŁőİệΩλЖяґ★\U0010ffff"
    assert len({ink_of(x, STYLE).mask.tobytes() for x in letters}) == len(letters)


def test_a_gif_shows_each_round_as_it_is_rendered_and_long_enough_to_read(game, tmp_path):
    record = finished(game, max_cycles=6).tables.record(0)
    save_gif(record, tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        shots = [
            (np.array(x.convert("RGB")), x.info["duration"]) for x in ImageSequence.Iterator(gif)
        ]
    unseen = iter(shots)
    for frame in frames(game, max_cycles=6):
        # The palette has few shades for the edges of letters.
        assert any(np.abs(shot.astype(np.int16) - frame).max() < 64 for shot, _ in unseen)
    words = " ".join(record.story(record.seen_by(None))).split()
    assert sum(milliseconds for _, milliseconds in shots) > 150 * len(words)
