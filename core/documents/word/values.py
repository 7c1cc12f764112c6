"""What goes into a Word file and comes out of one."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from ...text.spans import Span
from ...text.splice import Edit
from .source_map import Position


@dataclass(frozen=True)
class Comment:
    #: None for a comment on the whole document.
    span: Span | None
    text: str
    author: str
    at: datetime | None
    replies: tuple["Comment", ...] = ()
    resolved: bool = False
    #: Its id in the file, if it is there already.
    key: str | None = field(default=None, compare=False)


class Mark(NamedTuple):
    """One element of a tracked change."""

    position: Position
    #: Its name in the XML, such as "ins"; "range" for either end of a move.
    kind: str
    author: str = ""
    date: str = ""
    #: Whether it holds a picture or an equation.
    pictured: bool = False


class Change(NamedTuple):
    """A tracked change that was in the file. The draft has it made."""

    #: The edits of the draft that reject it. One that the draft cannot show has an empty edit.
    undo: tuple[Edit, ...]
    marks: tuple[Mark, ...]


class Move(NamedTuple):
    """A passage that was moved."""

    #: As the first draft has it, and about where.
    words: str
    near: int
    #: Where it stands in the latest draft.
    to: Span


class Verdicts(NamedTuple):
    """The elements of the file's own changes to accept and reject. The rest stay tracked."""

    accepted: Collection[Position] = ()
    rejected: Collection[Position] = ()


@dataclass(frozen=True)
class Manuscript:
    #: The draft, as Markdown.
    text: str
    #: Each with its replies.
    comments: tuple[Comment, ...]
    #: Sentences for the screen, on what the draft does not show.
    notices: tuple[str, ...]
    #: Store it with the original: `write` finds the draft's words in the file by it.
    map: str
    changes: tuple[Change, ...] = ()
    #: What `write` was given as `stamp`, if the file came from there, and who saved it last.
    stamp: str = ""
    saved_by: str = ""
    #: The label of each note in the draft, by its kind and id in the file.
    labels: dict[str, str] = field(default_factory=dict)
    #: The stretches of the draft that are the file's own text, in order. The rest is Markdown.
    letters: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Authorship:
    """Who approved the change at a span of the latest draft. A deletion's span is empty."""

    span: Span
    author: str
    at: datetime
