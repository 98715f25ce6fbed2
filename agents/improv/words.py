"""Splits a line into words as they were meant, whatever its capitals, markup and slips."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from johnville.agents.improv.lexicon import Entry, lexicon

_TOKEN = re.compile(r"[^\W_]+(?:['-][^\W_]+)*(?:(?<=s)'(?!\w))?|[^\w\s\"'*`]")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|&\w+;|\w+://\S+")
_SHORT_TITLE = re.compile(r"\b(mrs?|ms|dr|prof|st|mt)\.", re.IGNORECASE)
_AS_TYPED = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"", "\u00ad\u200b\ufeff")
ONE = {"a", "an", "another", "each", "every", "one", "this"}
_MOST_MENDED = 4


@dataclass(slots=True)
class Word:
    text: str
    """As it is to be said: mended, and without a capital that means nothing."""

    key: str
    """In lower case, with underscores in a compound and without an owner's "'s"."""

    entry: Entry
    has_capital: bool = False
    """Whether it has one that the start of a sentence does not explain."""

    is_owner: bool = False
    follows_one: bool = False
    """Whether "a" or the like comes before it, with no other word of grammar between."""

    follows_preposition: bool = False
    """The same for a preposition, with or without an article."""

    use: str = ""

    @property
    def is_grammar(self) -> bool:
        return lexicon().is_grammar(self.key) or not self.key[0].isalpha()


def words_of(line: str, mends: bool) -> list[Word]:
    """The words and punctuation. Nothing, if the line is not in English."""
    plain = _MARKUP.sub(" ", unicodedata.normalize("NFC", line).translate(_AS_TYPED))
    tokens = _TOKEN.findall(_SHORT_TITLE.sub(r"\1 ", plain).replace("\n", ". "))
    if _is_foreign([token.lower() for token in tokens if token[0].isalpha()]):
        return []
    texts = list(_with_compounds(_without_idle_capitals(tokens)))
    words: list[Word] = []
    mends_left = _MOST_MENDED if mends else 0
    for text, following in zip(texts, [*texts[1:], ""], strict=False):
        starts_sentence = not words or (words[-1].key != "," and not words[-1].key[0].isalnum())
        word = _word(text, starts_sentence, following)
        follows_title = bool(words) and words[-1].key in lexicon().groups.titles
        is_name = word.has_capital or word.is_owner or follows_title
        if word.entry.is_guess and mends_left and not is_name:
            mends_left -= 1
            if meant := lexicon().mended(word.key, may_be_name=text.istitle()):
                word = _word(meant, starts_sentence, following)
        words.append(word)
    return words


def _word(text: str, starts_sentence: bool, following: str) -> Word:
    known, key = lexicon(), text.lower().replace(" ", "_")
    if not any(map(str.isalpha, key)):
        use = "article" if key.isdigit() else {",": "comma", "&": "and"}.get(key, "stop")
        return Word(text, key, Entry({use: 0}))
    if key == "johns" or (
        key[-1] == "s" and key[:-1] in known.groups.names and not known.find(key)
    ):
        text, key = f"{text[:-1]}'s", f"{key[:-1]}'s"
    is_owner = key.endswith(("'s", "s'")) and not known.find(key)
    if is_owner:
        key = key.removesuffix("'s").removesuffix("'")
    entry = known.find(key) or known.by_its_parts(key) or known.guess(key)
    is_plain = not entry.is_guess and not entry.is_name
    if is_plain and len(key) > 3 and text[: len(key)].isupper():
        text = text.lower()  # For emphasis.
    has_capital = text[0].isupper() and not known.is_grammar(key)
    if starts_sentence:
        has_capital &= following.istitle() and following != "John"
        text = text.lower() if is_plain and not text[1:2].isupper() and text[0].isupper() else text
    return Word(text, key, entry, has_capital, is_owner)


def _is_foreign(keys: list[str]) -> bool:
    known = lexicon()
    foreign = sum(key in known.groups.foreign and not known.is_grammar(key) for key in keys)
    english = sum(len(key) > 2 and known.is_grammar(key) for key in keys)
    unknown = sum(known.find(key.removesuffix("'s")) is None for key in keys)
    return not english and (foreign > 1 or unknown + foreign > max(2, len(keys) / 2))


def _without_idle_capitals(tokens: list[str]) -> list[str]:
    """Capitals mark no names in a line that is ALL CAPS, or Has One On Every Word."""
    later = [token for token in tokens[1:] if token[0].isalpha()]
    capitals = [token for token in later if token[0].isupper()]
    is_title = len(capitals) == len(later) and any(
        lexicon().is_grammar(each.lower()) for each in tokens
    )
    is_shouted = sum(token.isupper() for token in tokens) > len(later) / 2
    return [token.lower() for token in tokens] if is_title or is_shouted else tokens


def _with_compounds(tokens: list[str]) -> Iterator[str]:
    at = 0
    while at < len(tokens):
        length = _compound_length(tokens, at)
        yield " ".join(tokens[at : at + length])
        at += length


def _compound_length(tokens: list[str], at: int) -> int:
    known = lexicon()
    for length in (4, 3, 2):
        key = "_".join(parts := tokens[at : at + length]).lower()
        if len(parts) < length or not (entry := known.find(key.removesuffix("'s"))):
            continue
        # "The bus stops" is seldom about bus stops.
        may_be_verb = (
            "nouns" in entry.uses and "verbs" in (known.find(parts[-1].lower()) or entry).uses
        )
        if not (may_be_verb and at and tokens[at - 1].lower() in ("the", *ONE)):
            return length
    return 1
