"""Web search, through Tavily's API."""

import time
from urllib.parse import urlsplit

import httpx2
from pydantic import BaseModel, ValidationError

from ..editorial.notes import Evidence
from ..errors import ModelError
from ..settings import WebSearch
from ..text.words import shorten, unwrap

#: Seconds.
TIMEOUT = 20.0
#: Characters. Tavily refuses a longer query.
LONGEST_QUERY = 400
LONGEST_EXCERPT = 1000
LONGEST_URL = 500
#: Bytes.
LONGEST_RESPONSE = 2_000_000

_REFUSALS = {
    **dict.fromkeys([401, 403], "refused the key"),
    429: "is at its rate limit",
    **dict.fromkeys([432, 433], "says that the plan's limit is reached"),
}


class SearchError(ModelError):
    """Its message is a clause. It never repeats the server's words, which may echo the key."""


class _Result(BaseModel):
    url: str
    title: str | None = None
    content: str | None = None


class _Response(BaseModel):
    results: list[_Result]


def search_web(web: WebSearch, query: str, limit: int) -> list[Evidence]:
    key = web.api_key.get_secret_value()

    def clean(text: str) -> str:
        return text.replace(key, "[key]") if key else text

    try:
        results = _Response.model_validate_json(_post(web, query, limit)).results
    except httpx2.TimeoutException:
        raise SearchError("the web search timed out") from None
    except (httpx2.HTTPError, httpx2.InvalidURL):
        raise SearchError("the web search service could not be reached") from None
    except ValidationError:
        raise SearchError("the web search service's reply could not be read") from None
    return [
        Evidence(
            source=shorten(clean(result.title or result.url), 120),
            quote=shorten(clean(result.content), LONGEST_EXCERPT),
            url=clean(result.url),
        )
        for result in results[:limit]
        # The address is shown as a link, so it must not be a script.
        if result.url.startswith(("http://", "https://"))
        and len(result.url) <= LONGEST_URL
        and result.content
    ]


def _post(web: WebSearch, query: str, limit: int) -> bytes:
    key, deadline = web.api_key.get_secret_value(), time.monotonic() + TIMEOUT
    with httpx2.stream(
        "POST",
        f"{web.url.removesuffix('/search')}/search",
        json={"query": unwrap(query)[:LONGEST_QUERY], "max_results": limit},
        headers={"Authorization": f"Bearer {key}"} if key else {},
        timeout=TIMEOUT,
        # The query goes only to the service that the user chose.
        follow_redirects=False,
        trust_env=urlsplit(web.url).hostname not in ("localhost", "127.0.0.1", "::1"),
    ) as response:
        if (status := response.status_code) != 200:
            why = _REFUSALS.get(status, "answered with an error")
            raise SearchError(f"the web search service {why} ({status})")
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > LONGEST_RESPONSE or time.monotonic() > deadline:
                raise SearchError("the web search service's reply did not end")
    return bytes(body)
