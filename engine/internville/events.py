"""The events of Internville, from the kernels' rows to the dicts of the record."""

from johnville.engine.events import Event, Rows
from johnville.engine.internville import state
from johnville.engine.internville.scenario import Scenario
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.seats import members_of

SECRETS = {state.PASSION: "passion", state.TALENT: "talent"}
OUTCOMES = {
    state.SUCCESS: "success",
    state.FAIL: "fail",
    state.LEARN: "learn",
    state.EXTRA_HARD: "extra_hard",
}

_SETBACKS = {state.TICK: "tick", state.WEAKNESS: "weakness", state.STRIKE: "strike"}
_RESULTS = {state.OVERCOME: "overcome", state.AVOIDED: "avoided", state.LOST: "lost"}
_REASONS = {state.FINISHED: "finished", state.ALL_OUT: "all_out", state.CALLED: "called"}


def decode(row: list[int], rest: Rows, earlier: list[Event], scenario: Scenario) -> Event:
    """The event that starts at `row`. It takes any rows attached to it from `rest`."""
    abilities = scenario.abilities
    match row:
        case [state.SHEET, seat, passion, talent, first_name, *_]:
            return {
                "event": "sheet",
                "seat": seat,
                "name": scenario.intern_name(first_name, len(_sheets(earlier))),
                "passion": abilities[passion],
                "talent": abilities[talent],
            }
        case [state.ENCOUNTER, number, *_]:
            return {"event": "encounter", "number": number}
        case [state.FIRST, first, players, *_]:
            bids = [None if bid == NO_CHOICE else bid for bid in next(rest)[:players]]
            return {"event": "initiative", "bids": bids, "first": first}
        case [state.HANG_BACK, seat, *_]:
            return {"event": "hang_back", "seat": seat}
        case [state.DECLARE, seat, number, slot, *_]:
            return {"event": "declare", "seat": seat, "encounter": number, "slot": slot}
        case [state.SURPRISE, number, *_]:
            return {"event": "surprise", "encounter": number}
        case [state.REVEAL, seat, secret, ability, *_]:
            named = {"secret": SECRETS[secret], "ability": abilities[ability]}
            return {"event": "reveal", "seat": seat, **named}
        case [state.DIE, seat, die, total, *_]:
            return {"event": "die", "seat": seat, "die": die, "total": total}
        case [state.JOB, training, die, penalty, adjust, total, outcome, *_]:
            return {
                "event": "job",
                "seat": next(rest)[1],
                "ability": abilities[training],
                "die": die,
                "penalty": penalty,
                "adjust": adjust,
                "total": total,
                "outcome": OUTCOMES[outcome],
            }
        case [state.SET_BACK, seat, choice, training, strikes, *_]:
            named = {"choice": _SETBACKS[choice], "ability": abilities[training]}
            return {"event": "setback", "seat": seat, **named, "strikes": strikes}
        case [state.OUT, seat, *_]:
            return {"event": "out", "seat": seat}
        case [state.RESULT, number, result, *_]:
            return {"event": "result", "encounter": number, "result": _RESULTS[result]}
        case _:
            _, reason, standing, *_ = row
            ending = {"reason": _REASONS[reason], "standing": members_of(standing)}
            return {"event": "end", **ending, "sheets": [dict(x) for x in _sheets(earlier)]}


def _sheets(events: list[Event]) -> list[Event]:
    return [event for event in events if event["event"] == "sheet"]
