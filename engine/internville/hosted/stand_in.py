"""A stand-in for a human Boss, so that bots can be measured as they play at a real table.

It only chooses among a person's rulings. It marks what suits most encounters, makes some Jobs
harder, waives or refuses a few, and ends an encounter by a count that it does not announce.
"""

import random

from johnville.engine.internville.hosted.game import HostedInternville
from johnville.engine.internville.hosted.moves import CloseEncounter, Encounter, Job, NoRoll
from johnville.engine.moves import CallTime, NotHere, Ruling

MARKED_SHARE = 0.7
PENALTY_SHARE = 0.2
NO_ROLL_SHARE = 0.05
NOT_HERE_SHARE = 0.1
SUCCESSES_NEEDED = (1, 2, 3)
FAILURES_PER_SEAT = 2


class StandInBoss:
    def __init__(self, chance: random.Random) -> None:
        self._chance, self._needs = chance, 0

    def ruling(self, game: HostedInternville) -> Ruling | None:
        """None while it waits for the Interns."""
        chance, notes = self._chance, game.notes
        legal = {type(ruling): ruling for ruling in game.legal()}
        if Encounter in legal:
            return CallTime() if game.encounters >= notes.length else self._encounter(game)
        if CloseEncounter in legal:
            if notes.successes >= self._needs:
                return CloseEncounter(result="overcome")
            if game.is_stalled or notes.failures >= FAILURES_PER_SEAT * game.options.players:
                return CloseEncounter(result="lost")
        if NotHere not in legal:
            return None
        if not (notes.declared and notes.declared.skill) or chance.random() < NOT_HERE_SHARE:
            return NotHere()
        if chance.random() < NO_ROLL_SHARE:
            return NoRoll()
        return legal[Job].model_copy(update={"penalty": int(chance.random() < PENALTY_SHARE)})

    def _encounter(self, game: HostedInternville) -> Encounter:
        written = self._chance.choice(game.scenario.encounters)
        self._needs = self._chance.choice(SUCCESSES_NEEDED)
        marks = self._chance.random() < MARKED_SHARE
        return Encounter(suits=tuple(job.ability for job in written.jobs) if marks else ())
