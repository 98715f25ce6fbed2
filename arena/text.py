"""Keeping users' text as text, and short, wherever it is shown."""

import re

from johnville.engine.prose import listed

_MOST_CASES_TOLD = 6


def printable(text: str) -> str:
    """With control characters spelt out, so that none can command a terminal."""
    return "".join(x if x.isprintable() else x.encode("unicode_escape").decode() for x in text)


def warning_of(finding: str, cases: list[str]) -> list[str]:
    """One warning for all the cases of a finding, or none. Twenty entrants can make hundreds."""
    told, more = cases[:_MOST_CASES_TOLD], len(cases) - _MOST_CASES_TOLD
    return [f"{finding}: {listed([*told, f'{more} more'] if more > 0 else told)}."] if cases else []


def for_spreadsheet(text: str) -> str:
    """With a leading apostrophe where a spreadsheet would otherwise see a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def for_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~!])", r"\\\1", text)
