"""A draft with edits laid over it. Each character keeps its identity, so nothing is guessed."""

import copy
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import Self

from .pieces import Anchor, Found, Hand, Index, Piece, settled, with_replaced
from .spans import Span
from .splice import Edit, Splice


class WorkingText:
    def __init__(self, draft: str, typed: str = "", pieces: Sequence[Piece] | None = None) -> None:
        self.draft, self._typed = draft, typed
        whole = [Piece(0, len(draft))] if draft else []
        self.pieces = whole if pieces is None else list(pieces)
        self._sizes = [piece.size for piece in self.pieces]
        self.text = "".join(self.words(piece) for piece in self.pieces if piece.size)
        hands = (hand for piece in self.pieces for hand in (piece.cut, piece.moved) if hand)
        self._serial = max((hand.serial for hand in hands), default=0)
        self._index: Index | None = None

    def copy(self) -> Self:
        other = copy.copy(self)
        other.pieces, other._sizes, other._index = [*self.pieces], [*self._sizes], None
        return other

    # Reading

    def words(self, piece: Piece) -> str:
        if piece.made:
            return piece.span.shift(-len(self.draft)).of(self._typed)
        return piece.span.of(self.draft)

    @property
    def index(self) -> Index:
        self._index = self._index or Index(self.pieces, self._sizes)
        return self._index

    def find(self, anchor: Anchor) -> Found:
        """Find an anchor in the working text. A span of the draft is an anchor too."""
        return self.index.find(anchor)

    def anchor(self, span: Span) -> Anchor:
        return self.index.anchor(span)

    def pieces_in(self, span: Span) -> list[Piece]:
        return [self.pieces[index] for index in self.index.within(span)]

    def by_note(self) -> dict[str, Span]:
        """Return where each note's fix stands, unless a wider cut has taken it away."""
        spans: dict[str, Span] = {}
        offsets = self.index.offsets
        for index, piece in enumerate(self.pieces):
            for hand in (piece.made, piece.cut, piece.moved):
                if hand and hand.note and not piece.vacant:
                    start = spans[hand.note].start if hand.note in spans else offsets[index]
                    spans[hand.note] = Span(start, offsets[index + 1])
        return {n: s for n, s in spans.items() if s.start < s.end or not self._swallowed(n)}

    def arrival(self, note: str) -> Span | None:
        """Where the words that a note moved now stand."""
        offsets, moved = self.index.offsets, self._moved_for(note)
        return Span(offsets[moved[0]], offsets[moved[-1] + 1]) if moved else None

    def _moved_for(self, note: str) -> list[int]:
        pieces = enumerate(self.pieces)
        return [n for n, p in pieces if p.moved and p.moved.note == note and not p.vacant]

    def words_for(self, note: str) -> str:
        """The words that stand for a note, with any that were typed among them."""
        ours = (p for p in self.pieces if p.size and p.made and p.made.note == note)
        return "".join(map(self.words, ours))

    def gaps(self) -> list[set[str]]:
        """List, for each place where words have gone, the notes that took them."""
        runs = (run for unseen, run in groupby(self.pieces, lambda p: not p.size) if unseen)
        hands = ((piece.moved if piece.vacant else piece.cut for piece in run) for run in runs)
        return [{hand.note for hand in some if hand and hand.note} for some in hands]

    def swallower(self, note: str) -> str | None:
        """The note whose edit took this one's fix along."""
        cut = self._swallowed(note)
        return cut.note if cut else None

    def _swallowed(self, note: str) -> Hand | None:
        """The cut that took a note's fix along with the words around it."""
        ours = [index for index, piece in enumerate(self.pieces) if _is_for(piece, note)]
        if not ours or any(self._sizes[index] for index in ours):
            return None
        around = (*self.pieces[max(0, ours[0] - 1) : ours[0]], *self.pieces[ours[-1] + 1 :][:1])
        cuts = [piece.cut for piece in around if piece.cut]
        if own := [self.pieces[index].cut for index in ours if self.pieces[index].made]:
            others = (cut for cut in own if cut and cut.note != note)
            return next((cut for cut in others if cut.note or cut in cuts), None)
        if len(cuts) < 2:
            return None
        return cuts[0] if cuts[0] == cuts[1] or not (cuts[0].note or cuts[1].note) else None

    # Changing

    def apply(self, edits: Sequence[Edit], hands: Sequence[Hand], *, pasted: bool = False) -> None:
        """Apply edits that are in order and apart.

        With `pasted`, words that were cut may move here.
        """
        cuts = Splice(Edit(*edit.span, "") for edit in edits)
        for edit, hand in zip(reversed(edits), reversed(hands), strict=True):
            self._cut(edit.span, hand)
        for edit, hand, at in reversed(list(zip(edits, hands, cuts.placed, strict=True))):
            if edit.text and not self._bring_back(at.start, edit.text, hand, pasted):
                self._insert(at.start, edit.text, hand)
        self.text = Splice(edits).apply(self.text)

    def take_back(self, note: str) -> list[Edit]:
        """Undo a note's fix or move, wherever it now is. Returns the edits that this makes."""
        before, edits = self.text, self._take_back_words(note)
        if carried := self._carry_home(note):
            return Splice(edits).then(Splice(carried), before).edits
        return edits

    def _carry_home(self, note: str) -> list[Edit]:
        """Undo a note's moves. What has been moved again since is left as moved by hand."""
        ours = [n for n, p in enumerate(self.pieces) if p.moved and p.moved.note == note]
        away, offsets = self._moved_for(note), self.index.offsets
        if not (homes := [index for index in ours if index not in away]):
            return []
        going = [self.pieces[index] for index in away]
        edits = [Edit(offsets[n], offsets[n + 1], "") for n in away if self._sizes[n]]
        words = "".join(self.words(piece) for piece in going if piece.size)
        edits.append(Edit(offsets[homes[0]], offsets[homes[0]], words))
        pieces = []
        for index, piece in enumerate(self.pieces):
            pieces += going if index == homes[0] else []
            pieces += [] if index in away else [piece]
        self._put(0, len(self.pieces), [_moved_by_hand(p, note) for p in settled(pieces)])
        self.text = (splice := Splice(edits)).apply(self.text)
        return splice.edits

    def _take_back_words(self, note: str) -> list[Edit]:
        swallowed, gone = self._swallowed(note), self._numbered(Hand(""))
        edits, offsets = [], self.index.offsets
        for index, piece in enumerate(self.pieces):
            if piece.made and piece.made.note == note:
                new = piece._replace(made=Hand(piece.made.author), cut=gone)
            elif piece.cut and piece.cut.note == note:
                new = piece._replace(cut=swallowed)
            else:
                continue
            if new.size != piece.size:
                words = self.words(new) if new.size else ""
                edits.append(Edit(offsets[index], offsets[index + 1], words))
            self._put(index, index + 1, [new])
        self.text = Splice(edits).apply(self.text)
        return edits

    def _numbered(self, hand: Hand) -> Hand:
        self._serial += 1
        return hand._replace(serial=self._serial)

    def _put(self, start: int, stop: int, pieces: Sequence[Piece]) -> None:
        self.pieces[start:stop] = pieces
        self._sizes[start:stop] = [piece.size for piece in pieces]
        self._index = None

    def _unseen(self, at: int) -> range:
        """The unseen pieces at that point of the text, once a piece has been split there."""
        offsets = [0, *accumulate(self._sizes)]
        first = bisect_left(offsets, at)
        if offsets[first] == at:
            return range(first, bisect_right(offsets, at) - 1)
        self._split(first - 1, self.pieces[first - 1].start + at - offsets[first - 1])
        return range(first, first)

    def _split(self, index: int, at: int) -> None:
        piece = self.pieces[index]
        self._put(index, index + 1, [piece._replace(end=at), piece._replace(start=at)])

    def _cut(self, span: Span, hand: Hand) -> None:
        if span.start < span.end:
            first, stop = self._unseen(span.start).stop, self._unseen(span.end).start
            hand, taken = self._numbered(hand), self.pieces[first:stop]
            self._put(first, stop, [p._replace(cut=hand) if p.size else p for p in taken])

    def _insert(self, at: int, text: str, hand: Hand) -> None:
        unseen = self._unseen(at)
        made = Hand(hand.author, hand.note or self._fix_at(unseen))
        index, start = self._slot(unseen, made), len(self.draft) + len(self._typed)
        new = Piece(start, start + len(text), made, moved=self._move_at(unseen, made))
        self._typed += text
        last = self.pieces[index - 1] if index else None
        if last and last == new._replace(start=last.start, end=start):
            self._put(index - 1, index, [new._replace(start=last.start)])
        else:
            self._put(index, index, [new])

    def _slot(self, unseen: range, hand: Hand) -> int:
        """Where new pieces go: after the unseen, but never between a fix and what it replaced."""
        index, following = unseen.stop, self.pieces[unseen.stop : unseen.stop + 1]
        note = next((piece.made.note for piece in following if piece.made), None)
        while note and not hand.note and index > unseen.start:
            if not ((cut := self.pieces[index - 1].cut) and cut.note == note):
                break
            index -= 1
        return index

    def _beside(self, unseen: range) -> list[Piece]:
        before = self.pieces[max(0, unseen.start - 1) : unseen.start]
        return [*before, *self.pieces[unseen.stop : unseen.stop + 1]]

    def _fix_at(self, unseen: range) -> str | None:
        """The note that typing here rewords: it is inside its fix, or in place of part of it."""
        notes = [piece.made and piece.made.note for piece in self._beside(unseen)]
        if len(notes) == 2 and notes[0] and notes[0] == notes[1]:
            return notes[0]
        for piece in self.pieces[unseen.start : unseen.stop]:
            if piece.made and (note := piece.made.note) and not self._swallowed(note):
                return note
        return None

    def _move_at(self, unseen: range, hand: Hand) -> Hand | None:
        """The move that words put here are a part of."""
        moves = [piece.moved for piece in self._beside(unseen)]
        if len(moves) == 2 and moves[0] and moves[0] == moves[1]:
            return moves[0]
        cut = [p.moved for p in self.pieces[unseen.start : unseen.stop] if p.moved and not p.vacant]
        return next((move for move in cut if hand.note or move in moves), None)

    def _bring_back(self, at: int, text: str, hand: Hand, pasted: bool) -> bool:
        if not hand.note and self._revive(at, text):
            return True
        return pasted and bool(text.strip()) and self._move(at, text, hand)

    def _revive(self, at: int, text: str) -> bool:
        """Bring back what the latest cuts took from this very place, if `text` is that."""
        unseen = [index for index in self._unseen(at) if _is_cut_by_hand(self.pieces[index])]
        sizes: Counter[Hand | None] = Counter()
        for piece in (self.pieces[index] for index in unseen):
            sizes[piece.cut] += piece.end - piece.start
        latest = sorted(sizes, key=lambda cut: -cut.serial if cut else 0)
        for cuts in (latest, latest[1:]):  # the very latest may only have made room for it
            totals = list(accumulate(sizes[cut] for cut in cuts))
            undone = set(cuts[: totals.index(len(text)) + 1] if len(text) in totals else ())
            back = [index for index in unseen if self.pieces[index].cut in undone]
            if "".join(self.words(self.pieces[index]) for index in back) == text:
                for index in back:
                    self._put(index, index + 1, [self.pieces[index]._replace(cut=None)])
                return True
        return False

    def _move(self, at: int, text: str, hand: Hand) -> bool:
        """Move here what one of this hand's cuts took, if `text` is that.

        All that lay inside it comes along.
        """
        if (found := self._cut_of(text, hand)) is None:
            return False
        cut, stretch = found
        taken, mover = self.pieces[stretch.start : stretch.stop], self._numbered(hand)
        if hand.note and (any(p.moved for p in taken) or all(p.made for p in taken)):
            return False  # they have no one home to be taken back to, so they are put in anew
        left = [Piece(*p.span, moved=p.moved or mover, vacant=True) for p in taken if p.at_home]
        self._put(stretch.start, stretch.stop, left)
        going = [p._replace(cut=None) if p.cut == cut else p for p in taken if not p.vacant]
        unseen, drafted = self._unseen(at), any(not piece.made for piece in going)
        around = self._move_at(unseen, hand)
        going = [p._replace(moved=(p.moved or mover) if drafted else around) for p in going]
        index = self._slot(unseen, hand)
        self._put(index, index, going)
        self._put(0, len(self.pieces), settled(self.pieces))
        return True

    def _cut_of(self, text: str, hand: Hand) -> tuple[Hand, range] | None:
        cuts: dict[Hand, list[int]] = {}
        for index, piece in enumerate(self.pieces):
            theirs = piece.cut and (piece.cut.author, piece.cut.note) == (hand.author, hand.note)
            if piece.cut and theirs and (hand.note or hand.author):
                cuts.setdefault(piece.cut, []).append(index)
        for cut in sorted(cuts, key=lambda cut: -cut.serial):
            first, last = cuts[cut][0], cuts[cut][-1]
            whole = not any(self._sizes[first:last])
            if whole and "".join(self.words(self.pieces[index]) for index in cuts[cut]) == text:
                return cut, range(with_replaced(self.pieces, first), last + 1)
        return None


def _is_for(piece: Piece, note: str) -> bool:
    return any(hand and hand.note == note for hand in (piece.made, piece.cut))


def _moved_by_hand(piece: Piece, note: str) -> Piece:
    if piece.moved and piece.moved.note == note:
        return piece._replace(moved=piece.moved._replace(note=None))
    return piece


def _is_cut_by_hand(piece: Piece) -> bool:
    return bool(piece.cut and piece.cut.author and not piece.cut.note)
