"""A capable model quotes, and this code finds the place."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from ..editorial.notes import Note
from ..editorial.values import Text
from ..text.blocks import VERBATIM, markup, verbatim
from ..text.forms import PROSE, Form
from ..text.numbering import numbered as numbered  # programs import it from here
from ..text.spans import Span, locate
from ..text.splice import Edit, Splice

OptionalText = Annotated[Text, BeforeValidator(lambda value: "" if value is None else value)]


class Remark(BaseModel):
    paragraph: int | None = None
    quote: OptionalText
    comment: Text
    replacement: Text | None = None
    category: OptionalText = ""
    severity: OptionalText = ""


def place(
    remark: Remark, draft: str, paragraphs: Sequence[Span], category: str, form: Form = PROSE
) -> Note:
    """A quote that cannot be placed exactly gives an unplaced note, never a guess."""
    note = Note(
        quote=remark.quote.strip(),
        comment=remark.comment.strip() or "No reason was given.",
        category=remark.category.strip().lower()[:30] or category,
        severity="major" if remark.severity.lower() in ("major", "high") else "minor",
    )
    if not note.quote:
        return note
    number = remark.paragraph or 0
    places = [*paragraphs[number - 1 : number], Span(paragraphs[0].start, paragraphs[-1].end)]
    found = ((locate(draft, note.quote, within), within) for within in places)
    span, within = next(((span, within) for span, within in found if span), (None, places[-1]))
    if span is None:
        return note.but(replacement=remark.replacement)
    note = note.at(span, draft)
    if remark.replacement is None:
        return note
    replacement = form.conform(note.quote, remark.replacement.strip())
    if replacement == note.quote or (
        form is PROSE and harms_markup(draft, within, Edit(*span, replacement))
    ):
        return note
    if (
        not replacement
        and draft[span.start - 1 : span.start] == " "
        and draft[span.end :][:1] in " .,"
    ):
        note = note.at(Span(span.start - 1, span.end), draft)
    return note.but(replacement=replacement)


def harms_markup(draft: str, within: Span, edit: Edit) -> bool:
    """Whether `edit` alters code, a link's target or the shape of a table."""
    before = within.of(draft)
    after = Splice([edit.shift(-within.start)]).apply(before)
    if VERBATIM.findall(before) != VERBATIM.findall(after):
        return True
    structure = set(markup(draft, within)) - set(verbatim(draft, within))
    return any(map(edit.span.overlaps, structure)) or (bool(structure) and "|" in edit.text)
