"""A working text as a list of changes to its draft, which is how a decision holds it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..errors import InputError
from ..text.pieces import Hand, Piece
from ..text.spans import Span, merge, subtract
from ..text.splice import Edit, Splice
from ..text.working import WorkingText
from .values import Offset, Text, Value


class Recorded(Value):
    """One stretch of the draft that was typed over, fixed, or moved from or to."""

    start: Offset
    end: Offset
    text: Text = ""
    author: Text = ""
    #: The accepted note that it carries out. With none, it was done by hand.
    note: str | None = None
    #: Shared by what a move took away and all that it brought.
    move: Offset | None = None
    #: Where in the draft moved words came from. With no `text`, they were cut on arrival.
    source: tuple[Offset, Offset] | None = None

    @property
    def edit(self) -> Edit:
        return Edit(self.start, self.end, self.text)

    @property
    def is_typed(self) -> bool:
        """Whether a person's own keys put in or took out its words."""
        only_moved = self.move is not None and (
            self.start < self.end or (self.source and self.text)
        )
        return not self.note and not only_moved


def splice_of(changes: Sequence[Recorded]) -> Splice:
    """Return the splice from the draft to the working text, in the order of `changes`."""
    return Splice(change.edit for change in changes)


def recorded(working: WorkingText) -> list[Recorded]:
    """List the working text's changes to its draft, in the order of the text."""
    changes: list[Recorded] = []
    for change in _changes(working):
        if changes and (joined := _joined(changes[-1], change)):
            changes[-1] = joined
        else:
            changes.append(change)
    return [
        change
        for change in changes
        if change.note or change.source or change.text != change.edit.span.of(working.draft)
    ]


def _changes(working: WorkingText) -> Iterator[Recorded]:
    at = 0
    for piece in working.pieces:
        start, at = at, piece.end if piece.at_home else at
        hand = piece.made or piece.cut or piece.moved
        if hand and not (piece.made and piece.cut):
            yield Recorded.model_construct(
                start=start,
                end=at,
                text=working.words(piece) if piece.size else "",
                author=hand.author,
                note=hand.note,
                move=piece.moved and piece.moved.serial,
                source=None if piece.made or piece.at_home else (piece.start, piece.end),
            )


def _joined(one: Recorded, other: Recorded) -> Recorded | None:
    if (one.end, one.author, one.note, one.move) != (
        other.start,
        other.author,
        other.note,
        other.move,
    ):
        return None
    if one.move is not None and (one.start < one.end) != (other.start < other.end):
        return None
    joined = one.but(end=other.end, text=one.text + other.text)
    if one.source is None or other.source is None:
        return joined if one.source == other.source else None
    follows = one.source[1] == other.source[0] and bool(one.text) == bool(other.text)
    return joined.but(source=(one.source[0], other.source[1])) if follows else None


def check_recorded(draft: str, changes: Sequence[Recorded]) -> None:
    bounds = [0, *(at for change in changes for at in change.edit.span), len(draft)]
    if any(one > other for one, other in pairwise(bounds)):
        raise InputError(
            f"The changes must be in order, apart, and within the draft's {len(draft)} characters."
        )
    sources = sorted(Span(*change.source) for change in changes if change.source)
    taken = [change.edit.span for change in changes if change.move is not None]
    sound = all(
        change.move is not None
        and change.source[0] < change.source[1]
        and change.text in ("", Span(*change.source).of(draft))
        for change in changes
        if change.source
    )
    if not sound or subtract(sources, taken) or any(a.end > b.start for a, b in pairwise(sources)):
        raise InputError("A change's source must be words that its move took from the draft.")


def working_text(draft: str, changes: Sequence[Recorded]) -> WorkingText:
    """The reverse of `recorded`."""
    pieces, typed, size, at = [], [], len(draft), 0
    gone = merge(Span(*change.source) for change in changes if change.source)
    movers = {
        c.move: Hand(c.author, c.note, c.move)
        for c in changes
        if c.move is not None and c.start < c.end
    }
    first = max(movers, default=0) + 1
    for serial, change in enumerate(changes, first):
        span, hand = change.edit.span, Hand(change.author, change.note)
        cut, moved = (
            hand._replace(serial=serial),
            None if change.move is None else movers.get(change.move),
        )
        stayed = subtract([span], gone) if moved else [span]
        pieces.append(Piece(at, change.start))
        pieces += sorted(
            [
                *(Piece(*part, cut=cut) for part in stayed),
                *(Piece(*part, moved=moved, vacant=True) for part in subtract([span], stayed)),
            ],
            key=lambda piece: piece.start,
        )
        if change.source:
            pieces.append(Piece(*change.source, None, None if change.text else cut, moved or cut))
        else:
            pieces.append(Piece(size, size := size + len(change.text), hand, None, moved))
            typed.append(change.text)
        at = change.end
    pieces.append(Piece(at, len(draft)))
    return WorkingText(draft, "".join(typed), [p for p in pieces if p.start < p.end])
