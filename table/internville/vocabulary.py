"""Abilities in the players' own words, given numbers that the referee can use.

The setting's abilities come first, then room for new Trainings, then two secrets for each seat.
"""

from johnville.engine.errors import JohnvilleError
from johnville.engine.internville.scenario import Scenario, first_letter
from johnville.engine.internville.state import MAX_TRAININGS, Public
from johnville.engine.schema import name_key
from johnville.engine.seats import MAX_SEATS


def with_room(setting: Scenario) -> Scenario:
    blanks = [""] * (MAX_TRAININGS + 2 * MAX_SEATS - len(setting.abilities))
    return setting.model_copy(update={"abilities": (*setting.abilities, *blanks)})


def number_in(names: tuple[str, ...], name: str) -> int | None:
    return next((x for x, known in enumerate(names) if name_key(known) == name_key(name)), None)


def starting_like(setting: Scenario, name: str) -> int:
    """The set of the setting's abilities with the same first letter as `name`."""
    letters = map(first_letter, setting.abilities)
    return sum(1 << x for x, letter in enumerate(letters) if letter == first_letter(name))


def secret_number(setting: Scenario, name: str, seat: int, secret: int) -> int:
    listed = number_in(setting.abilities, name)
    return MAX_TRAININGS + 2 * seat + secret if listed is None else listed


def training_number(setting: Scenario, named: Scenario, name: str, public: Public) -> int:
    """A known Training's number, or else one that is on nobody's sheet."""
    on_sheets = 0
    for intern in public.interns:
        on_sheets |= int(intern.trainings | intern.weaknesses)
    known = number_in(named.abilities[:MAX_TRAININGS], name)
    free = (x for x in range(len(setting.abilities), MAX_TRAININGS) if not on_sheets >> x & 1)
    number = next(free, None) if known is None else known
    if number is None:
        raise JohnvilleError("the sheets have no room for another new Training. Pick a known one.")
    return number


def naming(named: Scenario, number: int, name: str) -> Scenario:
    """`named`, with `number` standing for `name`. A spelling that is already there is kept."""
    abilities = list(named.abilities)
    if name_key(abilities[number]) != name_key(name):
        abilities[number] = name
    return named.model_copy(update={"abilities": tuple(abilities)})
