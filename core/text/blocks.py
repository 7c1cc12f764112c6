"""The structure of plain text or Markdown, as spans of the source."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

from .spans import Span, subtract
from .words import LONG_LINE

#: "code" is left alone; "source" is a part of a draft that is itself a program.
Kind = Literal["paragraph", "heading", "item", "quote", "table", "code", "source"]

_PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\r?\n\w[\w-]*[ \t]*[:=].*?\n\1[ \t]*(?=\r?\n|\Z)", re.S
)
_MARKER = re.compile(r"(?:[ \t]*(?:>|[-*+](?=\s)|\d{1,9}[.)](?=\s)|#{1,6}(?=\s)))*[ \t]*")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]+\]:[ \t]*")
_TABLE_RULE = re.compile(r"\|?\n[-:| ]+\n\|?|\|?\n\|?|(?<!\\)\|")
_LINE = re.compile(r"(?m)^[^\S\n]*\S(?:.*\S)?")
_CODE_SIGNS = re.compile(r"[{}=<>|\\$_]|\w\(|;\s*$|(?<!\w)--?\w", re.M)
#: Inline code, link targets, addresses, footnote marks and tags: never a prose edit's business.
VERBATIM = re.compile(
    r"``[^\n]{1,500}?``|`[^`]{1,500}`|(?<=\])\([^()\s]*(?:\([^()\s]*\)[^()\s]*)*(?: \"[^\"]*\")?\)"
    r"|(?<=\])\[[^\[\]\n]*\]|\[\^[^\[\]\s]+\]|</?[A-Za-z][^<>\n]*>|\{[{%][^\n]{0,300}?[%}]\}"
    r"|\b(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)\]'\"”’]|\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
)


class Block(NamedTuple):
    kind: Kind
    span: Span
    #: The words, after any heading, list or quote marker.
    body: Span
    #: A heading's rank, or a list item's depth.
    level: int = 0

    @property
    def is_prose(self) -> bool:
        return self.kind in ("paragraph", "item", "quote")


@lru_cache(maxsize=8)
def blocks(text: str) -> tuple[Block, ...]:
    """In order and apart. Only white space lies outside them."""
    front = _FRONT_MATTER.match(text)
    found = list(_parse(text, front.end() if front else 0))
    for rest in subtract([Span(0, len(text))], [block.span for block in found]):
        rest = rest.strip(text)
        if rest.start < rest.end:
            found.append(Block("code", rest, rest))
    return tuple(sorted(found, key=lambda block: block.span))


def _parse(text: str, offset: int) -> Iterator[Block]:
    lines = [
        offset,
        *(offset + m.end() for m in re.finditer(r"\r\n?|\n", text[offset:])),
        len(text),
    ]
    lists = quotes = 0
    for token in _PARSER.parse(text[offset:]):
        lists += token.nesting * token.type.startswith("list_item")
        quotes += token.nesting * token.type.startswith("blockquote")
        if not token.map:
            continue
        start = lines[token.map[0]]
        span = Span(start, start + len(text[start : lines[token.map[1]]].rstrip()))
        if span.start == span.end:
            continue
        if token.type == "heading_open":
            yield Block("heading", span, _body(text, span), int(token.tag[1]))
        elif token.type == "paragraph_open":
            kind: Kind = "quote" if quotes else "item" if lists else "paragraph"
            for part in _paragraphs(text, span) if kind == "paragraph" else [span]:
                yield Block(kind, part, _body(text, part), lists)
        elif token.type == "table_open":
            yield Block("table", span, span)
        elif token.type == "code_block" and _is_indented_prose(token.content):
            yield from (Block("paragraph", p, p.strip(text)) for p in _paragraphs(text, span))
        elif token.type in ("fence", "code_block", "html_block", "hr"):
            yield Block("code", span, span)


def _paragraphs(text: str, span: Span) -> list[Span]:
    """Markdown's one paragraph is several if its lines are too long to be wraps."""
    lines = [Span(*line.span()) for line in _LINE.finditer(text, *span)]
    long = sum(line.end - line.start >= LONG_LINE for line in lines)
    return lines if long and not is_hard_wrapped(span.of(text)) else [span]


def _body(text: str, span: Span) -> Span:
    marker = _FOOTNOTE.match(text, *span) or _MARKER.match(text, *span)
    return Span(marker.end() if marker else span.start, span.end)


def _is_indented_prose(content: str) -> bool:
    """Typists indent paragraphs and verse, which Markdown would take for code."""
    return len(content.split()) >= 4 and not _CODE_SIGNS.search(content)


def verbatim(text: str, within: Span) -> list[Span]:
    return [Span(*match.span()) for match in VERBATIM.finditer(text, *within)]


def markup(text: str, within: Span) -> list[Span]:
    """`verbatim`, with the code blocks and the rules of tables that `within` meets."""
    found, every = verbatim(text, within), blocks(text)
    for block in every[bisect_right(every, within.start, key=lambda block: block.span.end) :]:
        if block.span.start >= within.end:
            break
        if block.kind == "code":
            found.append(block.span)
        elif block.kind == "table":
            found += [Span(*rule.span()) for rule in _TABLE_RULE.finditer(text, *block.span)]
    return [span for span in found if span.overlaps(within)]


def is_hard_wrapped(paragraph: str) -> bool:
    """Whether its line ends are a typewriter's, not a poet's."""
    lines = paragraph.split("\n")[:-1]
    full = [
        line
        for line in lines
        if 55 <= len(line) < LONG_LINE and not line.endswith(("  ", ".", "\\"))
    ]
    return bool(lines) and len(full) * 2 >= len(lines)


@lru_cache(maxsize=4)
def flow(text: str) -> str:
    """With hard wraps as spaces, character for character, so that offsets still hold."""
    parts, at = [], 0
    for block in blocks(text):
        if block.kind in ("paragraph", "item") and is_hard_wrapped(block.span.of(text)):
            parts += [text[at : block.span.start], re.sub(r"[\r\n]", " ", block.span.of(text))]
            at = block.span.end
    return "".join([*parts, text[at:]])


def sections(text: str, within: Iterable[Span], size: int) -> list[list[Span]]:
    """Runs of the spans, each of about `size` characters; a heading starts one when it can."""
    runs: list[list[Span]] = []
    length = 0
    for span in within:
        room = size // 2 if text.startswith("#", span.start) else size
        if not runs or length + span.end - span.start > room:
            runs.append([])
            length = 0
        runs[-1].append(span)
        length += span.end - span.start
    return runs
