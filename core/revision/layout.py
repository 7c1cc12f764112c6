"""Inserting, deleting and moving whole paragraphs. Code does these, never the model."""

from collections.abc import Sequence

from ..editorial.rounds import Change
from ..text.cutting import removal
from ..text.spans import Span
from ..text.splice import Edit, Splice
from .plan import Step


def change(draft: str, edit: Edit, notes: Sequence[str], move: int | None = None) -> Change:
    return Change(
        start=edit.start,
        end=edit.end,
        before=edit.span.of(draft),
        after=edit.text,
        notes=tuple(dict.fromkeys(notes)),
        move=move,
    )


def inserted(draft: str, step: Step, text: str, others: Sequence[Change]) -> Change | None:
    """None if another change has taken the place."""
    edit = Edit(step.to, step.to, f"{text}\n\n" if step.first else f"\n\n{text}")
    if any(other.edit.span.overlaps(edit.span) for other in others):
        return None
    return change(draft, edit, [step.note.id])


def deleted(
    draft: str, step: Step, changes: list[Change], held: Sequence[Span]
) -> list[Change] | None:
    """`changes` and the deletion; None if the paragraph holds words that must stay."""
    # Words added at either end overlap nothing, and would be left hanging on a neighbour.
    if any(step.paragraph.covers(c.edit.span) and "\n\n" not in c.after for c in changes):
        return None
    span = removal(draft, step.paragraph, [*held, *(c.edit.span for c in changes)])
    return [*changes, change(draft, Edit(*span, ""), [step.note.id])] if span else None


def moved(
    draft: str, step: Step, changes: list[Change], held: Sequence[Span]
) -> list[Change] | None:
    """`changes` and the move. The paragraph takes its own changes with it."""
    source = step.paragraph
    inner = [c for c in changes if c.edit.span.overlaps(source) and source.covers(c.edit.span)]
    outer = [c for c in changes if c not in inner]
    staying = [span for span in held if not source.covers(span)]
    span = removal(draft, source, [*staying, *(c.edit.span for c in outer)])
    if span is None or span.touches(Span(step.to, step.to)):
        return None
    text = Splice(c.edit.shift(-source.start) for c in inner).apply(source.of(draft))
    arrival = inserted(draft, step, text, outer)
    if arrival is None or any(map(arrival.edit.span.overlaps, held)):
        return None
    notes = [step.note.id, *(id for c in inner for id in c.notes)]
    halves = Edit(*span, ""), arrival.edit
    doubts = tuple(dict.fromkeys(warning for c in inner for warning in c.warnings))
    return [*outer, *(change(draft, h, notes, source.start).but(warnings=doubts) for h in halves)]
