import re
from collections import Counter

import pytest

from johnville.agents.improv.bank import SKILL_GAP, common, families
from johnville.engine.scenes import GAP, KINDS, gaps_of

OWN = [own for family in families().values() for own in family.specialities.values()]
REPERTOIRES = [*families().values(), *OWN]
STEPS = common().steps.prepare + common().steps.set_up + common().steps.go_for_it
DEEDS = [
    *(deed for each in REPERTOIRES for deed in each.deeds + each.challenges),
    *common().any_skill,
    *common().any_skill_challenges,
    *common().unskilled_challenges,
    *common().exits,
    *STEPS,
]
ENDINGS = [
    *common().stretches,
    *(manner for family in families().values() for manner in family.manners),
    *(search for searches in common().searches.values() for search in searches),
]
QUESTIONS = common().questions + common().bearings


def gaps(template):
    return gaps_of(template.replace(SKILL_GAP, ""))


def matching(pattern, templates):
    return [template for template in templates if re.search(pattern, template)]


def takers(templates):
    """For each kind, how many templates one such thing fills alone."""
    return Counter(kind for each in templates if len(gaps(each)) == 1 for kind in gaps(each)[0])


@pytest.mark.parametrize("name", families())
def test_a_family_has_enough_for_an_evening(name):
    family = families()[name]
    assert len(family.deeds) >= 24
    assert len(family.challenges) >= 8
    assert min(takers(family.deeds)[kind] for kind in KINDS) >= 3
    for each in (family, *family.specialities.values()):
        assert len(each.deeds) >= 8
        assert set(takers(each.deeds)) == set(KINDS), each.names
        assert not all(map(gaps, each.deeds)), each.names
        assert not all(map(gaps, each.challenges)), each.names


@pytest.mark.parametrize(
    ("templates", "least"),
    [(common().questions, 40), (common().exits, 40), (common().any_skill, 24), (STEPS, 60)],
)
def test_the_common_lists_are_long_and_take_every_kind(templates, least):
    assert len(templates) >= least
    assert min(takers(templates)[kind] for kind in KINDS) >= 3


def test_nothing_is_there_twice():
    lines = Counter(GAP.sub("{}", line) for line in (*DEEDS, *ENDINGS, *QUESTIONS))
    assert [line for line, count in lines.items() if count > 1] == []


def test_a_keyword_has_one_place():
    names = [name for each in REPERTOIRES for synonyms in each.names for name in synonyms]
    topics = [topic for family in families().values() for topic in family.topics]
    assert [word for word, count in Counter(names + topics).items() if count > 1] == []


def test_a_deed_follows_tries_to_whoever_tries_it():
    assert matching(r"^[^a-z]|[.!?,]$", DEEDS + ENDINGS) == []
    assert matching(r"^(to|tries|try) ", DEEDS) == []
    speaker = r"(?i)\b(I|me|my|we|us|our|you|your|he|him|his|she|her|John|(him|her|one)self)\b"
    assert matching(speaker, DEEDS + ENDINGS) == []
    assert [deed for deed in DEEDS if len(GAP.sub("the chickens", deed)) > 120] == []


def test_a_gap_takes_a_name_or_a_plural():
    templates = [line.replace(SKILL_GAP, "skill") for line in (*DEEDS, *QUESTIONS)]
    assert matching(r"(?i)\b(a|an|the) \{|\}'", templates) == []
    subject = (
        r"\b(that|if|whether|until|while|when|what|how|where) \{[^}]*\} (is|are|has|was|does)\b"
    )
    assert matching(subject, templates) == []
    assert matching(r"\b(is|are|does|has|Is|Are|Does|Has) \{", templates) == []


def test_a_place_may_be_a_roof_or_a_beach():
    assert matching(r"\bin \{[^}]*place", (*DEEDS, *QUESTIONS)) == []


def test_a_question_is_a_whole_one():
    assert matching(r"^[A-Z].*\?$", QUESTIONS) == list(QUESTIONS)


def test_a_skill_is_only_ever_quoted():
    naming = common().any_skill + common().any_skill_challenges + common().stretches
    assert matching(r'"\{skill\}"', naming) == list(naming)
