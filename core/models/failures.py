"""A provider's failure, in words that name the fix."""

import json
import re
from contextlib import suppress

import openai
from langchain_core.exceptions import ContextOverflowError, IncompleteStreamError

from ..errors import ModelError, ReplyError
from ..settings import Model
from ..text.words import shorten, storable
from .allowances import RefusedError


class FormatRefusedError(RefusedError):
    """The server does not take `response_format`."""


def explain(error: Exception, model: Model) -> ModelError:
    who = f"{model.label} at {model.base_url}" if model.kind == "endpoint" else model.label
    said = _server_said(error, model)
    status = getattr(error, "status_code", None)
    if isinstance(error, TimeoutError | openai.APITimeoutError):
        return ModelError(f"{who} timed out. Try again, or allow it longer in Settings.")
    if isinstance(error, IncompleteStreamError):
        return ReplyError(f"The reply from {who} ended early, so none of it was used. Try again.")
    if isinstance(error, openai.APIConnectionError):
        return ModelError(
            f"Could not reach {who}, or the connection broke. "
            "Check that its server is running and that the address in Settings is right."
        )
    if isinstance(error, ContextOverflowError) or "context size" in said:
        return ReplyError(f"The text is too long for {who}. Lower the context size in Settings.")
    if status == 403 and not re.search(r"(?i)\bkey\b", said):
        return ModelError(f"{who} refused the request (403): {said}")
    if status in (401, 403) or re.search(r"(?i)API key not valid|valid API key", said):
        return ModelError(f"{who} refused the API key ({status}). Check the key in Settings.")
    if status == 402 or "quota" in said:
        return ModelError(f"The account for {who} is out of credit or quota ({status}). Add some.")
    if status == 429:
        return ModelError(f"{who} is at its rate limit (429). Wait a little, then try again.")
    if status == 404 and "no endpoints found" not in said.lower():
        return ModelError(f"{who} was not found (404). Check the model's name and the address.")
    if status == 405 or "No generation chunks" in said:
        return ModelError(
            f"{model.base_url} answered, but not as a model's server does. "
            "Check the address in Settings: most end in /v1."
        )
    refused_format = status in (400, 422) and ("response_format" in said or "schema" in said)
    message = f"{who} answered with an error{f' ({status})' if status else ''}: {said}"
    if status not in (400, 404, 422):
        return ModelError(message)
    refusal = (FormatRefusedError if refused_format else RefusedError)(message)
    refusal.said = said
    return refusal


def _server_said(error: Exception, model: Model) -> str:
    """Return the server's message without the key: servers echo keys, and this text is stored."""
    said = _message(getattr(error, "body", None)) or str(error)
    return storable(shorten(said.replace(model.key, "[key]") if model.key else said, 240))


def _message(body: object) -> str:
    """Find the message in an error's body.

    Gemini sends its error in an array, and OpenRouter the real cause in `metadata.raw`.
    """
    if isinstance(body, str):
        with suppress(ValueError):
            return _message(json.loads(body)) or body
        return body
    if isinstance(body, list):
        return " ".join(map(_message, body))
    if not isinstance(body, dict):
        return ""
    metadata = body.get("metadata")
    cause = _message(metadata.get("raw")) if isinstance(metadata, dict) else ""
    return cause or _message(body.get("error") or body.get("message")) or str(body)
