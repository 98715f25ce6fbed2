"""Builds configs/improv/words.txt, and the licence notice beside it, from WordNet 3.0.

    apt-get install wordnet-base
    python benchmarks/build_word_list.py [/usr/share/wordnet]

Each line of the list is a kind, the uses that its words have, and then the words:

    vehicle noun=0 verb=2 common: ferry ...

A use's number is its rarity: 0 for the usual one, and one more for each halving. A wrong word is
mended in configs/improv/corrections.toml, which is read on top of the list, with no new build.
"""

import math
import re
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent.parent / "configs" / "improv"
WORD = re.compile("[a-z]{2,14}")
COMPOUND = re.compile("(?!the_)[a-z]{2,12}_[a-z]{2,12}")
USES = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
PART_OF_SPEECH = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
RAREST = 6

# A sense has the kind of the first of these rows that names one of its ancestors.
ANCESTORS = {
    "none": "body_part.1 microorganism.1 gas.2 chemical_element.1 compound.2 nutrient.2 meal.1 "
    "molecule.1 surface.1 surface.2 layer.1 opening.10 body_covering.1",
    "person": "person.1 spiritual_being.1 imaginary_being.1",
    "animal": "animal.1",
    "food": "food.1 food.2 edible_fruit.1 edible_nut.1",
    "vehicle": "vehicle.1 public_transport.1",
    "object": "barrier.1 supporting_structure.1 memorial.3 publication.1 document.1 letter.1 "
    "currency.1 rock.1 vascular_plant.1 fungus.1",
    "place": "structure.1 facility.1 way.6 workplace.1 excavation.3 body_of_water.1 land.4 "
    "geological_formation.1 tract.1 municipality.1 educational_institution.1",
}
# Failing that, it has the kind of its lexicographer file.
FILES = {6: "object", 27: "object"}  # Artefacts and substances.
PLANTS, LOCATIONS = 20, 15
SPECIES = (5, PLANTS)
INTANGIBLE = (4, 7, 8, 9, 11, 19, 26, 28)  # Acts, the body, ideas, weather, times and so on.


class Synset(NamedTuple):
    file: int
    words: list[str]
    parents: list[str]
    is_instance: bool
    usages: list[str]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.senses = {
            part: {row[0]: row[-int(row[2]) :] for row in self.rows(f"index.{part}")}
            for part in USES
        }
        self.synsets = {row[0]: self._synset(row) for row in self.rows("data.noun")}
        self.counts: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        for key, sense, count in self.rows("cntlist.rev"):
            word, _, rest = key.partition("%")
            if not rest.startswith("1:03") or word not in ("person", "group", "location"):
                self.counts[word, PART_OF_SPEECH[rest[0]]][int(sense) - 1] += int(count)
        self.roots = {
            kind: {self._offset(*name.split(".")) for name in names.split()}
            for kind, names in ANCESTORS.items()
        }
        self.offensive = {self._offset("ethnic_slur", "1"), self._offset("obscenity", "2")}
        self.ancestors = cache(self._ancestors)

    def rows(self, name: str) -> Iterator[list[str]]:
        lines = (self.folder / name).read_text("utf-8").splitlines()
        return (line.split(" | ")[0].split() for line in lines if not line.startswith(" "))

    def notice(self) -> str:
        lines = (self.folder / "index.noun").read_text("utf-8").splitlines()
        return "".join(f"{line[4:].strip()}\n" for line in lines if line.startswith(" "))

    @staticmethod
    def _synset(row: list[str]) -> Synset:
        words = row[4 : 4 + 2 * int(row[3], 16) : 2]
        parents = [row[at + 1] for at, field in enumerate(row) if field in ("@", "@i")]
        usages = [row[at + 1] for at, field in enumerate(row) if field == ";u"]
        return Synset(int(row[1]), words, parents, "@i" in row, usages)

    def _offset(self, word: str, sense: str) -> str:
        return self.senses["noun"][word][int(sense) - 1]

    def _ancestors(self, offset: str) -> frozenset[str]:
        return frozenset({offset}).union(*map(self.ancestors, self.synsets[offset].parents))

    def kind_of_sense(self, offset: str) -> str:
        if self.offensive.intersection(self.synsets[offset].usages):
            return "none"
        found = (kind for kind, roots in self.roots.items() if roots & self.ancestors(offset))
        return next(found, FILES.get(self.synsets[offset].file, "none"))

    def kind_of(self, word: str) -> str | None:
        """The kind with most of the word's uses. None for a word that is only a name."""
        votes: dict[str, float] = defaultdict(float)
        for rank, offset in enumerate(self.senses["noun"].get(word, ())):
            synset, kind = self.synsets[offset], self.kind_of_sense(offset)
            is_people = kind == "person" and rank == 0 and word in self.senses["adj"]  # Canadian.
            if (word in synset.words or is_people) and not synset.is_instance:
                # A shark is a fish before it is a lender, in whatever order they are listed.
                guess = (4 if kind == "animal" and rank < 3 else 2) / (rank + 1) ** 2
                guess *= 0.2 if kind == "person" and self._is_also_a_tool(word) else 1
                votes[kind] += self.counts[word, "noun"][rank] + guess
        if "food" in votes and self.synsets[self.senses["noun"][word][0]].file == PLANTS:
            return "food"  # Broccoli is listed as a plant first.
        if "none" in votes:
            votes["none"] *= 0.6  # Scenes are more concrete than the texts that were counted.
        return max(votes, key=votes.__getitem__, default=None)

    def _is_also_a_tool(self, word: str) -> bool:
        """As are a rake and a scanner, which few scenes mean as people."""
        return any(self.kind_of_sense(each) == "object" for each in self.senses["noun"][word][:3])

    def is_place_name(self, word: str) -> bool:
        first = self.synsets[self.senses["noun"][word][0]]
        return first.is_instance and first.file == LOCATIONS

    def frequency(self, word: str, part: str) -> float:
        senses = len(self.senses[part].get(word, ()))
        return senses and self.counts[word, part].total() + math.sqrt(senses)

    def describe(self, word: str) -> str | None:
        kind = self.kind_of(word)
        often = {part: self.frequency(word, part) for part in USES if part != "noun" or kind}
        if not (most := max(often.values())):
            is_place = word in self.senses["noun"] and self.is_place_name(word)
            return "place noun=0 name" if is_place else None
        uses = [
            f"{USES[part]}={min(RAREST, round(math.log2(most / count)))}"
            for part, count in often.items()
            if count
        ]
        is_common = any(self.counts[word, part].total() for part in USES)
        return " ".join([kind or "none", *uses, *["common"] * is_common])


