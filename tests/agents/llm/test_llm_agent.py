import asyncio
import logging
import pickle
import sys
import threading

import numpy as np
import pytest

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.agents.llm.counts import ReplyCounts
from johnville.arena.match import play_match
from johnville.engine.errors import JohnvilleError
from johnville.envs import john_v0
from johnville.envs.config import Config

from support.model import Raw, completion, first_move, last_move

SHORT = {"john": {"players": 2, "beats": 3}, "internville": {"scenario": "probation"}}
KEY = "sk-only-for-this-test"


def opening_bid(agent):
    env = john_v0.parallel_env(players=2, record=True)
    seen = env.reset(seed=0)[0]["voice_0"]
    legal = [env.action_names[x] for x in np.flatnonzero(seen["action_mask"])]
    return agent.choose(env.view(0), legal), legal


def play(game, agent, games=1):
    config = Config.of(game, {**SHORT[game], "record": True, "on_illegal": "raise"})
    return play_games(config, [agent] * config.options.players, games, seed=0).record(0).events


def test_the_models_move_is_played_even_inside_a_running_loop(model):
    async def as_in_a_notebook():
        return opening_bid(agent)

    agent = agents.load(model.name)
    move, legal = asyncio.run(as_in_a_notebook())
    assert (move, agent.counts) == (legal[-1], ReplyCounts(1, 1, 1))


def test_an_unclear_reply_is_asked_for_again(model):
    model.respond = lambda prompt: "bid 2" if "more than one" in prompt else "bid 1, bid 2"
    agent = agents.load(model.name)
    assert (opening_bid(agent)[0], agent.counts) == ("bid_2", ReplyCounts(1, 2, 1))


@pytest.mark.parametrize(
    "reply",
    [
        *("", None, "purple monkey", "bid 99", "\ud800"),
        *(completion("bid 1", cut) for cut in ("length", "model_length", "content_filter")),
        completion("", reasoning_content="Move: bid 3"),
    ],
    ids=ascii,
)
def test_an_unclear_or_unfinished_reply_gets_the_most_passive_move(model, reply, caplog):
    model.respond = lambda prompt: reply
    agent = agents.load(model.name)
    assert (opening_bid(agent)[0], agent.counts) == ("bid_0", ReplyCounts(1, 2, 0, 1))
    assert "the most passive one is played" in caplog.text


def test_no_other_agent_plays_for_a_model_that_talks_nonsense(model, game):
    model.respond = first_move
    passive = play(game, agents.load(model.name, game))
    model.respond = lambda prompt: "purple monkey"
    assert play(game, agents.load(model.name, game)) == passive


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        *((Raw(200, x), "other than a chat") for x in ("", "{", "[]", "{}", '{"choices": [{}]}')),
        (["bid 1"], "other than a chat"),
        (completion("bid 1", "error"), "in the middle of a reply"),
        (Raw(307, "", (("Location", "/elsewhere"),)), "redirect"),
        (Raw(401, f'{{"error": "bad {KEY}"}}'), "JOHNVILLE_LLM_KEY"),
        (Raw(404, "{}"), "model's name"),
        (Raw(400, '{"message": "maximum context length is 512 tokens"}'), "STORY_LINES"),
        (Raw(400, '{"error": {"param": "temperature"}}'), "Unset JOHNVILLE_LLM_TEMPERATURE"),
        (Raw(429, '{"error": {"code": "insufficient_quota"}}'), "no credit"),
        (Raw(429, "{}", (("Retry-After", "86400"),)), "wait would be over 600 seconds"),
        (Raw(500, ""), "status 500"),
    ],
    ids=ascii,
)
def test_a_lasting_fault_is_an_error_with_its_likely_cause(model, reply, cause):
    model.respond = lambda prompt: reply
    with pytest.raises(JohnvilleError, match=cause) as raised:
        opening_bid(agents.load(model.name))
    assert KEY not in str(raised.value)
    assert len(model.prompts) <= 2


def test_a_slow_server_is_tried_again_and_then_given_up(model, monkeypatch):
    monkeypatch.setenv("JOHNVILLE_LLM_TIMEOUT", "0.2")
    monkeypatch.setenv("JOHNVILLE_LLM_RETRIES", "1")
    model.respond = lambda prompt: model.released.wait() and "bid 1"
    with pytest.raises(JohnvilleError, match="raise JOHNVILLE_LLM_TIMEOUT"):
        opening_bid(agents.load(model.name))
    assert len(model.prompts) == 2


