"""The one door for secrets: an Intern knows what it keeps for its neighbours, but not its own."""

from dataclasses import dataclass
from itertools import starmap
from typing import NamedTuple

from johnville.engine.core import OVER
from johnville.engine.events import Event
from johnville.engine.internville import state
from johnville.engine.internville.boss import is_opening
from johnville.engine.internville.events import KINDS, SECRETS
from johnville.engine.internville.options import InternvilleOptions
from johnville.engine.internville.rules import keeper_of
from johnville.engine.internville.scenario import Job, Scenario, first_letter
from johnville.engine.internville.state import (
    NOTHING,
    PASSION,
    TALENT,
    Internville,
    Public,
    Setup,
    Story,
)
from johnville.engine.kernel import entry, kernel, template, uncompiled
from johnville.engine.lazy import Lazy, lazy
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.seats import NOBODY, as_seat, members_of
from johnville.engine.secrecy import OPEN, Secrecy
from johnville.engine.structs import Array, Int8, Ints, Struct, copy_struct
from johnville.engine.view import Fields, SeatView, Viewing, copies_of, per_scenario, unless

PHASES = {
    OVER: "over",
    state.PASSIONS: "passions",
    state.TALENTS: "talents",
    state.INITIATIVE: "initiative",
    state.ACTING: "acting",
    state.ADJUSTING: "adjusting",
    state.SETBACK: "setback",
    state.READY: "between",
}


class Sight(NamedTuple):
    """All of the state that one Intern may know. Observations and views read nothing else."""

    seat: int
    phase: int
    setup: Setup
    public: Public
    story: Story
    kept_passion: int
    kept_talent: int
    own_choice: int


@template
def sight_of(game: Internville, seat: int) -> Sight:
    now = game.core.now
    passion, talent = _kept_by(game, seat, PASSION), _kept_by(game, seat, TALENT)
    return Sight(
        seat, now.phase, game.setup, game.public, game.story, passion, talent, now.choice[seat]
    )


@kernel
def owner_of(keeper: int, secret: int, players: int) -> int:
    """Whose secret a seat keeps: the neighbour who keeps its own other secret."""
    return keeper_of(keeper, PASSION + TALENT - secret, players)


@kernel
def _kept_by(game: Internville, keeper: int, secret: int) -> int:
    owner = owner_of(keeper, secret, game.setup.players)
    # Until its letter is told, the sheet still holds an earlier Intern's secret.
    if owner == NOBODY or not game.story.clues[owner].candidates[secret]:
        return NOTHING
    return game.sheets[owner].secrets[secret]


class Known(Struct):
    """A `Sight`, copied out of the game for a view."""

    phase: Int8
    own_choice: Int8
    kept_passion: Int8
    kept_talent: Int8
    setup: Setup
    public: Public
    story: Story


@entry
def _copy_sights(games: Array[Internville], tables: Ints, seats: Ints, out: Array[Known]) -> None:
    for row in range(len(out)):
        sight, known = sight_of(games[tables[row]], as_seat(seats[row])), out[row]
        known.phase = sight.phase
        copy_struct(sight.setup, known.setup)
        copy_struct(sight.public, known.public)
        copy_struct(sight.story, known.story)
        if seats[row] != NOBODY:
            known.own_choice = sight.own_choice
            known.kept_passion = sight.kept_passion
            known.kept_talent = sight.kept_talent


_PASSION, _TALENT = (KINDS[state.SHEET].set_of(name) for name in SECRETS.values())


@kernel
def hidden_from(seat: int, kind: int, first_value: int, rules: Setup | InternvilleOptions) -> int:
    """The set of an event's values that an Intern may not see."""
    if kind != state.SHEET:
        return OPEN
    keeps_passion = seat == keeper_of(first_value, PASSION, rules.players)
    keeps_talent = seat == keeper_of(first_value, TALENT, rules.players)
    return _PASSION * (not keeps_passion) | _TALENT * (not keeps_talent)


_SECRECY = Secrecy(KINDS, hidden_from)


def redact(event: Event, seat: int | None, options: InternvilleOptions) -> Event | None:
    """An event as `seat` saw it. A spectator's seat is None."""
    seen = _SECRECY.redacted(event, seat, options)
    if seen is None or seen is event:
        return seen
    hidden = (name for name in SECRETS.values() if name not in seen)
    return seen | {f"{name}_letter": first_letter(event[name]) for name in hidden}


@dataclass(frozen=True)
class SecretView:
    letter: str
    revealed: bool
    candidates: list[str]
    """What it may be, for all that this seat knows."""


