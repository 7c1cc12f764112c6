"""reStructuredText, through tree-sitter. docutils cannot say where in a line anything is."""

import re

import tree_sitter_rst
from tree_sitter import Language, Node, Parser

from ..spans import Span, hull
from ..structure import Block, Item, Kind, MarkKind, Structure
from ..words import word_set
from .builder import Builder

_GRAMMAR = Language(tree_sitter_rst.language())
#: Directives whose content is prose. In an admonition, so is the rest of the first line.
_ADMONITIONS = word_set(
    "attention caution danger error hint important note seealso tip todo warning"
)
_CONTAINERS = word_set(
    "admonition attribute card class classmethod compound container data decorator deprecated "
    "describe dropdown envvar epigraph exception figure function glossary highlights list-table "
    "method module only option property pull-quote sidebar tab topic versionadded versionchanged"
)
_MARKS: dict[str, MarkKind] = {
    **dict.fromkeys(["reference", "inline_target", "substitution_reference"], "reference"),
    "interpreted_text": "reference",
    "footnote_reference": "note",
    "citation_reference": "citation",
    "standalone_hyperlink": "address",
}
_ROLES: dict[str, MarkKind] = {":math:": "math", ":cite": "citation", ":code:": "code"}
_LINK = re.compile(r"`([^<`]*[^<`\s])\s+<([^<>]+)>`__?")
#: A table's columns must line up, so a fix that is longer than its fault would break it.
_TABLE = re.compile(r"\+[-=]{2,}[-=+]*\+\n|={2,}(?: +={2,})+\n")


def read(text: str) -> Structure:
    document = _Document(Builder(text))
    document.parse(Span(0, len(text)))
    return document.built.finish()


def _ascii(found: re.Match[str]) -> str:
    return "a" if found[0].isalnum() else " " if found[0].isspace() else "'"


class _Document:
    def __init__(self, built: Builder) -> None:
        self.built, self._text = built, built.text
        #: A byte for each character, so that the parser's offsets are the draft's.
        self._source = re.sub(r"[^\t\n -~]", _ascii, built.text)
        self._adornments: dict[tuple[int, str], int] = {}

    def parse(self, span: Span, indent: int = 0) -> None:
        source = " " * indent + span.of(self._source) + "\n"
        self._walk(Parser(_GRAMMAR).parse(source.encode()).root_node, span.start - indent, ())

    def _span(self, node: Node, offset: int) -> Span:
        span = Span(node.start_byte, node.end_byte).shift(offset)
        return span.clip(Span(0, len(self._text))).strip(self._text)

    def _walk(self, parent: Node, offset: int, lists: tuple[Item, ...]) -> None:
        for node in parent.named_children:
            span = self._span(node, offset)
            if node.type in ("paragraph", "term", "line", "attribution"):
                self._paragraph(node, offset, lists)
            elif node.type == "section":
                self._heading(node, offset)
            elif node.type == "directive":
                self._directive(node, offset)
            elif node.type in ("comment", "doctest_block", "literal_block"):
                self.built.blocks.append(Block("code", span, span))
            elif node.type in ("bullet_list", "enumerated_list"):
                first = 1 if node.type == "enumerated_list" else None
                self._walk(node, offset, (*lists, Item(span.start, first)))
            else:
                self._walk(node, offset, lists)

    def _paragraph(self, node: Node, offset: int, lists: tuple[Item, ...]) -> None:
        span = body = self._span(node, offset)
        if _TABLE.match(self._text, span.start):
            self.built.blocks.append(Block("code", span, span))
            return
        for code in (child for child in node.children if child.type == "literal_block"):
            self.built.blocks.append(Block("code", at := self._span(code, offset), at))
            span = body = Span(span.start, at.start).strip(self._text)
        holder, item = node.parent and node.parent.parent, None
        if lists and holder and holder.type == "list_item" and not node.prev_named_sibling:
            span, item = hull([Span(*[self._span(holder, offset).start] * 2), body]), lists[-1]
        kind: Kind = "item" if lists or node.type != "paragraph" else "paragraph"
        self.built.blocks.append(Block(kind, span, body, len(lists), item))
        self._inline(node, offset)

    def _heading(self, node: Node, offset: int) -> None:
        lines = [self._span(child, offset) for child in node.children if child.type == "adornment"]
        for title in (child for child in node.children if child.type == "title" and lines):
            style = len(lines), self._text[lines[0].start : lines[0].start + 1]
            rank = min(6, self._adornments.setdefault(style, len(self._adornments) + 1))
            block = Block("heading", self._span(node, offset), self._span(title, offset), rank)
            self.built.blocks.append(block)
            self._inline(title, offset)
            for line in lines:
                self.built.mark("underline", line)

    def _directive(self, node: Node, offset: int) -> None:
        """Read a directive, whose content the grammar leaves unparsed."""
        named, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        name = self._span(named, offset).of(self._text).rpartition(":")[2].lower() if named else ""
        parts = {child.type: self._span(child, offset) for child in body.children} if body else {}
        prose = [parts["content"]] if "content" in parts else []
        if name in _ADMONITIONS and "arguments" in parts and "options" not in parts:
            prose.append(parts["arguments"])
        if prose and name in _ADMONITIONS | _CONTAINERS:
            self.parse(inner := hull(prose), self._indent(inner))
        elif prose:
            self.built.blocks.append(Block("code", self._span(node, offset), prose[0]))

    def _indent(self, content: Span) -> int:
        """The margin of its lines, which the first does not show if it follows the directive."""
        lead = self._source[self._source.rfind("\n", 0, content.start) + 1 : content.start]
        later = re.compile(r"\n([ \t]+)\S").search(self._source, *content)
        return len((later[1] if lead.strip() and later else lead).expandtabs())

    def _inline(self, parent: Node, offset: int) -> None:
        built = self.built
        for node in parent.children:
            if node.type == "text":
                continue
            span = self._span(node, offset)
            width = 1 if node.type == "emphasis" else 2
            inner = Span(span.start + width, span.end - width)
            if node.type in ("emphasis", "strong"):
                built.enclose("em" if width == 1 else "strong", span, inner)
            elif node.type == "literal":
                built.enclose("code", span, inner)
            elif link := _LINK.fullmatch(self._text, *span):
                built.enclose("link", span, Span(*link.span(1)), link[2])
            elif node.type in _MARKS:
                roles = (k for role, k in _ROLES.items() if self._text.startswith(role, span.start))
                built.mark(next(roles, _MARKS[node.type]), span)
            elif node.type == "::":
                built.mark("sign", span, ":")
