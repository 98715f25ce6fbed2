"""Finds the likeliest part of speech for each word of a line.

Each use of a word has a cost, and so has each step from one use to the next. The cheapest path
through the line wins (the Viterbi algorithm), so "watches" is a verb in "a guard watches the door"
and a noun in "a tray of gold watches".
"""

from itertools import pairwise

from johnville.agents.improv.lexicon import Entry, Uses, lexicon
from johnville.agents.improv.words import ONE, Word, words_of

HEADS = ("noun", "nouns")
MODIFIERS = ("quality", "qualifier", "degree", "joint")
"""Before a noun, as in "the very (degree) old (quality) police (qualifier) car"."""

_DEGREES = {"very", "really", "quite", "rather", "extremely", "slightly", "pretty", "most"}

_UNLIKELY = 9.0
# Each lists the uses that may come next, with their costs. A later cost replaces an earlier one.
_STARTS_PHRASE = "article=0 owner=0 quality=1 qualifier=1 degree=2 noun=1.5 nouns=1"
_AFTER_VERB = (
    f"{_STARTS_PHRASE} noun=2.5 qualifier=2 quality=1.5 preposition=0 infinitive=1 adverb=1 them=0 "
    "he=1 they=2 stop=1 and=1 comma=1 adjective=2 ing=3 past=4"
)
_AFTER_NOUN = (
    "stop=0 comma=0 and=0 preposition=0 be=0 have=0 modal=1 infinitive=2 adverb=1.5 ing=1 past=1.5 "
    "adjective=3 they=2 he=2 article=3 quality=4.5 qualifier=5.5 noun=5 nouns=5 degree=5"
)
_AFTER_SUBJECT = (
    "be=0 have=0 modal=0 adverb=1 past=1 preposition=3 and=2 stop=2 comma=2 ing=3 article=4"
)
_STARTS_CLAUSE = (
    f"{_STARTS_PHRASE} they=0 he=0 be=1 preposition=1 adverb=1 stop=0 comma=1 and=1 ing=2.5 past=3 "
    "adjective=3 verb=4 verbs=5 modal=3 have=3 infinitive=4"
)
_IN_PHRASE = "owner=0 quality=1 qualifier=1 noun=0 nouns=0 degree=2"
_STEPS = {
    before: {use: float(cost) for use, cost in (step.split("=") for step in steps.split())}
    for before, steps in {
        "stop": _STARTS_CLAUSE,
        "comma": _STARTS_CLAUSE,
        "and": f"{_STARTS_CLAUSE} verb=2 verbs=1.5 ing=1.5 past=2 adjective=2 have=1 modal=1",
        "article": f"{_IN_PHRASE} quality=0 article=2 preposition=5",
        "owner": f"{_IN_PHRASE} quality=0 ing=2 preposition=3 adjective=3 article=3 stop=4 past=3",
        "degree": "quality=0 degree=2",
        "quality": f"{_IN_PHRASE} joint=2",
        "joint": "quality=0 degree=1",
        "qualifier": "noun=1 nouns=1 owner=1 qualifier=3.5 quality=5",
        "noun": f"{_AFTER_NOUN} verbs=0 verb=4",
        "nouns": f"{_AFTER_NOUN} verb=0 verbs=4",
        "verb": _AFTER_VERB,
        "verbs": _AFTER_VERB,
        "ing": _AFTER_VERB,
        "past": f"{_AFTER_VERB} noun=4 nouns=3 qualifier=3.5",
        "adjective": "stop=0 comma=0 and=0 preposition=0 infinitive=1 adverb=2 article=3 they=2 "
        "he=2 be=4 ing=4 adjective=4",
        "adverb": f"{_STARTS_CLAUSE} noun=3.5 nouns=2.5 qualifier=3 quality=2.5 article=1 "
        "verb=2 verbs=1.5 ing=1 past=1 adjective=1 comma=0 preposition=0.5 infinitive=1 "
        "have=1 modal=2",
        "preposition": f"{_STARTS_PHRASE} them=0 he=1 ing=2.5 preposition=3 adverb=3 "
        "adjective=5 stop=5",
        "infinitive": "verb=0.5 be=0 have=0 adverb=3 modal=2",
        "be": f"{_AFTER_VERB} ing=0 past=0 adjective=0 adverb=0.5 be=1 noun=4 nouns=2",
        "have": f"{_AFTER_VERB} past=0 be=0",
        "modal": "verb=0 be=0 have=0 adverb=0 they=1 he=2 stop=3 article=3 modal=3",
        "they": f"{_AFTER_SUBJECT} verb=0 verbs=2 they=3 he=3",
        "he": f"{_AFTER_SUBJECT} verbs=0 adjective=2 they=3 he=3",
        "them": f"{_AFTER_NOUN} article=1 verb=3 adjective=2 be=3 noun=3 nouns=3 quality=3",
    }.items()
}


