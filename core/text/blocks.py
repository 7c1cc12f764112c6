"""A draft's blocks, and runs of them. Where no form is given, the draft is Markdown."""

from collections.abc import Iterable

from .forms import PROSE
from .spans import Span, merge
from .structure import Block as Block
from .structure import Kind as Kind
from .structure import is_hard_wrapped as is_hard_wrapped

blocks, flow, markup = PROSE.blocks, PROSE.flow, PROSE.markup


def verbatim(text: str, within: Span) -> list[Span]:
    """Find inline code, link targets, addresses, footnote marks and tags."""
    read = PROSE.read(text)
    rules = {mark.span for mark in read.marks_in(within) if mark.kind == "rule"}
    apart = rules | {block.span for block in read.blocks_in(within) if not block.is_read}
    return merge(span for span in markup(text, within) if span not in apart)


def sections(text: str, within: Iterable[Span], size: int) -> list[list[Span]]:
    """Group spans in runs of about `size` characters. A heading starts one when it can."""
    runs: list[list[Span]] = []
    length = 0
    for span in within:
        room = size // 2 if text.startswith("#", span.start) else size
        if not runs or length + span.end - span.start > room:
            runs.append([])
            length = 0
        runs[-1].append(span)
        length += span.end - span.start
    return runs
