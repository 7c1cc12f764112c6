"""From a draft's Markdown to its outline."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ...text.blocks import blocks
from .inline import LABEL, note_mark, stretches
from .literals import HIDE, SHOW, hide_arithmetic
from .ooxml import legal
from .outline import (
    PLAIN,
    Block,
    Look,
    Outline,
    Paragraph,
    Row,
    Series,
    Shape,
    Table,
    note_marks,
    paragraphs,
)

_DEFINITION = re.compile(rf"{LABEL.pattern}:[ \t]*")
_FRONT_MATTER = re.compile(r"(---|\+\+\+)\s*\n\w[\w-]*[ \t]*[:=].*?\n\1[ \t]*\r?$", re.S | re.M)
_PIPE = re.compile(r"(?<!\\)\|")
_CELL_BREAK = re.compile(r"<br ?/?>")
_CELL_PARAGRAPH = re.compile(r"\S(?:.*\S)?")


class _Parser(MarkdownIt):
    """Addresses stay as they were typed."""

    def __init__(self, *without: str) -> None:
        super().__init__("commonmark", {"html": False, "maxNesting": 100})
        self.options["inline_definitions"] = True
        self.enable("table").disable(["inline", "text_join", *without])
        self.inline.ruler.before("link", "note", note_mark)

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return url.startswith("file:") or super().validateLink(url)


_MARKDOWN = _Parser()
_FROM_WORD = _Parser("code", "lheading", "reference", "autolink")


def parse(draft: str, hidden: str | None = None) -> Outline:
    """`hidden` is a draft read from Word, with stand-ins for the writer's own characters."""
    labels = {found[1] for found in _DEFINITION.finditer(hidden or draft)}
    while True:
        outline = _Reading(draft, hidden, labels).outline
        cited = {paragraph.looks[index].note for paragraph, index in note_marks(outline.body)}
        # Word cannot hold a note without a mark, or a mark without a note: those stay as text.
        if cited & set(outline.notes) == labels:
            return _one_mark_each(outline)
        labels = cited & set(outline.notes)


def _one_mark_each(outline: Outline) -> Outline:
    """In Word, a note that is cited twice is two notes."""
    seen: Counter[str] = Counter()
    for paragraph, index in note_marks(outline.body):
        label = paragraph.looks[index].note
        seen[label] += 1
        if seen[label] > 1:
            again = f"{label} {seen[label]}"
            paragraph.looks[index] = Look(note=again)
            outline.notes[again] = [replace(part) for part in paragraphs(outline.notes[label])]
    return outline


