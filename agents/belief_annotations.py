"""A game's story, with what the seats come to believe told along the way."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from johnville.agents.beliefs import beliefs_of, foremost
from johnville.engine.events import Event
from johnville.engine.prose import listed
from johnville.engine.unknowns import Unknown
from johnville.engine.view import SeatView
from johnville.envs.records import Record
from johnville.envs.replay import rounds_of

# A belief is told again once some answer's chance has moved this far, or it has become certain.
_LEAST_CHANGE = 0.2
_ANSWERS_TOLD, _LEAST_TOLD = 3, 0.1


class Line(NamedTuple):
    text: str
    is_annotation: bool = False


def annotated_story(record: Record, names: Sequence[str], seat: int | None) -> Iterator[Line]:
    """With `seat`, only what that seat saw and believed."""
    config, annotations, due = record.config, _annotations(record, names, seat), list[str]()

    def events() -> Iterator[Event]:
        """The narrator asks for an event only when it has told the one before."""
        for position, event in enumerate(record.events if seat is None else record.seen_by(seat)):
            due.extend(annotations[position])
            yield event

    for text in config.game.narrate(events(), config.options, config.scenario, names):
        yield from (Line(annotation, is_annotation=True) for annotation in due)
        due.clear()
        yield Line(text)


def _annotations(record: Record, names: Sequence[str], seat: int | None) -> dict[int, list[str]]:
    """By the number of the story's events that come before them."""
    annotations, told = defaultdict[int, list[str]](list), dict[tuple[int, int, str], list[float]]()
    for env in rounds_of(record):
        believers = defaultdict[tuple[int, str], list[int]](list)
        views = {each: env.view(each) for each in range(len(names)) if seat in (None, each)}
        for believer, view in views.items():
            for unknown in _changed_beliefs(view, believer, told):
                believers[unknown.seat, _in_words(unknown)].append(believer)
        position = len(env.record() if seat is None else views[seat].events)
        for (subject, words), seats in believers.items():
            about = "itself" if seats == [subject] else names[subject]
            annotations[position].append(
                f"{listed([names[x] for x in seats])}, of {about}: {words}."
            )
    return annotations


def _changed_beliefs(
    view: SeatView, believer: int, told: dict[tuple[int, int, str], list[float]]
) -> Iterator[Unknown]:
    for unknown in foremost(view, beliefs_of(view)):
        question = next(iter(unknown.cases.facets))
        now, key = list(unknown.chances_of(question).values()), (believer, unknown.seat, question)
        before = told.get(key, [1 / len(now)] * len(now))
        is_settled = _is_certain(now) and not _is_certain(before)
        if is_settled or max(abs(a - b) for a, b in zip(now, before, strict=True)) >= _LEAST_CHANGE:
            told[key] = now
            yield unknown


def _is_certain(probabilities: Sequence[float]) -> bool:
    return sum(chance > 0 for chance in probabilities) == 1


def _in_words(unknown: Unknown) -> str:
    parts = []
    for question in unknown.cases.facets:
        ranked = sorted(unknown.chances_of(question).items(), key=lambda pair: -pair[1])
        likely = [x for x in ranked[:_ANSWERS_TOLD] if x[1] >= min(_LEAST_TOLD, ranked[0][1])]
        parts.append(f"{question} " + " or ".join(f'"{name}" {odds:.0%}' for name, odds in likely))
    return "; ".join(parts)
