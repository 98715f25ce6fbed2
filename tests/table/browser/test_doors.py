"""Double taps, lost lines, lost phones and lost hosts, and the ways into a room."""

import http.client
import io
import ssl
from contextlib import closing

import pytest
import segno
from playwright.sync_api import expect

from johnville.engine.john.hosted.moves import CloseDeed
from johnville.engine.moves import Scene
from johnville.table.rooms import commands as do
from johnville.table.rooms import limits
from johnville.table.web.public_url import PublicUrl

from support.table.phones import Phones, tap
from support.table.proxy import HOST_NAME, free_port, nginx
from support.table.relay import Relay
from support.table.rooms import sheet
from support.table.wire import server_thread

SMALL = {"width": 375, "height": 553}


@pytest.fixture
def relayed(browser, wire):
    with Relay(wire.port) as relay, closing(Phones(browser, relay.url, "relayed")) as phones:
        yield relay, phones
    assert phones.complaints == []


def sit(phones, client, **device):
    """Move a client of the wire into a browser."""
    page = phones.open(f"/r/{client.code}", SMALL, token=(client.code, client.token), **device)
    client.socket.close()
    page.locator(".lobby, .game").wait_for()
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def double_tap(page, control, then):
    """The second tap lands beside the first, once `then` shows that the page has moved on."""
    page.clock.run_for(500)
    control.hover()
    box = control.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(x, y)
    then.wait_for()
    page.clock.run_for(300)
    page.touchscreen.tap(x + 6, y - 5)


def test_a_double_tap_does_one_thing_and_a_quick_tap_elsewhere_works(phones, wire):
    host = wire.host("john", "paper")
    for command in (do.AddBot(name="Rex"), do.AddPlayer(name="Ann"), do.AddPlayer(name="Bo")):
        host.do(command)
    watcher = wire.client(host.code)
    page = sit(phones, host, is_hasty=False, has_touch=True, stops_clock=True)

    double_tap(page, button(page, "Remove Rex"), page.get_by_text("At the table (2)"))
    expect(page.locator("dialog")).to_have_count(0)
    double_tap(page, button(page, "Remove Ann"), page.locator("dialog"))
    phones.look(page, "removing")
    double_tap(page, button(page, "Not yet"), page.locator("body:not(:has(dialog))"))
    assert [x["name"] for x in watcher.catch_up().room["seats"]] == ["Ann", "Bo"]
    assert watcher.room["play"] is None

    double_tap(page, button(page, "Start the game"), page.locator(".prompt"))
    expect(page.locator(".numbers [aria-pressed=true]")).to_have_count(0)
    page.clock.run_for(500)
    for row in page.locator(".numbers").all():
        row.get_by_role("button").nth(2).tap(timeout=3000)
    heading = page.locator(".dock h2")
    double_tap(page, button(page, "Reveal the bids"), heading.filter(has_text="Ann"))
    double_tap(page, button(page, "Die: 3"), heading.filter(has_text="Bo"))
    assert watcher.catch_up().turn == 2

    page.clock.run_for(500)
    button(page, "Die: 3").press("Enter")
    heading.filter(has_text="Ann").wait_for()
    page.keyboard.press("Enter")
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    assert watcher.catch_up().turn == 3


def test_start_asks_about_a_sheet_that_is_being_typed_and_keeps_it(phones, wire):
    host = wire.host()
    host.do(do.AddBot(name="Rex"))
    ann = sit(phones, wire.join(host.code, "Ann"))
    tap(ann, "Write my sheet")
    ann.locator("[name=obsession]").first.fill("Zeppel")
    while not host.latest["writers"]:
        host.listen()
    assert "still being written by Ann" in host.try_to(do.Start())
    gm = sit(phones, host)
    tap(gm, "Start the game")
    phones.look(gm, "still writing")
    tap(gm, "Start anyway")
    expect(ann.locator("#toast")).to_contain_text("kept for the next one")
    for label in ("End game", "End it", "Next game"):
        tap(gm, label)
    tap(ann, "Write my sheet")
    expect(ann.locator("[name=obsession]").first).to_have_value("Zeppel")


