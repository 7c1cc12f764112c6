"""The one place where a request reaches langchain-openai.

Requests run on one event loop, because only there can a silent request be cancelled at once.
"""

import asyncio
import ssl
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from functools import cache, lru_cache
from typing import Any

import httpx2
from langchain_core.messages import AIMessageChunk
from pydantic import SecretStr

from ..errors import ModelError, ReplyError
from ..settings import OPENAI_URL, Model
from .compatible import Compatible, whole
from .failures import explain

#: Characters. A model that loops would otherwise stream for ever.
LONGEST_REPLY = 400_000

_LOOP = asyncio.new_event_loop()
threading.Thread(target=_LOOP.run_forever, name="stet-models", daemon=True).start()


def request(
    model: Model,
    messages: Sequence[Any],
    options: dict[str, Any],
    *,
    timeout: float,
    check: Callable[[], None],
    on_text: Callable[[str], None] | None,
) -> AIMessageChunk:
    """The whole reply. `check` is called while waiting, and abandons the request by raising."""
    parts: list[str] = []
    reading = _read(_client(model), messages, options, timeout, parts)
    future = asyncio.run_coroutine_threadsafe(reading, _LOOP)
    try:
        while not wait([future], timeout=0.2).done:
            check()
            if on_text:
                on_text("".join(parts))
    except BaseException:
        future.cancel()
        raise
    try:
        return future.result()
    except ModelError:
        raise
    except Exception as error:
        raise explain(error, model) from None


async def _read(
    client: Compatible,
    messages: Sequence[Any],
    options: dict[str, Any],
    timeout: float,
    parts: list[str],
) -> AIMessageChunk:
    chunks, length = [], 0
    # The clock restarts on a chunk, not on a byte: keep-alive comments defeat a read timeout.
    async with asyncio.timeout(timeout) as clock:
        async for chunk in client.astream(messages, config={"callbacks": []}, **options):
            clock.reschedule(asyncio.get_running_loop().time() + timeout)
            chunks.append(chunk)
            parts.append(chunk.text)
            length += len(chunk.text) or 1
            if length > LONGEST_REPLY:
                raise ReplyError("The model's reply ran on without end, so none of it was used.")
    return whole(chunks)


@lru_cache(maxsize=8)
def _client(model: Model) -> Compatible:
    # A proxy named in the environment must not see text meant for this machine.
    trust_env = model.leaves_machine
    return Compatible(
        model=model.name,
        # Both are always given: left out, they are taken from OPENAI_* variables.
        base_url=model.base_url,
        api_key=SecretStr(model.key or "none"),
        use_responses_api=None if model.base_url == OPENAI_URL else False,
        require_finish_signal=True,
        stream_chunk_timeout=None,
        timeout=httpx2.Timeout(None, connect=10),
        max_retries=2,
        http_async_client=httpx2.AsyncClient(trust_env=trust_env, verify=_tls(trust_env)),
        # Never used, but one that is left out is made, with certificates of its own.
        http_client=httpx2.Client(trust_env=False, verify=_tls(trust_env)),
    )


@cache
def _tls(trust_env: bool) -> ssl.SSLContext:
    """Load the certificates once: it takes longer than a request to a quick model."""
    return httpx2.create_ssl_context(trust_env=trust_env)
