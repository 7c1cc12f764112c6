"""Copying one library into another, as from SQLite into PostgreSQL."""

from contextlib import suppress

from ..errors import NotFoundError
from ..settings import Settings
from ..storage.copying import copy_house, copy_session
from .driver import PATIENCE
from .library import Library


def copy_library(source: Library, target: Library) -> tuple[int, int]:
    """How many sessions were copied, and how many were there already. It can be run again."""
    copy_house(source.database, target.database)
    if target.database.saved_settings() == Settings():
        target.database.save_settings(source.database.saved_settings())
    entries, copied = source.sessions.find(None, "", None), 0
    for entry in reversed(entries):
        with suppress(NotFoundError):
            target.sessions.get(entry.id)
            continue
        with source.own(entry.id, PATIENCE) as old, target.own(entry.id, PATIENCE) as new:
            new.erase()  # whatever an interrupted copy left
            old.copy_whole(new)
            copy_session(source.database, target.database, entry.id)
        copied += 1
    return copied, len(entries) - copied
