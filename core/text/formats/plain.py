"""Plain text: paragraphs, and no markup at all."""

from ..spans import Span
from ..structure import Block, Structure
from .builder import Builder, chunks, typed_paragraphs


def read(text: str) -> Structure:
    built = Builder(text)
    for chunk in chunks(text, Span(0, len(text))):
        for span in typed_paragraphs(text, chunk):
            built.blocks.append(Block("paragraph", span, span.strip(text)))
    return built.finish()
