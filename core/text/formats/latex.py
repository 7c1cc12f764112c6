"""LaTeX. A command's arguments are prose only where they are known, or plainly seen, to be."""

import re
from collections.abc import Sequence
from typing import Any

from pylatexenc import latexwalker as tex

from ..spans import Span, subtract
from ..structure import Block, Item, Kind, MarkKind, PairKind, Structure, composed
from .builder import Builder, chunks
from .latex_parser import CODE, MATH, nodes

_RANKS = {
    **dict.fromkeys(["title", "part", "chapter"], 1),
    **dict.fromkeys(["section", "frametitle"], 2),
    "subsection": 3,
    "subsubsection": 4,
    "paragraph": 5,
    "subparagraph": 6,
}
_LOOKS: dict[str, PairKind] = {
    **dict.fromkeys(["emph", "textit", "textsl", "em", "it", "itshape"], "em"),
    **dict.fromkeys(["textbf", "bf", "bfseries"], "strong"),
    **dict.fromkeys(["texttt", "tt", "ttfamily"], "code"),
    **dict.fromkeys(["underline", "textsc", "textsf", "textrm", "textcolor", "enquote"], "group"),
    "href": "link",
}
_ASIDES = ("footnote", "thanks", "marginpar")
#: They show nothing, so the words on either side are neighbours.
_SILENT = re.compile(
    r"label|index|noindent|centering|maketitle|(?:new|clear)page|[vh]space|protect|[-/@!]"
    r"|documentclass|usepackage|(?:re)?newcommand|bibliographystyle|(?:top|mid|bottom)rule|hline"
)
_NAMES_THINGS = re.compile(r"include|input|bibliograph|set|hyper|def|new|author")
_CHARACTERS = {
    **{sign: sign for sign in "&%$#_{}"},
    **dict.fromkeys([" ", "\n", ",", ";", "quad"], " "),
    "\\": "\n",
    "ldots": "…",
    "dots": "…",
}
_ACCENTS = dict(zip("`'^~\"", "\u0300\u0301\u0302\u0303\u0308", strict=True))
_LIGATURES = {"~": "\xa0", "``": "“", "''": "”", "---": "—", "--": "–"}
_SPECIAL = re.compile(r"~|``|''|---?|&")
_WORDS = re.compile(r"(?:(?<!\S)[^\W\d_]+[,.;:]?\s+){2}[^\W\d_]")


def read(text: str) -> Structure:
    built = Builder(text)
    begins = re.search(r"(?m)^[ \t]*\\begin\{document\}", text)
    start = begins.start() if begins else 0
    if title := re.compile(r"(?m)^\\title\b").search(text, 0, start):
        _Document(built, title.start()).walk(nodes(text, title.start(), 1))
    document = _Document(built, start)
    document.walk(nodes(text, start))
    document.end_run(Span(len(text), len(text)))
    _drop_wordless(built)
    return built.finish()


def _drop_wordless(built: Builder) -> None:
    """Take a paragraph of commands alone for markup, unless it shows something."""
    seen = built.finish()
    built.blocks = []
    for block in seen.blocks:
        marks = seen.marks_in(block.body)
        words = "".join(
            span.of(seen.text) for span in subtract([block.body], (m.span for m in marks))
        )
        if not block.is_prose or any(map(str.isalnum, words)):
            built.blocks.append(block)
        elif any(mark.kind != "sign" for mark in marks):
            built.blocks.append(block._replace(kind="code"))


