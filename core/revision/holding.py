"""Holding a model's rewrite to what was approved."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ..editorial.notes import Note
from ..editorial.points import essence
from ..text.diff import edits
from ..text.spans import Span, hull, subtract
from ..text.splice import Edit, Splice
from ..text.words import tokens
from .passages import Request

OUTSIDE = "Outside the words that its note is about"


def held_words(rejected: Sequence[Note], approved: Sequence[Note]) -> list[Span]:
    """The words under a rejected fix, less any that an approved note points at."""
    pointed = (note.span for note in approved if note.span)
    return subtract((note.edit.span for note in rejected if note.edit), pointed)


def barred_fixes(rejected: Sequence[Note], approved: Sequence[Note]) -> list[Edit]:
    """The rejected fixes that no rewrite may make, since no person has asked about their words."""
    asked = [note.span for note in approved if note.span and note.own]
    fixes = (fix for note in rejected if (fix := essence(note)))
    return [fix for fix in fixes if not any(map(fix.span.touches, asked))]


def without_fixes(draft: str, edit: Edit, barred: Sequence[Edit]) -> Edit | None:
    """Return `edit` less any part that makes one of the `barred` fixes. None if nothing is left."""
    near = [fix for fix in barred if fix.span.touches(edit.span)]
    if not near:
        return edit
    whole = hull([edit.span, *(fix.span for fix in near)])
    before = whole.of(draft)
    after = Splice([edit.shift(-whole.start)]).apply(before)
    unwanted = {
        Splice([part]).apply(before)
        for fix in near
        for part in _parts(before, Splice([fix.shift(-whole.start)]).apply(before))
    }
    kept = [
        part
        for part in _parts(before, after)
        if Splice([part]).apply(before) not in unwanted
        and not any(_takes_in(part.shift(whole.start), fix) for fix in near)
    ]
    inside = all(edit.span.covers(part.span.shift(whole.start)) for part in kept)
    return _as_one(before, kept).shift(whole.start) if kept and inside else None


def _takes_in(edit: Edit, fix: Edit) -> bool:
    """Whether a wider edit puts the fix's words where the fix would have."""
    words, wider = ([token.strip() for token in tokens(one.text)] for one in (fix, edit))
    return bool(words) and edit.span.overlaps(fix.span) and set(words) <= set(wider)


def _parts(before: str, after: str) -> list[Edit]:
    return edits(before, after, readable=False)


def _as_one(text: str, parts: Sequence[Edit]) -> Edit:
    span = hull(part.span for part in parts)
    return Edit(*span, Splice(part.shift(-span.start) for part in parts).apply(span.of(text)))


def divided(draft: str, edit: Edit, requests: Sequence[Request]) -> Iterator[tuple[Edit, bool]]:
    """The edit in parts, each with whether it lies outside the words of every note that asks."""
    spans = [r.span if r.note.scope == "sentences" else r.note.span or r.span for r in requests]
    parts = [part.shift(edit.start) for part in edits(edit.span.of(draft), edit.text)]

    def is_outside(part: Edit) -> bool:
        gaps = (draft[min(part.end, s.end) : max(part.start, s.start)] for s in spans)
        return all(gap.strip() for gap in gaps)

    if not any(map(is_outside, parts)):
        yield edit, False
        return
    for outside, run in groupby(parts, is_outside):
        for together in ([part] for part in run) if outside else [list(run)]:
            yield _as_one(draft, together), outside
