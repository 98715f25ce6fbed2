"""Who can get a name, the chair or a seat, and with whose consent."""

import json
import re
import time

import pytest
from websockets.exceptions import ConnectionClosed

from johnville.table.rooms import commands as do
from johnville.table.rooms import limits

from support.table.rooms import sheet
from support.table.wire import server_thread


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "RETURN_SECONDS", 0)


def table(wire, way, *names, starts=True):
    host = wire.host("john", way)
    players = [wire.join(host.code, name) for name in names]
    host.do(do.AddBot(name="Rex"))
    host.do(do.AddBot(name="Pip"))
    for player in players if way == "phones" else ():
        person = player.you["id"]
        player.do(do.WriteSheet(person=person, sheet=sheet(f"Secret {person}")))
    if starts:
        host.do(do.Start())
    return host, *players


def vanish(wire, *clients):
    watcher = wire.client(clients[0].code)
    for client in clients:
        client.socket.close()
    gone = {x.you["id"] for x in clients}
    while any(
        x["online"] for x in (watcher.room["host"], *watcher.room["seats"]) if x["id"] in gone
    ):
        watcher.listen()


def answer(client, agrees=True):
    [petition] = client.catch_up().latest["petitions"]
    client.do(do.AnswerPetition(petition=petition["id"], agrees=agrees))


def printed_pin(caplog):
    return re.search(r"\d{4} \d{4}$", caplog.messages[-1])[0]


class NewPhone:
    def __init__(self, wire, claimed):
        self._wire, self._path = wire, f"/api/rooms/{claimed.code}"
        _, text = wire.request(f"{self._path}/claims", {"person": claimed.you["id"]})
        self.code, self.token = claimed.code, json.loads(text)["token"]

    def step(self, **step):
        _, text = self._wire.request(f"{self._path}/claim", step, **{"X-Seat-Token": self.token})
        return json.loads(text)

    @property
    def is_in(self):
        return self.step()["is_granted"]

    def sit_down(self):
        return self._wire.client(self.code, self.token)


def test_the_gm_lets_a_player_back_in_for_good_and_the_old_phone_is_shut_out(tmp_path):
    with server_thread(tmp_path) as wire:
        host, ann, bo = table(wire, "phones", "Ann", "Bo")
        phone = NewPhone(wire, ann)
        with pytest.raises(ConnectionClosed):
            phone.sit_down()
        [petition] = host.catch_up().latest["petitions"]
        assert petition["mark"] == phone.step()["petition"]["mark"]
        assert bo.catch_up().latest["petitions"] == []
        assert "no longer open" in bo.try_to(
            do.AnswerPetition(petition=petition["id"], agrees=True)
        )
        answer(host)
        with pytest.raises(ConnectionClosed, match="another device"):
            ann.do(do.Heckle(text="Still here"))
    with server_thread(tmp_path) as wire:
        back = wire.client(phone.code, phone.token)
        assert "Secret 2" in json.dumps(back.you["card"])
        assert back.lines[-1]["text"] == "Ann goes on from another device."


def test_a_rival_alone_cannot_let_anybody_into_a_seat_or_the_gms_chair(wire):
    for way in ("auto", "phones"):
        host, ann, bo, cy = table(wire, way, "Ann", "Bo", "Cy")
        owner, rival = (ann, host) if way == "auto" else (host, ann)
        vanish(wire, owner, bo)
        phone = NewPhone(wire, owner)
        answer(rival)
        assert not phone.is_in
        answer(cy)
        assert phone.sit_down().you["id"] == owner.you["id"]


def test_a_lone_rival_is_not_asked_even_with_a_second_device_in_a_bots_seat(wire, caplog):
    host, ann = table(wire, "auto", "Ann")
    accomplice = wire.join(host.code, "Accomplice")
    host.do(do.GiveSeat(person=accomplice.you["id"], seat=2))
    vanish(wire, ann)
    phone = NewPhone(wire, ann)
    for rival in (host, accomplice):
        agreeing = do.AnswerPetition(petition=phone.step()["petition"]["id"], agrees=True)
        assert "no longer open" in rival.try_to(agreeing)
    assert phone.step(pin=printed_pin(caplog))["is_granted"]


def test_a_player_who_is_there_can_agree_alone(wire):
    _, ann = table(wire, "auto", "Ann")
    phone = NewPhone(wire, ann)
    assert not phone.is_in
    with pytest.raises(ConnectionClosed, match="another device"):
        answer(ann)
    assert phone.is_in


def test_a_phone_that_has_only_just_gone_is_waited_for(wire, monkeypatch):
    monkeypatch.setattr(limits, "RETURN_SECONDS", 60)
    host, ann, bo, cy = table(wire, "auto", "Ann", "Bo", "Cy")
    vanish(wire, ann, cy)
    phone = NewPhone(wire, ann)
    answer(host)
    answer(bo)
    assert phone.step()["petition"]["seconds"] > 50
    answer(wire.client(ann.code, ann.token), agrees=False)
    assert phone.step()["petition"]["refused_by"] == "Ann"


