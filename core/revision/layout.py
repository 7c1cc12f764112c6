"""Insertions, cuts and moves as changes. Code makes these, never the model."""

from collections.abc import Sequence

from ..editorial.proposals import Proposed
from ..editorial.rounds import Change
from ..text.forms import Form
from ..text.spans import Span
from ..text.splice import Edit, Splice
from .arranging import arrival, cuts, new_paragraph, whole_blocks


def change(draft: str, edit: Edit, notes: Sequence[str], move: int | None = None) -> Change:
    return Change(
        start=edit.start,
        end=edit.end,
        before=edit.span.of(draft),
        after=edit.text,
        notes=tuple(dict.fromkeys(notes)),
        move=move,
    )


def inserted(draft: str, to: int, text: str, form: Form, taken: Sequence[Span]) -> Edit | None:
    """Return a new paragraph's insertion. None if other changes have taken the place."""
    options = new_paragraph(draft, to, text, form)
    return next((edit for edit in options if not any(map(edit.span.overlaps, taken))), None)


def deleted(
    draft: str,
    spans: Sequence[tuple[Span, str]],
    changes: Sequence[Change],
    held: Sequence[Span],
    form: Form,
) -> list[Change]:
    """Return a cut for each span, by its note's id, unless it holds words that must stay."""
    taken = [*held, *(c.edit.span for c in changes)]
    # Words added at either end overlap nothing, and would be left hanging on a neighbour.
    hanging = [c.edit.span for c in changes if "\n\n" not in c.after]
    free: dict[Span, list[str]] = {}
    last = Span(0, 0)
    for span, id in sorted(spans, key=lambda one: (one[0].start, -one[0].end)):
        if free and last.covers(span):
            free[last].append(id)
        elif not any(map(span.overlaps, [*taken, last])) and not any(map(span.covers, hanging)):
            free[last := span] = [id]
    edits = cuts(draft, list(free), form, taken)
    return [change(draft, edit, ids) for edit, ids in zip(edits, free.values(), strict=True)]


def moved(
    draft: str, move: Proposed, id: str, changes: list[Change], held: Sequence[Span], form: Form
) -> list[Change] | None:
    """Return `changes` and the move, which takes along the changes that lie inside it."""
    source = whole_blocks(draft, move.span, form) or move.span.strip(draft)
    inner = [c for c in changes if c.edit.span.overlaps(source) and _is_within(draft, c, source)]
    outer = [c for c in changes if c not in inner]
    taken = [*(span for span in held if not source.covers(span)), *(c.edit.span for c in outer)]
    if any(map(source.overlaps, taken)) or any(c.move is not None for c in inner):
        return None
    [leaving] = cuts(draft, [source], form, taken)
    inside = (Edit(*c.edit.span.clip(source), c.after).shift(-source.start) for c in inner)
    words = Splice(inside).apply(source.of(draft)).strip()
    arriving = arrival(draft, move, form, [*taken, leaving.span], words) if words else None
    if arriving is None or leaving.text:
        return None
    notes = [id, *(id for c in inner for id in c.notes)]
    doubts = tuple(dict.fromkeys(warning for c in inner for warning in c.warnings))
    halves = (change(draft, half, notes, source.start) for half in (leaving, arriving))
    return [*outer, *(half.but(warnings=doubts) for half in halves)]


def _is_within(draft: str, change: Change, source: Span) -> bool:
    """Whether a change lies within `source`. A cut may have taken the white space beside it too."""
    span = change.edit.span
    return source.covers(span if change.after else span.strip(draft))
