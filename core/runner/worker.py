"""`stet worker`: Procrastinate workers that advance sessions from any machine."""

import asyncio
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from procrastinate import App, PsycopgConnector
from procrastinate.exceptions import ConnectorException, UniqueViolation
from procrastinate.jobs import Status

from ..errors import StetError, StorageError
from ..graph.build import build
from ..storage.queue import HEARTBEAT, STALLED, TASK, Queue
from .advance import take_up
from .library import Library

#: Seconds between looks for stalled and forgotten work.
SWEEP = 2.0

log = logging.getLogger("stet")


def work(library: Library, queue: Queue, concurrency: int) -> None:
    """Until SIGTERM or Ctrl-C. Unfinished work stays due, and another worker takes it up."""
    build()  # now, or the first session would wait unlocked while others were called to it
    closing = threading.Event()
    app = App(connector=PsycopgConnector(conninfo=queue.url, min_size=1, max_size=2))
    with ThreadPoolExecutor(concurrency, "stet-worker") as threads:

        @app.task(name=TASK)
        async def advance(session: str) -> None:
            await asyncio.wrap_future(threads.submit(take_up, library, session, closing))

        try:
            # psycopg cannot use the loop that Windows has by default.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(_serve(app, queue, concurrency))
        except ConnectorException:
            raise StorageError("The worker lost its database. Start it again.") from None
        finally:
            closing.set()


async def _serve(app: App, queue: Queue, concurrency: int) -> None:
    async with app.open_async():
        sweeping = asyncio.create_task(_sweep(app, queue))
        try:
            await app.run_worker_async(
                concurrency=concurrency,
                delete_jobs="always",
                fetch_job_polling_interval=SWEEP,
                update_heartbeat_interval=HEARTBEAT,
                shutdown_graceful_timeout=0,
            )
        finally:
            sweeping.cancel()


async def _sweep(app: App, queue: Queue) -> None:
    """Procrastinate leaves a dead worker's jobs as they were until they are retried."""
    manager = app.job_manager
    while True:
        with suppress(ConnectorException):  # another worker got there first
            for job in await manager.get_stalled_jobs(seconds_since_heartbeat=STALLED):
                try:
                    await manager.retry_job(job)
                    log.info("Retrying stalled work on session %s", job.task_kwargs["session"])
                except UniqueViolation:  # its session is in the queue again already
                    await manager.finish_job(job, Status.ABORTED, delete_job=True)
        try:
            await asyncio.to_thread(queue.call_workers)
        except StetError as error:
            log.error("%s", error)
        await asyncio.sleep(SWEEP)
