"""What goes into a Word file and comes out of one."""

from dataclasses import dataclass
from datetime import datetime

from ...text.spans import Span


@dataclass(frozen=True)
class Comment:
    #: None for a comment on the whole document.
    span: Span | None
    text: str
    author: str
    at: datetime | None


@dataclass(frozen=True)
class Manuscript:
    #: The draft, as Markdown.
    text: str
    comments: tuple[Comment, ...]
    #: Sentences for the screen, on what the draft does not show.
    notices: tuple[str, ...]
    #: Store it with the original: `write` finds the draft's words in the file by it.
    map: str


@dataclass(frozen=True)
class Authorship:
    """Who approved the change at a span of the latest draft. A deletion's span is empty."""

    span: Span
    author: str
    at: datetime
