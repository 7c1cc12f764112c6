"""A quotation, word by word against the source that it seems to come from. It needs no model."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from rapidfuzz import fuzz

from ..editorial.notes import Evidence
from ..editorial.rounds import Source
from ..models.sources import search_sources, sentences_in, surroundings, words_of
from ..text.spans import Span
from ..text.splice import Edit
from ..text.structure import OBJECT
from ..text.words import shorten
from .particulars import Mismatch

#: Words. A shorter quotation may be like a source's words by chance.
SHORTEST = 4
LONGEST = 150
#: The share of its words that must be the source's, in order, for it to be that source's.
ALIKE = 0.6
#: Words that a source may have beyond the quotation's own number.
SLACK = 4
_WORD = re.compile(r"\w+(?:['’]\w+)*")
#: A writer may leave words out, or put others in brackets. Each stretch between is checked alone.
_STRETCH = re.compile(rf"\[[^\]]*\]|\. ?\. ?\.|((?:(?!\. ?\. ?\.)[^\[…{OBJECT}])+)")
_CLAUSE_BREAK = re.compile(r"[,.;:!?\"“”—]")


def misquoted(text: str, quotation: Span, sources: tuple[Source, ...]) -> Iterator[Mismatch]:
    """Compare the quotation at that span of `text`. Case and punctuation may differ."""
    for stretch in _STRETCH.finditer(text, *quotation):
        words = list(_WORD.finditer(text, *stretch.span(1))) if stretch[1] else []
        if not SHORTEST <= len(words) <= LONGEST:
            continue
        if f" {' '.join(_plain(words))} " in words_of(sources):
            continue
        passages = [surroundings(sources, p) for p in search_sources(sources, stretch[1], 3)]
        compared = filter(None, (_compared(text, words, passage) for passage in passages))
        if best := max(compared, key=lambda result: result[0], default=None):
            yield best[1]


def _plain(words: Sequence[re.Match[str]]) -> list[str]:
    return [word[0].casefold().replace("’", "'") for word in words]


def _compared(
    text: str, ours: Sequence[re.Match[str]], passage: Evidence
) -> tuple[int, Mismatch] | None:
    """Return how many words agree, and the edit that mends the rest."""
    theirs = list(_WORD.finditer(passage.quote))
    window = fuzz.partial_ratio_alignment(_plain(ours), _plain(theirs))
    if window is None:
        return None
    theirs = theirs[max(0, window.dest_start - SLACK) : window.dest_end + SLACK]
    runs = SequenceMatcher(None, _plain(ours), _plain(theirs), False).get_matching_blocks()[:-1]
    agreeing = sum(run.size for run in runs)
    if agreeing < max(SHORTEST - 1, ALIKE * len(ours)):
        return None
    first, last = runs[0], runs[-1]
    lead, tail = first.a, len(ours) - last.a - last.size
    start = first.b - _reach(passage.quote, theirs[: first.b + 1][::-1], lead)
    end = last.b + last.size + _reach(passage.quote, theirs[last.b + last.size - 1 :], tail)
    wrong, right = _differing(ours, theirs[start:end])
    if not wrong or not right:
        return None
    was, now = Span(wrong[0].start(), wrong[-1].end()), Span(right[0].start(), right[-1].end())
    comment = (
        f"Misquoted: the source has “{shorten(now.of(passage.quote), 120)}”, "
        f"not “{shorten(was.of(text), 120)}”."
    )
    evidence = passage.but(quote=sentences_in(passage.quote, now))
    return agreeing, Mismatch(Edit(*was, now.of(passage.quote)), comment, evidence)


def _reach(passage: str, outward: Sequence[re.Match[str]], wanted: int) -> int:
    """Count the source's words that stand for `wanted` unmatched ones at an end of the quotation.

    `outward` starts with the last word that matched. A clause that ends near there ends it.
    """
    if not wanted:
        return 0
    for count, (word, following) in enumerate(pairwise(outward)):
        between = passage[min(word.end(), following.end()) : max(word.start(), following.start())]
        if _CLAUSE_BREAK.search(between) and count <= wanted + 2:
            return count
    return min(wanted, len(outward) - 1)


def _differing(
    ours: Sequence[re.Match[str]], theirs: Sequence[re.Match[str]]
) -> tuple[Sequence[re.Match[str]], Sequence[re.Match[str]]]:
    """Drop the words that both begin or end with, but keep one to point at on each side."""
    if _plain(ours) == _plain(theirs):
        return [], []
    for edge, rest in ((0, slice(1, None)), (-1, slice(None, -1))):
        while min(len(ours), len(theirs)) > 1 and _plain([ours[edge]]) == _plain([theirs[edge]]):
            ours, theirs = ours[rest], theirs[rest]
    return ours, theirs
