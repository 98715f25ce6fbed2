"""How the table words a refusal."""

from johnville.engine.errors import JohnvilleError


def sentence(error: JohnvilleError) -> str:
    """A refusal as a page shows it."""
    text = str(error).encode(errors="replace").decode()
    return text[0].upper() + text[1:]
