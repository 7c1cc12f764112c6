"""What the desk sends to the server.

Here and in the answers, a position counts UTF-16 units of the working text, as CodeMirror does.
"""

from typing import Annotated, Literal

from pydantic import Field

from ..editorial.asks import MOST_WORDINGS, Wanted
from ..editorial.decisions import Action
from ..editorial.proposals import Scope
from ..editorial.unattended import Delegation
from ..editorial.values import Offset, Text, Value

Screen = Literal["review", "changes", "timeline"]
Id = Annotated[Text, Field(min_length=1, max_length=64)]


class Range(Value):
    start: Offset
    end: Offset


class Replacement(Range):
    text: Text


class Update(Value):
    """One transaction in the editor."""

    id: Id
    #: In order and apart, each placed in the text as it was before any of them.
    edits: tuple[Replacement, ...]
    #: The round whose text was on screen when it was typed.
    round: int
    #: A paste, drop, undo or redo. Words that were cut come back as themselves, with their notes.
    pasted: bool = False


class Done(Value):
    """Something done to the review. Its id makes sending it twice harmless."""

    id: Id
    round: int
    #: `Standing.pause` and `Answer.reviewed` as its person saw them.
    pause: str | None = None
    seen: int | None = None


class Judge(Done):
    """Of several notes, those that need a person's eye are left open, with a notice."""

    kind: Literal["judge"]
    notes: tuple[str, ...]
    #: Null takes a verdict back.
    verdict: Literal["accepted", "rejected"] | None
    #: The index of the alternative to take in place of a note's own fix.
    choice: Offset | None = None
    #: The id of one of the card's proposals, to accept it with that wording.
    proposal: str | None = None


class Write(Done):
    """Rewords and accepts a critic's note or "overall". Under any other id, a person's own note."""

    kind: Literal["write"]
    note: Id
    comment: Text = ""
    replacement: Text | None = None
    #: Null keeps the note's place. A new note then concerns the whole draft.
    span: Range | None = None
    #: A person's own comment for a colleague, which no model reads.
    query: bool = False
    #: Null keeps the note's own.
    scope: Scope | None = None


class Rescope(Done):
    """Widens or narrows what a revision may change for a note. Its verdict stays as it is."""

    kind: Literal["scope"]
    note: str
    scope: Scope


class Choose(Done):
    """Gives the whole draft one of the forms on a group's card."""

    kind: Literal["choose"]
    group: str
    option: Offset
    #: Also adds it to the session's style sheet.
    keep: bool = False


class Protect(Done):
    """Its card takes the operation's id."""

    kind: Literal["protect"]
    span: Range


class Remove(Done):
    """Removes a person's own card, or takes back a tracked change."""

    kind: Literal["remove"]
    target: str


class Override(Done):
    kind: Literal["override"]
    text: Text | None


class Focus(Done):
    """The chapters that later critiques read, by index. With none, the whole draft."""

    kind: Literal["focus"]
    chapters: tuple[Offset, ...]


class Restore(Done):
    """Takes back an earlier round's change, with the other half if it is a move."""

    kind: Literal["restore"]
    #: `Reason.id`.
    change: str
    restored: bool = True


class Undo(Done):
    """Takes back one of this person's operations. To undo an undo is to redo."""

    kind: Literal["undo"]
    operation: Id


class Say(Done):
    kind: Literal["reply"]
    note: Text
    text: Text = ""
    resolves: bool = False


class Ask(Done):
    """Starts work at the pause, which `Answer.asking` follows under the operation's id."""

    kind: Literal["ask"]
    what: Wanted
    #: A card's id, "overall" or "override". Cut to fit needs none.
    note: str = ""
    #: In place of `note`: selected words. They get a card, under the operation's id.
    span: Range | None = None
    #: The question or, for wordings of selected words, what is wanted of them.
    text: Text = Field("", max_length=10_000)
    #: How many wordings.
    count: int = Field(1, ge=1, le=MOST_WORDINGS)


class Send(Done):
    kind: Literal["submit"]
    action: Action


Change = Judge | Write | Rescope | Choose | Protect | Remove | Override | Focus | Restore | Undo
Operation = Annotated[Change | Ask | Say | Send, Field(discriminator="kind")]


class Command(Value):
    """Something asked for once. Unlike an operation, it is not sent again after a reload."""

    id: str
    name: str
    screen: Screen | Literal["inbox", "settings"] = "review"
    params: dict[str, str] = {}
    round: int = 1
    text: str = ""
    tracked: bool = False
    report: bool = False
    #: A download that would leave something out answers with `Outcome.caveats` instead.
    warn: bool = False
    #: An upload's bytes in base 64. Its name is in `text`.
    file: str = ""
    approved: bool = False
    delegation: Delegation = Delegation()
    person: str = ""
    role: str | None = None
    only: bool = False
    #: The pause that its person saw; empty if they saw none.
    pause: str | None = None
    #: A word target. Null for none.
    words: int | None = None


class Message(Value):
    """Repeats everything that is not yet acknowledged. It also serves as a poll."""

    nonce: str = ""
    #: The key of each part that the tab holds and, under "layers", `Layers.key`.
    have: dict[str, str] = {}
    #: That of the working text which `updates` follow. Null asks for the text as it is now.
    version: Offset | None = None
    #: Asks for the text as it was at `version`, to lay shelved updates on after a reload.
    whole: bool = False
    #: Taken, all together, only if `version` is the latest. They are acknowledged by coming back.
    updates: tuple[Update, ...] = ()
    #: They wait for `updates`, and their spans are in the text as it stands after those.
    operations: tuple[Operation, ...] = ()
    commands: tuple[Command, ...] = ()
    #: A key was pressed a moment ago, so the rules leave new words alone for now.
    typing: bool = False
