import copy
import importlib
import pickle
import random

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.envs import john_v0
from johnville.envs.replay import replay
from johnville.envs.text.prompts import question_of
from johnville.envs.text.replies import read_reply

from support.games import each_variant


def text_env(game, **options):
    return importlib.import_module(f"johnville.envs.{game}_v0").text_env(**options)


@each_variant
def test_a_game_in_words_is_the_game_that_its_moves_name(game, variant):
    env, chance = text_env(game, on_illegal="raise", patience=0, **variant), random.Random(0)
    env.max_cycles = 30
    texts, infos = env.reset(seed=0)
    while env.agents:
        picked = {agent: chance.choice(infos[agent]["legal"]) for agent in env.agents}
        for agent, move in picked.items():
            assert texts[agent] in env.observation_space(agent)
            view, legal = env.view(agent), [x.replace(" ", "_") for x in infos[agent]["legal"]]
            assert texts[agent] == question_of(view, legal).text()
            assert move in texts[agent].rpartition("Legal moves:")[2]
        texts, _, _, _, infos = env.step({x: f"I'll go with {y}." for x, y in picked.items()})
        moves = [event for event in env.record() if event["event"] == "moves"][-1]["actions"]
        assert moves == [move.replace(" ", "_") for move in picked.values()]
    assert "The game is over." in texts[env.possible_agents[0]]


@pytest.mark.filterwarnings("ignore:The old environment creation API")
def test_it_passes_pettingzoos_test(game):
    from pettingzoo.test import parallel_api_test

    parallel_api_test(text_env(game, players=2, patience=0), num_cycles=20)


def test_a_voice_reads_its_own_sheet_and_no_other():
    env = john_v0.text_env(players=2)
    own = {
        "skills": ["sneaking", "paperwork"],
        "obsession": env.tables.config.scenario.obsessions[0].name,
    }
    texts = []
    for obsession in env.tables.config.scenario.obsessions[1:3]:
        rival = {"skills": ["small talk", "ice walking"], "obsession": obsession.name}
        texts.append(env.reset(seed=0, options={"sheets": [own, rival]})[0])
    assert own["obsession"] in texts[0]["voice_0"]
    assert texts[0]["voice_0"] == texts[1]["voice_0"]
    assert texts[0]["voice_1"] != texts[1]["voice_1"]


def test_an_unclear_reply_is_asked_for_again_while_the_others_stay_sealed():
    env = john_v0.text_env(players=2)
    env.reset(seed=0)
    other, before = copy.deepcopy(env), env.record()
    texts, *_, infos = env.step({"voice_0": "bid 2", "voice_1": "bid 3 or 4"})
    assert env.record() == before
    assert infos["voice_0"] == {"legal": ["wait"]}
    assert infos["voice_1"]["unclear"] in texts["voice_1"]
    assert (
        other.step({"voice_0": "bid 5", "voice_1": "3 or 4, bid 3"})[0]["voice_1"]
        == texts["voice_1"]
    )
    env = pickle.loads(pickle.dumps(env))
    env.step({"voice_0": "bid 7", "voice_1": "four"})
    assert [x["bids"] for x in env.record() if x["event"] == "control"] == [[2, 4]]
    replay(env.tables.record(0))


def test_a_move_that_is_only_mentioned_is_not_played(game):
    env = text_env(game, players=2)
    _, infos = env.reset(seed=0)
    before, moves = env.record(), {x: infos[x]["legal"][-1] for x in env.agents}
    *_, infos = env.step({x: f"I refuse to {move}." for x, move in moves.items()})
    assert env.record() == before
    assert any("unclear" in info for info in infos.values())
    env.step({x: f"Let me see.\n**Final Answer:**\n{move}" for x, move in moves.items()})
    assert env.record() != before


@each_variant
def test_a_line_of_the_menu_is_read_as_its_move(game, variant):
    env, chance = text_env(game, **variant), random.Random(0)
    env.max_cycles = 30
    env.reset(seed=0)
    while env.agents:
        for moves in (question.moves for question in env._questions.values()):
            for move in moves:
                assert read_reply(f"- {move.spoken}: {move.meaning}", moves) == move.name
        env.step({x: chance.choice(env._questions[x].moves).name for x in env.agents})


def test_an_intern_reads_what_counts_as_a_failure():
    text = text_env("internville").reset(seed=0)[0]["intern_0"]
    assert "hanging back counts as a failure, and so does the turn of an empty chair" in text


def test_when_patience_runs_out_on_illegal_decides():
    replies = {"voice_0": "bid 1", "voice_1": "hmm"}
    lenient, strict = (
        john_v0.text_env(players=2, patience=1, on_illegal=x) for x in ("fallback", "raise")
    )
    for env in (lenient, strict):
        env.reset(seed=0)
        assert "unclear" in env.step(replies)[-1]["voice_1"]
    assert lenient.step(replies)[-1]["voice_1"]["illegal_action"]
    with pytest.raises(JohnvilleError, match="voice_1 gave no clear move"):
        strict.step(replies)
    strict.step({"voice_1": "bid 0"})
    assert strict.record() == lenient.record()


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ({"voice_0": "bid 1", "voice_1": 3}, "should be text"),
        ({"voice_0": "bid 1"}, "got no reply"),
        ({"voice_9": "bid 1"}, "unknown seat"),
        (["bid 1"], "takes a dict"),
    ],
)
def test_a_malformed_step_changes_nothing(replies, message):
    env = john_v0.text_env(players=2)
    env.reset(seed=0)
    with pytest.raises(JohnvilleError, match=message):
        env.step(replies)
    env.step({"voice_0": "bid 2", "voice_1": "bid 0"})
    assert [x["bids"] for x in env.record() if x["event"] == "control"] == [[2, 0]]
