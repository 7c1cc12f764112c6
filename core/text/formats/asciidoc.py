"""AsciiDoc, read line by line: no parser for Python says where in the source anything is."""

import re
from collections import deque

from ..spans import Span, hull
from ..structure import Block, Item, Kind, MarkKind, PairKind, Structure
from .builder import Builder, reads_as_prose

_CODE_FENCE = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|```\S*")
_FENCE = re.compile(r"={4,}|\*{4,}|_{4,}|--|[|,:!]={3,}")
_SIGNS = re.compile(r"\[.*\]|:!?[\w-]+!?:(?:\s.*)?|[\w-]+::\S*\[.*\]|'{3,}|<<<|\+")
_LITERAL_STYLE = re.compile(r"\[(?:source|literal|listing|stem|latexmath|asciimath|pass|verse|,)")
_HEADING = re.compile(r"(={1,6}|#{1,6})[ \t]+(?=\S)|\.(?=[^\s.])")
_UNDERLINE = re.compile(r"([=\-~^+])\1+")
_ITEM = re.compile(r"\s*(?:(\*{1,5}|-|<\d+>)|(\.{1,5}|\d+\.))[ \t]+(?:\[[ x*]\] )?(?=\S)")
_LABEL = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): +|\s*")
_TERM = re.compile(r".*\S(?:::|;;)")
#: A group named for a kind of mark is one; a group named for a kind of pair holds its words.
_INLINE = re.compile(
    r"""(?P<math>\b(?:stem|latexmath|asciimath):\[(?:\\\]|[^\]]){0,2000}\])
    |(?P<citation>\bcite\w*:\[[^\]]{0,600}\])
    |(?P<reference><<[^<>]{1,300}>>|\[\[[^\[\]]{1,300}\]\])
    |\b(?P<target>(?:https?://|link:|mailto:|xref:)[^\s\[]{1,600})\[(?P<link>[^\]=]{1,600})\]
    |\bfootnote:[\w-]*\[(?P<aside>[^\]]{1,2000})\]
    |(?P<tag>\b[a-z]{2,20}:[^\s\[]{0,600}\[[^\]]{0,600}\]|\{[\w-]+\}|&\#?\w+;|\[[.\#][\w.\#-]+\]
        |\+\+\+.{1,600}?\+\+\+|(?<!\w)\+(?=\S)[^+]{1,600}(?<=\S)\+(?!\w))
    |(?P<sign>\ \+(?=\n)|(?<=\S)(?:::|;;)(?=\s|\Z))|(?P<rule>(?<!\\)\|)
    |(?<![\w`"'])(?P<ticks>``?)(?P<code>[^`]{1,600})(?P=ticks)
    |\*\*(?P<strong_>(?:(?!\*\*).){1,2000})\*\*|__(?P<em_>(?:(?!__).){1,2000})__
    |(?<![\w*])\*(?=\S)(?P<strong>[^*]{1,2000})(?<=\S)\*(?![\w*])
    |(?<![^\W_])_(?=\S)(?P<em>[^_]{1,2000})(?<=\S)_(?![^\W_])""",
    re.X | re.S,
)
_MARKS: dict[str, MarkKind] = {
    k: k for k in ("math", "citation", "reference", "tag", "sign", "rule")
}
_PAIRS: dict[str, PairKind] = {k: k for k in ("link", "code", "strong", "em")}


def read(text: str) -> Structure:
    return _Document(text).built.finish()


class _Document:
    def __init__(self, text: str) -> None:
        self.built, self._text = Builder(text), text
        self._lines = deque(
            Span(found.start(), found.start() + len(found[0].rstrip()))
            for found in re.finditer(r"(?m)^.*", text)
        )
        self._fences: list[Span] = []
        self._literal = False
        self._list = 0
        while self._lines:
            self._take(self._lines.popleft())
        self.built.strays += self._fences

    def _take(self, line: Span) -> None:
        words = line.of(self._text)
        if _SIGNS.fullmatch(words) or not words:
            self._literal = bool(words) and (self._literal or bool(_LITERAL_STYLE.match(words)))
            return
        if heading := _HEADING.match(words):
            rank = len(heading[1] or "======")
            self._add("heading", line, Span(line.start + heading.end(), line.end), rank)
            return
        if _CODE_FENCE.fullmatch(words) or (self._literal and words == "--"):
            self._code(line, "```" if words.startswith("`") else words)
        elif _FENCE.fullmatch(words):
            self._fence(line)
        elif words.startswith("//"):
            self.built.blocks.append(Block("code", line, line))
        elif rank := self._underlined(words):
            self.built.mark("underline", underline := self._lines.popleft())
            self._add("heading", hull([line, underline]), line, rank)
        else:
            self._paragraph(line)
        self._literal = False

    def _underlined(self, title: str) -> int:
        """The rank of a heading in the older style, or 0."""
        under = self._lines[0].of(self._text) if self._lines else ""
        fits = abs(len(under) - len(title)) <= 1 and _UNDERLINE.fullmatch(under)
        return "=-~^+".index(under[0]) + 1 if fits and not title[0].isspace() else 0

    def _code(self, opener: Span, closer: str) -> None:
        last = opener
        while self._lines and (last := self._lines.popleft()).of(self._text) != closer:
            pass
        body = Span(opener.end + 1, last.start - 1)
        if last == opener or last.of(self._text) != closer:
            self.built.strays.append(opener)
            body = Span(opener.end, last.end)
        else:
            self.built.pair("block", opener, last)
        span = hull([opener, last]).strip(self._text)
        self.built.blocks.append(
            Block("code", span, body.clip(span) if body.start < min(body.end, span.end) else span)
        )

    def _fence(self, line: Span) -> None:
        if self._fences and self._fences[-1].of(self._text) == line.of(self._text):
            self.built.pair("block", self._fences.pop(), line)
        else:
            self._fences.append(line)

    def _paragraph(self, first: Span) -> None:
        text, span = self._text, first
        while self._lines and not _TERM.fullmatch(text, *first) and self._goes_on(self._lines[0]):
            span = hull([span, self._lines.popleft()])
        item, last = _ITEM.match(text, *span), self.built.blocks[-1:]
        defines = any(_TERM.fullmatch(text, *block.span) for block in last)
        indented = text[span.start].isspace() and not item and not defines
        if self._literal or (indented and not reads_as_prose(span.of(text))):
            self.built.blocks.append(Block("code", span, span))
        elif item:
            self._list = self._list if last and last[0].item else span.start
            depth = len(item[0].strip()) if item[0].strip(" \t*.") == "" else 1
            opens = Item(self._list, 1 if item[2] else None)
            self._add("item", span, Span(item.end(), span.end), depth, opens)
        else:
            quoted = any(text[fence.start] == "_" for fence in self._fences[-1:])
            label = _LABEL.match(text, *span)
            body = Span(label.end() if label else span.start, span.end)
            self._add("quote" if quoted else "paragraph", span, body)

    def _goes_on(self, line: Span) -> bool:
        words = line.of(self._text)
        ends = any(pattern.fullmatch(words) for pattern in (_SIGNS, _FENCE, _CODE_FENCE, _TERM))
        return bool(words) and not ends and not _ITEM.match(words) and not words.startswith("//")

    def _add(
        self, kind: Kind, span: Span, body: Span, level: int = 0, item: Item | None = None
    ) -> None:
        self.built.blocks.append(Block(kind, span, body, level, item))
        self._inline(body)

    def _inline(self, within: Span) -> None:
        built = self.built
        for found in _INLINE.finditer(self._text, *within):
            whole, group = Span(*found.span()), found.lastgroup or ""
            inner, name = Span(*found.span(group)), group.rstrip("_")
            if name in _MARKS:
                built.mark(_MARKS[name], whole)
                continue
            if name == "aside":
                built.mark("sign", Span(whole.start, inner.start), " (")
                built.mark("sign", Span(inner.end, whole.end), ")")
            target = (found["target"] or "").removeprefix("link:")
            built.enclose(_PAIRS.get(name, "group"), whole, inner, target)
            if name != "code":
                self._inline(inner)
