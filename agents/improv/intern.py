"""An Intern that a bot plays under a human Boss."""

import random
from collections import Counter
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from johnville import configs
from johnville.agents.improv.deeds import Deed
from johnville.agents.improv.player import HostedBot, Idea
from johnville.engine.files import Format1, read_toml
from johnville.engine.internville import state
from johnville.engine.internville.hosted.game import HostedInternville
from johnville.engine.internville.hosted.observation import as_agents_know_it
from johnville.engine.internville.hosted.sheets import spelt_as_in
from johnville.engine.internville.scenario import first_letter
from johnville.engine.moves import Answer, Declare
from johnville.engine.schema import Name, Schema

# When the Boss marks nothing, a bot weighs as many abilities as an encounter usually offers.
_SHORTLIST = 5
# After this many of its deeds with one ability are refused in a turn, a bot tries another.
_MOST_REFUSALS = 2


class InternBot(HostedBot[HostedInternville]):
    @staticmethod
    def is_left_to_gm(game: HostedInternville, seat: int, is_bot: bool) -> bool:
        if not game.is_picking:
            # Bots that can only hang back would otherwise do so for ever.
            return game.phase == state.ACTING and game.is_stalled
        is_stumped = is_bot and not game.offered(seat) and not _pastimes(game.letter_for(seat))
        return game.options.players == 1 or is_stumped

    def pick_in_own_words(self) -> Answer | None:
        if not self.game.is_picking or self.game.offered(self.seat):
            return None
        word = self._chance.choice(_pastimes(self.game.letter_for(self.seat)))
        return Answer(seat=self.seat, text=word)

    def states(self) -> NDArray[np.void]:
        return as_agents_know_it(self.game, self._offers)

    def choices(self) -> list[str]:
        return ["Hang back", *self._offers]

    @cached_property
    def _offers(self) -> list[str]:
        game, notes = self.game, self.game.notes
        if game.is_picking:
            return []
        if game.phase in (state.ADJUSTING, state.SETBACK):
            assert notes.job
            return [notes.job.training]
        # The same for the whole party, and until the scene changes.
        occasion = notes.scene or game.encounters
        suits = notes.suits or random.Random(occasion).sample(game.scenario.abilities, _SHORTLIST)
        wanted = self._allowed([*self._hunches(), *suits]) or self._allowed(game.scenario.abilities)
        return wanted[: state.MAX_JOBS]

    def _allowed(self, abilities: list[str] | tuple[str, ...]) -> list[str]:
        weaknesses = self.game.notes.sheets[self.seat].weaknesses
        refused = Counter(each.skill for each in self.game.notes.refused)
        return [
            name
            for name in dict.fromkeys(abilities)
            if spelt_as_in(weaknesses, name) not in weaknesses and refused[name] < _MOST_REFUSALS
        ]

    def _hunches(self) -> list[str]:
        """For each secret that is on no list: its words once it is revealed, or else a guess."""
        own, listed = self.game.view(self.seat).interns[self.seat], self.game.scenario.abilities
        sheet, hunches = self.game.notes.sheets[self.seat], list[str]()
        for secret, seen in enumerate((own.passion, own.talent)):
            if seen and seen.revealed:
                hunches += [name for name in seen.candidates if name not in listed]
            elif seen and not seen.candidates:
                hunches += sheet.candidates(secret, _pastimes(seen.letter))[:1]
        return hunches

    def _idea(self, choice: int) -> Idea:
        if not choice:
            return Idea(Declare(seat=self.seat, aim="hang_back"), "hangs_back")
        ability, written = self._offers[choice - 1], self.game.written_encounter
        for job in written.jobs if written else ():
            if spelt_as_in([ability], job.ability) == ability and job.text not in self._used:
                return self._said("deed", "tries", Deed(job.text, job.text, (), ability))
        return self._said("deed", "tries", self._improviser.with_skill(ability, self.things))


class _Pastimes(Schema):
    format: Format1
    pastimes: tuple[Name, ...]


@cache
def _pastimes(letter: str | None) -> list[str]:
    known = read_toml(_Pastimes, configs.FOLDER / "internville" / "pastimes.toml").pastimes
    return [name for name in known if first_letter(name) == letter]
