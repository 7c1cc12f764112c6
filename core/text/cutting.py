"""Cutting a sentence or a paragraph without leaving a hole."""

from collections.abc import Sequence

from .spans import Span


def removal(draft: str, span: Span, taken: Sequence[Span] = ()) -> Span | None:
    """Widen `span` to the white space on one side of it, clear of the `taken` spans around it."""
    gap_before = Span(len(draft[: span.start].rstrip()), span.start)
    gap_after = Span(span.end, len(draft) - len(draft[span.end :].lstrip()))
    options = [Span(gap_before.start, span.end), Span(span.start, gap_after.end)]
    # The narrower gap goes, so that a paragraph break outlives a sentence beside it.
    breaks = [gap.of(draft).count("\n") for gap in (gap_before, gap_after)]
    if gap_before.start == 0 or (breaks[1] < breaks[0] and gap_after.end < len(draft)):
        options.reverse()
    return next((o for o in [*options, span] if not any(map(o.overlaps, taken))), None)
