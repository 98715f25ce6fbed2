"""A game with no GM in a terminal, for one human or for several who pass the keyboard."""

import random
import time
from collections.abc import Sequence
from concurrent.futures import wait
from itertools import cycle
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from johnville.agents.process.faults import FaultError
from johnville.engine.board import Card, Choice, Tag, facts_of
from johnville.engine.errors import JohnvilleError, require
from johnville.engine.schema import name_key
from johnville.envs.config import Config
from johnville.table.bots.controller import BotController
from johnville.table.bots.guests import Guests
from johnville.table.bots.heckles import heckle_on
from johnville.table.bots.personalities import personalities
from johnville.table.bots.try_out import try_out
from johnville.table.game.feed import Line, footnote_of
from johnville.table.game.play import Play
from johnville.table.game.screens import Prompt
from johnville.table.games import table_game
from johnville.table.rooms import commands as do
from johnville.table.rooms.room import Room, begin_with

_RECENT_LINES = 6
_TONES = {"plain": "dim", "good": "green", "bad": "red", "secret": "magenta"}
_LINE_STYLES = {"heckle": "italic cyan", "secret": "bold magenta", "scene": "bold", "end": "bold"}


class Terminal:
    def __init__(self, console: Console, pause: float) -> None:
        self._console, self._pause, self._told = console, pause, 0
        self._notices: dict[int, str] = {}

    def run(
        self, config: Config, names: Sequence[str], difficulty: str, seed: int, guests: Guests
    ) -> None:
        chance = random.Random(seed)
        room, bots = _seat(config, names, difficulty, chance), BotController(chance, guests=guests)
        _seat_guests(room, list(guests.of(config.game.name)))
        room.apply(None, begin_with(config, seed))
        play, is_shared = room.play, len(names) > 1
        assert play
        self._teach(play)
        wait(try_out(guests, config.game.name))
        for person in (x for x in play.people if x.agent):
            self._console.print(Text(f"{person.name} is played by {person.agent}.", "dim"))
        while True:
            # Whatever is printed for the table stays on a screen that others will see.
            self._tell(play, None if is_shared else 0)
            if play.game.is_over:
                return self._reveal(play)
            if bots.is_due(play):
                room.apply(None, bots.move(play))
            elif due := bots.due_guests(play):
                room.apply(None, self._guests_move(bots, play, due[0]))
            else:
                seat = play.game.waiting[0]
                value = self._ask_in_private(play, seat) if is_shared else self._ask(play, seat)
                room.apply(play.people[seat].id, do.Answer(turn=play.turn, seat=seat, value=value))
            if remark := heckle_on(play, self._told):
                room.apply(None, remark)

    def _guests_move(self, bots: BotController, play: Play[Any], seat: int) -> do.BotMove:
        guest, choice = bots.guest_of(play, seat), bots.ask_guest(play, seat)
        assert guest
        assert choice
        try:
            return do.BotMove(move=bots.move_for(play, seat, choice.result(guest.seconds)))
        except (TimeoutError, FaultError, JohnvilleError) as error:
            choice.cancel()
            notice = f"A bot stands in for {play.names[seat]}: {guest.label} {guest.fault(error)}"
        if notice != self._notices.get(seat):
            self._notices[seat] = notice
            self._console.print(Text(notice, "yellow"))
        return bots.move_of(play, seat)

    def _tell(self, play: Play[Any], seat: int | None) -> None:
        for line in play.feed.seen_by(seat, self._told):
            self._print(play, line)
            time.sleep(self._pause)
        self._told = len(play.feed.lines)

    def _print(self, play: Play[Any], line: Line) -> None:
        speaker = f"{play.names[line['seat']]}: " if line["kind"] == "heckle" else ""
        self._console.print(Text(speaker + line["text"], _LINE_STYLES.get(line["kind"], "")))
        if footnote := footnote_of(line, play.names):
            self._console.print(Text(f"    {footnote}", "dim"))

    def _teach(self, play: Play[Any]) -> None:
        config = play.config
        lesson = table_game(config.game.name).lessons(config.options, config.scenario, False)
        points = Table(box=box.SIMPLE, show_header=False, pad_edge=False, title="How to play")
        for word, meaning in lesson["player"]["points"]:
            points.add_row(Text(word, "bold"), Text(meaning))
        self._console.print(points, Text("Type ? at any question to read this again.\n", "dim"))

    def _ask_in_private(self, play: Play[Any], seat: int) -> int:
        self._read(f"\nPass the keyboard to {play.names[seat]}, and press Enter.")
        with self._console.screen(hide_cursor=False):
            for line in play.feed.latest(seat, _RECENT_LINES):
                self._print(play, line)
            return self._ask(play, seat)

    def _ask(self, play: Play[Any], seat: int) -> int:
        prompt, board, console = play.prompt(seat), play.presenter.board(), self._console
        assert prompt
        seats = Table(box=box.SIMPLE, show_header=False, pad_edge=False)
        for name, card in zip(play.names, board["cards"], strict=False):
            seats.add_row(Text(name, "bold"), _card(card))
        console.print(seats, _tags(board["tags"]))
        for offer in play.presenter.offers(seat) if prompt["kind"] == "number" else ():
            console.print(Text.assemble("  ", _choice(offer)))
        if own := play.presenter.own_card(seat):
            console.print(Text.assemble(("Your sheet: ", "magenta"), _card(own)))
        console.print(
            Text.assemble("\n", (prompt["title"], "bold"), "  ", (prompt["detail"], "dim"))
        )
        return self._choose(play, prompt)

    def _choose(self, play: Play[Any], prompt: Prompt) -> int:
        choices, is_number = prompt["choices"], prompt["kind"] == "number"
        keyed = {x["label"] if is_number else str(n): x for n, x in enumerate(choices, start=1)}
        for key, choice in () if is_number else keyed.items():
            self._console.print(Text.assemble(f"{key:>3}. ", _choice(choice)))
        stakes = zip(keyed, prompt.get("stakes", ()), strict=False)
        if odds := [f"{key}: {stake['figure']}" for key, stake in stakes if stake["figure"]]:
            self._console.print(Text("  ".join(odds), "green"))
        first, last = next(iter(keyed)), next(reversed(keyed))
        while (typed := self._read(f"[{first}-{last}] > ").strip()) not in keyed:
            if typed == "?":
                self._teach(play)
            else:
                self._console.print(f"Type a number from {first} to {last}, or ? for help.")
        return keyed[typed]["value"]

    def _read(self, prompt: str) -> str:
        try:
            return self._console.input(Text(prompt))
        except EOFError:
            raise JohnvilleError("the input ended before the game did.") from None

    def _reveal(self, play: Play[Any]) -> None:
        outcome = play.presenter.outcome()
        scores = Table("", outcome["unit"], "", title=Text(outcome["title"]), box=box.SIMPLE_HEAD)
        for score in sorted(outcome["scores"], key=lambda score: -score["score"]):
            secrets = (f"{label}: {text}" for label, text in score["facts"])
            facts = "\n".join([*secrets, *score["working"]])
            scores.add_row(Text(play.names[score["seat"]]), str(score["score"]), Text(facts))
        self._console.print(Text(f"\n{outcome['ending']}", "bold"), _tags(outcome["tags"]), scores)


