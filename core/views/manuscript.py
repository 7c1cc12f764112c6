"""How a draft is laid out on the desk: spans of the source, with no character replaced."""

from collections.abc import Iterator
from typing import Any

from ..text.chapters import chapters
from ..text.forms import Form
from ..text.spans import Span, subtract
from ..text.structure import Block, Structure

#: Characters shown at once. A book is paged, so that the desk stays quick.
PAGE = 75_000

Style = tuple[int, int, str]


def manuscript(draft: str, form: Form) -> dict[str, Any]:
    read, starts = form.read(draft), [0]
    for block in read.blocks:
        if block.span.start - starts[-1] > (PAGE * 0.8 if block.kind == "heading" else PAGE):
            starts.append(block.span.start)
    return {
        "blocks": [_block(read, block, form) for block in read.blocks],
        "pages": [*starts, len(draft)],
        "chapters": [{"title": title, **span._asdict()} for title, span in chapters(draft, form)],
    }


def _block(read: Structure, block: Block, form: Form) -> dict[str, Any]:
    # A short marker, such as "##" or "1.", hangs in the margin. A tag or a command stays in line.
    hangs = block.is_read and block.body.end == block.span.end and form.format != "latex"
    shown = Span(block.body.start if hangs else block.span.start, block.span.end)
    flows = block.is_prose and form.format == "html"
    return {
        "kind": block.kind,
        "start": block.span.start,
        "end": block.span.end,
        "body": shown.start,
        "level": block.level,
        "wrapped": flows or read.is_wrapped(block),
        "styles": list(_styles(read, block, shown)) if block.is_read and not form.is_code else [],
        **({"rows": block.rows} if block.rows else {}),
    }


def _styles(read: Structure, block: Block, shown: Span) -> Iterator[Style]:
    for span in subtract([shown], [block.body]):
        yield *span, "sign"
    pairs = read.pairs_in(block.body)
    code = [pair.span for pair in pairs if pair.kind == "code"]
    for mark in read.marks_in(block.body):
        if not any(map(mark.span.overlaps, code)):
            yield *mark.span, "code" if mark.kind in ("code", "math") else "sign"
    yield from ((*span, "code") for span in code)
    for pair in pairs:
        if pair.kind in ("strong", "em", "link"):
            yield pair.open.end, pair.close.start, pair.kind