class _Document:
    def __init__(self, built: Builder, start: int) -> None:
        self._built, self._text = built, built.text
        #: Where the paragraphs now being read begin, and the `\item` before them.
        self._start = start
        self._item: Span | None = None
        self._lists: list[Item] = []
        self._quotes = 0

    def end_run(self, between: Span) -> None:
        """Make paragraphs of what lies before `between`, and go on after it."""
        depth = len(self._lists)
        kind: Kind = "quote" if self._quotes else "item" if depth else "paragraph"
        for chunk in chunks(self._text, Span(self._start, max(self._start, between.start))):
            body = chunk.strip(self._text)
            span = Span(self._item.start, body.end) if self._item else body
            item = self._lists[-1] if self._item and depth else None
            self._built.blocks.append(Block(kind, span, body, depth, item))
            self._item = None
        self._start, self._item = between.end, None

    def walk(self, found: Sequence[Any]) -> None:
        """Read a list of nodes.

        The parser skips a sign that closes nothing, which leaves a gap between two nodes.
        """
        for before, node in zip([None, *found], found, strict=False):
            if before and self._text[before.pos + before.len : node.pos].strip():
                self._stray(Span(before.pos + before.len, node.pos))
            span = Span(node.pos, node.pos + node.len).clip(Span(0, len(self._text)))
            if isinstance(node, tex.LatexCharsNode):
                self._characters(span)
            elif isinstance(node, tex.LatexCommentNode):
                self._built.mark("comment", span.strip(self._text))
            elif isinstance(node, tex.LatexMathNode):
                self._math(node, span.strip(self._text))
            elif isinstance(node, tex.LatexGroupNode):
                self._group(node, span, _LOOKS.get(_name(node.nodelist[:1]), "group"))
            elif isinstance(node, tex.LatexEnvironmentNode):
                self._environment(node, span.strip(self._text))
            elif isinstance(node, tex.LatexMacroNode):
                named = Span(span.start, span.start + 2)
                self._command(node, max(named, span.strip(self._text), key=lambda s: s.end))

    def _stray(self, span: Span) -> None:
        self._built.strays.append(span)
        self._built.mark("command", span)

    def _characters(self, span: Span) -> None:
        for found in _SPECIAL.finditer(self._text, *span):
            reads = _LIGATURES.get(found[0], "")
            self._built.mark("sign" if reads else "rule", Span(*found.span()), reads)
        for found in re.compile(r"\}|\\end\{[^{}]*\}").finditer(self._text, *span):
            self._stray(Span(*found.span()))

    def _math(self, node: Any, span: Span) -> None:
        self._built.mark("math", span)
        opener, closer = node.delimiters
        if not self._text.endswith(closer, span.start + len(opener), span.end):
            self._built.strays.append(Span(span.start, span.start + 1))

    def _inner(self, group: Any) -> Span | None:
        """What lies between a group's braces; None if it is never closed."""
        last = group.nodelist[-1] if group.nodelist else None
        end = group.pos + group.len - 1
        closed = end > group.pos and (not last or last.pos + last.len <= end)
        return Span(group.pos + 1, end) if closed and self._text.startswith("}", end) else None

    def _group(self, group: Any, whole: Span, kind: PairKind, target: str = "") -> None:
        """Read a group in braces.

        `whole` takes in the command, if the group is its last argument.
        """
        children, inner = group.nodelist, self._inner(group)
        if inner is None:
            self._stray(Span(whole.start, group.pos + 1))
        elif whole.start == group.pos and kind != "group" and not _groups(children[0]):
            words = Span(children[0].pos + children[0].len, inner.end)
            self._built.enclose(kind, whole, words)
        else:
            self._built.enclose(kind if whole.start < group.pos else "group", whole, inner, target)
        self.walk(children)

    def _environment(self, node: Any, span: Span) -> None:
        name, closer = node.environmentname, f"\\end{{{node.environmentname}}}"
        closed = self._text.endswith(closer, *span)
        end = Span(span.end - len(closer) * closed, span.end)
        begin = Span(span.start, node.nodelist[0].pos if node.nodelist else end.start)
        if not closed:
            self._built.strays.append(begin.strip(self._text))
        if name.rstrip("*") in MATH:
            self._built.mark("math", span)
            return
        if name.rstrip("*") in CODE:
            begin = Span(span.start, self._text.index("}", span.start) + 1)
            self.end_run(span)
            self._built.blocks.append(
                Block("code", span, Span(begin.end, end.start).strip(self._text))
            )
        else:
            self.end_run(begin)
            self._within(name, node, end)
        self._built.pair("block", begin.strip(self._text), end)

    def _within(self, name: str, node: Any, end: Span) -> None:
        lists, quotes = self._lists, self._quotes
        if name in ("itemize", "enumerate", "description"):
            self._lists = [*lists, Item(node.pos, 1 if name == "enumerate" else None)]
        self._quotes += name in ("quote", "quotation", "verse")
        self.walk(node.nodelist)
        self.end_run(end)
        self._lists, self._quotes = lists, quotes

    def _command(self, node: Any, span: Span) -> None:
        built, name, groups = self._built, node.macroname, _groups(node)
        last = groups[-1] if groups and groups[-1].delimiters[0] == "{" else None
        inner = last and self._inner(last)
        if name == "item":
            self.end_run(marker := Span(span.start, last.pos if last else span.end))
            self._item = marker
            self.walk([last] if last else [])
        elif last and inner and (name in _RANKS or name == "caption"):
            self.end_run(Span(span.start, inner.start))
            self.walk(last.nodelist)
            self._start = span.end
            kind: Kind = "heading" if name in _RANKS else "paragraph"
            built.blocks.append(Block(kind, span, inner.strip(self._text), _RANKS.get(name, 0)))
            built.pair("block", Span(span.start, inner.start), Span(inner.end, span.end))
        elif last and inner and name in _ASIDES:
            built.mark("sign", Span(span.start, inner.start), " (")
            built.mark("sign", Span(inner.end, span.end), ")")
            self._group(last, span, "group")
        elif last and (name in _LOOKS or not inner or _holds_prose(name, inner.of(self._text))):
            target = (
                self._text[span.start + len("\\href{") : last.pos - 1] if name == "href" else ""
            )
            self._group(last, span, _LOOKS.get(name, "group"), target)
        else:
            self._symbol(name, span)

    def _symbol(self, name: str, span: Span) -> None:
        letter = re.compile(r"[A-Za-z]|\{[A-Za-z]\}").match(self._text, span.end)
        if name in _ACCENTS and letter:
            accented = composed(letter[0].strip("{}") + _ACCENTS[name])
            self._built.mark("sign", Span(span.start, letter.end()), accented)
        elif name in _CHARACTERS or _SILENT.fullmatch(name):
            self._built.mark("sign", span, _CHARACTERS.get(name, ""))
        else:
            self._built.mark(_kind_of(name), span)


def _name(found: Sequence[Any]) -> str:
    return str(getattr(found[0], "macroname", "")) if found else ""


def _groups(node: Any) -> list[Any]:
    return list(node.nodeargd.argnlist) if node.nodeargd else []


def _holds_prose(name: str, argument: str) -> bool:
    known = _kind_of(name) != "command" or _SILENT.fullmatch(name) or _NAMES_THINGS.match(name)
    return not known and bool(_WORDS.search(argument))


def _kind_of(name: str) -> MarkKind:
    if "cite" in name.lower():
        return "citation"
    if name.endswith("ref"):
        return "reference"
    if name.endswith("url"):
        return "address"
    return "code" if name in ("verb", "lstinline", "mintinline", "path") else "command"
