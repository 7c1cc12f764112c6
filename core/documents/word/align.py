"""Which paragraphs, tables or rows of the first draft became which of the latest."""

from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...text.diff import edits
from ...text.pairing import Pair, heaviest_chain, pair_paragraphs

_GAP = "\n\n"


class Unit(NamedTuple):
    text: str
    #: Only units of one family become one another: a table never becomes a paragraph.
    family: str
    #: Units of one shape are paired even when no word is left.
    shape: Hashable = None
    #: Whether it may be split, or be part of a split or a merge.
    divisible: bool = False
    #: Whether it may be merged with the unit before it.
    joins: bool = False
    movable: bool = False
    #: Whether it is known to have been moved to where it is.
    arrived: bool = False


class Step(NamedTuple):
    """The old units that became some new units.

    No old units is an insertion, no new ones a deletion; several are a merge or a split.
    """

    old: range
    new: range
    moved: bool = False


def align(old: Sequence[Unit], new: Sequence[Unit]) -> list[Step]:
    """Match old units to new, each in one step, in reading order with a move where it arrives."""
    stayed, moved = _paired(old, new)
    # Which of several like units became which is not in their words, but in their places.
    counts = Counter(unit.text for unit in old), Counter(unit.text for unit in new)
    stayed, moved = (
        [Pair(i, j) for i, j in pairs if counts[0][old[i].text] == counts[1][new[j].text] == 1]
        for pairs in (stayed, moved)
    )
    origins = {j: i for i, j in moved if old[i].movable and old[i].family == new[j].family}
    aligner = _Aligner(old, new, origins)
    same = [
        _step(i, j)
        for i, j in stayed
        if (old[i].text, old[i].family) == (new[j].text, new[j].family)
    ]
    steps = same
    for find in (aligner.sharing_words, aligner.sharing_shape, aligner.unpaired):
        steps = list(_fill(steps, len(old), len(new), find))
    return steps


def _paired(old: Sequence[Unit], new: Sequence[Unit]) -> tuple[list[Pair], list[Pair]]:
    """Return the pairs that stayed and those that moved. What a known move passed has stayed."""
    stayed, moved = pair_paragraphs([unit.text for unit in old], [unit.text for unit in new])
    if moved and any(new[j].arrived for _, j in stayed):
        pairs = sorted([*stayed, *moved])
        weights = [1 if new[j].arrived else len(new) + len(new[j].text) for _, j in pairs]
        stayed = heaviest_chain(pairs, weights)
        moved = sorted(set(pairs) - set(stayed))
    return stayed, moved


def _step(i: int, j: int, *, moved: bool = False) -> Step:
    return Step(range(i, i + 1), range(j, j + 1), moved)


def _fill(
    steps: list[Step], old: int, new: int, find: Callable[[range, range], Iterable[Step]]
) -> Iterator[Step]:
    """Yield the steps, and between them those that `find` makes of each gap."""
    i = j = 0
    for step in steps:
        yield from find(range(i, step.old.start), range(j, step.new.start))
        yield step
        i, j = step.old.stop, step.new.stop
    yield from find(range(i, old), range(j, new))


class _Aligner:
    def __init__(self, old: Sequence[Unit], new: Sequence[Unit], origins: dict[int, int]) -> None:
        self._old, self._new, self._origins = old, new, origins
        self._left = set(origins.values())

    def sharing_words(self, old: range, new: range) -> list[Step]:
        a, b = self._unmoved(old, new)
        if not a or not b:
            return []
        if len(a) == len(b) and all(map(self._are_alike, a, b)):
            return list(map(_step, a, b))
        steps: list[Step] = []
        weight = 0
        texts = [self._old[i].text for i in a], [self._new[j].text for j in b]
        for (x, y), shared in _overlaps(*texts).items():
            i, j = a[x], b[y]
            slight = shared * 2 < min(_size(self._old[i].text), _size(self._new[j].text))
            if slight or self._old[i].family != self._new[j].family:
                continue
            if not steps or (i >= steps[-1].old.stop and j >= steps[-1].new.stop):
                steps.append(_step(i, j))
                weight = shared
                continue
            grown = Step(range(steps[-1].old.start, i + 1), range(steps[-1].new.start, j + 1))
            if self._is_one_passage(grown):
                steps[-1], weight = grown, weight + shared
            elif shared > weight:
                steps[-1], weight = _step(i, j), shared
        return steps

    def sharing_shape(self, old: range, new: range) -> Iterator[Step]:
        a, b = self._unmoved(old, new)
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for j in b:
            waiting[self._new[j].family, self._new[j].shape].append(j)
        last = -1
        for i in a:
            queue = waiting[self._old[i].family, self._old[i].shape]
            while queue and queue[0] <= last:
                queue.popleft()
            if queue:
                last = queue.popleft()
                yield _step(i, last)

    def unpaired(self, old: range, new: range) -> Iterator[Step]:
        for i in old:
            if i not in self._left:
                yield Step(range(i, i + 1), range(new.start, new.start))
        for j in new:
            if j in self._origins:
                yield _step(self._origins[j], j, moved=True)
            else:
                yield Step(range(old.stop, old.stop), range(j, j + 1))

    def _are_alike(self, i: int, j: int) -> bool:
        old, new = self._old[i], self._new[j]
        same_kind = (old.family, old.shape) == (new.family, new.shape)
        return same_kind and (old.text == new.text or old.family == "table")

    def _unmoved(self, old: range, new: range) -> tuple[list[int], list[int]]:
        return [i for i in old if i not in self._left], [j for j in new if j not in self._origins]

    def _is_one_passage(self, step: Step) -> bool:
        units = [*(self._old[i] for i in step.old), *(self._new[j] for j in step.new)]
        return (
            self._unmoved(step.old, step.new) == (list(step.old), list(step.new))
            and all(unit.divisible and unit.shape == units[0].shape for unit in units)
            and all(self._old[i].joins for i in step.old[1:])
        )


def _size(text: str) -> int:
    return sum(map(len, text.split()))


def _overlaps(old: list[str], new: list[str]) -> Counter[Pair]:
    """Count how much of each old text a diff finds again in each new one."""
    before, after = _GAP.join(old), _GAP.join(new)
    starts = [[0, *accumulate(len(text) + len(_GAP) for text in side)] for side in (old, new)]
    shared: Counter[Pair] = Counter()
    at = shift = 0
    for start, end, text in [*edits(before, after), (len(before), len(before), "")]:
        inner = starts[0][bisect_right(starts[0], at) : bisect_right(starts[0], start)]
        for a, b in pairwise([at, *inner, start]):
            if size := _size(before[a:b]):
                word = b - len(before[a:b].lstrip())
                pair = bisect_right(starts[0], word), bisect_right(starts[1], word + shift)
                shared[Pair(pair[0] - 1, pair[1] - 1)] += size
        at, shift = end, shift + len(text) - (end - start)
    return shared
