"""Reading a move out of a reply. The form is forgiven, but the meaning is never guessed."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from johnville.engine.errors import JohnvilleError
from johnville.envs.question import Move

MAX_REPLY = 20_000

_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())}
_NUMBERS |= {"nothing": "0", "none": "0", "hundred": "100", "thousand": "1000", "half": "0.5"}

_THOUGHTS = re.compile(r"<think>.*?(?:</think>|\Z)|\A.*?</think>", re.DOTALL)
_LABELLED = re.compile(
    r"^[-*_#>` \t]*(?:final |my )?(?:move|action|answer)[*_ ]*:(.*\w.*)", re.I | re.M
)
_TOKEN = re.compile(r"(?<!\w)-?\d+(?:[.,]\d+)*|[^\W_]+(?:'[^\W_]+)?|[.,;!?\n(]")
_MOVE_KEYS = ("move", "action", "choice", "answer")
_ASIDE_KEYS = re.compile("reason|think|thought|why|expla|rational|say|comment|confiden")

_FILLER = r"(?: (?:a|an|the|my|is|of|it|to|be|will|just|only|with|number))* "
_CLAUSE_END = r"[.,;!?(]|because|since|so|but"
_DOUBT = re.compile(
    r"\b(?:not|no|never|cannot|dont|wont|cant|without|than|instead of|if|unless|maybe|perhaps"
    r"|might|either|or|at least|at most)\b|n't"
)
_RETRACTION = re.compile(r"\b(?:or|no wait|actually|never mind|scratch that)\b|^ (?:, )?no [.,!]")
# After one of these words a number is a fact about the game, and not a second choice.
_FACT = re.compile(
    r"\b(?:have|has|my|of|voice|intern|level|step|needs?|keep(?:ing)?|leav(?:e|es|ing)(?: me)?"
    r"|penalty|this|that|a)(?: only| just)? \d+\b"
)


class UnclearReplyError(JohnvilleError):
    """The message tells the author what was wrong, and never quotes the reply."""


def read_reply(reply: str, moves: Sequence[Move]) -> str:
    """The name of the one legal move that `reply` asks for."""
    if len(reply) > MAX_REPLY:
        raise UnclearReplyError("That reply is too long.")
    text = without_thoughts(reply)
    if not text.strip():
        raise UnclearReplyError("That reply is empty.")
    answers = list(_json_answers(text)) or _LABELLED.findall(text) or [text]
    return _only({_read_prose(answer, moves) for answer in set(answers)})


def without_thoughts(reply: str) -> str:
    """Reasoning models think aloud between tags."""
    return _THOUGHTS.sub("", reply)


def _only(names: set[str]) -> str:
    if len(names) != 1:
        raise UnclearReplyError(
            f"That reply names {'more than one' if names else 'no legal'} move."
        )
    return names.pop()


def _json_answers(text: str) -> Iterator[str]:
    """What each JSON object says, as prose. A key that is there twice is kept twice."""
    decoder, end = json.JSONDecoder(object_pairs_hook=_as_prose), 0
    for brace in re.finditer(r'\{\s*"', text):
        if brace.start() >= end:
            with suppress(ValueError, RecursionError):
                prose, end = decoder.raw_decode(text, brace.start())
                yield prose


def _as_prose(pairs: list[tuple[str, Any]]) -> str:
    """Reads {"move": "bid 3"}, {"action": "bid", "amount": 3} and {"bid": 3} alike."""
    kept = [(key.casefold(), value) for key, value in pairs if not _ASIDE_KEYS.search(key.lower())]
    if any(key in _MOVE_KEYS for key, _ in kept):
        return " ".join(str(x) for _, x in sorted(kept, key=lambda pair: pair[0] not in _MOVE_KEYS))
    refused = (key for key, value in kept if value is False or value is None)
    return " ".join([*(f"not {key}" for key in refused), *(f"{key} {x}" for key, x in kept)])


def _words(text: str) -> str:
    """Lower-case words, numerals and stops, with one space between each two."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("_", " ")
    plain = plain.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").replace("\N{MINUS SIGN}", "-")
    return " ".join(_NUMBERS.get(x, x) for x in _TOKEN.findall(plain)).replace("\n", ".")


def _read_prose(text: str, moves: Sequence[Move]) -> str:
    words = _words(text)
    bare = re.fullmatch(r"(?:\. )*(\d+)(?: [.!])*", words)
    if bare:
        return _only({move.name for move in moves if move.name.endswith(f"_{bare[1]}")})
    owners = defaultdict(set)
    for move in moves:
        for phrase in _phrases(move):
            owners[phrase].add(move.name)
    mentioned, rest = [], f" {words} "
    # Longest first, and each match is blanked, so that "Animal Handling" is not also "Handling".
    for phrase in sorted(owners, key=len, reverse=True):
        rest, count = _pattern(phrase).subn("@", rest)
        if count:
            mentioned.append(owners[phrase])
    # Two leads can read alike, so a phrase may only narrow the moves down.
    name = _only((mentioned and set.intersection(*mentioned)) or set().union(*mentioned))
    if re.search(r"(?<= )-?\d", _FACT.sub("", rest)):
        raise UnclearReplyError("That reply has more than one number that could be the move.")
    clauses = re.split(f"(?<= )({_CLAUSE_END})(?= )", rest)
    for clause, stop in zip(clauses[::2], [*clauses[1::2], ""], strict=True):
        if "@" in clause and (stop == "?" or _DOUBT.search(clause)):
            raise UnclearReplyError("That reply does not commit to its move.")
    if _RETRACTION.search(rest.rpartition("@")[2]):
        raise UnclearReplyError("That reply does not commit to its move.")
    return name


@lru_cache(maxsize=4096)
def _phrases(move: Move) -> tuple[str, ...]:
    return tuple(filter(None, map(_words, (move.name, move.meaning, *move.aliases))))


@lru_cache(maxsize=4096)
def _pattern(phrase: str) -> re.Pattern[str]:
    words = phrase.split()
    # A lone word counts only where it ends its clause: "to avoid a Strike" is not `avoid`.
    ending = " " if len(words) > 1 else f"(?: it| this| true)? (?:$|(?:{_CLAUSE_END}|or|and) )"
    return re.compile(f"(?<= ){_FILLER.join(map(re.escape, words))}(?={ending})")
