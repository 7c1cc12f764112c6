"""GLEU (Napoles, Sakaguchi, Post and Tetreault, 2015): BLEU for corrections.

An n-gram of the output counts for it when the reference has it, and against it when the source has
it and the reference does not. JFLEG's own script samples the references and splits words
differently, so its figures cannot be compared with these.
"""

import re
from collections import Counter
from collections.abc import Sequence
from math import exp
from statistics import geometric_mean, mean
from typing import NamedTuple

LONGEST = 4
_TOKEN = re.compile(r"\w+|[^\w\s]")


class Correction(NamedTuple):
    source: str
    output: str
    references: Sequence[str]


def gleu(corrections: Sequence[Correction]) -> float:
    """Return the corpus score, 0 to 100, as a mean over the first references, the second..."""
    sets = range(len(corrections[0].references))
    return 100 * mean(
        _score(
            [
                [_TOKEN.findall(t) for t in (c.source, c.output, c.references[n])]
                for c in corrections
            ]
        )
        for n in sets
    )


def _score(triples: Sequence[Sequence[list[str]]]) -> float:
    precisions = []
    for size in range(1, LONGEST + 1):
        counted = [[_grams(words, size) for words in triple] for triple in triples]
        if not (credit := sum(_credit(*grams) for grams in counted)):
            return 0
        precisions.append(credit / sum(output.total() for _, output, _ in counted))
    _, written, expected = (sum(map(len, texts)) for texts in zip(*triples, strict=True))
    return geometric_mean(precisions) * min(1, exp(1 - expected / written))


def _grams(words: list[str], size: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(words[start:] for start in range(size)), strict=False))


def _credit(
    source: Counter[tuple[str, ...]],
    output: Counter[tuple[str, ...]],
    reference: Counter[tuple[str, ...]],
) -> int:
    right = (output & reference).total()
    left_wrong = sum(count for gram, count in (output & source).items() if gram not in reference)
    return max(0, right - left_wrong)
