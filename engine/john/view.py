"""The one door for secrets: what a Voice may know of the state, and of each event."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated, NamedTuple

from johnville.engine.core import OVER
from johnville.engine.events import Event
from johnville.engine.john import state
from johnville.engine.john.events import KINDS
from johnville.engine.john.options import JohnOptions
from johnville.engine.john.scenario import Scenario
from johnville.engine.john.state import NOTHING, John, OpponentStats, Public, Setup, Story, Voice
from johnville.engine.kernel import entry, kernel, template
from johnville.engine.lazy import lazy
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.schema import position_of
from johnville.engine.seats import MAX_SEATS, NOBODY, as_seat, has
from johnville.engine.secrecy import OPEN, UNSEEN, Secrecy
from johnville.engine.structs import Array, Int8, Ints, Struct, copy_bytes, copy_struct
from johnville.engine.view import (
    Fields,
    SeatView,
    Viewing,
    copies_of,
    items_of,
    per_scenario,
    unless,
)

PHASES = {
    OVER: "over",
    state.CHOOSING: "choosing",
    state.BIDDING: "bidding",
    state.ACTING: "acting",
    state.SPENDING: "spending",
}


class Sight(NamedTuple):
    """All of the state that one Voice may know. Observations and views read nothing else."""

    seat: int
    phase: int
    setup: Setup
    public: Public
    story: Story
    opponent_stats: Array[OpponentStats]
    own: Voice
    own_choice: int


@template
def sight_of(game: John, seat: int) -> Sight:
    now = game.core.now
    return Sight(
        seat,
        now.phase,
        game.setup,
        game.public,
        game.story,
        game.opponent_stats,
        game.voices[seat],
        now.choice[seat],
    )


class Known(Struct):
    """A `Sight`, copied out of the game for a view."""

    phase: Int8
    own_choice: Int8
    setup: Setup
    public: Public
    story: Story
    opponent_stats: Annotated[Array[OpponentStats], MAX_SEATS]
    own: Voice


@entry
def _copy_sights(games: Array[John], tables: Ints, seats: Ints, out: Array[Known]) -> None:
    for row in range(len(out)):
        sight, known = sight_of(games[tables[row]], as_seat(seats[row])), out[row]
        known.phase = sight.phase
        copy_struct(sight.setup, known.setup)
        copy_struct(sight.public, known.public)
        copy_struct(sight.story, known.story)
        copy_bytes(sight.opponent_stats, known.opponent_stats)
        if seats[row] != NOBODY:
            known.own_choice = sight.own_choice
            copy_struct(sight.own, known.own)


_ALL_BUT_WILLPOWER = KINDS[state.SHEET].set_of("level", "obsession", "skills")
_SKILLED = KINDS[state.ROLL].set_of("skilled")
_HOLDERS = KINDS[state.FULFILLED].set_of("holders")
_KINDS_WITH_SECRETS = 1 << state.SHEET | 1 << state.ROLL | 1 << state.FULFILLED


@kernel
def hidden_from(seat: int, kind: int, first_value: int, rules: Setup | JohnOptions) -> int:
    """The set of an event's values that a Voice may not see."""
    if not has(_KINDS_WITH_SECRETS, kind):
        return OPEN
    if kind == state.FULFILLED:
        return _HOLDERS if has(first_value, seat) else UNSEEN
    if kind == state.SHEET and first_value != seat:
        return _ALL_BUT_WILLPOWER if rules.open_willpower else UNSEEN
    return _SKILLED * ((kind == state.ROLL) & (first_value != seat))


_SECRECY = Secrecy(KINDS, hidden_from)


def redact(event: Event, seat: int | None, options: JohnOptions) -> Event | None:
    """An event as `seat` saw it, or None if it did not. A spectator's seat is None."""
    seen = _SECRECY.redacted(event, seat, options)
    return {**seen, "holders": [seat]} if seen and seen["event"] == "fulfilled" else seen


