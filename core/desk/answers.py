"""What the server sends to the desk."""

from typing import Generic, Literal, TypeVar

from ..editorial.asks import State, Wanted
from ..editorial.notes import Evidence, Scores
from ..editorial.review import Reply
from ..editorial.values import Value
from ..storage.jobs import Progress
from ..views.discussion import Discussion
from .history import Comparison, Listed, Outline, Timeline
from .messages import Screen
from .page import Layers, Log


class Format(Value):
    title: str
    suffix: str
    #: A Word file's signs are Stet's own and never shown. A program has none.
    signs: Literal["at_cursor", "never", "code"] = "at_cursor"


class Standing(Listed):
    pause: str | None
    step: str | None
    #: Whether the round's review still takes operations. Typing goes on until Finish.
    open: bool
    error: str | None
    progress: Progress
    unattended: bool
    #: While unattended: the revision that it is on, and the most that it may make.
    run: tuple[int, int] | None = None
    brief: str
    #: The word target.
    target: int | None
    #: Their names. The command "source" reads one, by its index.
    sources: tuple[str, ...]
    format: Format
    notices: tuple[str, ...]
    model: str
    critic: Literal["none", "small", "capable"]
    revises: bool
    me: str
    signedIn: bool
    admin: bool
    #: Why this person lacks a right: "work", "decide" or "own".
    refused: dict[str, str]
    members: dict[str, str]
    #: Whether a hand-off sends an email.
    mail: bool
    #: By member, the branches that they would keep if they were removed.
    keepsBranches: dict[str, int]
    lessons: tuple[str, ...]


class Checked(Value):
    """A claim, and what the sources say of it."""

    quote: str
    state: Literal["supported", "contradicted", "not_found"]
    evidence: tuple[Evidence, ...]


class Overview(Value):
    """A critique without its notes, which come as cards."""

    summary: str
    #: If it only tells of notes, their ids. To accept it is to accept them.
    sums_up: tuple[str, ...] | None
    scores: dict[str, float]
    panel: tuple[Scores, ...]
    notices: tuple[str, ...]
    passed: bool
    passMark: float | None
    best: int | None
    claims: tuple[Checked, ...]
    chapters: tuple[str, ...]


class Unsent(Value):
    """What the review says of the whole draft."""

    overall: Literal["open", "accepted", "rejected", "overridden"]
    #: A person's wording of the overall critique.
    wording: str | None
    overallBy: str | None
    override: str | None
    overrideBy: str | None
    #: The indexes of the chapters to critique. With none, the whole draft.
    focus: tuple[int, ...]
    #: How many things Revise would carry out, and how many of those need the model.
    approved: int
    forModel: int
    #: The notes, "overall" and "override" too, whose plans' steps now stand for them.
    planned: tuple[str, ...] = ()


class Asking(Value):
    """Something asked for at this pause. Its results come as cards, proposals and replies."""

    id: str
    what: Wanted
    note: str
    state: State
    #: Its `text` is the model's reply so far.
    progress: Progress
    #: Why it failed, or gave less than was asked for.
    notice: str


class Outcome(Value):
    error: str | None = None
    #: It was done, and there is something to say about it.
    notice: str | None = None
    #: A download's name, and its bytes in base 64.
    name: str | None = None
    file: str | None = None
    #: In place of a download: what it would leave out.
    caveats: tuple[str, ...] = ()
    #: A source's.
    text: str | None = None


Content = TypeVar("Content")


class Part(Value, Generic[Content]):
    """Something large. Its value is sent only to a tab that lacks its key."""

    key: str
    value: Content | None = None


class Parts(Value):
    outline: Part[tuple[Outline, ...]]
    replies: Part[tuple[Reply, ...]]
    discussions: Part[tuple[Discussion, ...]] | None = None
    overview: Part[Overview] | None = None
    comparison: Part[Comparison] | None = None
    timeline: Part[Timeline] | None = None


class Answer(Value):
    #: The nonce of the message that it answers. The same answer may be delivered again.
    echo: str
    screen: Screen
    params: dict[str, str]
    session: Standing
    unsent: Unsent
    #: The latest of each kind on each note, oldest first.
    asking: tuple[Asking, ...]
    #: How far the review has come, for `Done.seen`.
    reviewed: int
    parts: Parts
    #: On the Review screen only.
    log: Log | None
    layers: Layers | None
    #: By the id of an operation, a command, or an update that can never be taken.
    outcomes: dict[str, Outcome]
    #: Why nothing can be stored just now. The tab keeps what it has, and sends it again.
    trouble: str | None
