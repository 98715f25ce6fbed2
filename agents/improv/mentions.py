"""Which of a line's phrases name a thing that is really there, and how much each stands out."""

from collections.abc import Iterator
from itertools import takewhile, zip_longest
from typing import NamedTuple

from johnville.agents.improv.lexicon import lexicon
from johnville.agents.improv.phrases import Phrase
from johnville.engine.scenes import Kind
from johnville.engine.schema import name_key

LONGEST_NAME = 60
_SALIENCE: dict[Kind, float] = {
    "person": 3,
    "animal": 3,
    "vehicle": 2,
    "food": 2,
    "object": 1.5,
    "place": 1.5,
}
INDEFINITE = ("a", "an", "some", "any", "one", "another")
_DENIALS = {"no", "neither", "nor", "without", "zero"}
_NOTS = {"not", "never", "cannot", "cant", "dont", "doesnt", "isnt", "arent", "nobody", "no_one"}
_ENDS_A_DENIAL = ("stop", "comma", "and", "noun", "nouns", "preposition")


class Mention(NamedTuple):
    name: str
    kind: Kind
    noun: str
    salience: float


def mentions_in(phrases: list[Phrase]) -> list[Mention]:
    """In the line's order, with no repeats."""
    return _distinct(_mentions(list(_present(phrases))))


def _mentions(phrases: list[Phrase]) -> Iterator[Mention]:
    groups = lexicon().groups
    has_place = any(each.kind == "place" and each.noun not in groups.background for each in phrases)
    absorbed = None
    for phrase, following in zip_longest(phrases, phrases[1:]):
        is_measure = (
            following and phrase.noun in groups.measures and phrase.words_until(following) == "of"
        )
        if phrase is absorbed or is_measure:
            continue
        name, kind = phrase.name, phrase.kind or (None if has_place else _as_setting(phrase))
        # The bride is in a scene with her mother, and the chickens in one with their crate.
        implied = [phrase.owner] if phrase.owner and phrase.article not in ("a", "an") else []
        if following and (joined := _joined(phrase, following)):
            (name, kind), absorbed = joined, following
            if kind == "object" and phrase.noun in groups.holders and following.kind == "animal":
                implied.append(following)
        if kind:
            yield Mention(name, kind, phrase.noun, _salience(phrase, name, kind))
        for each in implied:
            if each.kind:
                yield Mention(
                    each.name, each.kind, each.noun, _salience(each, each.name, each.kind) - 2
                )


def _as_setting(phrase: Phrase) -> Kind | None:
    """A wedding will do for a place. The party that "reaches a gate" is the players."""
    is_players = phrase.article in ("the", "your") and phrase.is_doer
    return "place" if phrase.noun in lexicon().groups.occasions and not is_players else None


def _present(phrases: list[Phrase]) -> Iterator[Phrase]:
    """Leaves out what the line denies, what it only compares something to, and the players."""
    last, is_absent = None, False
    for phrase in phrases:
        is_listed = last is not None and last.words_until(phrase) in ("of", "or", "nor")
        is_absent = (is_absent and is_listed) or _is_denied(phrase) or _is_likeness(phrase)
        last = phrase
        if not is_absent and not _is_the_player(phrase):
            yield phrase


def _is_denied(phrase: Phrase) -> bool:
    if _DENIALS & {phrase.lead_in, phrase.article}:
        return True
    if phrase.proper_name or phrase.owners or phrase.article not in ("", *INDEFINITE):
        return phrase.lead_in == "not" and not phrase.is_subject
    if phrase.lead_in == "out_of" and phrase.is_bare:
        return True
    verbs = takewhile(lambda word: word.use not in _ENDS_A_DENIAL, reversed(phrase.before))
    return not phrase.is_subject and any(
        word.key in _NOTS or word.key.endswith("n't") for word in verbs
    )


def _is_likeness(phrase: Phrase) -> bool:
    if len(phrase.before) < 2:
        return False
    earlier = phrase.before[-2]
    if phrase.lead_in == "of":
        return lexicon().singular(earlier.key) in lexicon().groups.likenesses
    if phrase.lead_in not in ("like", "as", "than") or phrase.article not in ("", "a", "an"):
        return False
    is_filler = phrase.lead_in == "like" and earlier.key in ("there's", "theres", "see", "and")
    return not is_filler and (earlier.use == "past" or not phrase.is_subject)


def _is_the_player(phrase: Phrase) -> bool:
    """As in "you are the only passenger"."""
    lead = tuple(word.key for word in phrase.before[-2:])
    is_said_to_be = lead in (("you", "are"), ("john", "is")) or phrase.lead_in in (
        "you're",
        "youre",
    )
    return is_said_to_be and phrase.kind == "person" and not phrase.is_bare


def _joined(first: Phrase, second: Phrase) -> tuple[str, Kind] | None:
    """The one thing that two phrases name: "the bag of gravel", or "a goat named Kevin"."""
    groups, link = lexicon().groups, first.words_until(second)
    outer, inner = first.kind, second.kind
    if link in ("named", "called") and outer and second.proper_name:
        return second.name, outer
    if not link and first.proper_name and second.article == "the" and second.head.has_capital:
        return f"{first.name} {second.name}", "person"
    if link != "of" or second.noun in groups.players:
        return None
    if outer and first.noun in groups.pictures:
        said = (
            second.name.replace("the", second.article, 1)
            if second.article in ("a", "an")
            else second.name
        )
        return f"{first.name} of {said.removeprefix('the ') if second.is_bare else said}", outer
    if not second.is_bare:
        is_role = outer == "person" and first.noun not in groups.crowds and second.article == "the"
        return (
            (f"{first.name} of {second.name}", "person")
            if is_role and inner in ("person", None)
            else None
        )
    name = f"{first.name} of {second.name.removeprefix('the ')}"
    if first.noun in groups.crowds and inner in ("person", "animal", "vehicle"):
        return name, inner
    if inner and first.noun in groups.holders:
        return name, "food" if inner == "food" else "object"
    return (name, outer) if outer else None


def _salience(phrase: Phrase, name: str, kind: Kind) -> float:
    """Someone comes before something, the described before the plain, and early before late."""
    is_described = name != f"the {phrase.head.text}"
    is_background = phrase.noun in lexicon().groups.background and not is_described
    return (
        _SALIENCE[kind]
        + is_described
        + phrase.is_subject / 2
        - 3 * is_background
        - len(phrase.before) / 20
    )


def _distinct(mentions: Iterator[Mention]) -> list[Mention]:
    """Drops each repeat, and "the bride" where there is "the furious bride"."""
    kept: dict[str, Mention] = {}
    for mention in mentions:
        if len(mention.name) <= LONGEST_NAME:
            kept.setdefault(name_key(mention.name), mention)
    return [
        mention
        for key, mention in kept.items()
        if not any(
            (fuller.noun, fuller.kind) == (mention.noun, mention.kind)
            and other != key
            and f" {key.removeprefix('the ')}" in other
            for other, fuller in kept.items()
        )
    ]
