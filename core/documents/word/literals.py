"""Telling the writer's own `*`, `[` and `#` from Markdown, without backslashes.

Before a draft is parsed, each such character is swapped for a stand-in: punctuation that Markdown
gives no meaning. The map says which they are in the first draft, and a diff follows them from
there into the latest.
"""

import re

from ...text.diff import diff
from ...text.spans import Span
from .source_map import Piece

_SPECIAL = "*[]|<#>+-=:.)!\\_&`~"
_STAND_INS = "".join(chr(0x2E00 + index) for index in range(len(_SPECIAL)))
HIDE = str.maketrans(_SPECIAL, _STAND_INS)
SHOW = str.maketrans(_STAND_INS, _SPECIAL)

_MAYBE_MARKUP = re.compile(r"^[ \t\d>+\-=:.)]+|[*\[\]|<#`]|(?<=\]):", re.M)
#: Markdown that a draft read from Word never uses, so it is always the writer's own.
_NEVER_MARKUP = re.compile(r"[\\_&~]|!(?=\[)")


def hide_literals(first: str, latest: str, pieces: list[Piece]) -> tuple[str, str]:
    """Swap the writer's own Markdown signs for stand-ins in both drafts, at equal lengths."""
    own = bytearray(len(first))
    for (start, end), site in pieces:
        # A note's mark is in the map too, but has no text.
        if site.leaf.text:
            own[start:end] = b"\1" * (end - start)

    def hide_own(match: re.Match[str]) -> str:
        chars = enumerate(match[0], start=match.start())
        return "".join(char.translate(HIDE) if own[at] else char for at, char in chars)

    hidden = _MAYBE_MARKUP.sub(hide_own, first)
    followed = latest if hidden == first else _follow(first, hidden, latest)
    return _NEVER_MARKUP.sub(_hide, hidden), _NEVER_MARKUP.sub(_hide, followed)


def _follow(first: str, hidden: str, latest: str) -> str:
    parts: list[str] = []
    arrived, left = [], {}
    old = new = 0
    for kind, text, moved in diff(first, latest, readable=False):
        before, after = Span(old, old + len(text)), Span(new, new + len(text))
        if kind == "equal":
            parts.append(_carry(hidden, latest, before, after))
        elif kind == "insert":
            arrived += [len(parts)] if moved else []
            parts.append(text)
        elif moved:
            left[text] = before.of(hidden)
        old = old if kind == "insert" else before.end
        new = new if kind == "delete" else after.end
    for index in arrived:
        parts[index] = left.get(parts[index], parts[index])
    return "".join(parts)


def _carry(hidden: str, latest: str, before: Span, after: Span) -> str:
    """Copy the stand-ins of a stretch that was kept.

    A lone mark must be spaced as it was, since the stars of a deleted scene break can match, by
    chance, those of new emphasis.
    """

    def carry(word: re.Match[str]) -> str:
        was, now = Span(*word.span()).shift(before.start), Span(*word.span()).shift(after.start)
        same = any(map(str.isalnum, word[0])) or _touched(hidden, was) == _touched(latest, now)
        return word[0] if same else now.of(latest)

    kept = before.of(hidden)
    return kept if kept == after.of(latest) else re.sub(r"\S+", carry, kept)


def _touched(text: str, span: Span) -> tuple[bool, bool]:
    start, end = span
    return bool(text[max(start - 1, 0) : start].strip()), bool(text[end : end + 1].strip())


def _hide(match: re.Match[str]) -> str:
    return match[0].translate(HIDE)
