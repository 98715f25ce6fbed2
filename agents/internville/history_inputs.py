"""An Intern's history observation as a network's inputs: see `agents/inputs.py`."""

from typing import Annotated

from johnville.agents.inputs import HistoryInputs, Input, places_left, write_rows
from johnville.engine.internville import state
from johnville.engine.internville.state import AVOID, MAX_ABILITIES, NOTHING, PASSION, SLOTS, TALENT
from johnville.engine.kernel import entry, kernel
from johnville.engine.seats import MAX_SEATS
from johnville.engine.structs import Array, Bytes, Floats, Struct, copy_struct, dtype_of
from johnville.envs.core.history import Seen
from johnville.envs.core.layout import Layout
from johnville.envs.internville.actions import JOB
from johnville.envs.internville.history import History

# Where more abilities than this have one letter, the last ones share an input.
_NAMESAKES = 3
_TOTALS = 10


class Now(Struct):
    phase: Annotated[Array[Input], 6]
    players: Input
    standing: Input
    strikes: Input
    encounters_after: Input
    weight: Input
    successes_needed: Input
    failures_left: Input
    opening: Input
    surprise: Input
    dangerous: Input
    growth: Input
    untrained_choice: Input
    extra_hard_up_to: Input
    replacements: Input


class Namesake(Struct):
    """Which of the abilities with my Passion's letter, or my Talent's, an ability is.

    So the network need only remember "the second one is my Talent", and that in any setting.
    """

    passion: Annotated[Array[Input], _NAMESAKES]
    talent: Annotated[Array[Input], _NAMESAKES]


class Offer(Struct):
    possible: Input
    penalty: Input
    ticks: Input
    trained: Input
    later: Input
    passions_letter: Input
    talents_letter: Input
    namesake: Namesake


class Clues(Struct):
    """What has happened to my own Intern since I last acted."""

    arrived: Input
    tried: Namesake
    revealed: Namesake
    total: Annotated[Array[Input], _TOTALS, "Of the roll that I may adjust, one-hot"]


class Deeds(Struct):
    """What one seat has done since the observer last acted."""

    active: Input
    last_bid: Input
    went_first: Input
    hung_back: Input
    bonus: Input
    outcomes: Annotated[Array[Input], 4]
    revealed: Annotated[Array[Input], 2]
    strikes: Input
    out: Input
    learned: Annotated[Array[Input], MAX_ABILITIES]


class Inputs(Struct):
    now: Now
    offers: Annotated[Array[Offer], SLOTS]
    attempt: Offer
    best_ticks: Input
    kept_applies: Annotated[Array[Input], 2]
    applies: Annotated[Array[Input], MAX_ABILITIES]
    uses: Annotated[Array[Input], MAX_ABILITIES, "While secrets are picked"]
    clues: Clues
    results: Annotated[Array[Input], 3]
    interns: Annotated[Array[Deeds], MAX_SEATS, "Myself, and then leftwards"]


@kernel
def _describe(history: History, out: Inputs) -> None:
    head, table, rules, encounter = history.head, history.table, history.rules, history.encounter
    now, is_opening = out.now, table.successes + table.failures == 0
    for phase in range(len(now.phase)):
        now.phase[phase] = head.phase == state.PASSIONS + phase
    now.players = head.players / 8
    now.standing = history.own.standing
    now.strikes = history.own.strikes / 4
    now.encounters_after = (rules.length - table.encounters) / 4
    now.weight = encounter.weight / 4
    now.successes_needed = (encounter.needs - table.successes) / 4
    now.failures_left = (encounter.stands - table.failures) / 8
    now.opening = is_opening * (rules.opening_worth - 1) / 4
    now.surprise = is_opening * rules.surprise_percent / 100
    now.dangerous = rules.mode == state.DANGEROUS
    now.growth = rules.mode == state.GROWTH
    now.untrained_choice = rules.untrained_choice
    now.extra_hard_up_to = rules.extra_hard_up_to / 8
    now.replacements = rules.replacements / 8
    if table.active != NOTHING:
        out.interns[places_left(head, table.active)].active = 1
    if head.phase < state.INITIATIVE:
        for ability in range(MAX_ABILITIES):
            out.uses[ability] = rules.uses[ability] / 4
    for slot in range(SLOTS):
        if slot < encounter.jobs or (slot == AVOID and encounter.can_avoid):
            _describe_offer(history, slot, out)


