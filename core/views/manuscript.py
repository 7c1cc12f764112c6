"""How a draft is laid out on the desk: spans of the source, with no character replaced."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ..text.blocks import Block, is_hard_wrapped, verbatim
from ..text.chapters import chapters
from ..text.forms import Form
from ..text.spans import Span

#: Characters shown at once. A book is paged, so that the desk stays quick.
PAGE = 75_000

# Marks count only at the edges of words, so 5*3*2 and parts_list_v2 stay as they are, and
# __this__ is far more often a name than bold.
_EMPHASIS = [
    (re.compile(r"(?<![\w*])(\*\*)(?=\S)(?:(?!\*\*).){1,600}?(?<=\S)\1(?![\w*])", re.S), "strong"),
    (re.compile(r"(?<![\w*])(\*)(?=[^\s*])[^*]{1,600}(?<=\S)\1(?![\w*])"), "em"),
    (re.compile(r"(?<!\w)(_)(?=[^\s_])[^_]{1,600}(?<=\S)\1(?!\w)"), "em"),
]
_LINK_TEXT = re.compile(r"(?<!!)\[[^\[\]]{1,300}\](?=\()")
_PIPE = re.compile(r"(?<!\\)\|")

Style = tuple[int, int, str]


def manuscript(draft: str, form: Form) -> dict[str, Any]:
    parts, starts = form.blocks(draft), [0]
    for block in parts:
        if block.span.start - starts[-1] > (PAGE * 0.8 if block.kind == "heading" else PAGE):
            starts.append(block.span.start)
    return {
        "blocks": [_block(draft, block) for block in parts],
        "pages": [*starts, len(draft)],
        "chapters": [{"title": title, **span._asdict()} for title, span in chapters(draft)],
    }


def _block(draft: str, block: Block) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "kind": block.kind,
        "start": block.span.start,
        "end": block.span.end,
        "body": block.body.start,
        "level": block.level,
        "wrapped": block.is_prose and is_hard_wrapped(block.span.of(draft)),
        "styles": [] if block.kind in ("code", "source") else list(_styles(draft, block)),
    }
    if block.kind == "table":
        header, _, *rows = _lines(draft, block.span)
        shown["rows"] = [_cells(draft, line) for line in (header, *rows)]
    return shown


def _styles(draft: str, block: Block) -> Iterator[Style]:
    literal = verbatim(draft, block.body)
    for span in literal:
        if draft[span.start] == "`":
            yield *span, "code"
        elif draft[span.start] in "([":
            yield *span, "sign"
    for match in _LINK_TEXT.finditer(draft, *block.body):
        yield match.start() + 1, match.end() - 1, "link"
        yield from _signs(match, 1)
    for pattern, name in _EMPHASIS:
        for match in pattern.finditer(draft, *block.body):
            edges = [Span(match.start(), match.start() + 1), Span(match.end() - 1, match.end())]
            if not any(span.covers(edge) for span in literal for edge in edges):
                yield *match.span(), name
                yield from _signs(match, len(match[1]))
    if block.kind == "quote":
        for match in re.compile(r"(?<=\n)[ >]+").finditer(draft, *block.body):
            yield *match.span(), "sign"


def _signs(match: re.Match[str], width: int) -> Iterator[Style]:
    yield match.start(), match.start() + width, "sign"
    yield match.end() - width, match.end(), "sign"


def _lines(draft: str, span: Span) -> list[Span]:
    return [Span(*line.span()).strip(draft) for line in re.compile(".+").finditer(draft, *span)]


def _cells(draft: str, line: Span) -> list[Span]:
    pipes = sorted({line.start - 1, *(m.start() for m in _PIPE.finditer(draft, *line)), line.end})
    cells = [Span(a + 1, b) for a, b in pairwise(pipes)]
    inner = [c for c in cells if c.start < c.end or line.start < c.start < line.end]
    return [cell.strip(draft) for cell in inner]
