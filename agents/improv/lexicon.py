"""What a word can be: the list built from WordNet, its corrections, and guesses for the rest."""

from collections.abc import Iterator, Mapping
from functools import cache
from string import ascii_lowercase
from typing import Annotated, Literal, NamedTuple, cast

from pydantic import BeforeValidator

from johnville import configs
from johnville.engine.files import Format1, read_toml
from johnville.engine.scenes import Kind
from johnville.engine.schema import Schema

FOLDER = configs.FOLDER / "improv"

Words = Annotated[frozenset[str], BeforeValidator(str.split)]
Uses = Mapping[str, float]
"""The parts of speech that a word can be, each with its rarity: 0 for the usual one."""


class Entry(NamedTuple):
    uses: Uses
    kind: Kind | None = None
    is_common: bool = False
    is_name: bool = False
    is_guess: bool = False


class Groups(Schema):
    """corrections.toml says what each is for."""

    occasions: Words
    background: Words
    holders: Words
    crowds: Words
    likenesses: Words
    titles: Words
    names: Words
    doubtful_names: Words
    place_names: Words
    players: Words
    adjectives: Words
    dropped_adjectives: Words
    verbs: Words
    foreign: Words
    kin: Words
    happenings: Words
    cooked: Words
    imitations: Words
    measures: Words
    pictures: Words
    numbers: Words
    plurals: Words
    never_names: Words
    initials: Words
    place_titles: Words


class _Corrections(Schema):
    format: Format1
    kinds: dict[Kind | Literal["none"], Words]
    after_a_noun: dict[Kind, Words]
    after_a_or_his: dict[Kind, Words]
    groups: Groups
    grammar: dict[str, Words]


# A word of grammar that is sometimes a noun, as in "a can of beans".
_ALSO_NOUNS = {"can", "well"}
_ENDINGS = {
    ("ly",): Entry({"adverb": 0, "adjective": 3}),
    ("ous", "less", "able", "ical", "ish", "ive", "ful", "esque"): Entry({"adjective": 0}),
    ("ness", "tion", "sion", "ism", "ity", "ment", "ology", "osis", "itis"): Entry({"noun": 0}),
    ("ing",): Entry({"ing": 0}),
    ("ed",): Entry({"past": 0}),
    ("ist", "mancer", "smith", "ian", "folk"): Entry({"noun": 0}, "person"),
}
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm", "aeiouae")
_SHORTEST_MENDED = 5
_LONG = 9
_LONGEST_WORD = 18


class Lexicon:
    def __init__(self) -> None:
        corrections = read_toml(_Corrections, FOLDER / "corrections.toml")
        self.groups = corrections.groups
        self.after_a_noun = _by_word(corrections.after_a_noun)
        self.after_a_or_his = _by_word(corrections.after_a_or_his)
        self._entries = _read_list()
        self._never = corrections.kinds["none"]
        self._correct(corrections)
        self._grammar: dict[str, dict[str, float]] = {}
        for use, words in [*corrections.grammar.items(), ("article", self.groups.numbers)]:
            for word in words:
                self._grammar.setdefault(word, {"noun": 3} if word in _ALSO_NOUNS else {})[use] = 0

    def _correct(self, corrections: _Corrections) -> None:
        groups = self.groups
        for word in (
            groups.occasions
            | groups.holders
            | groups.crowds
            | groups.never_names
            | set(self.after_a_noun)
        ):
            self._favour(word, "noun", 1)
        for label, words in corrections.kinds.items():
            for word in words:
                kind = None if label == "none" else label
                self._favour(word, "noun", 1 if kind else 6)
                self._entries[word] = self._entries[word]._replace(kind=kind)
        for word in groups.titles:
            self._favour(word, "noun", 3)
        for word in groups.adjectives:
            self._favour(word, "adjective", 0)
        for word in groups.verbs:
            self._favour(word, "verb", 1)
        self._entries |= dict.fromkeys(groups.names, Entry({"noun": 0}, "person", is_name=True))
        self._entries |= dict.fromkeys(
            groups.place_names, Entry({"noun": 0}, "place", is_name=True)
        )

    def _favour(self, word: str, use: str, rarity: float) -> None:
        old = self._entries.get(word, Entry({use: 0}))
        if use == "noun" and "nouns" in old.uses:
            use = "nouns"
        uses = {**old.uses, use: min(rarity, old.uses.get(use, rarity))}
        self._entries[word] = Entry(uses, old.kind, is_common=True)

    def is_grammar(self, word: str) -> bool:
        return word in self._grammar

    def singular(self, word: str) -> str:
        return next((stem for stem in _stems_of_plural(word) if stem in self._entries), word)

    def find(self, word: str) -> Entry | None:
        """The entry of a word in lower case, in any of its forms."""
        own = self._entries.get(word)
        if word in self._grammar:
            return Entry(self._grammar[word], own and own.kind, is_common=True)
        if own and own.is_name:
            return own
        uses, kind = (dict(own.uses), own.kind) if own else ({}, None)
        is_common = bool(own and own.is_common)
        for stem, base, use in _inflections(word):
            entry = self._entries.get(stem)
            if entry and base in entry.uses and use not in uses and not entry.is_name:
                uses[use] = entry.uses[base] + 3 * bool(own and use == "adjective")
                is_common |= entry.is_common
                if use == "nouns":
                    # "Glasses" and "woods" keep a meaning of their own.
                    kind = kind if kind or word in self._never else entry.kind
                    uses[use] = min(uses[use], uses.pop("noun", 9))
        return Entry(uses, kind, is_common) if uses else None

    def mended(self, word: str, may_be_name: bool) -> str | None:
        """The word of which this one is most likely a slip."""
        if not (word.isascii() and word.isalpha() and 2 < len(word) < _LONGEST_WORD):
            return None
        for slip, must_be_common in _slips(word, may_be_name):
            if slip in self._grammar or (
                len(word) >= _SHORTEST_MENDED - 1 and self._may_have(slip)
            ):
                entry = self.find(slip)
                if entry and not entry.is_name and (entry.is_common or not must_be_common):
                    return slip
        return None

    def _may_have(self, word: str) -> bool:
        """A quick test, which spares `find` most of a word's hundreds of slips."""
        return word in self._entries or word.endswith(("s", "ing", "ed"))

    def by_its_parts(self, word: str) -> Entry | None:
        """An unlisted word such as "cyberdog" or "one-eyed", by how it ends."""
        if word[0].isdigit():
            return Entry({"adverb" if word.endswith(("am", "pm")) else "adjective": 0})
        if "-" in word:
            last = self.find(word.rpartition("-")[2])
            if last and last.kind and min(last.uses, key=last.uses.__getitem__).startswith("noun"):
                return Entry({use: 0 for use in last.uses if use.startswith("noun")}, last.kind)
            return Entry({"adjective": 0, "noun": 3})
        for cut in range(3, min(len(word), _LONGEST_WORD) - 2):
            first, last = word[:cut], self.find(word[cut:])
            if (
                last
                and last.kind
                and last.is_common
                and (first in self._entries or first in _PREFIXES)
            ):
                return Entry({"nouns" if "nouns" in last.uses else "noun": 0}, last.kind)
        return None

    def guess(self, word: str) -> Entry:
        for endings, entry in _ENDINGS.items():
            if len(word) > 6 and word.endswith(endings):
                return entry._replace(is_guess=True)
        noun = "nouns" if word.endswith("s") and not word.endswith(("ss", "us")) else "noun"
        return Entry({noun: 0, "adjective": 2}, is_guess=True)