def _seat(config: Config, names: Sequence[str], difficulty: str, chance: random.Random) -> Room:
    room, seats = Room(do.Open(game=config.game.name, way="auto")), config.options.players
    require(len(names) <= seats, f"there are only {seats} seats. Use --set players=N for more.")
    for name in names:
        room.apply(None, do.Join.checked({"name": name, "token_hash": ""}, "--name"))
    cast = [x.name for x in personalities() if name_key(x.name) not in map(name_key, names)]
    for name in chance.sample(cast, seats - len(names)):
        room.apply(None, do.AddBot.checked({"name": name, "difficulty": difficulty}, "bad option"))
    return room


def _seat_guests(room: Room, labels: Sequence[str]) -> None:
    """They take all the bots' seats in turn."""
    bots = [person for person in room.seats if person.kind == "bot"]
    require(len(labels) <= len(bots), "there are more agents than free seats. Use --set players=N.")
    for person, label in zip(bots, cycle(labels)):
        room.apply(None, do.UseAgent.checked({"person": person.id, "agent": label}, "--agent"))


def _tags(tags: list[Tag]) -> Text:
    return Text(" ").join(Text(f"[{x['text']}]", _TONES[x["tone"]]) for x in tags)


def _choice(choice: Choice) -> Text:
    odds = (Text(f"{x['percent']}% {x['text']}", _TONES[x["tone"]]) for x in choice.get("odds", ()))
    line = Text.assemble(choice["label"], " ", _tags(choice.get("tags", [])))
    return Text("\n       ").join(filter(None, (line, Text(", ").join(odds))))


def _card(card: Card) -> Text:
    return Text.assemble("; ".join(facts_of(card)), " ", _tags(card["tags"]))
