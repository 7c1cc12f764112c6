"""The working text and what is laid over it, as the Review screen receives them."""

from typing import Generic, Literal, TypeVar

from ..editorial.notes import Note
from ..editorial.proposals import Scope
from ..editorial.values import Value
from ..text.structure import Kind
from .messages import Replacement


class Logged(Value):
    """An entry in the session's log: typing, an accepted fix, or the step to a new draft."""

    #: The `Update`'s, if it was one.
    id: str
    edits: tuple[Replacement, ...]


class Log(Value):
    """One log runs through all of a session's rounds, so the editor never swaps its text."""

    #: The version that `updates` follow.
    since: int
    #: The text at that version. Unasked, it means that the tab's own is void and must be replaced.
    text: str | None
    updates: tuple[Logged, ...]
    #: What Finish would give.
    words: int


class Placed(Value):
    id: str
    start: int
    end: int


class Offer(Value):
    label: str
    #: How often the draft has it.
    count: int
    #: Whether a style sheet can hold later drafts to it.
    keepable: bool


class Forms(Value):
    """The forms to choose from, where the draft is at odds with itself."""

    topic: str
    options: tuple[Offer, ...]
    chosen: int | None


class Step(Value):
    """One edit of a proposal, as a reader sees its words."""

    kind: Literal["replace", "cut", "insert", "move"]
    before: str
    after: str


class Wording(Value):
    """A proposal on a card. `Layers.previews` says where its edits are."""

    id: str
    steps: tuple[Step, ...]
    warnings: tuple[str, ...]
    saves: int
    #: "taken": it is in the text. "stale": its words have been edited since it was made.
    state: Literal["open", "taken", "stale"]


class Card(Value):
    id: str
    #: Where its words, or its accepted fix, now stand. Null if it has no place.
    start: int | None
    end: int | None
    #: "stet" is a protection. "late" is typing that the next draft or Finish left no place for.
    #: "tracked" is a colleague's change from Word: it is in the text, and Reject takes it out.
    #: "query" is a comment for a person, which to accept is to carry out. Resolved, it has no card.
    kind: Literal["critic", "own", "stet", "late", "tracked", "query"]
    #: "aside": a rival fix was accepted. "edited": its words were. "withdrawn": they are protected.
    state: Literal[
        "open", "accepted", "rejected", "overridden", "aside", "edited", "withdrawn", "protected"
    ]
    #: As it now reads. It has no offsets of its own.
    note: Note
    #: Who gave the verdict or wrote it, if that was someone else.
    by: str | None = None
    reworded: bool = False
    #: It quotes words that the draft lacks, and needs a span before it can be accepted.
    unplaced: bool = False
    #: Why it cannot be accepted as things stand.
    obstacle: str | None = None
    #: The ids of other fixes for the same words.
    rivals: tuple[str, ...] = ()
    choice: Forms | None = None
    #: The note's own first, if it has one, and then those that were asked for.
    proposals: tuple[Wording, ...] = ()
    #: What a revision may change for a comment. Null if the note is exact.
    scope: Scope | None = None
    #: Its place in a plan or in Cut to fit's list, from 1.
    rank: int | None = None


class Preview(Placed):
    """Words that an open proposal would replace, cut or move, or where it would add some."""

    card: str
    #: Null for "reach": all that a comment's scope covers.
    proposal: str | None
    #: "arrive" is where a move's words would go.
    kind: Literal["replace", "cut", "insert", "move", "arrive", "reach"]
    #: The new words, as a reader sees them.
    text: str


class Tracked(Placed):
    """The new words of a change, which may be none, and the draft's words that they replace."""

    before: str
    author: str
    #: The id of the accepted note, unless it was typed.
    note: str | None
    #: Shared by the halves of a move.
    move: int | None


class Block(Placed):
    kind: Kind
    #: A heading's rank, or a list item's depth.
    level: int
    #: Whether its line ends mean nothing, and read as spaces.
    wrapped: bool
    words: int


class Style(Placed):
    """A "sign" or a "marker" (what opens a block) is markup, which a reader sees as `reads`."""

    kind: Literal["strong", "em", "link", "code", "note", "cell", "sign", "marker"]
    reads: str = ""
    #: A link's address.
    target: str = ""


class Pointer(Placed):
    """Words that a claim is about, or that a card's evidence quotes from the draft itself."""

    #: The card's id. Null for a claim.
    card: str | None
    #: In the card's `evidence`, or in `Overview.claims`.
    index: int


Item = TypeVar("Item")


class Layer(Value, Generic[Item]):
    """What has changed. Any other item only shifts with the edits before it."""

    drop: tuple[str, ...]
    put: tuple[Item, ...]


class Layers(Value):
    """Placed in the text as it stands after the answer's `Log.updates`."""

    key: str
    #: The key that this is a change from. Null starts afresh.
    since: str | None
    cards: Layer[Card]
    tracked: Layer[Tracked]
    blocks: Layer[Block]
    styles: Layer[Style]
    pointers: Layer[Pointer]
    previews: Layer[Preview]
