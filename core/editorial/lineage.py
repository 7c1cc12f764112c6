"""A change's lineage: who approved it, why, and whether it still stands in the last draft."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import InputError
from ..text.spans import Span, merge, overlapping
from ..text.splice import Edit, Splice
from .decisions import RESTORE, Addition, Decision
from .making import BY_HAND
from .notes import Note
from .rounds import Change, Round


class Traced(NamedTuple):
    #: The round that the change led to, and its place among that round's changes.
    round: Round
    position: int
    span: Span
    #: No later change has touched it.
    intact: bool
    #: The decision that it carried out, if that is among the rounds given.
    decision: Decision | None = None
    #: The number of the first draft in which a later change had touched it.
    altered_in: int | None = None
    #: It was taken back, or it only took back an earlier one. Either way, nothing of it is left.
    undone: bool = False

    @property
    def change(self) -> Change:
        return self.round.origin.changes[self.position]

    @property
    def id(self) -> str:
        """That of the note which restores it."""
        return f"restore{self.round.number}.{self.position}"

    @property
    def notes(self) -> list[Note]:
        return self.round.origin.causes(self.position)

    @property
    def approvers(self) -> list[str]:
        if (decision := self.decision) is None:
            return []
        typed = {
            note.id: note.author for note in self.notes if note.category in BY_HAND and note.own
        }
        return list(
            dict.fromkeys(typed.get(id) or decision.author_of(id) for id in self.change.notes)
        )

    @property
    def restore(self) -> Edit | None:
        """The edit of the last draft that takes it back, if there is one."""
        return Edit(*self.span, self.change.before) if self.intact and not self.undone else None


def trace(rounds: Sequence[Round], after: Round | None = None) -> list[Traced]:
    """Every change that led to one of these consecutive rounds. `after` is the one before them."""
    traced: list[Traced] = []
    for earlier, round in zip([after, *rounds], rounds, strict=False):
        splice = Splice(change.edit for change in round.origin.changes)
        decision = earlier.decision if earlier else None
        followed = [_followed(one, splice, round.number) for one in traced]
        fresh = [Traced(round, n, span, True, decision) for n, span in enumerate(splice.placed)]
        back = merge(
            now.span
            for was, now in zip(traced, followed, strict=True)
            if not was.undone
            and _hits(splice, was.span)
            and now.span.of(round.draft) == now.change.before
        )
        traced = [
            one._replace(undone=True) if back and _lies_in(back, one.span) else one
            for one in (*followed, *fresh)
        ]
    return traced


def _lies_in(spans: Sequence[Span], span: Span) -> bool:
    return any(
        spans[n].covers(span) for n in overlapping(spans, Span(span.start - 1, span.end + 1))
    )


def _hits(splice: Splice, span: Span) -> range:
    """Where words were cut, any edit at that point may have put them back."""
    return splice.hits(span if span.start < span.end else Span(span.start - 1, span.end + 1))


def _followed(traced: Traced, splice: Splice, number: int) -> Traced:
    if not (hits := _hits(splice, traced.span)):
        return traced._replace(span=splice.stretch(traced.span))
    span = splice.stretch(traced.span)
    start, end = splice.placed[hits[0]].start, splice.placed[hits[-1]].end
    grown = Span(min(span.start, start), max(span.end, end))
    return traced._replace(span=grown, intact=False, altered_in=traced.altered_in or number)


def restored_since(decision: Decision, number: int) -> int | None:
    """The earliest round with a change that `decision`, on round `number`, restores."""
    return min((named[0] for item in decision.add if (named := _named(item, number))), default=None)


def with_restores(decision: Decision, rounds: Sequence[Round]) -> Decision:
    """Add the notes that each restore rejects. `InputError` for a restore that is too late.

    `rounds` run from `restored_since` to the one that is being decided.
    """
    changes = {(one.round.number, one.position): one for one in trace(rounds)}

    def completed(item: Addition) -> Addition:
        named = _named(item, rounds[-1].number)
        if named is None or named not in changes:
            return item
        if changes[named].restore is None:
            raise InputError("That change was already restored, or its words have changed since.")
        return item.but(rejects=tuple(changes[named].notes))

    return decision.but(add=tuple(map(completed, decision.add)))


def round_restored(id: str, last: int) -> int | None:
    """The round, up to `last`, whose change a note of this id would restore."""
    named = _named(Addition(id=id), last)
    return named[0] if named and 1 <= named[0] <= last else None


def _named(item: Addition, number: int) -> tuple[int, int] | None:
    if item.restores is not None:
        return number, item.restores
    found = RESTORE.fullmatch(item.id)
    return (int(found[1]), int(found[2])) if found else None


def shared_rounds(one: Sequence[Round], other: Sequence[Round]) -> int:
    """Count the drafts that two histories have in common before they part."""
    same = [a.draft == b.draft and a.origin == b.origin for a, b in zip(one, other, strict=False)]
    return same.index(False) if False in same else len(same)