def _is_told_by_its_ending(word: str, label: str) -> bool:
    """Rare words that the reader rightly guesses, which are left out to keep the list small."""
    endings = {
        "none noun=0": ("ness", "tion", "sion", "ism", "ity", "ment", "ology", "osis", "itis"),
        "none adverb=0": ("ly",),
        "none adjective=0": ("ous", "less", "able", "ical", "ish", "ive", "ful"),
    }
    return len(word) > 7 and word.endswith(endings.get(label, ()))


def _is_needed(wordnet: WordNet, compound: str, kind: str) -> bool:
    """Whether the compound's last word, read alone, would mislead."""
    first, last = compound.split("_")
    file = wordnet.synsets[wordnet.senses["noun"][compound][0]].file
    if file in SPECIES:
        return False  # There are thousands, such as the sea lawyer and the red maid.
    if kind == "none" and (first in wordnet.senses["adj"] or file not in INTANGIBLE):
        return False  # A "big stick" or a "time bomb" in a scene is just that.
    if kind == "person" and wordnet.kind_of(last) in ("animal", "food"):
        return False  # And so is a "fat cat".
    may_be_verb = wordnet.frequency(last, "verb") > wordnet.frequency(last, "noun")
    return kind != wordnet.kind_of(last) or (may_be_verb and kind != "none")


def labels_of(wordnet: WordNet) -> dict[str, str]:
    words = {word for senses in wordnet.senses.values() for word in senses}
    labels = {
        word: label for word in filter(WORD.fullmatch, words) if (label := wordnet.describe(word))
    }
    for word in filter(COMPOUND.fullmatch, wordnet.senses["noun"]):
        if (kind := wordnet.kind_of(word)) and _is_needed(wordnet, word, kind):
            labels[word] = f"{kind} noun=0"
        elif not kind and wordnet.is_place_name(word):
            labels[word] = "place noun=0 name"
    for plural, singular, *_ in wordnet.rows("noun.exc"):
        kind = wordnet.kind_of(singular)
        if WORD.fullmatch(plural) and kind not in (None, "none") and not plural.endswith("s"):
            labels.setdefault(plural, f"{kind} nouns=0")
    for past, verb, *_ in wordnet.rows("verb.exc"):
        if WORD.fullmatch(past) and not past.endswith(("ing", "s", "ed")):
            is_usual = wordnet.frequency(verb, "verb") > 3 * wordnet.frequency(past, "noun")
            labels[past] = f"{labels.get(past, 'none')} past={0 if is_usual else 3}"
    return {
        word: label for word, label in labels.items() if not _is_told_by_its_ending(word, label)
    }


def main() -> None:
    wordnet = WordNet(Path(sys.argv[1] if sys.argv[1:] else "/usr/share/wordnet"))
    groups = defaultdict(list)
    for word, label in sorted(labels_of(wordnet).items()):
        groups[label].append(word)
    lines = [
        f"{label}: {line}\n"
        for label, words in sorted(groups.items())
        for line in textwrap.wrap(" ".join(words), 1000)
    ]
    (FOLDER / "words.txt").write_text("".join(lines), "utf-8")
    (FOLDER / "wordnet-licence.txt").write_text(wordnet.notice(), "utf-8")


if __name__ == "__main__":
    main()
