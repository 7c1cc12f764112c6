"""HTML, through the standard library's parser. The words between block tags are a paragraph."""

import re
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser
from typing import Literal, NamedTuple

from ..spans import Span
from ..structure import Block, Item, Kind, Structure
from .builder import TEMPLATE, Builder
from .tags import BLOCKS, Opened, Tags

_CODE = ("pre", "textarea")
_MACHINERY = ("script", "style", "template")
_ENTITY = re.compile(r"&#?\w{1,32};")
_TEMPLATE = re.compile(rf"{TEMPLATE}|<\?[^\0]{{0,600}}?\?>|<%[^\0]{{0,600}}?%>")


class _Event(NamedTuple):
    kind: Literal["start", "empty", "end", "text", "comment"]
    start: int
    name: str = ""
    attributes: dict[str, str | None] = {}


class _Events(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._lines = [0, *(found.end() for found in re.finditer("\n", text))]
        self.found: list[_Event] = []
        # Older parsers stop at a marked section, and take long over each tag that never ends.
        tagged, end, rest = text.replace("<![", "<! ").rpartition(">")
        self.feed(tagged + end + rest.replace("<", "_"))
        self.close()

    def _at(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found.append(_Event("start", self._at(), tag, dict(attrs)))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found.append(_Event("empty", self._at(), tag))

    def handle_endtag(self, tag: str) -> None:
        self.found.append(_Event("end", self._at(), tag))

    def handle_data(self, data: str) -> None:
        self.found.append(_Event("text", self._at()))

    def handle_comment(self, data: str) -> None:
        self.found.append(_Event("comment", self._at()))

    def handle_decl(self, decl: str) -> None:
        self.found.append(_Event("comment", self._at()))

    def handle_pi(self, data: str) -> None:
        self.found.append(_Event("comment", self._at()))


def read(text: str) -> Structure:
    built = Builder(text)
    for found in _TEMPLATE.finditer(text):
        built.mark("tag", Span(*found.span()))
    page, source = _Page(built), _TEMPLATE.sub(lambda found: " " * len(found[0]), text)
    for event, span in _events(source):
        if event.kind != "text" or span.of(source).strip():
            page.take(event, span)
    page.end_run(len(text))
    page.tags.finish()
    return built.finish()


def _events(text: str) -> Iterator[tuple[_Event, Span]]:
    found = _Events(text).found
    ends = [*(event.start for event in found[1:]), len(text)]
    return ((event, Span(event.start, end)) for event, end in zip(found, ends, strict=False))


class _Page:
    def __init__(self, built: Builder) -> None:
        self._built, self.tags = built, Tags(built)
        #: The block tag before the words now being read, and whether there are any yet.
        self._last, self._has_words = Opened("", Span(0, 0)), False
        self._lists: list[Item] = []

    def take(self, event: _Event, span: Span) -> None:
        built, name = self._built, event.name
        if event.kind == "text":
            self._has_words = True
            for found in _ENTITY.finditer(built.text, *span):
                built.mark("sign", Span(*found.span()), unescape(found[0]))
            return
        if event.kind == "comment":
            built.mark("comment", span)
            return
        if name in BLOCKS:
            ends_its_own = event.kind == "end" and self._last.name == name
            self.end_run(span.start, span.end if ends_its_own else None)
            self._last = Opened(name if event.kind == "start" else "", span)
        if event.kind == "end":
            self.tags.close(name, span)
        else:
            target = event.attributes.get("href") or ""
            self.tags.open(name, span, target, empty=event.kind == "empty")
        if name in ("ul", "ol"):
            self._lists.append(Item(span.start, 1 if name == "ol" else None))
            del self._lists[self.tags.is_open("ul", "ol") :]

    def end_run(self, end: int, closed_at: int | None = None) -> None:
        """End a run of words. An element that holds nothing but them is part of their block."""
        text, name, is_open = self._built.text, self._last.name, self.tags.is_open
        body = Span(self._last.span.end, end).strip(text)
        span = Span(self._last.span.start, closed_at) if closed_at else body
        had_words, self._has_words = self._has_words, False
        if not had_words or is_open(*_MACHINERY):
            return
        depth, item = len(self._lists), None
        kind: Kind = "quote" if is_open("blockquote") else "item" if depth else "paragraph"
        if is_open(*_CODE, "code", "svg", "math"):
            kind = "code"
        elif re.fullmatch("h[1-6]|title", name):
            kind, depth = "heading", 1 if name == "title" else int(name[1])
        elif depth and "li" in (name, *(tag.name for tag in self.tags.stack[-2:])):
            item = self._lists[-1]
        self._built.blocks.append(Block(kind, span, body, depth, item))
