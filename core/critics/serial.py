"""Lists of three or more within a sentence, and whether a comma stands before the last item.

A comma and an "and" are often no list at all, so only short items of a like kind count.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from ..text.spans import Span
from ..text.structure import OBJECT
from ..text.words import word_set
from .conventions import Use
from .running import GLUE, Running

_ITEM = r"[\w’'$£€%\ufffc-]+"
_LAST_TWO = re.compile(
    rf"(?<=[\w%\ufffc]), (?P<item>(?:{_ITEM} ){{0,3}}?(?P<last>{_ITEM}))(?P<comma>,?)"
    rf" (?P<joint>and|or) (?=(?P<next>{_ITEM}(?: {_ITEM}){{0,6}}))"
)
_DETERMINERS = word_set("a an the our their his her its my your some many several other more")
#: After these, "A and B" is a pair, or the list is over.
_PAIRING = word_set("two both between and or")
_SUBJECTS = word_set("i we you he she it they there")
_CLAUSES = word_set(
    "after although as because before if once since though unless until when whenever where "
    "whereas while whilst"
)
_LEAD_INS = word_set(
    "according across again also among at besides by despite during each every finally first for "
    "from furthermore given here however in indeed instead last later like meanwhile moreover "
    "nevertheless next no now on otherwise over overall second since so sometimes still then "
    "therefore third through throughout thus to today together tomorrow under unlike with within "
    "without yes yesterday yet"
)
_ASIDES = (
    _LEAD_INS
    | _CLAUSES
    | word_set(
        "including especially namely say said perhaps please sir madam even often "
        "rather whether well"
    )
)
_VERBS = word_set("is are was were has have had will would can could should must may do does did")


def serial_commas(running: Running) -> Iterator[Use]:
    text = running.english
    match = _LAST_TWO.search(text)
    while match:
        head = re.split(r"[.!?;:] |[\n(—]| – ", running.before(match.start(), 300))[-1]
        if _is_a_list(head, match["item"].split(), match["next"].split()) and not (
            match["comma"] and _VERBS & {*match["next"].split()[:3]}
        ):
            span, words = (
                Span(match.start("last"), match.end("joint")),
                match.group("last", "joint"),
            )
            if match["comma"]:
                yield Use(span, "always", {"never": " ".join(words)})
            else:
                yield Use(span, "never", {"always": ", ".join(words)})
        match = _LAST_TWO.search(text, match.start() + 1)


def _is_a_list(head: str, item: list[str], following: list[str]) -> bool:
    """Whether `item` is the last but one of a list.

    `head` is the sentence as far as `item`, and `following` is the rest of its clause.
    """
    *earlier, previous = [part.split() for part in head.split(", ")]
    last = list(takewhile(lambda word: word.lower() not in GLUE, _bare(following)))[:4]
    if not (previous and last and _is_an_item(item)) or following[0].lower() in _ASIDES:
        return False
    if previous[-1].lower() in GLUE or _PAIRING & {word.lower() for word in previous[-4:]}:
        return False
    if _is_a_lead_in([word.lower() for word in previous]):
        return False
    if earlier and _is_an_item(previous) and len(previous) <= len(item) + 1:
        return _shape(previous[-1]) != "name" or _shape(item[-1]) == "name" or len(earlier) > 1
    shapes = _shape(previous[-1]), _shape(item[-1])
    if shapes[0] == shapes[1] != "" and shapes[0] in map(_shape, last):
        return True
    if _shape(item[0]) in ("ing", "ed") and len(item) > 1:  # "…, leaving staff and pupils"
        return _shape(item[0]) == _shape(last[0]) in map(_shape, previous[-3:])
    if "name" in shapes or "figure" in shapes or "ed" in shapes or len(previous) < 3:
        return False
    # Items agree in having an article or none: "the night, cold and wet" is no list.
    lead = [word.lower() for word in previous[-3:-1]]
    if (item[0] in _DETERMINERS) == (following[0] in _DETERMINERS) == bool(_DETERMINERS & {*lead}):
        ends = len(following) <= 3 or len(last) < len(_bare(following))
        return ends and lead[-1] not in _SUBJECTS | _VERBS
    return shapes[1] == "plural" and "plural" in map(_shape, last) and item[0] not in _DETERMINERS


def _bare(words: list[str]) -> list[str]:
    return words[1:] if words[0].lower() in _DETERMINERS else words


def _is_an_item(words: list[str]) -> bool:
    bare = [word.lower() for word in _bare(words)]
    return 0 < len(bare) <= 3 and GLUE.isdisjoint(bare) and bare[0] not in _ASIDES


def _shape(word: str) -> str:
    if word[0].isupper() or word[0] == OBJECT:
        return "name"
    if any(map(str.isdigit, word)):
        return "figure"
    ending = re.search(r"(?<=..)(?:ing|ed|ly|(?<![sui'’])s)\Z", word)
    return {"s": "plural"}.get(ending[0], ending[0]) if ending else ""


def _is_a_lead_in(words: list[str]) -> bool:
    """Whether they only prepare for the sentence's subject, as "In March" and "If it rains" do."""
    words = words[1:] if words[0] in ("and", "but") and len(words) > 1 else words
    if words[0] in _CLAUSES or (len(words) == 1 and words[0].endswith("ly")):
        return True
    prepares = words[0] in _LEAD_INS or (words[0].endswith(("ing", "ed")) and len(words) > 2)
    return prepares and not {*words} & (_SUBJECTS | _VERBS)
