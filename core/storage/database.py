"""One machine's database: the SQLite file that holds the checkpoints and Stet's own tables."""

import errno
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from ..errors import StorageError
from ..settings import Settings, save_settings, saved_settings
from .migrations import MIGRATIONS
from .store import busy, serializer, too_new, trimming

if TYPE_CHECKING:
    from langgraph.checkpoint.sqlite import SqliteSaver

    from .queue import Queue


class Database:
    """A connection an operation: a shared one would make readers wait behind any writer."""

    matching: Sequence[str] = (
        "SELECT search_index.rowid AS seq, session FROM search_index CROSS JOIN search "
        "WHERE search_index MATCH ? AND search.seq = search_index.rowid",
    )
    queue: "Queue | None" = None

    def __init__(self, path: Path) -> None:
        self.path = path
        self._saver_is_set_up = False
        with self._explaining(), FileLock(path.with_suffix(".lock")), self._connect() as connection:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > len(MIGRATIONS):
                raise too_new(path)
            connection.execute("PRAGMA journal_mode=WAL")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                connection.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT")

    def query(self, terms: Sequence[str]) -> str:
        return " ".join(f'"{term}"*' for term in terms)

    def failure(self, error: Exception) -> StorageError | None:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            name = "SQLITE_FULL"
        elif isinstance(error, sqlite3.Error):
            name = getattr(error, "sqlite_errorname", "")
        else:
            return None
        # A full disk also shows as these, when it is the log or its index that cannot grow.
        if name in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"):
            return StorageError(
                f"{self.path} cannot be written: the disk seems to be full. "
                "What was saved is safe. Free some space and try again."
            )
        return StorageError(f"{self.path} could not be used: {error}.")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if failure := self.failure(error):
                raise failure from error
            raise

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        with (
            self._explaining(),
            closing(sqlite3.connect(self.path, timeout=30, check_same_thread=False)) as opened,
        ):
            opened.executescript("PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON")
            yield opened

    @contextmanager
    def held_open(self) -> Iterator[None]:
        """The log then outlives each operation, which is quicker and lets a full disk be read."""
        with self._connect() as connection:
            connection.execute("PRAGMA user_version").fetchall()
            yield

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._connect() as connection, connection:
            connection.row_factory = sqlite3.Row
            yield connection

    def run(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        with self.transaction() as connection:
            return connection.execute(sql, values).fetchall()

    @contextmanager
    def saver(self) -> Iterator["SqliteSaver"]:
        from langgraph.checkpoint.sqlite import SqliteSaver

        with self._connect() as connection:
            saver = SqliteSaver(connection, serde=serializer())
            saver.is_setup = self._saver_is_set_up
            saver.setup()
            self._saver_is_set_up = True
            yield saver

    @contextmanager
    def lock(self, name: str, wait: float) -> Iterator[None]:
        lock = FileLock(self.path.parent / "locks" / name)
        with self._explaining():
            try:
                lock.acquire(timeout=wait, poll_interval=0.02)
            except Timeout:
                raise busy() from None
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def own(self, name: str, wait: float) -> Iterator["SqliteSaver"]:
        with self.lock(name, wait), self.saver() as saver:
            yield saver

    def saved_settings(self) -> Settings:
        """In a file beside the database, so that a backup holds no key."""
        return saved_settings(self.path.parent)

    def save_settings(self, settings: Settings) -> None:
        with self._explaining():
            save_settings(self.path.parent, settings)

    def trim(self, session: str) -> None:
        self.run(trimming("writes"), session, session)

    def scrub(self) -> None:
        """Deleted text lingers in the search index and the write-ahead log until this."""
        self.run("INSERT INTO search_index (search_index) VALUES ('optimize')")
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def back_up(self, target: Path) -> None:
        """Copying the file itself would miss whatever is still in the log."""
        self.run("VACUUM INTO ?", str(target))
