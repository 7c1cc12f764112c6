"""Everything that writes to a session's checkpoints, each under the session's lock."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ..editorial.asks import elsewhere
from ..editorial.decisions import Decision
from ..editorial.rounds import Amendment
from ..editorial.unattended import Delegation
from ..editorial.values import now
from ..errors import BusyError, InputError, NotFoundError, StaleError
from ..storage.asks import Row
from ..storage.jobs import Job, Progress
from ..storage.queue import Queue
from ..storage.sessions import Entry
from .advance import advance
from .answering import carry_out
from .library import Library
from .opening import Opening, Provenance
from .pauses import check_pause, end_delegation, record, unfinish, withdraw
from .pool import Pool
from .session import read_session
from .working import has_unsent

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
        """Lock a session for a write, and then see that it is advanced.

        With nobody to pass the work to, the lock is kept, or a running app would take it.
        """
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
        """Pass the work to the pool or to workers, and do it here if there are none."""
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
        library = self._library
        self._run_here(
            lambda closing: advance(library, thread, id, closing), lambda: library.jobs.get(id)
        )

    @contextmanager
    def then_carry_out(self, key: str) -> Iterator[None]:
        """Run the request that is stored meanwhile under that key, as `_then_advance` would."""
        library = self._library
        if self.pool is None and not self._workers():
            with library.database.lock(key, -1):
                yield
                self._run_here(partial(carry_out, library, key), lambda: library.asks.running(key))
            return
        yield
        if self.pool:
            self.pool.wake()
            return
        while (row := library.asks.running(key)) and (queue := self._workers()):
            queue.call_workers()
            if self._watch:
                self._watch(row.progress)
            time.sleep(0.2)
        if row:
            self._take_up(key)

    def _take_up(self, key: str) -> None:
        with self.then_carry_out(key):
            pass

    def _run_here(
        self, work: Callable[[threading.Event], None], state: Callable[[], Job | Row | None]
    ) -> None:
        """Run work on a thread of its own, so that Ctrl-C can ask it to stop between writes."""
        closing = threading.Event()
        with ThreadPoolExecutor(1) as worker:
            try:
                running = worker.submit(work, closing)
                while not wait([running], timeout=0.5).done:
                    if self._watch and (running_now := state()):
                        self._watch(running_now.progress)
                running.result()
            finally:
                closing.set()

    def begin(self, opening: Opening, owner: str, delegation: Delegation | None = None) -> str:
        library, last, was = self._library, opening.rounds[-1], opening.was
        id, at = self._id_for(was), now()
        entry = Entry(
            id, opening.title, owner, "working", last.number, at, at, id, delegation=delegation
        )
        if was:
            entry = replace(entry, **was.model_dump(exclude={"id", "updated"}))
        with self._then_advance(id) as thread:
            if len(opening.rounds) == 1 and not last.critique:
                thread.begin(opening.setup, last)
            else:
                thread.restore(opening.setup, opening.rounds)
            library.sessions.add(entry, opening.original, opening.sources)
            library.sessions.add_returns(id, opening.returns)
            patches = opening.review.by_author(lambda key: opening.authors.get(key, owner))
            library.reviews.restore(id, last.number, patches)
            library.asks.add(id, last.number, opening.asked)
            for reply in opening.replies:
                library.replies.add(id, reply)
            library.index(id, thread)
            if last.final or (last.critique and not last.decision):  # no model is needed
                self._advance_here(thread, id)
                if was:
                    library.sessions.mark(
                        id, library.sessions.get(id).status, last.number, was.updated
                    )
        return id

    def _id_for(self, was: Provenance | None) -> str:
        """Choose a session's id.

        An imported session has its old id again if it is free, so that its branches find it.
        """
        if was is None:
            return _new_id()
        try:
            self._library.sessions.get(was.id)
        except NotFoundError:
            return was.id
        return _new_id()

    def fork(self, parent: Entry, number: int, title: str, owner: str) -> str:
        """Branch a session at a round, and return the branch's id.

        A shared session's branch has the same people, or it would be a way round its editor.
        """
        id, at, library = _new_id(), now(), self._library
        entry = Entry(id, title, owner, "working", number, at, at, parent.family, parent.id, number)
        entry, members = replace(entry, amended=parent.amended), library.members.of(parent.id)
        if shared := len(members) > 1 or parent.reviewer:
            entry = replace(
                entry, owner=parent.owner, reviewer=parent.reviewer, exclusive=parent.exclusive
            )
        with self._then_advance(id) as fork, library.read(parent.id) as thread:
            thread.copy_to(fork, number)
            files = library.sessions.original(parent.id), library.sessions.sources(parent.id)
            library.sessions.add(entry, *files, members if shared else None)
            library.sessions.add_returns(id, library.sessions.returns(parent.id))
            then = thread.rounds_before(min(number + 1, thread.head().round.number), number)
            asked = then[0].asked if then else read_session(library, parent.id).asked
            library.asks.add(id, number, elsewhere(asked))
            for reply in library.replies.of(parent.id):
                if reply.round <= number:
                    library.replies.add(id, reply)
            library.index(id, fork)
            if fork.head().pending == "review":  # no model is needed to pause again
                self._advance_here(fork, id)
        return id

    def decide(self, id: str, pause: str, decision: Callable[[], Decision], by: str) -> None:
        """Record a decision, and see that it is carried out.

        `decision` is called once no further operation can join the round's review.
        """
        deadline = time.monotonic() + PATIENCE
        while True:
            with self._library.read(id) as thread:
                check_pause(thread, pause)
            try:
                with self._then_advance(id, 0.2) as thread, self._library.own_review(id):
                    check_pause(thread, pause)
                    record(self._library, thread, id, decision(), by)
                return
            except BusyError:
                if time.monotonic() > deadline:
                    raise

    def delegate(self, id: str, delegation: Delegation, pause: str | None) -> None:
        library = self._library
        with library.own_review(id), library.read(id) as thread:
            round = (thread.head() if pause is None else check_pause(thread, pause)).round
            if round.final:
                raise InputError("This session is finished. Branch from a round to go on.")
            if not round.decision and has_unsent(library, id):
                raise InputError("This round has decisions that are not sent yet. Revise first.")
            library.sessions.delegate(id, delegation.but(since=round.number))
            library.jobs.add(id)
        self.resume(id)

    def take_over(self, id: str) -> bool:
        """End any delegation. Returns whether that withdraws a decision that Stet had made."""
        if disowned := end_delegation(self._library, id):
            self.resume(id)
        return disowned

    def rework(self, id: str, brief: str | None) -> None:
        """Go back to the words that a failed step was given: its review, or with a new brief."""
        library = self._library
        with self._then_advance(id, PATIENCE) as thread:
            head, job = thread.head(), library.jobs.get(id)
            if not (job and job.error) or head.pending != ("revise" if brief is None else "draft"):
                raise StaleError("That step is no longer stopped. Someone may have retried it.")
            library.sessions.mark(id, "working", head.round.number)
            if brief is None:
                library.sessions.delegate(id, None)
                withdraw(library, thread, id, head)
            else:
                thread.begin(head.setup.but(brief=brief), head.round)
                amended = library.sessions.get(id).amended or Amendment()
                library.sessions.amend(id, amended.but(brief=None))
                library.search.add(id, [brief])
                library.jobs.retry(id)

    def reopen(self, id: str) -> None:
        with self._then_advance(id, PATIENCE) as thread:
            unfinish(self._library, thread, id)
            self._advance_here(thread, id)  # no model is needed to pause again

    def resume(self, id: str) -> None:
        entry = self._library.sessions.get(id)
        if entry.status == "failed":
            self._library.sessions.mark(id, "working", entry.round)
        elif entry.status == "working":  # a worker that had lost its lock may have ended the job
            self._library.jobs.add(id)
        self._library.jobs.retry(id)
        self._pass_on(id)
        for row in self._library.asks.of(id, entry.round):
            if row.asked.state == "working":
                self._take_up(row.key)

    def delete(self, id: str) -> None:
        """Stop any work on a session, which would write it back, and delete it."""
        self._library.jobs.cancel(id)
        with self._library.own(id, PATIENCE) as thread, self._library.own_review(id):
            thread.erase()
            self._library.sessions.remove(id)
        self._library.updates.forget(id)
        self._library.database.scrub()


def _new_id() -> str:
    return secrets.token_hex(6)
