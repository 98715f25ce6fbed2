"""A room with no server, driven a command at a time."""

import random

from johnville.engine.dice import d6
from johnville.table import commands as do
from johnville.table import views
from johnville.table.bots.troupe import Troupe
from johnville.table.room import Room
from johnville.table.store import Entry

HOST = 1


def sheet(obsession, level=1, skills=("Juggling", "Lying")):
    return do.Sheet(skills=skills, obsession=obsession, level=level)


class Evening:
    """Humans sit first, then bots. Every accepted command is kept in `log`."""

    def __init__(self, game, way="phones", humans=2, bots=0, sheets=(), seed=0, **house_rules):
        opening = do.Open(game=game, way=way)
        self.room, self.log = Room(opening), [Entry(None, opening, [])]
        self.chance = random.Random(seed)
        self.troupe = Troupe(self.chance)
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
        return self.play.console()

    def apply(self, actor, command):
        self.log.append(Entry(actor, command, self.room.apply(actor, command)))

    def actor(self, seat):
        is_hosts = self.room.way == "paper" or (self.play and self.play.is_hosts_to_answer(seat))
        return HOST if is_hosts else self.room.seats[seat].id

    def rule(self, kind, **fields):
        self.apply(HOST, kind(turn=self.play.turn, **fields))

    def answer(self, seat, given):
        fields = {"text" if isinstance(given, str) else "value": given}
        self.apply(self.actor(seat), do.Answer(turn=self.play.turn, seat=seat, **fields))

    def answer_all(self, *answers):
        for seat, given in enumerate(answers):
            self.answer(seat, given)

    def load_dice(self, *faces):
        """Start the dice's stream where it gives these faces next, as if by luck."""
        dice = self.play.game.core.dice
        for state in range(10**6):
            dice.state = state
            if all(d6(dice) == face for face in faces):
                dice.state = state
                return

    def let_bots_move(self):
        while self.troupe.is_due(self.play):
            self.apply(None, self.troupe.move(self.play))

    def play_out(self):
        while not self.play.is_over:
            self.apply(*self.any_move())
        return self

    def save(self, store, code):
        for number, entry in enumerate(self.log):
            store.append(code, number, entry)

    def events(self, kind):
        return list(self.play.events_of(kind))

    def view_of(self, person):
        seat = self.room.seat_of(person)
        shown = views.public_view(self.room, ()), views.private_view(self.room, person)
        return [*shown, self.play.feed.seen_by(seat)]

    def all_views(self):
        return [self.view_of(person) for person in (None, *self.room.people.values())]

    def any_move(self):
        """A move that the screens offer just now, and who makes it."""
        if self.troupe.is_due(self.play):
            return None, self.troupe.move(self.play)
        for person in self.room.people.values():
            you = views.private_view(self.room, person)
            if you["prompts"]:
                return person.id, any_answer(self.play.turn, you["prompts"][0], self.chance)
        return HOST, any_ruling(self.play.turn, self.console, len(self.room.seats), self.chance)


def any_answer(turn, prompt, chance):
    value = chance.choice(prompt["choices"][:4])["value"]
    return do.Answer(turn=turn, seat=prompt["seat"], value=value)


def any_ruling(turn, console, seats, chance):
    def maybe(share):
        return chance.random() < share

    if console["can_undo"] and maybe(0.1):
        return do.Undo(turn=turn)
    match console["stage"]:
        case "die":
            return do.Die(turn=turn, face=chance.randint(1, 6))
        case "scene":
            return do.Scene(turn=turn, text="A car park.")
        case "deed" if console["is_bot"] and maybe(0.2):
            return do.Challenge(turn=turn)
        case "deed" | "rolled" if maybe(0.8 if console["stage"] == "deed" else 0.15):
            return do.Roll(turn=turn, skilled=maybe(0.6), amend=console["stage"] == "rolled")
        case "deed" | "rolled":
            flags = {"hurt": maybe(0.2), "dull": maybe(0.1), "knocked_out": maybe(0.05)}
            fulfilled = [seat for seat in range(seats) if maybe(0.15)]
            return do.CloseDeed(turn=turn, fulfilled=fulfilled, fatal=maybe(0.03), **flags)
        case _ if maybe(0.02):
            return do.CallTime(turn=turn)
        case "between" if maybe(0.3):
            return do.LoneJob(turn=turn, seat=chance.choice(console["standing"]))
        case "between":
            return do.Encounter(
                turn=turn, suits=chance.sample(console["abilities"], 3 * maybe(0.5))
            )
        case "turn" if console["in_encounter"] and maybe(0.15):
            return do.CloseEncounter(turn=turn, result=chance.choice(["overcome", "lost"]))
        case "turn" if maybe(0.15):
            return do.NoRoll(turn=turn, hangs_back=maybe(0.5))
    training = console["declared"] or chance.choice(["Baking", "Yodelling"])
    flags = {"passion": maybe(0.2), "talent": maybe(0.2), "penalty": chance.randint(0, 1)}
    return do.Job(turn=turn, training=training, **flags)
