"""How a text is laid out as a page: spans of the source, with no character replaced."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..text.forms import Form
from ..text.spans import Span, hull, merge
from ..text.structure import Block, Structure
from ..text.touched import Touched
from .restructuring import words_in

#: Characters on either side of an edit that are read again with it, and then to a block's end.
REACH = 5000

#: A start, an end, and a kind with its particulars.
Item = tuple[int, int, tuple[str | int | bool, ...]]


class Layout(NamedTuple):
    #: Kind, level, whether it is wrapped, and its words. In order.
    blocks: list[Item]
    #: Kind, what it reads as, and a link's address.
    styles: list[Item]


def layout(read: Structure, form: Form, offset: int = 0) -> Layout:
    blocks: list[Item] = []
    styles: list[Item] = []
    for block in read.blocks:
        wrapped = (block.is_prose and form.format == "html") or read.is_wrapped(block)
        what = block.kind, block.level, wrapped, words_in(read, block)
        blocks.append((*block.span.shift(offset), what))
        if block.is_read and not form.is_code:
            found = _styles(read, block)
            styles += [(*at.shift(offset), style) for at, style in found if at.start < at.end]
    return Layout(blocks, styles)


def _styles(read: Structure, block: Block) -> Iterator[tuple[Span, tuple[str, str, str]]]:
    marker = Span(block.span.start, block.body.start)
    yield marker, ("marker", _marker(marker.of(read.text), block), "")
    yield Span(block.body.end, block.span.end), ("sign", "", "")
    for mark in read.marks_in(block.body):
        if mark.kind == "note":
            yield mark.span, ("note", mark.span.of(read.text).strip("[^]"), "")
        elif mark.kind in ("sign", "underline", "rule"):
            yield mark.span, ("sign", mark.reads, "")
        else:
            yield mark.span, ("code", "", "")
    for pair in read.pairs_in(block.body):
        if pair.kind in ("strong", "em", "link"):
            yield Span(pair.open.end, pair.close.start), (pair.kind, "", pair.target)
    yield from ((cell, ("cell", "", "")) for row in block.rows for cell in row)


def _marker(source: str, block: Block) -> str:
    if block.footnote:
        return block.footnote.label
    if block.kind != "item" or not (words := source.split()):
        return ""
    return words[-1] if words[-1][0].isdigit() else "•"


def edited(old: Layout, touched: Touched, text: str, form: Form) -> Layout:
    """The layout of `text`, which those edits made. A book is not read again for a word."""
    if not touched.spans:
        return old
    blocks, styles = (_shifted(items, touched) for items in old)
    for window in merge(_window(blocks, span, len(text)) for span in touched.spans):
        new = layout(form.parse(window.of(text)), form, window.start)
        first = bisect_left(blocks, window.start, key=lambda block: block[0])
        last = bisect_left(blocks, window.end, key=lambda block: block[0])
        whole = window == (0, len(text))
        if not (whole or set(blocks[first:last]) <= set(new.blocks)):
            return layout(form.parse(text), form)  # a fence was opened, say, and runs on
        blocks[first:last] = new.blocks
        styles = [s for s in styles if not window.start <= s[0] < window.end] + new.styles
    return Layout(blocks, styles)


def _shifted(items: Sequence[Item], touched: Touched) -> list[Item]:
    return [
        (start + by, end + by, what)
        for start, end, what in items
        if (by := touched.shift(start, end)) is not None
    ]


def _window(blocks: Sequence[Item], span: Span, size: int) -> Span:
    """Widen a span to run from a block that no list holds to the end of one, both untouched."""
    first = bisect_right(blocks, span.start - REACH, key=lambda block: block[0]) - 1
    while first >= 0 and blocks[first][2][:2] != ("paragraph", 0):
        first -= 1
    last = bisect_left(blocks, span.end + REACH, key=lambda block: block[0])
    ends = Span(
        blocks[first][0] if first > 0 else 0, blocks[last][1] if last < len(blocks) else size
    )
    return hull([span, ends])
