"""The comments in a Word file that came back: which we know, and what is new under them."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ..editorial.notes import Note
from ..editorial.review import Reply
from ..editorial.threads import Thread
from ..editorial.values import fingerprint
from ..text.spans import Span
from . import word
from .colleagues import LONGEST_REPLY, NOBODY, query, reply, resolution
from .word.ooxml import legal
from .writing import as_written


@dataclass
class Answers:
    #: By note or reply, the id of its comment.
    keys: dict[str, str] = field(default_factory=dict)
    queries: list[Note] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)


def answers_in(
    comments: Sequence[word.Comment],
    threads: Mapping[str, Thread],
    reasons: Sequence[Note],
    placed: Callable[[Span], Span],
    draft: str,
    round: int,
) -> Answers:
    """Sort the file's comments into those that we know, new queries and new replies.

    `reasons` are the notes behind our changes. `placed` takes a span of the file to `draft`.
    """
    found, owners = Answers(), _owners(comments, threads, reasons, placed)
    said: dict[str, list[word.Comment]] = defaultdict(list)
    resolved = set()
    # LibreOffice before 7.6 saves a reply as one more comment at the same place.
    flat = not any(comment.replies for comment in comments)
    ending: dict[int, list[str]] = defaultdict(list)
    for index, owner in owners.items():
        if span := comments[index].span:
            ending[span.end].append(owner)
    for index, comment in enumerate(comments):
        id = owners.get(index)
        if id is None and flat and comment.span and comment.span.end in ending:
            said[_answered(comment, ending[comment.span.end], threads)].append(comment)
            continue
        if id is None:
            id = fingerprint(round, index, comment.author, comment.text)
            found.queries.append(query(id, comment, draft, comment.span and placed(comment.span)))
            if comment.span:
                ending[comment.span.end].append(id)
        found.keys.setdefault(id, comment.key or "")
        said[id] += comment.replies
        resolved |= {id} if comment.resolved else set()
    for id, replies in said.items():
        earlier = threads[id].replies if id in threads else ()
        _follow(found, id, earlier, replies, id in resolved, round)
    return found


def _words(text: str) -> str:
    return " ".join(legal(text[:LONGEST_REPLY]).split())


def _is_by(comment: word.Comment, author: str) -> bool:
    """Say whether `author` may have written it. Word removes names and dates together."""
    return comment.at is None or (_words(comment.author) or NOBODY) == (_words(author) or NOBODY)


def _says(comment: word.Comment, said: Reply) -> bool:
    return _words(comment.text) == _words(said.text) and _is_by(comment, said.author)


def _answered(comment: word.Comment, ids: Sequence[str], threads: Mapping[str, Thread]) -> str:
    """Choose, among the threads that end at one place, the one that a reply belongs to."""

    def claim(id: str) -> tuple[bool, bool, bool]:
        thread = threads.get(id)
        if thread is None:  # a query that is new in this file
            return False, True, True
        return any(_says(comment, said) for said in thread.replies), thread.note.query, thread.open

    return max(reversed(ids), key=claim)


def _owners(
    comments: Sequence[word.Comment],
    threads: Mapping[str, Thread],
    reasons: Sequence[Note],
    placed: Callable[[Span], Span],
) -> dict[int, str]:
    """Match comments, by index, to the notes that they are. Among equals, the nearest wins."""
    notes: dict[str, dict[str, Note]] = defaultdict(dict)
    for note in (*(thread.note for thread in threads.values()), *reasons):
        for text in (note.comment, as_written(note)):
            notes[_words(text)][note.id] = note
    pairs = []
    for index, comment in enumerate(comments):
        at = placed(comment.span).start if comment.span else 0
        for id, note in notes.get(_words(comment.text), {}).items():
            if _is_by(comment, note.author):
                span = threads[id].span if id in threads else None
                pairs.append((abs(at - (span.start if span else 0)), index, id))
    owners: dict[int, str] = {}
    taken = set()
    for _, index, id in sorted(pairs):
        # A note on the whole draft is beside each change that it caused.
        once = id in threads and (threads[id].span is not None or threads[id].note.query)
        if index not in owners and not (once and id in taken):
            owners[index] = id
            taken.add(id)
    return owners


def _follow(
    found: Answers,
    note: str,
    earlier: Sequence[Reply],
    comments: Sequence[word.Comment],
    resolved: bool,
    round: int,
) -> None:
    """Add a thread's new replies. It is not resolved over something that its resolver never saw."""
    unseen = [said for said in earlier if said.text]
    ended = bool(earlier) and earlier[-1].resolves
    for comment in comments:
        said = next((known for known in unseen if _says(comment, known)), None)
        if said:
            unseen.remove(said)
        else:
            said = reply(fingerprint(note, round, len(found.replies)), note, round, comment)
            found.replies.append(said)
            ended = False
        found.keys[said.id] = comment.key or ""
    if resolved and not ended and not unseen:
        found.replies.append(resolution(fingerprint(note, round, "resolved"), note, round))
