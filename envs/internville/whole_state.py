"""The whole game as numbers, for centralised critics."""

from typing import Annotated

from johnville.engine.internville.state import INITIATIVE, MAX_ABILITIES, Internville
from johnville.engine.internville.view import sight_of
from johnville.engine.kernel import kernel
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.seats import MAX_SEATS, has
from johnville.engine.structs import Array, Struct
from johnville.envs.core.layout import Flag, scaled, units_of
from johnville.envs.internville.observation import Count, Observation, encode


class Ability(Struct):
    ticks: Annotated[Count, "Its ticks / {unit}"]
    trained: Annotated[Flag, "It is on the sheet"]
    weakness: Annotated[Flag, "It is a Weakness"]
    secrets: Annotated[Array[Flag], 2, "It is truly the Passion; the Talent"]


class Secrets(Struct):
    sealed: Annotated[Count, "(Its answer in the open round + 1) / {unit}"]
    abilities: Annotated[Array[Ability], MAX_ABILITIES, "In the setting's order"]


class State(Struct):
    first_seat: Annotated[Observation, "Seat 0's observation, for all that is public"]
    applies: Annotated[Array[Flag], MAX_ABILITIES, "The abilities that can overcome this encounter"]
    interns: Annotated[Array[Secrets], MAX_SEATS, "By seat"]


_UNITS = units_of(Secrets)


@kernel
def encode_state(game: Internville, out: State) -> None:
    encode(sight_of(game, 0), out.first_seat)
    if game.core.now.phase >= INITIATIVE:
        for ability in range(game.setup.abilities):
            out.applies[ability] = has(
                game.setup.adventure[game.story.encounter].abilities, ability
            )
    for seat in range(game.setup.players):
        intern, secrets = game.public.interns[seat], out.interns[seat]
        secrets.sealed = scaled(game.core.now.choice[seat] - NO_CHOICE, _UNITS.sealed)
        for ability in range(game.setup.abilities):
            secrets.abilities[ability].ticks = scaled(intern.ticks[ability], _UNITS.abilities.ticks)
            secrets.abilities[ability].trained = has(intern.trainings, ability)
            secrets.abilities[ability].weakness = has(intern.weaknesses, ability)
        for secret, ability in enumerate(game.sheets[seat].secrets):
            is_picked = game.story.clues[seat].candidates[secret] != 0
            secrets.abilities[ability].secrets[secret] = is_picked
