"""Where a note stands in the working text, and whether it still applies there."""

from ..text.pieces import Anchor
from ..text.spans import Span, splits_word
from ..text.working import WorkingText
from .notes import Note
from .points import essence


def relocated(working: WorkingText, note: Note, anchor: Anchor | None = None) -> Note | None:
    """The note with its span in the working text. None if its words have been edited away.

    Without an `anchor`, its own span is in the draft.
    """
    if note.span is None:
        return note
    span, left = working.find(anchor or (note.span,))
    placed = note.at(span, working.text)
    if note.span.start == note.span.end:
        before = Span(note.span.start - 1, note.span.start)
        stands = anchor or note.own or before.start < 0 or working.find((before,)).left
        return placed if stands and not _is_overtaken(working, placed) else None
    if note.replacement is None:
        fixed = any(piece.made and piece.made.note for piece in working.pieces_in(span))
        worded = any(map(str.isalnum, placed.quote)) or placed.quote == note.quote
        return placed if (left or fixed) and worded else None
    if placed.quote == note.quote:
        return None if _is_overtaken(working, placed) else placed
    return None if anchor else _narrowed(working, note)


def _is_typed_at(working: WorkingText, span: Span) -> bool:
    around = Span(max(0, span.start - 1), min(len(working.text), span.end + 1))
    return any(
        piece.made and not piece.made.note and piece.size for piece in working.pieces_in(around)
    )


def _is_overtaken(working: WorkingText, note: Note) -> bool:
    """Whether typing beside a fix's words has made the fix already, or made another word."""
    if note.edit is None or not _is_typed_at(working, note.edit.span):
        return False
    (start, end, fix), text = note.edit, working.text
    if len(fix) > end - start and fix in text[max(0, end - len(fix)) : start + len(fix)]:
        return True
    return splits_word(text, note.edit.span) and text[start:end].isascii()


def _narrowed(working: WorkingText, note: Note) -> Note | None:
    """A fix outlives edits to words that it only quotes."""
    fix = essence(note)
    if fix is None or fix.span == note.span:
        return None
    around = Span(max(0, fix.start - 1), min(len(working.draft), fix.end + 1))
    span, left = working.find((around,))
    if span.of(working.text) != around.of(working.draft) or left < around.end - around.start:
        return None
    return note.at(fix.span.shift(span.start - around.start), working.text).but(
        replacement=fix.text
    )


def live_spans(working: WorkingText, anchor: Anchor) -> list[Span]:
    """Every stretch that holds some of an anchor's characters, as a protection needs."""
    return sorted(span for span, _ in working.index.find_all(anchor) if span.start < span.end)
