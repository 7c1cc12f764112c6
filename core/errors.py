"""Failures a person can act on. Each message names the cause and, where there is one, the fix."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager


class StetError(Exception):
    """Its message is fit to show as it is."""


class InputError(StetError):
    """A file, setting or decision that cannot be used. Nothing was changed."""


class NotFoundError(StetError):
    """No such session or round."""


class AccessError(StetError):
    """This person may not do that. Nothing was changed."""


class StaleError(StetError):
    """The pause or round that was answered is no longer the current one."""


class BusyError(StetError):
    """Another thread or process is working on the session."""


class StorageError(StetError):
    """The database cannot be read or written."""


class ModelError(StetError):
    """The model could not be reached, or its reply cannot be used."""


class ReplyError(ModelError):
    """One reply was cut, refused, empty or unreadable; other requests may still succeed."""


class StoppedError(StetError):
    """A person stopped the work, or the app is closing."""


def explained(error: Exception) -> str:
    """What to tell a person. A fault is logged without its message, which might quote a draft."""
    if isinstance(error, StetError):
        return str(error)
    kind, place = type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("stet").error("%s\n%s", kind, place)
    return f"Stet hit a fault of its own ({kind}). Nothing was lost; try again."


@contextmanager
def validating(what: str) -> Iterator[None]:
    """Turn a pydantic failure into an `InputError` that names the field and not its value."""
    from pydantic import ValidationError  # not at the top: `stet diff` starts without pydantic

    try:
        yield
    except ValidationError as error:
        faults = (
            ": ".join(filter(None, [".".join(map(str, e["loc"])), e["msg"]])).replace(
                "Value error, ", ""
            )
            for e in error.errors()[:3]
        )
        raise InputError(f"{what} cannot be used. {'; '.join(faults)}") from None
