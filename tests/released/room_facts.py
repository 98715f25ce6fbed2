"""What people would check in a room. Only this file knows how today's code holds a room."""

import json
import random
from contextlib import closing, contextmanager

from johnville.table import commands as do
from johnville.table import views
from johnville.table.bots.troupe import Troupe
from johnville.table.hosted import Hosted
from johnville.table.journal import Journal
from johnville.table.shelf import Shelf
from johnville.table.store import Store
from johnville.table.web.guards import hash_of

from support.table.rooms import any_answer, any_ruling

_PERSON = ("id", "name", "kind", "difficulty", "away", "uses_model", "shares")
_VOICE = ("willpower", "points", "obsession", "level", "skills")
_INTERN = ("standing", "strikes", "training", "weaknesses", "successes")


@contextmanager
def opened(folder, code):
    """On a server that was given none of the host's own scenarios."""
    with closing(Store(folder)) as store:
        yield Journal(code, store, Shelf())


def facts_of(room, tokens):
    people, play = room.people.values(), room.play
    holders = {x.token_hash: x.name for x in people}
    facts = {
        "game": room.game.name,
        "way": room.way,
        "settings": _pick(room.settings, ("scenario", "house_rules", "timer", "length")),
        "people": [_pick(x, _PERSON) for x in people],
        "host": room.host.name,
        "seats": [x.name for x in room.seats],
        "rejoins": {token: holders.get(hash_of(token)) for token in tokens},
        "written_sheets": [x.sheet and x.sheet.model_dump() for x in room.seats],
        "offered_the_chair": [x.name for x in room.chair_offers],
    }
    if play:
        seats, board = range(len(room.seats)), play.board()
        prompts = {x.name: views.private_view(room, x)["prompts"] for x in people}
        facts |= {
            "scene": board["scene"],
            "active": board["active"],
            "asked": {
                name: [[x["seat"], [y["label"] for y in x["choices"]]] for x in own]
                for name, own in prompts.items()
                if own
            },
            "bots_due": play.due_bots(),
            "sealed": [play.view(x).sealed for x in seats] if play.is_sealed else None,
            "sheets": [_sheet(room, x) for x in seats],
            "events": play.events,
        }
        if play.is_over:
            scores = play.outcome()["scores"]
            facts["scores"] = [x["score"] for x in scores]
            facts["winners"] = [x["seat"] for x in scores if x["won"]]
            facts["recap"] = views.recap(room, play).splitlines()
        else:
            facts["story"] = play.story(None)
        if isinstance(play, Hosted):
            console = play.console()
            facts["gm"] = {x: console.get(x) for x in ("stage", "die", "can_undo", "length")}
            facts["gm"]["can_amend"] = console["stage"] == "rolled" or bool(
                console.get("amendable")
            )
    return json.loads(json.dumps(facts))


def undo(journal):
    journal.commit(journal.room.host.id, do.Undo(turn=journal.room.play.turn))


def play_on(journal, moves):
    """Make that many of the moves that the screens offer, or fewer if the game ends."""
    chance = random.Random(0)
    troupe = Troupe(chance)
    if not journal.room.play:
        journal.commit(None, journal.room.beginning(seed=0))
    for _ in range(moves):
        if not journal.room.play.is_over:
            journal.commit(*_any_move(journal.room, troupe, chance))


def _any_move(room, troupe, chance):
    play = room.play
    if troupe.is_due(play):
        return None, troupe.move(play)
    for person in room.people.values():
        for prompt in views.private_view(room, person)["prompts"]:
            return person.id, any_answer(play.turn, prompt, chance)
    return room.host.id, any_ruling(play.turn, play.console(), len(room.seats), chance)


def _sheet(room, seat):
    play = room.play
    if room.game.name == "john":
        return play.own_card(seat) and _pick(play.sheet(seat), _VOICE)
    secrets = {x: play.sheets().get(seat, {}).get(x) for x in ("passion", "talent")}
    known_to_all = dict(play.board()["cards"][seat]["facts"])
    return _pick(play.view(None).interns[seat], _INTERN) | secrets | {"known_to_all": known_to_all}


def _pick(holder, names):
    return {name: getattr(holder, name) for name in names}
