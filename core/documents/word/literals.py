"""Telling the writer's own `*`, `[` and `#` from Markdown, without backslashes.

Before a draft is parsed, each such character is swapped for a stand-in: punctuation that Markdown
gives no meaning. The map says which they are in the first draft, and a diff follows them from
there into the latest.
"""

import re

from ...text.diff import diff
from .source_map import Piece

_SPECIAL = "*[]|<#>+-=:.)!\\_&`~"
_STAND_INS = "".join(chr(0x2E00 + index) for index in range(len(_SPECIAL)))
HIDE = str.maketrans(_SPECIAL, _STAND_INS)
SHOW = str.maketrans(_STAND_INS, _SPECIAL)

_MAYBE_MARKUP = re.compile(r"^[ \t\d>+\-=:.)]+|[*\[\]|<#]|(?<=\]):", re.M)
#: Markdown that a draft read from Word never uses, so it is always the writer's own.
_NEVER_MARKUP = re.compile(r"[\\_&`~]|!(?=\[)")
_ARITHMETIC = re.compile(r"(?<=\d)\*+(?=[^\W_])|(?<=\b[^\W_])\*(?=[^\W_]\b)")


def hide_arithmetic(text: str) -> str:
    """In `5*3*2` the stars are not emphasis."""
    return _ARITHMETIC.sub(_hide, text)


def hide_literals(first: str, latest: str, pieces: list[Piece]) -> tuple[str, str]:
    """Both drafts with their stand-ins, at unchanged lengths."""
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
    ops = diff(first, latest, readable=False)
    parts, moved, at = [], {}, 0
    for op in ops:
        parts.append(hidden[at : at + len(op.text)])
        if op.kind != "insert":
            at += len(op.text)
        if op.kind == "delete" and op.moved:
            moved[op.text] = parts[-1]
    return "".join(
        part if op.kind == "equal" else moved.get(op.text, op.text) if op.moved else op.text
        for op, part in zip(ops, parts, strict=True)
        if op.kind != "delete"
    )


def _hide(match: re.Match[str]) -> str:
    return match[0].translate(HIDE)
