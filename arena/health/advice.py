"""Which of a scenario's numbers moves each figure. The directions were measured with `champion`."""

from typing import NamedTuple


class Lever(NamedTuple):
    number: str
    raises: bool = True
    """Whether more of it raises the figure."""

    def advice(self, too_low: bool) -> str:
        return f"{'Raise' if too_low == self.raises else 'Lower'} {self.number}."


_BEATS, _STANDS, _OPENING = "pacing.base_beats", "pacing.base_stands", "pacing.opening_worth"
_LENGTH = "the number of encounters"

LEVERS = {
    **{
        f"skills_{skills}_level_{level}_wins": Lever(f"number {level} of pacing.lead_weights")
        for skills in (2, 3)
        for level in (1, 2, 3)
    },
    "tests_won_with_2": Lever(_BEATS, raises=False),
    "tests_unbid": Lever(_BEATS),
    "willpower_spent": Lever(_BEATS),
    "deaths": Lever("pacing.wound_percent"),
    "move_on": Lever("pacing.dull_percent"),
    "never_bid_wins": Lever(_BEATS),
    "always_bid_1_wins": Lever(_BEATS),
    "all_in_wins": Lever("pacing.dull_percent"),
    "random_share": Lever("pacing.needs", raises=False),
    "finale_won": Lever("pacing.finale_needs", raises=False),
    "interns_out": Lever(_STANDS),
    "letters_cost": Lever(_STANDS, raises=False),
    "random_eagerness_cost": Lever(_OPENING),
    "full_eagerness_cost": Lever(_OPENING),
    "tick": Lever(_LENGTH),
    "strike": Lever(_LENGTH, raises=False),
    "passion_up": Lever(_LENGTH),
    "passion_down": Lever(_LENGTH, raises=False),
}
