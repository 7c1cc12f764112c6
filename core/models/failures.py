"""A provider's failure, in words that name the fix."""

import openai
from langchain_core.exceptions import ContextOverflowError, IncompleteStreamError

from ..errors import ModelError, ReplyError
from ..settings import Model
from ..text.words import shorten, storable


class FormatRefusedError(ModelError):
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
    if status in (401, 403):
        return ModelError(f"{who} refused the API key ({status}). Check the key in Settings.")
    if status == 402 or "quota" in said:
        return ModelError(f"The account for {who} is out of credit or quota ({status}). Add some.")
    if status == 429:
        return ModelError(f"{who} is at its rate limit (429). Wait a little, then try again.")
    if status == 404:
        return ModelError(f"{who} was not found (404). Check the model's name and the address.")
    refused_format = status in (400, 422) and ("response_format" in said or "schema" in said)
    kind = FormatRefusedError if refused_format else ModelError
    return kind(f"{who} answered with an error{f' ({status})' if status else ''}: {said}")


def _server_said(error: Exception, model: Model) -> str:
    """Servers echo keys, and this text is stored with the checkpoints."""
    body = getattr(error, "body", None)
    said = str(body.get("message", body) if isinstance(body, dict) else error)
    return storable(shorten(said.replace(model.key, "[key]") if model.key else said, 240))
