"""Words that have two right spellings.

Endings propose a twin and Harper's dictionaries confirm it, so "four" is no variant of "for".
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from .harper import is_spelt_in
from .usage import zipf

_AFTER = r"(?=(?:s|ed|ing|ings|er|ers|ite|ites|able|ably|ful|less|hood|hoods|ly|al|ally|y)?\Z)"
#: British letters, the American ones, and what stands before and after them.
_DIALECT = [
    ("our", "or", r"\w{2}", _AFTER),
    ("re", "er", r"\w[tbg]", r"(?=s?\Z)"),
    ("red", "ered", r"\w[tb]", r"\Z"),
    ("ll", "l", r"\w{2}[aeiou]", r"(?=(?:ed|ing|er|ers|or|ors|ous)\Z)"),
    ("l", "ll", r"(?:fulfi|enro|insti|ski|wi)", r"(?=(?:s|ment|ments|ful|fully)?\Z)"),
    ("ence", "ense", r"(?:def|off|pret)", r"(?=(?:s|less)?\Z)"),
    ("ae", "e", r"(?:an|p|h|leuk|orthop|gyn)", r"(?=[dms])"),
    ("grey", "gray", r"\A", r"(?=(?:s|ed|ing|ish)?\Z)"),
    ("scep", "skep", r"\A", "(?=tic)"),
    ("moul", "mol", r"\A", "(?=d)"),
    ("plough", "plow", r"\A", ""),
    ("oeuvre", "euver", "man", r"(?=s?\Z)"),
    ("llery", "lry", "jewe", ""),
    ("inium", "inum", "alum", ""),
    ("cosy", "cozy", r"\A", ""),
]
_ENDINGS = [("is", "iz", r"\w{3}", r"(?=(?:e|es|ed|ing|er|ers|able|ation|ations|ational)\Z)")]
#: A dialect may allow both of these, but one piece should not.
_EITHER = [
    ("ys", "yz", r"(?:anal|paral|catal)", r"(?=(?:e|ed|ing|er|ers)\Z)"),
    ("dgement", "dgment", "", r"(?=(?:s|al)?\Z)"),
    ("logue", "log", "cata", r"(?=s?\Z)"),
    ("er", "or", r"\Aadvis", r"(?=s?\Z)"),
    ("ss", "s", r"\A(?:focu|bia)", r"(?=(?:ed|ing)\Z)"),
    ("tt", "t", r"\A(?:benefi|targe)", r"(?=(?:ed|ing)\Z)"),
    ("ageing", "aging", r"\A", ""),
    ("artefact", "artifact", r"\A", ""),
    ("wards", "ward", r"\A(?:to|after)", r"\Z"),
]
#: Britain spells these both ways: a metre is not a meter.
_TWO_SENSES = ("metre", "tenour", "encyclopaed", "rigour", "instil")
#: Their American spellings are British words too, of other senses, so they turn only one way.
_BRITISH_ONLY: dict[str, str] = dict(
    re.findall(
        r"(\w+):(\w+)",
        "aeroplane:airplane cheque:check kerb:curb licence:license metre:meter practise:practice "
        "practised:practiced practising:practicing programme:program pyjama:pajama "
        "tyre:tire",
    )
)
Kind = Literal["dialect", "endings", "either"]


class Twins(NamedTuple):
    kind: Kind
    #: Or the spelling with -ise.
    british: str
    american: str


def _swaps(
    kind: Kind, rules: list[tuple[str, str, str, str]]
) -> list[tuple[Kind, re.Pattern[str], str, str]]:
    return [
        (kind, re.compile(f"({before})(?:{british}|{american}){after}"), british, american)
        for british, american, before, after in rules
    ]


_SWAPS = _swaps("either", _EITHER) + _swaps("endings", _ENDINGS) + _swaps("dialect", _DIALECT)


@lru_cache(maxsize=65_536)
def twins(word: str) -> Twins | None:
    """Return both spellings of a word in lower case, if it has two."""
    for kind, pattern, *letters in _SWAPS:
        if match := pattern.search(word):
            british, american = (word[: match.end(1)] + s + word[match.end() :] for s in letters)
            if min(zipf(british), zipf(american)) <= 1 or british.startswith(_TWO_SENSES):
                continue
            if kind == "either" or _confirmed(british, american):
                return Twins(kind, british, american)
    return None


def in_america(word: str) -> str:
    """Respell one of the few words with no `twins`, such as "programme". Others are unchanged."""
    if word.removesuffix("s") in _BRITISH_ONLY:
        return _BRITISH_ONLY[word.removesuffix("s")] + word[len(word.removesuffix("s")) :]
    return word


def _confirmed(british: str, american: str) -> bool:
    both = is_spelt_in("british", british) and is_spelt_in("american", american)
    return both and not is_spelt_in("american", british)
