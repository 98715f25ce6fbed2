"""The shipped deeds are enough for an evening, and keep the rules that a program can check."""

import re
from collections import Counter

import pytest

from johnville.engine.files import read_toml, shipped
from johnville.engine.john.scenario import Scenario
from johnville.engine.scenes import GAP, gaps_of

LEAST_PER_KIND = Counter(person=2, object=2, place=2, animal=1, food=1, vehicle=1)

FAULTS = {
    "does not start with a lower-case verb": r"^(?![a-z])|^(to|the|an?) ",
    "ends in a stop": r"[.,;:!?]$",
    "is too long": r"^.{121}",
    "has no gap": r"^[^{]*$",
    "speaks as or to a player": r"(?i)\b(I|me|my|we|us|our|you|your)\b",
    "has a pronoun for John": r"\b(he|him|his|himself)\b",
    "has an article before a gap": r"\b(an?|the|some|every) \{",
    "has an ending on a gap": r"\}['\w]",
    "has a gap as a subject": r"\b(if|until|while|when|that|whether) \{[^}]*\} (is|has|\w+s)\b",
}


@pytest.fixture(scope="module", params=shipped("john", "scenario").items(), ids=lambda x: x[0])
def scenario(request):
    return read_toml(Scenario, request.param[1])


def deeds_of(scenario):
    return [deed for each in scenario.all_obsessions for step in each.steps for deed in step.deeds]


def test_every_step_has_enough_deeds_for_every_kind_of_thing(scenario):
    for obsession in scenario.all_obsessions:
        least = (18 if obsession.level == 1 else 9) // (3 if scenario.pacing.miniature else 1)
        for step in obsession.steps:
            kinds = Counter(kind for deed in step.deeds for gap in gaps_of(deed) for kind in gap)
            assert len(step.deeds) >= least, step.text
            assert not LEAST_PER_KIND - kinds, step.text


def test_a_full_scenario_has_a_table_obsession_of_each_level(scenario):
    levels = [obsession.level for obsession in scenario.table_obsessions]
    assert levels == ([] if scenario.pacing.miniature else [1, 2, 3])


def test_no_deed_breaks_a_rule_of_wording(scenario):
    deeds = deeds_of(scenario)
    assert not [(x, fault) for x in deeds for fault in FAULTS if re.search(FAULTS[fault], x)]


def test_no_two_deeds_differ_only_in_their_gaps(scenario):
    wordings = Counter(GAP.sub("_", deed) for deed in deeds_of(scenario))
    assert not [wording for wording, times in wordings.items() if times > 1]
