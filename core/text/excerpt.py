"""The few words around a search's match."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from .terms import folded, terms

#: Characters shown on either side of the match.
REACH = 70


class Excerpt(NamedTuple):
    before: str
    match: str
    after: str


def excerpt(text: str, wanted: Sequence[str]) -> Excerpt | None:
    """Quote the first line that holds all the terms, or else the one that holds most."""
    best, most = "", 0
    for line in text.splitlines():
        plain = folded(line)
        if sum(term in plain for term in wanted) > most:
            words = terms(line)
            count = sum(any(word.startswith(term) for word in words) for term in wanted)
            if count > most:
                best, most = line, count
            if most == len(wanted):
                break
    found = _longest_match(best, wanted)
    if found is None:
        return None
    start, end = found
    before, after = best[:start], best[end:]
    if len(before) > REACH:
        before = "…" + before[-REACH:].split(" ", 1)[-1]
    if len(after) > REACH:
        after = after[:REACH].rsplit(" ", 1)[0] + "…"
    return Excerpt(before, best[start:end], after)


def _longest_match(line: str, wanted: Sequence[str]) -> tuple[int, int] | None:
    """The word that the longest term begins, since a short one says least about the search."""
    for term in sorted(wanted, key=len, reverse=True):
        for word in regex.finditer(r"[\p{L}\p{N}\p{M}]+", line):
            if any(part.startswith(term) for part in terms(word[0])):
                inside = max(word[0].find(term), 0)  # in a script with no spaces
                whole = len(word[0]) <= REACH and not inside
                start = word.start() + inside
                return word.span() if whole else (start, start + len(term))
    return None
