"""A room with no server, driven a command at a time."""

import random

from johnville.engine.dice import d6
from johnville.engine.hosted import mending
from johnville.engine.john.hosted.sheets import WrittenSheet
from johnville.table import views
from johnville.table.bots.controller import BotController
from johnville.table.rooms import commands as do
from johnville.table.rooms.room import Room
from johnville.table.storage.entries import Entry

HOST = 1


def sheet(obsession, level=1, skills=("Juggling", "Lying"), **others):
    others = [{"name": name, "level": at} for name, at in others.items()]
    return WrittenSheet(skills=skills, obsession=obsession, level=level, others=others)


class Evening:
    """Humans sit first, then bots. Every accepted command is kept in `log`."""

    def __init__(self, game, way="phones", humans=2, bots=0, sheets=(), seed=0, **house_rules):
        opening = do.Open(game=game, way=way)
        self.room, self.log = Room(opening), [Entry.opening(opening)]
        self.chance = random.Random(seed)
        self.bots = BotController(self.chance)
        self.apply(None, do.Join(name="Host", token_hash="host"))
        for name in ["Ann", "Bo", "Cy", "Di", "Ed"][way == "auto" : humans]:
            if way == "paper":
                self.apply(HOST, do.AddPlayer(name=name))
            else:
                self.apply(None, do.Join(name=name, token_hash=name))
        for name in ["Marge", "Rex", "Pip", "Gloom", "Chad"][:bots]:
            self.apply(HOST, do.AddBot(name=name))
        for seat, written in enumerate(sheets):
            person = self.room.seats[seat].id
            self.apply(self.actor(seat), do.WriteSheet(person=person, sheet=written))
        self.apply(HOST, do.Configure(game=game, house_rules=house_rules))
        self.apply(None, self.room.beginning(seed))

    @property
    def play(self):
        return self.room.play

    @property
    def console(self):
        return self.play.panel()

    @property
    def game(self):
        return self.play.game

    def control(self, label):
        return next((x for x in self.console["controls"] if x["label"] == label), None)

    def tap(self, label, **fields):
        self.apply(HOST, tapped(self.play.turn, self.control(label), **fields))

    def apply(self, actor, command):
        command = self.room.completed(command)
        self.room.apply(actor, command)
        self.log.append(Entry.of(self.room, actor, command))

    def actor(self, seat):
        is_hosts = self.room.way == "paper" or (self.play and self.play.is_hosts_to_answer(seat))
        return HOST if is_hosts else self.room.seats[seat].id

    def rule(self, kind, **fields):
        self.apply(HOST, do.Rule(turn=self.play.turn, move=kind(**fields)))

    def undo(self):
        self.apply(HOST, do.Undo(turn=self.play.turn))

    def amend(self, kind, **fields):
        entry, move = mending.last_rolled(self.game).number, kind(**fields)
        self.apply(HOST, do.Mend(turn=self.play.turn, entry=entry, move=move, rewinds=True))

    @property
    def corrections(self):
        return self.room.game.corrections(self.play)

    def entered(self):
        """The rows of the GM's list, latest first."""
        return [x for part in self.corrections.entries()["sections"] for x in part["controls"]]

    def mend(self, label, rewinds=False, **fields):
        row = next(x for x in self.entered() if x["label"] == label)
        command = tapped(self.play.turn, row, **fields)
        self.apply(HOST, command.model_copy(update={"rewinds": rewinds}))

    def change_sheet(self, seat, label, **fields):
        [row] = (x for x in self.corrections.sheets()[seat]["controls"] if x["label"] == label)
        self.apply(HOST, tapped(self.play.turn, row, **fields))

    def replayed(self):
        """The room that its stored log gives."""
        opening, *log = (Entry.from_text(entry.as_text()) for entry in self.log)
        room = opening.opened()
        for entry in log:
            list(entry.replayed(room))
        return room

    def sheet(self, seat):
        return self.game.view(seat).sheet

    def whisper(self):
        return "".join(x["secret"] for x in self.console["notes"] if x["kind"] == "whisper")

    def answer(self, seat, given):
        fields = {"text" if isinstance(given, str) else "value": given}
        self.apply(self.actor(seat), do.Answer(turn=self.play.turn, seat=seat, **fields))

    def answer_all(self, *answers):
        for seat, given in enumerate(answers):
            self.answer(seat, given)

    def load_dice(self, *faces):
        """Start the dice's stream where it gives these faces next, as if by luck."""
        dice = self.game._dice or self.game.state.core.dice
        for state in range(10**6):
            dice.state = state
            if all(d6(dice) == face for face in faces):
                dice.state = state
                return

    def let_bots_move(self):
        while self.bots.is_due(self.play):
            self.apply(None, self.bots.move(self.play))

    def play_out(self):
        while not self.game.is_over:
            self.apply(*self.any_move())
        return self

    def save(self, store, code):
        for number, entry in enumerate(self.log):
            store.append(code, number, entry)

    def events(self, kind):
        return self.game.events_of(kind)

    def view_of(self, person):
        seat = self.room.seat_of(person)
        shown = views.public_view(self.room, ()), views.private_view(self.room, person)
        return [*shown, self.play.feed.seen_by(seat)]

    def all_views(self):
        return [self.view_of(person) for person in (None, *self.room.people.values())]

    def any_move(self):
        """A move that the screens offer just now, and who makes it."""
        if self.bots.is_due(self.play):
            return None, self.bots.move(self.play)
        for person in self.room.people.values():
            you = views.private_view(self.room, person)
            if you["prompts"]:
                return person.id, any_answer(self.play.turn, you["prompts"][0], self.chance)
        return HOST, any_ruling(self.play.turn, self.console, self.chance)


