"""What the tables need of a database. Their SQL, with `?` for values, runs on either kind."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Protocol

from ..errors import BusyError, StorageError

if TYPE_CHECKING:
    from pathlib import Path

    from langgraph.checkpoint.base import BaseCheckpointSaver
    from langgraph.checkpoint.serde.base import SerializerProtocol

    from ..settings import Settings
    from .queue import Queue

    Saver = BaseCheckpointSaver[str]


class Connection(Protocol):
    def execute(self, sql: str, values: Sequence[Any] = (), /) -> Iterable[Any]:
        """Run a statement. Each row is read by position or by column name."""


class Store(Protocol):
    #: SQL for the `seq` and `session` of each row of `search` that matches a `query`.
    #: The last finds them all. Any before it finds the latest sooner, and is tried first.
    matching: Sequence[str]
    #: Workers on other machines, if the database can have any.
    queue: "Queue | None"

    def query(self, terms: Sequence[str]) -> str:
        """Make the search for rows with a word that begins with each of `terms`."""

    def transaction(self) -> AbstractContextManager[Connection]: ...
    def run(self, sql: str, *values: Any) -> list[Any]: ...
    def saver(self) -> "AbstractContextManager[Saver]": ...

    def lock(self, name: str, wait: float) -> AbstractContextManager[object]:
        """Hold a lock, freed if its holder dies.

        `BusyError` after `wait` seconds; -1 waits for ever.
        """

    def own(self, name: str, wait: float) -> "AbstractContextManager[Saver]":
        """The lock, with a saver that can write only while it is held."""

    def held_open(self) -> AbstractContextManager[object]:
        """Keep the database open for the life of a server."""

    def failure(self, error: Exception) -> StorageError | None:
        """Put `error` in words for a person, if it came from the database."""

    def saved_settings(self) -> "Settings": ...
    def save_settings(self, settings: "Settings") -> None: ...

    def trim(self, session: str) -> None:
        """Drop node outputs that a later checkpoint holds too. Only a crash needed them."""

    def scrub(self) -> None: ...
    def back_up(self, target: "Path") -> None: ...


def serializer() -> "SerializerProtocol":
    """Return a strict serializer: a checkpoint holds plain JSON, and can name no class to build."""
    from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

    return JsonPlusSerializer(allowed_msgpack_modules=None)


def insert(connection: Connection, table: str, row: dict[str, Any], conflict: str = "") -> None:
    columns, marks = ", ".join(row), ", ".join("?" * len(row))
    connection.execute(
        f"INSERT INTO {table} ({columns}) VALUES ({marks}) {conflict}", list(row.values())
    )


def busy() -> BusyError:
    return BusyError("Stet is still working on this session. Try again shortly.")


def too_new(name: object) -> StorageError:
    return StorageError(f"{name} was written by a newer version of Stet. Upgrade Stet to open it.")
