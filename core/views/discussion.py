"""The threads that have no card to stand under, and stay in sight until they are resolved."""

from collections.abc import Callable, Sequence

from ..editorial.notes import OVERALL
from ..editorial.review import Reply
from ..editorial.rounds import Round
from ..editorial.threads import Thread, by_note, threads
from ..editorial.values import Value
from ..runner.session import Session


class Discussion(Value):
    #: The id to reply under. That of "overall" holds the messages to everyone, and has no comment.
    note: str
    author: str = ""
    date: str = ""
    quote: str = ""
    comment: str = ""
    replies: tuple[Reply, ...] = ()


def discussions(session: Session, history: Callable[[], Sequence[Round]]) -> list[Discussion]:
    """Messages first. `history` is read only for a thread whose note is in an earlier round."""
    said = {id: _since_resolved(replies) for id, replies in by_note(session.replies).items()}
    messages = said.pop(OVERALL, ())
    found = threads([session.round], session.critique, session.replies)
    carded = set() if session.round.final else set(found)
    if any(replies and id not in found for id, replies in said.items()):
        found = threads(history(), session.critique, session.replies)
    apart = [
        _told(thread)
        for id, thread in found.items()
        if id not in carded and (thread.replies or thread.note.query) and not thread.resolved
    ]
    return [Discussion(note=OVERALL, replies=tuple(messages)), *apart] if messages else apart


def _since_resolved(replies: Sequence[Reply]) -> Sequence[Reply]:
    ends = [index for index, reply in enumerate(replies) if reply.resolves]
    return replies[ends[-1] + 1 :] if ends else replies


def _told(thread: Thread) -> Discussion:
    note = thread.note
    return Discussion(
        note=note.id,
        author=note.author,
        date=note.date,
        quote=note.quote,
        comment=note.comment,
        replies=tuple(thread.replies),
    )
