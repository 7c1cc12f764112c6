"""Sentences, as spans of the source."""

import re
from functools import lru_cache

from sentencex import get_sentence_boundaries

from .blocks import Block, blocks, sections
from .spans import Span, overlapping

_CELL = re.compile(r"(?:\\\||[^|\n])+")


def sentences_of(text: str, block: Block) -> list[Span]:
    """A table's cells and a heading count as sentences; code is a single one."""
    if block.kind == "table":
        found = [Span(*cell.span()) for cell in _CELL.finditer(text, *block.span)]
    elif block.is_prose:
        flat = re.sub(r"\s", " ", block.body.of(text))
        found = [
            Span(bounds["start_index"], bounds["end_index"]).shift(block.body.start)
            for bounds in get_sentence_boundaries("en", flat)
        ]
    else:
        found = [block.body]
    return [span for span in (s.strip(text) for s in found) if span.start < span.end]


@lru_cache(maxsize=4)
def sentences(text: str) -> tuple[Span, ...]:
    return tuple(span for block in blocks(text) for span in sentences_of(text, block))


def widen(text: str, span: Span) -> Span:
    """`span` grown to whole sentences. A bare point takes the sentence that it ends or starts."""
    every = sentences(text)
    core = span.strip(text) if span.of(text).strip() else Span(span.start - 1, span.end + 1)
    hit = overlapping(every, core)
    if not hit:
        return span
    return Span(every[hit[0]].start, every[hit[-1]].end)


def _lines(text: str, block: Block) -> list[Span]:
    return [Span(*line.span()) for line in re.compile(".+").finditer(text, *block.span)]


def pieces(text: str, block: Block, size: int) -> list[Span]:
    """The block whole or, when it is longer than `size` characters, in runs of sentences."""
    if block.span.end - block.span.start <= size:
        return [block.span]
    parts = (
        Span(start, min(start + size, sentence.end))
        for sentence in (_lines if block.kind == "source" else sentences_of)(text, block)
        for start in range(sentence.start, sentence.end, size)
    )
    return [Span(run[0].start, run[-1].end) for run in sections(text, parts, size)]
