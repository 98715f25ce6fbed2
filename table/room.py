"""A room: its people, its lobby and its game. It has no clock and no chance, so it replays."""

from typing import Any

from johnville.engine.errors import JohnvilleError, unknown
from johnville.engine.schema import name_key, require_distinct
from johnville.engine.seats import MAX_SEATS
from johnville.envs.config import Config
from johnville.envs.game import find_game
from johnville.table import commands as do
from johnville.table.commands import require
from johnville.table.games import TableGame, scenarios_of, table_game
from johnville.table.hosted import NOT_NOW, Hosted
from johnville.table.limits import MAX_PEOPLE
from johnville.table.people import Person
from johnville.table.play import Play, Seating

_STARTED = "the game has already begun."


class Room:
    def __init__(self, opening: do.Open) -> None:
        self.way = opening.way
        self.settings = do.Configure(game=table_game(opening.game).name)
        self.people: dict[int, Person] = {}
        self.seats: list[Person] = []
        self.host: Person | None = None
        self.chair_offers: list[Person] = []
        self.play: Play | None = None
        self._joined = 0
        self._turns = 0

    @property
    def game(self) -> TableGame:
        return table_game(self.settings.game)

    @property
    def scenario_name(self) -> str:
        return self.settings.scenario or self.game.usual_scenario

    @property
    def length(self) -> int:
        return self.settings.length or self.game.usual_length

    def seat_of(self, person: Person | None) -> int | None:
        return next((seat for seat, sitter in enumerate(self.seats) if sitter is person), None)

    def beginning(self, seed: int) -> do.Begin:
        """The command that starts the game as the lobby has it."""
        least = self.game.least_players
        require(len(self.seats) >= least, f"this game needs {least} or more seats. Add a bot.")
        options = {**self.settings.house_rules, "players": len(self.seats)}
        options |= {} if self.way == "auto" else self.game.hosted_options
        scenario = scenarios_of(self.game.name)[self.scenario_name]
        return begin_with(Config.of(self.game.name, options, scenario), seed)

    def apply(self, actor: int | None, command: do.Command) -> None:
        """Refuse with nothing changed, or else do it. An actor of None is the server."""
        by = None if actor is None else self._person(actor)
        if by and isinstance(command, do.Hosting):
            require(by is self.host, "only the host can do that.")
        match command:
            case do.Join():
                self._join(command)
            case do.Kick():
                self._kick(self._person(command.person))
            case do.SetDifficulty():
                person = self._person(command.person)
                person.difficulty, person.uses_model = command.difficulty, False
            case do.UseModel():
                require(self._person(command.person).kind == "bot", "that is not a bot.")
                self._person(command.person).uses_model = True
            case do.Share():
                self._acting_for(by, command.person).shares = command.agrees
            case _ if self.play:
                self._apply_in_play(self.play, by, command)
            case _:
                self._apply_in_lobby(by, command)
        if self.play and not isinstance(command, do.Answer | do.BotAnswer):
            self.play.redraw()

    def _apply_in_lobby(self, by: Person | None, command: do.Command) -> None:
        match command:
            case do.Configure():
                self._configure(command)
            case do.AddBot() | do.AddPlayer():
                require(len(self.seats) < MAX_SEATS, f"the table has only {MAX_SEATS} seats.")
                if isinstance(command, do.AddBot):
                    person = self._admit(command.name, kind="bot", difficulty=command.difficulty)
                else:
                    require(self.way == "paper", "players join with their own phones.")
                    person = self._admit(command.name, kind="paper")
                self.seats.append(person)
            case do.WriteSheet():
                person = self._acting_for(by, command.person)
                require(self.way != "auto", "with no GM, sheets are dealt.")
                require_distinct("skill", command.sheet.skills)
                person.sheet = command.sheet
            case do.TakeChair():
                self._answer_chair_offer(self._acting_for(by, command.person), command.accept)
            case do.Begin():
                self._begin(command)
            case _:
                raise JohnvilleError("no game is being played.")

    def _apply_in_play(self, play: Play, by: Person | None, command: do.Command) -> None:
        match command:
            case do.Answer():
                self._answer(play, by, command)
            case do.BotAnswer():
                play.choose(command.seat, command.value, command.words)
            case do.Ruling():
                require(isinstance(play, Hosted), NOT_NOW)
                assert isinstance(play, Hosted)
                play.rule(command)
            case do.TimeUp():
                play.run_out_of_time()
            case do.Heckle():
                seat = self.seat_of(by)
                require(seat is not None, "only those with a seat can heckle.")
                play.feed.add("heckle", command.text, seat)
            case do.BotHeckle():
                play.feed.add("heckle", command.text, command.seat)
            case do.StepAway():
                person = self._person(command.person)
                require(by in (person, self.host), "that is not your seat.")
                require(person in self.seats and person.kind != "bot", "that is no player's seat.")
                self._step_away(play, person, command.away)
            case do.GiveSeat():
                self._give_seat(play, self._person(command.person), command.seat)
            case do.NextGame():
                require(play.is_over, "this game is not over yet.")
                self._return_to_lobby(play)
            case _:
                raise JohnvilleError(_STARTED)

    def _person(self, number: int) -> Person:
        require(number in self.people, "that person is not in the room.")
        return self.people[number]

    def _acting_for(self, by: Person | None, number: int) -> Person:
        person = self._person(number)
        require(by is (self.host if person.kind == "paper" else person), "that is not yours.")
        return person

    def _admit(self, name: str, **details: Any) -> Person:
        require(len(self.people) < MAX_PEOPLE, f"a room holds only {MAX_PEOPLE} people.")
        taken = {name_key(person.name) for person in self.people.values()}
        require(name_key(name) not in taken, f"someone here is already called {name}.")
        self._joined += 1
        person = self.people[self._joined] = Person(self._joined, name, **details)
        return person

    def _join(self, join: do.Join) -> None:
        person = self._admit(join.name, kind="phone", token_hash=join.token_hash)
        self.host = self.host or person
        self._seat_newcomers()

    def _seat_newcomers(self) -> None:
        for person in () if self.play or self.way == "paper" else self.people.values():
            plays = person is not self.host or self.way == "auto"
            if plays and person not in self.seats and len(self.seats) < MAX_SEATS:
                self.seats.append(person)

    def _kick(self, person: Person) -> None:
        require(person is not self.host, "the host cannot be removed.")
        self.chair_offers = [other for other in self.chair_offers if other is not person]
        if self.play and person in self.seats:
            require(person.kind != "bot", "a bot stays until the game ends.")
            self._step_away(self.play, person, True)
            person.kind, person.token_hash, person.away = "bot", None, False
            return
        del self.people[person.id]
        if person in self.seats:
            self.seats.remove(person)
            self._seat_newcomers()

    def _configure(self, settings: do.Configure) -> None:
        game = table_game(settings.game)
        if settings.scenario not in (None, *scenarios_of(game.name)):
            raise unknown("scenario", settings.scenario, scenarios_of(game.name))
        for key in settings.house_rules:
            if key not in game.house_rules:
                raise unknown("house rule", key, game.house_rules)
        find_game(game.name).options.checked(settings.house_rules, "bad house rule")
        self.settings = settings

    def _begin(self, begin: do.Begin) -> None:
        game = self.game
        scenario = find_game(game.name).scenario.checked(begin.scenario, "the scenario")
        config = Config.of(game.name, {**begin.options, "on_illegal": "raise"}, scenario)
        real_dice = self.way == "paper"
        seating = Seating(config, begin.seed, self.seats, self._turns, real_dice, self.length)
        self.play = (game.simulated if self.way == "auto" else game.hosted)(seating)
        self.chair_offers = []

    def _answer(self, play: Play, by: Person | None, answer: do.Answer) -> None:
        require(answer.seat < len(self.seats), "there is no such seat.")
        sitter = self.seats[answer.seat]
        if play.is_hosts_to_answer(answer.seat):
            require(by is self.host, "that is the GM's to enter.")
            require(not (play.is_sealed and play.due_bots()), "the bots have yet to seal theirs.")
        else:
            require(by is sitter, "that is not your seat.")
            require(not sitter.away, "a bot has your seat. Take it back first.")
        play.answer(answer)

    def _step_away(self, play: Play, person: Person, away: bool) -> None:
        if person.away != away:
            person.away = away
            news = f"A bot takes over for {person.name}." if away else f"{person.name} is back."
            play.feed.add("room", news)

    def _give_seat(self, play: Play, person: Person, seat: int) -> None:
        require(person not in self.seats and person is not self.host, "that is not a spectator.")
        require(seat < len(self.seats) and self.seats[seat].is_bot_run, "no bot has that seat.")
        sitter = self.seats[seat]
        require(sitter is not self.host, "the host's seat is kept for the host.")
        del self.people[sitter.id]
        play.feed.add("room", f"{person.name} now plays as {play.names[seat]}.")
        self.seats[seat] = person

    def _return_to_lobby(self, play: Play) -> None:
        scores = {x["seat"]: x["score"] for x in play.outcome()["scores"]}
        humans = {seat: x for seat, x in scores.items() if self.seats[seat].kind != "bot"}
        self.chair_offers = [self.seats[x] for x in humans if humans[x] == max(humans.values())]
        self.play, self._turns = None, play.turn + 1
        for person in self.people.values():
            person.sheet, person.away = None, False
        self._seat_newcomers()

    def _answer_chair_offer(self, person: Person, accept: bool) -> None:
        require(person in self.chair_offers, "the chair is not on offer to you.")
        self.chair_offers = [] if accept else [x for x in self.chair_offers if x is not person]
        assert self.host
        if accept and person.kind == "paper":
            # The one device stays the GM's, so the two just change places at it.
            self.host.name, person.name, person.sheet = person.name, self.host.name, None
            person.shares = False
        elif accept:
            self.seats.remove(person)
            self.host, self.way = person, "phones"
            self._seat_newcomers()


def begin_with(config: Config, seed: int) -> do.Begin:
    """The scenario goes in whole, so that a later release's changes leave this game alone."""
    options, scenario = (x.model_dump(mode="json") for x in (config.options, config.scenario))
    return do.Begin(seed=seed, options=options, scenario=scenario)
