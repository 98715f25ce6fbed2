"""The events of Everyone is John, from the kernels' rows to the dicts of the record."""

from johnville.engine.events import Event, Rows
from johnville.engine.john import state
from johnville.engine.john.scenario import Scenario
from johnville.engine.john.state import LEADS, NOTHING
from johnville.engine.seats import members_of

_REASONS = {state.SPENT: "spent", state.DEATH: "death", state.TIME: "time"}
_PLAIN = {
    state.WAKE: "wake",
    state.HURT: "hurt",
    state.KNOCKED_OUT: "knocked_out",
    state.SCRAPE: "scrape",
}


def decode(row: list[int], rest: Rows, earlier: list[Event], scenario: Scenario) -> Event:
    """The event that starts at `row`. It takes any rows attached to it from `rest`."""
    skills, obsessions = scenario.skills, scenario.obsessions
    match row:
        case [state.SHEET, seat, willpower, obsession, level, *_]:
            return {
                "event": "sheet",
                "seat": seat,
                "willpower": willpower,
                "skills": [skills[skill] for skill in next(rest)[:3] if skill != NOTHING],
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
        case [state.ATTEMPT, seat, obsession, step, *_]:
            # All hear what John tries, but not what it is a step toward.
            text = obsessions[obsession].steps[step].text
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
        case [state.FULFILLED, obsession, holders, *_]:
            name = obsessions[obsession].name
            return {"event": "fulfilled", "obsession": name, "holders": members_of(holders)}
        case [state.WOUND, wounds, *_]:
            return {"event": "wound", "wounds": wounds}
        case [state.LULL, die, nap, *_]:
            return {"event": "lull", "die": die, "nap": bool(nap)}
        case [state.END, reason, winners, *_]:
            sheets = [event for event in earlier if event["event"] == "sheet"]
            return {
                "event": "end",
                "reason": _REASONS[reason],
                "points": [next(rest)[1] for _ in sheets],
                "winners": members_of(winners),
                "obsessions": [sheet["obsession"] for sheet in sheets],
                "skills": [sheet["skills"] for sheet in sheets],
            }
        case _:
            return {"event": _PLAIN[row[0]]}


def _lead(row: list[int], scenario: Scenario) -> Event:
    _, slot, obsession, step, *_ = row
    return {"slot": slot, "obsession": scenario.obsessions[obsession].name, "step": step}
