"""From a draft, as its format reads it, to its outline."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ...text import structure
from ...text.forms import PROSE, WORD, Form
from ...text.spans import Span, hull
from .literals import SHOW
from .ooxml import legal
from .outline import (
    NOTE_MARK,
    PLAIN,
    Block,
    Cell,
    Look,
    Outline,
    Paragraph,
    Series,
    Shape,
    Table,
    note_marks,
    paragraphs,
)

#: The shortest and longest that the longest line of a wrapped paragraph is.
_WRAP = 45, 125
_LINE_END = re.compile(r"[ \t\r]*[\n\v][ \t\r\n]*")


def parse(draft: str, hidden: str | None = None, form: Form = PROSE) -> Outline:
    """Parse a draft into the paragraphs, tables and notes that Word would hold.

    `hidden` is a draft read from Word, with stand-ins for the writer's own characters.
    """
    source = legal(hidden or draft).replace("\u2029", " ")
    form = form if hidden is None else WORD
    return _one_mark_each(_Typist(draft, form.read(source), form).outline())


def _one_mark_each(outline: Outline) -> Outline:
    """Give each mark a note of its own, since Word cannot cite one note twice."""
    seen: Counter[str] = Counter()
    for paragraph, index in note_marks(outline.body):
        label = paragraph.looks[index].note
        seen[label] += 1
        if seen[label] > 1:
            again = f"{label} {seen[label]}"
            paragraph.looks[index] = Look(note=again)
            outline.notes[again] = [replace(part) for part in paragraphs(outline.notes[label])]
    return outline


class _Typist:
    def __init__(self, draft: str, read: structure.Structure, form: Form) -> None:
        self._draft, self._read, self._form = draft, read, form
        cited = {
            _label(mark.span.of(read.text))
            for block in read.blocks
            for mark in (() if block.footnote else read.marks_in(block.span))
            if mark.kind == "note"
        }
        defined = {b.footnote.label: b.footnote for b in reversed(read.blocks) if b.footnote}
        #: Word cannot hold a note without a mark, or a mark without a note: those stay as text.
        self._notes = {label: note for label, note in defined.items() if label in cited}

    def outline(self) -> Outline:
        made = Outline([], {})
        for block in self._whole_paragraphs():
            note, story = block.footnote, made.body
            if note and self._notes.get(note.label) == note:
                story = made.notes.setdefault(note.label, [])
            elif note and note.start == block.span.start:
                block = block._replace(body=block.span)
            story += self._blocks(block, citing=story is made.body)
        return made

    def _whole_paragraphs(self) -> list[structure.Block]:
        """Rejoin long lines, which are reviewed one by one but are one paragraph in Markdown."""
        found: list[structure.Block] = []
        for block in self._read.blocks:
            if block.goes_on:
                last = found.pop()
                block = last._replace(body=hull([last.body, block.body]))
            found.append(block)
        return found

    def _blocks(self, block: structure.Block, *, citing: bool) -> Iterator[Block]:
        if block.kind == "table":
            rows = [[self._cell(cell, citing) for cell in row] for row in block.rows]
            for row in rows:
                end, missing = row[-1][-1].end, max(map(len, rows)) - len(row)
                row += [[Paragraph(Shape(), "", [], [], end)] for _ in range(missing)]
            yield Table(rows)
        elif block.kind != "markup":
            shape, series = _shape(block)
            paragraph = self._paragraph(block.body, shape, citing)
            if paragraph.text.strip() or not citing:
                yield replace(paragraph, series=series)

    def _cell(self, cell: Span, citing: bool) -> Cell:
        breaks = [mark.span for mark in self._read.marks_in(cell) if mark.reads == "\n"]
        bounds = [cell.start, *(at for span in breaks for at in span), cell.end]
        parts = (
            Span(*span).strip(self._read.text)
            for span in zip(bounds[::2], bounds[1::2], strict=True)
        )
        found = [self._paragraph(part, Shape(), citing) for part in parts if part.start < part.end]
        # An empty cell's place in the map is just past the space after its bar.
        empty = self._read.text.rfind("|", 0, cell.start) + len("| ")
        return found or [Paragraph(Shape(), "", [], [], empty)]

    def _paragraph(self, body: Span, shape: Shape, citing: bool) -> Paragraph:
        text, looks = list(body.of(self._read.text)), self._looks(body)
        for mark in () if self._form.is_code else self._read.marks_in(body):
            start, end = mark.span.clip(body).shift(-body.start)
            label = _label(mark.span.of(self._read.text))
            if mark.kind == "note" and citing and label in self._notes:
                text[start:end], looks[start] = _in_place(NOTE_MARK, end - start), Look(note=label)
            elif mark.kind in ("sign", "underline"):
                # A line that was broken on purpose is no wrap.
                text[start:end] = _in_place(
                    "\v" if mark.reads == "\n" else legal(mark.reads), end - start
                )
        places = [(char, at) for at, chars in enumerate(text) for char in chars]
        if shape.kind == "code":
            places = [("\n" if char == "\v" else char, at) for char, at in places]
        else:
            places = self._joined(places)
        offsets = [body.start + at for _, at in places]
        shown = "".join(
            self._shown(char, at) for (char, _), at in zip(places, offsets, strict=True)
        )
        return Paragraph(shape, shown, [looks[at] for _, at in places], offsets, body.start)

    def _looks(self, body: Span) -> list[Look]:
        looks = [PLAIN] * (body.end - body.start)
        for pair in self._read.pairs_in(body):
            if pair.kind in ("strong", "em", "code", "link"):
                start, end = pair.span.clip(body).shift(-body.start)
                looks[start:end] = [_within(pair, look) for look in looks[start:end]]
        return looks

    def _joined(self, places: list[tuple[str, int]]) -> list[tuple[str, int]]:
        """Turn each wrap into a space, and drop the white space around the line ends that stay."""
        text = "".join(char for char, _ in places)
        longest = max(map(len, text.split("\n")))
        kept, at = [], 0
        for end in _LINE_END.finditer(text):
            index = end.start() + len(end[0]) - len(end[0].lstrip(" \t\r"))
            wrap = text[index] == "\n" and self._is_wrap(text[: end.start()][-1:], longest)
            kept += [*places[at : end.start()], (" " if wrap else "\n", places[index][1])]
            at = end.end()
        return [*kept, *places[at:]]

    def _is_wrap(self, last: str, longest: int) -> bool:
        """Say whether a line end is a wrap. Not in verse, addresses or a paragraph to a line.

        Judged by the longest line, so that an edit which shortens one line changes nothing.
        """
        if self._form.format not in ("markdown", "text"):
            return self._form != WORD
        return last not in '.!?"”。' if longest > _WRAP[1] else longest >= _WRAP[0]

    def _shown(self, char: str, at: int) -> str:
        """Swap a stand-in back, unless the writer really typed it."""
        return char if self._draft[at : at + 1] == char else char.translate(SHOW)


def _within(pair: structure.Pair, look: Look) -> Look:
    if pair.kind == "link":
        return look._replace(link=pair.target.translate(SHOW))
    if pair.kind == "code":
        return look._replace(code=True)
    return look._replace(bold=True) if pair.kind == "strong" else look._replace(italic=True)


def _in_place(text: str, length: int) -> list[str]:
    return [text, *[""] * (length - 1)]


def _label(mark: str) -> str:
    return mark.removeprefix("[^").removesuffix("]")


def _shape(block: structure.Block) -> tuple[Shape, Series | None]:
    if block.kind == "heading":
        return Shape("heading", block.level), None
    if block.kind in ("code", "source"):
        return Shape("code"), None
    if not block.level:
        return Shape("quote" if block.kind == "quote" else "paragraph"), None
    if block.item is None:
        return Shape("continuation", block.level - 1), None
    if block.item.first is None:
        return Shape("bullet", block.level - 1), None
    return Shape("number", block.level - 1), Series(block.item.list, block.item.first)
