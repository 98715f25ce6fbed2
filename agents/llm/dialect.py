"""Where OpenAI-compatible servers differ: in the fields that they take, and in what they send."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from johnville.agents.llm.endpoint import Endpoint
from johnville.agents.llm.faults import RequestError
from johnville.envs.text.prompts import Move

# The second is Mistral's word for a full context.
_CUT_SHORT = ("length", "model_length", "content_filter")
_OF_THE_SCHEMA = re.compile("response_format|schema|grammar|structured", re.IGNORECASE)


@dataclass
class Dialect:
    """Learnt from a server's refusals."""

    # OpenAI's reasoning models refuse this name. Mistral refuses the other, and Ollama ignores it.
    token_field: str = "max_tokens"
    takes_schema: bool | None = None

    def fields(self, endpoint: Endpoint, moves: Sequence[Move]) -> dict[str, Any]:
        """With `moves`, the answer is held to one of them."""
        fields = {
            self.token_field: endpoint.max_tokens,
            "temperature": endpoint.temperature,
            "response_format": _one_of(moves) if moves and self.takes_schema is not False else None,
        }
        return {name: value for name, value in fields.items() if value is not None}

    def note_success(self, sent: Mapping[str, Any]) -> None:
        if "response_format" in sent:
            self.takes_schema = True

    def adapts(self, sent: Mapping[str, Any], status: int, body: str) -> bool:
        """Whether a refused request is worth sending again, with other fields."""
        is_invalid = status in (400, 422)
        if is_invalid and "max_tokens" in sent and "max_completion_tokens" in body:
            self.token_field = "max_completion_tokens"
            return True
        # Not every server says which field it dislikes, and older llama.cpp says so with a 500.
        is_suspect = is_invalid or (status in (500, 501) and _OF_THE_SCHEMA.search(body))
        if is_suspect and "response_format" in sent and not self.takes_schema:
            self.takes_schema = False
            return True
        return False


def text_of(completion: Any) -> str | None:
    """None if the reply was cut short. Thinking that is sent apart from the answer is left out."""
    choice = completion.choices[0]
    if choice.finish_reason == "error":
        raise RequestError("passing", "failed in the middle of a reply.")
    if choice.finish_reason in _CUT_SHORT:
        return None
    content = choice.message.content or ""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    # The client checks no answer's shape, and cannot send back half a surrogate pair.
    text: str = content.encode(errors="replace").decode()
    return text


def _one_of(moves: Sequence[Move]) -> dict[str, Any]:
    schema = {
        "type": "object",
        "properties": {"move": {"type": "string", "enum": [move.spoken for move in moves]}},
        "required": ["move"],
        "additionalProperties": False,
    }
    return {
        "type": "json_schema",
        "json_schema": {"name": "move", "strict": True, "schema": schema},
    }
