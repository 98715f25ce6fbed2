"""The options that a host may set in the lobby, in words for people who have not read the book."""

from typing import NamedTuple


class HouseRule(NamedTuple):
    label: str
    sentence: str


def spelt(choice: object) -> str:
    """One of a rule's values, as its menu shows it."""
    if isinstance(choice, bool):
        return "Yes" if choice else "No"
    return str(choice).replace("_", " ").capitalize()
