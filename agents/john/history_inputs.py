"""A Voice's history observation as a network's inputs: see `agents/inputs.py`."""

from typing import Annotated

from johnville.agents.inputs import HistoryInputs, Input, places_left, write_rows
from johnville.engine.john import state
from johnville.engine.john.state import LEADS, MAX_LEVEL, NOTHING
from johnville.engine.kernel import entry, kernel
from johnville.engine.seats import MAX_SEATS
from johnville.engine.structs import Array, Bytes, Floats, Struct, copy_struct, dtype_of
from johnville.envs.core.history import Seen
from johnville.envs.core.layout import Layout
from johnville.envs.john.actions import FOLLOW
from johnville.envs.john.history import Chain, History, Own

# In a scenario with more obsessions than this, some share an input.
_OBSESSIONS = 16


class Now(Struct):
    phase: Annotated[Array[Input], 4]
    players: Input
    active: Input
    willpower: Input
    points: Input
    three_skills: Input
    beats_left: Input
    time_left: Input
    wounds_left: Input
    naps_left: Input
    challenged: Input
    covered: Input
    freeform: Input
    stay_if_unbid: Input
    death_forfeits: Input


class Lead(Struct):
    mine: Input
    level: Input
    steps_left: Input
    last_step: Input
    skilled: Input
    unskilled_left: Input
    danger: Input


class Offer(Struct):
    lead: Lead
    obsession: Annotated[Array[Input], _OBSESSIONS]


class Story(Struct):
    woke: Input
    napped: Input
    hurt: Input
    scored: Input
    advanced: Annotated[Array[Input], _OBSESSIONS]


class Deeds(Struct):
    """What one Voice has done since the observer last acted."""

    active: Input
    shown_willpower: Input
    last_bid: Input
    took_control: Input
    paid: Input
    moved_on: Input
    followed_mine: Input
    succeeded: Input
    followed: Annotated[Array[Input], _OBSESSIONS]


class Inputs(Struct):
    now: Now
    obsession: Annotated[Lead, "My own, from the step that a freeform GM has it at"]
    own_lead: Lead
    attempt: Lead
    leads: Annotated[Array[Offer], LEADS]
    story: Story
    voices: Annotated[Array[Deeds], MAX_SEATS, "Myself, and then leftwards"]


@kernel
def _describe(history: History, out: Inputs) -> None:
    head, own, table, rules, now = history.head, history.own, history.table, history.rules, out.now
    for phase in range(len(now.phase)):
        now.phase[phase] = head.phase == state.CHOOSING + phase
    now.players = head.players / 8
    now.active = table.active == head.seat
    now.willpower = own.willpower / 8
    now.points = own.points / 8
    now.three_skills = head.phase != state.CHOOSING and own.skills[2] != NOTHING
    now.beats_left = min(table.beats_left, 32) / 32
    now.time_left = table.beats_left / max(100 * rules.hundreds_of_beats + rules.beats, 1)
    now.wounds_left = (rules.fatal_wounds - table.wounds) / 8
    now.naps_left = (rules.max_naps - table.naps) / 8
    now.challenged = rules.freeform != 0 and table.following == state.CHALLENGE
    now.covered = own.covered
    now.freeform = rules.freeform
    now.stay_if_unbid = rules.stay_if_unbid
    now.death_forfeits = rules.death_forfeits
    if table.active != NOTHING:
        out.voices[places_left(head, table.active)].active = 1
    if own.chain.level:
        _describe_lead(history, own.obsession, own.chain, own.step, out.obsession)
    for slot in range(LEADS):
        lead, offer = history.leads[slot], out.leads[slot]
        if lead.chain.level:
            _describe_lead(history, lead.obsession, lead.chain, lead.step, offer.lead)
            offer.obsession[lead.obsession % _OBSESSIONS] = 1
            if lead.obsession == own.obsession:
                copy_struct(offer.lead, out.own_lead)
            if slot == table.following:
                copy_struct(offer.lead, out.attempt)


@kernel
def _describe_lead(history: History, obsession: int, chain: Chain, step: int, out: Lead) -> None:
    out.mine = obsession == history.own.obsession
    out.level = chain.level / 4
    out.steps_left = (chain.level - step) / 4
    out.last_step = chain.level - step == 1
    for at in range(MAX_LEVEL):
        if step <= at < chain.level:
            skilled = _has_skill(history.own, chain.skills[at])
            out.skilled += skilled and at == step
            out.unskilled_left += (not skilled) / 4
            out.danger = history.rules.wound_percent[at] / 100


@kernel
def _has_skill(own: Own, skill: int) -> bool:
    return skill in (own.skills[0], own.skills[1], own.skills[2])


@kernel
def _count(history: History, event: Seen, out: Inputs) -> None:
    kind, values, head, story = event.kind, event.values, history.head, out.story
    doer = out.voices[places_left(head, values[0])]
    if kind == state.CONTROL:
        doer.took_control += 1
        doer.paid += values[1 + values[0] % MAX_SEATS] / 4
        for seat in range(min(head.players, MAX_SEATS)):
            out.voices[places_left(head, seat)].last_bid = (values[1 + seat] + 1) / 4
    elif kind == state.DEED and values[1] == NOTHING:
        doer.moved_on += 1
    elif kind == state.DEED:
        doer.followed[values[2] % _OBSESSIONS] += 1
        doer.followed_mine += values[2] == history.own.obsession
    elif kind == state.ROLL:
        doer.paid += values[3] / 4
        doer.succeeded += values[5]
    elif kind == state.STEP:
        story.advanced[values[0] % _OBSESSIONS] += values[2]
    elif kind == state.SHEET:
        doer.shown_willpower = values[1] / 8
    story.woke += kind == state.WAKE
    story.napped += kind == state.LULL and values[1] != 0
    story.hurt += kind == state.HURT
    story.scored += kind == state.FULFILLED


_HISTORY, _INPUTS = dtype_of(History), dtype_of(Inputs)


@entry
def _write(histories: Bytes, inputs: Floats) -> None:
    write_rows(histories, inputs, _HISTORY, _INPUTS, _describe, _count)


INPUTS = HistoryInputs(Layout(Inputs), _write, "leads", FOLLOW)
