"""A Word file's draft without the Markdown that Stet holds it in, which its writer never typed."""

from ..text.spans import Span, subtract
from ..text.splice import Edit, Splice
from ..text.structure import Block, Mark, Structure

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", "[^]:")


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
