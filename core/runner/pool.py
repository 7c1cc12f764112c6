"""The sweep that finds work nobody is doing, and threads that do it if no `stet worker` runs."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor

from ..errors import StetError
from .advance import take_up
from .library import Library
from .mail import deliver

#: Sessions worked on at once. In PostgreSQL each takes one of the server's hundred connections.
WORKERS = 64
WORKERS_ON_POSTGRES = 16
#: Seconds between sweeps.
SWEEP = 1.0

log = logging.getLogger("stet")


class Pool:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._closing = threading.Event()
        self._wake = threading.Event()
        self._busy: set[str] = set()
        size = WORKERS_ON_POSTGRES if library.database.queue else WORKERS
        self._workers = ThreadPoolExecutor(size, "stet-worker")
        self._sweeper = threading.Thread(target=self._sweep, name="stet-sweeper", daemon=True)
        self._sweeper.start()
        self._postman = threading.Thread(target=self._post, name="stet-mail", daemon=True)
        self._postman.start()
        library.jobs.swept = True

    def wake(self) -> None:
        self._wake.set()

    def close(self) -> None:
        """Stop the threads. Unfinished work stays due, and the next start takes it up."""
        self._closing.set()
        self._wake.set()
        self._sweeper.join()
        self._postman.join()
        self._library.jobs.swept = False
        self._workers.shutdown(cancel_futures=True)

    def _sweep(self) -> None:
        queue = self._library.database.queue
        while not self._closing.is_set():
            self._wake.clear()
            try:
                if queue and queue.workers():
                    queue.call_workers()
                else:
                    for id in {*self._library.jobs.due(), *self._library.asks.due()} - self._busy:
                        self._busy.add(id)
                        self._workers.submit(self._work, id)
            except StetError as error:
                log.error("%s", error)
            self._wake.wait(SWEEP)

    def _post(self) -> None:
        """Deliver mail, on a thread of its own, so that a slow mail server holds up no session."""
        told = ""
        while not self._closing.wait(SWEEP):
            try:
                deliver(self._library, self._closing)
            except StetError as error:
                if told != (told := str(error)):
                    log.error("%s", told)

    def _work(self, id: str) -> None:
        take_up(self._library, id, self._closing)
        self._busy.discard(id)
