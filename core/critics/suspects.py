"""Where an argument may have gone wrong, as far as words alone can tell.

A model is asked about these places and no others, so a critique costs little more than the
draft's length, and a sound draft raises few questions.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import sqrt
from typing import NamedTuple

from ..text.gist import Gist, covered, gist
from ..text.spans import Span
from ..text.words import count_words

#: One pair of sentences is asked about for so many words, and this many pairs in any draft.
WORDS_A_PAIR, FEWEST_PAIRS = 100, 4
#: How alike (0 to 1) two sentences must be to be worth a question.
ALIKE = 0.25
#: A word that more sentences have is the subject of the piece, and pairs none of them.
COMMONEST = 12
#: Words. A shorter paragraph is a greeting, a caption or a joke, and has no subject of its own.
SHORTEST_PARAGRAPH = 15
#: Paragraphs on each side that one is compared with.
NEIGHBOURS = 5
#: A paragraph that shares less of its telling words with them may be a stray.
APART = 0.2
#: One paragraph in so many is asked about, and this many in any draft.
PARAGRAPHS_A_STRAY, FEWEST_STRAYS = 5, 3
_SUMS_UP = re.compile(
    r"(?i)\W*(?:in (?:conclusion|short|sum|summary|other words)|to (?:sum up|conclude|repeat)"
    r"|that is\b|as (?:I|we) (?:said|saw|noted)|again\b)"
)


class Stretch(NamedTuple):
    """A sentence or a paragraph, with its words as a reader sees them."""

    span: Span
    text: str


class Pair(NamedTuple):
    earlier: Stretch
    later: Stretch
    likeness: float

    @property
    def sums_up(self) -> bool:
        """Whether the later one says that it goes over old ground."""
        return bool(_SUMS_UP.match(self.later.text))


def pairs(sentences: Sequence[Stretch]) -> list[Pair]:
    """Return the sentences that are most alike, which may clash or repeat each other."""
    gists = [gist(sentence.text) for sentence in sentences]
    having = defaultdict(list)
    for index, terms in enumerate(gists):
        for term in terms:
            having[term].append(index)
    common = Counter(
        pair
        for found in having.values()
        if len(found) <= COMMONEST
        for pair in combinations(found, 2)
    )
    # A word tells less of a sentence the more often the draft uses it.
    weighted = [{t: heft / len(having[t]) ** 0.25 for t, heft in terms.items()} for terms in gists]
    scored = (
        Pair(sentences[one], sentences[other], _likeness(weighted[one], weighted[other]))
        for (one, other), count in common.items()
        if count >= 2 or len(gists[one].keys() & gists[other].keys()) >= 2
        # An exact repeat is the consistency critic's.
        if sentences[one].text.casefold() != sentences[other].text.casefold()
    )
    alike = sorted((p for p in scored if p.likeness >= ALIKE), key=lambda p: (-p.likeness, p))
    words = sum(count_words(sentence.text) for sentence in sentences)
    return sorted(alike[: max(FEWEST_PAIRS, words // WORDS_A_PAIR)], key=lambda pair: pair.later)


def _likeness(one: Gist, other: Gist) -> float:
    """Score how alike two sentences are, from 0 to 1.

    A short sentence may answer one clause of a long one, so its own share counts for more.
    """
    least, most = sorted((covered(one, other), covered(other, one)))
    return sqrt(most * sqrt(least * most))


def strays(paragraphs: Sequence[Stretch], subject: str) -> Iterator[Stretch]:
    """Find paragraphs that share few words with their neighbours or with `subject`."""
    if len(paragraphs) < 3:
        return
    gists, given = [gist(paragraph.text) for paragraph in paragraphs], gist(subject)
    shares = {}
    for index, paragraph in enumerate(paragraphs):
        others = [*gists[max(0, index - NEIGHBOURS) : index], *gists[index + 1 :][:NEIGHBOURS]]
        around = {term: heft for terms in (given, *others) for term, heft in terms.items()}
        if count_words(paragraph.text) >= SHORTEST_PARAGRAPH and gists[index]:
            shares[paragraph] = covered(gists[index], around)
    most = max(FEWEST_STRAYS, len(paragraphs) // PARAGRAPHS_A_STRAY)
    least = sorted(shares, key=shares.__getitem__)[:most]
    yield from sorted(paragraph for paragraph in least if shares[paragraph] < APART)