@lazy
@dataclass(frozen=True)
class InternView(Lazy):
    standing: bool
    strikes: int
    training: dict[str, int]
    weaknesses: list[str]
    passion: SecretView | None
    talent: SecretView | None
    successes: int
    last_bid: int | None


@dataclass(frozen=True)
class JobView:
    slot: int
    ability: str
    text: str
    penalty: int
    avoids: bool


@dataclass(frozen=True)
class EncounterView:
    number: int
    name: str
    jobs: list[JobView]
    successes_needed: int
    failures_left: int
    is_opening: bool = False
    """Whether its first turn is still open."""


@dataclass(frozen=True)
class RollView:
    ability: str
    die: int
    total: int


@lazy
@dataclass(frozen=True)
class InternvilleView(SeatView):
    """What one seat knows: the encounter, the roll, and what it was told of each sheet."""

    options: InternvilleOptions
    scenario: Scenario
    interns: list[InternView]
    encounter: EncounterView | None
    roll: RollView | None
    """The Job that awaits an adjustment or a setback."""


class _InternvilleFields(Fields):
    __slots__ = ()
    known: Known
    options: InternvilleOptions
    scenario: Scenario

    phases, public_parts = PHASES, ("setup", "public", "story")

    @property
    def active(self) -> int | None:
        return unless(NOBODY, self.known.public.active)

    @property
    def interns(self) -> list[InternView]:
        known, viewer, abilities = self.known, self.seat, self.scenario.abilities
        seats, read_from = range(self.options.players), InternView.read_from
        return [read_from(_InternFields(known, seat, viewer, abilities)) for seat in seats]

    @property
    def encounter(self) -> EncounterView | None:
        if self.known.phase < state.INITIATIVE:
            return None
        story = self.known.story
        number = story.encounter
        numbers = self.known.setup.adventure[number]
        return EncounterView(
            number,
            self.scenario.encounters[number].name,
            copies_of(_jobs(self.scenario)[number]),
            numbers.needs - story.successes,
            numbers.stands - story.failures,
            bool(_is_opening(story)),
        )

    @property
    def roll(self) -> RollView | None:
        if self.known.story.slot == NOTHING:
            return None
        job = self.known.public.job
        return RollView(self.scenario.abilities[job.training], job.die, job.total)


VIEWING = Viewing(InternvilleView, _InternvilleFields, Known, _copy_sights)

_is_opening = uncompiled(is_opening)


class _InternFields:
    __slots__ = ("_abilities", "_known", "_seat", "_viewer")

    def __init__(
        self, known: Known, seat: int, viewer: int | None, abilities: tuple[str, ...]
    ) -> None:
        self._known = known
        self._seat = seat
        self._viewer = viewer
        self._abilities = abilities

    @property
    def standing(self) -> bool:
        return bool(self._known.public.standing >> self._seat & 1)

    @property
    def strikes(self) -> int:
        return self._known.public.interns[self._seat].strikes

    @property
    def training(self) -> dict[str, int]:
        intern = self._known.public.interns[self._seat]
        abilities, ticks = self._abilities, intern.ticks
        return {abilities[each]: ticks[each] for each in members_of(intern.trainings)}

    @property
    def weaknesses(self) -> list[str]:
        return self._named(self._known.public.interns[self._seat].weaknesses)

    @property
    def passion(self) -> SecretView | None:
        return self._secret(PASSION, self._known.kept_passion)

    @property
    def talent(self) -> SecretView | None:
        return self._secret(TALENT, self._known.kept_talent)

    @property
    def successes(self) -> int:
        return self._known.public.seats[self._seat].successes

    @property
    def last_bid(self) -> int | None:
        return unless(NO_CHOICE, self._known.public.seats[self._seat].last_bid)

    def _secret(self, secret: int, kept: int) -> SecretView | None:
        known, seat = self._known, self._seat
        is_kept = kept != NOTHING and self._viewer == keeper_of(seat, secret, known.setup.players)
        names = self._named(1 << kept if is_kept else known.story.clues[seat].candidates[secret])
        revealed = bool(known.public.interns[seat].revealed[secret])
        return SecretView(first_letter(names[0]), revealed, names) if names else None

    def _named(self, abilities: int) -> list[str]:
        return list(map(self._abilities.__getitem__, members_of(abilities)))


@per_scenario
def _jobs(scenario: Scenario) -> list[list[JobView]]:
    """By encounter."""

    def job_view(slot: int, job: Job) -> JobView:
        ability = scenario.abilities[scenario.ability_number(job.ability)]
        return JobView(slot, ability, job.text, job.penalty, slot == state.AVOID)

    return [list(starmap(job_view, each.offers.items())) for each in scenario.encounters]
