"""Which family a skill or an ability belongs to, however a person has worded it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from johnville.agents.improv.bank import Family, Repertoire, Speciality, common, families
from johnville.engine.schema import name_key

# An ending, and what a word's plain form may have in its place.
_ENDINGS = {
    r"(?<=[^s])s": ("",),
    r"(?<=[sxhoz])es": ("",),
    r"ie[sd]": ("y",),
    r"ing|ed|ers?|ly": ("", "e"),
    r"(?<=(.))\1(ing|ed|ers?)": ("",),
}
_MOST_FAMILIES_IF_TYPICAL = 2


@dataclass(frozen=True)
class Placing:
    """Where a skill stands in the bank."""

    name: str
    family: Family
    speciality: Speciality | None = None
    is_topic: bool = False

    @property
    def is_stretch(self) -> bool:
        """Whether a GM would need telling that one of the family's deeds uses this skill."""
        return self.is_topic or (self.speciality is not None and not self.speciality.is_typical)

    @property
    def repertoires(self) -> tuple[Repertoire, ...]:
        """Those that plainly use the skill, the closest first."""
        own = () if self.speciality is None else (self.speciality,)
        return own if self.is_stretch else (*own, self.family)


@dataclass(frozen=True)
class _Keyword:
    text: str
    meaning: str
    """What it shares with its synonyms."""

    placing: Placing

    @property
    def rank(self) -> tuple[int, bool, bool, bool, int, str]:
        """So "snake charming" is not charm, and "car repair" is not driving."""
        return (
            self.text.count(" "),
            self.text not in common().modifiers,
            not self.placing.is_topic,
            self.placing.speciality is not None,
            len(self.text),
            self.text,
        )


def family_of(skill: str) -> str | None:
    placing = placing_of(skill)
    return None if placing is None else placing.name


def placing_of(skill: str) -> Placing | None:
    found = _keywords_in(skill)
    return found[0].placing if found else None


def is_alike(a: str, b: str) -> bool:
    """Whether two abilities plainly name the same thing, as "Baking" and "bakes" do."""
    if name_key(a) == name_key(b) or "".join(words_of(a)) == "".join(words_of(b)) != "":
        return True
    return _meanings(a) == _meanings(b) != set()


def suitability(skill: str, challenge: str) -> int:
    """How many of a challenge's words call for the skill."""
    placing = placing_of(skill)
    calls = [{root_of(word) for word in words_of(skill) if not _is_padding(word)}]
    for each in () if placing is None else (*placing.repertoires, placing.family):
        calls.append({*each.suits, *(name for names in each.names for name in names)})
    words = [_forms(word) | {root_of(word)} for word in words_of(challenge)]
    return sum(not call.isdisjoint(forms) for forms in words for call in calls)


def shows_skill(skill: str, deed: str) -> bool:
    """Whether a deed has a word of the skill, or one that is typical of its part of the bank."""
    roots, placing = set(map(root_of, words_of(deed))), placing_of(skill)
    if any(root_of(word) in roots for word in words_of(skill) if not _is_padding(word)):
        return True
    if placing is None:
        return False
    nearest = placing.speciality or placing.family
    typical = (x for x in _roots_in([nearest]) if _family_counts()[x] <= _MOST_FAMILIES_IF_TYPICAL)
    named = (each.placing for each in _keywords_in(deed))
    return not roots.isdisjoint(typical) or any(
        (each.speciality or each.family) in (nearest, *placing.repertoires) for each in named
    )


def words_of(text: str) -> list[str]:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name_key(text)))
    return re.findall(r"[^\W_]+", re.sub(r"'s\b", "", unaccented))


def _plain_forms(word: str) -> set[str]:
    """The word, and each that it may be an inflection of."""
    stems = (
        (word[: found.start()], tails)
        for ending, tails in _ENDINGS.items()
        if (found := re.search(f"(?:{ending})$", word))
    )
    return {word, *(stem + tail for stem, tails in stems for tail in tails if len(stem + tail) > 2)}


@lru_cache(maxsize=4096)
def _forms(word: str) -> frozenset[str]:
    """The keywords that the word matches."""
    if _is_padding(word):
        return frozenset({word})  # Or "being" would be about bees.
    return frozenset({*_plain_forms(word), *(f"{word[:n]}*" for n in range(3, len(word) + 1))})


@lru_cache(maxsize=4096)
def root_of(word: str) -> str:
    """What a word shares with its inflections, even one that the bank does not know."""
    return re.sub(r"(.)\1$|e$", r"\1", min(_plain_forms(word), key=lambda form: (len(form), form)))


def _is_padding(word: str) -> bool:
    return word in common().padding


def _meanings(skill: str) -> set[str]:
    meanings, left = set(), words_of(skill)
    for keyword in _keywords_in(skill):
        if _has(left, keyword):
            meanings.add(keyword.meaning)
            left = [word for word in left if _forms(word).isdisjoint(keyword.text.split())]
    return meanings | {root_of(word) for word in left if not _is_padding(word)}


@lru_cache(maxsize=1024)
def _keywords_in(skill: str) -> tuple[_Keyword, ...]:
    """The most telling first."""
    words, index = words_of(skill), _index()
    near = (keyword for word in words for form in _forms(word) for keyword in index.get(form, ()))
    found = (keyword for keyword in near if _has(words, keyword))
    return tuple(sorted(found, key=lambda keyword: keyword.rank, reverse=True))


def _has(words: Sequence[str], keyword: _Keyword) -> bool:
    return all(any(part in _forms(word) for word in words) for part in keyword.text.split())


@cache
def _index() -> dict[str, list[_Keyword]]:
    """The keywords, by their first word."""
    index = defaultdict(list)
    for name, family in families().items():
        for keyword in _keywords_of(name, family):
            index[keyword.text.split()[0]].append(keyword)
    return index


def _keywords_of(name: str, family: Family) -> Iterator[_Keyword]:
    for speciality in (None, *family.specialities.values()):
        placing = Placing(name, family, speciality)
        for synonyms in (speciality or family).names:
            yield from (_Keyword(text, synonyms[0], placing) for text in synonyms)
    placing = Placing(name, family, is_topic=True)
    yield from (_Keyword(text, text, placing) for text in family.topics)


def _roots_in(repertoires: Sequence[Repertoire]) -> set[str]:
    templates = (text for each in repertoires for text in (*each.deeds, *each.challenges))
    return set(map(root_of, set(words_of(" ".join(templates)))))


@cache
def _family_counts() -> Counter[str]:
    """For each root, how many families have it in a template."""
    wholes = ([family, *family.specialities.values()] for family in families().values())
    return Counter(root for whole in wholes for root in _roots_in(whole))
