"""An Intern's sheet in the table's own words. The referee is lent one Training at a time."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self, cast

from johnville.engine.internville.hosted.moves import Job, SetTraining
from johnville.engine.internville.scenario import first_letter
from johnville.engine.internville.state import Intern
from johnville.engine.schema import name_key


def spelt_as_in(known: Iterable[str], name: str) -> str:
    key = name_key(name)
    return next((each for each in known if name_key(each) == key), name)


@dataclass(frozen=True)
class Sheet:
    secrets: tuple[str, ...] = ()
    """The Passion and the Talent, as far as they have been picked."""

    ticks: Mapping[str, int] = field(default_factory=dict)
    weaknesses: tuple[str, ...] = ()
    matches: Mapping[str, tuple[bool, bool]] = field(default_factory=dict)
    """For each ability tried, whether the Boss has counted it as each of the secrets."""

    @property
    def names(self) -> list[str]:
        """Every ability that it has tried or been given."""
        return list(dict.fromkeys([*self.matches, *self.ticks, *self.weaknesses]))

    def is_revealed(self, secret: int) -> bool:
        return any(match[secret] for match in self.matches.values())

    def counts_as(self, secret: int) -> list[str]:
        """The abilities that are known to be a secret. Only the Boss may see an unrevealed one."""
        matched = (name for name, match in self.matches.items() if match[secret])
        return list(dict.fromkeys([self.secrets[secret], *matched]))

    def candidates(self, secret: int, abilities: Iterable[str]) -> list[str]:
        """Those that anyone at the table might take for a secret."""
        if self.is_revealed(secret):
            known = {name_key(name) for name in self.counts_as(secret)}
            return [name for name in abilities if name_key(name) in known]
        letter, tried = first_letter(self.secrets[secret]), {name_key(x) for x in self.matches}
        return [x for x in abilities if first_letter(x) == letter and name_key(x) not in tried]

    def write_to(self, intern: Intern, abilities: Iterable[str]) -> None:
        """Give the referee these abilities' part of the sheet, numbered in their order."""
        keys, weak = list(map(name_key, abilities)), set(map(name_key, self.weaknesses))
        ticks = {name_key(name): count for name, count in self.ticks.items()}
        cast(list[int], intern.ticks)[: len(keys)] = [ticks.get(key, 0) for key in keys]
        intern.trainings = sum((key in ticks) << number for number, key in enumerate(keys))
        intern.weaknesses = sum((key in weak) << number for number, key in enumerate(keys))

    def having_tried(self, job: Job) -> Self:
        was = self.matches.get(job.training, (False, False))
        match = was[0] or job.passion, was[1] or job.talent
        return replace(self, matches={**self.matches, job.training: match})

    def with_training(self, ruling: SetTraining, name: str) -> Self:
        ticks = {**self.ticks, name: ruling.ticks}
        if ruling.becomes != "training":
            del ticks[name]
        weaknesses = [each for each in self.weaknesses if each != name]
        weaknesses += [name] if ruling.becomes == "weakness" else []
        return replace(self, ticks=ticks, weaknesses=tuple(weaknesses))

    def read_from(self, intern: Intern, name: str) -> Self:
        """The sheet after a Job, for which the referee had `name` as its only ability."""
        ticks = {**self.ticks, name: int(intern.ticks[0])}
        if not intern.trainings:
            del ticks[name]
        weakness = (name,) if intern.weaknesses else ()
        return replace(self, ticks=ticks, weaknesses=(*self.weaknesses, *weakness))
