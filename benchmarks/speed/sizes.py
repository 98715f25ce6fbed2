"""What each interface costs at sizes that it was not tuned to."""

import importlib.util
import tracemalloc
from collections.abc import Sequence
from dataclasses import dataclass, replace

from benchmarks.speed import many_tables, one_table, seated
from benchmarks.speed.drivers import Case, Probe
from benchmarks.speed.shapes import write_shapes
from benchmarks.speed.timing import rates_of
from johnville.engine.errors import missing_extra
from johnville.engine.schema import position_of
from johnville.engine.seats import MAX_SEATS

PROBES = one_table.PROBES | many_tables.PROBES | seated.PROBES
BATCHES = (1, 64, 65_536)

_WEIGHED_TABLES = 1024


@dataclass(frozen=True)
class Costs:
    game: str
    interface: str
    microseconds: dict[str, float]
    """Of CPU time for one unit of work, at each size."""

    kilobytes: float | None
    """At the peak, for each of many tables."""


def chosen(names: Sequence[str] | None) -> list[str]:
    """The probes of those names, or by default all that can run."""
    if not names:
        return [x for x in PROBES if x != "VecEnv" or importlib.util.find_spec("sb3_contrib")]
    return [list(PROBES)[position_of("interface", name, PROBES)] for name in names]


def suits(interface: str, game: str) -> bool:
    return seated.ONLY_IN.get(interface, game) == game


def costs(interface: str, usual: Case, seconds: float) -> Costs:
    changes: dict[str, dict[str, object]] = {
        "usual": {},
        **{f"{players} seats": {"players": players} for players in (2, MAX_SEATS)},
        **{shape: {"scenario": str(x)} for shape, x in write_shapes(usual.config, usual.folder)},
    }
    cases = {size: replace(usual, options={**usual.options, **x}) for size, x in changes.items()}
    if interface in many_tables.PROBES:
        cases.pop("long", None)  # Under random play a game ends long before its time is up.
        cases |= {f"{tables:,}": replace(usual, tables=tables) for tables in BATCHES}
    probe = PROBES[interface]
    try:
        times = {size: 1e6 / rates_of([probe(case)], seconds)[0] for size, case in cases.items()}
    except ImportError as error:
        raise missing_extra("train", error) from None
    weight = _kilobytes(probe, usual) if interface in many_tables.ENVIRONMENTS else None
    return Costs(usual.game, interface, times, weight)


def _kilobytes(probe: Probe, case: Case) -> float:
    """What twice as many tables add, so that fixed costs cancel."""
    peaks = []
    for tables in (_WEIGHED_TABLES, 2 * _WEIGHED_TABLES):
        tracemalloc.start()
        probe(replace(case, tables=tables))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    return (peaks[1] - peaks[0]) / _WEIGHED_TABLES / 1000
