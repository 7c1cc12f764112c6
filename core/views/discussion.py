"""The threads that have no card to stand under, and stay in sight until they are resolved."""

from collections.abc import Callable, Sequence

from ..editorial.notes import OVERALL
from ..editorial.review import Reply
from ..editorial.rounds import Round
from ..editorial.threads import Thread, by_note, threads
from ..editorial.values import Value
from ..runner.session import Session
from ..text.forms import Form
from .reading_text import note_as_read


class Discussion(Value):
    #: The id to reply under. That of "overall" holds the messages to everyone, and has no comment.
    note: str
    author: str = ""
    date: str = ""
    quote: str = ""
    comment: str = ""
    replies: tuple[Reply, ...] = ()
    resolved: bool = False


def discussions(session: Session, history: Callable[[], Sequence[Round]]) -> list[Discussion]:
    """List the messages to everyone, and then each query or answered note that has no card.

    A resolved query has none. `history` is read only for a note of an earlier round.
    """
    said = by_note(session.replies)
    messages = _since_resolved(said.pop(OVERALL, ()))
    found = threads([session.round], session.critique, session.replies)
    carded = {
        id
        for id, thread in found.items()
        if not session.round.final and not (thread.note.query and thread.resolved)
    }
    if said.keys() - found.keys():
        found = threads(history(), session.critique, session.replies)
    apart = [
        _told(thread, Form(session.setup.format))
        for id, thread in found.items()
        if id not in carded and _awaits_a_person(thread)
    ]
    return [Discussion(note=OVERALL, replies=tuple(messages)), *apart] if messages else apart


def _awaits_a_person(thread: Thread) -> bool:
    """What was only asked of the critic goes with its note, and stays in the Timeline."""
    among_people = any(not reply.with_the_critic for reply in thread.replies)
    return among_people or (thread.note.query and thread.open)


def _since_resolved(replies: Sequence[Reply]) -> Sequence[Reply]:
    ends = [index for index, reply in enumerate(replies) if reply.resolves]
    return replies[ends[-1] + 1 :] if ends else replies


def _told(thread: Thread, form: Form) -> Discussion:
    note = thread.note
    return Discussion(
        note=note.id,
        author=note.author,
        date=note.date,
        quote=note_as_read(note, "", form).quote,
        comment=note.comment,
        replies=tuple(thread.replies),
        resolved=thread.resolved,
    )
