"""The whole game as numbers, for centralised critics."""

from typing import Annotated

import numpy as np

from johnville.engine.john.state import CHOOSING, LEADS, MAX_OBSESSIONS, MAX_SKILLS, John
from johnville.engine.john.view import sight_of
from johnville.engine.kernel import kernel
from johnville.engine.seats import MAX_SEATS, has
from johnville.engine.structs import Array, Struct
from johnville.envs.core.layout import Flag, Scale, scaled, units_of
from johnville.envs.john.observation import Observation, Own, encode, encode_own

Obsession = Annotated[float, np.float32, Scale(MAX_OBSESSIONS)]
Skill = Annotated[float, np.float32, Scale(MAX_SKILLS)]


class Secrets(Struct):
    own: Own
    holds: Annotated[Array[Flag], LEADS, "Per lead: it is this Voice's obsession"]
    skilled: Annotated[Array[Flag], LEADS, "Per lead: this Voice has the next step's skill"]
    obsession: Annotated[Obsession, "(Its place in the scenario + 1) / {unit}"]
    skills: Annotated[Array[Skill], 3, "(Each one's place in the scenario + 1) / {unit}"]


class State(Struct):
    first_seat: Annotated[Observation, "Seat 0's observation, for all that is public"]
    voices: Annotated[Array[Secrets], MAX_SEATS, "By seat"]


_UNITS = units_of(Secrets)


@kernel
def encode_state(game: John, out: State) -> None:
    encode(sight_of(game, 0), out.first_seat)
    for seat in range(game.setup.players):
        sight, secrets = sight_of(game, seat), out.voices[seat]
        encode_own(sight, secrets.own)
        if sight.phase != CHOOSING:
            secrets.obsession = scaled(sight.own.sheet.obsession + 1, _UNITS.obsession)
            for index, skill in enumerate(sight.own.sheet.skills):
                secrets.skills[index] = scaled(skill + 1, _UNITS.skills)
        if sight.story.described and not sight.setup.freeform:
            for slot in range(LEADS):
                lead = sight.story.leads[slot]
                secrets.holds[slot] = lead.obsession == sight.own.sheet.obsession
                skill = sight.setup.chains[lead.obsession].skills[lead.step]
                secrets.skilled[slot] = has(sight.own.skill_set, skill)
