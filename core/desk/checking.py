"""The rules' notes on what has been typed. They are stored only once someone decides them."""

from dataclasses import dataclass, field

from ..editorial.following import still_standing
from ..editorial.margin import Anchored, Margin
from ..editorial.notes import Note
from ..editorial.points import same_point
from ..editorial.recorded import recorded, splice_of
from ..editorial.values import fingerprint
from ..runner.editing import Editing
from ..runner.working import Working
from ..text.spans import Span, merge, overlapping
from ..text.touched import Touched


@dataclass
class Checked:
    notes: dict[str, Anchored] = field(default_factory=dict)
    #: The start, and the version of the text, that they were found in.
    start: str = ""
    version: int = 0

    def of(self, working: Working) -> dict[str, Anchored]:
        """Return the notes, or none if the text has begun again and their anchors mean nothing."""
        return self.notes if self.start == working.log.began else {}

    def catch_up(self, editing: Editing, working: Working) -> None:
        log, notes = working.log, self.of(working)
        if not working.session.open or (self.start, self.version) == (log.began, log.version):
            return
        changes = recorded(log.working)
        places = zip(changes, splice_of(changes).placed, strict=True)
        due = typed = merge(span for change, span in places if change.is_typed)
        if self.start == log.began:
            touched = Touched(entry.edits for entry in working.since(self.version)).spans
            due = touched if typed else []
        if due:
            read, found = editing.check_words(working, due)
            notes = {
                id: one
                for id, one in notes.items()
                if not overlapping(read, log.working.find(one.characters).span)
            }
            notes |= _new(working.margin(), found, typed)
        self.notes, self.start, self.version = notes, log.began, log.version


def _new(margin: Margin, found: list[Note], typed: list[Span]) -> dict[str, Anchored]:
    """Those about typed words, less any that repeats a card or a rejection."""
    working, new = margin.log.working, {}
    known = [
        one.note
        for id, one in margin.standings.items()
        if one.obstacle is None and id not in margin.log.laid
    ]
    known += still_standing(working, margin.round.memory.rejected, {})
    fixes = (span for id, span in working.by_note().items() if not working.arrival(id))
    kept = merge([*margin.protected_spans(), *fixes])
    for note in found:
        span = note.span or Span(0, 0)
        if overlapping(typed, Span(span.start - 2, span.end + 2)) and not overlapping(kept, span):
            near = (other for other in known if other.span and other.span.touches(span))
            if not any(same_point(other, note) for other in near):
                anchor = working.anchor(span)
                id = fingerprint(margin.log.began, anchor, note.comment)
                new[id] = Anchored(note.but(id=id), anchor)
    return new
