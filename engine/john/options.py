"""The options of Everyone is John, and how they and a scenario enter a game's state."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from johnville.engine.errors import JohnvilleError
from johnville.engine.john.rules import starting_willpower
from johnville.engine.john.scenario import Scenario
from johnville.engine.john.state import MAX_BEATS, MAX_LEVEL, NOTHING, John
from johnville.engine.kernel import uncompiled
from johnville.engine.options import NameOrPath, Options
from johnville.engine.schema import Count, Name, Schema, require_distinct
from johnville.engine.seats import MAX_SEATS

Reward = Literal["win", "points", "margin"]

# A person who has planned a whole evening wounds John this many times less often.
_FREEFORM_MERCY = 3


class JohnOptions(Options):
    players: Annotated[Count, Field(ge=2, le=MAX_SEATS, description="The number of Voices")] = 4
    scenario: Annotated[
        NameOrPath, Field(description="A shipped scenario, a path, or `generated:N`")
    ] = "minneapolis"
    reward: Annotated[
        Reward,
        Field(
            description="`win` is the seat's share of the win, paid at the end. `points` is its "
            "own points, paid as they are scored. `margin` is its points minus the best rival's, "
            "paid at the end"
        ),
    ] = "win"
    sheets: Annotated[
        Literal["dealt", "chosen"],
        Field(
            description="With `chosen`, each Voice first picks its number of skills and its level "
            "in secret"
        ),
    ] = "dealt"
    gm: Annotated[
        Literal["leads", "freeform"],
        Field(
            description="`freeform` behaves like a human GM, who deals no leads and has no exact "
            "clock"
        ),
    ] = "leads"
    open_willpower: Annotated[
        bool, Field(description="Whether every Voice can see the others' Willpower")
    ] = False
    nobody_bids: Annotated[
        Literal["roll_off", "stay"],
        Field(
            description="When every Voice bids 0, either they all roll off or the Voice in "
            "control stays in control"
        ),
    ] = "roll_off"
    death_forfeits: Annotated[bool, Field(description="Whether nobody wins if John dies")] = False
    beats: Annotated[
        Annotated[Count, Field(ge=1, le=MAX_BEATS)] | None,
        Field(
            description="The number of deeds before the GM calls time. By default the scenario "
            "decides"
        ),
    ] = None


class GivenSheet(Schema):
    """A sheet passed at reset. A record's `sheet` event is one, hence the optional keys."""

    skills: Annotated[tuple[Name, ...], Field(min_length=2, max_length=3)]
    obsession: Name
    event: str | None = None
    seat: int | None = None
    willpower: int | None = None
    level: int | None = None


def beats_of(options: JohnOptions, scenario: Scenario) -> int:
    pacing = scenario.pacing
    return options.beats or pacing.base_beats + pacing.beats_per_voice * options.players


def configure(game: John, options: JohnOptions, scenario: Scenario) -> None:
    setup, pacing = game.setup, scenario.pacing
    setup.players = options.players
    setup.chosen_sheets = options.sheets == "chosen"
    setup.freeform = options.gm == "freeform"
    setup.open_willpower = options.open_willpower
    setup.stay_if_unbid = options.nobody_bids == "stay"
    setup.death_forfeits = options.death_forfeits
    setup.reward = get_args(Reward).index(options.reward)
    setup.beats = beats_of(options, scenario)
    setup.places = len(scenario.places)
    setup.skills = len(scenario.skills)
    setup.obsessions = len(scenario.obsessions)
    setup.partway_percent = pacing.partway_percent
    setup.dull_percent = pacing.dull_percent
    setup.own_lead_percent = pacing.own_lead_percent
    setup.earned_lead_percent = pacing.earned_lead_percent
    setup.scrape_percent = pacing.scrape_percent
    setup.max_naps = pacing.max_naps
    setup.fatal_wounds = pacing.fatal_wounds
    setup.willpower_cut = pacing.willpower_cut
    setup.miniature = pacing.miniature
    levels = [obsession.level for obsession in scenario.obsessions]
    mercy = _FREEFORM_MERCY if setup.freeform else 1
    for index, tier in enumerate(setup.tiers):
        tier.first, tier.members = levels.index(index + 1), levels.count(index + 1)
        tier.weight = pacing.lead_weights[index]
        tier.wound_percent = pacing.wound_percent[index] // mercy
    for chain, obsession in zip(setup.chains, scenario.obsessions, strict=False):
        chain.level = obsession.level
        for index, step in enumerate(obsession.steps):
            chain.skills[index] = scenario.skill_number(step.skill)
    first_with: dict[str, int] = {}
    for number, obsession in enumerate(scenario.obsessions):
        for index, step in enumerate(obsession.steps, number * MAX_LEVEL):
            setup.texts[index] = first_with.setdefault(step.text, index)


def give_sheet(
    game: John, seat: int, given: object, options: JohnOptions, scenario: Scenario
) -> None:
    sheet, source = game.given_sheets[seat], f"the sheet of seat {seat}"
    checked = GivenSheet.checked(given, source)
    require_distinct("skill", checked.skills)
    sheet.obsession = scenario.obsession_number(checked.obsession)
    skills = [*map(scenario.skill_number, checked.skills), NOTHING]
    for index in range(len(sheet.skills)):
        sheet.skills[index] = skills[index]
    implied = {
        "seat": seat,
        "willpower": uncompiled(starting_willpower)(sheet) - scenario.pacing.willpower_cut,
        "level": scenario.obsessions[sheet.obsession].level,
    }
    for key, value in implied.items():
        if getattr(checked, key) not in (None, value):
            raise JohnvilleError(f"{source}: {key} should be {value}, or left out.")
