"""The one door for secrets: an Intern knows what it keeps for its neighbours, but not its own."""

from dataclasses import dataclass
from typing import NamedTuple

from johnville.engine.core import OVER
from johnville.engine.events import Event
from johnville.engine.internville import state
from johnville.engine.internville.boss import is_opening
from johnville.engine.internville.events import KINDS, SECRETS
from johnville.engine.internville.options import InternvilleOptions
from johnville.engine.internville.rules import keeper_of
from johnville.engine.internville.scenario import Scenario, first_letter
from johnville.engine.internville.state import (
    NOTHING,
    PASSION,
    TALENT,
    Internville,
    Public,
    Setup,
    Story,
)
from johnville.engine.kernel import kernel, template, uncompiled
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.seats import NOBODY, members_of
from johnville.engine.secrecy import OPEN, Secrecy
from johnville.engine.view import SeatView, pack, unless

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


@dataclass(frozen=True)
class InternView:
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


@dataclass(frozen=True)
class InternvilleView(SeatView):
    """What one seat knows: the encounter, the roll, and what it was told of each sheet."""

    options: InternvilleOptions
    scenario: Scenario
    interns: list[InternView]
    encounter: EncounterView | None
    roll: RollView | None
    """The Job that awaits an adjustment or a setback."""


def view_of(
    game: Internville,
    seat: int | None,
    options: InternvilleOptions,
    scenario: Scenario,
    events: list[Event],
) -> InternvilleView:
    sight = uncompiled(sight_of)(game, seat or 0)
    job, is_rolling = sight.public.job, sight.story.slot != NOTHING
    roll = (
        RollView(scenario.abilities[job.training], int(job.die), int(job.total))
        if is_rolling
        else None
    )
    return InternvilleView(
        seat=seat,
        options=options,
        scenario=scenario,
        events=events,
        phase=PHASES[sight.phase],
        active=unless(NOBODY, sight.public.active),
        sealed=None if seat is None else unless(NO_CHOICE, sight.own_choice),
        packed=pack(sight, "setup", "public", "story"),
        interns=[_intern(sight, x, seat, scenario) for x in range(options.players)],
        encounter=_encounter(sight, scenario) if sight.phase >= state.INITIATIVE else None,
        roll=roll,
    )


def _intern(sight: Sight, seat: int, viewer: int | None, scenario: Scenario) -> InternView:
    intern, abilities = sight.public.interns[seat], scenario.abilities

    def secret_view(secret: int, kept: int) -> SecretView | None:
        is_kept = kept != NOTHING and viewer == keeper_of(seat, secret, int(sight.setup.players))
        candidates = [kept] if is_kept else members_of(sight.story.clues[seat].candidates[secret])
        names = [abilities[ability] for ability in candidates]
        revealed = bool(intern.revealed[secret])
        return SecretView(first_letter(names[0]), revealed, names) if names else None

    return InternView(
        standing=seat in members_of(sight.public.standing),
        strikes=int(intern.strikes),
        training={abilities[x]: int(intern.ticks[x]) for x in members_of(intern.trainings)},
        weaknesses=[abilities[ability] for ability in members_of(intern.weaknesses)],
        passion=secret_view(PASSION, sight.kept_passion),
        talent=secret_view(TALENT, sight.kept_talent),
        successes=int(sight.public.seats[seat].successes),
        last_bid=unless(NO_CHOICE, sight.public.seats[seat].last_bid),
    )


def _encounter(sight: Sight, scenario: Scenario) -> EncounterView:
    story = sight.story
    written, numbers = scenario.encounters[story.encounter], sight.setup.adventure[story.encounter]
    jobs = [
        JobView(
            slot,
            scenario.abilities[numbers.offers[slot].ability],
            job.text,
            job.penalty,
            job is written.avoid,
        )
        for slot, job in written.offers.items()
    ]
    needed, left = numbers.needs - story.successes, numbers.stands - story.failures
    is_first = bool(uncompiled(is_opening)(story))
    return EncounterView(int(story.encounter), written.name, jobs, int(needed), int(left), is_first)
