"""The events of Everyone is John, from the kernels' rows to the dicts of the record."""

from johnville.engine.events import Event, Kind, Rows
from johnville.engine.john import state
from johnville.engine.john.scenario import Scenario
from johnville.engine.john.state import LEADS, MAX_LEVEL, NOTHING
from johnville.engine.seats import members_of

REASONS = {state.SPENT: "spent", state.DEATH: "death", state.TIME: "time"}

_SHEET = ("obsession", "skills", "skills", "skills")

KINDS = {
    state.SHEET: Kind("sheet", ("seat", "willpower", "level", *_SHEET), "A missing skill is -1"),
    state.WAKE: Kind("wake"),
    state.CONTROL: Kind("control", ("winner", *["bids"] * 8), "An absent seat's bid is -1"),
    state.ROLL: Kind("roll", ("seat", "skill", "skilled", "spend", "die", "success")),
    state.FULFILLED: Kind("fulfilled", ("holders", "obsession"), "Only a holder sees it"),
    state.HURT: Kind("hurt"),
    state.KNOCKED_OUT: Kind("knocked_out"),
    state.LULL: Kind("lull", ("die", "nap")),
    state.END: Kind("end", ("reason", "winners"), "0 is `spent`, 1 `death` and 2 `time`"),
    state.SCENE: Kind("scene", ("place",), "Its four leads follow, as `lead` rows"),
    state.LEAD: Kind("lead", ("slot", "obsession", "step")),
    state.DEED: Kind("follow", ("seat", "slot", "obsession", "step"), "Slot -1 is `move_on`"),
    state.STEP: Kind("step", ("obsession", "step", "success")),
    state.SCRAPE: Kind("scrape"),
    state.WOUND: Kind("wound", ("wounds",)),
    state.UNMASKED: Kind(
        "unmasked", ("seat", "hundreds", "points", *_SHEET), "One for each seat follows `end`"
    ),
    state.PLACE: Kind("scene", ("place",), "Under a freeform GM, with no leads"),
    state.ATTEMPT: Kind(
        "attempt", ("seat", "text"), "3 * obsession + step, of the first step with those words"
    ),
    state.SPRUNG: Kind("challenge", ("seat",)),
}


def decode(row: list[int], rest: Rows, earlier: list[Event], scenario: Scenario) -> Event:
    """The event that starts at `row`. It takes any rows attached to it from `rest`."""
    skills, obsessions = scenario.skills, scenario.obsessions
    match row:
        case [state.SHEET, seat, willpower, level, obsession, *own]:
            return {
                "event": "sheet",
                "seat": seat,
                "willpower": willpower,
                "skills": [skills[skill] for skill in own if skill != NOTHING],
                "obsession": obsessions[obsession].name,
                "level": level,
            }
        case [state.CONTROL, winner, players, *_]:
            return {"event": "control", "bids": next(rest)[:players], "winner": winner}
        case [state.SCENE, place, *_]:
            leads = [_lead(next(rest), scenario) for _ in range(LEADS)]
            return {"event": "scene", "place": scenario.places[place], "leads": leads}
        case [state.PLACE, place, *_]:
            return {"event": "scene", "place": scenario.places[place], "leads": []}
        case [state.ATTEMPT, seat, number, *_]:
            text = obsessions[number // MAX_LEVEL].steps[number % MAX_LEVEL].text
            return {"event": "attempt", "seat": seat, "text": text}
        case [state.SPRUNG, seat, *_]:
            return {"event": "challenge", "seat": seat}
        case [state.LEAD, *_]:
            return {"event": "lead", **_lead(row, scenario)}
        case [state.DEED, seat, state.NOTHING, *_]:
            return {"event": "move_on", "seat": seat}
        case [state.DEED, seat, *lead]:
            return {"event": "follow", "seat": seat, **_lead([state.LEAD, *lead], scenario)}
        case [state.ROLL, seat, skill, skilled, spend, die, success, *_]:
            return {
                "event": "roll",
                "seat": seat,
                "skill": skills[skill],
                "skilled": bool(skilled),
                "spend": spend,
                "die": die,
                "success": bool(success),
            }
        case [state.STEP, obsession, step, success, *_]:
            name = obsessions[obsession].name
            return {"event": "step", "obsession": name, "step": step, "success": bool(success)}
        case [state.FULFILLED, holders, obsession, *_]:
            name = obsessions[obsession].name
            return {"event": "fulfilled", "obsession": name, "holders": members_of(holders)}
        case [state.WOUND, wounds, *_]:
            return {"event": "wound", "wounds": wounds}
        case [state.LULL, die, nap, *_]:
            return {"event": "lull", "die": die, "nap": bool(nap)}
        case [state.END, reason, winners, *_]:
            sheets = [event for event in earlier if event["event"] == "sheet"]
            unmasked = [next(rest) for _ in sheets]
            return {
                "event": "end",
                "reason": REASONS[reason],
                "points": [100 * each[2] + each[3] for each in unmasked],
                "winners": members_of(winners),
                "obsessions": [sheet["obsession"] for sheet in sheets],
                "skills": [sheet["skills"] for sheet in sheets],
            }
        case _:
            return {"event": KINDS[row[0]].name}


def _lead(row: list[int], scenario: Scenario) -> Event:
    _, slot, obsession, step, *_ = row
    return {"slot": slot, "obsession": scenario.obsessions[obsession].name, "step": step}