class _Reading:
    def __init__(self, draft: str, hidden: str | None, labels: set[str]) -> None:
        self._draft, self._from_word, self._labels = draft, hidden is not None, labels
        self._parser = _FROM_WORD if self._from_word else _MARKDOWN
        self._source = legal(hide_arithmetic(hidden or draft)).replace("\u2029", " ")
        ends = list(re.finditer(r"\r\n?|\n|\Z", self._source))
        self._starts = [0, *(end.end() for end in ends)]
        self._lines = [
            self._source[a : b.start()] for a, b in zip(self._starts, ends, strict=False)
        ]
        self._env: dict[str, object] = {"notes": labels}
        self._note_lines: dict[int, str] = {}
        self._open: list[Token] = []
        self._note = ""
        self.outline = Outline([], {})
        tokens = self._parser.parse("\n".join(self._prepared()), self._env)
        for previous, token in pairwise([Token("", "", 0), *tokens]):
            self._take(token, previous)
        self._unused_addresses(tokens)

    def _prepared(self) -> Iterator[str]:
        """The lines for the parser, which knows neither front matter nor notes."""
        front = None if self._from_word else _FRONT_MATTER.match(self._source)
        skipped = front[0].count("\n") + 1 if front else 0
        if skipped:
            self.outline.body.append(self._verbatim(0, self._lines[:skipped], Shape("code")))
        undefined = set(self._labels)
        for number, line in enumerate(self._lines):
            found = _DEFINITION.match(line)
            if number < skipped:
                yield ""
            elif not found:
                yield line
            elif found[1] in undefined:
                undefined.remove(found[1])
                # A definition holds its indented paragraphs exactly as a list item does.
                self._note_lines[number] = found[1]
                yield "+   " + line[found.end() :]
            else:
                self._lines[number] = "[".translate(HIDE) + line[1:]
                yield self._lines[number]

    def _take(self, token: Token, previous: Token) -> None:
        line = token.map[0] if token.map else 0
        if token.nesting > 0:
            self._open.append(token)
        if token.type == "list_item_open" and line in self._note_lines:
            self._note = token.meta["note"] = self._note_lines[line]
            self.outline.notes[self._note] = []
        self._env["notes"] = set() if self._note else self._labels
        story = self.outline.notes[self._note] if self._note else self.outline.body
        story += self._blocks(token, line, previous)
        if token.nesting < 0 and (closed := self._open.pop()).meta.get("note") and closed.map:
            end = self._starts[closed.map[0]] + len(self._lines[closed.map[0]])
            story += [] if story else [Paragraph(Shape(), "", [], [], end)]
            self._note = ""

    def _blocks(self, token: Token, line: int, previous: Token) -> Iterator[Block]:
        if token.type == "table_open" and token.map:
            yield self._table([line, *range(line + 2, token.map[1])])
        elif token.type == "inline" and previous.type not in ("th_open", "td_open"):
            shape, series = self._shape(previous)
            if (paragraph := self._prose(line, token.content, shape)).text:
                yield replace(paragraph, series=series)
        elif token.type == "hr":
            yield self._verbatim(line, [self._lines[line].strip()], Shape())
        elif token.type == "code_block" and self._is_prose(token.content):
            yield self._prose(line, token.content.strip(), Shape())
        elif token.type in ("fence", "code_block") and token.content.strip():
            lines = token.content.removesuffix("\n").split("\n")
            yield self._verbatim(line + (token.type == "fence"), lines, Shape("code"))

    def _is_prose(self, indented: str) -> bool:
        return blocks("    " + " ".join(indented.split()))[0].is_prose

    def _shape(self, opener: Token) -> tuple[Shape, Series | None]:
        if opener.type == "heading_open":
            return Shape("heading", int(opener.tag[1])), None
        items = [
            (holder, item)
            for holder, item in pairwise(self._open)
            if item.type == "list_item_open" and "note" not in item.meta
        ]
        if not items:
            quoted = any(token.type == "blockquote_open" for token in self._open)
            return Shape("quote" if quoted else "paragraph"), None
        (holder, item), depth = items[-1], len(items) - 1
        if item.meta.get("begun"):
            return Shape("continuation", depth), None
        item.meta["begun"] = True
        if holder.type == "ordered_list_open" and holder.map:
            return Shape("number", depth), Series(holder.map[0], int(holder.attrs.get("start", 1)))
        return Shape("bullet", depth), None

    def _table(self, lines: list[int]) -> Table:
        """Split here, because the parser drops the cells of a row that is longer than the first."""
        rows = [self._row(line) for line in lines]
        for row in rows:
            end = row[-1][-1].end
            missing = max(map(len, rows)) - len(row)
            row += [[Paragraph(Shape(), "", [], [], end)] for _ in range(missing)]
        return Table(rows)

    def _row(self, number: int) -> Row:
        line, start = self._lines[number], self._starts[number]
        bounds = [-1, *(pipe.start() for pipe in _PIPE.finditer(line)), len(line)]
        cells = [(a + 1, b) for a, b in pairwise(bounds)]
        cells = cells[not line[: bounds[1]].strip(" \t>") :]
        if len(cells) > 1 and not line[bounds[-2] + 1 :].strip():
            cells.pop()
        row = []
        line = _CELL_BREAK.sub(lambda found: "\n" * len(found[0]), line)
        for a, b in cells:
            cell = [
                self._inline(part[0], list(range(start + part.start(), start + b)), Shape())
                for part in _CELL_PARAGRAPH.finditer(line, a, b)
            ]
            row.append(cell or [Paragraph(Shape(), "", [], [], start + a + 1)])
        return row

    def _offsets(self, first: int, lines: list[str]) -> list[int]:
        """Of each character and line end in lines that the parser took the markers off."""
        found: list[int] = []
        for number, line in enumerate(lines, start=first):
            at = self._starts[number] + max(self._lines[number].rfind(line), 0)
            found += range(at, at + len(line) + 1)
        return found

    def _verbatim(self, first: int, lines: list[str], shape: Shape) -> Paragraph:
        text = "\n".join(lines)
        offsets = self._offsets(first, lines)[: len(text)]
        return Paragraph(
            shape, self._shown(text, offsets), [PLAIN] * len(text), offsets, offsets[0]
        )

    def _prose(self, first: int, content: str, shape: Shape) -> Paragraph:
        return self._inline(content, self._offsets(first, content.split("\n")), shape)

    def _inline(self, source: str, where: list[int], shape: Shape) -> Paragraph:
        tokens = self._parser.inline.parse(source, self._parser, self._env, [])
        parts, looks, offsets = [], [], []
        for part, look, at in stretches(source, tokens, join_wraps=not self._from_word):
            found = where[at : at + len(part)]
            parts.append(part)
            looks += [look] * len(part)
            offsets += found + where[-1:] * (len(part) - len(found))
        return Paragraph(shape, self._shown("".join(parts), offsets), looks, offsets, where[0])

    def _shown(self, text: str, offsets: list[int]) -> str:
        """With the stand-ins swapped back, unless the writer really typed one."""
        shown = text.translate(SHOW)
        if shown == text:
            return text
        chars = zip(text, shown, offsets, strict=True)
        return "".join(
            char if self._draft[at : at + 1] == char else real for char, real, at in chars
        )

    def _unused_addresses(self, tokens: list[Token]) -> None:
        """A link definition that no link uses is kept as text, at the end."""
        defined = [token for token in tokens if token.type == "definition"]
        if not defined:
            return
        used = {look.link for paragraph in self.outline.paragraphs() for look in paragraph.looks}
        for token in defined:
            if token.map and token.meta["url"] not in used:
                lines = self._lines[token.map[0] : token.map[1]]
                self.outline.body.append(self._verbatim(token.map[0], lines, Shape()))
