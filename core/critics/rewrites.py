"""Holding a model's new words to the style sheet, before a person has to notice."""

from collections.abc import Iterator, Sequence

from ..editorial.proposals import Proposal
from ..editorial.rounds import Origin
from ..editorial.rubrics import Rubric
from ..editorial.sheets import Sheet
from ..text.spans import Span, hull, overlapping, surroundings
from ..text.splice import Edit, Splice
from ..text.words import unwrap
from .house_style import breaches
from .reading import Reading


def held_to_style(draft: str, origin: Origin, rubric: Rubric, sheet: Sheet, format: str) -> Origin:
    """Put a warning on each of the model's changes that brings in a breach."""
    asked = {note.id for note in origin.approved if note.replacement is None}
    if not sheet.rules or not any(asked.intersection(change.notes) for change in origin.changes):
        return origin
    broken = _broken(draft, [change.edit for change in origin.changes], rubric, sheet, format)
    changes = []
    for change, found in zip(origin.changes, broken, strict=True):
        is_models = change.move is None and asked.intersection(change.notes)
        warnings = tuple(dict.fromkeys([*change.warnings, *found]))
        changes.append(change.but(warnings=warnings) if is_models else change)
    return origin.but(changes=tuple(changes))


def proposal_held_to_style(
    text: str, proposal: Proposal, rubric: Rubric, sheet: Sheet, format: str
) -> Proposal:
    """Add a warning for each breach that its new words bring in."""
    edits = [one.edit for one in proposal.edits if one.to is None and one.text]
    if not sheet.rules or not edits:
        return proposal
    part = surroundings(text, hull(edit.span for edit in edits))
    near = [edit.shift(-part.start) for edit in edits]
    found = (w for broken in _broken(part.of(text), near, rubric, sheet, format) for w in broken)
    return proposal.but(warnings=tuple(dict.fromkeys([*proposal.warnings, *found])))


def _broken(
    text: str, edits: Sequence[Edit], rubric: Rubric, sheet: Sheet, format: str
) -> Iterator[list[str]]:
    """Yield, for each edit, a warning for each rule that its words break and the old did not."""
    splice = Splice(edits)
    notes = breaches(Reading(splice.apply(text), rubric, format=format, sheet=sheet))
    spans = [note.span or Span(0, 0) for note in notes]
    for edit, placed in zip(edits, splice.placed, strict=True):
        before = unwrap(edit.span.of(text))
        found = (notes[index] for index in overlapping(spans, placed))
        yield [f"Breaks a rule. {note.rule}" for note in found if unwrap(note.quote) not in before]