def test_a_silent_or_cut_line_is_noticed_and_no_tap_is_lost(relayed, wire):
    relay, phones = relayed
    host = wire.host()
    page, watcher = sit(phones, host, stops_clock=True), wire.client(host.code)
    notice, bots = page.locator("#notice"), page.locator(".person select")

    relay.silence()
    tap(page, "Add a bot")
    page.clock.run_for(1800)
    expect(notice).to_contain_text("Your move is kept")
    page.clock.run_for(1500)
    expect(bots).to_have_count(1)

    # A phone's timers stop while it sleeps.
    relay.silence()
    wire.client(host.code, host.token).do(do.AddBot(name="Zed"))
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 60)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(bots).to_have_count(2)

    relay.cut()
    expect(notice).to_contain_text("Reconnecting")
    page.get_by_role("combobox", name="Bid timer").select_option("30 seconds")
    page.get_by_role("combobox", name="Expected length").select_option(index=0)
    page.get_by_role("combobox", name="Way to play").select_option("No GM")
    phones.look(page, "reconnecting")
    relay.mend()
    page.clock.run_for(1100)
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    lobby = watcher.catch_up().room["lobby"]
    assert (lobby["settings"]["timer"], lobby["settings"]["length"]) == (
        30,
        lobby["lengths"][0]["value"],
    )
    assert watcher.room["way"] == "auto"
    expect(notice).to_be_empty()


def test_a_new_phone_gets_its_seat_back_and_a_player_takes_over_from_a_gm_who_has_gone(
    phones, wire, monkeypatch
):
    monkeypatch.setattr(limits, "RETURN_SECONDS", 0)
    host = wire.host()
    old_phone, bo = (wire.join(host.code, name) for name in ("Ann", "Bo"))
    host.do(do.Start())
    gm = sit(phones, host, stops_clock=True)
    old_phone.socket.close()
    gm.locator(".card", has_text="offline").wait_for(state="attached")
    gm.clock.run_for(3100)
    expect(gm.locator(".alerts")).to_contain_text("Ann is offline")
    phones.look(gm, "player gone")

    ann = phones.open(f"/r/{host.code}", SMALL)
    ann.get_by_label("Your name").fill("ann")
    phones.look(ann, "room door")
    tap(ann, "Join")
    button(ann, "That's me").click()
    mark = ann.locator(".mark").inner_text()
    phones.look(ann, "claiming")
    tap(gm, "Answer")
    expect(gm.locator(".mark")).to_have_text(mark)
    phones.look(gm, "asked")
    tap(gm, "Agree")
    ann.locator(".own", has_text="Obsession").wait_for(state="attached")

    ann.clock.install()
    seals_top = button(ann, "Seal").bounding_box()["y"]
    gm.close()
    while bo.room["host"]["online"]:
        bo.listen()
    ann.clock.fast_forward(3100)
    expect(ann.locator(".alerts")).to_contain_text("is offline")
    assert button(ann, "Seal").bounding_box()["y"] <= seals_top + 1
    ann.locator(".alerts").get_by_role("button", name="Take over").click()
    tap(ann, "Ask")
    expect(ann.locator("dialog")).to_contain_text("Waiting for Bo")
    phones.look(ann, "asking")
    [petition] = bo.catch_up().latest["petitions"]
    bo.do(do.AnswerPetition(petition=petition["id"], agrees=True))
    expect(button(ann, "End game")).to_be_visible()
    expect(ann.locator("dialog")).to_have_count(0)
    expect(ann.locator(".own")).to_be_hidden()


