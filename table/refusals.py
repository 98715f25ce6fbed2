"""How the table says no."""

from johnville.engine.errors import JohnvilleError

STALE = "the game has moved on since then. Nothing was changed."
NOT_NOW = "that ruling does not apply just now."


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise JohnvilleError(otherwise)


def sentence(error: JohnvilleError) -> str:
    """A refusal as a page shows it."""
    text = str(error).encode(errors="replace").decode()
    return text[0].upper() + text[1:]
