"""The options of Internville, and how they and a setting enter a game's state."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from johnville.engine.errors import JohnvilleError
from johnville.engine.internville.scenario import Scenario, ToneName, namesakes
from johnville.engine.internville.state import MAX_REPLACEMENTS, PASSION, TALENT, Internville, Setup
from johnville.engine.options import NameOrPath, Options
from johnville.engine.schema import Count, Name, Schema
from johnville.engine.seats import MAX_SEATS, members_of

Mode = Literal["standard", "dangerous", "growth"]

FINALE_WEIGHT = 2


class InternvilleOptions(Options):
    players: Annotated[Count, Field(ge=1, le=MAX_SEATS, description="The number of Interns")] = 4
    scenario: Annotated[
        NameOrPath, Field(description="A shipped setting, a path, or `generated:N`")
    ] = "high-fantasy"
    reward: Annotated[
        Literal["team", "glory"],
        Field(
            description="`team` is the team's progress. `glory` also counts the seat's own "
            "successes and survival"
        ),
    ] = "team"
    sheets: Annotated[
        Literal["chosen", "dealt"],
        Field(
            description="With `chosen`, neighbours pick the secrets. With `dealt`, they keep "
            "random ones"
        ),
    ] = "chosen"
    same_letter: Annotated[
        bool, Field(description="Whether a Talent must start with the same letter as the Passion")
    ] = False
    initiative: Annotated[
        Literal["bid", "cycle"],
        Field(
            description="With `bid`, the most eager Intern goes first. With `cycle`, the seats "
            "take turns"
        ),
    ] = "bid"
    mode: Annotated[
        Mode,
        Field(
            description="In `dangerous`, every Extra Hard Failure is a Strike. In `growth`, there "
            "are no Strikes"
        ),
    ] = "standard"
    untrained_setback: Annotated[
        Literal["strike", "choice"],
        Field(
            description="With `choice`, an Intern that Fails Extra Hard without the Training may "
            "take a Weakness instead of a Strike"
        ),
    ] = "strike"
    extra_hard_up_to: Annotated[
        Count, Field(ge=3, le=6, description="The highest total that Fails Extra Hard")
    ] = 3
    replacements: Annotated[
        Count,
        Field(ge=0, le=MAX_REPLACEMENTS, description="The number of spare Interns for each seat"),
    ] = 0
    tone: Annotated[
        ToneName | None,
        Field(description="The tone of the narration. By default the setting decides"),
    ] = None


class GivenSheet(Schema):
    """A sheet passed at reset. A record's `sheet` event is one, hence the optional keys."""

    passion: Name
    talent: Name
    event: str | None = None
    seat: int | None = None
    name: str | None = None


def configure(game: Internville, options: InternvilleOptions, scenario: Scenario) -> None:
    setup = game.setup
    setup.players = options.players
    setup.chosen_sheets = options.sheets == "chosen"
    setup.same_letter = options.same_letter
    setup.untrained_choice = options.untrained_setback == "choice"
    setup.bid_initiative = options.initiative == "bid"
    setup.glory = options.reward == "glory"
    setup.mode = get_args(Mode).index(options.mode)
    setup.extra_hard_up_to = options.extra_hard_up_to
    setup.replacements = options.replacements
    setup.abilities = len(scenario.abilities)
    setup.length = len(scenario.encounters)
    setup.total_weight = len(scenario.encounters) - 1 + FINALE_WEIGHT
    setup.surprise_percent = scenario.pacing.surprise_percent
    setup.opening_worth = scenario.pacing.opening_worth
    setup.names = len(scenario.interns)
    for number in range(len(scenario.abilities), len(setup.letters)):
        setup.letters[number] = len(scenario.abilities)
    for number, ability in enumerate(scenario.abilities):
        setup.namesakes[number] = namesakes(ability, scenario.abilities)
        setup.letters[number] = members_of(setup.namesakes[number])[0]
    _lay_out_adventure(setup, scenario, options.players)


def _lay_out_adventure(setup: Setup, scenario: Scenario, players: int) -> None:
    """Backwards, so that `uses` counts each ability's later encounters on the way."""
    pacing = scenario.pacing
    for number, written in reversed(list(enumerate(scenario.encounters))):
        encounter, is_finale = setup.adventure[number], number == len(scenario.encounters) - 1
        encounter.slots = sum(1 << slot for slot in written.offers)
        encounter.abilities = sum(1 << scenario.ability_number(x.ability) for x in written.jobs)
        encounter.jobs = len(written.jobs)
        encounter.needs = written.needs or (pacing.finale_needs if is_finale else pacing.needs)
        encounter.stands = written.stands or pacing.base_stands + pacing.stands_per_intern * players
        encounter.weight = FINALE_WEIGHT if is_finale else 1
        for slot, job in written.offers.items():
            offer, ability = encounter.offers[slot], scenario.ability_number(job.ability)
            offer.ability, offer.penalty, offer.later = ability, job.penalty, setup.uses[ability]
            setup.uses[ability] += job is not written.avoid


def give_sheet(
    game: Internville, seat: int, given: object, options: InternvilleOptions, scenario: Scenario
) -> None:
    source = f"the sheet of seat {seat}"
    checked = GivenSheet.checked(given, source)
    if checked.seat not in (None, seat):
        raise JohnvilleError(f"{source}: seat should be {seat}, or left out.")
    secrets = game.given_sheets[seat].secrets
    secrets[PASSION] = scenario.ability_number(checked.passion)
    secrets[TALENT] = scenario.ability_number(checked.talent)
    if options.same_letter and not namesakes(checked.passion, [checked.talent]):
        raise JohnvilleError(f"{source}: with same_letter, both secrets need one first letter.")
