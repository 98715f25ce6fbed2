"""Playing a record's moves again."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from johnville.engine.errors import JohnvilleError, shown
from johnville.engine.events import Event
from johnville.envs.api.parallel import ParallelGame
from johnville.envs.config import AdapterOptions
from johnville.envs.records import Record


def rounds_of(record: Record) -> Iterator[ParallelGame]:
    """One environment, at the start of the record's game and again after each round."""
    adapter = AdapterOptions(record=True, on_illegal="raise")
    env = ParallelGame(replace(record.config, adapter=adapter))
    sheets = [event for event in record.events if event.get("event") == "sheet"]
    given = sheets[: env.max_num_agents] if record.sheets_given else None
    env.reset(seed=record.seed, options={"sheets": given})
    yield env
    for number, event in enumerate(record.events, start=1):
        if event.get("event") == "moves":
            try:
                actions = map(env.action_names.index, event["actions"])
                env.step(dict(zip(env.possible_agents, actions, strict=True)))
            except (KeyError, TypeError, ValueError):
                raise JohnvilleError(
                    f"event {number} is not a legal move at that point: {shown(event)}."
                ) from None
            yield env


def replay(record: Record) -> ParallelGame:
    """Play a record's moves again, and return a Parallel environment that stands where it ends.

    It raises `JohnvilleError` unless every event comes out the same.
    """
    *_, env = rounds_of(record)
    check_replayed(record, env)
    return env


def check_replayed(record: Record, env: ParallelGame) -> None:
    for number, (kept, again) in enumerate(zip_longest(record.events, env.record()), start=1):
        if kept is None:
            raise JohnvilleError(f"the record is cut off after event {number - 1}.")
        if kept != again:
            raise JohnvilleError(
                f"event {number} does not follow from the seed and the moves: "
                f"{_difference(kept, again or {})}."
            )


def _difference(kept: Event, again: Event) -> str:
    key = next(key for key in (*again, *kept) if kept.get(key, ...) != again.get(key, ...))
    recorded, replayed = (shown(x[key]) if key in x else "missing" for x in (kept, again))
    return f"{shown(key)} is {recorded} in the record, and {replayed} in the replay"
