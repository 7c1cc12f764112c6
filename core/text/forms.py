"""The forms a draft takes. Prose has sentences and wraps; code has lines, and keeps its spaces."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .blocks import Block, blocks, flow, markup
from .conform import conform
from .sentences import widen
from .spans import Span, overlapping


class Form(NamedTuple):
    blocks: Callable[[str], tuple[Block, ...]]
    #: The text as a reader or a model should see it, with the same offsets.
    flow: Callable[[str], str]
    #: A span grown to what can be rewritten on its own.
    widen: Callable[[str, Span], Span]
    conform: Callable[[str, str], str]
    #: What a prose edit must leave as it is.
    markup: Callable[[str, Span], list[Span]]

    def blocks_in(self, text: str, focus: Sequence[Span]) -> tuple[Block, ...]:
        """All of them when `focus` is empty."""
        return tuple(b for b in self.blocks(text) if not focus or overlapping(focus, b.span))


def _chunks(text: str) -> tuple[Block, ...]:
    spans = (Span(*match.span()) for match in re.finditer(r"(?m)^.*\S.*(?:\n.*\S.*)*", text))
    return tuple(Block("source", span, span) for span in spans)


def _whole_lines(text: str, span: Span) -> Span:
    end = text.find("\n", max(span.start, span.end - 1))
    return Span(text.rfind("\n", 0, span.start) + 1, len(text) if end < 0 else end)


PROSE = Form(blocks, flow, widen, conform, markup)
CODE = Form(_chunks, str, _whole_lines, lambda _, retyped: retyped, lambda *_: [])
