"""Everything that writes to a session's checkpoints, each under the session's lock."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from ..editorial.decisions import Decision
from ..editorial.review import Review
from ..editorial.unattended import Delegation
from ..editorial.values import now
from ..errors import BusyError
from ..storage.jobs import Progress
from ..storage.queue import Queue
from ..storage.sessions import Entry
from .advance import advance, check_pause, record
from .library import Library
from .opening import Opening
from .pool import Pool

if TYPE_CHECKING:
    from ..graph.thread import Thread

#: Seconds to wait for a worker to let go of a session that it has no more work on.
PATIENCE = 20


class Driver:
    """With a pool, work happens in the background; without one, before the call returns."""

    def __init__(self, library: Library, watch: Callable[[Progress], None] | None) -> None:
        self._library = library
        self._watch = watch
        self.pool: Pool | None = None

    @contextmanager
    def _then_advance(self, id: str, patience: float = 0) -> Iterator["Thread"]:
        """With nobody to pass the work to, the lock is kept, or a running app would take it."""
        here = self.pool is None and not self._workers()
        with self._library.own(id, patience) as thread:
            yield thread
            if here:
                self._advance_here(thread, id)
        if not here:
            self._pass_on(id)

    def _workers(self) -> Queue | None:
        queue = self._library.database.queue
        return queue if queue and queue.workers() else None

    def _pass_on(self, id: str) -> None:
        """To the pool; with none, to workers for as long as there are any, and then to nobody."""
        if self.pool:
            self.pool.wake()
            return
        while (job := self._library.jobs.get(id)) and not job.error:
            if queue := self._workers():
                queue.call_workers()
                if self._watch:
                    self._watch(job.progress)
                time.sleep(0.2)
            else:
                with self._library.own(id, wait=-1) as thread:
                    self._advance_here(thread, id)
                return

    def _advance_here(self, thread: "Thread", id: str) -> None:
        """On a thread of its own, so that Ctrl-C can ask it to stop between writes."""
        closing = threading.Event()
        with ThreadPoolExecutor(1) as worker:
            try:
                running = worker.submit(advance, self._library, thread, id, closing)
                while not wait([running], timeout=0.5).done:
                    if self._watch and (job := self._library.jobs.get(id)):
                        self._watch(job.progress)
                running.result()
            finally:
                closing.set()

    def begin(self, opening: Opening, owner: str, delegation: Delegation | None = None) -> str:
        id, at, last = _new_id(), now(), opening.rounds[-1]
        entry = Entry(
            id, opening.title, owner, "working", last.number, at, at, id, delegation=delegation
        )
        with self._then_advance(id) as thread:
            if len(opening.rounds) == 1 and not last.critique:
                thread.begin(opening.setup, last)
            else:
                thread.restore(opening.setup, opening.rounds)
            self._library.sessions.add(entry, opening.original, opening.sources)
            if opening.review != Review():
                self._library.reviews.add(id, last.number, id, owner, opening.review.as_patch())
            for reply in opening.replies:
                self._library.replies.add(id, reply)
            self._library.index(id, thread)
            if last.final:  # only its status is left to record
                self._advance_here(thread, id)
        return id

    def fork(self, parent: Entry, number: int, title: str, owner: str) -> str:
        """A shared session's branch has the same people, or it would be a way round its editor."""
        id, at, library = _new_id(), now(), self._library
        entry = Entry(id, title, owner, "working", number, at, at, parent.family, parent.id, number)
        members = library.members.of(parent.id)
        if shared := len(members) > 1 or parent.reviewer:
            entry = replace(
                entry, owner=parent.owner, reviewer=parent.reviewer, exclusive=parent.exclusive
            )
        with self._then_advance(id) as fork, library.read(parent.id) as thread:
            thread.copy_to(fork, number)
            files = library.sessions.original(parent.id), library.sessions.sources(parent.id)
            library.sessions.add(entry, *files, members if shared else None)
            for reply in library.replies.of(parent.id):
                if reply.round <= number:
                    library.replies.add(id, reply)
            library.index(id, fork)
            if fork.head().pending == "review":  # no model is needed to pause again
                self._advance_here(fork, id)
        return id

    def decide(self, id: str, pause: str, decision: Callable[[], Decision], by: str) -> None:
        """`decision` is called once no further operation can join the round's review."""
        deadline = time.monotonic() + PATIENCE
        while True:
            with self._library.read(id) as thread:
                check_pause(thread.head(), pause)
            try:
                with self._then_advance(id, 0.2) as thread, self._library.own_review(id):
                    check_pause(thread.head(), pause)
                    record(self._library, thread, id, decision(), by)
                return
            except BusyError:
                if time.monotonic() > deadline:
                    raise

    def resume(self, id: str) -> None:
        entry = self._library.sessions.get(id)
        if entry.status == "failed":
            self._library.sessions.mark(id, "working", entry.round)
        elif entry.status == "working":  # a worker that had lost its lock may have ended the job
            self._library.jobs.add(id)
        self._library.jobs.retry(id)
        self._pass_on(id)

    def delete(self, id: str) -> None:
        """A worker would write the session back, so it is stopped first."""
        self._library.jobs.cancel(id)
        with self._library.own(id, PATIENCE) as thread, self._library.own_review(id):
            thread.erase()
            self._library.sessions.remove(id)
        self._library.database.scrub()


def _new_id() -> str:
    return secrets.token_hex(6)
