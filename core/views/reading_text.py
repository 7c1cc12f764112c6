"""A Word file's draft without the Markdown that Stet holds it in, which its writer never typed."""

import re
from functools import lru_cache

from ..editorial.notes import Note
from ..text.forms import WORD, Form
from ..text.spans import Span, subtract, surroundings
from ..text.splice import Edit, Splice
from ..text.structure import Block, Mark, Structure

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", "[^]:")
_SIGNS = re.compile(r"[][*_~`#>|\\<&]|^\s*-", re.M)


def without_signs(read: Structure, span: Span) -> str:
    """The words in `span`. A sign that it begins or ends within counts where the sign begins."""
    signs = [(mark.span, _reading(read, mark)) for mark in read.marks_in(span)]
    signs += [_marker(read, block) for block in read.blocks_in(span)]
    made = (
        Edit(*sign.clip(span), text if span.start <= sign.start else "").shift(-span.start)
        for sign, text in signs
        if text is not None and sign.start < sign.end and sign.overlaps(span)
    )
    return Splice(made).apply(span.of(read.text))


def as_read(text: str, span: Span, form: Form, new: str | None = None) -> str:
    """The words in `span`, or `new` in their place, as the draft's writer would know them."""
    words = span.of(text) if new is None else new
    if form != WORD or not _SIGNS.search(words):
        return words
    around = surroundings(text, span, 0)
    start = span.start - around.start
    excerpt = text[around.start : span.start] + words + text[span.end : around.end]
    return _without_signs_in(excerpt, Span(start, start + len(words)))


@lru_cache(maxsize=1024)
def _without_signs_in(excerpt: str, span: Span) -> str:
    return without_signs(WORD.parse(excerpt), span)


def note_as_read(note: Note, text: str, form: Form) -> Note:
    """Return a note as it is shown, without a Word draft's Markdown.

    If its span in `text` no longer has its words, they are read by themselves.
    """
    if form != WORD:
        return note
    span = note.span
    if span is None or span.of(text) != note.quote:
        text, span = note.quote, Span(0, len(note.quote))
    fix = None if note.replacement is None else as_read(text, span, form, note.replacement)
    return note.but(quote=as_read(text, span, form), replacement=fix)


def _reading(read: Structure, mark: Mark) -> str | None:
    source = mark.span.of(read.text)
    if mark.kind == "rule":
        return "\n" if "\n" in source else "·" if _is_between_cells(read, mark.span) else ""
    if mark.kind == "note":
        return source.translate(_RAISED)
    return mark.reads if mark.kind == "sign" else None


def _is_between_cells(read: Structure, rule: Span) -> bool:
    return all(len(subtract([table.span], [rule])) == 2 for table in read.blocks_in(rule))


def _marker(read: Structure, block: Block) -> tuple[Span, str | None]:
    span = Span(block.span.start, block.body.start)
    source = span.of(read.text)
    if block.footnote:
        return span, source.translate(_RAISED)
    return span, source.replace("-", "•") if block.kind == "item" else ""
