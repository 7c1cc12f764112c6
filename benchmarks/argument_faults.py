"""Published texts with one fault of argument planted in each.

The contradictions and repeats are the edited summaries of claims.jsonl: one that its annotators
found to reverse the source, and one that they found to agree with it, each put back into that
source. A stray is a paragraph of another text.
"""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from core.critics.argument import CONTRADICTION, FOCUS, REPETITION
from core.text.forms import PLAIN
from core.text.spans import Span
from core.text.words import count_words, unwrap

from .passages import Part, in_part, rows

REVERSALS = {"antonym_swap", "negation_insertion_removal"}


class Planted(NamedTuple):
    kind: str
    draft: str
    span: Span


def summaries(data: Path, part: Part) -> list[dict[str, Any]]:
    return in_part(rows(data / "claims.jsonl"), part)


def sound(data: Path, part: Part) -> list[str]:
    """The news reports and abstracts as they were published."""
    return [row["source"] for row in _articles(data, part)]


def planted(data: Path, part: Part) -> Iterator[Planted]:
    articles = _articles(data, part)
    for index, row in enumerate(articles):
        chance, text = random.Random(row["id"]), row["source"]
        single = [c for c in row["claims"] if len(PLAIN.parse(c["text"]).sentences) == 1]
        reversing = [c["text"] for c in single if not c["supported"] and REVERSALS & {*c["edits"]}]
        agreeing = [c["text"] for c in single if c["supported"] and c["text"] not in text]
        for kind, sentences in ((CONTRADICTION, reversing), (REPETITION, agreeing)):
            if sentences:
                end = chance.choice(_second_half(text, PLAIN.parse(text).sentences)).end
                yield _plant(kind, text, end, " ", sentences[0].strip())
        paragraphs = [block.span for block in PLAIN.parse(text).blocks]
        if len(paragraphs) > 2:
            other = articles[(index + 1) % len(articles)]["source"]
            long = [s for s in PLAIN.parse(other).sentences if count_words(s.of(other)) >= 20]
            stray = unwrap(chance.choice(long).of(other))
            yield _plant(FOCUS, text, chance.choice(paragraphs[1:]).end, "\n\n", stray)


def _articles(data: Path, part: Part) -> list[dict[str, Any]]:
    return [row for row in summaries(data, part) if not row["id"].startswith("ectsum")]


def _second_half(text: str, sentences: tuple[Span, ...]) -> list[Span]:
    return [span for span in sentences if span.end > len(text) / 2]


def _plant(kind: str, text: str, at: int, gap: str, words: str) -> Planted:
    span = Span(0, len(words)).shift(at + len(gap))
    return Planted(kind, text[:at] + gap + words + text[at:], span)
