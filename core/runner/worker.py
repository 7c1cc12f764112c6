"""`stet worker`: Procrastinate workers that advance sessions from any machine."""

import asyncio
import logging
import threading
from concurrent.futures import ThreadPoolExecutor

from procrastinate import App, PsycopgConnector
from procrastinate.exceptions import ConnectorException, UniqueViolation
from procrastinate.jobs import Job, Status

from ..errors import BusyError, StetError, StorageError
from ..graph.build import build
from ..storage.queue import HEARTBEAT, STALLED, TASK, Queue
from .advance import take_up
from .library import Library

#: Seconds between looks for stalled and forgotten work.
SWEEP = 2.0

log = logging.getLogger("stet")


def work(library: Library, queue: Queue, concurrency: int) -> None:
    """Work until SIGTERM or Ctrl-C. Unfinished work stays due, and another worker takes it up."""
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
                runner.run(_serve(app, library, queue, concurrency))
        except ConnectorException:
            raise StorageError("The worker lost its database. Start it again.") from None
        finally:
            closing.set()


async def _serve(app: App, library: Library, queue: Queue, concurrency: int) -> None:
    async with app.open_async():
        sweeping = asyncio.create_task(_sweep(app, library, queue))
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


async def _sweep(app: App, library: Library, queue: Queue) -> None:
    while True:
        try:
            await asyncio.to_thread(queue.call_workers)
            if await _stalled(app):
                # One worker at a time, or a job that has just been retried might be retried again.
                with library.database.lock("stalled", 0):
                    await _retry_stalled(app)
        except BusyError:
            pass
        except (StetError, ConnectorException) as error:
            log.error("%s", str(error).strip())
        await asyncio.sleep(SWEEP)


async def _stalled(app: App) -> list[Job]:
    return list(await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=STALLED))


async def _retry_stalled(app: App) -> None:
    """Retry a dead worker's jobs, which Procrastinate leaves as they were."""
    for job in await _stalled(app):
        try:
            await app.job_manager.retry_job(job)
            log.info("Retrying stalled work on session %s", job.task_kwargs["session"])
        except UniqueViolation:  # its session is in the queue again already
            await app.job_manager.finish_job(job, Status.ABORTED, delete_job=True)