def test_a_voice_with_no_willpower_taps_nothing_and_a_resting_seat_is_not_given_unasked(
    phones, wire
):
    host = wire.host("john", "phones")
    ann, bo = (wire.join(host.code, name) for name in ("Ann", "Bo"))
    ann.do(do.WriteSheet(person=2, sheet=sheet("Kites", 1, ("A", "B", "C"))))
    host.do(do.Start())
    ann.do(do.Answer(turn=0, seat=0, value=7))
    bo.do(do.Answer(turn=0, seat=1, value=0))
    for move in (Scene(), CloseDeed(hurt=True)):
        host.do(do.Rule(turn=host.catch_up().turn, move=move))
    page = sit(phones, ann)
    expect(page.locator(".own")).to_contain_text("you bid 0", timeout=15_000)

    host.do(do.StepAway(person=2, away=True))
    late = wire.join(host.code, "Late")
    gm = sit(phones, host)
    tap(gm, "Room")
    gm.get_by_role("combobox", name="Give Late a seat").select_option("Ann's seat")
    expect(button(gm, "Give it away")).to_be_visible()
    assert late.catch_up().you["seat"] is None
    tap(gm, "Give it away")
    expect(page.locator(".brand")).to_contain_text("The host has removed you.")


def test_a_former_gm_gets_a_seat_only_after_a_warning(phones, wire):
    host = wire.host("john", "phones")
    ann, bo = (wire.join(host.code, name) for name in ("Ann", "Bo"))
    host.do(do.AddBot(name="Rex"))
    host.do(do.Start())
    host.do(do.HandOver(person=ann.you["id"]))
    gm = sit(phones, ann)
    tap(gm, "Room")
    gm.get_by_role("combobox", name="Give Host a seat").select_option("Rex's seat")
    expect(gm.get_by_text("Host was the GM, and has seen the players' secrets.")).to_be_visible()
    assert host.catch_up().you["seat"] is None
    tap(gm, "Give it away")
    while not any("was the GM" in line["text"] for line in bo.lines):
        bo.listen()
    assert host.catch_up().you["seat"] == 2


def test_friends_get_in_through_an_https_proxy(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOOR_KNOCKS", limits.Rate(4, 0))
    port = free_port()
    url = f"https://{HOST_NAME}:{port}"
    with (
        server_thread(tmp_path, public=PublicUrl.parsed(url)) as wire,
        nginx(tmp_path, port, wire.port),
        closing(Phones(browser, url, "proxied")) as phones,
    ):
        host = wire.host()
        address = f"{url}/r/{host.code}"
        assert "Too many tries" in [guess_from_next_door(port, x) for x in range(5)][-1]

        page = phones.open(f"/{host.code.lower()}/", SMALL, ignore_https_errors=True)
        page.get_by_label("Your name").fill("Ann")
        tap(page, "Join")
        expect(page.locator(".address")).to_have_text(address)
        host.do(do.AddBot(name="Rex"))
        expect(page.locator(".people")).to_contain_text("Rex")
        qr = io.BytesIO()
        segno.make_qr(address).save(qr, kind="svg", omitsize=True, light="white", border=3)
        assert wire.request(f"/api/rooms/{host.code}/qr.svg")[1] == qr.getvalue().decode()

        page.goto(f"{url}/no/such/page")
        expect(page.locator(".fault")).to_have_text("There is nothing at that address.")
        expect(page.locator(".rooms")).to_contain_text("Everyone is John, as Ann")
        expect(button(page, "Find the room")).to_be_in_viewport(ratio=1)
        phones.look(page, "front door")
        tap(page, f"Leave room {host.code}")
        tap(page, "Leave")
        expect(page.locator(".rooms")).to_be_hidden()
        assert [x["name"] for x in host.catch_up().room["seats"]] == ["Rex"]
        page.get_by_label("Got a room code?").fill(f"Join us: <{address}/>.")
        tap(page, "Find the room")
        expect(page.get_by_role("heading", name=f"Room {host.code}")).to_be_visible()
    assert phones.complaints == []


def guess_from_next_door(port, forgery):
    """A wrong code from another address, which claims to be a new one each time."""
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    options = {"source_address": ("127.0.0.2", 0), "context": trusting}
    with closing(http.client.HTTPSConnection("127.0.0.1", port, **options)) as link:
        headers = {"Host": HOST_NAME, "X-Forwarded-For": f"192.0.2.{forgery}"}
        link.request("GET", "/api/rooms/AAAAA", headers=headers)
        return link.getresponse().read().decode()
