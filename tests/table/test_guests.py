"""The agents that `--agent` names, at the table."""

import asyncio
import json
import random
from concurrent.futures import Future
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from johnville import GAMES
from johnville.agents.catalogue import adopt
from johnville.agents.lineup import play_games
from johnville.agents.readable import has_memory, observed_by, reads_views
from johnville.engine.errors import JohnvilleError
from johnville.engine.moves import Answer, CallTime
from johnville.table import views
from johnville.table.bots import recall
from johnville.table.bots.controller import BotController
from johnville.table.bots.guest_seat import GuestSeat
from johnville.table.bots.guests import Guests, labels_of
from johnville.table.games import table_game
from johnville.table.live.hub import Hub, admit
from johnville.table.rooms import commands as do
from johnville.table.storage.store import Store

from support.recurrent import Hasher
from support.runs import untrained
from support.table.rooms import HOST, Evening, any_answer, any_ruling, ends_game, sheet

REX = 2


class NearGuest:
    """A `Guest` and its process in one, which answers at once and notes what it is shown."""

    seconds, searches = 60, False

    def __init__(self, player):
        self.agent, self.steps = adopt(player, "it"), []
        self.reads_views, self.has_memory = reads_views([self.agent]), has_memory(self.agent)
        self.observes, self.reseed = observed_by(self.agent), lambda seed: None

    def __getattr__(self, name):
        return getattr(self.agent, name)

    def ask(self, question):
        answer = Future()
        answer.set_result(question(self))
        return answer

    def step(self, observation, action_mask, memory):
        actions, after = self.agent.step(observation, action_mask, memory.copy())
        self.steps.append((observation[0], after[0].tolist()))
        return actions, after


def seat_guest(evening, guest):
    evening.bots = BotController(evening.chance, guests=SimpleNamespace(of=lambda _: {"x": guest}))
    for person in evening.room.seats:
        if person.kind == "bot":
            evening.apply(HOST, do.UseAgent(person=person.id, agent="x"))


def decisions(evening, moves):
    """Plays on at random, and yields each guest's seat just after it has been asked."""
    for _ in range(moves):
        play, bots = evening.play, evening.bots
        if play.game.is_over:
            return
        if not (due := bots.due_guests(play)):
            actor, command = evening.any_move()
            if not ends_game(command):
                evening.apply(actor, command)
        elif choice := bots.ask_guest(play, due[0]):
            yield due[0]
            evening.apply(None, do.BotMove(move=bots.move_for(play, due[0], choice.result())))
        else:
            evening.apply(None, bots.move_of(play, due[0]))


@pytest.mark.parametrize("kind", ["features", "history", "both"])
def test_with_no_gm_it_plays_the_very_game_that_it_would_in_the_arena(game, kind):
    evening = Evening(game, "auto", humans=1, bots=3, seed=4)
    guest, play = NearGuest(Hasher(kind)), evening.play
    seats = [GuestSeat(guest, seat) for seat in range(4)]
    while not play.game.is_over:
        seat = play.game.waiting[0]
        play.apply(Answer(seat=seat, choice=seats[seat].choice(play, 0).result()))
    arena = play_games(play.config.changed({"record": True}), [guest.agent] * 4, 1, seed=4)
    assert play.game.events == [x for x in arena.record(0).events if x["event"] != "moves"]


@pytest.mark.parametrize("kind", ["features", "both"])
@pytest.mark.parametrize("way", ["auto", "phones"])
def test_its_memory_is_what_a_newcomer_to_the_restarted_room_would_have(game, way, kind):
    evening, guest = Evening(game, way, humans=1, bots=2, seed=1), NearGuest(Hasher(kind))
    seat_guest(evening, guest)
    compared = 0
    for turn, seat in enumerate(decisions(evening, 150)):
        if turn % 5 == 0 and len(evening.game.offered(seat)) > 1:
            newcomer = NearGuest(Hasher(kind))
            GuestSeat(newcomer, seat).choice(evening.replayed().play, 0)
            assert newcomer.steps[-1][1] == guest.steps[-1][1]
            compared = max(compared, len(newcomer.steps))
    assert compared > 3
    assert way == "auto" or any(x.command["do"] in ("undo", "mend") for x in evening.log)


