"""A Voice's history observation: its sheet, what is on the table, and the events since it acted."""

from typing import Annotated

from johnville.engine.john import state
from johnville.engine.john.state import LEADS, MAX_LEVEL
from johnville.engine.john.view import Sight
from johnville.engine.kernel import kernel
from johnville.engine.structs import Array, Struct, copy_bytes, unshared
from johnville.engine.tape import PAGE
from johnville.envs.core.history import Bit, Head, Maybe, Number, Seen

_MOST = 127


class Chain(Struct):
    level: Annotated[Number, "Its number of steps; 0 if there is no such obsession"]
    skills: Annotated[Array[Number], MAX_LEVEL, "The skill that each step tests"]


class Own(Struct):
    willpower: Annotated[Number, "My Willpower"]
    points: Annotated[Number, "My points, at most 127"]
    skills: Annotated[Array[Maybe], 3, "My skills; the third may be -1"]
    obsession: Annotated[Number, "My obsession"]
    chain: Annotated[Chain, "Its steps"]
    step: Annotated[Number, "Under a freeform GM, my next step"]
    covered: Annotated[Bit, "Under a freeform GM, it ruled that a skill covers my open roll"]


class Lead(Struct):
    obsession: Annotated[Number, "Its obsession"]
    step: Annotated[Number, "Its next step"]
    chain: Annotated[Chain, "Its steps"]


class Table(Struct):
    active: Annotated[Maybe, "The seat in control, or -1"]
    following: Annotated[
        Maybe,
        "The lead being rolled for, or -1. In freeform, 0 is a step and 1 a challenge",
    ]
    beats_left: Annotated[Number, "Beats left, at most 127"]
    wounds: Annotated[Number, "John's wounds"]
    naps: Annotated[Number, "Naps so far, at most 127"]


class Rules(Struct):
    hundreds_of_beats: Annotated[Number, "The evening's beats // 100"]
    beats: Annotated[Number, "The evening's beats % 100"]
    max_naps: Annotated[Number, "This and the next seven are the scenario's pacing"]
    fatal_wounds: Number
    partway_percent: Number
    dull_percent: Number
    own_lead_percent: Number
    earned_lead_percent: Number
    scrape_percent: Number
    wound_percent: Annotated[Array[Number], MAX_LEVEL]
    freeform: Annotated[Bit, "The option `gm` is `freeform`"]
    stay_if_unbid: Annotated[Bit, "The option `nobody_bids` is `stay`"]
    death_forfeits: Annotated[Bit, "The option `death_forfeits` is on"]


class History(Struct):
    head: Head
    own: Annotated[Own, "All 0 while sheets are being chosen"]
    table: Table
    leads: Annotated[Array[Lead], LEADS, "The leads on offer"]
    rules: Rules
    events: Annotated[Array[Seen], PAGE, "What I have seen since I last acted, oldest first"]


@kernel
def encode_history(sight: Sight, out: History) -> None:
    unshared(out)
    setup, story = sight.setup, sight.story
    _encode_rules(sight, out.rules)
    out.table.active = sight.public.active
    out.table.following = story.following
    out.table.beats_left = min(story.beats_left, _MOST)
    out.table.wounds = story.wounds
    out.table.naps = min(sight.public.naps, _MOST)
    if sight.phase != state.CHOOSING:
        _encode_own(sight, out.own)
    if story.described and not setup.freeform:
        for slot in range(LEADS):
            lead = story.leads[slot]
            out.leads[slot].obsession = lead.obsession
            out.leads[slot].step = lead.step
            copy_bytes(setup.chains[lead.obsession], out.leads[slot].chain)


@kernel
def _encode_own(sight: Sight, out: Own) -> None:
    own = sight.own
    out.willpower = min(own.willpower, _MOST)
    out.points = min(own.points, _MOST)
    copy_bytes(own.sheet.skills, out.skills)
    out.obsession = own.sheet.obsession
    copy_bytes(sight.setup.chains[own.sheet.obsession], out.chain)
    if sight.setup.freeform:
        is_rolling = sight.phase == state.SPENDING and sight.public.active == sight.seat
        out.step = own.step
        out.covered = is_rolling and own.covered


@kernel
def _encode_rules(sight: Sight, out: Rules) -> None:
    setup = sight.setup
    out.hundreds_of_beats, out.beats = divmod(setup.beats & 0xFFFF, 100)
    out.max_naps = setup.max_naps
    out.fatal_wounds = setup.fatal_wounds
    out.partway_percent = setup.partway_percent
    out.dull_percent = setup.dull_percent
    out.own_lead_percent = setup.own_lead_percent
    out.earned_lead_percent = setup.earned_lead_percent
    out.scrape_percent = setup.scrape_percent
    for level in range(MAX_LEVEL):
        out.wound_percent[level] = setup.tiers[level].wound_percent
    out.freeform = setup.freeform
    out.stay_if_unbid = setup.stay_if_unbid
    out.death_forfeits = setup.death_forfeits
