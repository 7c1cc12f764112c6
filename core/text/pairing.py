"""Which paragraph of one text became which paragraph of another."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from typing import NamedTuple

from rapidfuzz.distance import Indel

ALIKE = 0.6
#: A paragraph with longer words than this on average is in a script without spaces.
LONG_WORD = 12
#: The most phrases by which one paragraph is indexed, taken at even steps.
ENOUGH = 32


class Pair(NamedTuple):
    old: int
    new: int


def pair_paragraphs(old: list[str], new: list[str]) -> tuple[list[Pair], list[Pair]]:
    """The pairs that kept their order, and the pairs that moved."""
    pairs = _identical(old, new)
    pairs = sorted(pairs + _alike(old, new, pairs))
    # The least text is called moved. Of near equals, an edited paragraph is easier read in place.
    weights = [min(len(old[i]), len(new[j])) * (4 if old[i] == new[j] else 5) for i, j in pairs]
    stayed = heaviest_chain(pairs, weights)
    return stayed, sorted(set(pairs) - set(stayed))


def _identical(old: list[str], new: list[str]) -> list[Pair]:
    ids: dict[str, int] = {}
    a, b = ([ids.setdefault(text, len(ids)) for text in side] for side in (old, new))
    pairs = [
        Pair(block.a + k, block.b + k)
        for block in Indel.opcodes(a, b).as_matching_blocks()
        for k in range(block.size)
    ]
    spare_old, spare_new = _unpaired(old, new, pairs)
    waiting: dict[str, deque[int]] = defaultdict(deque)
    for j in spare_new:
        waiting[new[j]].append(j)
    return pairs + [Pair(i, waiting[old[i]].popleft()) for i in spare_old if waiting[old[i]]]


def _alike(old: list[str], new: list[str], taken: list[Pair]) -> list[Pair]:
    """Pair the paragraphs that are alike.

    Candidates come from an index of shared phrases, which keeps the search linear.
    """
    spare_old, spare_new = _unpaired(old, new, taken)
    units = {j: _units(new[j]) for j in spare_new}
    index: dict[tuple[str, ...], int] = {}
    for j in spare_new:
        shingles = _shingles(units[j])
        for shingle in shingles[:: 1 + len(shingles) // ENOUGH]:
            if index.setdefault(shingle, j) != j:
                index[shingle] = -1  # a phrase that several paragraphs share points to none
    pairs, free = [], set(spare_new)
    for i in spare_old:
        own = _units(old[i])
        votes = Counter(j for j in map(index.get, _shingles(own)) if j in free)
        for j, _ in votes.most_common(2):
            if Indel.normalized_similarity(own, units[j]) >= ALIKE:
                pairs.append(Pair(i, j))
                free.remove(j)
                break
    return pairs


def _units(paragraph: str) -> list[str]:
    """Split a paragraph into words, or into characters where the script has no spaces."""
    words = paragraph.split()
    return words if len(words) * LONG_WORD > len(paragraph) else list(paragraph)


def _shingles(units: list[str]) -> list[tuple[str, ...]]:
    return list(zip(units, units[1:], units[2:], strict=False))


def _unpaired(old: list[str], new: list[str], pairs: list[Pair]) -> tuple[list[int], list[int]]:
    return (
        sorted(set(range(len(old))) - {pair.old for pair in pairs}),
        sorted(set(range(len(new))) - {pair.new for pair in pairs}),
    )


def heaviest_chain(pairs: list[Pair], weights: list[int]) -> list[Pair]:
    """The heaviest subsequence whose new positions rise."""
    # The best chains so far, as (last new position, weight, last index): both numbers rise.
    best = [(-1, 0, -1)]
    previous = []
    for index, (pair, weight) in enumerate(zip(pairs, weights, strict=True)):
        at = beaten = bisect_left(best, pair.new, key=lambda chain: chain[0])
        total = best[at - 1][1] + weight
        previous.append(best[at - 1][2])
        while beaten < len(best) and best[beaten][1] <= total:
            beaten += 1
        best[at:beaten] = [(pair.new, total, index)]
    chain, index = [], best[-1][2]
    while index >= 0:
        chain.append(pairs[index])
        index = previous[index]
    return chain[::-1]
