"""The simulated GM who plays like a human one."""

import numpy as np
import pytest

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.envs import john_v0
from johnville.envs.config import Config


@pytest.fixture(scope="module")
def records():
    config = Config.of("john", {"gm": "freeform", "beats": 12, "record": True})
    tables = play_games(config, [agents.load("heuristic", seed=0)] * 4, 200, seed=0)
    return [tables.record(table) for table in range(200)]


def test_time_is_called_within_a_quarter_of_the_expected_length(records):
    deeds = ("attempt", "challenge", "move_on")
    timed = [record.events for record in records if record.events[-1]["reason"] == "time"]
    assert {sum(x["event"] in deeds for x in events) for events in timed} == set(range(9, 16))


def test_only_its_last_step_fulfils_an_obsession(records):
    for record in records:
        steps = {x.name: [step.text for step in x.steps] for x in record.config.scenario.obsessions}
        for event in record.events:
            if event["event"] == "attempt":
                tried = event["text"]
            elif event["event"] == "fulfilled":
                assert tried == steps[event["obsession"]][-1]
    assert sum(sum(record.events[-1]["points"]) for record in records) > 200


def test_no_obsession_is_named_in_public_before_the_end(records):
    for record in records:
        public = str(record.seen_by(None)[:-1])
        assert not [name for name in record.events[-1]["obsessions"] if name in public]


def test_a_voice_sees_its_own_step_and_the_cover_as_the_gm_ruled_it():
    batch, bot = john_v0.batch_env(tables=64, gm="freeform"), agents.load("naive", seed=0)
    turn, overruled, challenged = batch.reset(seed=0), 0, 0
    layout = Config.of("john", {}).game.observation
    for _ in range(40):
        seen = layout.named(turn.observation)
        assert np.all(seen.leads.mine[:, 0] == 1)
        assert not seen.leads.level[:, 2:].any()
        is_challenge = seen.leads.level[:, 1] > 0
        is_step = (seen.evening.spending == 1) & ~is_challenge
        extra_steps = (seen.attempt.steps_left - seen.own_lead.steps_left) * 4
        assert np.all(extra_steps[is_challenge] == 1)
        assert np.all(extra_steps[is_step] == 0)
        challenged += is_challenge.sum()
        overruled += (seen.attempt.skilled != seen.own_lead.skilled)[is_step].sum()
        turn = batch.step(bot.act(turn.observation, turn.action_mask))
    assert min(challenged, overruled) > 10
