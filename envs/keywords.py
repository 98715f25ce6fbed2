"""The keywords of the environments, for editors and type checkers.

Generated from the option models by `python docs/generate.py`. Do not edit.
"""

from os import PathLike
from typing import Literal, TypedDict


class AdapterKeywords(TypedDict, total=False):
    on_illegal: Literal["fallback", "raise"]
    """Play the most passive legal action instead, or raise. Default: 'fallback'."""

    record: bool
    """Keep events during play: faster if you read them at every step. Default: False."""

    render_mode: Literal["human", "ansi", "rgb_array"] | None
    """Print the story, or return text or a picture from `render()`."""

    max_cycles: int | None
    """Truncate a game after this many rounds of decisions."""


class JohnKeywords(AdapterKeywords, total=False):
    players: int
    """The number of Voices. Default: 4."""

    scenario: str | PathLike[str] | dict[str, object]
    """A shipped name or a path. Default: 'minneapolis'."""

    reward: Literal["win", "points", "margin"]
    """The share of the win at the end, own points as they are scored, or own points less the
    best rival's at the end. Default: 'win'."""

    sheets: Literal["dealt", "chosen"]
    """With `chosen`, a sealed first move picks skill count and level. Default: 'dealt'."""

    gm: Literal["leads", "freeform"]
    """`freeform` plays like a human GM: no dealt leads, and no exact clock. Default: 'leads'."""

    open_willpower: bool
    """Whether all see all Willpower. Default: False."""

    nobody_bids: Literal["roll_off", "stay"]
    """When all bid 0: all roll off, or the active Voice keeps John. Default: 'roll_off'."""

    death_forfeits: bool
    """Whether nobody wins if John dies. Default: False."""

    beats: int | None
    """Deeds until time is called; by default the scenario's number."""


class InternvilleKeywords(AdapterKeywords, total=False):
    players: int
    """The number of Interns. Default: 4."""

    scenario: str | PathLike[str] | dict[str, object]
    """A shipped name or a path. Default: 'high-fantasy'."""

    reward: Literal["team", "glory"]
    """The team's progress, or that mixed with own successes and survival. Default: 'team'."""

    sheets: Literal["chosen", "dealt"]
    """Neighbours pick the secrets, or are dealt them to keep. Default: 'chosen'."""

    same_letter: bool
    """Whether a Talent must share its Passion's first letter. Default: False."""

    initiative: Literal["bid", "cycle"]
    """Who goes first: the most eager, or each seat in turn. Default: 'bid'."""

    mode: Literal["standard", "dangerous", "growth"]
    """`dangerous` has only Strikes, and `growth` has none. Default: 'standard'."""

    untrained_setback: Literal["strike", "choice"]
    """With `choice`, an untrained Extra Hard Failure may be a Weakness. Default: 'strike'."""

    extra_hard_up_to: int
    """The highest total that Fails Extra Hard. Default: 3."""

    replacements: int
    """Spare Interns for each seat. Default: 0."""

    tone: Literal["absurd", "slapstick", "dark-comedy", "coming-of-age", "unlikely-heroism"] | None
    """Of the narration; by default the setting's own."""


class AnyGameKeywords(AdapterKeywords, total=False):
    players: int
    """john: The number of Voices. Default: 4.
    internville: The number of Interns. Default: 4."""

    scenario: str | PathLike[str] | dict[str, object]
    """john: A shipped name or a path. Default: 'minneapolis'.
    internville: A shipped name or a path. Default: 'high-fantasy'."""

    reward: Literal["win", "points", "margin", "team", "glory"]
    """john: The share of the win at the end, own points as they are scored, or own points less
    the best rival's at the end. Default: 'win'.
    internville: The team's progress, or that mixed with own successes and survival. Default:
    'team'."""

    sheets: Literal["dealt", "chosen"]
    """john: With `chosen`, a sealed first move picks skill count and level. Default: 'dealt'.
    internville: Neighbours pick the secrets, or are dealt them to keep. Default: 'chosen'."""

    gm: Literal["leads", "freeform"]
    """john: `freeform` plays like a human GM: no dealt leads, and no exact clock. Default:
    'leads'."""

    open_willpower: bool
    """john: Whether all see all Willpower. Default: False."""

    nobody_bids: Literal["roll_off", "stay"]
    """john: When all bid 0: all roll off, or the active Voice keeps John. Default: 'roll_off'."""

    death_forfeits: bool
    """john: Whether nobody wins if John dies. Default: False."""

    beats: int | None
    """john: Deeds until time is called; by default the scenario's number."""

    same_letter: bool
    """internville: Whether a Talent must share its Passion's first letter. Default: False."""

    initiative: Literal["bid", "cycle"]
    """internville: Who goes first: the most eager, or each seat in turn. Default: 'bid'."""

    mode: Literal["standard", "dangerous", "growth"]
    """internville: `dangerous` has only Strikes, and `growth` has none. Default: 'standard'."""

    untrained_setback: Literal["strike", "choice"]
    """internville: With `choice`, an untrained Extra Hard Failure may be a Weakness. Default:
    'strike'."""

    extra_hard_up_to: int
    """internville: The highest total that Fails Extra Hard. Default: 3."""

    replacements: int
    """internville: Spare Interns for each seat. Default: 0."""

    tone: Literal["absurd", "slapstick", "dark-comedy", "coming-of-age", "unlikely-heroism"] | None
    """internville: Of the narration; by default the setting's own."""
