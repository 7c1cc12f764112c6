"""Moving a session on. Any process that holds its lock may do this, at any time."""

import logging
import threading
from contextlib import ExitStack
from typing import TYPE_CHECKING

from ..editorial.unattended import decide_unattended
from ..errors import BusyError, StaleError, StetError, StoppedError, explained
from ..graph.context import Context
from ..storage.asks import PREFIX
from .answering import take_up_asked
from .library import Library
from .pauses import is_disowned, withdraw
from .pauses import record as record
from .step import StoredWork
from .summary import summarise

if TYPE_CHECKING:
    from ..graph.thread import Head, Thread

#: Starts with no progress, after which a job is taken to be what kills its process.
MOST_STARTS = 12
UNATTENDED = "Unattended"

log = logging.getLogger("stet")


def check_pause(head: "Head", pause: str) -> str:
    """The interrupt that `pause` stands for. `pauses.check_pause` also says who answered it."""
    if head.interrupt is None or head.pause != pause:
        raise StaleError("That pause is stale: it was already answered.")
    return head.interrupt


def advance(library: Library, thread: "Thread", id: str, closing: threading.Event) -> None:
    """Run to the next pause that needs a person, the end, or a failure, which is recorded."""
    job = library.jobs.get(id)
    if job is None or job.error:
        return
    try:
        if job.starts >= MOST_STARTS:
            raise StetError(
                "Stet stopped several times during this step. It may be short of memory."
            )
        library.jobs.count_start(id)
        library.trouble.pop(id, None)
        while True:
            if is_disowned(library, id, head := thread.head()):
                withdraw(library, thread, id, head)
                continue
            if not head.pending:
                summarise(library, id, head)
                if not _decide_unattended(library, thread, id, head):
                    break
                head = thread.head()
            _run(library, thread, id, head, closing)
    except Exception as error:
        if not (isinstance(error, StoppedError) and closing.is_set()):
            library.sessions.mark(id, "failed", thread.head().round.number)
            library.jobs.fail(id, explained(library.database.failure(error) or error))
    else:
        library.database.trim(id)
        library.sessions.delegate(id, None)
        library.sessions.mark(id, "waiting" if head.pause else "finished", head.round.number)
        library.jobs.remove(id)


def _run(
    library: Library, thread: "Thread", id: str, head: "Head", closing: threading.Event
) -> None:
    """Run the graph's next step.

    A revision of Stet's own is stored only while its delegation is known to be live.
    """
    by_stet = head.round.decision is not None and head.round.decision.unattended

    def disowned() -> bool:
        return is_disowned(library, id, head)

    def confirm() -> None:
        if by_stet:
            until_stored.enter_context(library.own_review(id))  # as a take-over would need to
            if disowned():
                raise StoppedError("A person took over.")

    context = Context(
        settings=library.settings,
        house=library.house,
        sources=lambda: library.sessions.sources(id),
        work=lambda step: StoredWork(library.jobs, id, step, closing, disowned),
        confirm=confirm,
        amended=lambda setup: library.sessions.get(id).setup_from(setup),
    )
    try:
        with ExitStack() as until_stored:
            thread.run(context, only_revise=by_stet)
    except StetError:
        if not disowned():
            raise


def _decide_unattended(library: Library, thread: "Thread", id: str, head: "Head") -> bool:
    if head.pause is None or library.sessions.get(id).delegation is None:
        return False
    history = [*thread.rounds_before(head.round.number), head.round]
    with library.own_review(id):  # under which a delegation begins and ends
        if delegation := library.sessions.get(id).delegation:
            record(
                library, thread, id, decide_unattended(history, head.pause, delegation), UNATTENDED
            )
    return delegation is not None


def take_up(library: Library, id: str, closing: threading.Event) -> None:
    """Advance a session for a background worker. What goes wrong is left for the next sweep.

    `id` may also be the key of a request at a pause.
    """
    if id.startswith(PREFIX):
        return take_up_asked(library, id, closing)
    try:
        with library.own(id, wait=0.5) as thread:
            advance(library, thread, id, closing)
    except BusyError:
        return None  # its holder is doing the work
    except Exception as error:
        if library.trouble.get(id) != (message := explained(error)):
            log.error("Session %s: %s", id, message)
        library.trouble[id] = message
