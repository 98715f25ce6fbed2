"""Picks a template that the table has not heard, and fills its gaps from the scene."""

import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, cycle, product
from typing import TypeVar

from johnville.agents.improv.bank import SKILL_GAP, common
from johnville.agents.improv.families import placing_of, suitability, words_of
from johnville.engine.scenes import GAP, Kind, Thing, gaps_of
from johnville.engine.schema import name_key

Item = TypeVar("Item")


@dataclass(frozen=True)
class Deed:
    text: str
    template: str
    things: tuple[Thing, ...] = ()
    skill: str | None = None
    """The skill or ability that it honestly uses."""


@dataclass(frozen=True)
class _Source:
    """Templates that are as good as each other, and what may fill them."""

    templates: Sequence[str]
    things: Sequence[Thing] = ()
    """With none, it offers the templates that have no gaps. With some, only the others."""

    ending: str = ""


class Improviser:
    """`used` holds templates and `said` holds texts. Both are read live, and never written."""

    def __init__(
        self, chance: random.Random, used: Collection[str], said: Collection[str] = ()
    ) -> None:
        self._chance, self._used, self._said = chance, used, said

    def has_opening(self, templates: Sequence[str], things: Sequence[Thing]) -> bool:
        """Whether `fill` would find an unused template. It draws nothing from `chance`."""
        unused = (template for template in templates if template not in self._used)
        return any(True for template in unused for _ in _casts(template, things))

    def fill(
        self, templates: Sequence[str], things: Sequence[Thing], skill: str | None = None
    ) -> Deed | None:
        return self._pick([_Source(templates, things), _Source(templates)], skill)

    def stand_in_steps(self, step: int, level: int, skill: str) -> tuple[str, ...]:
        """Templates for an obsession of `level` steps that has none of its own."""
        steps, placing = common().steps, placing_of(skill)
        if step >= level - 1:
            plain = steps.go_for_it
        elif level == 2:
            plain = steps.prepare + steps.set_up
        else:
            plain = steps.set_up if step else steps.prepare
        if not skill.strip():
            return plain
        manners = (
            common().stretches if not placing or placing.is_stretch else placing.family.manners
        )
        # These are filled later, when a brace in the skill would be taken for a gap.
        quoted = _quotable(skill).translate(str.maketrans("{}", "()"))
        return tuple(
            f"{template}, {manner.replace(SKILL_GAP, quoted)}"
            for template, manner in zip(plain, cycle(manners))
        )

    def with_skill(self, skill: str, things: Sequence[Thing]) -> Deed:
        """A use of the skill, aimed at something in the scene if there is anything."""
        placing = placing_of(skill)
        own = [_Source(each.deeds) for each in placing.repertoires] if placing else []
        naming = [_Source(common().any_skill)]
        if placing and placing.is_stretch:
            naming.append(_Source(placing.family.deeds, ending=self._ending(common().stretches)))
            self._chance.shuffle(naming)
        props = common().props
        unaimed = [*own, *_aim(own, props), *naming, *_aim(naming, props)]
        deed = self._must_pick([*_aim(own + naming, things), *unaimed], skill)
        return replace(deed, things=tuple(thing for thing in deed.things if thing in things))

    def meet_challenge(self, skills: Sequence[str], text: str, things: Sequence[Thing]) -> Deed:
        """An action against the challenge, with the skill that best suits its words."""
        words = set(words_of(text))
        named = [thing for thing in things if words.intersection(words_of(thing.name)[-1:])]
        # A bystander is not the problem, so the scene's other things come last.
        own = named if words else things[:1]
        skill = self._skill_for(skills, text, own)
        if skill is None:
            sources = [_Source(common().unskilled_challenges)]
            return self._must_pick([*_aim(sources, own), *sources, *_aim(sources, things)])
        placing = placing_of(skill)
        repertoires = placing.repertoires if placing else ()
        answers = [_Source(each.challenges) for each in repertoires]
        deeds = [_Source(each.deeds) for each in repertoires]
        naming = [_Source(common().any_skill_challenges)]
        best = [*_aim(answers, own), *answers, *_aim(deeds + naming, own), *naming]
        return self._must_pick([*best, *_aim(answers + naming, things)], skill)

    def question(self, things: Sequence[Thing]) -> Deed:
        return self._must_pick(
            [_Source(common().questions if things else common().bearings, things)]
        )

    def go_elsewhere(self, things: Sequence[Thing], wanted: Sequence[Kind] = ()) -> Deed:
        """A way out of the scene, in search of a kind of thing: if possible, one that it lacks."""
        present = {thing.kind for thing in things}
        kinds = [kind for kind in wanted if kind not in present] or wanted
        ending = self._ending(common().searches[self._chance.choice(kinds)]) if kinds else ""
        exits = [_Source(common().exits, ending=ending)]
        return self._must_pick([*_aim(exits, things), *exits])

    def _skill_for(self, skills: Sequence[str], text: str, own: Sequence[Thing]) -> str | None:
        def merit(skill: str | None) -> int:
            if skill is None:
                return 0
            placing = placing_of(skill)
            handles = placing.family.handles if placing and not placing.is_stretch else ()
            return 2 * suitability(skill, text) + any(thing.kind in handles for thing in own)

        return max(self._shuffled([*skills, None]), key=merit)

    def _ending(self, endings: Sequence[str]) -> str:
        heard = "\n".join(self._said)
        starts = {ending: ending.partition(SKILL_GAP)[0] for ending in self._shuffled(endings)}
        return ", " + min(starts, key=lambda ending: heard.count(starts[ending]))

    def _must_pick(self, sources: Sequence[_Source], skill: str | None = None) -> Deed:
        deed = self._pick(sources, skill)
        assert deed is not None, "each list in the bank has a template for any scene"
        return deed

    def _pick(self, sources: Sequence[_Source], skill: str | None) -> Deed | None:
        """An unused template from the first source that has one, or else a used one."""
        repeat = None
        for is_used, source in product((False, True), sources):
            templates = [each for each in source.templates if (each in self._used) == is_used]
            for template, cast in self._fillings(templates, source.things):
                deed = Deed(_filled(template + source.ending, cast, skill), template, cast, skill)
                if deed.text not in self._said:
                    return deed
                repeat = repeat or deed
        return repeat

    def _fillings(
        self, templates: Sequence[str], things: Sequence[Thing]
    ) -> Iterator[tuple[str, tuple[Thing, ...]]]:
        """The thing is drawn before the template, or the commonest kind of gap would always win."""
        templates = self._shuffled(templates)
        if not things:
            yield from ((template, ()) for template in templates if not _gaps(template))
        # The nth thing leads 1/n as often as the first.
        waits = [self._chance.expovariate(1 / n) for n in range(1, len(things) + 1)]
        order = [things[n] for n in sorted(range(len(things)), key=waits.__getitem__)]
        for n, lead in enumerate(order):
            for template in templates:
                if lead.kind in chain(*_gaps(template)):
                    casts = _casts(template, order[n:])
                    yield from ((template, cast) for cast in casts if lead in cast)

    def _shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self._chance.sample(list(items), len(items))


def _aim(sources: Sequence[_Source], things: Sequence[Thing]) -> list[_Source]:
    return [replace(source, things=things) for source in sources if things]


@lru_cache(maxsize=8192)
def _gaps(template: str) -> list[list[str]]:
    return gaps_of(template.replace(SKILL_GAP, ""))


def _casts(template: str, things: Sequence[Thing]) -> Iterator[tuple[Thing, ...]]:
    """Each way to fill the gaps with different things."""
    fits = ([thing for thing in things if thing.kind in gap] for gap in _gaps(template))
    return (cast for cast in product(*fits) if len({name_key(x.name) for x in cast}) == len(cast))


def _filled(template: str, cast: Sequence[Thing], skill: str | None) -> str:
    """In one pass, so that a brace in a name is never read as a gap."""
    names = (thing.name for thing in cast)
    return GAP.sub(lambda gap: _quotable(skill) if gap[0] == SKILL_GAP else next(names), template)


def _quotable(skill: str | None) -> str:
    return (skill or "").strip(' ."').replace('"', "'")
