"""One game of Everyone is John as a flat struct, sorted by who may know what."""

from typing import Annotated

from johnville.engine.core import Game
from johnville.engine.seats import MAX_SEATS
from johnville.engine.structs import Array, Bool, Index, Int8, Int16, Int64, Struct

MAX_SKILLS = 32
MAX_OBSESSIONS = 32
MAX_LEVEL = 3
MAX_NAPS = 7
MAX_BEATS = 2000
LEADS = 4
NOTHING = -1

# Phases.
CHOOSING, BIDDING, ACTING, SPENDING = 1, 2, 3, 4

# Endings.
SPENT, DEATH, TIME = 0, 1, 2

# Rewards.
WIN, POINTS, MARGIN = 0, 1, 2

# Kinds of event: the referee's, then the simulated GM's.
SHEET, WAKE, CONTROL, ROLL, FULFILLED, HURT, KNOCKED_OUT, LULL, END = range(1, 10)
SCENE, LEAD, DEED, STEP, SCRAPE, WOUND = range(10, 16)
UNMASKED = 16
PLACE, ATTEMPT, SPRUNG = range(17, 20)

# Under a freeform GM, what stands in the first two slots in place of leads.
OWN_STEP, CHALLENGE = 0, 1


class Sheet(Struct):
    skills: Annotated[Array[Int8], 3, "The third is NOTHING on a sheet with two"]
    obsession: Index


class Voice(Struct):
    """What only one Voice knows."""

    skill_set: Int64
    willpower: Int16
    points: Int16
    level: Int8
    sheet: Sheet
    step: Annotated[Index, "Under a freeform GM, the next step of its obsession"]
    covered: Annotated[Bool, "Under a freeform GM, whether a skill covers its open roll"]
    lacks_opening: Annotated[Bool, "In a GM's own scene, whether nothing there serves that step"]


class Purse(Struct):
    """What the table can tell of a Voice's Willpower: all but whether it began at 7 or 10."""

    least: Int16
    most: Int16
    last_bid: Int8


class Public(Struct):
    """What the referee tells everyone."""

    active: Int8
    naps: Int16
    winners: Int16
    purses: Annotated[Array[Purse], MAX_SEATS]


class Rulings(Struct):
    """What has been ruled on the open deed."""

    fulfilled: Annotated[Int64, "A set of obsessions"]
    failed: Bool
    hurt: Bool
    knocked_out: Bool
    fatal: Bool
    dull: Bool
    time_called: Bool


class Lead(Struct):
    obsession: Index
    step: Index


class Story(Struct):
    """What the simulated GM tells everyone."""

    described: Annotated[Bool, "Whether there is a scene: not on waking, nor after the end"]
    following: Annotated[Int8, "The lead of the open deed, or NOTHING"]
    wounds: Int8
    rolled: Annotated[Bool, "Under a freeform GM, whether the open deed has had its roll"]
    place: Int16
    beats_left: Int16
    leads: Annotated[Array[Lead], LEADS]
    completions: Annotated[Array[Int16], MAX_OBSESSIONS]
    deeds: Annotated[Int16, "Under a freeform GM, how many there have been"]
    sprung_skill: Annotated[Int8, "What a freeform GM's own challenge tests"]


class OpponentStats(Struct):
    """Tallies of one Voice's public behaviour, which anyone at the table could keep."""

    favourite: Annotated[Index, "The obsession with the most interest"]
    interest: Annotated[Array[Int8], MAX_OBSESSIONS]
    bidding: Annotated[Array[Int8], MAX_OBSESSIONS]


class Chain(Struct):
    """An obsession, as the skills that its steps test."""

    level: Int8
    skills: Annotated[Array[Int8], MAX_LEVEL]


class Tier(Struct):
    """The obsessions of one level. Chains are sorted by level, so they stand together."""

    first: Int8
    members: Int8
    weight: Int8
    wound_percent: Int8


class Setup(Struct):
    """The options and the scenario's numbers. They are public, and last from game to game."""

    players: Int8
    chosen_sheets: Bool
    open_willpower: Bool
    stay_if_unbid: Bool
    death_forfeits: Bool
    freeform: Bool
    own_scenes: Annotated[Bool, "Whether a freeform GM's scenes can lack what a Voice needs"]
    reward: Int8
    beats: Int16
    places: Int16
    skills: Int8
    obsessions: Int8
    partway_percent: Int8
    dull_percent: Int8
    own_lead_percent: Int8
    earned_lead_percent: Int8
    scrape_percent: Int8
    max_naps: Int8
    fatal_wounds: Int8
    willpower_cut: Int8
    miniature: Bool
    tiers: Annotated[Array[Tier], MAX_LEVEL]
    chains: Annotated[Array[Chain], MAX_OBSESSIONS]
    texts: Annotated[
        Array[Int8], MAX_OBSESSIONS * MAX_LEVEL, "For each step, the first one with the same words"
    ]


class John(Game):
    setup: Setup
    public: Public
    story: Story
    rulings: Rulings
    voices: Annotated[Array[Voice], MAX_SEATS]
    opponent_stats: Annotated[Array[OpponentStats], MAX_SEATS]
    given_sheets: Annotated[Array[Sheet], MAX_SEATS]
