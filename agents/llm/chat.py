"""Talking to an endpoint through the official client, which does the time-outs and retries."""

import asyncio
import logging
from typing import TYPE_CHECKING, Any

from johnville.agents.llm.counts import ReplyCounts
from johnville.agents.llm.endpoint import Endpoint, api_key
from johnville.engine.errors import missing_extra
from johnville.envs.question import Question
from johnville.envs.replies import UnclearReplyError, read_reply

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletionMessageParam as Message

_log = logging.getLogger(__name__)

# Local servers take any short word as a key, and blanking that out would spoil their replies.
_SHORTEST_SECRET = 8
_MALFORMED = (ValueError, TypeError, AttributeError, LookupError, RecursionError)

_warned: set[tuple[str, str]] = set()


class OutageError(Exception):
    """It never quotes the server, whose errors may repeat the key."""


def require_client() -> None:
    """Fail now, rather than in the middle of a game."""
    try:
        import openai  # noqa: F401
    except ImportError as error:
        raise missing_extra("llm", error) from None
    api_key()


class Chat:
    """Use it in one event loop, and close it there."""

    def __init__(self, endpoint: Endpoint) -> None:
        require_client()
        import openai

        self.endpoint, self._key = endpoint, api_key()
        self._slots = asyncio.Semaphore(endpoint.concurrency)
        self._client = openai.AsyncOpenAI(
            base_url=endpoint.url,
            api_key=self._key or "none",
            timeout=endpoint.timeout,
            max_retries=endpoint.retries,
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        # The first use of this imports a great deal, which must not stall a running server.
        self._completions = self._client.chat.completions

    async def aclose(self) -> None:
        await self._client.close()

    async def choose(self, question: Question) -> tuple[str | None, ReplyCounts]:
        """The name of the model's move, or None if it gave none."""
        text, tries = question.text(self.endpoint.story_lines), self.endpoint.patience + 1
        messages: list[Message] = [{"role": "user", "content": text}]
        for earlier in range(tries):
            try:
                reply = await self.reply(messages)
                return read_reply(reply, question.moves), ReplyCounts(1, earlier + 1, 1)
            except OutageError:
                return None, ReplyCounts(1, earlier, fallbacks_after_outage=1)
            except UnclearReplyError as error:
                messages.append({"role": "assistant", "content": reply.strip()[:2000] or "..."})
                messages.append({"role": "user", "content": f"{error} {question.request}"})
        return None, ReplyCounts(1, tries, fallbacks_after_bad_reply=1)

    async def reply(self, messages: "list[Message]") -> str:
        import openai

        endpoint = self.endpoint
        # The client would fill these in from the environment's account with OpenAI.
        headers: dict[str, Any] = {
            "Authorization": f"Bearer {self._key}" if self._key else openai.omit,
            "OpenAI-Organization": openai.omit,
            "OpenAI-Project": openai.omit,
        }
        try:
            async with self._slots:
                completion = await self._completions.create(
                    model=endpoint.model,
                    messages=messages,
                    max_tokens=endpoint.max_tokens,
                    temperature=openai.omit
                    if endpoint.temperature is None
                    else endpoint.temperature,
                    extra_headers=headers,
                )
            # The client checks no answer's shape, and cannot send back half a surrogate pair.
            text = (completion.choices[0].message.content or "").encode(errors="replace").decode()
        except openai.APIStatusError as error:
            cause = f"answered with status {error.status_code}"
        except openai.APITimeoutError:
            cause = f"gave no answer in {endpoint.timeout:g} seconds"
        except openai.APIConnectionError:
            cause = "could not be reached"
        except (openai.OpenAIError, *_MALFORMED):
            cause = "sent something other than a chat completion"
        else:
            return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text
        if (endpoint.url, cause) not in _warned:
            _warned.add((endpoint.url, cause))
            _log.warning("%s %s. A bot stands in whenever it does.", endpoint.url, cause)
        raise OutageError(cause)
