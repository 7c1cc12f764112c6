"""The quality benchmark's sentences, split so that none is both tuned on and reported."""

import json
import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from core.text.blocks import blocks
from core.text.sentences import sentences_of
from core.text.spans import Span
from core.text.words import count_words

Part = Literal["tuning", "held-out", "all"]
Item = TypeVar("Item")


class Passage(NamedTuple):
    """A sentence in its paragraph: the rules and the guards both read around it."""

    draft: str
    span: Span
    references: tuple[str, ...] = ()


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def faulty(data: Path, part: Part) -> list[Passage]:
    return [
        Passage(row["text"], Span(0, len(row["text"])), tuple(row["references"]))
        for row in in_part(rows(data / "corrections.jsonl"), part)
    ]


def edited(data: Path, part: Part) -> list[Passage]:
    texts = [row["after"] for row in rows(data / "revisions.jsonl") if row["source"] == "lamp"]
    return _sentences(in_part(texts, part))


def novel(data: Path, part: Part) -> list[Passage]:
    book = (data / "texts" / "frankenstein-1818.txt").read_text("utf-8")
    paragraphs = [block.span.of(book) for block in blocks(book) if block.kind == "paragraph"]
    return _sentences(in_part(paragraphs, part))


def sample(passages: Sequence[Passage], size: int | None, seed: int) -> list[Passage]:
    """A larger sample with the same seed begins with the smaller one."""
    return random.Random(seed).sample(passages, len(passages))[:size]


def in_part(items: Sequence[Item], part: Part) -> list[Item]:
    """Every third text is for tuning, whatever the seed."""
    return [x for n, x in enumerate(items) if part == "all" or (n % 3 == 0) == (part == "tuning")]


def _sentences(texts: Iterable[str]) -> list[Passage]:
    """Of three words or more: the copy editor reads none shorter, and they would flatter it."""
    return [
        Passage(text, span)
        for text in texts
        for block in blocks(text)
        for span in sentences_of(text, block)
        if count_words(span.of(text)) >= 3
    ]
