"""A room as JSON: one part for everyone, and one for each person. Nothing else is ever sent."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from johnville.engine.seats import MAX_SEATS, NOBODY
from johnville.table.bots.personalities import personalities, personality_of
from johnville.table.game.finished import FinishedGame
from johnville.table.game.hosted import HostedPlay
from johnville.table.game.people import Person
from johnville.table.game.play import Play
from johnville.table.rooms import sheets
from johnville.table.rooms.room import Room

View = dict[str, Any]


def public_view(
    room: Room, online: Collection[int | None], has_model: bool = False, agents: Sequence[str] = ()
) -> View:
    """`agents` are the labels of those that the server offers for the room's game."""
    game, play = room.game, room.play
    return {
        "game": game.name,
        "title": game.title,
        "gm": game.gm,
        "way": room.way,
        "host": room.host and _person(room.host, online),
        "seats": [
            _seated(person, online, has_model) | _agent(person, agents) for person in room.seats
        ],
        "spectators": [
            _spectator(room, person, online)
            for person in room.people.values()
            if person is not room.host and person not in room.seats
        ],
        "lobby": None if play else _lobby(room),
        "play": play and _play(play),
        "past_games": len(room.past_games),
    }


def private_view(room: Room, person: Person | None) -> View | None:
    if person is None:
        return None
    play, seat, is_host = room.play, room.seat_of(person), person is room.host
    view: View = {"id": person.id, "seat": seat, "is_host": is_host, "prompts": []}
    if play is None:
        own = [x for x in room.seats if x is person or (is_host and room.way != "auto")]
        view["sheet_read_by"] = [x.name for x in room.rivals_who_read(person)]
        return view | {"sheets": {x.id: sheets.shown(x) for x in own}}
    for asked in play.game.waiting:
        is_mine = is_host if play.is_hosts_to_answer(asked) else asked == seat and not person.away
        if is_mine and (prompt := play.prompt(asked)):
            view["prompts"].append(prompt)
    if seat is not None:
        card = play.drawn(("card", seat), partial(play.presenter.own_card, seat))
        view |= {"card": card, "cue": play.presenter.cue(seat)}
    # With one screen, it serves whoever's turn it is.
    reader = play.game.active if is_host and room.way == "paper" else seat
    if reader is not None and reader != NOBODY:
        offers = play.drawn(("offers", reader), partial(play.presenter.offers, reader))
        view |= {"offers": offers, "offers_title": play.presenter.offers_title}
    if is_host and isinstance(play, HostedPlay):
        view |= {"console": play.panel(), "cards": play.drawn("cards", play.presenter.secret_cards)}
    return view


def guide(room: Room) -> View:
    """For the game in play, or else for the one that the lobby would start."""
    config = room.play.config if room.play else room.config_for(room.game.least_players)
    return room.game.guide(config, room.way != "auto", room.table_rules)


def finished_games(room: Room) -> list[FinishedGame]:
    """From the first. The game on the table is among them once it is over."""
    play = room.play
    latest = [FinishedGame.of(room.game.title, play)] if play and play.game.is_over else []
    return [*room.past_games, *latest]


def _person(person: Person, online: Collection[int | None]) -> View:
    view = {"id": person.id, "name": person.name, "kind": person.kind, "away": person.away}
    if person.is_bot_run:
        manner = personality_of(person)
        voice = {"pitch": manner.pitch, "rate": manner.rate}
        view |= {"difficulty": person.difficulty, "blurb": manner.blurb, "voice": voice}
    return view | {"online": person.id in online, "has_sheet": person.sheet is not None}


def _spectator(room: Room, person: Person, online: Collection[int | None]) -> View:
    warning = room.warning_of(person)
    return _person(person, online) | ({"warning": warning} if warning else {})


def _seated(person: Person, online: Collection[int | None], has_model: bool) -> View:
    uses_model = {"uses_model": person.uses_model} if has_model else {}
    return _person(person, online) | uses_model | {"shares": person.shares}


def _agent(person: Person, offered: Sequence[str]) -> View:
    if not offered or person.kind != "bot":
        return {}
    return {"agents": offered, "agent": person.agent if person.agent in offered else None}


def _play(play: Play[Any]) -> View:
    return {
        "turn": play.turn,
        "names": play.names,
        "board": play.drawn("board", play.presenter.board),
        "deciding": play.game.waiting if play.is_sealed else None,
        "outcome": play.outcome() if play.game.is_over else None,
    }


def _lobby(room: Room) -> View:
    game, scenarios = room.game, room.scenarios
    scenario, suggest = scenarios[room.scenario_name], game.sheet_suggestions
    rules = room.house_rules
    settings = {"game": game.name, "scenario": room.scenario_name, "length": room.length}
    return {
        "settings": room.settings.model_dump() | settings | {"house_rules": rules},
        "scenarios": {name: each.title for name, each in scenarios.items()},
        "lengths": game.console.length_options(room.length),
        "intro": scenario.intro,
        "house_rules": game.house_rule_menu(scenario, room.way != "auto"),
        "seats": [game.least_players, MAX_SEATS],
        "bots": [each.name for each in personalities()],
        "suggestions": suggest(scenario, rules) if suggest and room.way != "auto" else None,
        "chair_offers": [person.id for person in room.chair_offers if room.way != "auto"],
    }