def test_with_the_server_gone_there_is_no_game(model, game):
    model.shutdown()
    model.server_close()
    with pytest.raises(JohnvilleError, match="could not be reached"):
        play(game, agents.load(model.name, game))


def test_a_model_that_only_ever_thinks_is_an_error(model, game):
    model.respond = lambda prompt: completion("", "length")
    with pytest.raises(JohnvilleError, match="JOHNVILLE_LLM_MAX_TOKENS"):
        play(game, agents.load(model.name, game), games=4)


def test_requests_overlap_up_to_the_limit(model, monkeypatch):
    monkeypatch.setenv("JOHNVILLE_LLM_CONCURRENCY", "2")
    pair, places = threading.Barrier(2, timeout=5), threading.BoundedSemaphore(2)

    def respond(prompt):
        assert places.acquire(blocking=False)
        pair.wait()
        places.release()
        return "bid 0"

    model.respond, agent = respond, agents.load(model.name)
    play_games(Config.of("john", {"max_cycles": 1}), [agent] * 4, 1, seed=0)
    assert agent.counts == ReplyCounts(4, 4, 4)


def test_the_arena_reports_fallbacks_and_keeps_the_key_out_of_everything(
    model, game, tmp_path, monkeypatch, caplog
):
    def respond(prompt):
        return last_move(prompt) if len(prompt) % 2 else f"My key is {KEY}"

    monkeypatch.setenv("JOHNVILLE_LLM_PATIENCE", "0")
    monkeypatch.setenv("JOHNVILLE_LLM_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    model.respond = respond
    files = {name: tmp_path / name for name in ("checkpoint", "csv", "record")}
    match = play_match(game, [model.name], 4, 0, SHORT[game], workers=1, **files)
    counts, refused = match.replies[model.name], sum(len(x) % 2 == 0 for x in model.prompts)
    assert counts.decisions == len(model.prompts)
    assert 0 < counts.fallbacks_after_bad_reply == refused < counts.decisions
    assert str(counts) in match.warnings[-1]
    assert {headers["Authorization"] for headers in model.headers} == {f"Bearer {KEY}"}
    written = [path.read_text() for path in tmp_path.rglob("*") if path.is_file()]
    sent_to_workers = str(pickle.dumps(agents.load(model.name, game)))
    assert KEY not in "".join([*written, caplog.text, repr(match), sent_to_workers])
    resumed = play_match(game, [model.name], 4, 0, SHORT[game], checkpoint=files["checkpoint"])
    assert resumed == match


def test_a_checkpoint_carries_on_once_a_failed_server_is_back(model, tmp_path, monkeypatch):
    def match(**more):
        return play_match("john", [model.name], 4, 0, SHORT["john"], **more)

    whole = match()
    half, checkpoint = len(model.prompts) * 3 // 2, tmp_path / "checkpoint"
    model.respond = lambda x: last_move(x) if len(model.prompts) < half else Raw(401, "{}")
    assert [x.agent for x in match(checkpoint=checkpoint).failures] == [model.name]
    model.respond = last_move
    monkeypatch.setenv("JOHNVILLE_LLM_TIMEOUT", "900")
    assert match(checkpoint=checkpoint) == whole


def test_an_account_with_openai_is_not_shown_to_the_endpoint(model, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("JOHNVILLE_LLM_URL", f"{model.url}\r")
    monkeypatch.setenv("JOHNVILLE_LLM_MODEL", "mock")
    opening_bid(agents.load("llm"))
    assert KEY not in str(model.headers[0])


def test_bad_settings_get_one_message_and_no_request(model, monkeypatch):
    for name, message in [
        ("llm", "no default"),
        ("llm:mock@somewhere", "should look like"),
        (model.name.replace("//", f"//me:{KEY}@"), "no password"),
        (f"{model.name}?key={KEY}", "no password"),
    ]:
        with pytest.raises(JohnvilleError, match=message) as raised:
            agents.load(name)
        assert KEY not in str(raised.value)
    with pytest.raises(JohnvilleError, match="--games"):
        play_match("john", [model.name])
    with pytest.raises(JohnvilleError, match="reads views"):
        agents.load(f"search:{model.name}")
    with monkeypatch.context() as patch:
        patch.setenv("JOHNVILLE_LLM_TIMOUT", "5")
        with pytest.raises(JohnvilleError, match="Did you mean 'JOHNVILLE_LLM_TIMEOUT'"):
            agents.load(model.name)
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(JohnvilleError, match=r'pip install .*\[llm\]"'):
        agents.load(model.name)
    assert model.prompts == []
