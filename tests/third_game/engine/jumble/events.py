"""From the kernels' rows to the dicts of the record."""

from johnville.engine.events import Event, Kind, Rows
from johnville.engine.jumble import state
from johnville.engine.jumble.options import Scenario

KINDS = {
    state.SHEET: Kind("sheet", ("seat", "collects")),
    state.LOT: Kind("lot", ("kind",)),
    state.SALE: Kind("sale", ("winner", *["bids"] * 8)),
    state.END: Kind("end"),
}


def decode(row: list[int], rest: Rows, earlier: list[Event], scenario: Scenario) -> Event:
    match row:
        case [state.SHEET, seat, kind, *_]:
            return {"event": "sheet", "seat": seat, "collects": scenario.kinds[kind]}
        case [state.LOT, kind, *_]:
            return {"event": "lot", "kind": scenario.kinds[kind]}
        case [state.SALE, winner, players, *_]:
            return {"event": "sale", "bids": next(rest)[:players], "winner": winner}
        case _:
            return {"event": "end"}
