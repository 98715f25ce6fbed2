"""One game of Internville as a flat struct, sorted by who may know what."""

from typing import Annotated

from johnville.engine.core import Game
from johnville.engine.seats import MAX_SEATS
from johnville.engine.structs import Array, Bool, Index, Int8, Int16, Int32, Struct

MAX_ABILITIES = 16
MAX_TRAININGS = 30
MAX_ENCOUNTERS = 16
MAX_JOBS = 7
MAX_PENALTY = 3
MAX_REPLACEMENTS = 8
MAX_NEEDS = 8
MAX_STANDS = 120
NOTHING = -1

# An encounter's Jobs fill the first slots, and the way to avoid it takes the last.
AVOID = MAX_JOBS
SLOTS = MAX_JOBS + 1

# Phases. Nobody is asked in the last two, which pass within a step.
PASSIONS, TALENTS, INITIATIVE, ACTING, ADJUSTING, SETBACK, BETWEEN, READY = range(1, 9)

# The two secrets, as subscripts.
PASSION, TALENT = 0, 1

# Outcomes of a Job.
EXTRA_HARD, FAIL, LEARN, SUCCESS = range(4)

# Choices of a setback.
TICK, WEAKNESS, STRIKE = range(3)

# Results of an encounter.
LOST, AVOIDED, OVERCOME = range(3)

# Endings.
FINISHED, ALL_OUT, CALLED = range(3)

# Modes.
STANDARD, DANGEROUS, GROWTH = range(3)

# Kinds of event: the referee's, then the simulated Boss's.
SHEET, ENCOUNTER, FIRST, HANG_BACK, REVEAL, DIE, JOB, SET_BACK, OUT, RESULT, END = range(1, 12)
DECLARE, SURPRISE = 12, 13
UNMASKED = 14


class Sheet(Struct):
    secrets: Annotated[Array[Index], 2, "The Passion and the Talent"]


class Intern(Struct):
    """The part of a sheet that everyone sees."""

    trainings: Annotated[Int32, "The set that is on the sheet, with ticks or without"]
    weaknesses: Int32
    strikes: Int8
    revealed: Annotated[Array[Int8], 2, "Flags; Numba has no arrays of bool in structs"]
    ticks: Annotated[Array[Int8], MAX_TRAININGS]


class Seat(Struct):
    """What outlasts an Intern."""

    successes: Int16
    interns: Annotated[Int8, "How many have sat here, counting the present one"]
    last_bid: Int8


class Job(Struct):
    training: Index
    die: Int8
    penalty: Int8
    total: Int8
    outcome: Int8


class Public(Struct):
    """What the referee tells everyone."""

    standing: Annotated[Int16, "The set of seats whose Intern is in play"]
    arriving: Annotated[Int16, "The set of seats whose new Intern is getting its secrets"]
    active: Int8
    first: Annotated[Int8, "Who went first in the latest encounter"]
    encounters: Annotated[Int16, "How many have been opened"]
    job: Job
    seats: Annotated[Array[Seat], MAX_SEATS]
    interns: Annotated[Array[Intern], MAX_SEATS]


class Clues(Struct):
    """What anyone could work out about one Intern."""

    candidates: Annotated[Array[Int32], 2, "The abilities that each secret may still be"]
    readiness: Annotated[Int8, "Its best known bonus for overcoming this encounter"]


class Story(Struct):
    """What the simulated Boss tells everyone."""

    encounter: Index
    slot: Annotated[Int8, "Of the open Job, or NOTHING"]
    successes: Int8
    failures: Int8
    hung_back: Annotated[Int8, "Interns in a row"]
    earned: Annotated[Int16, "In halves of an ordinary encounter"]
    first_name: Annotated[Int16, "Where in the setting's list the Interns' names start"]
    clues: Annotated[Array[Clues], MAX_SEATS]


class Offer(Struct):
    ability: Index
    penalty: Int8
    later: Annotated[Int8, "How many later encounters the ability can overcome"]


class Encounter(Struct):
    abilities: Annotated[Int32, "The set that can overcome it"]
    slots: Annotated[Int16, "The set of slots in use"]
    jobs: Int8
    needs: Int8
    stands: Int8
    weight: Int8
    offers: Annotated[Array[Offer], SLOTS]


class Setup(Struct):
    """The options and the setting's numbers. They are public, and last from game to game."""

    players: Int8
    chosen_sheets: Bool
    same_letter: Bool
    untrained_choice: Bool
    bid_initiative: Bool
    glory: Bool
    mode: Int8
    extra_hard_up_to: Int8
    replacements: Int8
    abilities: Int8
    length: Annotated[Int8, "The number of encounters"]
    total_weight: Int8
    surprise_percent: Int8
    opening_worth: Int8
    names: Int16
    namesakes: Annotated[Array[Int32], MAX_ABILITIES, "Each one's set with the same first letter"]
    uses: Annotated[Array[Int8], MAX_ABILITIES, "How many encounters each can overcome"]
    adventure: Annotated[Array[Encounter], MAX_ENCOUNTERS]
    letters: Annotated[Array[Int8], MAX_TRAININGS, "Each one's first namesake, as its letter"]


class Roster(Struct):
    """The secrets of each Intern that a seat has had, for the end to reveal."""

    secrets: Annotated[Array[Index], 1 + MAX_REPLACEMENTS, "16 * Passion + Talent"]


class Internville(Game):
    story: Story
    public: Public
    sheets: Annotated[Array[Sheet], MAX_SEATS]
    setup: Setup
    given_sheets: Annotated[Array[Sheet], MAX_SEATS]
    rosters: Annotated[Array[Roster], MAX_SEATS]
