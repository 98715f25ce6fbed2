"""Which of a language model's lines the table may hear. When in doubt, it hears the bot's own."""

import re
from typing import Any

from johnville.agents.improv.bank import common
from johnville.agents.improv.families import root_of, words_of
from johnville.agents.improv.lexicon import lexicon
from johnville.engine.moves import MAX_LINE
from johnville.engine.schema import name_key
from johnville.envs.text.replies import without_thoughts
from johnville.table.bots.cues import alias_of, with_names
from johnville.table.game.play import Play

_IDLE_WORDS = "get getting take taking make having go going put putting give bring try back john"
_IDLE = frozenset(_IDLE_WORDS.split())
# "Annex" gives "annexation" away, but "car" does not give away "carpet".
_SHORTEST_STEM = 5
_ABOUT_THE_SHEET = re.compile(
    r"\b(obsess\w*|decoys?|passions?|talents?|my (secret|real|true|hidden|goal|aim|sheet)"
    r"|(level|lvl|tier|step) ?(is |of )?(\d|one|two|three|i+)|(first|second|third) (level|step)"
    r"|(\d|one|two|three) (points?|steps))\b"
)
_OUT_OF_CHARACTER = re.compile(
    r"\b(as an ai|language model|ai assistant|(am|m) unable to|i (must )?apologi[sz]e"
    r"|sorry but i|(cannot|can t|won t) (help|assist|comply|provide|fulfil+))\b"
)


def as_speech(reply: str, name: str) -> str:
    """One printable line, no longer than a person may send. It may be empty."""
    line = without_thoughts(reply[:100_000]).strip().partition("\n")[0]
    words = "".join(x for x in " ".join(line.split()) if x.isprintable())
    speaker, colon, rest = words.partition(":")
    words = (rest if colon and name_key(speaker) == name_key(name) else words).strip(' "“”')
    return words if len(words) <= MAX_LINE else f"{words[: MAX_LINE - 1]}…"


def remark_in(reply: str, play: Play[Any], seat: int, said_anyway: str = "") -> str | None:
    """A heckle, or the words that go with a move under the narrator, if they may be shown."""
    line = as_speech(reply, alias_of(seat))
    if is_out_of_character(line) or not may_be_heard(line, play, seat, said_anyway):
        return None
    return as_speech(with_names(line, play), play.names[seat])


def is_out_of_character(line: str) -> bool:
    return line.startswith(("{", "`")) or bool(_OUT_OF_CHARACTER.search(_plain(line)))


def may_be_heard(line: str, play: Play[Any], seat: int, said_anyway: str, seen: str = "") -> bool:
    """A word gives nothing away if it is `said_anyway`, or names a thing that all have `seen`."""
    return (
        bool(words_of(line))
        and not gives_away(line, play.presenter.secrets_near(seat), said_anyway, seen)
        and not _is_repeat(with_names(line, play), play)
    )


def gives_away(line: str, secrets: list[str], said_anyway: str, seen: str = "") -> bool:
    plain, allowed = _plain(line), _plain(said_anyway)
    if any(found[0] not in allowed for found in _ABOUT_THE_SHEET.finditer(plain)):
        return True
    if any(_holds(line, secret) and not _holds(said_anyway, secret) for secret in secrets):
        return True
    new = telling_words(line) - telling_words(f"{said_anyway} {seen}")
    return any(_are_akin(x, y) for x in new for y in telling_words(" ".join(secrets)))


def telling_words(text: str) -> set[str]:
    """The roots of the words that carry its meaning."""
    known, padding = lexicon(), common().padding
    words = (word for word in words_of(text) if len(word) > 1 and not known.is_grammar(word))
    return {root_of(word) for word in words if word not in padding and word not in _IDLE}


def _holds(line: str, secret: str) -> bool:
    # Some scripts put no spaces between words.
    if not secret.isascii() and name_key(secret) in name_key(line):
        return True
    return bool(words_of(secret)) and f" {_plain(secret)} " in f" {_plain(line)} "


def _are_akin(*roots: str) -> bool:
    short, long = sorted(roots, key=len)
    return short == long or (len(short) >= _SHORTEST_STEM and long.startswith(short))


def _is_repeat(line: str, play: Play[Any]) -> bool:
    """Whether an earlier line had all that this one has to say."""
    meaning = telling_words(line)
    if not meaning:
        return _plain(line) in map(_plain, play.feed.said)
    return any(meaning <= telling_words(said) for said in play.feed.said)


def _plain(text: str) -> str:
    return " ".join(words_of(text))
