"""A text, with all that whoever rewords it should know."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..editorial.notes import Note
from ..editorial.rounds import Setup, Source
from ..editorial.rubrics import Rubric
from ..text.forms import Form
from ..text.spans import Span


@dataclass(frozen=True)
class Manuscript:
    """Every span in it, and in what is made from it, is a span of `text`."""

    text: str
    rubric: Rubric
    setup: Setup = Setup()  # noqa: RUF009 (frozen)
    #: Sorted and apart.
    protected: Sequence[Span] = ()
    sources: tuple[Source, ...] = ()
    rejected: Sequence[Note] = ()
    #: The chapters that a plan may change; with none, the whole text.
    focus: Sequence[Span] = ()

    @property
    def form(self) -> Form:
        return self.rubric.form_for(self.setup.format)