def test_it_reads_each_row_once_and_forgets_what_a_mend_takes_back():
    evening, guest = Evening("john", "paper", humans=1, bots=1), NearGuest(Hasher())
    seat_guest(evening, guest)
    asked = decisions(evening, 400)
    while not evening.events("roll") or len(evening.game.offered(1)) < 2:
        next(asked)
    assert [count for _, (_, count) in guest.steps] == list(range(1, len(guest.steps) + 1))
    before, [bid] = guest.steps[-1][1], [x for x in evening.game.log[1:3] if x.move.seat == 0]
    other = bid.move.model_copy(update={"choice": bid.move.choice + 4})
    evening.apply(HOST, do.Mend(turn=evening.play.turn, entry=bid.number, move=other, rewinds=True))
    next(x for x in decisions(evening, 400) if len(evening.game.offered(x)) > 1)
    newcomer = NearGuest(Hasher())
    GuestSeat(newcomer, 1).choice(evening.play, 0)
    assert before != guest.steps[-1][1] == newcomer.steps[-1][1]


def test_after_an_undo_only_the_latest_entries_are_followed_again(game, monkeypatch):
    evening, guest = Evening(game, humans=2, bots=1, seed=2), NearGuest(Hasher())
    seat_guest(evening, guest)
    seat, newcomer, followed = GuestSeat(guest, 2), NearGuest(Hasher()), []
    for _ in decisions(evening, 400):
        if len(evening.game.log) > 50 and len(evening.game.offered(2)) > 1:
            break
    seat.choice(evening.play, 0)
    evening.rule(CallTime)
    evening.undo()
    follow = recall._HostedRecall._follow
    monkeypatch.setattr(recall._HostedRecall, "_follow", lambda *x: followed.append(follow(*x)))
    seat.choice(evening.play, 0)
    assert len(followed) <= 16
    GuestSeat(newcomer, 2).choice(evening.play, 0)
    assert len(followed) > 50
    assert guest.steps[-1][1] == newcomer.steps[-1][1]


def test_under_a_human_gm_its_history_holds_every_roll_and_auction_in_the_settings_numbers(game):
    evening, guest = Evening(game, humans=2, bots=1, seed=2), NearGuest(Hasher())
    seat_guest(evening, guest)
    asked, newcomer = decisions(evening, 400), NearGuest(Hasher())
    while len(evening.game.events) < 35 or not newcomer.steps:
        next(asked)
        if len(evening.game.events) >= 35:
            GuestSeat(newcomer, 2).choice(evening.play, 0)
    told, rows = evening.game.events, np.array([observation for observation, _ in newcomer.steps])
    seen, kinds = evening.play.config.game.history.named(rows), table_game(game).retelling.kinds
    assert seen.head.first.tolist() == [1] + [0] * (len(rows) - 1)
    read = [
        {"event": kinds[kind].name, **dict(zip(kinds[kind].values, values, strict=False))}
        for kind, values in seen.events.ravel().tolist()
        if kind
    ]
    listed = list(getattr(evening.game.scenario, "abilities", ()))

    def gist(events):
        kept = [x for x in events if x["event"] in ("roll", "job", "control", "initiative")]
        return [[x.get(key) for key in ("seat", "die", "winner", "first", "ability")] for x in kept]

    numbered = [
        [*x[:-1], listed.index(x[-1]) if x[-1] in listed else x[-1] and len(listed)]
        for x in gist(told)
    ]
    assert gist(read) == numbered
    assert len(numbered) > 3


def shown_under_a_gm(rivals_obsession, player, level=1):
    sheets = [sheet(rivals_obsession, level)]
    evening, shown = Evening("john", humans=1, bots=1, sheets=sheets), []
    guest = NearGuest(player or (lambda view, legal: shown.append(repr(vars(view))) or legal[0]))
    GuestSeat(guest, 1).choice(evening.play, 0)
    return evening.sheet(1), shown or [x.tolist() for x, _ in guest.steps]


@pytest.mark.parametrize("player", [None, Hasher("both")], ids=["view", "arrays"])
def test_a_rivals_written_obsession_shows_in_nothing_even_if_it_is_shared(player):
    own, shown = shown_under_a_gm("Lick every lamp post", player)
    rivals = Evening("john", humans=1, bots=1, sheets=[sheet(own.obsession, own.level)])
    assert rivals.game.sheets[0].numbers == rivals.game.sheets[1].numbers
    assert shown
    assert "lamp post" not in repr(shown)
    assert shown == shown_under_a_gm(own.obsession, player, own.level)[1]


