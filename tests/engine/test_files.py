"""Finding, reading and writing users' files."""

import os

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.engine.files import (
    MAX_TOML_BYTES,
    Format1,
    find_config,
    read_toml,
    shipped,
    write_whole,
)
from johnville.engine.schema import Name, Schema, position_of


class Titled(Schema):
    title: Name


@pytest.mark.parametrize(
    "content",
    ['title = "Café Nord"\n', '\ufefftitle = "Café Nord"\r\n', 'title = " Cafe\u0301\u00a0 Nord"'],
    ids=["plain", "saved on Windows", "pasted"],
)
def test_text_reads_alike_however_it_was_saved(tmp_path, content):
    (tmp_path / "a.toml").write_bytes(content.encode())
    assert read_toml(Titled, tmp_path / "a.toml").title == "Café Nord"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(None, "No such file", id="absent"),
        pytest.param(b"\n", "the file is empty", id="empty"),
        pytest.param(b"# Notes", "title: this key is missing", id="no keys"),
        pytest.param(
            "title = \u201cA\u201d".encode(), "line is: 'title = \u201cA", id="curly quotes"
        ),
        pytest.param("title =\u00a0'A'".encode(), r"line is: .title =\\xa0", id="no-break space"),
        pytest.param(b"title = " + b"9" * 5000, "not valid TOML", id="endless number"),
        pytest.param(b"\ntitle = Nord", "not valid TOML.*line 2", id="unquoted"),
        pytest.param('title = "Café"'.encode("cp1252"), "Save it as UTF-8", id="cp1252"),
        pytest.param('title = "Café"'.encode("utf-16"), "Save it as UTF-8", id="utf-16"),
        pytest.param(rb'title = "C:\Users"', "backslash.*write /", id="Windows path"),
        pytest.param(rb'title = "runs\mine"', "backslash.*write /", id="relative Windows path"),
        pytest.param(b"#" * (MAX_TOML_BYTES + 1), "over the limit", id="huge"),
    ],
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, content, message):
    if content is not None:
        (tmp_path / "a.toml").write_bytes(content)
    with pytest.raises(JohnvilleError, match=f"a.toml: .*{message}"):
        read_toml(Titled, tmp_path / "a.toml")


def test_a_later_format_is_blamed_before_its_new_keys():
    class Versioned(Titled):
        format: Format1

    with pytest.raises(JohnvilleError, match=r"^new: this release reads up to format 1, not 2"):
        Versioned.checked({"novelty": 1, "format": 2}, "new")
    with pytest.raises(JohnvilleError, match="unknown key 'novelty'"):
        Versioned.checked({"novelty": 1, "format": 1}, "new")


def test_a_limit_counts_a_letter_and_its_accent_as_one():
    assert Titled.checked({"title": "e\u0301" * 100}, "a").title == "é" * 100
    with pytest.raises(JohnvilleError, match="title: should have at most 100 characters"):
        Titled.checked({"title": "é" * 101}, "a")


@pytest.mark.parametrize(
    ("typed", "place"),
    [(" COOK'S  arm", 0), ("\u200bcafe\u0301", 1), ("\uff23af\u00e9", 1), ("cafe", 2), ("ΟΔΌΣ", 3)],
)
def test_a_name_is_found_however_it_was_typed(typed, place):
    assert position_of("skill", typed, ["Cook\u2019s arm", "Café", "Cafe", "Οδός"]) == place


def test_a_file_named_without_its_ending_is_suggested(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").touch()
    with pytest.raises(JohnvilleError, match=r"Did you mean 'mine\.toml'"):
        find_config(game, "scenario", "mine")


def test_a_shipped_name_may_be_spelt_loosely(game):
    for name, path in shipped(game, "scenario").items():
        assert find_config(game, "scenario", name.upper().replace("-", " ")) == path


def test_a_tilde_is_the_home_folder_or_else_part_of_a_name(game, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert find_config(game, "scenario", "~/a.toml") == tmp_path / "a.toml"
    assert str(find_config(game, "scenario", "~scenarios/a.toml")) == "~scenarios/a.toml"


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    write_whole(tmp_path / "a", b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(JohnvilleError, match=r"cannot write .*No space left"):
        write_whole(tmp_path / "a", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