def any_answer(turn, prompt, chance):
    value = chance.choice(prompt["choices"][:4])["value"]
    return do.Answer(turn=turn, seat=prompt["seat"], value=value)


def tapped(turn, control, **fields):
    """The command that a page sends for a control of the console."""
    message = {**control["command"], "turn": turn}
    if "move" in message:
        message["move"] = {**message["move"], **fields}
    return do.parse(message)


SCENES = ["A car park, and a traffic warden.", "A sinking ferry with a piano and some goats.", None]
_RARE = {"End game": 0.04, "Pace": 0.05, "Call a test": 0.1, "Undo": 0.3, "It was": 0.15}
_RARE |= {"Change": 0.15, "Overcome": 0.2, "Avoided": 0.1, "Lost": 0.1, "Lone": 0.2, "Roll": 5}
_FLAGS = {"fatal": 0.03, "time_called": 0.01, "knocked_out": 0.05, "dull": 0.1, "calls_test": 0.05}


def any_ruling(turn, console, chance):
    """Any control of the console, with its fields filled in at random."""
    controls = console["controls"]
    odds = [next((y for x, y in _RARE.items() if z["label"].startswith(x)), 1) for z in controls]
    [control], fields = chance.choices(controls, odds), {}
    for field in control.get("fields", ()):
        values = [option["value"] for option in field.get("options", ())]
        match field["kind"]:
            case "scene":
                fields |= {"text": chance.choice(SCENES), "things": None}
            case "text" if not control["command"]["move"][field["key"]]:
                fields[field["key"]] = chance.choice(["Baking", "Yodelling"])
            case "pick":
                fields[field["key"]] = chance.choice(values[:2])
            case "picks":
                picked = [x for x in field["options"] if chance.random() < 0.15][:7]
                for key in {x.get("key", field["key"]) for x in field["options"]}:
                    fields[key] = [x["value"] for x in picked if x.get("key", key) == key]
            case "flags":
                fields |= {x: chance.random() < _FLAGS.get(x, 0.2) for x in values}
    return tapped(turn, control, **fields)


def ends_game(ruling):
    move = ruling.as_message().get("move", {})
    return move.get("is") == "call_time" or move.get("fatal") or move.get("time_called")