@dataclass(frozen=True)
class OwnSheet:
    willpower: int
    skills: list[str]
    obsession: str
    level: int
    points: int


@dataclass(frozen=True)
class VoiceView:
    least_willpower: int
    most_willpower: int
    last_bid: int | None


@dataclass(frozen=True)
class LeadView:
    obsession: str
    level: int
    steps_done: int
    text: str
    skill: str


@lazy
@dataclass(frozen=True)
class JohnView(SeatView):
    """What one Voice knows: its own sheet, the scene, and what all the Voices did in public."""

    options: JohnOptions
    scenario: Scenario
    sheet: OwnSheet | None
    """None for a spectator, and until sheets are chosen."""

    voices: list[VoiceView]
    place: str | None
    leads: list[LeadView]
    following: int | None
    covered: bool | None
    """Under a freeform GM, whether it ruled that a skill covers this seat's open roll."""

    beats_left: int
    wounds: int
    naps: int


class _JohnFields(Fields):
    __slots__ = ()
    known: Known
    options: JohnOptions
    scenario: Scenario

    phases, public_parts = PHASES, ("setup", "public", "story", "opponent_stats")

    @property
    def active(self) -> int | None:
        return unless(NOBODY, self.known.public.active)

    @property
    def sheet(self) -> OwnSheet | None:
        return _own_sheet(self.known.own, self.scenario) if self._has_sheet() else None

    @property
    def voices(self) -> list[VoiceView]:
        if self.known.phase == state.CHOOSING:
            return []
        purses = items_of(self.known.public.purses)[: self.options.players]
        return copies_of([_voice(purse.least, purse.most, purse.last_bid) for purse in purses])

    @property
    def place(self) -> str | None:
        story = self.known.story
        return self.scenario.places[story.place] if story.described else None

    @property
    def leads(self) -> list[LeadView]:
        known, lead = self.known, _lead_maker(self.scenario)
        if not known.setup.freeform:
            story = known.story
            offered = items_of(story.leads) if story.described else []
            return copies_of([lead(each.obsession, each.step) for each in offered])
        own = known.own
        return copies_of([lead(own.sheet.obsession, own.step)]) if self._has_sheet() else []

    @property
    def following(self) -> int | None:
        return unless(NOTHING, self.known.story.following)

    @property
    def covered(self) -> bool | None:
        known = self.known
        is_rolling = known.phase == state.SPENDING and known.public.active == self.seat
        return known.own.covered if is_rolling and known.setup.freeform else None

    @property
    def beats_left(self) -> int:
        return self.known.story.beats_left

    @property
    def wounds(self) -> int:
        return self.known.story.wounds

    @property
    def naps(self) -> int:
        return self.known.public.naps

    def _has_sheet(self) -> bool:
        return self.seat is not None and self.known.phase != state.CHOOSING


VIEWING = Viewing(JohnView, _JohnFields, Known, _copy_sights)


def _own_sheet(voice: Voice, scenario: Scenario) -> OwnSheet:
    sheet, skills = voice.sheet, scenario.skills
    named = [skills[skill] for skill in items_of(sheet.skills) if skill != NOTHING]
    obsession = scenario.obsessions[sheet.obsession].name
    return OwnSheet(voice.willpower, named, obsession, voice.level, voice.points)


@lru_cache(4096)
def _voice(least: int, most: int, last_bid: int) -> VoiceView:
    return VoiceView(least, most, unless(NO_CHOICE, last_bid))


@per_scenario
def _lead_maker(scenario: Scenario) -> Callable[[int, int], LeadView]:
    obsessions, skills = scenario.obsessions, scenario.skills

    @cache
    def lead(number: int, steps_done: int) -> LeadView:
        obsession = obsessions[number]
        step = obsession.steps[steps_done]
        skill = skills[position_of("skill", step.skill, skills)]
        return LeadView(obsession.name, obsession.level, steps_done, step.text, skill)

    return lead
