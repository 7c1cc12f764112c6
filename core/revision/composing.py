"""One list of changes to a draft, from those recorded at the desk and a revision that followed."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..editorial.making import Made
from ..editorial.rounds import Change
from ..text.spans import Span, hull
from ..text.splice import Splice


class _Item(NamedTuple):
    #: In the working text.
    span: Span
    first: Made | None
    later: Change | None


def composed(draft: str, first: Sequence[Made], later: Sequence[Change]) -> list[Change]:
    """Compose two lists of changes into one.

    `later` is placed in the text that `first` leads to. Changes that overlap become one.
    """
    splice = Splice(one.edit for one in first)
    working = splice.apply(draft)
    items = [_Item(span, one, None) for span, one in zip(splice.placed, first, strict=True)]
    items += [_Item(change.edit.span, None, change) for change in later]
    changes, growth = [], 0
    for cluster in _clusters(items):
        whole = hull(item.span for item in cluster)
        ours = [item.first for item in cluster if item.first]
        theirs = [item.later for item in cluster if item.later]
        start = whole.start - growth
        growth += sum(len(one.edit.text) - (one.edit.end - one.edit.start) for one in ours)
        notes = [id for one in ours for id in (*(note.id for note in one.by_hand), *one.fixes)]
        moves = {(0, one.move) for one in ours if one.move is not None}
        moves |= {(1, change.move) for change in theirs if change.move is not None}
        change = Change(
            start=start,
            end=whole.end - growth,
            before=draft[start : whole.end - growth],
            after=Splice(c.edit.shift(-whole.start) for c in theirs).apply(whole.of(working)),
            notes=tuple(dict.fromkeys([*notes, *(id for c in theirs for id in c.notes)])),
            warnings=tuple(dict.fromkeys(warning for c in theirs for warning in c.warnings)),
            outside=not ours and any(c.outside for c in theirs),
        )
        if change.before != change.after:
            changes.append((change, moves))
    return _paired(changes)


def _clusters(items: Sequence[_Item]) -> list[list[_Item]]:
    clusters: list[list[_Item]] = []
    reach = 0
    for item in sorted(items, key=lambda item: item.span):
        if clusters and item.span.start < reach:
            clusters[-1].append(item)
        else:
            clusters.append([item])
        reach = max(reach, item.span.end)
    return clusters


def _paired(changes: Sequence[tuple[Change, set[tuple[int, int]]]]) -> list[Change]:
    """Keep as moves only those that still have just a half that takes and a half that brings.

    What was changed in the words before they moved arrives with them, and so do its notes.
    """
    counts = Counter(move for _, moves in changes for move in moves)
    alone = [(change, min(moves)) for change, moves in changes if len(moves) == 1]
    taken = {move: change for change, move in alone if not change.after}
    brought = {move for change, move in alone if not change.before}
    whole = {move: half for move, half in taken.items() if move in brought and counts[move] == 2}

    def pair(change: Change, moves: set[tuple[int, int]]) -> Change:
        if not (left := whole.get(min(moves)) if moves else None):
            return change
        return change.but(move=left.start, notes=tuple(dict.fromkeys(change.notes + left.notes)))

    return [pair(change, moves) for change, moves in changes]
