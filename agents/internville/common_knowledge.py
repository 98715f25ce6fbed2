"""What the whole table knows of each Intern, if everyone bids in code. Each seat keeps a copy."""

from typing import Annotated

from johnville.engine.internville import state
from johnville.engine.internville.rules import MOST_EAGER
from johnville.engine.internville.state import MAX_ABILITIES, MAX_JOBS, PASSION, TALENT
from johnville.engine.internville.view import owner_of
from johnville.engine.kernel import kernel
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.seats import MAX_SEATS, as_seat
from johnville.engine.structs import Array, Bool, Int8, Int32, Struct, clear
from johnville.envs.internville.history import History, Rules

BIDS = MOST_EAGER + 1


class Meaning(Struct):
    """What one bid would say. A bid with an empty set is not in the code."""

    candidates: Annotated[Array[Int32], 2, "For the Passion and the Talent that the bidder keeps"]


class Known(Struct):
    standing: Bool
    candidates: Annotated[Array[Int32], 2, "What each secret may be, by the clues and the bids"]
    revealed: Annotated[Array[Int8], 2]
    weaknesses: Int32
    ticks: Annotated[Array[Int8], MAX_ABILITIES]
    meanings: Annotated[Array[Meaning], BIDS, "Of its bids in the open round"]


class Knowledge(Struct):
    has_strangers: Annotated[Bool, "Something has happened that the code rules out"]
    awaits_bids: Annotated[Bool, "The meanings are those of the next bids to be heard"]
    interns: Annotated[Array[Known], MAX_SEATS]


@kernel
def is_in_range(seen: History) -> bool:
    """Whether its counts are safe to index by. A human Boss can go beyond the setting's list."""
    fits = 0 <= seen.head.seat < seen.head.players <= MAX_SEATS
    for offer in seen.encounter.offers:
        fits &= 0 <= offer.ability < MAX_ABILITIES
    return fits and seen.encounter.jobs <= MAX_JOBS and seen.rules.abilities <= MAX_ABILITIES


@kernel
def follow(seen: History, known: Knowledge) -> None:
    """Take in a page of events. Subscripts are wrapped, since their values may be anything."""
    for event in seen.events:
        kind, values, seat = event.kind, event.values, as_seat(event.values[0])
        intern = known.interns[seat]
        if not kind:
            break
        if kind == state.FIRST and known.awaits_bids:
            known.awaits_bids = False
            for keeper in range(seen.head.players):
                _hear(known, keeper, values[1 + keeper], seen.head.players)
        elif kind == state.SHEET:
            clear(intern)
            intern.standing = True
            intern.candidates[PASSION] = namesakes(seen.rules, values[4])
            intern.candidates[TALENT] = namesakes(seen.rules, values[5])
        elif kind == state.REVEAL:
            _narrow(known, seat, values[1] % 2, 1 << values[2] % MAX_ABILITIES)
            intern.revealed[values[1] % 2] = True
        elif kind == state.JOB:
            _note_job(known, seat, values[1] % MAX_ABILITIES, values[6])
        elif kind == state.SET_BACK:
            training = values[2] % MAX_ABILITIES
            intern.ticks[training] -= values[1] == state.TICK
            intern.weaknesses |= (values[1] == state.WEAKNESS) << training
        elif kind == state.OUT:
            intern.standing = False


@kernel
def _hear(known: Knowledge, keeper: int, bid: int, players: int) -> None:
    if bid != NO_CHOICE:
        meaning = known.interns[keeper].meanings[bid % BIDS]
        for secret in (PASSION, TALENT):
            _narrow(known, owner_of(keeper, secret, players), secret, meaning.candidates[secret])


@kernel
def _note_job(known: Knowledge, seat: int, ability: int, outcome: int) -> None:
    """A Job that matched a secret would have revealed it by now."""
    intern = known.interns[seat]
    intern.ticks[ability] += outcome == state.LEARN
    for secret in (PASSION, TALENT):
        if not intern.revealed[secret]:
            _narrow(known, seat, secret, ~(1 << ability))


@kernel
def _narrow(known: Knowledge, seat: int, secret: int, possible: int) -> None:
    candidates = known.interns[seat].candidates
    candidates[secret] &= possible
    known.has_strangers |= not candidates[secret]


@kernel
def namesakes(rules: Rules, letter: int) -> int:
    abilities = 0
    for ability in range(rules.abilities):
        abilities |= (rules.letters[ability] == letter) << ability
    return abilities
