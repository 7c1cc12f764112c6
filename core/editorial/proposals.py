"""Proposals: the exact edits that accepting a note would make."""

from collections.abc import Iterable
from typing import Literal

from ..text.forms import Form
from ..text.pieces import Anchor
from ..text.spans import Span, hull, surroundings
from ..text.splice import Edit, Splice
from .values import Offset, Text, Value, fingerprint

#: How much of the text around its own words a note may change.
Scope = Literal["words", "sentences", "paragraphs", "section", "whole"]


class Proposed(Value):
    """One edit: a replacement, a cut (no `text`), an insertion (no `quote`) or a move (`to`).

    A cut or a move names only its words. The spaces and blank lines around them are put right
    when it is made, so that neighbouring cuts can be taken in any combination.
    """

    start: Offset
    end: Offset
    #: The words that it was made for. Once they are edited, it is stale.
    quote: Text = ""
    text: Text = ""
    #: Where the words go, unchanged. Whole paragraphs stay paragraphs.
    to: Offset | None = None
    #: Its characters, if it was made for a working text in which they are not just the draft's.
    anchor: Anchor = ()

    @classmethod
    def of(cls, text: str, edit: Edit) -> "Proposed":
        return cls(start=edit.start, end=edit.end, quote=edit.span.of(text), text=edit.text)

    @classmethod
    def move(cls, text: str, span: Span, to: int) -> "Proposed":
        return cls(start=span.start, end=span.end, quote=span.of(text), to=to)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def edit(self) -> Edit:
        return Edit(self.start, self.end, self.text)

    @property
    def characters(self) -> Anchor:
        return self.anchor or (self.span,)

    @property
    def kind(self) -> Literal["replace", "cut", "insert", "move"]:
        if self.to is not None:
            return "move"
        if not self.quote:
            return "insert"
        return "replace" if self.text else "cut"


class Proposal(Value):
    """Edits that are apart from each other and are made together. A merge replaces and cuts."""

    id: str = ""
    edits: tuple[Proposed, ...]
    warnings: tuple[str, ...] = ()
    #: How many words shorter it makes the text.
    saves: int = 0
    #: If it has to do with typed words: the start of the working text that numbered them.
    began: str = ""

    @classmethod
    def move(cls, text: str, span: Span, to: int) -> "Proposal":
        return cls(id=fingerprint(span, to), edits=(Proposed.move(text, span, to),))

    @property
    def touched(self) -> Anchor:
        """The characters that it would alter. A move alters none."""
        return tuple(span for one in self.edits if one.to is None for span in one.characters)


def proposal(
    text: str, edits: Iterable[Edit | Proposed], form: Form, warnings: Iterable[str] = ()
) -> Proposal:
    """Return those edits to `text` as a proposal, with the words that it saves counted."""
    made = [one if isinstance(one, Proposed) else Proposed.of(text, one) for one in edits]
    made.sort(key=lambda one: one.span)
    return Proposal(
        id=fingerprint([(*one.edit, one.to) for one in made]),
        edits=tuple(made),
        warnings=tuple(dict.fromkeys(warnings)),
        saves=words_saved(text, [one.edit for one in made if one.to is None], form),
    )


def words_saved(text: str, edits: list[Edit], form: Form) -> int:
    """Count the words that the edits take out, less those that they put in."""
    if not edits:
        return 0
    part = surroundings(text, hull(edit.span for edit in edits))
    before = part.of(text)
    after = Splice(edit.shift(-part.start) for edit in edits).apply(before)
    return form.count_words(before) - form.count_words(after)
