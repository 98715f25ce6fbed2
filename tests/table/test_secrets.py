"""All that reaches one player's client, captured on the wire."""

import json
import random

import pytest

from johnville.engine.internville.hosted.moves import Encounter
from johnville.engine.john.hosted.moves import CloseDeed, Roll
from johnville.engine.moves import Scene
from johnville.table.rooms import commands as do

from support.table.rooms import any_answer, any_ruling, sheet
from support.table.wire import server_thread


def play_out(clients, chance):
    host = clients[0]
    for _ in range(3000):
        if host.catch_up().room["play"]["outcome"]:
            return
        for client in clients:
            if prompts := client.catch_up().you["prompts"]:
                client.do(any_answer(client.turn, prompts[0], chance))
        console = host.catch_up().you.get("console")
        if console and console["title"]:
            ruling = any_ruling(host.turn, console, chance).as_message()
            # A Passion or Talent that applies is no secret any more.
            for secret in ("passion", "talent"):
                ruling.get("move", {}).pop(secret, None)
            host.do(ruling)
    raise AssertionError("the game did not end")


def before_the_reveal(client):
    plays = [json.loads(text)["room"]["play"] for text in client.heard]
    return [text for text, x in zip(client.heard, plays, strict=True) if not (x and x["outcome"])]


def test_a_voice_hears_no_other_sheet_or_token_in_a_whole_game(wire):
    host = wire.host("john")
    ann, bo = wire.join(host.code, "Ann"), wire.join(host.code, "Bo")
    screen = wire.client(host.code)
    host.do(do.AddBot(name="Rex"))
    ann.do(do.WriteSheet(person=2, sheet=sheet("Annish", 1, ("Annual", "Annealing"))))
    bo.do(do.WriteSheet(person=3, sheet=sheet("Zeppelins", 3, ("Zither", "Zumba", "Zoning"))))
    host.do(do.Start())
    bots_obsession = host.you["cards"][2]["facts"][0][1].split(" (")[0]
    play_out([host, ann, bo], random.Random(1))
    assert len([line for line in host.lines if line["kind"] == "control"]) > 5
    for client in (ann.catch_up(), screen.catch_up()):
        heard = before_the_reveal(client)
        for secret in ("Zeppelins", "Zither", "Zumba", "Zoning", bo.token, host.token, "seed"):
            assert secret not in "".join(heard)
        # The lobby suggests every authored obsession, the bot's among them.
        assert not [x for x in heard if bots_obsession in x and json.loads(x)["room"]["play"]]
        assert "Zeppelins" in client.heard[-1]
    assert "Annish" in "".join(before_the_reveal(ann))
    assert "Annish" not in "".join(before_the_reveal(screen))


def test_an_intern_hears_only_the_secrets_that_it_keeps_in_a_whole_game(wire):
    host = wire.host("internville")
    players = [wire.join(host.code, name) for name in ("Ann", "Bo", "Cy")]
    host.do(do.Start())
    for secret in ("Passion", "Talent"):
        for seat, keeper in enumerate(players):
            text = f"Zany {secret} from {seat}"
            keeper.do(do.Answer(turn=keeper.catch_up().turn, seat=seat, text=text))
    play_out([host, *players], random.Random(1))
    heard = "".join(before_the_reveal(players[0].catch_up()))
    assert heard.count("Zany") == heard.count("from 0") > 0
    assert "Zany Talent from 2" in players[0].heard[-1]


def states_heard_by_ann(folder, game, bos):
    """Bo has one set of secrets or the other, but does the same in public."""
    with server_thread(folder) as wire:
        host = wire.host(game)
        ann, bo = wire.join(host.code, "Ann"), wire.join(host.code, "Bo")

        def step(client, make):
            client.do(make(client.catch_up().turn))
            return {**ann.catch_up().latest, "replies": None}, ann.lines

        if game == "john":
            bo.do(do.WriteSheet(person=3, sheet=bos["sheet"]))
            script = [
                (ann, lambda turn: do.Answer(turn=turn, seat=0, value=0)),
                (bo, lambda turn: do.Answer(turn=turn, seat=1, value=1)),
                (host, lambda turn: do.Rule(turn=turn, move=Scene())),
                (host, lambda turn: do.Rule(turn=turn, move=Roll(skilled=bos["skilled"]))),
                (bo, lambda turn: do.Answer(turn=turn, seat=1, value=5)),
                (
                    host,
                    lambda turn: do.Rule(
                        turn=turn, move=CloseDeed(hurt=True, fulfilled=bos["scores"])
                    ),
                ),
            ]
        else:
            script = [
                (bo, lambda turn: do.Answer(turn=turn, seat=1, text=bos["secret"])),
                (ann, lambda turn: do.Answer(turn=turn, seat=0, value=0)),
                (bo, lambda turn: do.Answer(turn=turn, seat=1, text=bos["secret"])),
                (ann, lambda turn: do.Answer(turn=turn, seat=0, value=1)),
                (host, lambda turn: do.Rule(turn=turn, move=Encounter())),
            ]
        script += [(bo, lambda turn: do.Answer(turn=turn, seat=1, value=bos["bid"]))]
        host.do(do.Start())
        for client, make in script:
            step(client, make)
        # How many updates carry one state depends on timing, and on nothing secret.
        states = [{**json.loads(x), "replies": 0, "lines": 0, "lines_kept": 0} for x in ann.heard]
        return list(dict.fromkeys(json.dumps(x) for x in states if x["room"]["play"])), ann.lines


@pytest.mark.usefixtures("hurried")
def test_nothing_that_a_player_hears_depends_on_anothers_secrets_or_sealed_bid(game, tmp_path):
    one = {"sheet": sheet("Kites"), "skilled": True, "scores": [1], "secret": "Baking", "bid": 0}
    other = {"sheet": sheet("Moths", 3, ("Darts", "Mime", "Golf")), "skilled": False, "scores": []}
    other |= {"secret": "Bagpipes", "bid": 1}
    heard = states_heard_by_ann(tmp_path / "one", game, one)
    assert len(heard[0]) > 5
    assert heard == states_heard_by_ann(tmp_path / "other", game, other)
