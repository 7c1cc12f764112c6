"""Word-level comparison of two texts, with what moved told apart from what was rewritten."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, count, pairwise
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from .pairing import Pair, heaviest_chain, pair_paragraphs
from .spans import Span, overlapping
from .splice import Edit
from .words import PARAGRAPH_BREAK, count_words, tokens

Kind = Literal["equal", "delete", "insert"]
#: A shorter sentence may be written twice by chance.
MOVED_WORDS = 5
_SENTENCE_END = re.compile(r"[.!?。！？]+[\"'”’)\]]*(?:\s+|(?<=[。！？]))")


class Op(NamedTuple):
    kind: Kind
    text: str
    moved: bool = False


class Hunk(NamedTuple):
    old: Span
    new: Span


def diff(old: str, new: str, *, readable: bool = True) -> list[Op]:
    """Compare two texts. Equal and delete join to `old`; equal and insert join to `new`.

    `readable` gives up the tiny accidental matches inside a rewritten passage.
    """
    found, moves = _compare(old, new, readable)
    edited = [_hunks(old, new, move, readable) for move in moves]
    left = _unedited([move.old for move in moves], [[h.old for h in hs] for hs in edited])
    arrived = _unedited([move.new for move in moves], [[h.new for h in hs] for hs in edited])
    ops, at = [], 0
    for hunk in found:
        ops.append(Op("equal", old[at : hunk.old.start]))
        ops += _split("delete", old, hunk.old, left)
        ops += _split("insert", new, hunk.new, arrived)
        at = hunk.old.end
    return [op for op in [*ops, Op("equal", old[at:])] if op.text]


def edits(old: str, new: str, *, readable: bool = True) -> list[Edit]:
    """The edits, in order and on word boundaries, that turn `old` into `new`."""
    return [Edit(*hunk.old, hunk.new.of(new)) for hunk in _compare(old, new, readable)[0]]


def _compare(old: str, new: str, readable: bool) -> tuple[list[Hunk], list[Hunk]]:
    """Cut both texts where paragraphs agree and compare the pieces, so cost follows the changes."""
    a, b = _paragraphs(old), _paragraphs(new)
    stayed, moved = pair_paragraphs([s.of(old).strip() for s in a], [s.of(new).strip() for s in b])
    cuts = {(0, 0), (len(old), len(new))}
    for i, j in stayed:
        before, after = a[i].of(old), b[j].of(new)
        if before[:12] == after[:12]:
            cuts.add((a[i].start, b[j].start))
        if before.rstrip()[-12:] == after.rstrip()[-12:]:
            cuts.add((a[i].end, b[j].end))
    moves = [Hunk(a[i].strip(old), b[j].strip(new)) for i, j in moved]
    moves = [move for move in moves if move.old.start < move.old.end]
    moves += _moved_sentences(old, new, a, b, stayed, moved)
    away = sorted(move.old for move in moves), sorted(move.new for move in moves)
    found: list[Hunk] = []
    for (i, j), (k, m) in pairwise(sorted(cuts)):
        for hunk in _hunks(old, new, Hunk(Span(i, k), Span(j, m)), readable, away):
            if found and found[-1].old.end == hunk.old.start:
                hunk = _join(found.pop(), hunk)
            found.append(hunk)
    return found, moves


def _moved_sentences(
    old: str, new: str, a: list[Span], b: list[Span], stayed: list[Pair], moved: list[Pair]
) -> list[Hunk]:
    """Return the sentences that stand word for word in another place, in paragraphs `a` and `b`."""
    same = [(i, j) for i, j in stayed if a[i].of(old).strip() == b[j].of(new).strip()]
    done = [{pair[side] for pair in (*same, *moved)} for side in (0, 1)]
    ours = _sentences(old, (span for i, span in enumerate(a) if i not in done[0]))
    theirs = _sentences(new, (span for j, span in enumerate(b) if j not in done[1]))
    kept = [Hunk(span, theirs[words]) for words, span in ours.items() if words in theirs]
    if not kept:
        return []
    # The paragraphs that stayed as they were are what a sentence may have been moved past.
    landmarks = {Hunk(a[i], b[j]) for i, j in same}
    every = sorted([*kept, *landmarks])
    weights = [len(old) if hunk in landmarks else hunk.old.end - hunk.old.start for hunk in every]
    pairs = [Pair(hunk.old.start, hunk.new.start) for hunk in every]
    in_order = set(heaviest_chain(pairs, weights))
    return [hunk for hunk, pair in zip(every, pairs, strict=True) if pair not in in_order]


def _sentences(text: str, paragraphs: Iterable[Span]) -> dict[str, Span]:
    """Return, by their words, those that occur once and are long enough to be told from chance."""
    found: dict[str, Span | None] = {}
    for start, end in paragraphs:
        ends = (match.end() for match in _SENTENCE_END.finditer(text, start, end))
        for bounds in pairwise([start, *ends, end]):
            words = text[bounds[0] : bounds[1]].strip()
            is_long = words.count(" ") >= MOVED_WORDS - 1 or (
                len(words) > 10 and not words.isascii()
            )
            if is_long:
                at = text.index(words, bounds[0])
                found[words] = None if words in found else Span(at, at + len(words))
    return {words: span for words, span in found.items() if span}


def _paragraphs(text: str) -> list[Span]:
    starts = sorted({0, len(text), *(match.end() for match in PARAGRAPH_BREAK.finditer(text))})
    return [Span(*bounds) for bounds in pairwise(starts)]


def _hunks(
    old: str,
    new: str,
    piece: Hunk,
    readable: bool,
    moved: tuple[list[Span], list[Span]] = ([], []),
) -> list[Hunk]:
    if piece.old.of(old) == piece.new.of(new):
        return []
    ids: dict[str, int] = defaultdict(count(2).__next__)
    a, at_a, a_ids = _tokenise(old, piece.old, moved[0], ids, unmatched=0)
    b, at_b, b_ids = _tokenise(new, piece.new, moved[1], ids, unmatched=1)
    words: list[Hunk] = []
    spaces = []
    for tag, i, k, j, m in Indel.opcodes(a_ids, b_ids).as_list():
        if tag != "equal":
            words.append(Hunk(Span(at_a[i], at_a[k]), Span(at_b[j], at_b[m])))
            while len(words) > 1 and _one_change(old, new, words[-2], words[-1], readable):
                words[-2:] = [_join(*words[-2:])]
        elif a[i:k] != b[j:m]:
            spaces += [
                Hunk(Span(at_a[x] + size, at_a[x + 1]), Span(at_b[y] + size, at_b[y + 1]))
                for x, y in zip(range(i, k), range(j, m), strict=True)
                if a[x] != b[y]
                for size in [len(a[x].rstrip())]
            ]
    joined: list[Hunk] = []
    for hunk in sorted(words + spaces):
        touching = joined and hunk.old.start <= joined[-1].old.end
        joined.append(_join(joined.pop(), hunk) if touching else hunk)
    trimmed = (_trim(old, new, hunk) for hunk in joined)
    return [hunk for hunk in trimmed if hunk.old.of(old) != hunk.new.of(new)]


def _tokenise(
    text: str, span: Span, moved: list[Span], ids: dict[str, int], unmatched: int
) -> tuple[list[str], list[int], list[int]]:
    """Return tokens, their offsets and their numbers. Moved tokens match nothing."""
    found = tokens(span.of(text))
    offsets = list(accumulate(map(len, found), initial=span.start))
    numbers = list(map(ids.__getitem__, map(str.rstrip, found)))
    for index in overlapping(moved, span):
        first, last = (bisect_left(offsets, at, hi=len(found)) for at in moved[index])
        numbers[first:last] = [unmatched] * (last - first)
    return found, offsets, numbers


def _one_change(old: str, new: str, first: Hunk, second: Hunk, readable: bool) -> bool:
    """Whether the match between two hunks is nothing, or too slight to be more than chance."""
    between = old[first.old.end : second.old.start]
    if not between:
        return True
    if not readable or len(between) > 24:
        return False
    if PARAGRAPH_BREAK.search(between):  # a break parts changes, unless whole paragraphs are new
        sides = (
            span.of(text) for h in (first, second) for span, text in zip(h, (old, new), strict=True)
        )
        if sum(bool(PARAGRAPH_BREAK.search(side)) for side in sides) < 2:
            return False
    kept = count_words(between)
    small, large = sorted(
        max(count_words(hunk.old.of(old)[:80]), count_words(hunk.new.of(new)[:80]))
        for hunk in (first, second)
    )
    return (kept < small and kept <= 3) or (kept <= 1 and small + large >= 5)


def _join(first: Hunk, second: Hunk) -> Hunk:
    return Hunk(
        Span(first.old.start, max(first.old.end, second.old.end)),
        Span(first.new.start, max(first.new.end, second.new.end)),
    )


def _trim(old: str, new: str, hunk: Hunk) -> Hunk:
    """Trim the white space that both sides begin or end with."""
    (i, k), (j, m) = hunk
    while i < k and j < m and old[i] == new[j] and old[i].isspace():
        i, j = i + 1, j + 1
    while i < k and j < m and old[k - 1] == new[m - 1] and old[k - 1].isspace():
        k, m = k - 1, m - 1
    return Hunk(Span(i, k), Span(j, m))


def _unedited(paragraphs: list[Span], edited: list[list[Span]]) -> list[Span]:
    """The parts of moved paragraphs that arrived as they left."""
    parts: list[Span] = []
    for paragraph, holes in zip(paragraphs, edited, strict=True):
        bounds = [paragraph.start, *(at for hole in holes for at in hole), paragraph.end]
        parts += map(Span, bounds[::2], bounds[1::2])
    return sorted(part for part in parts if part.start < part.end)


def _split(kind: Kind, text: str, span: Span, moved: list[Span]) -> Iterator[Op]:
    at = span.start
    for index in overlapping(moved, span):
        start, end = max(moved[index].start, span.start), min(moved[index].end, span.end)
        yield Op(kind, text[at:start])
        yield Op(kind, text[start:end], moved=True)
        at = end
    yield Op(kind, text[at : span.end])