def parse(line: str, mends: bool = True) -> list[Word]:
    """The words and punctuation, each with its use. Nothing, if the line is not in English."""
    words = words_of(line, mends)
    for before, word in pairwise(words):
        word.follows_one = before.key in ONE or (before.follows_one and not before.is_grammar)
        word.follows_preposition = "preposition" in before.entry.uses or (
            before.follows_preposition and ("article" in before.entry.uses or not before.is_grammar)
        )
    _choose_uses(words)
    for word in words:
        if word.use == "owner" and not word.is_owner:
            word.is_owner, word.key = True, lexicon().singular(word.key)
            word.text = (
                f"{word.text[:-1]}'s" if word.text.lower() == f"{word.key}s" else f"{word.text}'"
            )
    return words


def _uses(before: Word, word: Word) -> Uses:
    """What the word can be in a line: an adjective before its noun is a quality, and so on."""
    uses, groups = dict(word.entry.uses), lexicon().groups
    if word.is_owner:
        return {"owner": 0}
    if word.key == "john":
        return {"he": 0, "them": 0}
    if word.key in _DEGREES:
        uses["degree"] = 0
    if word.key in (",", "and"):
        uses["joint"] = 0  # As in "a dark, damp cellar".
    if word.is_grammar:
        return uses | ({"quality": 1} if word.key in ("nearby", "only", "back", "upstairs") else {})
    if word.has_capital or word.key in groups.doubtful_names:
        noun = "nouns" if "nouns" in uses else "noun"
        uses = {
            use: cost + 4 * (word.has_capital and use != "adjective") for use, cost in uses.items()
        }
        uses[noun] = 0 if word.has_capital else min(2, uses.get(noun, 2))
    if qualities := [
        uses[use] + (use != "adjective") for use in ("adjective", "ing", "past") if use in uses
    ]:
        uses["quality"] = min(qualities)
    if "noun" in uses:
        uses["qualifier"] = uses["noun"]
        if "ing" in uses and not word.entry.kind and word.key not in groups.occasions:
            uses["noun"] += 2
    elif "nouns" in uses:
        uses["qualifier"] = uses["nouns"] + 4
    if (
        word.key.endswith("s")
        and word.entry.kind in ("person", "animal")
        and before.key in ("the", "your", *ONE)
    ):
        uses["owner"] = 3.5  # Dictation drops the apostrophe of "the guard's dog".
    if word.key in groups.plurals:
        uses["nouns"] = uses.get("noun", 0)
    if "adverb" in uses and word.key.endswith("ly"):
        uses["degree"] = uses["adverb"]
    return uses


def _compound_cost(first: Word, word: Word) -> float:
    """What counts against reading two nouns as one thing, beyond the step itself."""
    if first.has_capital and word.has_capital:
        return -2
    may_be_more = not word.entry.kind and len(word.entry.uses) > 1
    if first.entry.kind in ("person", "animal"):
        return (1.5 if "verbs" in word.entry.uses else 0.5) + 2 * may_be_more
    if word.entry.kind and word.follows_preposition:
        return -1.5  # No verb is due in "over the grain sacks".
    return bool(first.entry.kind and may_be_more)


def _choose_uses(words: list[Word]) -> None:
    costs = {"stop": 0.0}
    trail: list[dict[str, str]] = []
    end = Word(".", ".", Entry({"stop": 0}))
    for before, word in pairwise([end, *words, end]):
        reached, came_from = {}, {}
        for use, rarity in _uses(before, word).items():
            ways = {last: cost + _STEPS[last].get(use, _UNLIKELY) for last, cost in costs.items()}
            if "qualifier" in ways:
                ways["qualifier"] += _compound_cost(before, word)
            if use == "nouns" and word.follows_one:
                ways |= {last: ways[last] + _UNLIKELY for last in MODIFIERS if last in ways}
            came_from[use] = min(ways, key=ways.__getitem__)
            reached[use] = ways[came_from[use]] + rarity
        costs = reached
        trail.append(came_from)
    use = "stop"
    for word, came_from in zip(reversed(words), reversed(trail), strict=False):
        word.use = use = came_from[use]
