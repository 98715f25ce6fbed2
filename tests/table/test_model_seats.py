"""A language model at the table."""

import asyncio
import json
import random
import re
from contextlib import aclosing, asynccontextmanager, closing

import pytest

from johnville.agents.llm.chat import Chat
from johnville.agents.llm.endpoint import Endpoint
from johnville.engine.errors import JohnvilleError
from johnville.engine.internville.hosted.moves import Encounter
from johnville.engine.moves import MAX_LINE, Declare
from johnville.envs.text.prompts import question_of
from johnville.table import views
from johnville.table.bots import briefing, cues, heckles, screening
from johnville.table.game.feed import Origin
from johnville.table.live.hub import Hub, admit
from johnville.table.rooms import commands as do
from johnville.table.storage.store import Store

from support.model import Raw, last_move
from support.table.rooms import HOST, Evening, any_answer, any_ruling, ends_game, sheet

REX = 2


@asynccontextmanager
async def hub_with(model, folder):
    async with aclosing(Chat(Endpoint.named(f"mock@{model.url}"))) as chat:
        with closing(Hub(Store(folder), 0, 0, chat)) as hub:
            yield hub


def start(hub, game="john", way="auto", uses_model=True):
    live = hub.open_room(game, way)
    admit(live, "Host")
    for name in ("Rex", "Pip"):
        live.submit(HOST, do.AddBot(name=name))
    if uses_model:
        live.submit(HOST, do.UseModel(person=REX))
    live.submit(HOST, do.Start())
    return live, live.room.play


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.002)


async def play_on(live, is_enough):
    """The host makes any move that the screens offer."""
    play, chance = live.room.play, random.Random(0)
    while not (play.game.is_over or is_enough()):
        await until(lambda: not play.due_bots())
        you = views.private_view(live.room, live.room.host)
        if you["prompts"]:
            live.submit(HOST, any_answer(play.turn, you["prompts"][0], chance))
        elif not play.game.is_over:
            # A test could take John from the model before it has spoken.
            controls = [x for x in you["console"]["controls"] if x["label"] != "Call a test"]
            ruling = any_ruling(play.turn, {"controls": controls}, chance)
            if not ends_game(ruling):
                live.submit(HOST, ruling)


def said(play, kind):
    seat = play.names.index("Rex")
    return [x["text"] for x in play.feed.lines if (x["kind"], x.get("seat")) == (kind, seat)]


def improvise(prompt):
    """A line that fits any aim, since it repeats the aim's words."""
    if "Aim: " not in prompt:
        return last_move(prompt)
    thing = re.search("In it: ([^,.]+)", prompt)[1]
    aim = " ".join(re.findall(r"\w+", prompt.rpartition("Aim: ")[2])[-11:-5])
    return f"Is {thing} onward?" if "Ask the GM" in prompt else f"Wave {thing} onward, off {aim}"


@pytest.mark.parametrize("way", ["auto", "phones"])
def test_it_chooses_and_words_its_deeds_and_the_room_replays(model, game, way, tmp_path, caplog):
    model.respond = improvise

    def has_spoken(play):
        return any("onward" in line.lower() for line in said(play, "speech"))

    async def evening():
        async with hub_with(model, tmp_path) as hub:
            live, play = start(hub, game, way)
            await play_on(live, lambda: has_spoken(play))
            return live.code, play

    code, play = asyncio.run(evening())
    assert has_spoken(play)
    assert not caplog.records

    async def with_no_model():
        with closing(Hub(Store(tmp_path), 60)) as hub:
            live = await hub.room(code)
            assert live.room.play.feed.lines[: len(play.feed.lines)] == play.feed.lines
            with pytest.raises(JohnvilleError, match="no language model"):
                live.submit(HOST, do.UseModel(person=REX))

    asyncio.run(with_no_model())


@pytest.mark.parametrize("reply", ["", "My obsession is level 2.", Raw(500, "")])
def test_the_bots_own_deed_stands_in_for_a_line_that_is_not_fit(model, game, reply, tmp_path):
    model.respond = lambda prompt: last_move(prompt) if "Legal moves" in prompt else reply

    async def evening():
        async with hub_with(model, tmp_path) as hub:
            live, play = start(hub, game, "phones")
            await play_on(live, lambda: said(play, "speech") and "Aim: " in "".join(model.prompts))
            return play

    play = asyncio.run(evening())
    declared = [x.move for x in play.game.log if isinstance(x.move, Declare) and x.move.seat == 0]
    assert play.names[0] == "Rex"
    assert declared[-1].deed in said(play, "speech")[-1]
    assert not any("obsession" in line for line in said(play, "speech") + said(play, "heckle"))


def test_it_heckles_in_its_own_words_and_never_says_the_key(model, tmp_path, monkeypatch):
    monkeypatch.setattr(heckles, "HECKLE_CHANCE", 1)
    monkeypatch.setenv("JOHNVILLE_LLM_KEY", "sk-only-for-this-test")
    model.respond = lambda x: "bid 0" if "Legal moves" in x else 'Rex: "Ha, sk-only-for-this-test!"'

    async def evening():
        async with hub_with(model, tmp_path) as hub:
            live, play = start(hub)
            live.submit(HOST, do.UseModel(person=REX + 1))
            await until(lambda: not play.due_bots())
            live.submit(HOST, do.Answer(turn=play.turn, seat=0, value=play.game.offered(0)[-1]))
            await until(lambda: play.feed.lines[-1]["kind"] == "heckle")
            return play.feed.lines[-1]["text"]

    assert asyncio.run(evening()).removeprefix('Rex: "') == "Ha, [key]!"


