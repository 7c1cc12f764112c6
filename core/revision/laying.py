"""The edits that put accepted fixes into the working text."""

from collections.abc import Sequence
from itertools import pairwise

from ..editorial.notes import Note
from ..text.forms import Form
from ..text.spans import Span, merge, surroundings
from ..text.splice import Edit
from .revise import fitted


def as_laid(
    text: str, notes: Sequence[Note], protected: Sequence[Span], form: Form
) -> dict[str, Edit]:
    """Return the edit that each note's fix becomes when it is put into the text.

    By id, in the order of the text. Each leaves the markup whole, and no double space.
    """
    laid: dict[str, Edit] = {}
    for part in merge(surroundings(text, note.edit.span) for note in notes if note.edit):
        inside = [
            note.but(**note.edit.span.shift(-part.start)._asdict())
            for note in notes
            if note.edit and part.covers(note.edit.span)
        ]
        held = [span.shift(-part.start) for span in protected]
        for note in fitted(part.of(text), inside, held, form):
            if note.edit:
                laid[note.id] = note.edit.shift(part.start)
    ordered = sorted(laid.items(), key=lambda pair: pair[1].span)
    apart = [ordered[0], *(b for a, b in pairwise(ordered) if a[1].end <= b[1].start)]
    taken = [*protected, *(edit.span for _, edit in apart)]
    restores = {note.id for note in notes if note.category == "restore"}
    for index, (id, edit) in enumerate(apart):
        if not form.is_code and id not in restores:
            apart[index] = id, _closed_up(text, edit, taken)
    return dict(apart)


def _closed_up(text: str, edit: Edit, taken: Sequence[Span]) -> Edit:
    """Widen a cut to the space that it would leave over."""
    before, after = text[max(0, edit.start - 1) : edit.start], text[edit.end : edit.end + 1]
    if edit.text or edit.start == edit.end:
        return edit
    if before == " " and after in " \n.,;:!?)":
        space = Span(edit.start - 1, edit.start)
    elif after == " " and before in "\n(":
        space = Span(edit.end, edit.end + 1)
    else:
        return edit
    if any(other != edit.span and other.touches(space) for other in taken):
        return edit
    return Edit(min(edit.start, space.start), max(edit.end, space.end), "")
