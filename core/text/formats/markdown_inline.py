"""The marks and pairs within one paragraph of Markdown."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..spans import Span
from ..structure import MarkKind, PairKind
from .builder import Builder
from .tags import Tags

_MAY_BE_MARKUP = re.compile(r"[*_`\[<&\\$~{@]|:[a-z+]|  \n")
_TAG = re.compile(r"<(/?)([A-Za-z][\w.-]*)(?:[^>]*?\shref=[\"']([^\"']*))?")
_MARKS: dict[str, MarkKind] = {
    **{kind: kind for kind in get_args(MarkKind)},
    "math_inline": "math",
    "math_inline_double": "math",
}
_EMPHASIS: dict[str, PairKind] = {"em_close": "em", "strong_close": "strong", "s_close": "group"}


class Inline:
    def __init__(self, built: Builder, parser: MarkdownIt, env: dict[str, Any]) -> None:
        self._built, self._parser, self._env = built, parser, env
        self.tags = Tags(built)

    def read(self, source: str, start: int) -> None:
        """Read inline markup. `source` stands at `start` in the draft, character for character."""
        if _MAY_BE_MARKUP.search(source):
            self._take(self._parser.inline.parse(source, self._parser, self._env, []), start)

    def _take(self, tokens: Sequence[Token], offset: int) -> None:
        built, opened = self._built, []
        for token in tokens:
            span = token.meta.get("span", Span(0, 0)).shift(offset)
            if token.nesting > 0:
                opened.append((token, span))
            elif token.type in _EMPHASIS:
                # The parser gives each star a token, and bold the inner two of its four.
                opener, outer = opened.pop()[1], token.type == "strong_close"
                signs = Span(opener.start - outer, opener.end), Span(span.start, span.end + outer)
                built.pair(_EMPHASIS[token.type], *signs)
            elif token.type == "link_close":
                label = token.meta.get("label")
                self._link(span, label and label + offset, str(opened.pop()[0].attrs["href"]))
            elif token.type == "image":
                self._image(token, span)
            else:
                self._single(token, span)

    def _single(self, token: Token, span: Span) -> None:
        built = self._built
        if token.type in _MARKS:
            built.mark(_MARKS[token.type], span)
        elif token.type == "code_inline":
            width = (span.end - span.start - len(token.content)) // 2
            built.enclose("code", span, Span(span.start + width, span.end - width))
        elif token.type == "text_special" and token.content != token.markup:
            built.mark("sign", span, token.content)
        elif token.type == "hardbreak":
            built.mark("sign", span, "\n")
        elif token.type == "html_inline":
            self._tag(token.content, span)
        elif token.content and token.meta.get("flanks"):
            built.strays.append(span)

    def _link(self, span: Span, label_end: int | None, address: str) -> None:
        """Add a link.

        Where a link's words are its address or its label, to change them is to break it.
        """
        words = Span(span.start + 1, label_end or span.end - 1)
        self._built.enclose("link", span, words, address)
        if self._built.text[words.end : span.end] in (">", "]", "][]"):
            self._built.mark("reference" if label_end else "address", words)

    def _image(self, token: Token, span: Span) -> None:
        address, start = str(token.attrs["src"]), span.start + len("![")
        words = Span(start, start + len(token.content))
        if not token.content and address and (at := self._built.text.find(address, *span)) >= 0:
            self._built.mark("address", words := Span(at, at + len(address)))
        elif self._built.text[words.end : span.end] in ("]", "][]"):
            self._built.mark("reference", words)
        self._built.enclose("link", span, words, address)
        self._take(token.children or (), start)

    def _tag(self, source: str, span: Span) -> None:
        if not (found := _TAG.match(source)):
            self._built.mark("comment", span)
        elif found[1]:
            self.tags.close(found[2].lower(), span)
        else:
            self.tags.open(found[2].lower(), span, found[3] or "", empty=source.endswith("/>"))
