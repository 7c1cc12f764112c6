"""A capable model quotes, and this code finds the place."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from ..editorial.notes import Note
from ..editorial.values import Text
from ..models.replies import without_noise
from ..text.forms import PROSE, Form
from ..text.mending import breaks, mended
from ..text.numbering import numbered as numbered  # programs import it from here
from ..text.spans import Span, locate
from ..text.splice import Edit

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
    span = next(filter(None, (locate(draft, note.quote, within) for within in places)), None)
    if span is None:
        return note.but(replacement=remark.replacement)
    note = note.at(span, draft)
    if remark.replacement is None:
        return note
    edit = Edit(*span, form.conform(note.quote, without_noise(remark.replacement, note.quote)))
    if edit.text == note.quote:
        return note
    if (
        not edit.text
        and draft[span.start - 1 : span.start] == " "
        and draft[span.end :][:1] in " .,"
    ):
        edit = edit._replace(start=span.start - 1)
    if _alters_held(draft, edit, form) or breaks(draft, made := mended(draft, [edit], form), form):
        return note
    return note.at(made[0].span, draft).but(replacement=made[0].text)


def harms_markup(draft: str, within: Span, edit: Edit, form: Form = PROSE) -> bool:
    """Whether `edit`, to words in `within`, alters code or an address or leaves markup broken."""
    return _alters_held(draft, edit, form) or breaks(draft, [edit], form)


def _alters_held(draft: str, edit: Edit, form: Form) -> bool:
    """Held markup may lie within an edit only if the new text has it too."""
    held = form.markup(draft, edit.span)
    return not all(edit.span.covers(span) and span.of(draft) in edit.text for span in held)
