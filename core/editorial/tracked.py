"""A colleague's change from Word. It stands in the draft until someone here decides it."""

from typing import Literal

from pydantic import Field

from ..text.spans import Span
from ..text.splice import Edit
from .values import Offset, Text, Value

Kind = Literal["insertion", "deletion", "replacement", "move", "formatting"]


class Part(Value):
    """One stretch that it changed. Where words were only cut, the span is empty."""

    start: Offset
    end: Offset
    #: What rejecting the change puts in the span.
    before: Text
    #: What its author put there. The draft may have been edited since.
    after: Text

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def undo(self) -> Edit:
        return Edit(self.start, self.end, self.before)


class Tracked(Value):
    id: str
    author: Text
    #: As the file gives it; empty if it gives none.
    at: Text = ""
    kind: Kind
    #: The change in a line, such as: Replaced “forty” with “fifty”
    comment: Text
    #: In the order of the text. A move has two, as has a new footnote.
    parts: tuple[Part, ...] = Field(min_length=1)
    #: Its author had Track Changes off, so it was found by comparing.
    untracked: bool = False