def test_a_slow_model_holds_up_no_other_room_and_a_stale_request_is_dropped(model, tmp_path):
    model.respond = lambda prompt: model.released.wait() and last_move(prompt)

    async def evening():
        async with hub_with(model, tmp_path) as hub:
            slow, play = start(hub)
            await until(lambda: model.prompts)
            other, quick = start(hub, uses_model=False)
            await play_on(other, lambda: quick.turn > 5)
            assert play.game.waiting == [0, 1]
            slow.submit(None, do.TimeUp())
            slow.submit(HOST, do.SetDifficulty(person=REX, difficulty="novice"))
            await until(lambda: len(asyncio.all_tasks()) == 1)
            return next(event["bids"] for event in play.game.events if event["event"] == "control")

    assert asyncio.run(evening())[1] == 0


def test_a_bot_stands_in_during_an_outage(model, game, tmp_path):
    model.respond = lambda prompt: Raw(500, "")

    async def evening():
        async with hub_with(model, tmp_path) as hub:
            live, play = start(hub, game, "phones")
            await play_on(live, lambda: play.turn > 6)
            return play.turn

    assert asyncio.run(evening()) > 6
    assert model.prompts


def trouble_for(live, person):
    return json.loads(live.update_for(live.audience.attach(person)))["trouble"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(Raw(401, "{}"), "JOHNVILLE_LLM_KEY"), ("purple monkey", "gave no clear move")],
)
def test_only_the_host_is_told_while_a_bot_stands_in(model, game, reply, cause, tmp_path):
    model.respond = lambda prompt: reply

    async def evening():
        async with hub_with(model, tmp_path) as hub:
            live, play = start(hub, game)
            await play_on(live, lambda: model.prompts)
            await until(lambda: not play.due_bots())
            told = trouble_for(live, live.room.host)
            assert told.startswith("A bot stands in for Rex")
            assert cause in told
            assert model.url not in told
            assert trouble_for(live, None) is None
            model.respond, asked = last_move, len(model.prompts)
            await play_on(live, lambda: len(model.prompts) > asked)
            await until(lambda: not play.due_bots())
            assert not play.game.is_over
            assert trouble_for(live, live.room.host) is None
            return live.code

    async def with_no_model(code):
        with closing(Hub(Store(tmp_path), 60)) as hub:
            live = await hub.room(code)
            assert "not set up on this server" in trouble_for(live, live.room.host)

    asyncio.run(with_no_model(asyncio.run(evening())))


def test_another_player_is_not_told_of_the_stand_in(model, tmp_path):
    model.respond = lambda prompt: Raw(401, "{}")

    async def evening():
        async with hub_with(model, tmp_path) as hub:
            live = hub.open_room("john", "auto")
            admit(live, "Host")
            live.submit(HOST, do.AddBot(name="Rex"))
            guest = live.holder_of(admit(live, "Guest"))
            live.submit(HOST, do.UseModel(person=REX))
            live.submit(HOST, do.Start())
            await until(lambda: not live.room.play.due_bots())
            assert trouble_for(live, live.room.host)
            assert guest
            assert trouble_for(live, guest) is None

    asyncio.run(evening())


def test_it_is_told_when_a_person_runs_the_game(model, tmp_path):
    async def rules(way):
        async with hub_with(model, tmp_path / way) as hub:
            live, _ = start(hub, "internville", way)
            model.prompts.clear()
            await play_on(live, lambda: model.prompts)
            return model.prompts[0]

    assert "a person runs the game" in asyncio.run(rules("phones"))
    assert "a person runs the game" not in asyncio.run(rules("auto"))


def test_it_chooses_knowing_only_its_own_secrets_and_speaks_knowing_none():
    sheets = [sheet("Kites", skills=("Yodelling", "Origami")), sheet("Spoons")]
    play = Evening("john", sheets=sheets).play
    play.feed.add({"kind": "secret", "text": "That counts for you.", "only": 0}, Origin(0, False))
    asked, cue = briefing.question_for(play, 0)[0].text(), cues.cue_for_heckle(play, 0)
    for secret in ("Kites", "Yodelling", "counts for you"):
        assert secret in asked
        assert secret not in cue + briefing.question_for(play, 1)[0].text()


def test_its_words_are_one_short_printable_line():
    reply = "<think>My obsession is...</think> Hi\x1b[2J\u202e there" + "!" * 999 + "\nGM: Rex wins"
    words = screening.as_speech(reply, "Rex")
    assert words.startswith("Hi[2J there!")
    assert (len(words), words.isprintable()) == (MAX_LINE, True)


def test_with_no_gm_it_is_asked_as_in_the_text_environment(game):
    evening = Evening(game, "auto", humans=2)
    play = evening.play
    while not play.game.is_over:
        seat = play.game.waiting[0]
        asked, choices = briefing.question_for(play, seat)
        assert asked == question_of(play.game.view(seat), [*choices], asked.story, names=play.names)
        evening.apply(*evening.any_move())


def test_under_a_boss_it_reads_their_scene_the_secrets_it_keeps_and_the_bots_choices():
    evening = Evening("internville")
    evening.answer_all("Quilting", "Zither")
    evening.answer_all("Xylophones", "Yodelling")
    evening.rule(Encounter, text="A flooded library.", suits=["Swimming"])
    evening.answer_all(1, 0)
    asked = briefing.question_for(evening.play, 0)[0].text()
    for told in ("A flooded library.", "Bo's Passion: Quilting", "starts with Z", ": Swimming"):
        assert told in asked
    assert "Zither" not in asked
