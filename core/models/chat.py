"""Asking a model, and believing only a reply that arrived whole."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import SecretStr

from ..editorial.notes import Usage
from ..errors import ModelError, ReplyError
from ..settings import Model
from ..text.words import storable
from . import runtime
from .allowances import RefusedError, learn, options_for
from .prices import cost
from .replies import Shape, read_object, schema_of, without_thinking
from .weights import is_small
from .work import Work

if TYPE_CHECKING:
    from langchain_core.messages import AIMessageChunk

#: (role, text)
Message = tuple[str, str]

#: Tokens.
SMALLEST_CONTEXT = 1000
_UNFINISHED = {
    "length": "The model stopped at its token limit, so none of its reply was used. "
    "Try again, or use a model with more room.",
    "refusal": "The model refused the request. Reword it, or try another model.",
    "content_filter": "The provider's content filter blocked the reply. Try another model.",
}


@dataclass(frozen=True)
class Chat:
    model: Model
    work: Work

    @property
    def small(self) -> bool:
        return is_small(self.model)

    @property
    def local(self) -> bool:
        return self.model.kind != "endpoint"

    @property
    def at_once(self) -> int:
        return 1 if self.is_slow else 4

    @property
    def is_slow(self) -> bool:
        """Whether it is served as by a desktop's runtime: slowly, and one request at a time."""
        return self.local or self.model.is_ollama

    @property
    def context(self) -> int:
        return self.model.context or (
            4096 if self.small or self.model.is_ollama else 8192 if self.local else 32768
        )

    def room(self, text: str) -> int:
        """Return how many characters like those of `text` fit a request: about half the context."""
        sample = text[:20_000] or " "
        return int(self.context * 1.75 * len(sample) / len(sample.encode()))

    def ask(
        self,
        messages: Sequence[Message],
        *,
        limit: int,
        shown: bool = False,
        temperature: float = 0,
        body: dict[str, Any] | None = None,
    ) -> str:
        reply = self.reply(messages, limit=limit, shown=shown, temperature=temperature, body=body)
        return text_of(reply)

    def reply(
        self,
        messages: Sequence[Any],
        *,
        limit: int,
        shown: bool = False,
        temperature: float = 0,
        body: dict[str, Any] | None = None,
        tools: Sequence[dict[str, Any]] = (),
        whole: bool = True,
    ) -> "AIMessageChunk":
        """A message: text or, given `tools`, calls to them. If `whole`, one cut short is an error.

        `limit` and `temperature` bind only a small or local model: a provider's reasoning tokens
        count against a limit, and some of its models refuse a temperature.
        """
        self.work.check()
        body = dict(body or {})
        if self.small or self.local:
            # At temperature 0, writing the same text again would only repeat the failure.
            retry = 0.5 if shown and self.work.attempt > 1 else 0
            body |= {"max_tokens": limit, "temperature": max(temperature, retry)}
        if self.model.temperature is not None:
            body["temperature"] = self.model.temperature
        reply = self._request(messages, body, tools, shown)
        used: dict[str, Any] = dict(reply.usage_metadata or {})
        tokens = {name: used.get(name, 0) for name in ("input_tokens", "output_tokens")}
        cached = used.get("input_token_details", {}).get("cache_read", 0)
        price = cost(self.model, cached=cached, **tokens)
        self.work.spend(Usage(model=self.model.label, cost=price, **tokens))
        if _was_cut(messages, tokens["input_tokens"]):
            raise ReplyError(
                f"The server for {self.model.label} read only {tokens['input_tokens']:,} tokens of "
                "the request, so its reply was not used. Give the server a larger context, or "
                "lower the context size in Settings to match it."
            )
        finish = reply.response_metadata.get("normalized_finish_reason")
        if whole and finish != "stop" and not (tools and finish == "tool_call"):
            other = "The model's reply ended early, so none of it was used. Try again."
            raise ReplyError(_UNFINISHED.get(str(finish), other))
        return reply

    def _request(
        self, messages: Sequence[Any], body: dict[str, Any], tools: Sequence[Any], shown: bool
    ) -> "AIMessageChunk":
        """Send a request, and send it again without anything optional that the server refuses."""
        from .client import request  # importing langchain-openai takes seconds

        while True:
            options = options_for(self.model, body, tools)
            try:
                return request(
                    self._endpoint(),
                    messages,
                    options,
                    timeout=self.model.timeout or (900 if self.is_slow else 180),
                    check=self.work.check,
                    on_text=self.work.stream if shown else None,
                )
            except RefusedError as error:
                if not learn(self.model, error, options):
                    raise

    def ask_for(self, shape: type[Shape], messages: Sequence[Message], *, limit: int) -> Shape:
        """Ask for a reply of that shape, and ask once more if it cannot be read.

        The prompt must describe `shape` too, for some servers ignore `response_format`.
        """
        schema = {"name": shape.__name__.strip("_"), "schema": schema_of(shape)}
        body = {"response_format": {"type": "json_schema", "json_schema": schema}}
        reply = self.ask(messages, limit=limit, body=body)
        try:
            return read_object(reply, shape)
        except ReplyError as error:
            again = f"{error} Reply with only JSON of this schema: {json.dumps(schema['schema'])}"
            reminded = [*messages, ("assistant", reply), ("user", again)]
            return read_object(self.ask(reminded, limit=limit, body=body), shape)

    def _endpoint(self) -> Model:
        if self.local:
            url, key = runtime.serve(self.model, self.context, self.work)
            return Model(name=self.model.label, base_url=url, api_key=SecretStr(key))
        if not self.model.key and self.model.host == "api.openai.com":
            raise ModelError(
                f"{self.model.label} needs an OpenAI API key. Add one in Settings or STET_API_KEY; "
                "for another provider, give its address too."
            )
        return self.model


def _was_cut(messages: Sequence[Any], counted: int) -> bool:
    """Whether the server counted fewer tokens than there are words, as no tokenizer does, or just
    a context's worth (a power of two) of what would hardly fit in one.

    A count below any context that a server has is no evidence: some count only what was not cached.
    """
    texts = (m["content"] if isinstance(m, dict) else m[1] for m in messages)
    fewest = sum(len(text.split()) for text in texts) * (1.25 if counted.bit_count() == 1 else 1)
    return SMALLEST_CONTEXT <= counted < fewest


def text_of(reply: "AIMessageChunk") -> str:
    if not (text := without_thinking(storable(reply.text))):
        raise ReplyError("The model's reply was empty. Try again, or try another model.")
    return text.replace("\r\n", "\n")


def chat_with(model: Model, work: Work) -> Chat | None:
    return None if model.kind == "none" else Chat(model, work)
