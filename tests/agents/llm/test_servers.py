"""Mocks that behave as real servers do, by their docs, their source or their reported errors."""

import json
import threading
import time

import pytest

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.agents.llm import agent as llm_agent
from johnville.agents.llm.counts import ReplyCounts
from johnville.agents.llm.pacing import Pace
from johnville.engine.errors import JohnvilleError
from johnville.envs.config import Config

from support.model import Raw, completion

THINKING_TOKENS = 3000


def bids(model, tables=1, agent=None):
    """The opening bids at tables of four, all of them the model's own."""
    agent = agent or agents.load(model.name)
    played = play_games(Config.of("john", {"max_cycles": 1}), [agent] * 4, tables, seed=0)
    assert agent.counts.legal_replies == agent.counts.decisions
    events = (event for table in range(tables) for event in played.record(table).events)
    return [move for x in events if x["event"] == "moves" for move in x["actions"]]


def openai_reasoning(request):
    if "max_tokens" in request:
        message = "'max_tokens' is not supported. Use 'max_completion_tokens' instead."
        return Raw(400, json.dumps({"error": {"message": message, "param": "max_tokens"}}))
    if request.get("max_completion_tokens", THINKING_TOKENS) < THINKING_TOKENS:
        return completion("", "length")
    return completion('{"move":"bid 3"}')


def mistral(request):
    if "max_completion_tokens" in request:
        return Raw(422, '{"detail": [{"type": "extra_forbidden"}]}')
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Move: bid 5"}]}
    return completion([thought, {"type": "text", "text": "bid "}, {"type": "text", "text": "3"}])


def ollama_thinking(request):
    if request.get("max_tokens", THINKING_TOKENS) < THINKING_TOKENS:
        return completion("", "length", reasoning="I could bid 5")
    return completion('{"move": "bid 3"}', reasoning="I could bid 5, but will not.")


def vllm_with_thoughts_inline(request):
    return completion(f"{'I could bid 5. ' * THINKING_TOKENS}</think>\nbid 3")


def older_llama_cpp(request):
    if request.get("response_format", {}).get("type") == "json_schema":
        return Raw(500, '{"error": {"message": "response_format type must be one of ..."}}')
    return completion("<answer>bid 3</answer>" if "max_completion_tokens" not in request else "")


@pytest.mark.parametrize("max_tokens", ["", "4000"])
@pytest.mark.parametrize(
    "server",
    [openai_reasoning, mistral, ollama_thinking, vllm_with_thoughts_inline, older_llama_cpp],
)
def test_each_server_is_understood(model, monkeypatch, server, max_tokens):
    monkeypatch.setenv("JOHNVILLE_LLM_MAX_TOKENS", max_tokens)
    model.vet = server
    assert bids(model) == ["bid_3"] * 4
    limits = [x for field, x in model.requests[-1].items() if field.endswith("tokens")]
    assert limits == [4000] * bool(max_tokens)


def test_the_answer_is_held_to_the_legal_moves(model):
    def constrained(request):
        wanted = request["response_format"]["json_schema"]
        assert (wanted["strict"], wanted["schema"]["additionalProperties"]) == (True, False)
        return completion(json.dumps({"move": wanted["schema"]["properties"]["move"]["enum"][2]}))

    model.vet = constrained
    assert bids(model) == ["bid_2"] * 4


def test_a_server_that_refuses_the_schema_is_not_sent_it_again(model):
    model.vet = lambda request: "response_format" in request and Raw(400, "{}")
    agent = agents.load(model.name)
    bids(model, agent=agent)
    assert "response_format" in model.requests[0]
    model.requests.clear()
    bids(model, agent=agent)
    assert ["response_format" in x for x in model.requests] == [False] * 4


@pytest.mark.parametrize("status", [429, 503, 500])
def test_a_server_that_refuses_all_but_one_request_is_waited_for(model, status):
    busy = threading.Lock()

    def respond(prompt):
        if not busy.acquire(blocking=False):
            return Raw(status, "{}")
        time.sleep(0.02)
        busy.release()
        return "bid 3"

    model.respond, agent = respond, agents.load(model.name)
    assert bids(model, 4, agent) == ["bid_3"] * 16
    assert agent.counts == ReplyCounts(16, 16, 16)
    assert agent.experience.pace.limit < 8


def test_a_server_that_queues_requests_past_the_time_out_is_waited_for(model, monkeypatch):
    monkeypatch.setenv("JOHNVILLE_LLM_TIMEOUT", "0.6")
    queue = threading.Lock()

    def respond(prompt):
        with queue:
            time.sleep(0.12)
        return "bid 3"

    model.respond = respond
    assert bids(model, 2) == ["bid_3"] * 8


def test_it_waits_as_long_as_it_is_asked_to(model):
    times = []

    def respond(prompt):
        times.append(time.monotonic())
        return Raw(429, "{}", (("Retry-After", "0.3"),)) if len(times) <= 4 else "bid 3"

    model.respond = respond
    assert bids(model) == ["bid_3"] * 4
    assert times[-1] - times[0] >= 0.3


def test_an_overload_that_never_ends_is_an_error(model, monkeypatch):
    monkeypatch.setattr(llm_agent, "LONG_WAIT", 0.2)
    model.respond = lambda prompt: Raw(429, "{}")
    with pytest.raises(JohnvilleError, match="overloaded"):
        bids(model)


def test_the_pace_recovers_but_never_passes_the_users_limit():
    pace = Pace(most=3, limit=3, longest_wait=60)
    assert pace.back_off(0, retry_after=0)
    assert pace.limit == 1
    for _ in range(200):
        pace.note_success()
    assert pace.limit == 3
