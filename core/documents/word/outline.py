"""A draft as Word would hold it: paragraphs of formatted characters, tables and notes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

#: Stands in a paragraph's text for the mark of a footnote or endnote.
NOTE_MARK = "\ufffc"

Kind = Literal["paragraph", "heading", "bullet", "number", "continuation", "quote", "code"]


class Shape(NamedTuple):
    kind: Kind = "paragraph"
    #: A heading's rank from 1, or a list item's depth from 0.
    level: int = 0


class Look(NamedTuple):
    """As much of a character's formatting as a draft shows."""

    bold: bool = False
    italic: bool = False
    code: bool = False
    link: str = ""
    #: The label of the note that this character is the mark of.
    note: str = ""


class Series(NamedTuple):
    """One numbered list."""

    line: int
    start: int


PLAIN = Look()


@dataclass(frozen=True, eq=False)
class Paragraph:
    shape: Shape
    text: str
    #: One look, and one offset in the draft, for each character.
    looks: list[Look]
    offsets: list[int]
    #: Where it begins in the draft, even when it is empty.
    start: int
    series: Series | None = None

    @property
    def end(self) -> int:
        return self.offsets[-1] + 1 if self.offsets else self.start


Cell: TypeAlias = list[Paragraph]
Row: TypeAlias = list[Cell]


@dataclass(frozen=True, eq=False)
class Table:
    #: All of one length. A cell has at least one paragraph.
    rows: list[Row]

    @property
    def start(self) -> int:
        return self.rows[0][0][0].start

    @property
    def end(self) -> int:
        return self.rows[-1][-1][-1].end


Block: TypeAlias = Paragraph | Table


class Outline(NamedTuple):
    body: list[Block]
    #: By label. Each note has exactly one mark in the body.
    notes: dict[str, list[Block]]

    def paragraphs(self) -> Iterator[Paragraph]:
        for blocks in [self.body, *self.notes.values()]:
            yield from paragraphs(blocks)


def paragraphs(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    for block in blocks:
        if isinstance(block, Table):
            yield from (paragraph for row in block.rows for cell in row for paragraph in cell)
        else:
            yield block


def note_marks(blocks: Iterable[Block]) -> Iterator[tuple[Paragraph, int]]:
    """Yield each footnote or endnote mark, as its paragraph and its index there."""
    for paragraph in paragraphs(blocks):
        if NOTE_MARK in paragraph.text:
            yield from ((paragraph, i) for i, look in enumerate(paragraph.looks) if look.note)
