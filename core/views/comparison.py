"""Two drafts side by side, with the reason for each change."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Any

from ..editorial.lineage import Traced, shared_rounds, trace
from ..editorial.rounds import Round
from ..text.forms import WORD, Form
from ..text.spans import Span
from ..text.splice import Edit, Splice
from .reading_text import note_as_read, without_signs
from .restructuring import outlines
from .rows import Row, rows


def comparison(
    old: Sequence[Round], new: Sequence[Round], form: Form, restored: Iterable[Edit] = ()
) -> dict[str, Any]:
    """Compare the last drafts of two histories, which begin at the same round.

    `restored` is shown as already done to `new`.
    """
    pending = Splice(restored)
    before, after = old[-1].draft, pending.apply(new[-1].draft)
    aligned, shared = rows(before, after, form), shared_rounds(old, new)
    reasons: list[list[dict[str, Any]]] = [[] for _ in aligned]
    common = new[shared - 1] if shared else None
    for traced in _standing(new[shared:], common) if aligned else ():
        change, side, span = traced.change, "new", pending.stretch(traced.span)
        follows = shared == len(old) and traced.round.number == old[-1].number + 1
        if follows and change.before.strip():
            side, span = "old", change.edit.span.strip(before)
        elif span.of(after).strip():
            span = span.strip(after)
        reasons[_row_of(aligned, side, span)].append(_reason(traced, undone=False))
    for traced in _standing(old[shared:], common) if aligned else ():
        reasons[_row_of(aligned, "old", traced.span)].append(_reason(traced, undone=True))
    return {
        "rows": [
            {"changed": row.changed, "reasons": why, **_shown(row, before, after, form)}
            for row, why in zip(aligned, reasons, strict=True)
        ],
        "outlines": outlines(before, after, aligned, form),
        "code": form.is_code,
        "words": [form.count_words(before), form.count_words(after)],
        "notDone": [
            {
                "comment": note.comment,
                "quote": note_as_read(note, before, form).quote,
                "why": round.origin.not_done[note.id],
            }
            for round in new[shared:]
            for note in round.origin.approved
            if note.id in round.origin.not_done
        ],
        "unreviewed": any(round.origin.unreviewed for round in new[shared:]),
    }


def _standing(rounds: Sequence[Round], after: Round | None) -> list[Traced]:
    return [traced for traced in trace(rounds, after) if not traced.undone]


def _shown(row: Row, before: str, after: str, form: Form) -> dict[str, Any]:
    """Describe a row for the screen. A draft from Word is shown without its Markdown."""
    if form != WORD:
        return {"ops": row.ops}
    old, new = form.read(before), form.read(after)
    ops = [
        op._replace(text=without_signs(new if op.kind == "insert" else old, span))
        for op, span in zip(row.ops, row.places, strict=True)
    ]
    ops = [op for op in ops if op.text]
    blocks = [*new.blocks_in(row.new), *old.blocks_in(row.old)]
    return {
        "ops": ops,
        "heading": any(block.kind == "heading" for block in blocks[:1]),
        "formatting": row.changed and all(op.kind == "equal" for op in ops),
    }


def _row_of(aligned: Sequence[Row], side: str, span: Span) -> int:
    """The first changed row that `span` touches; failing that, the row it lies in."""
    first = bisect_left(aligned, span.start, key=lambda row: getattr(row, side).end)
    touched = []
    for index in range(first, len(aligned)):
        if getattr(aligned[index], side).start > span.end:
            break
        touched.append(index)

    def fit(index: int) -> tuple[bool, bool]:
        inside = getattr(aligned[index], side).overlaps(span)
        return inside, aligned[index].changed

    return max(touched, key=fit, default=min(first, len(aligned) - 1))


def _reason(traced: Traced, *, undone: bool) -> dict[str, Any]:
    """Describe why a change was made. `undone` marks one that only the left-hand draft has."""
    change, number = traced.change, traced.round.number
    return {
        "id": traced.id,
        "round": number,
        "position": traced.position,
        "move": change.move,
        "notes": [
            note.model_dump(include={"category", "comment", "author"}) for note in traced.notes
        ],
        "warnings": change.warnings,
        "undone": undone,
        "by": traced.approvers,
        "outside": change.outside,
        "alteredIn": traced.altered_in,
        "restore": None if undone else traced.restore,
    }
