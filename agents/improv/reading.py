"""Hears a scene: the things in a line that a GM typed or dictated, or picked by hand."""

from functools import cache

from johnville.agents.improv.grammar import parse
from johnville.agents.improv.lexicon import FOLDER, lexicon
from johnville.agents.improv.mentions import INDEFINITE, LONGEST_NAME, mentions_in
from johnville.agents.improv.phrases import Phrase, phrases_of
from johnville.engine.files import Format1, read_toml
from johnville.engine.scenes import MAX_THINGS, Kind, Thing
from johnville.engine.schema import Name, Schema, name_key

_MOST_READ = 1000
_GIVE_WAY_TO_THE = (*INDEFINITE, "the", "my", "your", "our", "his", "her", "their")


class _CommonThings(Schema):
    format: Format1
    things: dict[Kind, tuple[Name, ...]]


def things_in(text: str) -> tuple[Thing, ...]:
    """The things in the first 1,000 characters, most salient first. A doubtful one is left out."""
    mentions = mentions_in(list(phrases_of(parse(text[:_MOST_READ]))))
    mentions.sort(key=lambda mention: -mention.salience)
    return tuple(Thing(name=each.name, kind=each.kind) for each in mentions[:MAX_THINGS])


def thing_named(words: str, kind: Kind | None = None) -> Thing:
    """A thing that the GM adds by hand. Its words are kept, and only English ones get "the"."""
    thing = Thing.checked({"name": words, "kind": kind or "object"}, "the thing")
    name = thing.name
    if name.istitle() and name.lower() in ("john", *lexicon().groups.doubtful_names):
        return Thing(name=name, kind=kind or "person")
    if not (phrases := _opening_phrases(name)):
        return thing
    guessed = next((mention.kind for mention in mentions_in(phrases[:2])), thing.kind)
    definite = _made_definite(name, phrases[0]) if len(name) <= LONGEST_NAME else name
    return Thing(name=definite, kind=kind or guessed)


@cache
def common_things() -> tuple[Thing, ...]:
    """For a GM who taps instead of typing."""
    listed = read_toml(_CommonThings, FOLDER / "common-things.toml").things
    return tuple(Thing(name=name, kind=kind) for kind, names in listed.items() for name in names)


def _opening_phrases(name: str) -> list[Phrase]:
    """The phrases of a name that is in English and starts with one."""
    first, _, rest = name.lower().partition(" ")
    entry = lexicon().find(first)
    is_thing = bool(entry and entry.kind)
    if rest and first in lexicon().groups.foreign and not is_thing:
        return []
    # With no article, "drill" or "saw" might be read as a verb.
    for line in [name, f"the {name}"] if is_thing else [name]:
        phrases = list(phrases_of(parse(line, mends=False)))
        if phrases and not phrases[0].before:
            return phrases
    return []


def _made_definite(name: str, phrase: Phrase) -> str:
    first, _, rest = name.partition(" ")
    if first.lower() in _GIVE_WAY_TO_THE and rest:
        has_idle_capitals = name.isupper() or (name.istitle() and first != "The")
        return f"the {rest.lower() if has_idle_capitals else rest}"
    if not _is_english(phrase):
        return name
    if name_key(name) == name_key(phrase.name).removeprefix("the "):
        is_described = phrase.proper_name and phrase.kind not in ("person", "place", None)
        return f"the {name}" if is_described else phrase.name  # "The Rusty Sword", but "Dave".
    opening = phrase.owner or phrase
    is_someone = opening.proper_name or opening.noun == "john" or "he" in opening.head.entry.uses
    is_count = phrase.article.isdigit() or phrase.article in lexicon().groups.numbers
    if is_someone or (phrase.article not in ("", "the") and not is_count):
        return name
    return f"the {name.lower() if name.isupper() else name[0].lower() + name[1:]}"


def _is_english(phrase: Phrase) -> bool:
    first, titles = phrase.words[0], lexicon().groups.titles
    opens_in_english = not first.entry.is_guess and (first.use == "quality" or first.key in titles)
    return opens_in_english or not phrase.head.entry.is_guess
