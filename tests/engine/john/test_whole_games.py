"""Seeded whole games over all options and odd pacings, checked against a second referee."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from johnville.engine.john.scenario import Scenario
from johnville.engine.john.state import MAX_BEATS, MAX_NAPS, MAX_OBSESSIONS, MAX_SKILLS
from johnville.envs.api.batch import BatchGame
from johnville.envs.api.parallel import ParallelGame
from johnville.envs.config import Config

from support.john.audit import audit
from support.john.table import CALM, CHAINS, scenario_data
from support.play import Chooser, finished, parallel_steps

LARGEST = {
    f"obsession {n}": [f"skill {(n + step) % MAX_SKILLS}" for step in range(n % 3 + 1)]
    for n in range(MAX_OBSESSIONS)
}

percents = st.sampled_from([50, 0, 100])
seeds = st.integers(0, 2**64 - 1)
leans = st.sampled_from([0.6, 0.3, 0.9])
all_options = st.fixed_dictionaries(
    {
        "players": st.integers(2, 8),
        "reward": st.sampled_from(["win", "points", "margin"]),
        "sheets": st.sampled_from(["dealt", "chosen"]),
        "open_willpower": st.booleans(),
        "nobody_bids": st.sampled_from(["roll_off", "stay"]),
        "death_forfeits": st.booleans(),
        "beats": st.sampled_from([None, 1, 80]),
    }
)
scenarios = st.builds(
    scenario_data,
    st.sampled_from([CHAINS, LARGEST]),
    partway_percent=percents,
    dull_percent=percents,
    scrape_percent=percents,
    own_lead_percent=percents,
    max_naps=st.integers(0, MAX_NAPS),
    fatal_wounds=st.integers(1, 8),
    wound_percent=st.tuples(percents, percents, percents),
    lead_weights=st.tuples(*[st.sampled_from([5, 1, 100])] * 3),
)


def config_of(options, scenario):
    keywords = {**options, "record": True, "on_illegal": "raise"}
    return Config.of("john", keywords, Scenario.checked(scenario, "the test"))


@settings(max_examples=100)
@given(all_options, scenarios, seeds, leans)
@example({"players": 2}, scenario_data(dull_percent=100, max_naps=MAX_NAPS, base_beats=60), 0, 0)
def test_every_game_keeps_the_rules_and_stays_in_its_spaces(options, scenario, seed, lean):
    config = config_of(options, scenario)
    env, seats = ParallelGame(config), slice(config.options.players)
    observations, _ = env.reset(seed=seed)
    space, games = env.observation_space("voice_0"), env.tables.games
    willpower, purses = games["voices"]["willpower"][0, seats], games["public"]["purses"][0, seats]
    assert env.state() in env.state_space
    for step, (seen, *_) in enumerate(parallel_steps(env, observations, seed, lean)):
        assert step < 3 * games["setup"]["beats"][0] + 2, "a beat takes at most three rounds"
        assert (purses["least"] >= 0).all()
        assert ((willpower == purses["least"]) | (willpower == purses["most"])).all()
        assert (purses["least"] <= purses["most"]).all()
        assert seen[f"voice_{step % len(seen)}"] in space
        assert env.state() in env.state_space
    assert audit(env.record(), config.options, config.scenario) == willpower.tolist()


@settings(max_examples=25)
@given(all_options, scenarios, seeds, leans)
def test_so_do_a_batchs_later_games_with_their_forced_moves(options, scenario, seed, lean):
    config = config_of(options, scenario)
    batch, choose, games = BatchGame(config, 2), Chooser(seed, lean), 0
    turn = batch.reset(seed)
    while games < 4:
        turn = batch.step(choose.for_batch(turn))
        for table in turn.done.nonzero()[0]:
            audit(batch.record(table, previous=True), config.options, config.scenario)
            games += 1


def test_the_longest_evening_is_played_to_its_end():
    config = config_of({"players": 2, "beats": MAX_BEATS}, scenario_data(**CALM))
    env = ParallelGame(config)
    list(parallel_steps(env, env.reset(seed=0)[0], lean=0))
    audit(env.record(), config.options, config.scenario)
    assert env.record()[-1]["reason"] == "time"


@pytest.mark.parametrize(
    ("kind", "field"), [("roll", "success"), ("lull", "nap"), ("control", None), ("end", "points")]
)
def test_the_audit_notices_a_broken_rule(kind, field):
    env = finished("john", seed=3)
    config, events = env.tables.config, env.record()
    audit(events, config.options, config.scenario)
    last = [event for event in events if event["event"] == kind][-1]
    if field:
        last[field] = not last[field]
    else:
        events = [event for event in events if event is not last]
    with pytest.raises(AssertionError):
        audit(events, config.options, config.scenario)
