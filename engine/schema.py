"""Validation of options and files: pydantic models, with one plain message for a fault."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from johnville.engine.errors import JohnvilleError, shown, unknown


def tidy(text: str) -> str:
    """Text with its accents composed and its white space made single spaces."""
    tidied = " ".join(unicodedata.normalize("NFC", text).split())
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in tidied):
        raise JohnvilleError(f"{shown(text)} holds a control character.")
    if not tidied:
        raise JohnvilleError("the text is empty.")
    return tidied


def name_key(name: object) -> str:
    """What two spellings of one name share, whatever their case, spacing or accents' form."""
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())


def position_of(what: str, name: object, names: Iterable[str]) -> int:
    known = list(names)
    keys = [name_key(each) for each in known]
    if name_key(name) not in keys:
        raise unknown(what, name, known)
    return keys.index(name_key(name))


def require_distinct(what: str, names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            raise JohnvilleError(f"the {what} {name!r} is there twice.")
        seen.add(name_key(name))


def _refuse_bool(value: object) -> object:
    if isinstance(value, bool):
        raise JohnvilleError(f"should be a number, not {value}.")
    return value


Name = Annotated[str, Field(max_length=100), AfterValidator(tidy)]
Text = Annotated[str, Field(max_length=1000), AfterValidator(tidy)]
Texts = Annotated[tuple[Text, ...], Field(min_length=1, max_length=200)]
Count = Annotated[int, BeforeValidator(_refuse_bool)]
Percent = Annotated[Count, Field(ge=0, le=100)]


class Schema(BaseModel):
    """Base of every validated input. It is immutable, and a misspelt key is an error."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        if isinstance(data, Mapping):
            for key in data:
                if key not in cls.model_fields:
                    raise unknown("key", key, cls.model_fields)
        return data

    @classmethod
    def checked(cls, data: object, source: object) -> Self:
        """Validate `data`. `source` is what the error's message calls it."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            fault = error.errors()[0]
            key = "".join(f"[{k + 1}]" if isinstance(k, int) else f".{k}" for k in fault["loc"])
            where = f"{source}: {key.lstrip('.')}" if key else source
            raise JohnvilleError(f"{where}: {_cause(fault)}") from None


def _cause(fault: Mapping[str, Any]) -> str:
    context, given = fault.get("ctx", {}), fault["input"]
    if "error" in context:
        return str(context["error"])
    if fault["type"] == "missing":
        return "this key is missing."
    if fault["type"] == "literal_error" and "'" in context["expected"]:
        return str(unknown("value", given, re.findall("'(.*?)'", context["expected"])))
    if fault["type"] in ("too_short", "too_long"):
        bound = "at least {min_length}" if "min_length" in context else "at most {max_length}"
        return f"should have {bound.format(**context)} entries, not {len(given)}."
    cause = re.split(", unable to|, got ", fault["msg"].removeprefix("Input "))[0]
    cause = cause.replace("a valid tuple", "a list").split(" or instance of")[0]
    nearest = context.get("ge", context.get("le"))
    advice = "" if nearest is None else f" The nearest is {nearest}."
    return f"{cause}, not {shown(given)}.{advice}"
