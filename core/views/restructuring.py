"""The outlines of two drafts, with what became of each paragraph."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..text.forms import Form
from ..text.spans import Span, overlapping
from ..text.structure import Block, Structure
from ..text.words import count_words, shorten, unwrap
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
    left, right = form.read(before), form.read(after)
    # However few of its words are left, a paragraph with another in its place was only changed.
    aligned = [row for row in aligned if row.changed and not _is_reworded(row, left, right)]
    old = _outline(left, right, _marked(aligned, "delete", "cut"))
    new = _outline(right, left, _marked(aligned, "insert", "added"))
    in_place = all(entry["fate"] in ("same", "changed") for entry in (*old, *new))
    return None if in_place and len(old) == len(new) else [old, new]


def _is_reworded(row: Row, old: Structure, new: Structure) -> bool:
    as_many = len(old.blocks_in(row.old)) == len(new.blocks_in(row.new))
    return as_many and not any(op.moved for op in row.ops)


def _marked(aligned: Sequence[Row], kind: str, fate: str) -> list[tuple[Span, str]]:
    """Return where the ops of that kind are, each with `fate` unless it is a move."""
    return [
        (place, "moved" if op.moved else fate)
        for row in aligned
        for op, place in zip(row.ops, row.places, strict=True)
        if op.kind == kind
    ]


def _outline(
    read: Structure, other: Structure, marked: Sequence[tuple[Span, str]]
) -> list[dict[str, Any]]:
    """`marked` holds the words that only this draft has in that place."""
    places = [place for place, _ in marked]
    theirs = {unwrap(block.body.of(other.text)) for block in other.blocks}

    def fate(body: Span) -> str:
        sizes: Counter[str] = Counter()
        for place, name in (marked[index] for index in overlapping(places, body)):
            sizes[name] += _size(read, place.clip(body))
        size = _size(read, body)
        if 2 * sizes["moved"] > size:
            return "moved"
        if size and sizes.total() == size:
            return sizes.most_common(1)[0][0]
        return "same" if unwrap(body.of(read.text)) in theirs else "changed"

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
