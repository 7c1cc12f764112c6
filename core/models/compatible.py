"""Streams from servers that are only nearly OpenAI's, made into one whole reply."""

from collections.abc import Mapping, Sequence
from typing import Any

from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessageChunk
from langchain_core.messages.ai import add_ai_message_chunks
from langchain_core.messages.tool import tool_call_chunk
from langchain_core.outputs import ChatGenerationChunk
from langchain_openai import ChatOpenAI

#: In a message's `additional_kwargs`: what its server wants to see again in the next request of a
#: tool loop, as {"message": fields, "calls": fields for each call}.
RETURNED = "returned"
_DELTA = "delta"
#: LangChain would add these up, and a server may give them on more than one chunk.
_SAID_ONCE = (
    "finish_reason",
    "normalized_finish_reason",
    "model_name",
    "system_fingerprint",
    "service_tier",
)


class Compatible(ChatOpenAI):
    """ChatOpenAI drops every field that OpenAI does not have. This keeps them, both ways."""

    def _convert_chunk_to_generation_chunk(
        self,
        chunk: dict[str, Any],
        default_chunk_class: type,
        base_generation_info: dict[str, Any] | None,
    ) -> ChatGenerationChunk | None:
        made = super()._convert_chunk_to_generation_chunk(
            chunk, default_chunk_class, base_generation_info
        )
        if made and chunk.get("choices"):
            # In a tuple, which LangChain's own running total neither looks into nor refuses.
            made.message.additional_kwargs[_DELTA] = [(chunk["choices"][0]["delta"],)]
        return made

    def _get_request_payload(
        self, input_: LanguageModelInput, *, stop: list[str] | None = None, **kwargs: Any
    ) -> dict[str, Any]:
        payload = super()._get_request_payload(input_, stop=stop, **kwargs)
        given = self._convert_input(input_).to_messages()
        for message, sent in zip(given, payload.get("messages", ()), strict=False):
            if returned := message.additional_kwargs.get(RETURNED):
                sent.update(returned["message"])
                for call, fields in zip(
                    sent.get("tool_calls", ()), returned["calls"], strict=False
                ):
                    call.update(fields)
        return payload


def whole(chunks: Sequence[AIMessageChunk]) -> AIMessageChunk:
    deltas = [one for chunk in chunks for (one,) in chunk.additional_kwargs.pop(_DELTA, ())]
    # Usage is a running total wherever it comes more than once.
    for chunk in [chunk for chunk in chunks if chunk.usage_metadata][:-1]:
        chunk.usage_metadata = None
    for name in _SAID_ONCE:
        for chunk in [chunk for chunk in chunks if name in chunk.response_metadata][1:]:
            del chunk.response_metadata[name]
    _mark_unweighed(chunks)
    reply = add_ai_message_chunks(*chunks)
    if calls := _calls(deltas):
        reply.tool_call_chunks = [
            tool_call_chunk(name=call["name"], args=call["arguments"], id=call["id"], index=index)
            for index, call in enumerate(calls)
        ]
        fields = [call["fields"] for call in calls]
        reply.additional_kwargs[RETURNED] = {"message": _reasoning(deltas), "calls": fields}
    return reply


def _mark_unweighed(chunks: Sequence[AIMessageChunk]) -> None:
    """Add a blank entry for each token that a speculating server gave no probabilities."""
    if any(chunk.response_metadata.get("logprobs") for chunk in chunks):
        for chunk in chunks:
            if chunk.text and not chunk.response_metadata.get("logprobs"):
                token = {"token": chunk.text, "logprob": 0, "top_logprobs": []}
                chunk.response_metadata["logprobs"] = {"content": [token]}


def _calls(deltas: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """A new id begins a new call, for Gemini gives calls no index, or all the same one."""
    calls: list[dict[str, Any]] = []
    by_index: dict[int | None, dict[str, Any]] = {}
    for part in (part for delta in deltas for part in delta.get("tool_calls") or ()):
        index, id, function = part.get("index"), part.get("id"), part.get("function") or {}
        call = by_index.get(index)
        if (
            call is None
            or (id and id != call["id"])
            or (function.get("name") and not id and call["name"])
        ):
            calls.append(call := {"id": id, "name": "", "arguments": "", "fields": {}})
            by_index[index] = call
        call["name"] = call["name"] or function.get("name") or ""
        call["arguments"] += function.get("arguments") or ""
        if part.get("extra_content"):  # Gemini's thought signature
            call["fields"]["extra_content"] = part["extra_content"]
    return calls


def _reasoning(deltas: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Put together DeepSeek's `reasoning_content` and OpenRouter's `reasoning_details`."""
    details: list[dict[str, Any]] = []
    for part in (part for delta in deltas for part in delta.get("reasoning_details") or ()):
        last = details[-1] if details else {}
        same = all(part.get(key) == last.get(key) for key in ("type", "index"))
        if same and part.get("type") in ("reasoning.text", "reasoning.summary"):
            words = str(part["type"]).removeprefix("reasoning.")
            joined = (last.get(words) or "") + (part.get(words) or "")
            last |= {key: value for key, value in part.items() if value} | {words: joined}
        else:
            details.append(dict(part))
    content = "".join(delta.get("reasoning_content") or "" for delta in deltas)
    found = {"reasoning_content": content, "reasoning_details": details}
    return {name: value for name, value in found.items() if value}
