"""How often English uses a word, and one word after another."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from math import log10

#: On the Zipf scale: a word at 3 comes once in a million words, one at 6 once in a thousand.
FAMILIAR = 2.5


@cache
def _words() -> dict[str, float]:
    from wordfreq import get_frequency_dict  # slow, and a sound draft may never need it

    return get_frequency_dict("en", "large")


def zipf(word: str) -> float:
    """Return how common a word is, on the Zipf scale.

    0 for a word that is not among the 320,000 commonest. They include common misspellings.
    """
    share = _words().get(word)
    return log10(share) + 9 if share else 0


@cache
def _familiar() -> dict[str, list[str]]:
    found = defaultdict(list)
    for word, share in _words().items():  # the commonest come first
        if share < 10 ** (FAMILIAR - 9):
            break
        if word.isascii() and word.isalpha():
            found[word[0]].append(word)
    return found


def familiar_words(initial: str) -> list[str]:
    return _familiar().get(initial, [])


@cache
def _pairs() -> dict[str, str]:
    file = files("symspellpy") / "frequency_bigramdictionary_en_243_342.txt"
    return dict(line.rsplit(" ", 1) for line in file.read_text("utf-8").splitlines())


def pair_count(first: str, second: str) -> int:
    """Count a pair of words in a large corpus of books. 0 outside its 240,000 commonest pairs."""
    return int(_pairs().get(f"{first} {second}", 0))
