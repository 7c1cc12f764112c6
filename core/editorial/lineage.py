"""Following changes through later rounds, to where they stand in the last draft."""

from collections.abc import Sequence
from typing import NamedTuple

from ..text.spans import Span
from ..text.splice import Splice
from .rounds import Change, Round


class Traced(NamedTuple):
    #: The round that the change led to, and its place among that round's changes.
    round: Round
    position: int
    span: Span
    #: No later change has touched it.
    intact: bool

    @property
    def change(self) -> Change:
        return self.round.origin.changes[self.position]


def trace(rounds: Sequence[Round]) -> list[Traced]:
    """Every change that led to one of these consecutive rounds."""
    traced: list[Traced] = []
    for round in rounds:
        splice = Splice(change.edit for change in round.origin.changes)
        traced = [
            t._replace(span=splice.stretch(t.span), intact=t.intact and not splice.hits(t.span))
            for t in traced
        ]
        traced += [Traced(round, n, span, True) for n, span in enumerate(splice.placed)]
    return traced


def shared_rounds(one: Sequence[Round], other: Sequence[Round]) -> int:
    """How many drafts two histories have in common before they part."""
    same = [a.draft == b.draft and a.origin == b.origin for a, b in zip(one, other, strict=False)]
    return same.index(False) if False in same else len(same)