_PREFIXES = {"cyber", "holo", "robo", "mega", "nano", "astro", "techno", "mecha", "bio", "necro"}


@cache
def lexicon() -> Lexicon:
    return Lexicon()


def _by_word(kinds: dict[Kind, frozenset[str]]) -> dict[str, Kind]:
    return {word: kind for kind, words in kinds.items() for word in words}


def _read_list() -> dict[str, Entry]:
    """benchmarks/build_word_list.py describes the file."""
    entries: dict[str, Entry] = {}
    for line in (FOLDER / "words.txt").read_text("utf-8").splitlines():
        label, words = line.split(": ")
        kind, *marks = label.split()
        uses = {mark[:-2]: int(mark[-1]) for mark in marks if "=" in mark}
        known = None if kind == "none" else cast(Kind, kind)
        entries |= dict.fromkeys(
            words.split(), Entry(uses, known, "common" in marks, "name" in marks)
        )
    return entries


def _stems_of_plural(word: str) -> Iterator[str]:
    if word.endswith("men"):
        yield f"{word[:-3]}man"
    elif word.endswith("s") and not word.endswith("ss") and len(word) > 3:
        if word.endswith(("sses", "ches", "shes", "xes", "oes")) and word not in ("axes", "shoes"):
            yield word[:-2]
        yield word[:-1]
        for ending, singular in (("ies", "y"), ("ses", "s"), ("ves", "f"), ("ves", "fe")):
            if word.endswith(ending):
                yield word.removesuffix(ending) + singular


def _inflections(word: str) -> Iterator[tuple[str, str, str]]:
    """Each stem that the word may have, the use that the stem needs, and the word's use then."""
    for stem in _stems_of_plural(word):
        yield stem, "noun", "nouns"
        yield stem, "verb", "verbs"
    for ending, use in (("ing", "ing"), ("ed", "past"), ("er", "adjective"), ("est", "adjective")):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            stems = [f"{stem}e", stem, stem[:-1]] if stem[-1] == stem[-2] else [f"{stem}e", stem]
            stems += {"i": [f"{stem[:-1]}y"], "y": [f"{stem[:-1]}ie"]}.get(stem[-1], [])
            yield from ((each, use if use == "adjective" else "verb", use) for each in stems)


def _slips(word: str, may_be_name: bool) -> Iterator[tuple[str, bool]]:
    """What may have been meant, likeliest first, and whether it has to be a common word."""
    cuts = [(word[:at], word[at:]) for at in range(len(word))]
    yield from ((f"{a}{b[1]}{b[0]}{b[2:]}", len(word) < 6) for a, b in cuts[:-1])
    yield from ((a + b[1:], False) for a, b in cuts if a.endswith(b[0]))
    yield from ((a + b[0] + b, False) for a, b in cuts[1:])
    if may_be_name:
        return
    if len(word) >= _SHORTEST_MENDED:
        yield from (
            (a + letter + b, True) for a, b in [*cuts[1:], (word, "")] for letter in ascii_lowercase
        )
        for a, b in cuts[1:]:
            near = (
                row[max(0, at - 1) : at + 2] for row in _KEYBOARD if (at := row.find(b[0])) >= 0
            )
            yield from ((a + letter + b[1:], True) for letter in "".join(near))
        yield from ((a + b[1:], True) for a, b in cuts[1:])
    if len(word) >= _LONG:
        yield from ((a + letter + b[1:], False) for a, b in cuts[1:] for letter in ascii_lowercase)
        yield from ((a + letter + b, False) for a, b in cuts[1:] for letter in ascii_lowercase)
