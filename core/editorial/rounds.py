"""A round: a draft, how it came to be, its critique and the decision on it."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, Field

from ..text.forms import DEFAULT_FORMAT, checked_format
from ..text.spans import Span
from ..text.splice import Edit
from .asks import Asked
from .decisions import Decision
from .notes import Critique, Note, ToolCall, Usage
from .rubrics import DEFAULT_RUBRIC
from .sheets import DEFAULT_SHEET
from .tracked import Tracked
from .values import Text, Value


class Setup(Value):
    brief: Text = ""
    rubric: str = DEFAULT_RUBRIC
    #: The name of its style sheet.
    style: str = DEFAULT_SHEET
    author: Text = ""
    #: A person allowed the model to search the web.
    web: bool = False
    #: What the import has to say about the file.
    notices: tuple[str, ...] = ()
    #: One of `FORMATS`. A session stored without one was read as Markdown, and still is.
    format: Annotated[str, AfterValidator(checked_format)] = DEFAULT_FORMAT
    #: That of the text file that it began as.
    suffix: Text = ""
    #: How many words the piece should have at most.
    words: Annotated[int, Field(ge=1, le=10_000_000)] | None = None


class Amendment(Value):
    """What has been changed of a session's setup since it began."""

    brief: Text | None = None
    #: 0 takes the target away.
    words: Annotated[int, Field(ge=0, le=10_000_000)] | None = None

    def of(self, setup: Setup) -> Setup:
        return setup.but(
            brief=setup.brief if self.brief is None else self.brief,
            words=setup.words if self.words is None else self.words or None,
        )


class Source(Value):
    """A reference text that the writer attached."""

    name: Text
    text: Text


class Change(Value):
    """One replacement. `start` and `end` are in the earlier draft."""

    start: int
    end: int
    before: str
    after: str
    notes: tuple[str, ...]
    warnings: tuple[str, ...] = ()
    #: Shared by the two halves of a moved paragraph.
    move: int | None = None
    #: A model made it in a note's sentence, but outside the note's own words.
    outside: bool = False

    @property
    def edit(self) -> Edit:
        return Edit(self.start, self.end, self.after)


class Origin(Value):
    """What led to a draft."""

    #: In the order of the text.
    changes: tuple[Change, ...] = ()
    approved: tuple[Note, ...] = ()
    #: Why each approved note that was not carried out was not, by id.
    not_done: dict[str, str] = {}
    #: Made with no person looking.
    unreviewed: bool = False
    tool_calls: tuple[ToolCall, ...] = ()
    usage: tuple[Usage, ...] = ()
    seconds: float = 0
    at: str = ""

    def causes(self, position: int | None) -> list[Note]:
        """The notes behind the change at that index, if there is one."""
        changes = () if position is None else self.changes[position : position + 1]
        return [note for change in changes for note in self.approved if note.id in change.notes]


class Overall(Value):
    """A small model's own overall critique. Stored sessions hold these; none is made now."""

    summary: Text
    #: The words that it was written about.
    read: Text
    #: A fingerprint of the model and the prompt.
    by: str


class Ruled(Value):
    """What the rules have read and found, and nobody has changed since."""

    #: A fingerprint of the rules and their settings.
    by: str
    spans: tuple[Span, ...] = ()
    #: In the order of the text.
    notes: tuple[Note, ...] = ()


class Memory(Value):
    """What one round hands to the next, with spans in the round's own draft."""

    protected: tuple[Span, ...] = ()
    rejected: tuple[Note, ...] = ()
    #: Undecided notes, and approved ones that were not carried out.
    carried: tuple[Note, ...] = ()
    #: What the copy editor has yet to read.
    unread: tuple[Span, ...] = ()
    #: The chapters to critique; with none, the whole draft.
    focus: tuple[Span, ...] = ()
    #: What the fact checker has read, and nobody has changed since.
    checked: tuple[Span, ...] = ()
    #: How many sources it had then.
    sources: int = 0
    overall: Overall | None = None
    ruled: Ruled | None = None
    #: Colleagues' changes from Word that nobody here has decided.
    tracked: tuple[Tracked, ...] = ()
    #: Log odds by the fingerprint of a closed question and an answer, so that none is asked twice.
    answers: dict[str, float] = {}


class Round(Value):
    number: int = 1
    draft: str = ""
    origin: Origin = Origin()
    memory: Memory = Memory()
    critique: Critique | None = None
    decision: Decision | None = None
    final: bool = False

    @property
    def usage(self) -> tuple[Usage, ...]:
        asked = (used for one in self.asked for used in one.usage)
        return total((*self.origin.usage, *(self.critique.usage if self.critique else ()), *asked))

    @property
    def asked(self) -> tuple[Asked, ...]:
        """What was asked for at its pause, once that is decided."""
        return self.decision.asked if self.decision else ()


def total(usage: Iterable[Usage]) -> tuple[Usage, ...]:
    """One entry a model."""
    sums: dict[str, Usage] = {}
    for used in usage:
        so_far = sums.get(used.model, Usage(model=used.model, calls=0))
        sums[used.model] = so_far.but(
            calls=so_far.calls + used.calls,
            input_tokens=so_far.input_tokens + used.input_tokens,
            output_tokens=so_far.output_tokens + used.output_tokens,
            cost=so_far.cost if used.cost is None else used.cost + (so_far.cost or 0),
        )
    return tuple(sums.values())
