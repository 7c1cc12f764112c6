"""The stretches of a text that a run of edits has touched."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate

from .spans import Span
from .splice import Edit


class Touched:
    def __init__(self, steps: Iterable[Sequence[Edit]]) -> None:
        """Each step's edits are in order, and placed in the text that the one before left."""
        #: In the last text, each with how much longer it is than it was.
        found: list[tuple[Span, int]] = []
        for edit in (edit for step in steps for edit in reversed(step)):
            found = _with(found, edit)
        self.spans = [span for span, _ in found]
        self._growth = [0, *accumulate(growth for _, growth in found)]
        self._starts = [
            span.start - before for span, before in zip(self.spans, self._growth, strict=False)
        ]
        self._ends = [
            span.end - after for span, after in zip(self.spans, self._growth[1:], strict=True)
        ]

    def shift(self, start: int, end: int) -> int | None:
        """Return how far a stretch of the first text has moved.

        None if an edit was in or beside it.
        """
        index = bisect_left(self._ends, start)
        return (
            None
            if index < len(self._starts) and self._starts[index] <= end
            else self._growth[index]
        )


def _with(found: list[tuple[Span, int]], edit: Edit) -> list[tuple[Span, int]]:
    growth = len(edit.text) - (edit.end - edit.start)
    first = last = bisect_left(found, edit.start, key=lambda one: one[0].end)
    start, end, grown = edit.start, edit.end, growth
    while last < len(found) and found[last][0].start <= edit.end:
        span, earlier = found[last]
        start, end, grown, last = (
            min(start, span.start),
            max(end, span.end),
            grown + earlier,
            last + 1,
        )
    later = [(span.shift(growth), earlier) for span, earlier in found[last:]]
    return [*found[:first], (Span(start, end + growth), grown), *later]
