"""Procrastinate's queue. `jobs` says what is to be done; an entry here only calls a worker."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..errors import StorageError

if TYPE_CHECKING:
    from procrastinate import App
    from psycopg_pool import ConnectionPool

TASK = "advance"
#: Seconds between a worker's signs of life, and of silence after which it counts as gone.
HEARTBEAT = 3
STALLED = 15


class Queue:
    def __init__(self, url: str, pool: "ConnectionPool", run: Callable[..., list[Any]]) -> None:
        self.url, self._pool, self._run = url, pool, run

    @cached_property
    def _app(self) -> "App":
        from procrastinate import App, SyncPsycopgConnector

        return App(connector=SyncPsycopgConnector()).open(self._pool)

    def workers(self) -> int:
        [[count]] = self._run(
            "SELECT count(*) FROM procrastinate_workers "
            "WHERE last_heartbeat > now() - ? * interval '1 second'",
            STALLED,
        )
        return int(count)

    def call_workers(self) -> None:
        """Call a worker to each job, unless one is on its way or holds its lock."""
        from procrastinate.exceptions import AlreadyEnqueued, ConnectorException

        unattended = self._run(
            "SELECT name FROM ("
            "SELECT session AS name, updated FROM jobs JOIN sessions ON id = session "
            "WHERE error IS NULL UNION ALL SELECT key, '' FROM asks WHERE state = 'working'"
            ") due WHERE NOT EXISTS "
            "(SELECT FROM procrastinate_jobs WHERE queueing_lock = name AND status = 'todo') "
            "AND pg_try_advisory_xact_lock(hashtextextended(name, 0)) ORDER BY updated"
        )
        try:
            for [id] in unattended:
                with suppress(AlreadyEnqueued):
                    self._app.configure_task(TASK, queueing_lock=id).defer(session=id)
        except ConnectorException:
            raise StorageError("The workers' queue could not be written.") from None


def queue_schema() -> str:
    from procrastinate.schema import SchemaManager

    return SchemaManager.get_schema()
