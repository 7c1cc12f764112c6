"""Collecting what a reader finds, in any order, into a `Structure`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from ..spans import Span, subtract
from ..structure import Block, Mark, MarkKind, Pair, PairKind, Structure, is_hard_wrapped
from ..words import ADDRESS, LONG_LINE

#: Template tags, as Jinja, Liquid, Hugo and mail merges write them. Any format may hold them.
TEMPLATE = r"\{\{[^\0]{0,600}?\}\}\}?|\{%[^\0]{0,600}?%\}"

_ANYWHERE = re.compile(rf"(?P<tag>{TEMPLATE})|{ADDRESS.pattern}")
_MAY_BE_ANYWHERE = re.compile(r"[{@]|://|www\.")
_CHUNK = re.compile(r"(?m)^[^\S\n]*\S.*(?:\n[^\S\n]*\S.*)*")
_LINE = re.compile(r"(?m)^[^\S\n]*\S(?:.*\S)?")
_CODE_SIGNS = re.compile(r"[{}=<>|\\$]|\w[(\[]|[^\W_]_\w|\s--?[a-z]|^\s*(?:#|//)", re.M)
_SENTENCES = re.compile(
    r"""\s*["“‘'«(\[*_—–-]*[^\W\d_a-z].*[.!?…:,;—。！？-]["”’'»)\]*_]*\s*""", re.S
)

_Placed = TypeVar("_Placed", Block, Mark)


class Builder:
    def __init__(self, text: str) -> None:
        self.text = text
        self.blocks: list[Block] = []
        self.marks: list[Mark] = []
        self.pairs: list[Pair] = []
        self.strays: list[Span] = []

    def mark(self, kind: MarkKind, span: Span, reads: str = "") -> None:
        self.marks.append(Mark(span, kind, reads))

    def pair(self, kind: PairKind, open: Span, close: Span, target: str = "") -> None:
        """Add a pair of signs. Those of a "block" stand outside the words, and so need no marks."""
        self.pairs.append(Pair(open, close, kind, target))
        if kind != "block":
            self.marks += [Mark(open, "sign"), Mark(close, "sign")]
        if kind == "code":
            self.mark("code", Span(open.end, close.start))

    def enclose(self, kind: PairKind, whole: Span, inner: Span, target: str = "") -> None:
        """Add a pair, made of what lies on either side of `inner`."""
        self.pair(kind, Span(whole.start, inner.start), Span(inner.end, whole.end), target)

    def finish(self, passages: Iterable[Block] | None = None) -> Structure:
        """Return the structure.

        What lies in no block is markup. Of two marks that overlap, the outer one counts.
        """
        text, blocks = self.text, _apart(self.blocks)
        rest = subtract([Span(0, len(text))], (block.span for block in blocks))
        spans = (span.strip(text) for gap in rest for span in chunks(text, gap))
        blocks = _apart([*blocks, *(Block("markup", span, span) for span in spans)])
        read = tuple(_passages(blocks) if passages is None else passages)
        marks = _apart(self.marks)
        for gap in subtract((passage.body for passage in read), (mark.span for mark in marks)):
            if _MAY_BE_ANYWHERE.search(text, *gap):
                for found in _ANYWHERE.finditer(text, *gap):
                    marks.append(Mark(Span(*found.span()), "tag" if found["tag"] else "address"))
        pairs = (p for p in self.pairs if p.open.start < p.open.end <= p.close.start < p.close.end)
        return Structure(
            text, tuple(blocks), read, tuple(sorted(marks)), tuple(pairs), tuple(self.strays)
        )


def _apart(found: Sequence[_Placed]) -> list[_Placed]:
    kept: list[_Placed] = []
    for one in sorted(found, key=lambda one: (one.span.start, -one.span.end)):
        if one.span.start < one.span.end and (not kept or kept[-1].span.end <= one.span.start):
            kept.append(one)
    return kept


def _passages(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.kind == "table":
            yield from (Block("table", cell, cell) for row in block.rows for cell in row)
        elif block.is_read:
            yield block


def chunks(text: str, within: Span) -> list[Span]:
    """The runs of lines between blank lines, each with the indent of its first."""
    return [_trimmed(found, within.start) for found in _CHUNK.finditer(within.of(text))]


def lines(text: str, within: Span) -> list[Span]:
    """Those that are not blank, each with its indent."""
    return [_trimmed(found, within.start) for found in _LINE.finditer(within.of(text))]


def _trimmed(found: re.Match[str], offset: int) -> Span:
    return Span(found.start(), found.start() + len(found[0].rstrip())).shift(offset)


def typed_paragraphs(text: str, chunk: Span) -> list[Span]:
    """Split a run of lines into paragraphs if they are too long to be wraps, or are indented."""
    each = lines(text, chunk)
    wrapped = is_hard_wrapped(chunk.of(text))
    if not wrapped and any(line.end - line.start >= LONG_LINE for line in each):
        return each
    if not text[chunk.start].isspace():
        return [chunk]
    starts = [
        index
        for index, (before, line) in enumerate(pairwise(each), 1)
        if text[line.start].isspace()
        and _ends_a_sentence(before.of(text))
        and (text[line.start] == "\t" or not text[before.start].isspace())
    ]
    bounds = pairwise([0, *starts, len(each)])
    return [Span(each[first].start, each[last - 1].end) for first, last in bounds]


def _ends_a_sentence(line: str) -> bool:
    return line.rstrip("\"”’')_*").endswith((".", "!", "?", "…", ":", "—", "--"))


def reads_as_prose(indented: str) -> bool:
    """Whether indented lines are a typist's paragraph or verse, though markup says code."""
    if _CODE_SIGNS.search(indented):
        return False
    verse = [line.lstrip()[0] for line in indented.splitlines() if line.strip()]
    shouts = any(map(str.isupper, indented.split()[:1])) and indented.rstrip().endswith(";")
    sentences = _SENTENCES.fullmatch(indented) and not shouts
    return bool(sentences) or (len(indented.split()) >= 4 and all(map(str.isupper, verse)))
