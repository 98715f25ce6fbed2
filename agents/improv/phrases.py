"""The noun phrases of a parsed line, and what each one names."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from johnville.agents.improv.grammar import HEADS, MODIFIERS
from johnville.agents.improv.lexicon import lexicon
from johnville.agents.improv.words import Word
from johnville.engine.scenes import Kind

_MOST_MODIFIERS = 3
_WITHIN = {"in", "inside", "into", "at", "through", "within"}
_ABOARD = {"aboard", "on_board"}
_CALLED = {"named", "called"}
_ALWAYS_TITLES = {"mr", "mrs", "ms", "dr", "mt", "st"}


@dataclass
class Phrase:
    """An article, an owner, a modifier and a head, as in "the bride's furious mother"."""

    before: list[Word]
    articles: list[Word]
    owners: list[Word]
    words: list[Word]
    """The modifiers, and then the head."""

    after: list[Word]

    @property
    def head(self) -> Word:
        return self.words[-1]

    @cached_property
    def noun(self) -> str:
        """The head in the singular."""
        key = self.head.key
        return lexicon().singular(key) if "nouns" in self.head.entry.uses else key

    @property
    def article(self) -> str:
        return self.articles[0].key if self.articles else ""

    @property
    def lead_in(self) -> str:
        return self.before[-1].key if self.before else ""

    @property
    def is_bare(self) -> bool:
        return not self.articles and not self.owners

    @property
    def is_subject(self) -> bool:
        return bool(self.after) and self.after[0].use in ("verb", "verbs", "be", "have", "modal")

    @property
    def is_doer(self) -> bool:
        return bool(self.after) and self.after[0].use in ("verb", "verbs")

    @property
    def number(self) -> str:
        """As in "Room 12"."""
        may_have_one = self.after and self.is_bare and self.noun in lexicon().groups.place_titles
        return self.after[0].key if may_have_one and self.after[0].key.isdigit() else ""

    @cached_property
    def owner(self) -> "Phrase | None":
        if not self.owners:
            return None
        last = self.owners[-1]
        head = replace(last, text=last.text.removesuffix("'s").removesuffix("'"), use="noun")
        return _phrase(self.before, self.articles, [*self.owners[:-1], head], self.words)

    def words_until(self, other: "Phrase") -> str:
        end = sum(map(len, (self.before, self.articles, self.owners, self.words)))
        return " ".join(word.key for word in other.before[end:])

    @cached_property
    def proper_name(self) -> list[Word]:
        """The words at the phrase's end that are someone's or somewhere's name, if any."""
        groups, words, head = lexicon().groups, self.words, self.head
        is_given = head.entry.is_name or head.key in groups.doubtful_names
        for at, word in enumerate(words[:-1]):
            is_name = is_given or head.has_capital or (head.entry.is_guess and self.is_bare)
            if word.key in _ALWAYS_TITLES or (word.key in groups.titles and is_name):
                return words[at:]
        follows_role = len(words) > 1 and words[-2].entry.kind == "person"  # "Your boss Dave".
        is_only_a_name = head.entry.is_name or (head.has_capital and head.entry.is_guess)
        if not self.is_bare and not (follows_role and is_only_a_name):
            return []
        if not (
            head.entry.is_name
            or self.lead_in in _CALLED
            or (head.has_capital and not head.text.isupper())
            or (len(words) == 1 and head.key in groups.kin)
            or (len(words) == 1 and is_given and self._acts)
            or (head.entry.is_guess and head.text.istitle() and len(head.text) > 1 and self._acts)
            or (len(words) == 2 and words[0].key in groups.names and head.entry.is_guess)
        ):
            return []
        start = len(words) - 1
        while start and (words[start - 1].has_capital or words[start - 1].entry.is_name):
            start -= 1
        return words[start:]

    @property
    def _acts(self) -> bool:
        """Whether the head does or owns something, or has an epithet, as someone would."""
        has_epithet = (
            len(self.after) > 1 and self.after[0].key == "the" and self.after[1].has_capital
        )
        return self.is_subject or self.head.is_owner or has_epithet

    @cached_property
    def kind(self) -> Kind | None:
        head = self.head
        if self.noun in lexicon().groups.players or "he" in head.entry.uses:
            return None
        if self.number:
            return "place"
        if self.proper_name:
            return self._kind_of_name()
        if head.entry.is_guess and "adjective" in head.entry.uses:
            return self._kind_of_unknown()
        return self._kind_of_noun()

    def _kind_of_noun(self) -> Kind | None:
        known, kind = lexicon(), self.head.entry.kind
        modifiers = {word.key for word in self.words[:-1]}
        if "_" in self.noun and self.noun not in known.groups.occasions:
            kind = kind or known.after_a_noun.get(self.noun.rpartition("_")[2])
        elif len(self.words) > 1 and self.words[-2].use == "qualifier":
            kind = known.after_a_noun.get(self.noun, kind)
        if self.article in ("a", "an", "his", "her", "my", "your"):
            kind = known.after_a_or_his.get(self.noun, kind)
        if kind == "animal" and modifiers & known.groups.cooked:
            return "food"
        if kind and "toy" in modifiers and kind != "place":
            return "object"
        if kind == "animal" and modifiers & known.groups.imitations:
            return "object"
        return kind

    def _kind_of_unknown(self) -> Kind | None:
        if self.is_bare or len(self.head.key) < 3 or not self.head.key.isascii():
            return None
        if self.lead_in in _ABOARD:
            return "vehicle"
        if self.lead_in in _WITHIN:
            return "place"
        return "person" if self.is_doer or self.head.is_owner else "object"

    def _kind_of_name(self) -> Kind | None:
        groups, first, last = lexicon().groups, self.proper_name[0], self.head
        noun_kind = self._kind_of_noun()
        if last.key in groups.never_names:
            return None
        if first.key in groups.titles or last.key in groups.names:
            return "person"
        if first.key in groups.place_titles or noun_kind == "place":
            return "place"
        is_aimed_at = self.lead_in == "at" and any(
            word.use in ("verb", "verbs", "ing") for word in self.before[-2:]
        )
        if self.lead_in in _WITHIN and not is_aimed_at and not last.is_owner:
            return "place"
        is_someone = (
            last.entry.is_guess or first.key in groups.names or last.key in groups.doubtful_names
        )
        return "person" if is_someone or self._acts or self.lead_in in _CALLED else noun_kind

    @cached_property
    def name(self) -> str:
        """As it stands after a verb: "the furious bride", "Aunt Carol", "John's mother"."""
        if self.number:
            return f"{self.head.text.title()} {self.number}"
        if self.proper_name:
            return " ".join(_capitalised(word.text) for word in self.proper_name)
        dropped = lexicon().groups.dropped_adjectives
        kept = [word for word in self.words[:-1] if word.key not in dropped and word.key != ","]
        said = " ".join(map(_spelt, [*kept[-_MOST_MODIFIERS:], self.head])).removeprefix("and ")
        if self._is_johns:
            return f"John's {said}"
        if self.owner and self.owner.kind:
            mark = "'" if self.owners[-1].text.endswith("'") else "'s"
            return f"{self.owner.name}{mark} {said}"
        return f"the {said}"

    @property
    def _is_johns(self) -> bool:
        if self.owner:
            return self.owner.noun == "john"
        if self.article != "his" or self.kind != "person":
            return False
        people = {
            word.key for word in self.before if word.key == "john" or word.entry.kind == "person"
        }
        return people == {"john"}


def phrases_of(words: list[Word]) -> Iterator[Phrase]:
    for last, word in enumerate(words):
        if word.use in HEADS:
            # A bank robbery has a bank in it.
            happens = lexicon().singular(word.key) in lexicon().groups.happenings
            end = last - 1 if happens and last and words[last - 1].use == "qualifier" else last
            start = end
            while start and words[start - 1].use in (*MODIFIERS, "owner"):
                start -= 1
            first = start
            while first and words[first - 1].use == "article":
                first -= 1
            yield _phrase(
                words[:first], words[first:start], words[start : end + 1], words[end + 1 :]
            )


def _phrase(
    before: list[Word], articles: list[Word], words: list[Word], after: list[Word]
) -> Phrase:
    own = max((at + 1 for at, word in enumerate(words) if word.use == "owner"), default=0)
    return Phrase(before, articles, words[:own], words[own:], after)


def _capitalised(text: str) -> str:
    return " ".join(part[0].upper() + part[1:] for part in text.split())


def _spelt(word: Word) -> str:
    groups = lexicon().groups
    if word.entry.is_name or word.key in groups.never_names:
        return _capitalised(word.text)
    return " ".join(part.upper() if part in groups.initials else part for part in word.text.split())