@kernel
def _describe_offer(history: History, slot: int, out: Inputs) -> None:
    own, offer, seen = history.own, history.encounter.offers[slot], out.offers[slot]
    ability = offer.ability % MAX_ABILITIES
    seen.possible = not own.weak[ability]
    seen.penalty = offer.penalty / 2
    seen.ticks = own.ticks[ability] / 2
    seen.trained = own.trained[ability]
    seen.later = offer.later / 4
    seen.passions_letter = history.rules.letters[ability] == own.letters[PASSION]
    seen.talents_letter = history.rules.letters[ability] == own.letters[TALENT]
    _mark(history, ability, seen.namesake, True, True)
    if slot == history.table.slot:
        copy_struct(seen, out.attempt)
    if slot != AVOID:
        out.applies[ability] = 1
        out.best_ticks = max(out.best_ticks, seen.ticks)
        for secret in range(2):
            out.kept_applies[secret] += own.kept[secret] == ability


@kernel
def _mark(history: History, ability: int, out: Namesake, passion: bool, talent: bool) -> None:
    letters, place = history.rules.letters, 0
    for earlier in range(ability):
        place += letters[earlier] == letters[ability]
    place = min(place, _NAMESAKES - 1)
    out.passion[place] += passion and letters[ability] == history.own.letters[PASSION]
    out.talent[place] += talent and letters[ability] == history.own.letters[TALENT]


@kernel
def _count(history: History, event: Seen, out: Inputs) -> None:
    kind, values, head, clues = event.kind, event.values, history.head, out.clues
    doer, is_mine = out.interns[places_left(head, values[0])], values[0] == head.seat
    if kind == state.FIRST:
        doer.went_first += 1
        for seat in range(min(head.players, MAX_SEATS)):
            out.interns[places_left(head, seat)].last_bid = (values[1 + seat] + 1) / 4
    elif kind == state.JOB:
        ability, die, adjust, total, outcome = values[1], values[2], values[4], values[5], values[6]
        doer.bonus = (total - die - adjust) / 4
        doer.outcomes[outcome % len(doer.outcomes)] += 1
        doer.learned[ability % MAX_ABILITIES] += outcome == state.LEARN
        _mark(history, ability % MAX_ABILITIES, clues.tried, is_mine, is_mine)
    elif kind == state.REVEAL:
        doer.revealed[values[1] % 2] = 1
        is_passion, is_talent = is_mine and values[1] == PASSION, is_mine and values[1] == TALENT
        _mark(history, values[2] % MAX_ABILITIES, clues.revealed, is_passion, is_talent)
    elif kind == state.DIE and is_mine:
        clues.total[min(max(values[2], 0), _TOTALS - 1)] = 1
    elif kind == state.RESULT:
        out.results[values[1] % len(out.results)] += 1
    doer.hung_back += kind == state.HANG_BACK
    doer.strikes += kind == state.SET_BACK and values[1] == state.STRIKE
    doer.out += kind == state.OUT
    clues.arrived += kind == state.SHEET and is_mine


_HISTORY, _INPUTS = dtype_of(History), dtype_of(Inputs)


@entry
def _write(histories: Bytes, inputs: Floats) -> None:
    write_rows(histories, inputs, _HISTORY, _INPUTS, _describe, _count)


INPUTS = HistoryInputs(Layout(Inputs), _write, "offers", JOB)
