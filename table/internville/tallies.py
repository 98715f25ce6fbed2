"""What the table hears when a Boss sets a tally."""

from johnville.engine.events import Event
from johnville.engine.internville.jobs import FINAL_STRIKE
from johnville.engine.prose import counted


def public_line(event: Event, name: str) -> str:
    match event:
        case {"strikes": strikes, "was_in": was_in}:
            is_in = strikes < FINAL_STRIKE
            fate = "" if is_in == was_in else f" {name} is {'back in' if is_in else 'out'}."
            return f"The Boss sets {name}'s Strikes to {strikes}.{fate}"
        case {"successes": successes}:
            return f"The Boss sets {name}'s successes to {successes}."
        case {"becomes": "training", "ability": ability, "ticks": ticks}:
            return f"The Boss sets {name}'s {ability} to {counted(ticks, 'tick')}."
        case {"becomes": "weakness", "ability": ability}:
            return f"The Boss makes {ability} a Weakness of {name}'s."
        case _:
            return f"The Boss erases {event['ability']} from {name}'s sheet."
