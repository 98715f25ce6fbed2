"""The one door for secrets: what a buyer may know of the state, and of each event."""

from dataclasses import dataclass
from typing import NamedTuple

from johnville.engine.core import OVER
from johnville.engine.events import Event
from johnville.engine.jumble.events import KINDS
from johnville.engine.jumble.options import JumbleOptions, Scenario
from johnville.engine.jumble.state import BIDDING, SHEET, Buyer, Jumble, Public, Setup
from johnville.engine.kernel import kernel, template, uncompiled
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.secrecy import OPEN, UNSEEN, Secrecy
from johnville.engine.view import SeatView, pack, unless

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


@kernel
def hidden_from(seat: int, kind: int, first_value: int, rules: Setup | JumbleOptions) -> int:
    return UNSEEN if kind == SHEET and first_value != seat else OPEN


redact = Secrecy(KINDS, hidden_from).redacted


@dataclass(frozen=True)
class JumbleView(SeatView):
    scenario: Scenario
    collects: str | None
    lot: str
    coins: list[int]


def view_of(
    game: Jumble, seat: int | None, options: JumbleOptions, scenario: Scenario, events: list[Event]
) -> JumbleView:
    sight = uncompiled(sight_of)(game, seat or 0)
    return JumbleView(
        seat=seat,
        options=options,
        scenario=scenario,
        events=events,
        phase=PHASES[sight.phase],
        active=None,
        sealed=None if seat is None else unless(NO_CHOICE, sight.own_choice),
        packed=pack(sight, "setup", "public"),
        collects=None if seat is None else scenario.kinds[sight.own.collects],
        lot=scenario.kinds[sight.public.lot],
        coins=[int(sight.public.coins[each]) for each in range(options.players)],
    )
