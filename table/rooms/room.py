"""A room: what each command does in it. It has no clock and no chance, so it replays."""

import json
import zlib
from typing import Any

from johnville.agents.improv.reading import things_in
from johnville.engine import moves
from johnville.engine.errors import JohnvilleError, require, unknown
from johnville.engine.hosted.game import NOT_NOW
from johnville.engine.options import BaseScenario
from johnville.engine.schema import require_distinct
from johnville.engine.session import STALE
from johnville.engine.steps import Steps
from johnville.envs.api.session import SimulatedGame
from johnville.envs.config import Config
from johnville.envs.game import find_game
from johnville.table.game.finished import FinishedGame
from johnville.table.game.hosted import HostedPlay
from johnville.table.game.people import Person
from johnville.table.game.play import Play
from johnville.table.games import TableGame, table_game
from johnville.table.rooms import commands as do
from johnville.table.rooms import sheets
from johnville.table.rooms.roster import Roster
from johnville.table.rooms.scenarios import ScenarioRegistry


class Room(Roster):
    def __init__(self, opening: do.Open, registry: ScenarioRegistry | None = None) -> None:
        super().__init__(opening.way)
        self.settings = do.Configure(game=table_game(opening.game).name)
        self.play: Play[Any] | None = None
        self._usual_rules = opening.usual_rules
        self.past_games: list[FinishedGame] = []
        self._registry, self._turns, self._is_replaying = registry or ScenarioRegistry(), 0, False

    @property
    def digest(self) -> int | None:
        """Of what the simulated GM or Boss has just done, if one runs the game."""
        if self.play is None or isinstance(self.play, HostedPlay):
            return None
        return zlib.crc32(json.dumps(self.play.game.log[-1].events, sort_keys=True).encode())

    @property
    def game(self) -> TableGame:
        return table_game(self.settings.game)

    @property
    def scenarios(self) -> dict[str, BaseScenario]:
        return self._registry.of(self.game.name)

    @property
    def scenario_name(self) -> str:
        """A stored lobby may have picked one that this server no longer offers."""
        picked, offered = self.settings.scenario, self.scenarios
        return picked if picked and picked in offered else next(iter(offered))

    @property
    def length(self) -> int:
        return self.settings.length or self.game.usual_length

    def beginning(self, seed: int) -> do.Begin:
        """The command that starts the game as the lobby has it."""
        least = self.game.least_players
        require(len(self.seats) >= least, f"this game needs {least} or more seats. Add a bot.")
        begin = begin_with(self.config_for(len(self.seats)), seed, self.length)
        return begin.model_copy(update={"table_rules": self.table_rules})

    @property
    def house_rules(self) -> dict[str, Any]:
        usual = {x: y for x, y in self._usual_rules.items() if x in self.game.house_rules}
        return usual | self.settings.house_rules

    @property
    def table_rules(self) -> dict[str, bool]:
        return self.game.rules_for(self.house_rules, self.way != "auto")[1]

    def config_for(self, players: int) -> Config:
        """As the lobby has it."""
        options, _ = self.game.rules_for(self.house_rules, self.way != "auto")
        scenario = self.scenarios[self.scenario_name]
        return Config.of(self.game.name, options | {"players": players}, scenario)

    def completed(self, command: do.Command) -> do.Command:
        """As it is stored: settings in whole, and a GM's scene with the things in its text."""
        if isinstance(command, do.ChangeSettings):
            return command.made_to(self.settings)
        move = command.move if isinstance(command, do.Rule | do.Mend) else None
        if not (isinstance(move, moves.Description) and isinstance(self.play, HostedPlay)):
            return command
        things = things_in(self.play.console.text_of(move)) if move.things is None else move.things
        return command.model_copy(update={"move": move.model_copy(update={"things": things})})

    def prepare(self, actor: int | None, command: do.Command, *, is_stored: bool) -> Steps[None]:
        """Do ahead of a command whatever would make it slow. This changes nothing that is seen."""
        play, is_hosts = self.play, self.host is not None and actor == self.host.id
        if not (isinstance(command, do.Mend) and isinstance(play, HostedPlay)):
            return
        if is_stored or (is_hosts and command.turn == play.turn):
            yield from play.prepare_mend(
                command.entry, command.move, rewinds=command.rewinds, is_stored=is_stored
            )

    def apply(self, actor: int | None, command: do.Command) -> None:
        """Refuse with nothing changed, or else do it. An actor of None is the server."""
        self._is_replaying = False
        self._apply(actor, command)

    def replay(self, actor: int | None, command: do.Command) -> None:
        """Do a stored command again. It was allowed once, so who gave it and when is not asked."""
        self._is_replaying = True
        self._apply(actor, command)

    def _require(self, condition: object, otherwise: str) -> None:
        require(condition or self._is_replaying, otherwise)

    def _apply(self, actor: int | None, command: do.Command) -> None:
        by = None if actor is None else self._person(actor)
        if by and isinstance(command, do.Hosting):
            require(by is self.host, "only the host can do that.")
        match command:
            case do.Join():
                self._admit(command.name, kind="phone", token_hash=command.token_hash)
            case do.Kick():
                self._kick(self._person(command.person))
            case do.Leave() if by:
                self._leave(by)
            case do.Rekey():
                person = self._person(command.person)
                person.token_hash = command.token_hash
                self._tear_up(command.torn_sheets)
                self._announce(f"{person.name} goes on from another device.")
            case do.HandOver():
                self._change_host(self._person(command.person))
            case do.TakeOver():
                self._change_host(self._person(command.person))
                self._tear_up(command.torn_sheets)
            case do.SetDifficulty():
                person = self._person(command.person)
                person.difficulty, person.uses_model, person.agent = command.difficulty, False, None
            case do.UseModel() | do.UseAgent():
                person = self._person(command.person)
                require(person.kind == "bot", "that is not a bot.")
                person.agent = command.agent if isinstance(command, do.UseAgent) else None
                person.uses_model = person.agent is None
            case do.Share():
                self._acting_for(by, command.person).shares = command.agrees
            case _ if self.play:
                self._apply_in_play(self.play, by, command)
            case _:
                self._apply_in_lobby(by, command)
        if not self.play:
            self._seat_newcomers()
            self._note_readers()
        elif not isinstance(command, do.Answer | do.BotMove):
            self.play.redraw()

    def _apply_in_lobby(self, by: Person | None, command: do.Command) -> None:
        match command:
            case do.Configure():
                if not self._is_replaying:
                    self._check_offered(command)
                self.settings = command
            case do.SetWay():
                self._set_way(command.way)
            case do.AddBot():
                self._add_seat(command.name, kind="bot", difficulty=command.difficulty)
            case do.AddPlayer():
                require(self.way == "paper", "players join with their own phones.")
                self._add_seat(command.name, kind="paper")
            case do.WriteSheet():
                person = self._acting_for(by, command.person)
                require(self.way != "auto", "with no GM, sheets are dealt.")
                require_distinct("skill", command.sheet.skills)
                person.hand_in(command.sheet)
                self._sheet_readers.pop(person.id, None)
            case do.SetLevel() | do.SendBack():
                require(self.way != "auto", "with no GM, sheets are dealt.")
                sheets.review(self._person(command.person), command)
            case do.TakeChair():
                self._require(self.way != "auto", "with no GM, there is no chair to take.")
                self._answer_chair_offer(self._acting_for(by, command.person), command.accept)
            case do.Begin():
                self._begin(command)
            case _:
                raise JohnvilleError("no game is being played.")

    def _apply_in_play(self, play: Play[Any], by: Person | None, command: do.Command) -> None:
        match command:
            case do.Answer():
                self._answer(play, by, command)
            case do.BotMove():
                play.apply(command.move, is_stored=self._is_replaying)
            case do.Ruling() if isinstance(play, HostedPlay):
                self._rule(play, command)
            case do.Ruling():
                raise JohnvilleError(NOT_NOW)
            case do.TimeUp():
                play.run_out_of_time()
            case do.Heckle():
                seat = self.seat_of(by)
                require(seat is not None, "only those with a seat can heckle.")
                play.remark("heckle", command.text, seat)
            case do.BotHeckle():
                # It may be about a roll, a spelling or a secret that a mend takes back.
                is_safe = all(x["event"] != "reveal" for x in play.game.log[-1].events)
                stays = command.outlasts_mends and is_safe
                play.remark("heckle", command.text, command.seat, stays=stays)
            case do.StepAway():
                person = self._person(command.person)
                require(by in (person, self.host), "that is not your seat.")
                require(person in self.seats and person.kind != "bot", "that is no player's seat.")
                self._step_away(play, person, command.away)
            case do.GiveSeat():
                person = self._person(command.person)
                self._give_seat(person, command.seat)
                play.remark("room", f"{person.name} now plays as {play.names[command.seat]}.")
                if warning := self.warning_of(person):
                    play.remark("room", warning)
            case do.NextGame():
                require(play.game.is_over, "this game is not over yet.")
                self._return_to_lobby(play)
            case _:
                raise JohnvilleError("the game has already begun.")

    def warning_of(self, person: Person) -> str | None:
        """What the table should know if a person takes a seat in the game that is under way."""
        if self.play and not self.play.game.is_over and person.id in self.saw_secrets:
            return f"{person.name} was the {self.game.gm}, and has seen the players' secrets."
        return None

    def _kick(self, person: Person) -> None:
        require(person is not self.host, "the host cannot be removed.")
        if self.play and person in self.seats:
            require(person.kind != "bot", "a bot stays until the game ends.")
            self._step_away(self.play, person, True)
            person.kind, person.token_hash, person.away = "bot", None, False
            self._vacated.add(person.id)
        else:
            self._remove(person)

    def _leave(self, person: Person) -> None:
        """A host keeps the chair until somebody takes over, since that may take consent."""
        if person is not self.host:
            return self._kick(person)
        person.token_hash = None
        if self.play and person in self.seats:
            self._step_away(self.play, person, True)

    def _change_host(self, person: Person) -> None:
        former = self.host
        self._pass_chair(person, is_in_play=bool(self.play))
        self._announce(
            f"{person.name} is now the {'host' if self.way == 'auto' else self.game.gm}."
        )
        if former and not former.token_hash:
            self._kick(former)

    def _tear_up(self, sheets: tuple[int, ...]) -> None:
        for number in sheets:
            self._person(number).hand_in(None)

    def _announce(self, news: str) -> None:
        if self.play:
            self.play.remark("room", news)

    def _check_offered(self, settings: do.Configure) -> None:
        game = table_game(settings.game)
        if settings.scenario not in (None, *self._registry.of(game.name)):
            raise unknown("scenario", settings.scenario, self._registry.of(game.name))
        game.check_house_rules(settings.house_rules)

    def _begin(self, begin: do.Begin) -> None:
        game = self.game
        scenario = find_game(game.name).scenario.checked(begin.scenario, "the scenario")
        config = Config.of(game.name, {**begin.options, "on_illegal": "raise"}, scenario)
        names = [person.name for person in self.seats]
        if self.way == "auto":
            presenter = game.presenter(SimulatedGame(config, begin.seed), names)
            self.play = Play(config, presenter, self.seats, self._turns)
        else:
            hosting: dict[str, Any] = {"length": begin.length, "real_dice": self.way == "paper"}
            hosting |= {"written": [x.sheet for x in self.seats]} if game.sheet_suggestions else {}
            hosting |= begin.table_rules
            hosted = game.hosted_game(config.options, scenario, begin.seed, **hosting)
            presenter = game.hosted_presenter(hosted, names)
            self.play = HostedPlay(
                config, presenter, self.seats, self._turns, game.console, game.bot
            )
        self._start_afresh()

    def _rule(self, play: HostedPlay, ruling: do.Ruling) -> None:
        self._require(ruling.turn == play.turn, STALE)
        match ruling:
            case do.Rule():
                play.apply(ruling.move, is_stored=self._is_replaying)
            case do.Mend(entry=entry, move=move, rewinds=rewinds):
                play.mend(entry, move, rewinds=rewinds, is_stored=self._is_replaying)
            case do.Undo():
                play.undo()

    def _answer(self, play: Play[Any], by: Person | None, answer: do.Answer) -> None:
        require(answer.seat < len(self.seats), "there is no such seat.")
        sitter = self.seats[answer.seat]
        if play.is_hosts_to_answer(answer.seat):
            self._require(by is self.host, "that is the GM's to enter.")
            is_early = play.is_sealed and play.due_bots()
            self._require(not is_early, "the bots have yet to seal theirs.")
        else:
            self._require(by is sitter, "that is not your seat.")
            self._require(not sitter.away, "a bot has your seat. Take it back first.")
        self._require(answer.turn == play.turn, STALE)
        move = moves.Answer(seat=answer.seat, choice=answer.value, text=answer.text)
        play.apply(move, is_stored=self._is_replaying)

    def _step_away(self, play: Play[Any], person: Person, away: bool) -> None:
        if person.away != away:
            person.away = away
            news = f"A bot takes over for {person.name}." if away else f"{person.name} is back."
            play.remark("room", news)

    def _return_to_lobby(self, play: Play[Any]) -> None:
        self._offer_chair({x["seat"]: x["score"] for x in play.presenter.outcome()["scores"]})
        self.past_games.append(FinishedGame.of(self.game.title, play))
        self.play, self._turns = None, play.turn + 1
        for person in self.people.values():
            person.hand_in(None)
            person.away = False


def begin_with(config: Config, seed: int, length: int = 0) -> do.Begin:
    """The scenario goes in whole, so that a later release's changes leave this game alone."""
    options, scenario = (x.model_dump(mode="json") for x in (config.options, config.scenario))
    return do.Begin(seed=seed, options=options, scenario=scenario, length=length)
