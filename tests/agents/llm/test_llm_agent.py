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

from support.model import Raw, last_move

SHORT = {"john": {"players": 2, "beats": 3}, "internville": {"scenario": "probation"}}
KEY = "sk-only-for-this-test"
OUTAGE, BAD = ReplyCounts(1, fallbacks_after_outage=1), ReplyCounts(1, 2, 0, 1)


def opening_bid(agent):
    env = john_v0.parallel_env(players=2, record=True)
    seen = env.reset(seed=0)[0]["voice_0"]
    legal = [env.action_names[x] for x in np.flatnonzero(seen["action_mask"])]
    return agent.choose(env.view(0), legal), legal


def play(game, agent):
    config = Config.of(game, {**SHORT[game], "record": True, "on_illegal": "raise"})
    return play_games(config, [agent] * config.options.players, 1, seed=0).record(0).events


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
    ("reply", "counts"),
    [
        *((reply, BAD) for reply in ("", None, "purple monkey", "bid 99", "\ud800")),
        *((Raw(200, body), OUTAGE) for body in ("", "{", "[]", "{}", '{"choices": [{}]}')),
        *((Raw(status, "{}"), OUTAGE) for status in (401, 429, 500)),
        (Raw(307, "", (("Location", "/elsewhere"),)), OUTAGE),
        (["bid 1"], OUTAGE),
    ],
    ids=ascii,
)
def test_a_bad_or_broken_reply_is_counted_and_made_good(model, reply, counts):
    model.respond = lambda prompt: reply
    agent = agents.load(model.name)
    move, legal = opening_bid(agent)
    assert move in legal
    assert (agent.counts, len(model.prompts)) == (counts, counts.replies or 1)


def test_a_slow_server_is_retried_by_the_client_and_then_given_up(model, monkeypatch):
    monkeypatch.setenv("JOHNVILLE_LLM_TIMEOUT", "0.2")
    monkeypatch.setenv("JOHNVILLE_LLM_RETRIES", "1")
    model.respond = lambda prompt: model.released.wait() and "bid 1"
    agent = agents.load(model.name)
    opening_bid(agent)
    assert (agent.counts, len(model.prompts)) == (OUTAGE, 2)


def test_with_the_server_gone_it_plays_as_the_heuristic(model, game):
    agent = agents.load(model.name, game)
    model.shutdown()
    model.server_close()
    agent.fallback.reseed(5)
    assert play(game, agent) == play(game, agents.load("heuristic", game, seed=5))
    assert agent.counts.fallbacks_after_outage == agent.counts.decisions > 0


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
        return last_move(prompt) if len(prompt) % 2 else Raw(401, f'{{"error": "bad {KEY}"}}')

    monkeypatch.setenv("JOHNVILLE_LLM_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    model.respond = respond
    files = {name: tmp_path / name for name in ("checkpoint", "csv", "record")}
    match = play_match(game, [model.name], 4, 0, SHORT[game], workers=1, **files)
    counts, refused = match.replies[model.name], sum(len(x) % 2 == 0 for x in model.prompts)
    assert counts.decisions == len(model.prompts)
    assert 0 < counts.fallbacks_after_outage == refused < counts.decisions
    assert str(counts) in match.warnings[-1]
    assert {headers["Authorization"] for headers in model.headers} == {f"Bearer {KEY}"}
    written = [path.read_text() for path in tmp_path.rglob("*") if path.is_file()]
    sent_to_workers = str(pickle.dumps(agents.load(model.name, game)))
    assert KEY not in "".join([*written, caplog.text, repr(match), sent_to_workers])
    resumed = play_match(game, [model.name], 4, 0, SHORT[game], checkpoint=files["checkpoint"])
    assert resumed == match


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
