"""Sentences, as spans of the source."""

import re

from .blocks import Block, sections
from .forms import PROSE, Form
from .spans import Span

widen = PROSE.widen


def sentences_of(text: str, block: Block, form: Form = PROSE) -> list[Span]:
    return form.read(text).sentences_of(block)


def sentences(text: str, form: Form = PROSE) -> tuple[Span, ...]:
    return form.read(text).sentences


def _lines(text: str, block: Block) -> list[Span]:
    return [Span(*line.span()) for line in re.compile(".+").finditer(text, *block.span)]


def pieces(text: str, block: Block, size: int, form: Form = PROSE) -> list[Span]:
    """The block whole or, when it is longer than `size` characters, in runs of sentences."""
    if block.span.end - block.span.start <= size:
        return [block.span]
    units = _lines(text, block) if block.kind == "source" else sentences_of(text, block, form)
    parts = (
        Span(start, min(start + size, sentence.end))
        for sentence in units
        for start in range(sentence.start, sentence.end, size)
    )
    return [Span(run[0].start, run[-1].end) for run in sections(text, parts, size)]
