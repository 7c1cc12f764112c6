"""Paragraphs or sentences numbered, so that a model can point at them."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from .forms import PROSE, Form
from .spans import Span
from .splice import Edit, Splice


def numbered(draft: str, paragraphs: Iterable[Span], form: Form = PROSE) -> str:
    text = form.flow(draft)
    body = "\n\n".join(f"[{n}] {span.of(text)}" for n, span in enumerate(paragraphs, 1))
    return f"<text>\n{body}\n</text>"


def units(draft: str, paragraphs: Iterable[Span], form: Form = PROSE) -> list[Span]:
    """Return what `by_sentence` numbers: sentences of prose, and any other block whole."""
    read, found = form.read(draft), []
    for paragraph in paragraphs:
        for block in read.blocks_in(paragraph):
            spans = read.sentences_of(block) if block.is_prose else [block.span]
            found += [span.clip(paragraph) for span in spans if span.overlaps(paragraph)]
    return found


def by_sentence(draft: str, paragraphs: Sequence[Span], form: Form = PROSE) -> str:
    """Return the paragraphs with a number before each sentence."""
    text, starts = form.flow(draft), [span.start for span in units(draft, paragraphs, form)]
    parts = []
    for paragraph in paragraphs:
        inside = range(bisect_left(starts, paragraph.start), bisect_left(starts, paragraph.end))
        numbers = (Edit(starts[n], starts[n], f"[{n + 1}] ") for n in inside)
        parts.append(Splice(e.shift(-paragraph.start) for e in numbers).apply(paragraph.of(text)))
    body = "\n\n".join(parts)
    return f"<text>\n{body}\n</text>"
