import random
from collections import Counter

import pytest
from pydantic import TypeAdapter

from johnville.agents.improv.bank import common, families
from johnville.agents.improv.deeds import Improviser
from johnville.engine.scenes import KINDS, Templates, Thing

BRIDE = Thing(name="the furious bride", kind="person")
DAVE = Thing(name="Dave", kind="person")
GOOSE = Thing(name="the goose", kind="animal")
SOUP = Thing(name="the soup", kind="food")
FERRY = Thing(name="the ferry", kind="vehicle")
SCENE = [BRIDE, FERRY, SOUP, GOOSE]


def improviser(seed=0, used=(), said=()):
    return Improviser(random.Random(seed), used, said)


def evening(ask, turns):
    """Deeds from one table, which remembers them."""
    used, said, deeds = set(), set(), []
    bot = improviser(0, used, said)
    for _ in range(turns):
        deeds.append(ask(bot))
        used.add(deeds[-1].template)
        said.add(deeds[-1].text)
    return deeds


def test_gaps_are_filled_by_kind():
    deed = improviser().fill(["ride {animal}", "sell { Vehicle } to {person}"], SCENE[:2], "guile")
    assert deed.text == "sell the ferry to the furious bride"
    assert (deed.things, deed.skill) == ((FERRY, BRIDE), "guile")


@pytest.mark.parametrize("things", [[], [DAVE], [DAVE, Thing(name="DAVE", kind="animal")]])
def test_one_thing_never_fills_two_gaps(things):
    templates = ["introduce {person} to {person|animal}"]
    assert improviser().fill(templates, things) is None
    assert not improviser().has_opening(templates, things)


def test_a_narrow_gap_gets_the_only_thing_that_fits_it():
    texts = {
        improviser(n).fill(["aim {person|food} at {person}"], [DAVE, SOUP]).text for n in range(9)
    }
    assert texts == {"aim the soup at Dave"}


def test_names_and_skills_stay_text():
    odd = Thing(name=r"{skill} \1 {food}", kind="person")
    assert improviser().fill(["hand {person} {food}"], [odd, SOUP]).text == (
        f"hand {odd.name} the soup"
    )
    deed = improviser().with_skill("{person} {0}", [odd])
    assert odd.name in deed.text
    assert '"{person} {0}"' in deed.text


def test_unused_comes_first_then_a_new_filling_then_a_repeat():
    templates = ["hug {person}", "wait"]
    deeds = evening(lambda bot: bot.fill(templates, [BRIDE, DAVE]), 4)
    assert [deed.template for deed in deeds[:3]] == ["hug {person}", "wait", "hug {person}"]
    assert len({deed.text for deed in deeds}) == 3


def test_an_opening_closes_once_it_is_used():
    used = set()
    bot = improviser(used=used)
    assert bot.has_opening(["hug {person}", "eat {food}"], [DAVE])
    used.add("hug {person}")
    assert not bot.has_opening(["hug {person}", "eat {food}"], [DAVE])


def test_the_first_thing_leads_most_often_and_each_gets_a_turn():
    leads = Counter(improviser(seed).with_skill("Brawling", SCENE).things[0] for seed in range(200))
    assert leads.most_common(1)[0][0] == BRIDE
    assert set(leads) == set(SCENE)


@pytest.mark.parametrize("skill", ["Brawling", "Archery", "Skiing", "Yoga", "Never blinks"])
@pytest.mark.parametrize("kinds", [KINDS, ["place"], []])
def test_twenty_uses_of_a_skill_are_all_different(skill, kinds):
    things = [Thing(name=f"the {kind}s", kind=kind) for kind in kinds]
    deeds = evening(lambda bot: bot.with_skill(skill, things), 20)
    assert len({deed.template for deed in deeds}) == 20
    assert all(deed.skill == skill and "{" not in deed.text for deed in deeds)
    assert all(thing in things for deed in deeds for thing in deed.things)
    assert all(deed.things for deed in deeds[: 20 if kinds == KINDS else 8 * len(kinds)])


def test_a_deed_that_does_not_plainly_use_a_skill_names_it():
    own = families()["agility"].specialities["skiing"].deeds
    deeds = evening(lambda bot: bot.with_skill("Skiing", SCENE), 30)
    assert deeds[0].template in own
    assert all(deed.template in own or '"Skiing"' in deed.text for deed in deeds)


@pytest.mark.parametrize(
    ("text", "things", "skill"),
    [
        ("The goose attacks, hissing", [GOOSE, BRIDE], "animal handling"),
        ("the deck is slippery", [FERRY], "ice walking"),
        ("An inspector wants to see a permit", [], "paperwork"),
        ("Something blinks", [], "Never blinks"),
    ],
)
def test_a_challenge_is_met_with_the_skill_that_suits_it(text, things, skill):
    skills = ["paperwork", "ice walking", "animal handling", "Never blinks"]
    for seed in range(5):
        deed = improviser(seed).meet_challenge(skills, text, things)
        assert deed.skill == skill
        assert deed.things == ((GOOSE,) if GOOSE in things else ())


def test_a_challenge_claims_a_skill_only_when_the_action_uses_it():
    cooking = families()["cooking"]
    deeds = evening(lambda bot: bot.meet_challenge(["cooking"], "", []), 30)
    assert {deed.skill for deed in deeds} == {"cooking", None}
    for deed in deeds:
        is_cookery = deed.template in cooking.challenges + cooking.deeds or "cooking" in deed.text
        assert is_cookery == (deed.skill == "cooking")
    assert improviser().meet_challenge([], "Fire!", SCENE).skill is None


def test_a_question_is_about_the_scene_or_asks_for_one():
    assert all(deed.things for deed in evening(lambda bot: bot.question([SOUP]), 30))
    assert improviser().question([]).text in common().bearings


def test_going_elsewhere_looks_for_what_the_scene_lacks():
    for seed in range(5):
        deed = improviser(seed).go_elsewhere([FERRY], ["vehicle", "food"])
        assert deed.things == (FERRY,)
        assert deed.text.endswith(common().searches["food"])
    assert improviser().go_elsewhere([]).text in common().exits
    assert set(common().searches) == set(KINDS)


@pytest.mark.parametrize("skill", ["sneaking", "Skiing", "{odd} }{", ""])
@pytest.mark.parametrize("level", [1, 2, 3])
def test_stand_in_steps_are_templates_that_end_by_going_for_it(skill, level):
    steps = [improviser().stand_in_steps(step, level, skill) for step in range(level)]
    for step, templates in enumerate(steps):
        TypeAdapter(Templates).validate_python(templates)
        assert improviser().fill(templates, [SOUP]).things == (SOUP,)
        assert improviser().fill(templates, [])
        assert templates[0].startswith(common().steps.go_for_it) == (step == level - 1)
    assert len({template for templates in steps for template in templates}) == sum(map(len, steps))