@pytest.mark.parametrize("way", ["auto", "paper", "phones"])
def test_with_nobody_to_ask_only_the_servers_number_lets_the_host_back_in(wire, way, caplog):
    [host] = table(wire, way)
    vanish(wire, host)
    stranger = wire.join(host.code, "Stranger")
    stranger.do(do.AskForChair())
    guesser = NewPhone(wire, host)
    for _ in range(limits.PIN_TRIES):
        assert "not the number" in guesser.step(pin="0")["error"]
    assert "Too many" in guesser.step(pin=printed_pin(caplog))["error"]
    assert (guesser.is_in, stranger.catch_up().you["is_host"]) == (False, False)
    phone = NewPhone(wire, host)
    assert printed_pin(caplog).replace(" ", "") not in json.dumps(phone.step())
    assert phone.step(pin=printed_pin(caplog))["is_granted"]
    assert phone.sit_down().you["is_host"]


def test_a_veto_stops_the_vote_but_not_the_servers_number(wire, caplog):
    host, ann, bo = table(wire, "phones", "Ann", "Bo")
    vanish(wire, host)
    ann.do(do.AskForChair())
    answer(bo, agrees=False)
    [petition] = ann.catch_up().latest["petitions"]
    assert (petition["refused_by"], ann.you["is_host"]) == ("Bo", False)
    ann.do(do.AnswerPetition(petition=petition["id"], pin=printed_pin(caplog)))
    assert ann.you["is_host"]


def test_a_player_who_becomes_gm_stops_playing_and_can_hand_the_chair_back(wire):
    host, ann, bo = table(wire, "phones", "Ann", "Bo")
    vanish(wire, host)
    ann.do(do.AskForChair())
    assert "Secret 3" not in "".join(ann.heard)
    answer(bo)
    assert (ann.catch_up().you["seat"], ann.room["seats"][0]["kind"]) == (None, "bot")
    assert "Secret 3" in json.dumps(ann.you["cards"])
    assert ann.room["play"]["deciding"] == [1]
    back = wire.client(host.code, host.token)
    assert "cards" not in back.you
    ann.do(do.HandOver(person=back.you["id"]))
    assert "cards" in back.catch_up().you
    assert "cards" not in ann.you


def test_with_no_gm_taking_over_shows_nothing_and_needs_only_the_host_gone(wire):
    host, ann, _ = table(wire, "auto", "Ann", "Bo")
    ann.do(do.AskForChair())
    assert not ann.you["is_host"]
    vanish(wire, host)
    while not ann.you["is_host"]:
        ann.listen()
    ann.do(do.StepAway(person=host.you["id"], away=True))
    assert (ann.you["seat"], "cards" in ann.you) == (1, False)


def test_in_a_lobby_a_new_gm_gets_only_the_sheets_whose_writers_agreed(wire):
    host, ann, bo, cy = table(wire, "phones", "Ann", "Bo", "Cy", starts=False)
    host.do(do.SendBack(person=cy.you["id"]))
    vanish(wire, host, cy)
    ann.do(do.AskForChair())
    answer(bo)
    heard = "".join(ann.catch_up().heard)
    assert ("Secret 3" in heard, "Secret 4" in heard) == (True, False)
    written = [x["name"] for x in bo.room["seats"] if x["has_sheet"]]
    assert (bo.room["host"]["name"], written) == ("Ann", ["Bo"])
    assert bo.you["sheet_read_by"] == ["Host"]


def test_consent_given_in_a_lobby_does_not_reach_into_a_game(wire):
    host, ann, bo = table(wire, "phones", "Ann", "Bo", starts=False)
    phone = NewPhone(wire, host)
    answer(ann)
    answer(bo)
    host.do(do.Start())
    assert phone.step() == {"is_granted": False, "petition": None}


@pytest.mark.parametrize("ousting", [do.StepAway(person=2, away=True), do.Kick(person=2)])
def test_a_host_who_plays_cannot_seat_an_accomplice_in_a_rivals_place_alone(wire, ousting):
    host, ann, bo = table(wire, "auto", "Ann", "Bo")
    vanish(wire, ann)
    late = wire.join(host.code, "Late")
    host.do(ousting)
    host.do(do.GiveSeat(person=late.you["id"], seat=1))
    assert late.catch_up().you["seat"] is None
    answer(bo)
    assert late.catch_up().you["seat"] == 1


def test_leaving_gives_a_seat_to_a_bot_and_a_room_to_whoever_asks(wire):
    host, ann, bo = table(wire, "auto", "Ann", "Bo")
    for leaver in (bo, host):
        wire.request(f"/api/rooms/{host.code}/leave", {}, **{"X-Seat-Token": leaver.token})
        with pytest.raises(ConnectionClosed, match="You have left"):
            leaver.catch_up()
    ann.do(do.AskForChair())
    assert [x["kind"] for x in ann.room["seats"][:3]] == ["bot", "phone", "bot"]
    assert (ann.you["is_host"], ann.room["play"]["deciding"]) == (True, [1])


def test_a_request_lapses(wire, monkeypatch):
    _, ann = table(wire, "phones", "Ann")
    phones = [NewPhone(wire, ann) for _ in range(limits.MAX_CLAIMS + 1)]
    assert [bool(x.step()["petition"]) for x in phones[:2]] == [False, True]
    monkeypatch.setattr(limits, "PETITION_SECONDS", 0.01)
    time.sleep(0.02)
    assert phones[-1].step()["petition"] is None


@pytest.mark.parametrize("command", [do.Rekey(person=1, token_hash="x"), do.TakeOver(person=2)])
def test_a_page_cannot_grant_itself_anything(wire, command):
    _, ann = table(wire, "phones", "Ann")
    assert "Unknown command" in ann.try_to(command)
    assert "Only the host" in ann.try_to(do.HandOver(person=2))
