"""What people wrote on their sheets, in the scenario's numbers, for the history observation."""

from collections.abc import Iterator, Sequence

from johnville.engine.events import Event
from johnville.engine.hosted.listing import Listed, place_in, row_of
from johnville.engine.john.events import KINDS, REASONS
from johnville.engine.john.hosted.sheets import Sheet
from johnville.engine.john.scenario import Scenario
from johnville.engine.john.state import MAX_OBSESSIONS, NOTHING, John


def rows_of(events: Sequence[Event], scenario: Scenario) -> Iterator[list[int]]:
    listed = _listed(scenario)
    for event in events:
        if event["event"] == "move_on":
            event = {"event": "follow", "seat": event["seat"], "obsession": 0, "step": 0}
        told = [event, *_unmasked(event)] if event["event"] == "end" else [event]
        yield from filter(None, (row_of(each, KINDS, listed) for each in told))


def renumber_sheet(game: John, seat: int, sheet: Sheet, scenario: Scenario) -> None:
    listed, numbers = _listed(scenario), game.voices[seat].sheet
    obsession = sheet.obsessions[numbers.obsession // game.setup.players]
    numbers.obsession = min(listed["obsession"](obsession.name), MAX_OBSESSIONS - 1)
    for index, skill in enumerate([*map(listed["skills"], sheet.skills), NOTHING][:3]):
        numbers.skills[index] = skill
    chain = game.setup.chains[numbers.obsession]
    chain.level, steps = obsession.level, [listed["skills"](x.skill) for x in obsession.steps]
    for index in range(len(chain.skills)):
        chain.skills[index] = steps[index] if index < len(steps) else 0


def _listed(scenario: Scenario) -> Listed:
    return {
        "obsession": place_in(each.name for each in scenario.obsessions),
        "skills": place_in(scenario.skills),
        "reason": place_in(REASONS.values()),
    }


def _unmasked(end: Event) -> Iterator[Event]:
    for seat, points in enumerate(end["points"]):
        sheet = {"obsession": end["obsessions"][seat], "skills": end["skills"][seat]}
        score = {"hundreds": points // 100, "points": points % 100}
        yield {"event": "unmasked", "seat": seat, **score, **sheet}
