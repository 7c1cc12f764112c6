"""Markdown's blocks, as spans of the source."""

import re
from itertools import pairwise
from typing import Any

from markdown_it.token import Token

from ..spans import Span, hull, subtract
from ..structure import Block, Footnote, Item, Kind, Structure
from .builder import Builder, typed_paragraphs
from .markdown_inline import Inline
from .markdown_parser import parser

#: It opens with a key, and each line is a key, a comment or part of a value. A rule is not.
_FRONT_MATTER = re.compile(
    r"""(---|\+\+\+)[ \t]*\n(?:\#.*\n)*(?=["']?\w[\w.-]*["']?[ \t]*[:=])
    (?>(?:["']?\w[\w .-]*["']?[:=].*|[ \t\#\[\]}"-].*|)\n)+?(?:\1|\.\.\.)[ \t]*(?=\n|\Z)""",
    re.X,
)
_ARITHMETIC = re.compile(r"(?<=\d)\*+(?=[^\W_])|(?<=\b[^\W_])\*(?=[^\W_]\b)")
_PIPE = re.compile(r"(?<!\\)\|")
#: Punctuation to which Markdown gives no meaning.
_INERT = "\u2e2e"


def read(text: str, *, from_word: bool = False) -> Structure:
    return _Reading(text, from_word).built.finish()


