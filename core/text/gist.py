"""What a stretch of text is about, as far as its words tell: enough to pair it with another."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from .usage import zipf
from .words import tokens

#: On the Zipf scale. Commoner words are the glue of a sentence, and carry little of its sense.
GLUE = 5.9
#: No word weighs more than one this rare.
RAREST = 2.5
_ENDING = re.compile(r"(?<=\w{3})(?:ie[sd]|ing|ed|es|ly|[eys])\Z")

#: Each stem, with a weight that grows with its rarity.
Gist = Mapping[str, float]
Key = TypeVar("Key")


def stem(word: str) -> str:
    """Return the start of a word, which "close", "closed" and "closing" share."""
    word = re.sub(r"['’]s\Z", "", word.casefold())
    return _ENDING.sub("", word)[:6] if word.isalpha() else word


@lru_cache(maxsize=50_000)
def weight(word: str) -> float:
    """Return how much a word tells of its text's subject: nothing, if it is glue or a mark."""
    if not word[:1].isalnum():
        return 0
    return max(0, GLUE - max(zipf(word.casefold().replace("’", "'")), RAREST))


def gist(text: str) -> dict[str, float]:
    words = (token.strip() for token in tokens(text))
    return {stem(word): weight(word) for word in words if weight(word)}


def shared(one: Gist, other: Gist) -> float:
    return sum(heft for term, heft in one.items() if term in other)


def covered(one: Gist, by: Gist) -> float:
    """Return the share of `one`, by weight, that `by` has too."""
    return shared(one, by) / sum(one.values()) if one else 0


def covering(wanted: Gist, offered: Mapping[Key, Gist], most: int, least: float) -> list[Key]:
    """Choose up to `most` of those offered, which between them have most of `wanted`.

    Each after the first must add something, of at least the weight `least`.
    """
    chosen = list[Key]()
    while offered and len(chosen) < most:
        best = max(offered, key=lambda key: shared(wanted, offered[key]))
        if chosen and not shared(wanted, offered[best]) >= least > 0:
            break
        chosen.append(best)
        wanted = {term: heft for term, heft in wanted.items() if term not in offered[best]}
    return chosen
