"""Typing that came too late for its round. It goes into the next draft, or onto a card."""

from collections.abc import Sequence
from typing import NamedTuple

from ..text.diff import edits
from ..text.spans import Span, overlapping
from ..text.splice import Edit, Splice
from ..text.working import WorkingText
from .decisions import Decision
from .log import Entry, Log, Start, text_before
from .making import Made, made
from .notes import Note
from .recorded import recorded, splice_of
from .values import fingerprint

COLLIDED = "The revision changed these words while you were typing, so your edit was not made."
FINISHED = "The session was finished before this edit arrived, so it was not made."
#: Stands as the note of an edit that is taken back as soon as it is logged.
_REFUSED = "late"


class Unsent(NamedTuple):
    """The text that a decision saw, and what was typed over it."""

    text: str
    typed: list[Made]


def unsent(log: Log, decision: Decision | None, since: Sequence[Entry]) -> Unsent:
    """Return the typing that a decision did not take. `since` has the entries after its version.

    A decision from anywhere but the desk saw only the draft, and left out all that was typed.
    """
    draft = log.working.draft
    seen = decision and decision.version is not None and splice_of(decision.changes).apply(draft)
    if isinstance(seen, str) and text_before(log.working.text, since) == seen:
        later = Log(working=WorkingText(seen))
        for entry in since:
            later.replay(entry.but(notes=(), back=None))
        return Unsent(seen, made(seen, recorded(later.working)))
    typed = log.working.copy()
    for note in log.laid:
        typed.take_back(note)
    return Unsent(draft, made(draft, recorded(typed)))


def carried_over(late: Unsent, start: Start) -> tuple[Start, list[Note]]:
    """Return the start with whatever has a place in it, and cards for the rest.

    The two texts are compared, for any number of revisions may lie between them.
    """
    text = splice_of(start.changes).apply(start.draft)
    between = Splice(edits(late.text, text, readable=False))
    hit = [start.final or bool(between.hits(one.edit.span)) for one in late.typed]
    stuck = {one.move for one, lost in zip(late.typed, hit, strict=True) if lost} - {None}
    carried, cards = [], []
    for one, lost in zip(late.typed, hit, strict=True):
        author = one.by_hand[-1].author if one.by_hand else ""
        if lost or one.move in stuck:
            cards.append(_card(one.edit.span.of(late.text), one.edit.text, author, start, one))
        else:
            carried.append((Edit(*between.stretch(one.edit.span), one.edit.text), author))
    revised = () if start.changes else tuple(between.placed)
    return start.but(carried=tuple(carried), revised=revised), cards


def add_typing(log: Log, entries: Sequence[tuple[Entry, int]]) -> list[Note]:
    """Add entries, each with the round that its author saw. Return cards for what cannot stand.

    Their editor has made every edit already, so one that cannot stand is logged and then undone.
    """
    start, refused = log.start, False
    for entry, round in entries:
        if start and (start.final or round != start.round):
            notes = tuple(_REFUSED if _collides(log, start, e) else None for e in entry.edits)
            entry = entry.but(notes=notes, pasted=entry.pasted and not any(notes))
            refused = refused or any(notes)
        log.add(entry)
    if not (start and refused):
        return []
    text, author = log.working.text, entries[0][0].author
    log.take_back(_REFUSED, author)
    back = log.added[-1]
    runs: list[Edit] = []
    for edit in back.edits:
        last = runs.pop() if runs and runs[-1].end == edit.start else Edit(*edit.span, "")
        runs.append(Edit(last.start, edit.end, last.text + edit.text))
    return [_card(run.text, run.span.of(text), author, start, (log.version, run)) for run in runs]


def _collides(log: Log, start: Start, edit: Edit) -> bool:
    if start.final:
        return True
    span = splice_of(recorded(log.working)).invert(start.draft).stretch(edit.span)
    return bool(overlapping(start.revised, Span(span.start - 1, span.end + 1)))


def _card(before: str, after: str, author: str, start: Start, which: object) -> Note:
    return Note(
        id=fingerprint(start.key, which),
        quote=before,
        replacement=after,
        comment=FINISHED if start.final else COLLIDED,
        category="edit",
        author=author,
        own=True,
    )
