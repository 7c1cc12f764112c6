"""Background workers on one machine, and the sweep that finds work nobody is doing."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor

from ..errors import BusyError, StetError
from .advance import advance
from .library import Library

WORKERS = 32
#: Seconds between sweeps.
SWEEP = 1.0

log = logging.getLogger("stet")


class Pool:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._closing = threading.Event()
        self._wake = threading.Event()
        self._busy: set[str] = set()
        self._workers = ThreadPoolExecutor(WORKERS, "stet-worker")
        self._sweeper = threading.Thread(target=self._sweep, name="stet-sweeper", daemon=True)
        self._sweeper.start()

    def wake(self) -> None:
        self._wake.set()

    def close(self) -> None:
        """Unfinished work stays due, and the next start takes it up."""
        self._closing.set()
        self._wake.set()
        self._sweeper.join()
        self._workers.shutdown(cancel_futures=True)

    def _sweep(self) -> None:
        while not self._closing.is_set():
            self._wake.clear()
            try:
                for id in set(self._library.jobs.due()) - self._busy:
                    self._busy.add(id)
                    self._workers.submit(self._work, id)
            except StetError as error:
                log.error("%s", error)
            self._wake.wait(SWEEP)

    def _work(self, id: str) -> None:
        try:
            with self._library.own(id, wait=0.5) as thread:
                advance(self._library, thread, id, self._closing)
        except BusyError:
            pass  # its holder is doing the work, or the next sweep will
        except StetError as error:
            log.error("%s", error)
        finally:
            self._busy.discard(id)
