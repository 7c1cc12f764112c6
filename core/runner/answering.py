"""Carrying out what was asked for at a pause. Any process that holds its lock may, at any time."""

import logging
import threading
import time

from ..editorial.asks import Asked
from ..editorial.review import Reply
from ..errors import BusyError, StetError, StoppedError, explained
from ..storage.asks import Row
from .library import Library
from .request import Request, margin_for
from .session import read_session
from .step import AskedWork
from .summary import note_words, recount

#: Starts with no progress, after which a request is taken to be what kills its process.
MOST_STARTS = 12

log = logging.getLogger("stet")


def take_up_asked(library: Library, key: str, closing: threading.Event) -> None:
    """Run `carry_out` for a background worker. What goes wrong is left for the next sweep."""
    try:
        with library.database.lock(key, 0):
            carry_out(library, key, closing)
    except BusyError:
        return  # its holder is doing the work
    except Exception as error:
        log.error("A request at a pause: %s", explained(error))


def carry_out(library: Library, key: str, closing: threading.Event) -> None:
    """Run a request to its end, or to a failure, which is recorded."""
    if (row := library.asks.running(key)) is None:
        return
    started, said = time.monotonic(), None
    try:
        made, said = _request(library, row, closing).run()
        made = made.but(state="done")
    except Exception as error:
        if (stopped := isinstance(error, StoppedError)) and closing.is_set():
            return
        told = explained(library.database.failure(error) or error)
        made = row.asked.but(state="cancelled" if stopped else "failed", notice=told)
    made = made.but(seconds=round(time.monotonic() - started, 1))
    with library.own_review(row.session):
        if row := library.asks.running(key):  # by now someone may have asked for what was ahead
            since = {name: getattr(row.asked, name) for name in ("id", "by", "ahead", "usage")}
            _store(library, row, made.but(**since), said)


def _request(library: Library, row: Row, closing: threading.Event) -> Request:
    if row.starts >= MOST_STARTS:
        raise StetError("Stet stopped several times during this. It may be short of memory.")
    library.asks.count_start(row.key)
    with library.own_review(row.session):  # by when the card of a selection is stored too
        session = read_session(library, row.session)
        if session.round.number != row.round or not session.open:
            raise StoppedError("Its round has been decided.")
        margin = margin_for(library, session, working=row.asked.working)
    return Request(library, session, margin, row.asked, AskedWork(library.asks, row.key, closing))


def _store(library: Library, row: Row, asked: Asked, said: Reply | None) -> None:
    """Store a result. A new plan or list drops those notes of the last that have no verdict."""
    if said:
        library.replies.add(row.session, said)
        note_words(library, row.session, [said.text])
    review = library.reviews.get(row.session, row.round)
    for earlier in library.asks.of(row.session, row.round) if asked.state == "done" else ():
        if earlier.asked.notes and earlier.asked.topic == asked.topic:
            kept = tuple(note for note in earlier.asked.notes if note.id in review.verdicts)
            library.asks.change(earlier.key, earlier.asked.but(notes=kept))
    library.asks.change(row.key, asked)
    if asked.notes:
        session = read_session(library, row.session)
        recount(library, session.id, session.round, session.critique, review)
