"""Moving a session on. Any process that holds its lock may do this, at any time."""

import logging
import threading
from typing import TYPE_CHECKING

from ..editorial.decisions import Decision, approved_notes
from ..editorial.notes import Critique
from ..editorial.unattended import decide_unattended
from ..editorial.values import now
from ..errors import BusyError, StaleError, StetError, StoppedError, explained
from ..graph.context import Context
from ..storage.search import texts_of
from .library import Library
from .step import StoredWork

if TYPE_CHECKING:
    from ..graph.thread import Head, Thread

#: Starts with no progress, after which a job is taken to be what kills its process.
MOST_STARTS = 12
UNATTENDED = "Unattended"

log = logging.getLogger("stet")


def check_pause(head: "Head", pause: str) -> str:
    """The interrupt that `pause` stands for, if that is still the one waiting."""
    if head.interrupt is None or head.pause != pause:
        state = "finished" if head.round.final else f"at round {head.round.number}"
        raise StaleError(f"That pause is stale: it was already answered. The session is {state}.")
    return head.interrupt


def record(library: Library, thread: "Thread", id: str, decision: Decision, by: str) -> None:
    """Durable on return. The caller holds the session's lock and its review's."""
    head = thread.head()
    interrupt = check_pause(head, decision.pause)
    decision = decision.signed(by, now())
    approved_notes(head.round.draft, head.round.critique or Critique(), decision)
    library.jobs.add(id)  # first, so that a crash leaves at worst a job with nothing to do
    library.sessions.mark(id, "working", head.round.number)
    thread.record(interrupt, decision)


def advance(library: Library, thread: "Thread", id: str, closing: threading.Event) -> None:
    """To the next pause that needs a person, the end, or a failure, which is recorded."""
    job = library.jobs.get(id)
    if job is None or job.error:
        return
    context = Context(
        settings=library.settings,
        house=library.house,
        sources=lambda: library.sessions.sources(id),
        work=lambda step: StoredWork(library.jobs, id, step, closing),
    )
    try:
        if job.starts >= MOST_STARTS:
            raise StetError(
                "Stet stopped several times during this step. It may be short of memory."
            )
        library.jobs.count_start(id)
        library.trouble.pop(id, None)
        while True:
            if not (head := thread.head()).pending:
                library.search.add(id, texts_of([head.round]))
                if not _decide_unattended(library, thread, id, head):
                    break
            thread.run(context)
    except Exception as error:
        if not (isinstance(error, StoppedError) and closing.is_set()):
            library.sessions.mark(id, "failed", thread.head().round.number)
            library.jobs.fail(id, explained(library.database.failure(error) or error))
    else:
        library.database.trim(id)
        library.sessions.delegate(id, None)
        library.sessions.mark(id, "waiting" if head.pause else "finished", head.round.number)
        library.jobs.remove(id)


def _decide_unattended(library: Library, thread: "Thread", id: str, head: "Head") -> bool:
    delegation = library.sessions.get(id).delegation
    if head.pause is None or delegation is None:
        return False
    history = [*thread.rounds_before(head.round.number), head.round]
    with library.own_review(id):
        record(library, thread, id, decide_unattended(history, head.pause, delegation), UNATTENDED)
    return True


def take_up(library: Library, id: str, closing: threading.Event) -> None:
    """`advance`, for a background worker. What goes wrong is left for the next sweep."""
    try:
        with library.own(id, wait=0.5) as thread:
            advance(library, thread, id, closing)
    except BusyError:
        return  # its holder is doing the work
    except Exception as error:
        if library.trouble.get(id) != (message := explained(error)):
            log.error("Session %s: %s", id, message)
        library.trouble[id] = message
