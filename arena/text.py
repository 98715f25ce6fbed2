"""Keeping users' text as text, wherever it is shown."""

import re


def printable(text: str) -> str:
    """With control characters spelt out, so that none can command a terminal."""
    return "".join(x if x.isprintable() else x.encode("unicode_escape").decode() for x in text)


def for_spreadsheet(text: str) -> str:
    """With a leading apostrophe where a spreadsheet would otherwise see a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def for_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~!])", r"\\\1", text)
