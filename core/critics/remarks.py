"""A capable model numbers and quotes, and this code finds the place."""

import re
from collections.abc import Sequence
from typing import Annotated, get_args

from pydantic import BaseModel, BeforeValidator
from rapidfuzz import fuzz, utils

from ..editorial.notes import Note
from ..editorial.proposals import Scope
from ..editorial.values import Text
from ..models.replies import without_noise
from ..text.forms import PROSE, Form
from ..text.mending import breaks, mended
from ..text.numbering import numbered as numbered  # programs import it from here
from ..text.numbering import units
from ..text.spans import Span, hull, locate
from ..text.splice import Edit

OptionalText = Annotated[Text, BeforeValidator(lambda value: "" if value is None else value)]
_NUMBER = re.compile(r"\[\d+\] ?")
#: A quote this like some words of a sentence (0 to 100) is a loose copy of them.
LOOSELY = 85


def _unless_null(value: object) -> object:
    """A model that is told "or null" may write it as text."""
    return None if isinstance(value, str) and value.strip() == "null" else value


def _scope(value: object) -> object:
    """Read "Paragraph" as "paragraphs". What is no scope is as if none were given."""
    said = str(value).strip().lower().removesuffix("s")
    return next(
        (scope for scope in get_args(Scope) if said.startswith(scope.removesuffix("s"))), None
    )


class Remark(BaseModel):
    sentence: int | None = None
    #: What earlier prompts asked for in place of `sentence`.
    paragraph: int | None = None
    quote: OptionalText
    comment: Text
    replacement: Annotated[Text | None, BeforeValidator(_unless_null)] = None
    scope: Annotated[Scope | None, BeforeValidator(_scope)] = None
    category: OptionalText = ""
    severity: OptionalText = ""


def place(
    remark: Remark, draft: str, paragraphs: Sequence[Span], category: str, form: Form = PROSE
) -> Note:
    """Place a remark on its exact quote or, failing that, on its sentence with no replacement."""
    quote = remark.quote.strip()
    note = Note(
        quote=quote if quote in draft else _NUMBER.sub("", quote),
        comment=remark.comment.strip() or "No reason was given.",
        # Offered "spelling|grammar|style", a model may choose several.
        category=remark.category.split("|")[0].strip().lower()[:30] or category,
        severity="major" if remark.severity.lower() in ("major", "high") else "minor",
        # A critic's few quoted words only point, so they never narrow a note below its sentence.
        scope=None if remark.scope == "words" else remark.scope,
    )
    sentences = units(draft, paragraphs, form)
    named = _nth(sentences, remark.sentence)
    places = [*named, *_nth(paragraphs, remark.paragraph), hull(paragraphs)]
    span = next(filter(None, (locate(draft, note.quote, within) for within in places)), None)
    if span is None:
        meant = _loosely_quoted(draft, note.quote, sentences, named) or named
        return (
            note.at(meant[0], draft)
            if meant
            else note.but(replacement=remark.replacement if note.quote else None)
        )
    note = note.at(span, draft)
    if remark.replacement is None:
        return note
    if note.scope in ("paragraphs", "section", "whole"):
        # Put in for the quoted words alone, it would leave the rest of what it replaces standing.
        offered = without_noise(remark.replacement, note.quote)
        return note.but(comment=f"{note.comment} For example: “{offered}”") if offered else note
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


def _nth(spans: Sequence[Span], number: int | None) -> Sequence[Span]:
    return spans[number - 1 : number] if number and number > 0 else []


def _loosely_quoted(
    draft: str, quote: str, sentences: Sequence[Span], named: Sequence[Span]
) -> Sequence[Span]:
    """Return the one sentence that a shortened or recased quote is from, if the number is wrong."""
    if not named or len(quote.split()) < 4:
        return []
    part = max(re.split(r"\.\.\.|…", quote), key=len)
    alike = [
        span
        for span in sentences
        if span.end - span.start >= len(part) / 2
        if fuzz.partial_ratio(part, span.of(draft), processor=utils.default_process) >= LOOSELY
    ]
    return alike if len(alike) == 1 else []


def harms_markup(draft: str, within: Span, edit: Edit, form: Form = PROSE) -> bool:
    """Whether `edit`, to words in `within`, alters code or an address or leaves markup broken."""
    return _alters_held(draft, edit, form) or breaks(draft, [edit], form)


def _alters_held(draft: str, edit: Edit, form: Form) -> bool:
    """Whether the edit cuts into held markup, or leaves some out of its new text."""
    held = form.markup(draft, edit.span)
    return not all(edit.span.covers(span) and span.of(draft) in edit.text for span in held)
