"""Pairing the quotation marks of a paragraph, and telling them from apostrophes and inches."""

import re
from typing import NamedTuple

from .spans import Span

_MARK = re.compile("[\"“”„'‘’«»「」『』]")
_CLOSERS = {"«": "»", "「": "」", "『": "』", "„": "“”"}
_BEFORE_OPENING = " ([{—–-/\"“'‘_*"
#: Words that begin with an apostrophe.
_ELIDED = re.compile(r"(?:\d\d(?:s|\b(?!['’ ]))|(?:tis|twas|twere|em|til|n|cause|bout)\b)", re.I)


class Quotation(NamedTuple):
    #: With its marks. One that is left open runs to the end of the paragraph.
    span: Span
    closed: bool
    #: Whether it is inside another.
    nested: bool = False


class Quoted(NamedTuple):
    quotations: list[Quotation]
    #: Where double marks close what nothing opened.
    strays: list[int]


def quoted(text: str) -> Quoted:
    found: list[Quotation] = []
    strays: list[int] = []
    opened: list[int] = []
    for match in _MARK.finditer(text):
        at, mark = match.start(), match[0]
        partner = next((start for start in reversed(opened) if _closes(text, start, at)), None)
        if partner is not None:
            while (start := opened.pop()) != partner:
                found += _left_open(text, start, at, nested=True)
            found.append(Quotation(Span(partner, at + 1), closed=True, nested=bool(opened)))
        elif _opens(text, at):
            if len(opened) < 8:  # nobody nests deeper, and each mark is tried against them all
                opened.append(at)
        elif mark in '"”' and not text[at - 1 : at].isdigit() and text[at - 1 : at].strip():
            strays.append(at)
    for start in opened:
        found += _left_open(text, start, len(text), nested=False)
    return Quoted(_outermost_marked(sorted(found)), strays)


def _left_open(text: str, start: int, end: int, *, nested: bool) -> list[Quotation]:
    """Return a quotation that is never closed.

    A lone straight mark in a sentence is an apostrophe.
    """
    apostrophe = text[start] == "'" and start > 1
    return [] if apostrophe else [Quotation(Span(start, end), closed=False, nested=nested)]


def _outermost_marked(found: list[Quotation]) -> list[Quotation]:
    marked, reach = [], 0
    for quotation in found:
        marked.append(quotation._replace(nested=quotation.span.start < reach))
        reach = max(reach, quotation.span.end)
    return marked


def _opens(text: str, at: int) -> bool:
    mark, before, after = text[at], text[at - 1 : at] or " ", text[at + 1 : at + 2]
    if mark in _CLOSERS or mark == "“":
        return True
    if mark not in "\"'‘" or not after.strip():
        return False
    if mark == '"':
        return before in _BEFORE_OPENING or (before in ":," and after.isalpha())
    return before in _BEFORE_OPENING and not _ELIDED.match(text, at + 1)


def _closes(text: str, start: int, at: int) -> bool:
    opener, mark, before, after = text[start], text[at], text[at - 1], text[at + 1 : at + 2]
    if opener in _CLOSERS:
        return mark in _CLOSERS[opener]
    if opener in '"“':
        begins = before in " ([" and after.strip() and after not in ".,;:)"
        return mark == "”" or (mark == '"' and not begins)
    if mark not in "'’" or after.isalnum() or before == " ":
        return False
    # In ‘the girls’ school’, the first is a possessive.
    later = re.compile(r"(?:[^‘'’]|\w['’]\w){1,200}?\S['’](?!\w)")
    return not (before == "s" and after == " " and later.match(text, at + 1))


def curled(text: str, before: str = " ") -> str:
    """Give `text` typographer's marks. `before` is the character that it follows."""
    whole = before + text

    def curl(match: re.Match[str]) -> str:
        pair = "“”" if match[0] == '"' else "‘’"
        return pair[not _opens(whole, match.start())]

    return re.compile("(?<!\\A)[\"']").sub(curl, whole)[1:]


def straightened(text: str) -> str:
    return text.translate(str.maketrans("“”‘’", "\"\"''"))
