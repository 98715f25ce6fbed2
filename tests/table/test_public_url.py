"""A server behind a tunnel or a proxy. tests/table/browser puts a real one in front."""

import http.client
import json

import pytest

from johnville.engine.errors import JohnvilleError
from johnville.table.rooms import limits
from johnville.table.web.public_url import PublicUrl
from johnville.table.web.server import LOOPBACK

from support.table.wire import server_thread

PUBLIC = "https://games.example.org:8443"


@pytest.fixture
def proxied(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOOR_KNOCKS", limits.Rate(3, 0))
    monkeypatch.setattr(limits, "PROXIED_KNOCKS", limits.Rate(8, 0))
    with server_thread(tmp_path, public=PublicUrl.parsed(PUBLIC)) as running:
        yield running


def guesses_allowed(wire, senders, peer=LOOPBACK):
    allowed = 0
    for sender in senders:
        link = http.client.HTTPConnection(LOOPBACK, wire.port, source_address=(peer, 0))
        link.request("GET", "/api/rooms/AAAAA", headers={"X-Forwarded-For": sender})
        allowed += b"No room" in link.getresponse().read()
        link.close()
    return allowed


@pytest.mark.parametrize(
    ("text", "origin"),
    [
        ("HTTPS://Games.Example.org:443/", "https://games.example.org"),
        ("http://bücher.example:8080", "http://xn--bcher-kva.example:8080"),
        ("https://[2001:DB8::1]", "https://[2001:db8::1]"),
    ],
)
def test_the_address_is_spelt_as_a_browser_will(text, origin):
    assert PublicUrl.parsed(text).origin == origin


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        *(
            (x, "no http or https")
            for x in ("", "example.org", "ftp://a.org", "https://", "http:a")
        ),
        *((x, "no http or https") for x in ("https://a.org:99999", "https://a b.org")),
        ("https://me:hunter2@a.org", "password"),
        ("https://a.org/games", "has a path"),
        ("https://a.org/?", "query"),
        ("https://a.org#top", "fragment"),
        ("https://*.a.org", "no one host"),
        ("http://0.0.0.0:8000", "no one host"),
        ("http://a.org:0", "port 0"),
    ],
)
def test_a_bad_address_is_refused(text, fault):
    with pytest.raises(JohnvilleError, match=fault) as refusal:
        PublicUrl.parsed(text)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "games.example.org:8443"}, 200),
        ({"Host": "games.example.org", "Origin": PUBLIC}, 200),
        ({"Origin": PUBLIC}, 200),
        ({"Host": "games.example.org", "Origin": "http://games.example.org"}, 403),
        ({"Host": "games.example.org", "Origin": "https://elsewhere.example"}, 403),
        ({"Host": "evil.games.example.org"}, 403),
        ({"Host": "elsewhere.example", "X-Forwarded-Host": "games.example.org"}, 403),
    ],
)
def test_only_its_own_name_and_pages_are_let_in(proxied, headers, status):
    assert proxied.request("/", **headers)[0] == status


def test_each_friend_has_an_allowance_and_forging_gains_a_bounded_one(proxied):
    host = proxied.host()
    assert guesses_allowed(proxied, [f"10.0.0.{x}, 192.0.2.1" for x in range(5)]) == 3
    assert guesses_allowed(proxied, [f"2001:db8::{x}" for x in range(5)]) == 3
    assert guesses_allowed(proxied, [f"192.0.2.{x}" for x in range(2, 9)]) == 2
    assert guesses_allowed(proxied, [f"10.0.0.{x}" for x in range(5)], peer="127.0.0.2") == 3
    assert guesses_allowed(proxied, ["nonsense"] * 5) == 2
    assert proxied.client(host.code, host.token).you["is_host"]
    _, text = proxied.request(f"/api/rooms/{host.code}", **{"X-Seat-Token": host.token})
    assert json.loads(text)["address"] == f"{PUBLIC}/r/{host.code}"


def test_with_no_public_url_the_header_is_not_read(wire, monkeypatch):
    monkeypatch.setattr(limits, "DOOR_KNOCKS", limits.Rate(3, 0))
    assert guesses_allowed(wire, [f"192.0.2.{x}" for x in range(5)]) == 3


def test_a_proxy_on_another_machine_is_believed_once_it_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOOR_KNOCKS", limits.Rate(3, 0))
    with server_thread(tmp_path, public=PublicUrl.parsed(PUBLIC, "127.0.0.2")) as wire:
        assert guesses_allowed(wire, [f"192.0.2.{x}" for x in range(5)], peer="127.0.0.2") == 5
