"""The lobby's menu of the server's own agents."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from johnville.table.bots.guests import Guests

from support.table.phones import tap
from support.table.wire import server_thread

AGENT = "support.entrants:raises"


@pytest.fixture
def wire(tmp_path, hurried):
    with (
        closing(Guests.loaded([AGENT], ["john"], 60)) as guests,
        server_thread(tmp_path, guests=guests) as running,
    ):
        yield running


def test_a_host_seats_an_agent_and_is_told_when_it_fails(phones):
    host = phones.host("john", "auto")
    host.locator(".person select").select_option(f"Agent: {AGENT}")
    expect(host.locator(".person small").last).to_contain_text(AGENT)
    tap(host, "Start the game")
    expect(host.get_by_text(f"the agent {AGENT} failed").first).to_be_visible()
