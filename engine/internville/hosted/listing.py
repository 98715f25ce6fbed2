"""The abilities that people named, in the setting's numbers, for the history observation."""

from collections.abc import Iterator, Sequence

from johnville.engine.events import Event
from johnville.engine.hosted.listing import place_in, row_of
from johnville.engine.internville import events as named
from johnville.engine.internville.scenario import Scenario, first_letter


def rows_of(events: Sequence[Event], scenario: Scenario) -> Iterator[list[int]]:
    ability = place_in(scenario.abilities)
    letter = place_in(map(first_letter, scenario.abilities))
    listed = {
        **dict.fromkeys(("ability", "passion", "talent"), ability),
        **dict.fromkeys(("passion_letter", "talent_letter"), letter),
        **{key: place_in(words[x] for x in sorted(words)) for key, words in named.WORDS.items()},
    }
    for event in events:
        if event["event"] == "sheet":
            event = event | {f"{x}_letter": first_letter(event[x]) for x in named.SECRETS.values()}
        if row := row_of(event, named.KINDS, listed):
            yield row
