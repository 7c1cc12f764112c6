"""The working text's log: every edit in order, through all of a session's rounds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ..text.pieces import Hand
from ..text.spans import Span
from ..text.splice import Edit, Splice
from ..text.working import WorkingText
from .recorded import Recorded, working_text
from .values import Text, Value

#: By note: a fingerprint of the fix that was asked for, and the words that were put in for it.
Laid = dict[str, tuple[str, str]]


class Start(Value):
    """A draft that the working text begins again from."""

    #: Tells it from any other start.
    key: str
    round: int
    draft: Text
    final: bool = False
    #: Those of a review that was imported, or of a decision that was taken back.
    changes: tuple[Recorded, ...] = ()
    #: What was typed too late for the last decision, and by whom, to be made after those.
    carried: tuple[tuple[Edit, str], ...] = ()
    #: Where the revision changed the draft.
    revised: tuple[Span, ...] = ()


class Entry(Value):
    id: str
    author: Text = ""
    #: From the text before it, and the words that each edit took out.
    edits: tuple[Edit, ...] = ()
    taken: tuple[str, ...] = ()
    pasted: bool = False
    #: For each edit, the note that it carries out. With none, all were typed.
    notes: tuple[str | None, ...] = ()
    laid: Laid = {}
    #: The note whose fix it takes back.
    back: str | None = None
    start: Start | None = None

    @property
    def inverse(self) -> Splice:
        places = zip(Splice(self.edits).placed, self.taken, strict=True)
        return Splice(Edit(*span, words) for span, words in places)


@dataclass
class Log:
    """What a log's entries come to. Whoever adds to one works on a `copy`."""

    #: How many entries there are, and the id of the last.
    version: int = 0
    last: str = ""
    start: Start | None = None
    #: The id of the entry that holds the start. Anchors hold only until the next.
    began: str = ""
    working: WorkingText = field(default_factory=lambda: WorkingText(""))
    laid: Laid = field(default_factory=dict)
    #: Those added since it was copied.
    added: list[Entry] = field(default_factory=list)

    def copy(self) -> "Log":
        return replace(self, working=self.working.copy(), laid={**self.laid}, added=[])

    def replay(self, entry: Entry) -> None:
        if start := entry.start:
            self.start, self.began, self.laid = start, entry.id, {}
            self.working = working_text(start.draft, start.changes)
            hands = [Hand(author) for _, author in start.carried]
            self.working.apply([edit for edit, _ in start.carried], hands, pasted=True)
        elif entry.back:
            self.working.take_back(entry.back)
            self.laid.pop(entry.back, None)
        else:
            hands = [Hand(entry.author, note) for note in entry.notes or [None] * len(entry.edits)]
            self.working.apply(entry.edits, hands, pasted=entry.pasted)
        self.laid |= entry.laid
        self.version, self.last = self.version + 1, entry.id

    def add(self, entry: Entry) -> None:
        entry = entry.but(taken=tuple(edit.span.of(self.working.text) for edit in entry.edits))
        self.replay(entry)
        self.added.append(entry)

    def take_back(self, note: str, author: str = "") -> None:
        edits = tuple(self.working.copy().take_back(note))
        self.add(Entry(id=f"back.{self.version}", author=author, edits=edits, back=note))


def texts_before(text: str, entries: Sequence[Entry]) -> Iterable[tuple[Entry, str]]:
    """Yield the entries that led to `text`, last first, each with the text that it was made to."""
    for entry in reversed(entries):
        text = entry.inverse.apply(text)
        yield entry, text


def text_before(text: str, entries: Sequence[Entry]) -> str:
    for _, earlier in texts_before(text, entries):
        text = earlier
    return text


def followed(span: Span, entries: Iterable[Entry]) -> Span:
    """Return where a stretch of an earlier text is, after those entries."""
    for entry in entries:
        span = Splice(entry.edits).stretch(span)
    return span
