"""The keywords of the environments, for editors and type checkers.

Generated from the option models by `python docs/generate.py`. Do not edit.
"""

from collections.abc import Sequence
from os import PathLike
from typing import Literal, TypedDict


class AdapterKeywords(TypedDict, total=False):
    observation: Literal["features", "history", "both"]
    """A summary of the game, the events since the seat last acted, or both. Default: 'features'."""

    flat: bool
    """For PettingZoo: the array alone, with the mask in `info`. Default: False."""

    on_illegal: Literal["fallback", "raise"]
    """Replace an illegal action with the most passive one, or raise an error. Default:
    'fallback'."""

    record: bool
    """Keep events during play. Faster if you read them at every step. Default: False."""

    render_mode: Literal["human", "ansi", "rgb_array"] | None
    """Print the story, or return text or a picture from `render()`."""

    max_cycles: int | None
    """Truncate a game after this many rounds of decisions."""


class JohnKeywords(AdapterKeywords, total=False):
    players: int
    """The number of Voices. Default: 4."""

    scenario: str | PathLike[str] | dict[str, object] | Sequence[object]
    """A shipped scenario, a path, or `generated:N`. Default: 'minneapolis'."""

    reward: Literal["win", "points", "margin"]
    """`win` is the seat's share of the win, paid at the end. `points` is its own points, paid as
    they are scored. `margin` is its points minus the best rival's, paid at the end. Default:
    'win'."""

    sheets: Literal["dealt", "chosen"]
    """With `chosen`, each Voice first picks its number of skills and its level in secret.
    Default: 'dealt'."""

    gm: Literal["leads", "freeform"]
    """`freeform` behaves like a human GM, who deals no leads and has no exact clock. Default:
    'leads'."""

    open_willpower: bool
    """Whether every Voice can see the others' Willpower. Default: False."""

    nobody_bids: Literal["roll_off", "stay"]
    """When every Voice bids 0, either they all roll off or the Voice in control stays in
    control. Default: 'roll_off'."""

    death_forfeits: bool
    """Whether nobody wins if John dies. Default: False."""

    beats: int | None
    """The number of deeds before the GM calls time. By default the scenario decides."""


class InternvilleKeywords(AdapterKeywords, total=False):
    players: int
    """The number of Interns. Default: 4."""

    scenario: str | PathLike[str] | dict[str, object] | Sequence[object]
    """A shipped setting, a path, or `generated:N`. Default: 'high-fantasy'."""

    reward: Literal["team", "glory"]
    """`team` is the team's progress. `glory` also counts the seat's own successes and survival.
    Default: 'team'."""

    sheets: Literal["chosen", "dealt"]
    """With `chosen`, neighbours pick the secrets. With `dealt`, they keep random ones. Default:
    'chosen'."""

    same_letter: bool
    """Whether a Talent must start with the same letter as the Passion. Default: False."""

    initiative: Literal["bid", "cycle"]
    """With `bid`, the most eager Intern goes first. With `cycle`, the seats take turns. Default:
    'bid'."""

    mode: Literal["standard", "dangerous", "growth"]
    """In `dangerous`, every Extra Hard Failure is a Strike. In `growth`, there are no Strikes.
    Default: 'standard'."""

    untrained_setback: Literal["strike", "choice"]
    """With `choice`, an Intern that Fails Extra Hard without the Training may take a Weakness
    instead of a Strike. Default: 'strike'."""

    extra_hard_up_to: int
    """The highest total that Fails Extra Hard. Default: 3."""

    replacements: int
    """The number of spare Interns for each seat. Default: 0."""

    tone: Literal["absurd", "slapstick", "dark-comedy", "coming-of-age", "unlikely-heroism"] | None
    """The tone of the narration. By default the setting decides."""


class AnyGameKeywords(AdapterKeywords, total=False):
    players: int
    """john: The number of Voices. Default: 4.
    internville: The number of Interns. Default: 4."""

    scenario: str | PathLike[str] | dict[str, object] | Sequence[object]
    """john: A shipped scenario, a path, or `generated:N`. Default: 'minneapolis'.
    internville: A shipped setting, a path, or `generated:N`. Default: 'high-fantasy'."""

    reward: Literal["win", "points", "margin", "team", "glory"]
    """john: `win` is the seat's share of the win, paid at the end. `points` is its own points,
    paid as they are scored. `margin` is its points minus the best rival's, paid at the end.
    Default: 'win'.
    internville: `team` is the team's progress. `glory` also counts the seat's own successes
    and survival. Default: 'team'."""

    sheets: Literal["dealt", "chosen"]
    """john: With `chosen`, each Voice first picks its number of skills and its level in secret.
    Default: 'dealt'.
    internville: With `chosen`, neighbours pick the secrets. With `dealt`, they keep random
    ones. Default: 'chosen'."""

    gm: Literal["leads", "freeform"]
    """john: `freeform` behaves like a human GM, who deals no leads and has no exact clock.
    Default: 'leads'."""

    open_willpower: bool
    """john: Whether every Voice can see the others' Willpower. Default: False."""

    nobody_bids: Literal["roll_off", "stay"]
    """john: When every Voice bids 0, either they all roll off or the Voice in control stays in
    control. Default: 'roll_off'."""

    death_forfeits: bool
    """john: Whether nobody wins if John dies. Default: False."""

    beats: int | None
    """john: The number of deeds before the GM calls time. By default the scenario decides."""

    same_letter: bool
    """internville: Whether a Talent must start with the same letter as the Passion. Default:
    False."""

    initiative: Literal["bid", "cycle"]
    """internville: With `bid`, the most eager Intern goes first. With `cycle`, the seats take
    turns. Default: 'bid'."""

    mode: Literal["standard", "dangerous", "growth"]
    """internville: In `dangerous`, every Extra Hard Failure is a Strike. In `growth`, there are
    no Strikes. Default: 'standard'."""

    untrained_setback: Literal["strike", "choice"]
    """internville: With `choice`, an Intern that Fails Extra Hard without the Training may take
    a Weakness instead of a Strike. Default: 'strike'."""

    extra_hard_up_to: int
    """internville: The highest total that Fails Extra Hard. Default: 3."""

    replacements: int
    """internville: The number of spare Interns for each seat. Default: 0."""

    tone: Literal["absurd", "slapstick", "dark-comedy", "coming-of-age", "unlikely-heroism"] | None
    """internville: The tone of the narration. By default the setting decides."""
