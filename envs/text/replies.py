"""Reading a move out of a reply: one that is plainly a move, or that marks its final answer."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from johnville.envs.text.plain_moves import (
    UnclearReplyError,
    introduces,
    no_commitment,
    only,
    plain_move,
    upholds,
)
from johnville.envs.text.prompts import Move

__all__ = ["MAX_REPLY", "UnclearReplyError", "read_reply", "without_thoughts"]

MAX_REPLY = 20_000

_THINK = "(?:think|thinking|thoughts?|reason|reasoning|analysis|scratchpad)"
_OPENS = rf"(?:<{_THINK}>|\[think\]|<\|channel\|>analysis)"
_CLOSES = rf"(?:</{_THINK}>|\[/think\]|<\|channel\|>final<\|message\|>)"
# A chat template may have opened the thought before the reply began.
_THOUGHTS = re.compile(
    rf"{_OPENS}.*?(?:{_CLOSES}|\Z)|\A(?:(?!{_OPENS}).)*?{_CLOSES}|<\|\w+\|>|</s>",
    re.DOTALL | re.IGNORECASE,
)

_NOUN = "(?:move|action|answer|choice|decision)"
_LABELLED = re.compile(
    r"(?:^|(?<=[.!] ))[-*_#>` \t]{0,12}(?:(?:so|therefore|thus),? )?(?:my |the )?[*_]{0,2}"
    rf"(?:(?:final )?(?P<mark>{_NOUN})[*_ ]{{0,4}}(?::|$)|final {_NOUN}[*_]{{0,2}} is\b:?)"
    r"(?:```\w*$|[\s*_`])*(?P<answer>.*)",
    re.IGNORECASE | re.MULTILINE,
)
_BOXED = re.compile(r"\\boxed\{(?P<answer>(?:[^{}]|\{[^{}]*\})*)\}")
_TAGGED = re.compile(rf"<((?:final_)?{_NOUN})>(?P<answer>[^<]*)</\1>", re.IGNORECASE)
_BRACKETED = re.compile(r"\[\[?(?P<answer>[^][\n]*[^\W\d][^][\n]*)\]\]?")

_MOVE_KEY = re.compile(
    rf"(?:(?:final|my|chosen|selected|corrected|revised)[ _]?)?{_NOUN}|correction"
)
_VERB_KEYS = ("type", "name")
_AMOUNT_KEYS = ("amount", "value", "number", "slot", "index", "ability")
_WRAPPER_KEYS = ("response", "result", "output", "arguments", "parameters")
_SECOND_THOUGHT = re.compile(r"\W*(?:wait|actually|no,|scratch that)", re.IGNORECASE)


class _Answer(NamedTuple):
    """A part of a reply that is marked as its answer."""

    end: int
    start: int
    texts: list[str]
    """JSON may give several, which must agree."""

    mark: str
    """Two answers with the same mark may be a list of choices."""


class _Object(list[tuple[str, Any]]):
    """A JSON object's pairs. A key that is there twice is kept twice."""


def read_reply(reply: str, moves: Sequence[Move]) -> str:
    """The name of the one legal move that `reply` asks for."""
    if len(reply) > MAX_REPLY:
        raise UnclearReplyError("That reply is too long.")
    text = without_thoughts(reply).strip().replace("\r\n", "\n")
    if not text:
        raise UnclearReplyError("That reply is empty.")
    answers = _marked_answers(text, moves)
    if not answers:
        return plain_move(text, moves)
    *earlier, last = answers
    name = _move_of(last, moves)
    if not introduces(text[: last.start]) or not upholds(text[last.end :], name, moves):
        raise no_commitment()
    names, line = {name}, text[text.rfind("\n", 0, last.start) + 1 : last.end]
    is_final = re.match(r"\W*(?:my |the )?final", line, re.IGNORECASE)
    for answer in (x for x in earlier if x.mark == last.mark and not is_final):
        with suppress(UnclearReplyError):
            names.add(_move_of(answer, moves))
    return only(names)


def without_thoughts(reply: str) -> str:
    """Reasoning models think aloud between tags."""
    return _THOUGHTS.sub("", reply)


def _move_of(answer: _Answer, moves: Sequence[Move]) -> str:
    return only({plain_move(text, moves) for text in set(answer.texts)})


def _marked_answers(text: str, moves: Sequence[Move]) -> list[_Answer]:
    """In order. Of two that overlap, a label gives way to what it labels, and that to JSON."""
    answers = list(_json_answers(text, moves))
    for pattern in (_TAGGED, _BOXED, _LABELLED):
        answers += [x for x in _matches(pattern, text) if not _overlaps(x, answers)]
    # Brackets have many other uses, so they count only around a move.
    bracketed = (x for x in _matches(_BRACKETED, text) if _is_move(x.texts[0], moves))
    return sorted(answers or bracketed)


def _matches(pattern: re.Pattern[str], text: str) -> Iterator[_Answer]:
    for found in pattern.finditer(text):
        inner = _BOXED.fullmatch(found["answer"].strip(" \n$")) or found
        mark = found.groupdict().get("mark") or pattern.pattern
        yield _Answer(found.end(), found.start(), [inner["answer"]], mark.casefold())


def _overlaps(answer: _Answer, others: list[_Answer]) -> bool:
    return any(x.start < answer.end and answer.start < x.end for x in others)


def _is_move(text: str, moves: Sequence[Move]) -> bool:
    try:
        plain_move(text, moves)
    except UnclearReplyError:
        return False
    return True


def _json_answers(text: str, moves: Sequence[Move]) -> Iterator[_Answer]:
    decoder, end = json.JSONDecoder(object_pairs_hook=_Object), 0
    for brace in re.finditer(r'\{\s*"', text):
        if brace.start() >= end:
            with suppress(ValueError, RecursionError):
                pairs, end = decoder.raw_decode(text, brace.start())
                yield _Answer(end, brace.start(), _said_by(pairs, moves), "json")


def _said_by(given: _Object, moves: Sequence[Move]) -> list[str]:
    """Reads {"move": "bid 3"}, {"action": "bid", "amount": 3} and {"bid": 3} alike."""
    pairs = _unwrapped(given)
    chosen = [(key, x) for key, x in pairs if _MOVE_KEY.fullmatch(key)]
    if chosen:
        later = pairs[pairs.index(chosen[0]) :]
        if any(isinstance(x, str) and _SECOND_THOUGHT.match(x) for _, x in later):
            return []
    said = [
        text
        for _, x in chosen or [(key, x) for key, x in pairs if key in _VERB_KEYS]
        for text in (_said_by(x, moves) if isinstance(x, _Object) else [str(x)])
    ]
    amounts = "".join(f" {x}" for key, x in pairs if key in _AMOUNT_KEYS and x is not None)
    words = {word for move in moves for word in (move.name, *move.name.split("_"))}
    named = " ".join(f"{key} {x}" for key, x in pairs if key in words and key != "move")
    if not said:
        return [named]
    whole = [x for x in said if _is_move(x, moves)]
    if whole and amounts:
        # An amount beside a whole move is a second answer.
        return [*said, amounts]
    return [x if x in whole else f"{x}{amounts}" if amounts else named or x for x in said]


def _unwrapped(given: _Object) -> list[tuple[str, Any]]:
    pairs = []
    for key, value in given:
        is_wrapper = key.casefold() in _WRAPPER_KEYS and isinstance(value, _Object)
        pairs += _unwrapped(value) if is_wrapper else [(key.casefold(), value)]
    return pairs
