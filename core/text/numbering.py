"""Paragraphs numbered, so that a model can point at them."""

from collections.abc import Iterable

from .forms import PROSE, Form
from .spans import Span


def numbered(draft: str, paragraphs: Iterable[Span], form: Form = PROSE) -> str:
    text = form.flow(draft)
    body = "\n\n".join(f"[{n}] {span.of(text)}" for n, span in enumerate(paragraphs, 1))
    return f"<text>\n{body}\n</text>"
