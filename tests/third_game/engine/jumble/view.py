"""The one door for secrets: what a buyer may know of the state, and of each event."""

from dataclasses import dataclass
from typing import NamedTuple

from johnville.engine.core import OVER
from johnville.engine.jumble.events import KINDS
from johnville.engine.jumble.options import JumbleOptions, Scenario
from johnville.engine.jumble.state import BIDDING, SHEET, Buyer, Jumble, Public, Setup
from johnville.engine.kernel import entry, kernel, template
from johnville.engine.lazy import lazy
from johnville.engine.seats import NOBODY, as_seat
from johnville.engine.secrecy import OPEN, UNSEEN, Secrecy
from johnville.engine.structs import Array, Int8, Ints, Struct, copy_struct
from johnville.engine.view import Fields, SeatView, Viewing

PHASES = {OVER: "over", BIDDING: "bidding"}


class Sight(NamedTuple):
    seat: int
    phase: int
    setup: Setup
    public: Public
    own: Buyer
    own_choice: int


@template
def sight_of(game: Jumble, seat: int) -> Sight:
    now = game.core.now
    return Sight(seat, now.phase, game.setup, game.public, game.buyers[seat], now.choice[seat])


class Known(Struct):
    phase: Int8
    own_choice: Int8
    setup: Setup
    public: Public
    own: Buyer


@entry
def _copy_sights(games: Array[Jumble], tables: Ints, seats: Ints, out: Array[Known]) -> None:
    for row in range(len(out)):
        sight, known = sight_of(games[tables[row]], as_seat(seats[row])), out[row]
        known.phase = sight.phase
        copy_struct(sight.setup, known.setup)
        copy_struct(sight.public, known.public)
        if seats[row] != NOBODY:
            known.own_choice = sight.own_choice
            copy_struct(sight.own, known.own)


@kernel
def hidden_from(seat: int, kind: int, first_value: int, rules: Setup | JumbleOptions) -> int:
    return UNSEEN if kind == SHEET and first_value != seat else OPEN


redact = Secrecy(KINDS, hidden_from).redacted


@lazy
@dataclass(frozen=True)
class JumbleView(SeatView):
    scenario: Scenario
    collects: str | None
    lot: str
    coins: list[int]


class _JumbleFields(Fields):
    phases, public_parts, active = PHASES, ("setup", "public"), None

    @property
    def collects(self) -> str | None:
        return None if self.seat is None else self.scenario.kinds[self.known.own.collects]

    @property
    def lot(self) -> str:
        return self.scenario.kinds[self.known.public.lot]

    @property
    def coins(self) -> list[int]:
        return self.known.public.coins[: self.options.players]


VIEWING = Viewing(JumbleView, _JumbleFields, Known, _copy_sights)
