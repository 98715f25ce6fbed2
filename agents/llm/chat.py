"""Asking an endpoint for moves and words, through the official client."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from johnville.agents.llm.counts import ReplyCounts
from johnville.agents.llm.dialect import Dialect, text_of
from johnville.agents.llm.endpoint import VARIABLE_PREFIX, Endpoint, api_key
from johnville.agents.llm.faults import ModelError, RequestError, refusal
from johnville.agents.llm.pacing import BRIEF_WAIT, Gate, Pace, pause_after
from johnville.engine.errors import missing_extra
from johnville.envs.text.prompts import Move, Question
from johnville.envs.text.replies import UnclearReplyError, read_reply, without_thoughts

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletionMessageParam as Message

_log = logging.getLogger(__name__)

# A model whose first replies are all blank is wrongly set up, and not just a poor player.
_MOST_BLANKS = 8
# Local servers take any short word as a key, and blanking that out would spoil their replies.
_SHORTEST_SECRET = 8
_MALFORMED = (ValueError, TypeError, AttributeError, LookupError, RecursionError)
# Most servers enforce a schema without showing it to the model.
_AS_JSON = ' Write it as JSON: {"move": "..."}'


def require_client() -> None:
    """Fail now, rather than in the middle of a game."""
    try:
        import openai  # noqa: F401
    except ImportError as error:
        raise missing_extra("llm", error) from None
    api_key()


@dataclass
class Experience:
    """What has been learnt of a server. One `Chat` can hand it on to the next."""

    pace: Pace
    dialect: Dialect = field(default_factory=Dialect)
    has_answered: bool = False
    has_waited: bool = False
    blanks: int = 0

    @classmethod
    def before_asking(cls, endpoint: Endpoint, longest_wait: float = BRIEF_WAIT) -> Self:
        return cls(Pace(endpoint.concurrency, endpoint.concurrency, longest_wait))


class Chat:
    """Use it in one event loop, and close it there. What cannot be mended is a `ModelError`."""

    def __init__(self, endpoint: Endpoint, experience: Experience | None = None) -> None:
        require_client()
        import openai

        self.endpoint, self._key = endpoint, api_key()
        self._known = experience or Experience.before_asking(endpoint)
        self._gate = Gate(self._known.pace)
        self._client = openai.AsyncOpenAI(
            base_url=endpoint.url,
            api_key=self._key or "none",
            timeout=endpoint.timeout,
            # The client's own retries would go on crowding the server.
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        # The first use of this imports a great deal, which must not stall a running server.
        self._completions = self._client.chat.completions

    async def aclose(self) -> None:
        await self._client.close()

    async def choose(self, question: Question) -> tuple[str | None, ReplyCounts]:
        """The name of the model's move, or None if it gave no clear one."""
        text, tries = question.text(self.endpoint.story_lines), self.endpoint.patience + 1
        messages: list[Message] = [{"role": "user", "content": text + _AS_JSON}]
        for earlier in range(tries):
            reply = await self.reply(messages, question.moves)
            try:
                return read_reply(reply or "", question.moves), ReplyCounts(1, earlier + 1, 1)
            except UnclearReplyError as error:
                cause = "That reply was cut short." if reply is None else error
            messages.append({"role": "assistant", "content": (reply or "...")[:2000]})
            messages.append({"role": "user", "content": f"{cause} {question.request}{_AS_JSON}"})
        return None, ReplyCounts(1, tries, fallbacks_after_bad_reply=1)

    async def reply(self, messages: "list[Message]", moves: Sequence[Move] = ()) -> str | None:
        """The model's words without its thoughts, or None if they were cut short."""
        known, text = self._known, await self._wait_out_overload(messages, moves)
        text = text and without_thoughts(text).strip()
        if text:
            known.has_answered = True
            return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text
        known.blanks += 1
        if known.blanks >= _MOST_BLANKS and not known.has_answered:
            raise ModelError(
                self.endpoint.url,
                "has sent only replies that were empty or cut short. It may spend all its tokens "
                f"on thinking: set {VARIABLE_PREFIX}MAX_TOKENS higher.",
            )
        return text

    async def _wait_out_overload(
        self, messages: "list[Message]", moves: Sequence[Move]
    ) -> str | None:
        known, pace, url = self._known, self._known.pace, self.endpoint.url
        while True:
            async with self._gate.passage() as is_crowded:
                half = pace.limit // 2
                try:
                    text = await self._retry(messages, moves, is_crowded)
                except RequestError as error:
                    # A time-out is too slow a way to feel for the limit.
                    if not pace.back_off(1 if error.kind == "timeout" else half, error.retry_after):
                        wait = f"The wait would be over {pace.longest_wait:g} seconds."
                        raise ModelError(url, f"{error.cause} {wait}") from None
                    if error.kind != "passing" and not known.has_waited:
                        known.has_waited = True
                        _log.warning("%s is busy. Waiting, with fewer requests at once.", url)
                else:
                    pace.note_success()
                    return text

    async def _retry(
        self, messages: "list[Message]", moves: Sequence[Move], is_crowded: Callable[[], bool]
    ) -> str | None:
        """A `RequestError` comes out only if our other requests may be the cause."""
        pace, failures = self._known.pace, 0
        while True:
            try:
                return await self._request(messages, moves)
            except RequestError as error:
                if error.kind == "timeout" and (is_crowded() or pace.abandoned):
                    pace.abandoned += 1 if is_crowded() else -1
                    raise
                # A server that takes one request at a time may drop the others, or fail them.
                if error.kind == "overload" or (error.kind == "passing" and is_crowded()):
                    raise
                if error.kind == "permanent" or failures == self.endpoint.retries:
                    raise ModelError(self.endpoint.url, error.cause) from None
            await asyncio.sleep(pause_after(failures))
            failures += 1

    async def _request(self, messages: "list[Message]", moves: Sequence[Move]) -> str | None:
        import openai

        endpoint, dialect = self.endpoint, self._known.dialect
        # The client would fill these in from the environment's account with OpenAI.
        headers: dict[str, Any] = {
            "Authorization": f"Bearer {self._key}" if self._key else openai.omit,
            "OpenAI-Organization": openai.omit,
            "OpenAI-Project": openai.omit,
        }
        fields = dialect.fields(endpoint, moves)
        try:
            text = text_of(
                await self._completions.create(
                    model=endpoint.model, messages=messages, extra_headers=headers, **fields
                )
            )
        except openai.APIStatusError as error:
            status, body = error.status_code, error.response.text
            if dialect.adapts(fields, status, body):
                return await self._request(messages, moves)
            fault = refusal(status, body, error.response.headers)
        except openai.APITimeoutError:
            advice = f"If it is only slow, raise {VARIABLE_PREFIX}TIMEOUT."
            cause = f"gave no answer in {endpoint.timeout:g} seconds. {advice}"
            fault = RequestError("timeout", cause)
        except openai.APIConnectionError:
            fault = RequestError("passing", "could not be reached. Is its server running?")
        except (openai.OpenAIError, *_MALFORMED):
            cause = "sent something other than a chat completion. Check that the URL ends in /v1."
            fault = RequestError("passing", cause)
        else:
            dialect.note_success(fields)
            return text
        raise fault