class _Reading:
    def __init__(self, text: str, from_word: bool) -> None:
        self.built, self._text = Builder(text), text
        self._open: list[Token] = []
        self._source = source = self._for_the_parser(from_word)
        self._starts = [0, *(found.end() for found in re.finditer("\n", source)), len(source) + 1]
        self._containers: list[Span] = []
        env: dict[str, Any] = {}
        tokens = parser(from_word=from_word).parse(source, env)
        self._inline = Inline(self.built, parser(from_word=from_word), env)
        for token, following in pairwise([*tokens, Token("", "", 0)]):
            if token.nesting > 0:
                self._open.append(token)
            elif token.nesting < 0:
                self._open.pop()
            if token.map and token.type != "inline":
                self._take(token, token.map[0], token.map[1], following)
        self._inline.tags.finish()
        self.built.strays += self._containers
        self._keep_unused_addresses(tokens)

    def _for_the_parser(self, from_word: bool) -> str:
        """Mask front matter, and the stars in `5*3*2`, keeping the draft's length."""
        source = self._text.replace("\r\n", "\t\n").replace("\r", "\n")
        if "*" in source:
            source = _ARITHMETIC.sub(lambda found: _INERT * len(found[0]), source)
        if from_word:
            return source.replace("_", _INERT)
        if front := _FRONT_MATTER.match(source):
            self._add("code", span := Span(*front.span()).strip(source), span)
            source = re.sub(".", " ", front[0]) + source[front.end() :]
        return source

    def _lines(self, first: int, last: int) -> Span:
        start, end = self._starts[first], self._starts[min(last, len(self._starts) - 1)]
        return Span(start, start + len(self._source[start:end].rstrip()))

    def _take(self, token: Token, first: int, last: int, following: Token) -> None:
        match token.type:
            case "paragraph_open":
                self._paragraph(self._lines(first, last), self._body(first, following.content))
            case "heading_open" | "admonition_title_open":
                body = self._body(first, following.content)
                rank = int(token.tag[1]) if token.type == "heading_open" else 6
                self._add("heading", self._lines(first, last), self._words(body), rank)
            case "table_open":
                self._table(self._lines(first, last), [first, *range(first + 2, last)])
            case (
                "fence"
                | "code_block"
                | "html_block"
                | "math_block"
                | "math_block_label"
                | "amsmath"
            ):
                self._code(token, first, last)
            case "hr":
                span = self._lines(first, last)
                self._add("paragraph", span, span.strip(self._text))
                self.built.mark("command", span.strip(self._text))
            case "tags":
                self._words([self._lines(first, last).strip(self._text)])
            case "signs":
                self._container(self._lines(first, last))
            case "footnote_reference_open" if following.nesting < 0:
                span = self._lines(first, last)
                self._add("paragraph", span, Span(span.end, span.end))

    def _body(self, first: int, content: str) -> list[Span]:
        """Find where each line of a token's content stands.

        The parser took the markers off them.
        """
        found = []
        for number, line in enumerate(content.split("\n"), first):
            whole, words = self._lines(number, number + 1), line.strip()
            start = self._source.rfind(words, *whole)
            found.append(Span(start, start + len(words)) if start >= 0 else whole)
        return found

    def _words(self, lines: list[Span]) -> Span:
        """Read the marks in these lines, and return the span of them all."""
        body, parts = hull(lines), [lines[0].of(self._source)]
        for line, following in pairwise(lines):
            between = self._source[line.end : following.start]
            if ">" in between:
                start = line.end + between.index("\n") + 1
                self.built.mark("sign", Span(start, following.start))
            parts += [between.replace(">", " "), following.of(self._source)]
        self._inline.read("".join(parts), body.start)
        return body

    def _paragraph(self, span: Span, lines: list[Span]) -> None:
        within = [token.type for token in self._open]
        depth = within.count("list_item_open")
        kind: Kind = "quote" if "blockquote_open" in within else "item" if depth else "paragraph"
        if span.start == span.end:
            return
        body = self._words(lines)
        alone = kind == "paragraph" and len(lines) > 1 and len(within) == 1
        for part in typed_paragraphs(self._source, span) if alone else [span]:
            goes_on = part.start > span.start and not self._text[part.start].isspace()
            self._add(kind, part, body.clip(part).strip(self._text), depth, goes_on=goes_on)

    def _add(self, kind: Kind, span: Span, body: Span, level: int = 0, **more: Any) -> None:
        item = footnote = None
        for holder, token in pairwise([Token("", "", 0), *self._open]):
            if token.type == "footnote_reference_open" and token.map:
                footnote = Footnote(token.meta["label"], self._starts[token.map[0]])
            elif token.type == "list_item_open" and holder.map and kind != "heading":
                first = int(holder.attrs.get("start", 1)) if holder.tag == "ol" else None
                begun, token.meta["begun"] = token.meta.get("begun"), True
                item = None if begun else Item(self._starts[holder.map[0]], first)
        self.built.blocks.append(Block(kind, span, body, level, item, footnote, **more))

    def _table(self, span: Span, numbers: list[int]) -> None:
        """Split here, because the parser drops the cells of a row that is longer than the first."""
        rows = tuple(self._cells(self._lines(number, number + 1)) for number in numbers)
        cells = [self._words([cell]) for row in rows for cell in row]
        for gap in subtract([span], cells):
            self.built.mark("rule", gap.strip(self._text))
        self._add("table", span, span, rows=rows)

    def _cells(self, line: Span) -> tuple[Span, ...]:
        pipes = [found.start() for found in _PIPE.finditer(self._source, *line)]
        cells = [Span(a + 1, b) for a, b in pairwise([line.start - 1, *pipes, line.end])]
        if len(cells) > 1 and not cells[0].of(self._source).strip(" \t>"):
            del cells[0]
        if len(cells) > 1 and not cells[-1].of(self._source).strip():
            del cells[-1]
        return tuple(cell.strip(self._source) for cell in cells)

    def _code(self, token: Token, first: int, last: int) -> None:
        span = body = self._lines(first, last)
        if token.type == "fence":
            count = token.content.count("\n", 0, -1) + bool(token.content)
            body = self._lines(first + 1, first + 1 + count).clip(span)
            body = body if body.start < body.end else Span(span.end, span.end)
            if first + 1 + count < last:
                closer = Span(max(self._starts[last - 1] - 1, body.end), span.end)
                self.built.pair("block", Span(span.start, min(body.start, closer.start)), closer)
            else:
                self.built.strays.append(self._lines(first, first + 1))
        if token.type in ("fence", "code_block"):
            self._margins(first + (token.type == "fence"), token.content)
        self._add("code", span, body)

    def _margins(self, first: int, content: str) -> None:
        """Mark the indent or quote marker before each line of code."""
        for number, line in enumerate(content.split("\n")[:-1], first):
            end = self._starts[number + 1] - 1 - len(line)
            self.built.mark("sign", Span(self._starts[number], end))

    def _container(self, line: Span) -> None:
        signs = line.of(self._source).lstrip("> \t")
        if signs.strip(":") and signs.startswith(":::"):
            self._containers.append(line)
        elif signs.startswith(":::") and self._containers:
            self.built.pair("block", self._containers.pop(), line)

    def _keep_unused_addresses(self, tokens: list[Token]) -> None:
        """Show a definition that no link uses as code, for nothing else shows its address."""
        used = {pair.target for pair in self.built.pairs}
        for token in tokens:
            if token.type == "definition" and token.map and token.meta["url"] not in used:
                self._add("code", span := self._lines(*token.map), span)
