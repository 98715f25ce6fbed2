"""Validation of options and files: pydantic models, with one plain message for a fault."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, Literal, Self, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from johnville.engine.errors import JohnvilleError, require, shown, unknown

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Phones and word processors curl quotes, and pasted text brings marks that have no width.
_AS_TYPED = str.maketrans(
    "\u2018\u2019\u201c\u201d", "''\"\"", "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
)


def tidy(text: str) -> str:
    """Text with its accents composed and its white space made single spaces."""
    tidied = " ".join(unicodedata.normalize("NFC", text).split())
    if _CONTROL.search(tidied):
        raise JohnvilleError(f"{shown(text)} holds a control character.")
    if not tidied:
        raise JohnvilleError("the text is empty.")
    return tidied


def name_key(name: object) -> str:
    """What two spellings of one name share, whatever their case, spacing or accents' form."""
    text = str(name)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_AS_TYPED))
    return " ".join(text.casefold().split())


def choice_key(word: object) -> str:
    """The same for one of our own words, in which a space, a dash and an underscore are alike."""
    return re.sub("[ _]", "-", name_key(word))


def position_of(what: str, name: object, names: Iterable[str]) -> int:
    known = list(names)
    if isinstance(name, str) and name in known:
        return known.index(name)  # Spares the slow comparison below.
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


def text_of_at_most(length: int) -> AfterValidator:
    """Stray spaces and decomposed accents do not count toward the length."""

    def check(text: str) -> str:
        tidied = tidy(text)
        require(len(tidied) <= length, f"should have at most {length} characters.")
        return tidied

    return AfterValidator(check)


def _refuse_bool(value: object) -> object:
    if isinstance(value, bool):
        raise JohnvilleError(f"should be a number, not {value}.")
    return value


# Tidied first, so that a limit counts a letter and its accent as one, however they were typed.
_Tidied = BeforeValidator(lambda given: tidy(given) if isinstance(given, str) else given)

Name = Annotated[str, Field(max_length=100), _Tidied]
Text = Annotated[str, Field(max_length=1000), _Tidied]
Texts = Annotated[tuple[Text, ...], Field(min_length=1, max_length=200)]
Count = Annotated[int, BeforeValidator(_refuse_bool)]
Percent = Annotated[Count, Field(ge=0, le=100)]


class Schema(BaseModel):
    """Base of every validated input. It is immutable, and a misspelt key is an error."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _check_spelling(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        choices, respelt = _choices_of(cls), {}
        for key, value in data.items():
            if key not in choices:
                if "format" in choices and "format" in data:
                    # A later release's file has keys that this one does not know.
                    version = cls.model_fields["format"].rebuild_annotation()
                    TypeAdapter(version).validate_python(data["format"])
                raise unknown("key", key, choices)
            if choices[key] and isinstance(value, str):
                respelt[key] = choices[key].get(choice_key(value), value)
        return {**data, **respelt}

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


@cache
def _choices_of(schema: type[Schema]) -> dict[str, dict[str, str]]:
    """For each key, the words that it takes, by their loose spelling."""
    return {
        key: {
            choice_key(word): word
            for kind in (field.annotation, *get_args(field.annotation))
            if get_origin(kind) is Literal
            for word in get_args(kind)
        }
        for key, field in schema.model_fields.items()
    }


def _cause(fault: Mapping[str, Any]) -> str:
    context, given = fault.get("ctx", {}), fault["input"]
    if "error" in context:
        return str(context["error"])
    if fault["type"] == "missing":
        return f"this key is missing.{_hint_if_misplaced(fault['loc'][-1], given)}"
    if fault["type"] == "literal_error" and "'" in context["expected"]:
        return str(unknown("value", given, re.findall("'(.*?)'", context["expected"])))
    if fault["type"] in ("too_short", "too_long"):
        bound = "at least {min_length}" if "min_length" in context else "at most {max_length}"
        return f"should have {bound.format(**context)} entries, not {len(given)}."
    cause = re.split(", unable to|, got ", re.sub("^(Input|String) ", "", fault["msg"]))[0]
    cause = cause.replace("a valid tuple", "a list").split(" or instance of")[0]
    nearest = context.get("ge", context.get("le"))
    advice = "" if nearest is None else f" The nearest is {nearest}."
    return f"{cause}, not {shown(given)}.{advice}"


def _hint_if_misplaced(key: str, table: object) -> str:
    """In TOML, a key belongs to the last [heading] above it, which is easily forgotten."""
    for heading, inner in table.items() if isinstance(table, Mapping) else ():
        if isinstance(inner, Mapping) and key in inner:
            return f" There is one under [{heading}]: move it above that heading."
    return ""
