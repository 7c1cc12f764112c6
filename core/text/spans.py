"""Stretches of a text, and finding the stretch that a quote means."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        """Whether they share a character.

        An empty span overlaps one that it lies strictly inside.
        """
        return self.start < other.end and other.start < self.end

    def touches(self, other: "Span") -> bool:
        return self.start <= other.end and other.start <= self.end

    def covers(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def shift(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)

    def clip(self, within: "Span") -> "Span":
        """The part that lies in `within`, which it must touch."""
        return Span(max(self.start, within.start), min(self.end, within.end))

    def strip(self, text: str) -> "Span":
        """Return it without the white space at either end."""
        inner = self.of(text)
        start = self.end - len(inner.lstrip())
        return Span(start, start + len(inner.strip()))


def hull(spans: Iterable[Span]) -> Span:
    """The shortest span that covers them all."""
    starts, ends = zip(*spans, strict=True)
    return Span(min(starts), max(ends))


def merge(spans: Iterable[Span]) -> list[Span]:
    """The same characters as sorted spans that do not touch."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def overlapping(spans: Sequence[Span], span: Span) -> range:
    """The indexes of the `spans`, which are sorted and apart, that overlap `span`."""
    first = last = bisect_right(spans, span.start, key=lambda s: s.end)
    while last < len(spans) and spans[last].start < span.end:
        last += 1
    return range(first, last)


def subtract(spans: Iterable[Span], holes: Iterable[Span]) -> list[Span]:
    """Return what is left of `spans` outside `holes`."""
    gaps = merge(holes)
    left = []
    for span in merge(spans):
        start = span.start
        for index in overlapping(gaps, span):
            left.append(Span(start, gaps[index].start))
            start = gaps[index].end
        left.append(Span(start, span.end))
    return [span for span in left if span.start < span.end]


def occurrences(text: str, quote: str) -> list[Span]:
    """Find where `quote` stands in `text`.

    Only line wraps, the curl of quote marks and the way that accents are stored may differ.
    """
    if not quote.strip():
        return []
    spellings = dict.fromkeys([quote, normalize("NFC", quote), normalize("NFD", quote)])
    pattern = "|".join(r"\s+".join(map(re.escape, words.split())) for words in spellings)
    pattern = re.sub('["“”]', '["“”]', re.sub("['‘’]", "['‘’]", pattern))
    found = [Span(*match.span()) for match in re.finditer(pattern, text)]
    return [span for span in found if not splits_word(text, span)] or found


def locate(text: str, quote: str, within: Span | None = None) -> Span | None:
    """The one place that `quote` can mean. A guess could put a fix on the wrong words."""
    within = within or Span(0, len(text))
    found = occurrences(within.of(text), quote)
    return found[0].shift(within.start) if len(found) == 1 else None


def splits_word(text: str, span: Span) -> bool:
    return any(0 < at < len(text) and text[at - 1 : at + 1].isalnum() for at in span)


def surroundings(text: str, span: Span, reach: int = 5000) -> Span:
    """Return the paragraphs around a span, so that a book need not be read for a word's sake."""
    start = text.rfind("\n\n", 0, max(0, span.start - reach))
    end = text.find("\n\n", span.end + reach)
    return Span(0 if start < 0 else start + 2, len(text) if end < 0 else end)
