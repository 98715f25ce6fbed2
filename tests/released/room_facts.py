"""What people would check in a room. Only this file knows how today's code holds a room."""

import json
import random
import re
from contextlib import closing, contextmanager

from johnville.engine.hosted import mending
from johnville.table import views
from johnville.table.bots.controller import BotController
from johnville.table.game.hosted import HostedPlay
from johnville.table.live.guards import hash_of
from johnville.table.rooms import commands as do
from johnville.table.rooms.scenarios import ScenarioRegistry
from johnville.table.storage.journal import Journal
from johnville.table.storage.store import Store

from support.table.rooms import any_answer, any_ruling

_PERSON = ("id", "name", "kind", "difficulty", "away", "uses_model", "shares")
_VOICE = ("willpower", "points", "obsession", "level", "skills")
_SINCE_THE_RELEASE = ("described", "no_roll", "not_here", "lone_job", "barred", "unfulfilled")
_OWN_WORDS = (*_SINCE_THE_RELEASE, "intro", "sheet", "speech", "heckle", "room")
_INTERN = ("standing", "strikes", "training", "weaknesses", "successes")


@contextmanager
def opened(folder, code):
    """On a server that was given none of the host's own scenarios."""
    with closing(Store(folder)) as store:
        yield Journal(code, store, ScenarioRegistry())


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
        "written_sheets": [
            x.sheet and x.sheet.model_dump(exclude_defaults=True) for x in room.seats
        ],
        "offered_the_chair": [x.name for x in room.chair_offers],
    }
    if play:
        seats, board = range(len(room.seats)), play.presenter.board()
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
            "sealed": [play.game.view(x).sealed for x in seats] if play.is_sealed else None,
            "sheets": [_sheet(room, x) for x in seats],
            "events": [x for x in play.game.events if x["event"] not in _SINCE_THE_RELEASE],
            "narrated": [x["text"] for x in play.feed.lines if x["kind"] not in _OWN_WORDS],
        }
        if play.game.is_over:
            scores = play.presenter.outcome()["scores"]
            facts["scores"] = [x["score"] for x in scores]
            facts["winners"] = [x["seat"] for x in scores if x["won"]]
            facts["recap"] = _without_additions(
                views.finished_games(room)[-1].recap().splitlines(), play
            )
        else:
            facts["story"] = play.story(None)
        if isinstance(play, HostedPlay):
            facts["gm"] = {
                "die": play.game.notes.die and play.console.panel(False)["title"],
                # The release could not undo the taking back of a fulfilment.
                "can_undo": bool((x := mending.last_undoable(play.game)) and not x.move.is_aside),
                "can_amend": bool(mending.last_rolled(play.game)),
                "length": play.game.notes.length,
            }
    return json.loads(json.dumps(facts))


def undo(journal):
    journal.commit(journal.room.host.id, do.Undo(turn=journal.room.play.turn))


def play_on(journal, moves):
    """Make that many of the moves that the screens offer, or fewer if the game ends."""
    chance = random.Random(0)
    bots = BotController(chance)
    if not journal.room.play:
        journal.commit(None, journal.room.beginning(seed=0))
    for _ in range(moves):
        if not journal.room.play.game.is_over:
            actor, command = _any_move(journal.room, bots, chance)
            journal.commit(actor, journal.room.completed(command))


def _any_move(room, bots, chance):
    play = room.play
    if bots.is_due(play):
        return None, bots.move(play)
    for person in room.people.values():
        for prompt in views.private_view(room, person)["prompts"]:
            return person.id, any_answer(play.turn, prompt, chance)
    return room.host.id, any_ruling(play.turn, play.panel(), chance)


def comparable(facts, found):
    """What a later release must keep of `facts`, which it has opened as `found`."""
    facts = json.loads(json.dumps(facts))
    if "recap" in facts and facts["settings"]["house_rules"].get("mode") == "growth":
        # That mode has no Strikes, so they are no longer listed.
        facts["recap"] = [x for x in facts["recap"] if x != "  Strikes: 0"]
    for key in {"story", "recap"} & facts.keys():
        # The narrator's stock phrases are the new release's, but not its numbers.
        pairs = zip(facts[key], found[key], strict=True)
        facts[key] = [re.findall(r"\d+", x) if y in found["narrated"] else x for x, y in pairs]
    for event in facts["events"] if isinstance(facts.get("events"), list) else ():
        for sheet in (event, *event.get("sheets", ())):
            # No screen shows these: the story has the players' own names and words.
            sheet.pop("name", None), sheet.pop("text", None)
    for sheet in filter(None, facts.get("sheets", ())):
        sheet.get("weaknesses", []).sort()
    if gm := facts.get("gm"):
        # The release offered to amend at these times too, and then refused.
        gm["can_amend"] &= not (gm["die"] or "recap" in found)
        gm.pop("stage", None)
    facts.pop("narrated", None)
    return facts


def _without_additions(recap, play):
    """The recap has since gained fulfilments, and indented lines of working."""
    fulfilments = [x["text"] for x in play.feed.lines if x["kind"] == "hindsight"]
    return [x for x in recap if x not in fulfilments and not x.startswith("    ")]


def _sheet(room, seat):
    play = room.play
    if room.game.name == "john":
        return (sheet := play.game.view(seat).sheet) and _pick(sheet, _VOICE)
    latest = {x["seat"]: x for x in play.game.events_of("sheet")}
    secrets = {x: latest.get(seat, {}).get(x) for x in ("passion", "talent")}
    known_to_all = dict(play.presenter.board()["cards"][seat]["facts"])
    return (
        _pick(play.game.view(None).interns[seat], _INTERN)
        | secrets
        | {"known_to_all": known_to_all}
    )


def _pick(holder, names):
    return {name: getattr(holder, name) for name in names}
