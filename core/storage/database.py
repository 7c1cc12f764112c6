"""One machine's database: the SQLite file that holds the checkpoints and Stet's own tables."""

import errno
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from ..errors import StorageError
from ..settings import Settings, save_settings, saved_settings
from .migrations import MIGRATIONS
from .store import busy, serializer, too_new
from .trimming import TRIM_SQLITE

if TYPE_CHECKING:
    from langgraph.checkpoint.sqlite import SqliteSaver

    from .queue import Queue

#: A full disk also shows as the last two, when it is the log or its index that cannot grow.
_FULL = ("ENOSPC", "EDQUOT", "SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
_READ_ONLY = (
    "EACCES",
    "EPERM",
    "EROFS",
    "SQLITE_READONLY",
    "SQLITE_CANTOPEN",
    "SQLITE_IOERR_SHMOPEN",
)


def _cause(error: BaseException | None) -> str:
    if isinstance(error, OSError):
        return errno.errorcode.get(error.errno or 0, "")
    return getattr(error, "sqlite_errorname", "")


def _is_unwritable(error: BaseException | None) -> bool:
    return _cause(error).startswith((*_FULL, *_READ_ONLY))


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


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
        #: While the file cannot be written: why not, and how it is read meanwhile.
        self._unwritable: StorageError | None = None
        self._address = path.resolve().as_uri()
        try:
            self._prepare()
        except StorageError as error:
            if not _is_unwritable(error.__cause__) or not path.is_file():
                raise
            self._read_only(error)

    def _prepare(self) -> None:
        with self._explaining():
            (self.path.parent / "locks").mkdir(exist_ok=True)
            lock = FileLock(self.path.with_suffix(".lock"))
            with lock, closing(sqlite3.connect(self.path, timeout=30)) as connection:
                self._migrate(connection)

    def _migrate(self, connection: sqlite3.Connection) -> None:
        version = _version(connection)
        if version > len(MIGRATIONS):
            raise too_new(self.path)
        connection.execute("PRAGMA journal_mode=WAL")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            connection.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT")

    def _read_only(self, why: StorageError) -> None:
        """Open it read-only, so that the text can be got out.

        An older format is upgraded in memory.
        """
        # With no log to read, SQLite need not be able to make the file that indexes one.
        log = self.path.with_name(f"{self.path.name}-wal")
        self._address += "?mode=ro" if log.is_file() and log.stat().st_size else "?immutable=1"
        with self._explaining(), closing(sqlite3.connect(self._address, uri=True)) as file:
            if _version(file) != len(MIGRATIONS):
                self._address = f"file:stet{id(self)}?mode=memory&cache=shared"
                self._copy = sqlite3.connect(self._address, uri=True, check_same_thread=False)
                file.backup(self._copy)
                self._migrate(self._copy)
        self._unwritable = why

    def _retry_writing(self) -> None:
        with suppress(StorageError):
            self._prepare()
            self._address, self._unwritable = self.path.resolve().as_uri(), None

    def query(self, terms: Sequence[str]) -> str:
        return " ".join(f'"{term}"*' for term in terms)

    def failure(self, error: Exception) -> StorageError | None:
        if _is_unwritable(error) and self._unwritable:
            return StorageError(str(self._unwritable))
        if _cause(error) in _FULL:
            return StorageError(
                f"{self.path} cannot be written: the disk seems to be full. "
                "What was saved is safe. Free some space and try again."
            )
        if _is_unwritable(error):
            return StorageError(
                f"{self.path} cannot be written: it, its folder or its disk is read-only. "
                "Sessions can still be listed and exported."
            )
        if isinstance(error, sqlite3.Error):
            return StorageError(f"{self.path} could not be used: {error}.")
        return None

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
        if self._unwritable:
            self._retry_writing()
        connect = partial(sqlite3.connect, uri=True, timeout=30, check_same_thread=False)
        with self._explaining(), closing(connect(self._address)) as opened:
            opened.executescript("PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON")
            if self._unwritable:
                opened.execute("PRAGMA query_only=ON")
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
            saver.is_setup = self._saver_is_set_up or bool(self._unwritable)
            saver.setup()
            self._saver_is_set_up = not self._unwritable
            yield saver

    @contextmanager
    def lock(self, name: str, wait: float) -> Iterator[None]:
        lock = FileLock(self.path.parent / "locks" / name, thread_local=False)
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
        """Read the settings from a file beside the database, so that a backup holds no key."""
        return saved_settings(self.path.parent)

    def save_settings(self, settings: Settings) -> None:
        with self._explaining():
            save_settings(self.path.parent, settings)

    def trim(self, session: str) -> None:
        self.run(TRIM_SQLITE, session, session)

    def scrub(self) -> None:
        """Erase deleted text from the search index and the write-ahead log."""
        self.run("INSERT INTO search_index (search_index) VALUES ('optimize')")
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def back_up(self, target: Path) -> None:
        """Write a whole copy. Copying the file itself would miss whatever is still in the log."""
        self.run("VACUUM INTO ?", str(target))
