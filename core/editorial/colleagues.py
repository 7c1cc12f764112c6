"""What a decision does to colleagues' tracked changes and queries, and how they carry over."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from ..text.diff import edits
from ..text.spans import Span, hull, merge
from ..text.splice import Splice
from .following import Following
from .notes import Note
from .returned import Returned
from .tracked import Part, Tracked

#: Characters on either side of a deletion in which its neighbouring words are looked for.
_REACH = 40
_LAST_WORD, _FIRST_WORD = re.compile(r"\S*\s*\Z"), re.compile(r"\s*\S*")


def undecided(changes: Iterable[Tracked], decided: Iterable[str]) -> list[Tracked]:
    answered = set(decided)
    return [change for change in changes if change.id not in answered]


def taken_back(draft: str, changes: Iterable[Tracked], rejected: Collection[str]) -> list[Note]:
    """The exact edits that reject those changes. A change's first has the change's own id."""
    return [
        Note(
            id=f"{change.id}.{index}" if index else change.id,
            comment=f"Rejected a change by {change.author}: {change.comment}",
            replacement=part.before,
            category="restore",
            author=change.author,
            own=True,
        ).at(part.span, draft)
        for change in changes
        if change.id in rejected
        for index, part in enumerate(change.parts)
    ]


def brought(draft: str, returned: Returned | None) -> list[Note]:
    """The exact edits that make the draft what came back."""
    if returned is None:
        return []
    return [
        Note(
            id=f"{returned.file}.{index}",
            comment=f"Came back in {returned.name}, to be accepted or rejected",
            replacement=arrival.edit.text,
            category="restore",
            author=arrival.author,
            own=True,
        ).at(arrival.edit.span, draft)
        for index, arrival in enumerate(returned.arrivals)
    ]


def held(draft: str, changes: Iterable[Tracked]) -> list[Span]:
    """Return what no model may rewrite: the words that they put in, and those beside a deletion."""
    spans = (part.span for change in changes for part in change.parts)
    return merge(span if span.of(draft) else hull(_neighbours(draft, span.start)) for span in spans)


def _neighbours(draft: str, at: int) -> tuple[Span, Span]:
    before = _LAST_WORD.search(draft, max(at - _REACH, 0), at)
    after = _FIRST_WORD.match(draft, at, at + _REACH)
    return Span(before.start() if before else at, at), Span(at, after.end() if after else at)


def carried(
    changes: Sequence[Tracked], accepted: Iterable[str], rejected: Collection[str], moved: Following
) -> Iterator[Tracked]:
    """The undecided changes, in the next draft. None is dropped, whatever became of its words."""
    by_word, decided = _by_word(moved), {*accepted, *rejected}
    #: By place: how much comes back there from deletions that stood after the one in hand.
    restored: dict[int, int] = {}
    following = []
    for change in reversed(changes):
        if change.id in rejected:
            for part in change.parts:
                if part.start == part.end:
                    restored[part.start] = restored.get(part.start, 0) + len(part.before)
        elif change.id not in decided:
            parts = (_followed(part, moved, by_word, restored) for part in change.parts)
            following.append(change.but(parts=tuple(sorted(parts, key=lambda part: part.span))))
    return reversed(following)


def _by_word(moved: Following) -> Splice:
    return Splice(
        edit.shift(change.start)
        for change in moved.changes
        for edit in edits(change.before, change.after, readable=False)
    )


def _followed(part: Part, moved: Following, by_word: Splice, restored: dict[int, int]) -> Part:
    if found := _intact(part.span, moved):
        found = found.shift(-restored.get(part.start, 0)) if part.start == part.end else found
        return part.but(start=found.start, end=found.end)
    # An edit that runs past its ends becomes part of it, so that rejecting leaves whole words.
    grown = hull([part.span, *(by_word.edits[index].span for index in by_word.hits(part.span))])
    before = moved.old[grown.start : part.start] + part.before + moved.old[part.end : grown.end]
    start, end = by_word.stretch(part.span)
    return part.but(start=start, end=end, before=before)


def _intact(span: Span, moved: Following) -> Span | None:
    """Follow a span whose words, or for a deletion those around it, were kept or moved."""
    if span.start < span.end or not moved.splice.hits(span):
        return moved.span(span)
    around = hull(_neighbours(moved.old, span.start))
    found = moved.span(around)
    return found and span.shift(found.start - around.start)


def carried_notes(notes: Iterable[Note], moved: Following) -> Iterator[Note]:
    """Carry notes into the next draft. A query outlives its words, and stays where they were."""
    for note in notes:
        found = next(moved.notes([note]), None)
        if found is None and note.query and note.span:
            found = note.at(moved.splice.stretch(note.span), moved.new)
        if found:
            yield found
