"""Replacing stretches of a text, and following positions through the replacements."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

from .spans import Span, merge, overlapping


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    def shift(self, by: int) -> "Edit":
        return Edit(self.start + by, self.end + by, self.text)


class Splice:
    """Edits that do not overlap, applied together. Insertions at one point keep their order."""

    def __init__(self, edits: Iterable[Edit]) -> None:
        self.edits = sorted(edits, key=lambda edit: edit.span)
        self._old = [edit.span for edit in self.edits]
        if any(a.end > b.start for a, b in pairwise(self._old)):
            raise ValueError("edits overlap")
        self._growth = [0, *accumulate(len(e.text) - (e.end - e.start) for e in self.edits)]
        #: Where each edit's text stands in the result.
        self.placed = [
            Span(edit.start, edit.start + len(edit.text)).shift(growth)
            for edit, growth in zip(self.edits, self._growth, strict=False)
        ]

    def apply(self, text: str) -> str:
        parts, at = [], 0
        for edit in self.edits:
            parts += [text[at : edit.start], edit.text]
            at = edit.end
        return "".join([*parts, text[at:]])

    def invert(self, text: str) -> "Splice":
        """The splice that turns the result back into `text`."""
        return Splice(
            Edit(*new, old.of(text)) for old, new in zip(self._old, self.placed, strict=True)
        )

    def then(self, later: "Splice", text: str) -> "Splice":
        """The one splice of `text` that does this one and then `later`."""
        between, edits = self.apply(text), []
        for run in merge([*self.placed, *(edit.span for edit in later.edits)]):
            before = sum(span.end < run.start for span in self.placed)
            through = sum(span.start <= run.end for span in self.placed)
            inside = (edit.shift(-run.start) for edit in later.edits if run.covers(edit.span))
            old = run.start - self._growth[before], run.end - self._growth[through]
            edits.append(Edit(*old, Splice(inside).apply(run.of(between))))
        return Splice(edits)

    def hits(self, span: Span) -> range:
        """The indexes of the edits that alter the words of `span`."""
        return overlapping(self._old, span)

    def follow(self, span: Span) -> Span | None:
        """Return where the words of `span` stand in the result; None if any of them changed."""
        return None if self.hits(span) else self.stretch(span)

    def stretch(self, span: Span) -> Span:
        """Return where `span` stands in the result, grown to take in the edits that alter it."""
        before = bisect_right(self._old, span.start, key=lambda old: old.end)
        through = max(before, bisect_left(self._old, span.end, key=lambda old: old.start))
        start, end = span
        if through > before:
            start, end = min(start, self._old[before].start), max(end, self._old[through - 1].end)
        return Span(start + self._growth[before], end + self._growth[through])
