"""The outlines of two drafts, with what became of each paragraph."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..text.forms import Form
from ..text.spans import Span, overlapping
from ..text.structure import Block, Structure
from ..text.words import count_words, shorten
from .rows import Row

#: Characters of a paragraph's opening.
OPENING = 70


def words_in(read: Structure, block: Block) -> int:
    """Count a block's words as a reader sees them."""
    return 0 if block.kind == "markup" else count_words(read.shown(block.body))


def outlines(
    before: str, after: str, aligned: Sequence[Row], form: Form
) -> list[list[dict[str, Any]]] | None:
    """Return both drafts' outlines, or None if no paragraph was moved, cut, added or joined."""
    if form.is_code:
        return None
    old = _outline(form.read(before), aligned, "delete", "cut")
    new = _outline(form.read(after), aligned, "insert", "added")
    in_place = all(entry["fate"] in ("same", "changed") for entry in (*old, *new))
    return None if in_place and len(old) == len(new) else [old, new]


def _outline(
    read: Structure, aligned: Sequence[Row], kind: str, whole: str
) -> list[dict[str, Any]]:
    """`kind` is that of the ops which only this draft has, and `whole` a block made of them."""
    side = "old" if kind == "delete" else "new"
    marked = [
        (place, "moved" if op.moved else whole)
        for row in aligned
        for op, place in zip(row.ops, row.places, strict=True)
        if op.kind == kind
    ]
    places = [place for place, _ in marked]
    changed = [getattr(row, side) for row in aligned if row.changed]

    def fate(body: Span) -> str:
        sizes: Counter[str] = Counter()
        for place, name in (marked[index] for index in overlapping(places, body)):
            sizes[name] += _size(read, place.clip(body))
        size = _size(read, body)
        if 2 * sizes["moved"] > size:
            return "moved"
        if size and sizes[whole] == size:
            return whole
        return "changed" if overlapping(changed, body) else "same"

    return [
        {
            "opening": shorten(read.shown(block.body), OPENING),
            "words": words_in(read, block),
            "heading": block.kind == "heading",
            "fate": fate(block.body),
        }
        for block in read.blocks
        if block.kind != "markup" and block.body.of(read.text).strip()
    ]


def _size(read: Structure, span: Span) -> int:
    """Count its letters and digits, since a diff may match a full stop with any other."""
    return sum(map(str.isalnum, span.of(read.text)))
