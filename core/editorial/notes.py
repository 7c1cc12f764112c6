"""Notes, and the critique that holds them."""

from typing import Literal

from ..text.spans import Span
from ..text.splice import Edit
from .choices import Choice
from .proposals import Proposal, Scope
from .rubrics import Rubric
from .sheets import Sheet
from .tracked import Tracked
from .values import Text, Value

Severity = Literal["minor", "major"]
ClaimState = Literal["supported", "contradicted", "not_found"]

#: The overall critique and an override are answered like notes, under these ids.
OVERALL = "overall"
OVERRIDE = "override"
#: What the notes of Cut to fit serve.
FIT = "fit"
#: What a card serves that only holds selected words which someone asked about.
SELECTION = "selection"


class Alternative(Value):
    """Another fix for the same words, to be taken instead."""

    start: int
    end: int
    replacement: Text
    author: str


class Evidence(Value):
    """Words that code has found in the source that they are said to come from."""

    source: Text
    quote: Text
    url: Text | None = None
    #: Set if the words are another place in the draft itself.
    start: int | None = None
    end: int | None = None


class Claim(Value):
    """A factual sentence of the draft, and what the sources say of it."""

    start: int
    end: int
    quote: Text
    state: ClaimState
    #: The passage that settles it or, if it was not found, the nearest.
    evidence: tuple[Evidence, ...] = ()

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class ToolCall(Value):
    tool: Text
    arguments: Text
    #: Its opening, or the error that the model was given.
    result: Text


class Note(Value):
    """With no span it concerns the whole draft or, if it has a quote, is unplaced."""

    id: str = ""
    start: int | None = None
    end: int | None = None
    quote: Text = ""
    comment: Text
    replacement: Text | None = None
    category: Text = "note"
    severity: Severity = "minor"
    author: str = ""
    #: A person wrote or reworded it.
    own: bool = False
    alternatives: tuple[Alternative, ...] = ()
    warnings: tuple[str, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    #: The rule that it applies, after the title of the style sheet or rubric that has it.
    rule: Text = ""
    #: Shared by the notes of a critique that make one point about the same words.
    group: str | None = None
    #: The id of the critic that raised it, and the names of any others that raised it too.
    critic: str = ""
    also: tuple[str, ...] = ()
    #: Why it is among a critique's `repeats`.
    folded: Literal["rejected", "protected"] | None = None
    #: A comment for a person. No model reads it until someone accepts it.
    query: bool = False
    #: When it was written, if it came from a file that says.
    date: str = ""
    #: What a revision may change for it. With none, the sentences that its words are in.
    scope: Scope | None = None
    #: What accepting it does, where that is more than a replacement of its own words.
    proposal: Proposal | None = None
    #: If it was asked for at a pause: `FIT`, `SELECTION`, or the note whose plan it is a step of.
    serves: str = ""

    @property
    def span(self) -> Span | None:
        return None if self.start is None or self.end is None else Span(self.start, self.end)

    @property
    def edit(self) -> Edit | None:
        span = self.span
        return None if span is None or self.replacement is None else Edit(*span, self.replacement)

    @property
    def is_exact(self) -> bool:
        """Whether code can carry it out, with no model."""
        return self.replacement is not None or self.proposal is not None

    @property
    def unplaced(self) -> bool:
        return self.span is None and bool(self.quote)

    def at(self, span: Span, draft: str) -> "Note":
        return self.but(start=span.start, end=span.end, quote=span.of(draft))


class Usage(Value):
    """Tokens as the model's server counted them; zero where it did not say."""

    model: str
    calls: int = 1
    input_tokens: int = 0
    output_tokens: int = 0
    #: US dollars, where the price is known.
    cost: float | None = None


class Scores(Value):
    """One critic's own, by criterion."""

    critic: str
    name: Text
    scores: dict[str, float]


class Critique(Value):
    summary: Text = ""
    #: If code put the summary together, the ids of the notes that it tells of. It is then no
    #: instruction: to accept it is to accept them.
    sums_up: tuple[str, ...] | None = None
    #: The mean of those in `panel`.
    scores: dict[str, float] = {}
    panel: tuple[Scores, ...] = ()
    notes: tuple[Note, ...] = ()
    #: Points raised again after a person rejected them, or raised on protected words.
    repeats: tuple[Note, ...] = ()
    #: Those that were checked against the sources, in the order of the text.
    claims: tuple[Claim, ...] = ()
    #: Colleagues' changes that stand in the draft, as in the round's memory.
    tracked: tuple[Tracked, ...] = ()
    #: The forms on offer, for each group of notes on which the draft is at odds with itself.
    choices: tuple[Choice, ...] = ()
    #: What was not read, and why.
    notices: tuple[str, ...] = ()
    #: The rubric as it stood, whatever becomes of it later.
    rubric: Rubric | None = None
    #: Likewise the style sheet, if it had any rules.
    sheet: Sheet | None = None
    tool_calls: tuple[ToolCall, ...] = ()
    usage: tuple[Usage, ...] = ()
    seconds: float = 0
    at: str = ""

    @property
    def answerable(self) -> dict[str, Note]:
        """Everything that a decision may accept, reject or edit, by id."""
        overall = Note(id=OVERALL, comment=self.summary, category="overall", author="Reviewer")
        return {note.id: note for note in (overall, *self.notes, *self.repeats)}

    @property
    def score(self) -> float | None:
        return sum(self.scores.values()) / len(self.scores) if self.scores else None

    @property
    def passed(self) -> bool:
        return self.rubric is not None and self.rubric.passes(self.scores)