def test_a_view_under_a_human_boss_has_the_jobs_that_the_legal_actions_name():
    seen = []

    def choose(view, legal):
        assert view.observation is not None
        if view.phase == "acting":
            seen.append((len(view.encounter.jobs), len(legal) - 1, view.events))
        return legal[-1]

    evening = Evening("internville", humans=1, bots=2)
    seat_guest(evening, NearGuest(choose))
    list(decisions(evening, 80))
    assert seen
    assert all(jobs == offered and events for jobs, offered, events in seen)


def test_labels_tell_agents_apart_and_show_no_more():
    names = ["/home/me/runs/first", "a/final", "b/final", "bot:choose", "llm:big@http://k@host/v1"]
    labels = ["first", "a/final", "b/final", "bot:choose", "llm:big"]
    assert labels_of(names) == dict(zip(names, labels, strict=True))


def start(hub, game, way, label):
    live = hub.open_room(game, way)
    admit(live, "Host")
    for name in ("Rex", "Pip"):
        live.submit(HOST, do.AddBot(name=name))
    if label:
        live.submit(HOST, do.UseAgent(person=REX, agent=label))
    live.submit(HOST, do.Start())
    return live


async def play_on(live, moves):
    play, chance = live.room.play, random.Random(0)
    for _ in range(moves):
        async with asyncio.timeout(60):
            while play.due_bots():
                await asyncio.sleep(0.002)
        you = views.private_view(live.room, live.room.host)
        if you["prompts"]:
            live.submit(HOST, any_answer(play.turn, you["prompts"][0], chance))
        elif "console" in you and not ends_game(x := any_ruling(play.turn, you["console"], chance)):
            live.submit(HOST, x)


def hosts_screen(live):
    screen = live.audience.attach(live.room.host)
    return json.loads(live.update_for(screen))


def test_a_server_offers_its_agents_and_another_opens_the_room_without_them(tmp_path, caplog):
    untrained("john").save(tmp_path / "mine.safetensors")
    path = str(tmp_path / "mine.safetensors")

    async def with_them(guests):
        with closing(Hub(Store(tmp_path / "rooms"), 0, 0, guests=guests)) as hub:
            for way in ("phones", "auto"):
                live = start(hub, "john", way, "mine.safetensors")
                await play_on(live, 4)
                assert hosts_screen(live)["trouble"] is None
            rex = hosts_screen(live)["room"]["seats"][1]
            assert [rex["agent"]] == rex["agents"] == ["mine.safetensors"]
            for label in (path[-100:], "support.entrants:passive", "champion"):
                with pytest.raises(JohnvilleError, match="does not offer that agent"):
                    live.submit(HOST, do.UseAgent(person=REX, agent=label))
            return live.code

    async def without(code):
        with closing(Hub(Store(tmp_path / "rooms"), 0)) as hub:
            live = await hub.room(code)
            await play_on(live, 1)
            return hosts_screen(live)["trouble"]

    with closing(Guests.loaded([path], GAMES, 60)) as guests:
        assert not guests.of("internville")
        code = asyncio.run(with_them(guests))
    assert not caplog.records
    assert "A bot stands in for Rex: this server does not offer" in asyncio.run(without(code))


def test_a_slow_or_failing_agent_holds_up_only_its_own_turn(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("MOOD_FILE", str(mood := tmp_path / "mood"))

    async def evening(guests):
        [guest] = guests.of("john").values()
        with closing(Hub(Store(tmp_path / "rooms"), 0, 0, guests=guests)) as hub:

            async def notice_when(feeling, seconds=60):
                mood.write_text(feeling)
                guest.seconds, live = seconds, start(hub, "john", "auto", guest.label)
                await play_on(live, 1)
                return hosts_screen(live)["trouble"]

            mood.write_text("stuck")
            held = start(hub, "john", "auto", guest.label)
            await play_on(start(hub, "john", "auto", None), 10)
            held.submit(HOST, do.Answer(turn=held.room.play.turn, seat=0, value=0))
            assert held.room.play.game.waiting == [1]
            assert "Moody gave no move in 0.1 seconds." in await notice_when("stuck", 0.1)
            mood.write_text("fine")
            await play_on(held, 1)
            held.close()
            for feeling in ("raises", "illegal", "dies"):
                notice = await notice_when(feeling)
                assert notice.endswith("Moody failed. The server's log says why.")
            assert await notice_when("fine") is None

    with closing(Guests.loaded(["support.recurrent:Moody"], ["john"], 60)) as guests:
        asyncio.run(evening(guests))
    for fault in ("raised KeyError: 'a secret'", "wait is not legal", "with status 3"):
        assert fault in caplog.text
