"""The SQLite file that holds the checkpoints and Stet's own tables."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from ..errors import StorageError
from .migrations import MIGRATIONS


class Database:
    """A connection an operation: a shared one would make readers wait behind any writer."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with FileLock(path.with_suffix(".lock")), self._connect() as connection:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > len(MIGRATIONS):
                raise StorageError(
                    f"{path} was written by a newer version of Stet. Upgrade Stet to open it."
                )
            SqliteSaver(connection).setup()
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                connection.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT")

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=30, check_same_thread=False)) as opened:
                opened.executescript("PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON")
                yield opened
        except sqlite3.Error as error:
            fix = " Free some space and try again." * ("full" in str(error))
            raise StorageError(f"{self.path} could not be used: {error}.{fix}") from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._connect() as connection, connection:
            connection.row_factory = sqlite3.Row
            yield connection

    def run(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        with self.transaction() as connection:
            return connection.execute(sql, values).fetchall()

    @contextmanager
    def saver(self) -> Iterator[SqliteSaver]:
        with self._connect() as connection:
            saver = SqliteSaver(connection, serde=JsonPlusSerializer(allowed_msgpack_modules=None))
            saver.is_setup = True
            yield saver

    def scrub(self) -> None:
        """Deleted text lingers in the write-ahead log until this."""
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def back_up(self, target: Path) -> None:
        """Copying the file itself would miss whatever is still in the log."""
        self.run("VACUUM INTO ?", str(target))
