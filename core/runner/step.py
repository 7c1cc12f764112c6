"""A step's progress and results, kept in the database so that any process can see them."""

import threading
import time
from collections.abc import Callable
from typing import Any

from ..editorial.notes import Usage
from ..errors import StoppedError
from ..storage.asks import Asks
from ..storage.jobs import MOMENT, Jobs, Progress

#: Seconds between writes of progress.
PACE = 0.2
#: Characters of streamed text that are kept.
TAIL = 20_000


class _Reporting:
    """Progress, written no more often than anyone could read it."""

    def __init__(self, write: Callable[[Progress], None]) -> None:
        self._write, self._progress = write, Progress()
        self._store(self._progress)

    def show(self, label: str, done: float = 0, total: float = 0) -> None:
        self._report(label != self._progress.label, label=label, done=done, total=total, text="")

    def preparing(self, label: str, done: float = 0, total: float = 0) -> None:
        shown = Progress(label=label, done=done, total=total) if label else self._progress
        self._store(shown)

    def stream(self, text: str) -> None:
        self._report(False, text=text[-TAIL:])

    def _report(self, urgent: bool, **fields: Any) -> None:
        self._progress = Progress.model_validate(dict(self._progress) | fields)
        due = urgent or time.monotonic() - self._reported >= PACE
        if due and self._progress != self._stored:
            self._store(self._progress)

    def _store(self, progress: Progress) -> None:
        self._stored, self._reported = progress, time.monotonic()
        self._write(progress)


class StoredWork(_Reporting):
    """The `Work` of one step of one session."""

    def __init__(
        self,
        jobs: Jobs,
        session: str,
        step: str,
        closing: threading.Event,
        unwanted: Callable[[], bool] = lambda: False,
    ) -> None:
        self._unwanted = unwanted
        self._jobs, self._session, self._step, self._closing = jobs, session, step, closing
        job = jobs.get(session)
        self.attempt = job.attempt if job else 1
        super().__init__(lambda progress: jobs.report(session, progress))

    def check(self) -> None:
        if self._unwanted():
            raise StoppedError("A person took over.")
        if not self._closing.is_set() and self._jobs.untouched(self._session):
            return
        job = self._jobs.get(self._session)
        if self._closing.is_set() or job is None or job.cancelled or job.skip == self._step:
            raise StoppedError("Cancelled. Nothing was changed.")

    def skipping(self) -> bool:
        job = self._jobs.get(self._session)
        return job is not None and job.skip == self._step

    def results(self) -> dict[str, str]:
        return self._jobs.results(self._session, self._step)

    def keep(self, key: str, result: str) -> None:
        self._jobs.keep(self._session, self._step, key, result)

    def spend(self, usage: Usage) -> None:
        self._jobs.keep(self._session, self._step, None, usage.model_dump_json())

    def spent(self) -> list[Usage]:
        return self._jobs.usage(self._session, self._step)


class AskedWork(_Reporting):
    """The `Work` of one request at a pause. It stops once it is not stored as running."""

    attempt = 1

    def __init__(self, asks: Asks, key: str, closing: threading.Event) -> None:
        self._asks, self._key, self._closing = asks, key, closing
        self._looked = 0.0
        super().__init__(lambda progress: asks.report(key, progress))

    def check(self) -> None:
        due = time.monotonic() - self._looked > MOMENT
        if self._closing.is_set() or (due and not self._asks.is_running(self._key)):
            raise StoppedError("Cancelled. Nothing was changed.")
        if due:
            self._looked = time.monotonic()

    def skipping(self) -> bool:
        return False

    def results(self) -> dict[str, str]:
        return self._asks.results(self._key)

    def keep(self, key: str, result: str) -> None:
        self._asks.keep(self._key, key, result)

    def spend(self, usage: Usage) -> None:
        self._asks.keep(self._key, None, usage.model_dump_json())

    def spent(self) -> list[Usage]:
        return self._asks.usage(self._key)
