"""A Word document written out as Markdown, with the place in the XML of every character."""

from collections.abc import Iterator, Mapping
from itertools import count, filterfalse

from ...text.spans import Span
from .letters import Letter, Speller, markup
from .numbering import Counter, Item
from .ooxml import Element, P, Site, find, integer, tag, tags, value, within
from .package import Package, note_key
from .source_map import Piece
from .styles import Styles

_BLOCKS = tags("p tbl")
_MAX_COLUMNS = 63


class Transcript:
    def __init__(self, package: Package, labels: Mapping[str, str] | None = None) -> None:
        """Transcribe a document. Its notes keep any `labels` that an earlier transcript gave."""
        self.labels = dict(labels or {})
        self._free = filterfalse(set(self.labels.values()).__contains__, map(str, count(1)))
        self._package = package
        self._styles = Styles(package)
        self._counter = Counter(package, self._styles)
        self._chunks: list[str] = []
        self._length = 0
        #: The open list items, outermost first, each with the column where its words begin.
        self._items: list[tuple[Item, int]] = []
        self._uncited = package.notes()
        self._cited: dict[str, Element] = {}
        self._speller = Speller(self._styles, package.addresses(package.main), self._cite)
        self.pieces: list[Piece] = []
        for block in _blocks(package.body):
            if block.tag == P:
                self._paragraph(block)
            else:
                self._table(block)
        self._notes()
        self.text = "".join(self._chunks) + "\n"

    def _cite(self, mark: Element) -> str:
        note = self._uncited.pop(note_key(mark), None)
        if note is None:
            return ""
        kind, key = note_key(mark)
        name = f"{kind.rpartition('}')[2]} {key}"
        if name not in self.labels:
            self.labels[name] = next(self._free)
        self._cited[self.labels[name]] = note
        return self.labels[name]

    def _paragraph(self, paragraph: Element) -> None:
        rank, item = self._styles.rank(paragraph), self._counter.count(paragraph)
        letters = self._speller.letters(paragraph, one_line=bool(rank))
        if not letters:
            return
        if item and not rank:
            self._spell(letters, " " * self._open_item(item))
            return
        quote = "> " if self._styles.is_quote(paragraph) else ""
        self._open_block("#" * min(rank, 6) + " " if rank else quote)
        self._spell(letters, quote)

    def _open_item(self, item: Item) -> int:
        """Write its marker, and return the column where its words begin."""
        # Markdown lets a nested list follow its parent directly only if it counts from 1.
        if self._items and item.level > self._items[-1][0].level:
            tight = item.number in (None, 1)
        else:
            tight = any(earlier.list_id == item.list_id for earlier, _ in self._items)
        outer = [entry for entry in self._items if entry[0].level < item.level]
        marker = " " * (outer[-1][1] if outer else 0)
        marker += "- " if item.number is None else f"{item.number}. "
        self._open_block(marker, "\n" if tight else "\n\n")
        self._items = [*outer, (item, len(marker))]
        return len(marker)

    def _table(self, table: Element) -> None:
        rows = [cells for row in within(table, tag("tr")) if (cells := list(_cells(row)))]
        width = max(map(len, rows), default=0)
        for index, cells in enumerate(rows):
            self._open_block("|", "\n" if index else "\n\n")
            for cell in cells + [None] * (width - len(cells)):
                self._write(" ")
                if cell is not None:
                    self._flatten(cell, self._speller, "<br>", None)
                self._write(" |")
            if not index:
                self._write("\n|" + " --- |" * width)

    def _notes(self) -> None:
        spellers = {
            name: Speller(self._styles, self._package.addresses(name), lambda _: "")
            for name in self._package.stories()
        }
        for label, note in self._cited.items():
            self._open_block(f"[^{label}]: ")
            self._flatten(note, spellers[self._package.name_of(note)], "\n\n    ", "    ")

    def _flatten(self, holder: Element, speller: Speller, gap: str, indent: str | None) -> None:
        """Write every paragraph of a cell or note: without an indent, on one line."""
        found = list(_paragraphs(holder))
        spelt = [speller.letters(paragraph, one_line=indent is None) for paragraph in found]
        for index, letters in enumerate(filter(None, spelt)):
            self._write(gap if index else "")
            self._spell(letters, indent or "")
        covered = value(holder, "tcPr/vMerge") in ("", "continue")
        if found and not any(spelt) and not covered:
            self.pieces.append(Piece(Span(self._length, self._length), Site(found[0], 0)))

    def _spell(self, letters: list[Letter], indent: str) -> None:
        marks = markup(letters)
        for index, letter in enumerate(letters):
            if index in marks:
                self._write(marks[index])
            if letter.char == "\n":
                self._write("  ")
            self._record(letter)
            self._write(f"[^{letter.look.note}]" if letter.look.note else letter.char)
            if letter.char == "\n":
                self._write(indent)
        self._write(marks.get(len(letters), ""))

    def _record(self, letter: Letter) -> None:
        start, site = self._length, Site(letter.leaf, letter.offset)
        if self.pieces:
            span, first = self.pieces[-1]
            if span.end == start and site == (first.leaf, first.offset + start - span.start):
                start, site = span.start, self.pieces.pop().site
        self.pieces.append(Piece(Span(start, self._length + 1), site))

    def _open_block(self, marker: str, gap: str = "\n\n") -> None:
        self._items = []
        self._write(gap + marker if self._length else marker)

    def _write(self, text: str) -> None:
        self._chunks.append(text)
        self._length += len(text)


def _blocks(holder: Element) -> Iterator[Element]:
    """Yield paragraphs and tables. A text box's follow the paragraph that it is anchored to."""
    for block in within(holder, *_BLOCKS):
        yield block
        if block.tag == P:
            yield from _blocks(block)


def _paragraphs(holder: Element) -> Iterator[Element]:
    for paragraph in within(holder, P):
        yield paragraph
        yield from _paragraphs(paragraph)


def _cells(row: Element) -> Iterator[Element | None]:
    """Yield a row's cell for each column: None where it starts late or a cell spans several."""
    yield from [None] * min(integer(value(find(row, "trPr"), "gridBefore")), _MAX_COLUMNS)
    for cell in within(row, tag("tc")):
        yield cell
        yield from [None] * min(integer(value(cell, "tcPr/gridSpan")) - 1, _MAX_COLUMNS)
