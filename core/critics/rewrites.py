"""Holding a model's new words to the style sheet, before a person has to notice."""

from ..editorial.rounds import Origin
from ..editorial.rubrics import Rubric
from ..editorial.sheets import Sheet
from ..text.spans import Span, overlapping
from ..text.splice import Splice
from ..text.words import unwrap
from .house_style import breaches
from .reading import Reading


def held_to_style(draft: str, origin: Origin, rubric: Rubric, sheet: Sheet, format: str) -> Origin:
    """With a warning on each of the model's changes that brings in a breach."""
    asked = {note.id for note in origin.approved if note.replacement is None}
    if not sheet.rules or not any(asked.intersection(change.notes) for change in origin.changes):
        return origin
    splice = Splice(change.edit for change in origin.changes)
    notes = breaches(Reading(splice.apply(draft), rubric, format=format, sheet=sheet))
    spans = [note.span or Span(0, 0) for note in notes]
    changes = []
    for change, placed in zip(origin.changes, splice.placed, strict=True):
        found = [notes[index] for index in overlapping(spans, placed)]
        new = (
            n for n in found if change.move is None and unwrap(n.quote) not in unwrap(change.before)
        )
        warnings = dict.fromkeys(f"Breaks a rule. {note.rule}" for note in new)
        is_models = asked.intersection(change.notes)
        changes.append(change.but(warnings=(*change.warnings, *warnings)) if is_models else change)
    return origin.but(changes=tuple(changes))
