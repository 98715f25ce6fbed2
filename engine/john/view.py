"""The one door for secrets: what a Voice may know of the state, and of each event."""

from dataclasses import dataclass
from typing import NamedTuple

from johnville.engine.core import OVER
from johnville.engine.events import Event
from johnville.engine.john import state
from johnville.engine.john.events import KINDS
from johnville.engine.john.options import JohnOptions
from johnville.engine.john.scenario import Scenario
from johnville.engine.john.state import NOTHING, John, OpponentStats, Public, Setup, Story, Voice
from johnville.engine.kernel import kernel, template, uncompiled
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.seats import NOBODY, has
from johnville.engine.secrecy import UNSEEN, Secrecy
from johnville.engine.structs import Array
from johnville.engine.view import SeatView, pack, unless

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


_ALL_BUT_WILLPOWER = KINDS[state.SHEET].set_of("level", "obsession", "skills")
_SKILLED = KINDS[state.ROLL].set_of("skilled")
_HOLDERS = KINDS[state.FULFILLED].set_of("holders")


@kernel
def hidden_from(seat: int, kind: int, first_value: int, rules: Setup | JohnOptions) -> int:
    """The set of an event's values that a Voice may not see."""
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


def view_of(
    game: John, seat: int | None, options: JohnOptions, scenario: Scenario, events: list[Event]
) -> JohnView:
    sight = uncompiled(sight_of)(game, seat or 0)
    story, has_sheets = sight.story, sight.phase != state.CHOOSING
    purses = list(sight.public.purses)[: options.players] if has_sheets else []
    is_rolling = sight.phase == state.SPENDING and sight.public.active == seat
    return JohnView(
        seat=seat,
        options=options,
        scenario=scenario,
        events=events,
        phase=PHASES[sight.phase],
        active=unless(NOBODY, sight.public.active),
        sheet=own_sheet(sight.own, scenario) if has_sheets and seat is not None else None,
        sealed=None if seat is None else unless(NO_CHOICE, sight.own_choice),
        packed=pack(sight, "setup", "public", "story", "opponent_stats"),
        voices=[
            VoiceView(int(purse.least), int(purse.most), unless(NO_CHOICE, purse.last_bid))
            for purse in purses
        ],
        place=scenario.places[story.place] if story.described else None,
        leads=_leads(sight, seat is not None and has_sheets, scenario),
        following=unless(NOTHING, story.following),
        covered=bool(sight.own.covered) if is_rolling and sight.setup.freeform else None,
        beats_left=int(story.beats_left),
        wounds=int(story.wounds),
        naps=int(sight.public.naps),
    )


def own_sheet(voice: Voice, scenario: Scenario) -> OwnSheet:
    return OwnSheet(
        willpower=int(voice.willpower),
        skills=[scenario.skills[skill] for skill in voice.sheet.skills if skill != NOTHING],
        obsession=scenario.obsessions[voice.sheet.obsession].name,
        level=int(voice.level),
        points=int(voice.points),
    )


def _leads(sight: Sight, has_sheet: bool, scenario: Scenario) -> list[LeadView]:
    if sight.setup.freeform:
        return [_lead(sight.own.sheet.obsession, sight.own.step, scenario)] if has_sheet else []
    offered = sight.story.leads if sight.story.described else ()
    return [_lead(lead.obsession, lead.step, scenario) for lead in offered]


def _lead(number: int, steps_done: int, scenario: Scenario) -> LeadView:
    obsession = scenario.obsessions[number]
    step = obsession.steps[steps_done]
    skill = scenario.skills[scenario.skill_number(step.skill)]
    return LeadView(obsession.name, obsession.level, int(steps_done), step.text, skill)
