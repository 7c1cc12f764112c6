"""From the fields of the Settings form to a model."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from ..errors import InputError
from ..settings import Model
from .filling import filled

_ADVICE = {"name": "Give the model's name, exactly as its provider or server lists it."}


def model_from(fields: Mapping[str, Any]) -> Model:
    if "base_url" in fields and _server(fields["base_url"]) is None:
        raise InputError(
            "Write the address as in http://localhost:11434/v1, "
            "where any port after the colon is a number from 1 to 65535."
        )
    return filled(Model, fields, _ADVICE)


def key_for(address: str, saved: Model) -> str:
    """Return the saved key if the address is on the server that it was saved for."""
    same = saved.kind == "endpoint" and _server(address) == _server(saved.base_url)
    return saved.api_key.get_secret_value() if same else ""


def _server(address: str) -> tuple[str, str, int | None] | None:
    try:
        parts = urlsplit(address.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    return (parts.scheme, str(parts.hostname), parts.port) if usable else None
