"""Telling a misspelt word from a rare one, which no dictionary has either.

A misspelling is on a list of them, or is a slip away from a word that is far commoner. A rare
word is mostly far from any, and where it is near one, it differs in another way.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from .harper import is_common_word, is_spelt_in, suggestions
from .misspellings import corrections
from .usage import FAMILIAR, familiar_words, zipf

# On the Zipf scale.
#: A word above this is right: even "alot" is below it.
EVERYDAY = 4.0
#: A word above this is in use, and is wrong only if it is a listed misspelling.
IN_USE = 1.6
#: How much commoner a word is than its misspellings, and a clear fix than its rivals.
GAP, LEAD = 1.0, 1.0

_PREFIX = re.compile(r"anti|auto|co|de|dis|hyper|inter|mis|multi|non|over|post|pre|re|semi|sub|un")
_SUFFIX = re.compile(r"(?:s|less|ness|ish|like|able|ful|wise|est|eth|dst|e?rs?|e?d)\Z")
_SOUNDS = [("ph", "f"), ("c(?=[eiy])|z|sc(?=[eiy])", "s"), ("ck|c|q", "k"), (r"(.)\1+", r"\1")]


class Respelling(NamedTuple):
    #: The likeliest first.
    words: tuple[str, ...]
    #: Whether the first is well ahead of the rest.
    clear: bool
    #: Whether it is a known misspelling, and not only like one.
    listed: bool


def respellings(words: Iterable[str]) -> dict[str, Respelling]:
    """Those of the words, in lower case, that are likelier wrong than rare."""
    plain = (word for word in set(words) if word.isascii() and word.isalpha() and len(word) <= 24)
    doubtful = [word for word in plain if len(word) >= 3 and zipf(word) < EVERYDAY]
    listed = corrections(doubtful)
    found = {w: _listed(w, listed[w]) if w in listed else _unlisted(w) for w in doubtful}
    return {word: fix for word, fix in found.items() if fix and not is_common_word(word)}


def is_rare_word(word: str) -> bool:
    """Whether it is in use, though in no dictionary, and is not a misspelling."""
    return IN_USE < zipf(word) < EVERYDAY and not is_listed(word)


def is_listed(word: str) -> bool:
    """Whether it is a known misspelling."""
    return any(found.listed for found in respellings([word]).values())


def in_dialect(word: str, dialect: str) -> str | None:
    """Respell a word that only another dialect has, as "colour" for "color"."""
    if is_spelt_in(dialect, word):
        return None
    others = [other for other in ("american", "british") if is_spelt_in(other, word)]
    near = (fix for fix in suggestions(dialect, word) or () if OSA.distance(word, fix) <= 2)
    twins = (fix for fix in near if others and not is_spelt_in(others[0], fix))
    return next((fix for fix in twins if fix[0] == word[0]), None)


def _listed(word: str, meant: list[str]) -> Respelling | None:
    """Choose among a listed misspelling's corrections.

    The list is made for programs, where a word that prose does use may well be a slip.
    """
    floor = zipf(word) and zipf(word) + GAP
    near = (other for other in meant if OSA.distance(word, other) <= _reach(word))
    if len(word) == 3:  # most such words are abbreviations
        floor, near = 6, (other for other in near if sorted(other) == sorted(word))
    return _ranked(
        {other: zipf(other) - OSA.distance(word, other) for other in near if zipf(other) >= floor},
        listed=True,
    )


def _unlisted(word: str) -> Respelling | None:
    if len(word) < 5 or zipf(word) > IN_USE:
        return None
    among = familiar_words(word[0])
    near = process.extract_iter(word, among, scorer=OSA.distance, score_cutoff=_reach(word))
    likely = {
        other: zipf(other) - steps for other, steps, _ in near if _is_a_slip(word, other, steps)
    }
    clipped = zipf(word) and any(other.startswith(word) for other in among)  # as "compat" is
    if not likely or clipped or _is_derived(word):
        return None
    return _ranked({w: score for w, score in likely.items() if is_common_word(w)}, listed=False)


def _reach(word: str) -> int:
    """Return how many letters a misspelling of this length may have wrong."""
    return 3 if len(word) >= 9 else 2


def _ranked(scores: dict[str, float], *, listed: bool) -> Respelling | None:
    ranked = sorted(scores, key=lambda word: -scores[word])[:3]
    clear = all(scores[ranked[0]] - scores[other] >= LEAD for other in ranked[1:])
    return Respelling(tuple(ranked), clear, listed) if ranked else None


def _is_a_slip(typed: str, meant: str, steps: int) -> bool:
    """Whether it is one key amiss within the word, or the same consonants with other vowels.

    Words are coined by changing their ends, so a difference there is no evidence. Nor is any
    but a letter left out, in a word that others have used too.
    """
    if steps == 1 and sorted(typed) == sorted(meant):
        return True
    if (
        len(typed) < 6
        or typed[-1] != meant[-1]
        or (zipf(typed) and (steps > 1 or len(typed) >= len(meant)))
    ):
        return False
    return steps == 1 or (len(typed) >= 8 and _consonants(typed) == _consonants(meant))


def _consonants(word: str) -> str:
    for spelling, sound in _SOUNDS:
        word = re.sub(spelling, sound, word)
    return re.sub("[aeiouy]+", "", word)


def _is_derived(word: str) -> bool:
    """Whether it is a word with a common affix, or two words joined."""
    prefix = _PREFIX.match(word)
    stems = [word[prefix.end() :] if prefix else "", _SUFFIX.sub("", word), _SUFFIX.sub("e", word)]
    if any(len(stem) >= 4 and stem != word and _is_word(stem) for stem in stems):
        return True
    return any(_is_word(word[:at]) and _is_word(word[at:]) for at in range(3, len(word) - 3))


def _is_word(word: str) -> bool:
    return zipf(word) >= FAMILIAR + 0.5 and is_common_word(word)
