"""What the Changes and Timeline screens receive."""

from typing import Literal

from ..editorial.decisions import Action, StopReason
from ..editorial.notes import Note, Scores, ToolCall, Usage
from ..editorial.review import Reply
from ..editorial.values import Value
from ..text.diff import Kind


class Listed(Value):
    """A session, as one of its family."""

    id: str
    title: str
    status: Literal["working", "waiting", "failed", "finished"]
    round: int
    owner: str
    created: str
    updated: str
    parent: str | None
    parent_round: int | None
    family: str
    reviewer: str | None
    exclusive: bool


class Cause(Value):
    category: str
    comment: str
    author: str


class Reason(Value):
    id: str
    round: int
    position: int
    move: int | None
    notes: tuple[Cause, ...]
    warnings: tuple[str, ...]
    #: Only the left-hand draft has it.
    undone: bool
    by: tuple[str, ...]
    outside: bool
    alteredIn: int | None
    #: The edit that takes it back, if there is one.
    restore: tuple[int, int, str] | None


class Row(Value):
    changed: bool
    reasons: tuple[Reason, ...]
    #: Kind, text, and whether it was moved.
    ops: tuple[tuple[Kind, str, bool], ...]
    heading: bool = False
    #: Only its formatting changed.
    formatting: bool = False


class NotDone(Value):
    comment: str
    quote: str
    why: str


class Opening(Value):
    """A paragraph in an outline."""

    opening: str
    words: int
    heading: bool
    fate: Literal["same", "changed", "moved", "cut", "added"]


class Comparison(Value):
    rows: tuple[Row, ...]
    #: Of the left-hand draft and the right, if they differ in more than wording.
    outlines: tuple[tuple[Opening, ...], tuple[Opening, ...]] | None
    code: bool
    words: tuple[int, int]
    notDone: tuple[NotDone, ...]
    unreviewed: bool
    #: The drafts, each as `session:round`.
    left: str
    right: str
    #: Whether the right-hand draft is this session's latest.
    current: bool
    family: tuple[Listed, ...]
    #: The ids of the reasons that the unsent review restores.
    restored: tuple[str, ...]


class Tally(Value):
    action: Action
    by: str
    at: str
    unattended: bool
    stop_reason: StopReason | None
    accepted: int
    rejected: int
    added: int
    #: Changes typed straight into the text.
    typed: int = 0
    others: tuple[str, ...]
    overridden: bool
    #: The name of the Word file that came back, if that is what ended the round.
    returned: str | None = None


class Outline(Value):
    """What happened in a round, without its text."""

    number: int
    at: str
    final: bool
    unreviewed: bool
    changes: int
    notes: int | None
    critiqued: str | None
    score: float | None
    decision: Tally | None


class Glimpse(Value):
    """One change, in short."""

    before: str
    after: str
    why: str
    by: tuple[str, ...]
    moved: bool


class Line(Outline):
    words: int
    #: The largest of the changes that led to this draft.
    glimpses: tuple[Glimpse, ...] = ()
    #: How many requests of each kind were made at its pause. Their tokens are among `usage`.
    asked: dict[str, int] = {}
    usage: tuple[Usage, ...]
    seconds: float


class Point(Value):
    given: Note | None
    approved: Note | None
    fate: str
    by: str | None
    replies: tuple[Reply, ...]
    since: str | None


class Opened(Value):
    """One round in full."""

    number: int
    draft: str
    replies: tuple[Reply, ...]
    scores: dict[str, float]
    panel: tuple[Scores, ...]
    rubric: str | None
    notices: tuple[str, ...]
    tool_calls: tuple[ToolCall, ...]
    points: tuple[Point, ...]
    protected: tuple[str, ...]


class Timeline(Value):
    rounds: tuple[Line, ...]
    best: int | None
    opened: Opened
    family: tuple[Listed, ...]
