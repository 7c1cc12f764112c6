"""In Word a footnote or endnote is inserted, deleted and moved with its mark."""

from .compose import next_note_id
from .ooxml import NOTE_REFERENCES, above, integer, outermost, parent, tag, tags
from .package import NoteKey, Package, note_key
from .tracking import Tracker, signed


def follow_marks(package: Package, tracker: Tracker, old: set[NoteKey]) -> None:
    """Track each note like its mark. An inserted mark gets a copy, so either can be rejected."""
    notes = package.notes()
    marks = [mark for mark in package.body.iter(*NOTE_REFERENCES) if note_key(mark) in notes]
    for mark in marks:
        if (change := above(mark, *tags("ins moveTo"))) is None:
            continue
        if above(mark, tag("txbxContent")) is not None and above(mark, tag("del")) is None:
            # Word allows no note in a text box, so the mark goes after the box.
            outermost(mark, "r").addnext(parent(mark))
            tracker.mark_run(parent(mark), "ins", signed(change))
        note = notes[note_key(mark)]
        if note_key(mark) in old:
            holder, (note, _) = parent(note), tracker.duplicate(note)
            for element in (mark, note):
                element.set(tag("id"), str(next_note_id(holder)))
            holder.append(note)
            notes[note_key(mark)] = note
        tracker.mark_whole(note, "ins", signed(change))
    for mark in marks:
        if (change := above(mark, *tags("del moveFrom"))) is not None:
            tracker.mark_whole(notes[note_key(mark)], "del", signed(change))


def put_in_order(package: Package) -> None:
    """Store and number the notes in the order of their marks, which LibreOffice goes by."""
    notes, marks = package.notes(), list(package.body.iter(*NOTE_REFERENCES))
    cited = [key for key in dict.fromkeys(map(note_key, marks)) if key in notes]
    numbers: dict[NoteKey, str] = {}
    for kind in {kind for kind, _ in cited}:
        keys = [key for key in dict.fromkeys([*cited, *notes]) if key[0] == kind]
        ids = sorted((id or "" for _, id in keys), key=integer)
        for key, id in zip(keys, ids, strict=True):
            numbers[key] = id
            notes[key].set(tag("id"), id)
            parent(notes[key]).append(notes[key])
    for mark in marks:
        if note_key(mark) in numbers:
            mark.set(tag("id"), numbers[note_key(mark)])
