"""The forms of an English term: empower, empowers, empowered, empowering."""

import re
from typing import Literal, get_args

from .usage import zipf
from .words import word_set

Ending = Literal["s", "ed", "ing"]
ENDINGS: tuple[Ending, ...] = get_args(Ending)

_PLURALS = {"person": "people", "child": "children", "man": "men", "woman": "women", "have": "has"}
#: Only verbs whose past and participle are the same, for code cannot tell which is wanted.
_PASTS = dict(
    re.findall(
        r"(\w+):(\w+)",
        "bring:brought build:built buy:bought cut:cut feel:felt find:found have:had hold:held "
        "keep:kept lead:led leave:left let:let lose:lost make:made mean:meant meet:met pay:paid "
        "put:put say:said seek:sought sell:sold send:sent set:set spend:spent teach:taught "
        "tell:told think:thought understand:understood win:won",
    )
)
_TWO_PASTS = word_set(
    "be become begin break choose come do draw drive eat fall fly forget get give go grow hide "
    "know ride ring rise run see show sing speak take throw wear write"
)
#: They look like forms of other words.
_WORDS_APART = word_set(
    "news goods means evening evenings during being nothing something anything morning species "
    "its has was does ours yours hers theirs besides sometimes thing wicked united"
)
_PARTICLES = word_set("about across at back down for forward in into of off on out over to up with")


def inflected(term: str, ending: Ending) -> list[str]:
    """Each spelling in use, the commonest first. None for a form that English lacks."""
    words = term.split(" ")
    leads = len(words) > 1 and (ending != "s" or bool(_PARTICLES & {*words[1:]}))
    at = 0 if leads else -1
    stem, word = re.split(r"(?=\b\w+\Z)|\Z", words[at], maxsplit=1)
    if not (word.isascii() and word.isalpha()):
        return []
    if word.isupper():
        forms = [f"{word}s"] if ending == "s" and len(word) > 1 else []
    else:
        forms = [word[0] + form[1:] for form in _forms(word.lower(), ending)]
    before, after = ([], words[1:]) if leads else (words[:-1], [])
    return [" ".join([*before, stem + form, *after]) for form in forms]


def _forms(word: str, ending: Ending) -> list[str]:
    if ending == "s" and word in _PLURALS:
        return [_PLURALS[word]]
    if ending == "ed" and word in _PASTS:
        return [_PASTS[word]]
    if len(word) < 3 or (ending == "ed" and word in _TWO_PASTS):
        return []
    forms = [form for form in _regular(word, ending) if form not in _WORDS_APART]
    # The list of words has no rare plurals, and none of a house's own coinages.
    rare = ending == "s" and zipf(word) < 3
    return sorted((form for form in forms if rare or zipf(form) > 1.3), key=zipf, reverse=True)


def _regular(word: str, ending: Ending) -> list[str]:
    if re.search("[^aeiou]y$", word) and ending != "ing":
        return [word[:-1] + ("ies" if ending == "s" else "ied")]
    if ending == "s":
        if word.endswith("man"):
            return [f"{word[:-3]}men", f"{word}s"]
        return [word + ("es" if re.search("(?:[sxz]|[cs]h)$", word) else "s")]
    if word.endswith("e"):
        return [word + ending if ending == "ing" and word.endswith("ee") else word[:-1] + ending]
    if re.search("(?:[^aeiou]|qu)[aeiou][^aeiouwxy]$", word):
        doubled = word + word[-1] + ending
        one_syllable = len(re.findall("[aeiouy]+", word)) == 1
        return [doubled] if one_syllable else [doubled, word + ending]
    return [word + ending]


def article(words: str) -> str:
    """Choose "a" or "an", by how the words are likely to be said."""
    if re.match(r"[A-Z]{2,3}\b", words):
        return "an" if words[0] in "AEFHILMNORSX" else "a"
    vowel = r"(?!uni[^nmd]|u[bstr][aeiou]|eu|one\b|once)[aeiou]|hour|hono|hones|heir|8|1[18]\b"
    return "an" if re.match(vowel, words, re.I) else "a"
