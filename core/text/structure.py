"""Which characters of a draft are prose, which markup and which code, whatever its format."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import regex
from sentencex import get_sentence_boundaries

from .spans import Span, overlapping
from .splice import Edit, Splice
from .words import LONG_LINE

#: "code" is left alone, and "markup" also shows nothing to a reader. "source" is a part of a
#: draft that is itself a program.
Kind = Literal["paragraph", "heading", "item", "quote", "table", "code", "markup", "source"]
MarkKind = Literal[
    "sign", "underline", "comment", "note",  # a sentence reads on past these
    "rule", "code", "math", "citation", "reference", "address", "tag", "command",
]  # fmt: skip
PairKind = Literal["strong", "em", "link", "code", "group", "block"]

#: Stands in prose for code, math or anything else that is part of a sentence and not words.
OBJECT = "\ufffc"
_SILENT = ("sign", "underline", "comment", "note")
_COMPOSABLE = regex.compile(r"\p{L}\p{M}+|[\xad\u200b\u2060\ufeff]")
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")
#: Everyday words that the sentence splitter takes for abbreviations, where a sentence follows.
_NOT_ABBREVIATED = re.compile(
    r"\b(?:me|no|[Mm]ay|art|ill|fed|miss|arc|ore|OK)(?=\. +[“\"‘']?[A-Z](?![A-Z.]))"
)


class Item(NamedTuple):
    """The list that a paragraph opens an item of."""

    #: Where the list starts in the draft.
    list: int
    #: Its first number; None for bullets.
    first: int | None = None


class Footnote(NamedTuple):
    label: str
    #: Where its definition starts in the draft.
    start: int


class Block(NamedTuple):
    kind: Kind
    span: Span
    #: The words, without the markers, tags or fences around them.
    body: Span
    #: A heading's rank, or a list item's depth.
    level: int = 0
    item: Item | None = None
    footnote: Footnote | None = None
    #: A table's cells.
    rows: tuple[tuple[Span, ...], ...] = ()
    #: Whether it is a further line of what its format takes for one paragraph.
    goes_on: bool = False

    @property
    def is_prose(self) -> bool:
        return self.kind in ("paragraph", "item", "quote")

    @property
    def is_read(self) -> bool:
        """Whether critics read it, and a model may be asked to rewrite it."""
        return self.kind not in ("code", "markup")


class Mark(NamedTuple):
    """Characters within a block that are not prose."""

    span: Span
    kind: MarkKind
    #: What a reader sees for a sign, as "&" for "&amp;".
    reads: str = ""

    @property
    def is_silent(self) -> bool:
        return self.kind in _SILENT


class Pair(NamedTuple):
    """Two signs that make no sense without each other."""

    open: Span
    close: Span
    kind: PairKind
    #: A link's address.
    target: str = ""

    @property
    def span(self) -> Span:
        return Span(self.open.start, self.close.end)


class Prose(NamedTuple):
    """A stretch of a draft as a reader sees it: on one line, with its accents composed."""

    text: str
    start: int
    #: From `text` to the stretch.
    back: Splice

    def source(self, span: Span) -> Span:
        """Return where a part of `text` stands in the draft."""
        return self.back.stretch(span).shift(self.start)


@dataclass(frozen=True)
class Structure:
    text: str
    #: In order and apart. Only white space lies outside them.
    blocks: tuple[Block, ...]
    #: What the rules read: blocks of words, a table's cells, a program's comments.
    passages: tuple[Block, ...]
    #: In order and apart.
    marks: tuple[Mark, ...] = ()
    pairs: tuple[Pair, ...] = ()
    #: Signs that lack their partner.
    strays: tuple[Span, ...] = ()

    @cached_property
    def _spans(self) -> tuple[list[Span], list[Span], list[Span]]:
        signs = [sign for sign, _ in self._signs]
        return [b.span for b in self.blocks], [m.span for m in self.marks], signs

    @cached_property
    def _signs(self) -> list[tuple[Span, Pair]]:
        return sorted((sign, pair) for pair in self.pairs for sign in (pair.open, pair.close))

    def blocks_in(self, span: Span) -> list[Block]:
        return [self.blocks[index] for index in overlapping(self._spans[0], span)]

    def block_before(self, at: int) -> Block | None:
        index = bisect_right(self._spans[0], at, key=lambda span: span.end)
        return self.blocks[index - 1] if index else None

    def marks_in(self, span: Span) -> list[Mark]:
        return [self.marks[index] for index in overlapping(self._spans[1], span)]

    def signs_in(self, span: Span) -> list[tuple[Span, Pair]]:
        """The opening and closing signs that `span` overlaps, each with its pair."""
        return [self._signs[index] for index in overlapping(self._spans[2], span)]

    def pairs_in(self, span: Span) -> list[Pair]:
        """Those with a sign in `span`."""
        return list(dict.fromkeys(pair for _, pair in self.signs_in(span)))

    def prose(self, span: Span) -> Prose:
        source = span.of(self.text)
        marks = [Edit(*at, _reading(mark)) for at, mark in self._within(span)]
        splice = Splice(marks)
        if not source.isascii():
            accents = (
                Edit(*found.span(), composed(found[0])) for found in _COMPOSABLE.finditer(source)
            )
            splice = Splice([*marks, *(edit for edit in accents if not splice.hits(edit.span))])
        text = re.sub(r"[^\S ]", " ", splice.apply(source))
        return Prose(text, span.start, splice.invert(source))

    def shown(self, span: Span) -> str:
        """Its words, code and math without their signs, as for a title."""
        signs = (Edit(*at, mark.reads) for at, mark in self._within(span) if mark.is_silent)
        return Splice(signs).apply(span.of(self.text))

    def _within(self, span: Span) -> Iterator[tuple[Span, Mark]]:
        """Each mark, with where it lies counting from the start of `span`."""
        for mark in self.marks_in(span):
            yield mark.span.clip(span).shift(-span.start), mark

    def sentences_of(self, block: Block) -> list[Span]:
        """Split a block into sentences.

        A table's cells and a heading count as such; code is one.
        """
        if block.is_prose:
            found = list(self._split(block.body))
        else:
            found = [cell for row in block.rows for cell in row] or [block.body]
        return [span for span in (s.strip(self.text) for s in found) if span.start < span.end]

    def _split(self, body: Span) -> Iterator[Span]:
        """Split prose into sentences.

        None ends inside a mark, and each has the signs that cling to it.
        """
        source = body.of(self.text)
        masks = (
            Edit(*at, (" " if mark.is_silent and not mark.reads else "X") * (at.end - at.start))
            for at, mark in self._within(body)
            if not mark.reads.isspace()
        )
        flat = re.sub(r"\s", " ", Splice(masks).apply(source))
        flat = _NOT_ABBREVIATED.sub(lambda word: "x" * len(word[0]), flat)
        start = 0
        for bounds in get_sentence_boundaries("en", flat)[:-1]:
            end = len(flat[: bounds["end_index"]].rstrip())
            while flat[end : end + 1] == " " and not source[end].isspace():
                marks = self.marks_in(Span(end, end + 1).shift(body.start))
                end = marks[0].span.clip(body).end - body.start
            if end > start:
                yield Span(start, end).shift(body.start)
                start = end
        yield Span(body.start + start, body.end)

    @cached_property
    def sentences(self) -> tuple[Span, ...]:
        return tuple(span for block in self.blocks for span in self.sentences_of(block))

    def is_wrapped(self, block: Block) -> bool:
        """Whether its line ends mean nothing. One that ends a comment always means something."""
        commented = any(mark.kind == "comment" for mark in self.marks_in(block.span))
        return block.is_prose and not commented and is_hard_wrapped(block.span.of(self.text))

    @cached_property
    def flow(self) -> str:
        """The text with hard wraps as spaces, character for character, so offsets still hold."""
        return Splice(
            Edit(*block.span, re.sub(r"[\r\n]", " ", block.span.of(self.text)))
            for block in self.blocks
            if block.kind != "quote" and self.is_wrapped(block)
        ).apply(self.text)


def _reading(mark: Mark) -> str:
    return mark.reads if mark.is_silent else OBJECT


def composed(text: str) -> str:
    """Join each accent to its letter, and drop soft hyphens and other invisible breaks."""
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def is_hard_wrapped(paragraph: str) -> bool:
    """Whether its line ends are a typewriter's, not a poet's."""
    lines = paragraph.split("\n")[:-1]
    full = [
        line
        for line in lines
        if 55 <= len(line) < LONG_LINE and not line.endswith(("  ", ".", "\\"))
    ]
    return bool(lines) and len(full) * 2 >= len(lines)
