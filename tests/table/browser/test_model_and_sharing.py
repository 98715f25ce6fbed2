"""The lobby's controls for a language model, and for sharing one's moves."""

import pytest
from playwright.sync_api import expect

from johnville.agents.llm.endpoint import Endpoint

from support.table.phones import tap
from support.table.wire import server_thread

MARKUP = "<img src=x onerror=f()>"


@pytest.fixture
def wire(tmp_path, hurried, model):
    with server_thread(tmp_path, model=Endpoint.named(f"mock@{model.url}")) as running:
        yield running


def test_a_host_shares_and_seats_the_model_whose_words_stay_text(phones, model):
    def respond(prompt):
        return ("bid 7" if "bid 7" in prompt else "move on") if "Legal moves" in prompt else MARKUP

    model.respond = respond
    host = phones.host("john", "auto")
    host.locator(".person select").select_option("Language model")
    host.get_by_text("Allow export").click()
    tap(host, "I agree")
    expect(host.locator(".people")).to_contain_text("language model")
    expect(host.get_by_role("button", name="I agree")).to_have_attribute("aria-pressed", "true")
    phones.look(host, "lobby")
    tap(host, "Start the game")
    host.locator(".numbers button").first.click()
    tap(host, "Seal")
    expect(host.get_by_text(MARKUP).first).to_be_attached()
