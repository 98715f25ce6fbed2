"""Why a request failed, and whether waiting can help.

A server's words may hold the key, so they are searched but never quoted.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

from johnville.agents.llm.endpoint import KEY_VARIABLE, VARIABLE_PREFIX
from johnville.engine.errors import JohnvilleError

Kind = Literal["overload", "timeout", "passing", "permanent"]

_NO_CREDIT = "The account seems to have no credit left."
_BY_STATUS = {
    401: f"It wants a valid key in {KEY_VARIABLE}.",
    402: _NO_CREDIT,
    403: f"The key in {KEY_VARIABLE} may not be allowed to use this model.",
    404: "Check the model's name, and that the URL ends in /v1.",
    405: "Check that the URL ends in /v1.",
}
_BY_WORDS = {
    r"context[ _](?:length|size|window)|too (?:long|large)|too many tokens": (
        f"The text may be too long for the model. Lower {VARIABLE_PREFIX}STORY_LINES, "
        f"or {VARIABLE_PREFIX}MAX_TOKENS if it is set."
    ),
    "temperature": f"The model may take no temperature. Unset {VARIABLE_PREFIX}TEMPERATURE.",
    "api[ _]key": _BY_STATUS[401],
    "model": "Check the model's name.",
}


class ModelError(JohnvilleError):
    """The model cannot be asked. `cause` is the message without the server's address."""

    def __init__(self, url: str, cause: str) -> None:
        super().__init__(url, cause)
        self.url, self.cause = url, cause

    def __str__(self) -> str:
        return f"the language model at {self.url} {self.cause}"


class RequestError(Exception):
    """One request's failure, which another try may mend."""

    def __init__(self, kind: Kind, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.kind, self.cause, self.retry_after = kind, cause, retry_after


def refusal(status: int, body: str, headers: Mapping[str, str]) -> RequestError:
    cause = f"answered with status {status}."
    if "insufficient_quota" in body:
        return RequestError("permanent", f"{cause} {_NO_CREDIT}")
    # Ollama answers 503 when its queue is full, and llama.cpp while it loads the model.
    if status in (429, 503, 529):
        return RequestError("overload", f"{cause} It is overloaded.", _retry_after(headers))
    if status in (408, 409) or status >= 500:
        return RequestError("passing", f"{cause} The server's own log may say why.")
    if status < 400:
        return RequestError("permanent", f"{cause} That is a redirect: name the URL it leads to.")
    hints = (hint for words, hint in _BY_WORDS.items() if re.search(words, body, re.IGNORECASE))
    hint = _BY_STATUS.get(status) or next(hints, "The server's own log may say why.")
    return RequestError("permanent", f"{cause} {hint}")


def _retry_after(headers: Mapping[str, str]) -> float:
    with suppress(ValueError):
        return max(0, float(headers.get("retry-after", "")))
    return 0
