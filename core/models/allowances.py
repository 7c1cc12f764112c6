"""What a server has refused to be sent, so that it is asked another way, and from then on."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ..errors import ModelError
from ..settings import Model

#: Each way of asking that a request can do without, and the words by which a server refuses it.
#: A server that wants its reasoning switched off mentions tools too, so that comes first.
_REFUSED_BY = {
    "reasoning": ("reasoning_effort",),
    "stream_options": ("stream_options", "include_usage"),
    "max_tokens": ("max_tokens",),
    "temperature": ("temperature",),
    "logprobs": ("logprob",),
    "response_format": ("response_format", "schema", "requested parameters"),
    "tools": ("tool", "function call", "requested parameters"),
}

_refused: dict[Model, set[str]] = defaultdict(set)


class RefusedError(ModelError):
    """The server will not take the request as it is put. `said` is its reason."""

    said = ""


class ToolsRefusedError(ModelError):
    """The model cannot call tools."""


def options_for(model: Model, body: dict[str, Any], tools: Sequence[Any]) -> dict[str, Any]:
    """The arguments of a request, as this model's server is known to take them."""
    refused, body = _refused[model], dict(body)
    if tools and "tools" in refused:
        raise ToolsRefusedError(f"{model.label} cannot call tools.")
    if tools and "reasoning" in refused:
        body["reasoning_effort"] = "none"
    if "max_tokens" in refused and "max_tokens" in body:
        body["max_completion_tokens"] = body.pop("max_tokens")
    dropped = refused | ({"top_logprobs"} if "logprobs" in refused else set())
    body = {name: value for name, value in body.items() if name not in dropped}
    given = {name: value for name, value in [("extra_body", body), ("tools", tools)] if value}
    return given | {"stream_usage": "stream_options" not in refused}


def learn(model: Model, error: RefusedError, options: dict[str, Any]) -> bool:
    """Remember what was refused. False if it was nothing that a request can do without."""
    sent = {*options.get("extra_body", ()), *options}
    sent |= {"stream_options"} if options["stream_usage"] else set()
    sent |= {"reasoning"} if "tools" in sent and "reasoning_effort" not in sent else set()
    if model.temperature is not None:  # a person chose it, and is told that it was refused
        sent.discard("temperature")
    said = error.said.lower()
    for way, words in _REFUSED_BY.items():
        # Any fault in a tool loop names tools. Only one that denies their support is a refusal.
        denies = way != "tools" or any(
            w in said for w in ("support", "not enabled", "endpoint", "requires")
        )
        if way in sent and denies and any(word in said for word in words):
            _refused[model].add(way)
            return True
    return False


def forget() -> None:
    """Forget all refusals, as when a server has been set up afresh."""
    _refused.clear()
