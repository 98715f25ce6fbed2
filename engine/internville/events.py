"""The events of Internville, from the kernels' rows to the dicts of the record."""

from johnville.engine.events import Event, Kind, Rows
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

WORDS = {
    "secret": SECRETS,
    "outcome": OUTCOMES,
    "choice": _SETBACKS,
    "result": _RESULTS,
    "reason": _REASONS,
}
"""By an event's key, the word for each number."""

KINDS = {
    state.SHEET: Kind(
        "sheet",
        ("seat", "passion", "talent", "name", "passion_letter", "talent_letter"),
        "`name` is where the game's names start in the setting's list",
    ),
    state.ENCOUNTER: Kind("encounter", ("number",)),
    state.FIRST: Kind("initiative", ("first", *["bids"] * 8), "No bid is -1"),
    state.HANG_BACK: Kind("hang_back", ("seat",)),
    state.REVEAL: Kind("reveal", ("seat", "secret", "ability"), "0 is the Passion, 1 the Talent"),
    state.DIE: Kind("die", ("seat", "die", "total")),
    state.JOB: Kind(
        "job",
        ("seat", "ability", "die", "penalty", "adjust", "total", "outcome"),
        "0 is `extra_hard`, 1 `fail`, 2 `learn` and 3 `success`",
    ),
    state.SET_BACK: Kind(
        "setback", ("seat", "choice", "ability", "strikes"), "0 is `tick`, 1 `weakness`, 2 `strike`"
    ),
    state.OUT: Kind("out", ("seat",)),
    state.RESULT: Kind("result", ("encounter", "result"), "0 is `lost`, 1 `avoided`, 2 `overcome`"),
    state.END: Kind("end", ("reason", "standing"), "0 is `finished`, 1 `all_out` and 2 `called`"),
    state.DECLARE: Kind("declare", ("seat", "encounter", "slot")),
    state.SURPRISE: Kind("surprise", ("encounter",)),
    state.UNMASKED: Kind(
        "unmasked",
        ("sheets",) * 9,
        "One for each seat follows `end`, with 16 * Passion + Talent for each Intern that it had",
    ),
}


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
        case [state.JOB, seat, training, die, penalty, adjust, total, outcome, *_]:
            return {
                "event": "job",
                "seat": seat,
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
