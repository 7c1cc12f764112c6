"""What a working text is made of.

Every character has a number that never changes: the draft's come first, then each that was typed.
A piece is a run of those numbers. Cut words keep their place, unseen, so that they can come back.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from .spans import Span, hull, merge, overlapping, subtract

#: Characters by their numbers, wherever they now are. One empty span is the point after one.
Anchor = tuple[Span, ...]


class Hand(NamedTuple):
    """Who did something to the text, and the accepted note that they did it for."""

    author: str
    note: str | None = None
    #: Tells one cut or move from another.
    serial: int = 0


class Piece(NamedTuple):
    start: int
    end: int
    #: None for the draft's own characters.
    made: Hand | None = None
    cut: Hand | None = None
    moved: Hand | None = None
    #: It only marks where the draft had characters that are now elsewhere.
    vacant: bool = False

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def size(self) -> int:
        """How much of the working text it is."""
        return 0 if self.cut or self.vacant else self.end - self.start

    @property
    def at_home(self) -> bool:
        """Whether it holds a place in the draft. Those that do cover the draft, in order."""
        return self.vacant or not (self.made or self.moved)


class Found(NamedTuple):
    """Where an anchor's characters are."""

    #: With anything typed among them, or in place of the last.
    span: Span
    #: How many of them are still there.
    left: int


class Index:
    """Finds anchors among pieces that do not change meanwhile."""

    def __init__(self, pieces: Sequence[Piece], sizes: Sequence[int]) -> None:
        self._pieces = pieces
        self.offsets = [0, *accumulate(sizes)]
        self._order = sorted(
            (index for index, piece in enumerate(pieces) if not piece.vacant),
            key=lambda index: pieces[index].start,
        )
        self._spans = [pieces[index].span for index in self._order]

    def find(self, anchor: Anchor) -> Found:
        """Find an anchor's characters; if a move has parted them, the larger part."""
        return max(self.find_all(anchor), key=lambda part: part.left, default=Found(Span(0, 0), 0))

    def find_all(self, anchor: Anchor) -> list[Found]:
        if anchor[0].start == anchor[0].end:
            return [self._point(anchor[0].start)]
        parts: dict[Hand | None, list[tuple[int, Span]]] = {}
        for span in anchor:
            for index, place in self._places(span):
                parts.setdefault(self._pieces[index].moved, []).append((index, place))
        return list(map(self._found, parts.values()))

    def _found(self, part: Sequence[tuple[int, Span]]) -> Found:
        (start, end), last = hull(place for _, place in part), max(part)[0]
        if self._pieces[last].cut:
            while last + 1 < len(self._pieces) and self._stands_in(self._pieces[last + 1], last):
                last += 1
            end = self.offsets[last + 1]
        return Found(Span(start, end), sum(place.end - place.start for _, place in part))

    def _stands_in(self, piece: Piece, previous: int) -> bool:
        before = self._pieces[previous]
        return bool(piece.made) and piece.moved == before.moved

    def _point(self, after: int) -> Found:
        places = [place for _, place in self._places(Span(after - 1, after))]
        at = places[0].end if places else 0
        return Found(Span(at, at), 0)

    def _places(self, span: Span) -> Iterator[tuple[int, Span]]:
        for rank in overlapping(self._spans, span):
            index = self._order[rank]
            piece, at = self._pieces[index], self.offsets[index]
            shown = span.clip(piece.span).shift(at - piece.start)
            yield index, shown if piece.size else Span(at, at)

    def within(self, span: Span) -> range:
        """The pieces from the first character of `span` to its last, unseen ones too."""
        return range(
            bisect_right(self.offsets, span.start) - 1, bisect_left(self.offsets, span.end)
        )

    def anchor(self, span: Span) -> Anchor:
        """Anchor a span, with the words that were cut from it or that it took the place of."""
        if span.start == span.end:
            after = self.anchor(Span(span.start - 1, span.start))[-1].end if span.start else 0
            return (Span(after, after),)
        inside, found = self.within(span), []
        opens = self.offsets[inside.start] == span.start
        first = with_replaced(self._pieces, inside.start) if opens else inside.start
        for index in range(first, inside.stop):
            piece = self._pieces[index]
            if piece.size:
                found.append(span.shift(piece.start - self.offsets[index]).clip(piece.span))
            elif not piece.vacant:
                found.append(piece.span)
        return tuple(merge(found))


def with_replaced(pieces: Sequence[Piece], first: int) -> int:
    """Return `first` or, if it was typed, the first of the cut pieces just before it."""
    start = first
    while pieces[first].made and start and pieces[start - 1].cut and not pieces[start - 1].vacant:
        start -= 1
    return start


def settled(pieces: Sequence[Piece]) -> list[Piece]:
    """Unmark whatever a move has brought back to its own place."""
    done: list[Piece] = []
    for _, run in groupby(pieces, key=lambda piece: piece.at_home and piece.size > 0):
        rest = list(run)
        while homed := _first_homed(rest):
            done += homed[0]
            rest = homed[1]
        done += rest
    moves = {piece.moved for piece in done if piece.vacant}
    return [p if not p.moved or p.moved in moves else p._replace(moved=None) for p in done]


def _first_homed(run: Sequence[Piece]) -> tuple[list[Piece], list[Piece]] | None:
    """The run up to and with the first piece whose vacancy it holds, and the rest of it.

    Its pieces that are at home are all unseen, so they can pass the others.
    """
    vacant = [piece.span for piece in run if piece.vacant]
    for index, piece in enumerate(run if vacant else ()):
        has_room = not (piece.at_home or piece.made or subtract([piece.span], vacant))
        if not has_room or _is_held_away(run, index):
            continue
        before, after = (_without(part, piece.span) for part in (run[:index], run[index + 1 :]))
        early = [p for p in after if p.at_home and p.start < piece.start]
        late = [p for p in before if p.at_home and p.start > piece.start]
        return (
            [*(p for p in before if p not in late), *early, piece._replace(moved=None)],
            [*late, *(p for p in after if p not in early)],
        )
    return None


def _is_held_away(run: Sequence[Piece], index: int) -> bool:
    """Whether a piece must stay marked as moved, so that a note can be taken back.

    That is so if a note moved it past anything, or if it would itself pass a note's move.
    """
    ours = run[index].moved
    homes = [n for n, p in enumerate(run) if p.vacant and p.span.overlaps(run[index].span)]
    between = run[min(index, *homes) : max(index, *homes)]
    passed = [p.moved for p in between if (p.size or p.moved) and p.moved != ours]
    return bool(passed) and any(move and move.note for move in (ours, *passed))


def _without(pieces: Sequence[Piece], filled: Span) -> list[Piece]:
    return [
        piece._replace(start=start, end=end)
        for piece in pieces
        for start, end in (subtract([piece.span], [filled]) if piece.vacant else [piece.span])
    ]
