"""Which model to ask, and where. The key is no part of this, so nothing that is saved holds it."""

import os
import re
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from johnville.engine.errors import JohnvilleError, unknown
from johnville.engine.schema import Count, Schema, Text

VARIABLE_PREFIX = "JOHNVILLE_LLM_"
KEY_VARIABLE = f"{VARIABLE_PREFIX}KEY"

NAME = re.compile(r"llm(?::(.*@.*))?", re.DOTALL)
"""`llm`, or `llm:MODEL@URL`. With no @ in it, `llm:bot` is an attribute of a module."""


def _plain_url(url: str) -> str:
    """The messages do not quote it, in case it holds a key."""
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or not url.isprintable() or " " in url:
        raise JohnvilleError("should look like http://localhost:8080/v1.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise JohnvilleError(f"should have no password or query. Put a key in {KEY_VARIABLE}.")
    return url


class Endpoint(Schema):
    url: Annotated[
        str, AfterValidator(_plain_url), Field(description="The base URL, usually ending in `/v1`")
    ]
    model: Annotated[Text, Field(description="The model's name on that server")]
    timeout: Annotated[float, Field(ge=0.01, le=3600, description="Seconds for a request")] = 300
    retries: Annotated[
        Count, Field(ge=0, le=10, description="Further tries of a request that fails")
    ] = 2
    patience: Annotated[
        Count, Field(ge=0, le=10, description="How often an unclear reply is asked for again")
    ] = 1
    concurrency: Annotated[
        Count, Field(ge=1, le=512, description="The most requests at once, for each process")
    ] = 8
    max_tokens: Annotated[
        Annotated[Count, Field(ge=1, le=100_000)] | None,
        Field(description="For a reply and its thinking. By default the server's own."),
    ] = None
    temperature: Annotated[
        Annotated[float, Field(ge=0, le=2)] | None,
        Field(description="By default the server's own"),
    ] = None
    story_lines: Annotated[
        Count, Field(ge=0, le=100_000, description="How many of the story's latest lines are sent")
    ] = 60

    @classmethod
    def named(cls, model_at_url: str | None = None) -> Self:
        """From `MODEL@URL`, if given, and the environment's variables for all the rest."""
        keys = {VARIABLE_PREFIX + key.upper(): key for key in cls.model_fields}
        settings = {}
        for variable, value in os.environ.items():
            if variable in keys and value.strip():
                settings[keys[variable]] = value.strip()
            elif variable.startswith(VARIABLE_PREFIX) and variable not in (*keys, KEY_VARIABLE):
                raise unknown("variable", variable, [*keys, KEY_VARIABLE])
        if model_at_url is not None:
            # A model's name may have an @ in it too.
            parts = re.split("@(?=https?://)", model_at_url, maxsplit=1)
            settings |= {"url": "", **dict(zip(("model", "url"), parts, strict=False))}
        if not {"url", "model"} <= settings.keys():
            raise JohnvilleError(
                "there is no default language model. Name one as llm:MODEL@URL, or set "
                f"{VARIABLE_PREFIX}MODEL and {VARIABLE_PREFIX}URL."
            )
        return cls.checked(settings, "the language model")


def api_key() -> str:
    """Never OPENAI_API_KEY, which would then go to whatever host is named."""
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if not re.fullmatch("[!-~]*", key):
        raise JohnvilleError(f"{KEY_VARIABLE} should have only visible ASCII characters.")
    return key
