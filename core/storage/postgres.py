"""Several machines' database: the checkpoints, Stet's tables and the queue, in PostgreSQL."""

import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool

from ..errors import InputError, StorageError, validating
from ..settings import Settings
from .migrations import POSTGRES_MIGRATIONS
from .queue import Queue, queue_schema
from .store import busy, serializer, too_new
from .trimming import TRIM_POSTGRES

if TYPE_CHECKING:
    from langgraph.checkpoint.postgres import PostgresSaver

#: Connections that a process shares. Each running session has one more, for its lock.
SHARED_CONNECTIONS = 8
#: Seconds to wait for a connection.
PATIENCE = 15
#: By default the server would leave a vanished machine its locks for two hours.
KEEPALIVE = "SET tcp_keepalives_idle=30; SET tcp_keepalives_interval=10; SET tcp_keepalives_count=3"


class Postgres:
    # The planner cannot tell a rare word from a common one, so OFFSET holds it to the index.
    matching: Sequence[str] = (
        "SELECT seq, session FROM (SELECT * FROM search ORDER BY seq DESC LIMIT 100) latest "
        "WHERE terms @@ ?::tsquery",
        "SELECT seq, session FROM search WHERE terms @@ ?::tsquery OFFSET 0",
    )

    def __init__(self, url: str) -> None:
        try:
            options = {"connect_timeout": PATIENCE, **conninfo_to_dict(url), "autocommit": True}
        except psycopg.Error:  # its message might quote the password
            raise InputError(
                "STET_DATABASE_URL cannot be read. Write it as postgresql://USER:PASSWORD@HOST/NAME"
            ) from None
        self._options: dict[str, Any] = options | {"client_encoding": "UTF8"}
        with self.lock("migrations", -1) as connection:
            _migrate(connection)
        self._pool = ConnectionPool(
            kwargs=self._options,
            min_size=1,
            max_size=SHARED_CONNECTIONS,
            open=True,
            check=ConnectionPool.check_connection,
            timeout=PATIENCE,
            reconnect_timeout=5,
        )
        weakref.finalize(self, self._pool.close)
        self.queue: Queue | None = Queue(url, self._pool, self.run)

    def query(self, terms: Sequence[str]) -> str:
        return " & ".join(f"'{term}':*" for term in terms)

    def failure(self, error: Exception) -> StorageError | None:
        if isinstance(error, psycopg.errors.DiskFull):
            return StorageError(
                "The database cannot be written: its disk is full. "
                "What was saved is safe. Free some space and try again."
            )
        if not isinstance(error, psycopg.Error):
            return None
        # Later lines give the row at fault, which might be the manuscript.
        cause = str(error).partition("\n")[0].rstrip(".")
        return StorageError(f"The database at STET_DATABASE_URL could not be used: {cause}.")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            raise self.failure(error) or error from None

    def held_open(self) -> AbstractContextManager[None]:
        return nullcontext()

    @contextmanager
    def transaction(self) -> Iterator["_Connection"]:
        with self._explaining(), self._pool.connection() as connection, connection.transaction():
            yield _Connection(connection)

    def run(self, sql: str, *values: Any) -> list[Any]:
        with self._explaining(), self._pool.connection() as connection:
            return _Connection(connection).execute(sql, values)

    @contextmanager
    def saver(self) -> Iterator["PostgresSaver"]:
        with self._explaining():
            yield _saver(self._pool)

    @contextmanager
    def lock(self, name: str, wait: float) -> Iterator[psycopg.Connection[Any]]:
        """Hold an advisory lock.

        Polled: a blocked statement would stall the index that LangGraph builds on set-up.
        """
        deadline = time.monotonic() + wait
        with self._explaining(), psycopg.connect(**self._options) as connection:
            connection.execute(KEEPALIVE)
            run = _Connection(connection).execute
            while not run("SELECT pg_try_advisory_lock(hashtextextended(?, 0))", [name])[0][0]:
                if wait >= 0 and time.monotonic() >= deadline:
                    raise busy()
                time.sleep(0.02)
            try:
                yield connection
            finally:
                with suppress(psycopg.Error):  # closing frees it too, but only a moment later
                    connection.execute("SELECT pg_advisory_unlock_all()")

    @contextmanager
    def own(self, name: str, wait: float) -> Iterator["PostgresSaver"]:
        """Lock a session on its saver's connection.

        A worker that loses the lock then cannot write.
        """
        with self.lock(name, wait) as connection:
            yield _saver(connection)

    def saved_settings(self) -> Settings:
        """Read the settings from the database, which every machine shares."""
        [[saved]] = self.run("SELECT settings FROM library")
        with validating("The saved settings"):
            return Settings.model_validate_json(saved)

    def save_settings(self, settings: Settings) -> None:
        self.run("UPDATE library SET settings = ?", settings.model_dump_json())

    def trim(self, session: str) -> None:
        self.run(TRIM_POSTGRES, session, session)

    def scrub(self) -> None:
        """Do nothing: the server's own vacuum reclaims deleted rows."""

    def back_up(self, target: Path) -> None:
        raise InputError("This library is in PostgreSQL. Back it up with pg_dump.")


def _saver(connection: Any) -> "PostgresSaver":
    from langgraph.checkpoint.postgres import PostgresSaver

    return PostgresSaver(connection, serde=serializer())


def _migrate(connection: psycopg.Connection[Any]) -> None:
    run = _Connection(connection).execute
    if run("SHOW server_encoding")[0][0] != "UTF8":
        raise StorageError("Stet needs a database in UTF-8. Make one with: createdb -E UTF8")
    known = run("SELECT to_regclass('library')")[0][0]
    version = run("SELECT version FROM library")[0][0] if known else 0
    if version > len(POSTGRES_MIGRATIONS):
        raise too_new("The database at STET_DATABASE_URL")
    _saver(connection).setup()
    for number, script in enumerate(POSTGRES_MIGRATIONS[version:], version + 1):
        with connection.transaction():
            connection.execute(script + (queue_schema() if number == 1 else ""))
            run("UPDATE library SET version = ?", [number])


class _Row(tuple[Any, ...]):
    """As SQLite's: read by position or by name."""

    names: list[str]

    @classmethod
    def factory(cls, cursor: psycopg.Cursor[Any]) -> Callable[[Sequence[Any]], "_Row"]:
        names = [column.name for column in cursor.description or ()]

        def row(values: Sequence[Any]) -> _Row:
            made = cls(values)
            made.names = names
            return made

        return row

    def keys(self) -> list[str]:
        return self.names

    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(self.names.index(key) if isinstance(key, str) else key)


class _Connection:
    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self._connection = connection

    def execute(self, sql: str, values: Sequence[Any] = (), /) -> list[Any]:
        with self._connection.cursor(row_factory=_Row.factory) as cursor:
            # Unprepared, since the best plan for a search depends on how common its words are.
            cursor.execute(sql.replace("?", "%s"), values, prepare=False)
            return cursor.fetchall() if cursor.description else []
