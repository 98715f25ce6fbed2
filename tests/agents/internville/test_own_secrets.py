"""What an Intern can tell of its Passion and its Talent."""

import pytest

from johnville.agents.beliefs import beliefs_of, sample_states
from johnville.engine.internville.scenario import first_letter

from support.play import aec
from support.views import moments


def own(view, secret):
    [probabilities] = [
        x.chances_of(secret)
        for x in beliefs_of(view)
        if x.seat == view.seat and secret in x.cases.facets
    ]
    return {ability: chance for ability, chance in probabilities.items() if chance}


def test_dealt_secrets_are_even_among_the_candidates_that_are_left():
    sizes = set()
    for tables, table in moments("internville", 1, every=9, sheets="dealt"):
        view = tables.view(table, 0)
        if view.phase != "over":
            candidates = view.interns[0].talent.candidates
            assert own(view, "talent") == pytest.approx(
                dict.fromkeys(candidates, 1 / len(candidates))
            )
            sizes.add(len(candidates))
    assert len(sizes) > 1


@pytest.mark.parametrize(("players", "is_leaning"), [(3, True), (1, False)])
def test_chosen_secrets_lean_to_the_useful_unless_the_boss_deals_them(players, is_leaning):
    leanings = []
    for seed in range(6):
        env = aec("internville", seed, record=True, players=players)
        while env.view(0).phase in ("passions", "talents"):
            env.step(env.last()[0]["action_mask"].argmax() + seed)
        probabilities = own(env.view(0), "talent")
        jobs = [x.ability for each in env.view(0).scenario.encounters for x in each.jobs]
        by_use = [probabilities[ability] for ability in sorted(probabilities, key=jobs.count)]
        assert by_use == sorted(by_use)
        leanings.append(by_use[-1] > 1.5 * by_use[0])
    assert any(leanings) == is_leaning


def test_with_same_letter_a_sampled_keeper_must_match_the_passion():
    env = aec("internville", record=True, players=3, same_letter=True)
    for _ in range(3):
        env.step(env.action_names.index("passion_4"))
    abilities = env.view(0).scenario.abilities
    namesakes = [first_letter(name) == first_letter(abilities[4]) for name in abilities]
    offered = sample_states(env.view(0), 20, seed=0)["core"]["now"]["offered"][:, :3]
    assert (offered == sum(is_one << x for x, is_one in enumerate(namesakes))).all()
