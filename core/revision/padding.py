"""Words that rules can take out of an English sentence: long ways round, and asides."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..editorial.guards import quotations
from ..text.mending import breaks
from ..text.spans import Span, overlapping
from ..text.splice import Edit
from ..text.words import shorten
from .manuscript import Manuscript

_NO_DETERMINER = r"(?! (?:the[ms]?e?|those|us|you|your|its|their|our|his|her|my|whom|which)\b)"
#: Each is safe wherever it stands. "Very" and "really" are not, for they can carry the sense.
SHORTER = {
    "in order to": "to",
    "so as to": "to",
    "(?:due|owing) to the fact that": "because",
    "for the (?:simple )?reason that": "because",
    "(?:in spite of|despite) the fact that": "although",
    "in the event that": "if",
    "at (?:this|the present) (?:point|moment) in time": "now",
    "at the present time": "now",
    "in the (?:very )?near future": "soon",
    "until such time as": "until",
    "on a daily basis": "daily",
    "on a regular basis": "regularly",
    f"a (?:large|great) number of{_NO_DETERMINER}": "many",
    f"a small number of{_NO_DETERMINER}": "a few",
    "(?:has|have) the (?:ability|capacity) to": "can",
    "each and every": "every",
    "first and foremost": "first",
    "in close proximity to": "near",
    "with the exception of": "except",
    "the question (?:as to|of) whether": "whether",
    "the reason why": "the reason",
}
_LONG = re.compile(rf"(?<!\w)(?:{'|'.join(f'({words})' for words in SHORTER)})\b", re.I)
#: "Put the files in order to find them" is about their order.
_ORDERS = re.compile(r"(?i)\b(?:puts?|keeps?|kept|sets?|gets?)\b[^,]{0,30} in order to\Z")
_RUN_UP = re.compile(
    r"(?:(?:Needless to say|As a matter of fact|At the end of the day|To be honest|Basically"
    r"|All things considered|The fact of the matter is), "
    r"|(?:It is|It['’]s) (?:worth (?:noting|mentioning|pointing out)"
    r"|important to (?:note|remember)) that "
    r"|It (?:should|must) be (?:noted|said) that |It goes without saying that "
    r"|The fact (?:of the matter )?is that )(\w)"
)
#: Of three words or more. A shorter one is an abbreviation or a reference, as is one with a year.
_BRACKETS = re.compile(r" \((?![^()]*\b(?:19|20)\d\d\b)(?:[^()\s\ufffc]+ ){2,}[^()\s\ufffc]+\)")


class Trim(NamedTuple):
    edit: Edit
    reason: str
    #: Whether anything is lost but words.
    is_aside: bool = False


def trims(manuscript: Manuscript, sentence: Span, kept: Sequence[Span]) -> list[Trim]:
    """Return the sentence's trims, in order and apart. None touches a quotation or `kept`."""
    text, form = manuscript.text, manuscript.form
    read = form.read(text)
    prose, found = read.prose(sentence), list[Trim]()
    quoted = quotations(prose.text)
    for trim in sorted(_found(prose.text), key=lambda trim: trim.edit.span):
        edit = Edit(*prose.source(trim.edit.span), trim.edit.text)
        is_plain = not read.marks_in(edit.span) and not read.signs_in(edit.span)
        is_free = not any(map(trim.edit.span.overlaps, quoted)) and not overlapping(kept, edit.span)
        is_next = not found or found[-1].edit.end <= edit.start
        if is_plain and is_free and is_next and not breaks(text, [edit], form):
            found.append(trim._replace(edit=edit))
    return found


def _found(sentence: str) -> Iterator[Trim]:
    for match in _LONG.finditer(sentence):
        short = list(SHORTER.values())[(match.lastindex or 1) - 1]
        if not _ORDERS.search(sentence[: match.end()]):
            cased = short.capitalize() if match[0][0].isupper() else short
            yield Trim(Edit(*match.span(), cased), f"“{cased}” says what “{match[0]}” says.")
    if opening := _RUN_UP.match(sentence):
        run_up = opening[0][:-1].strip(", ")
        yield Trim(Edit(*opening.span(), opening[1].upper()), f"“{run_up}” only delays the point.")
    for match in _BRACKETS.finditer(sentence):
        yield Trim(Edit(*match.span(), ""), f"An aside: {shorten(match[0], 60)}", is_aside=True)
