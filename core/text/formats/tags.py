"""Matching HTML tags with each other, in a page or in Markdown."""

from collections import Counter
from typing import NamedTuple

from ..spans import Span
from ..structure import PairKind
from ..words import word_set
from .builder import Builder

VOID = word_set("area base br col embed hr img input link meta source track wbr")
#: Elements that end a paragraph. Any other is taken to stand within one.
BLOCKS = word_set(
    "address article aside blockquote body caption center col colgroup dd details dialog div dl "
    "dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html "
    "legend li link main menu meta nav noscript ol option p pre script section select style "
    "summary table tbody td template textarea tfoot th thead title tr ul"
)
#: HTML lets these go without an end tag.
_SELF_ENDING = word_set("body colgroup dd dt head html li option p tbody td tfoot th thead tr")
_KINDS: dict[str, PairKind] = {
    **dict.fromkeys(["b", "strong"], "strong"),
    **dict.fromkeys(["i", "em", "cite"], "em"),
    **dict.fromkeys(["code", "kbd", "samp", "tt", "var", "math", "svg"], "code"),
    "a": "link",
}


class Opened(NamedTuple):
    name: str
    span: Span
    target: str = ""


class Tags:
    def __init__(self, built: Builder) -> None:
        self._built = built
        #: The elements that are open, outermost first.
        self.stack: list[Opened] = []
        self._counts: Counter[str] = Counter()

    def is_open(self, *names: str) -> int:
        """Count the open elements that have these names."""
        return sum(self._counts[name] for name in names)

    def open(self, name: str, span: Span, target: str = "", *, empty: bool = False) -> None:
        if name == "br":
            self._built.mark("sign", span, "\n")
        elif empty or name in VOID:
            self._built.mark("tag", span)
        else:
            if name in _SELF_ENDING and self.stack and self.stack[-1].name == name:
                self._unmatched(self._pop())
            self.stack.append(Opened(name, span, target))
            self._counts[name] += 1

    def close(self, name: str, span: Span) -> Opened | None:
        """The tag that this one ends, if there is one."""
        if not self._counts[name]:
            self._unmatched(Opened(f"/{name}", span))
            return None
        while (opened := self._pop()).name != name:
            self._unmatched(opened)
        if name in BLOCKS:
            self._built.pair("block", opened.span, span)
            self._built.mark("sign", opened.span, " ")
            self._built.mark("sign", span, " ")
        else:
            self._built.pair(_KINDS.get(name, "group"), opened.span, span, opened.target)
        return opened

    def finish(self) -> None:
        while self.stack:
            self._unmatched(self._pop())

    def _pop(self) -> Opened:
        self._counts[self.stack[-1].name] -= 1
        return self.stack.pop()

    def _unmatched(self, tag: Opened) -> None:
        self._built.mark("tag", tag.span)
        if tag.name not in _SELF_ENDING:
            self._built.strays.append(tag.span)
