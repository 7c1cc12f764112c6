"""Whether two notes make the same point. Their categories and their critics do not decide it."""

import re
from typing import Literal

from ..text.diff import edits
from ..text.spans import hull
from ..text.splice import Edit, Splice
from ..text.words import tokens, word_set
from .notes import Note

Likeness = Literal["same", "unsure", "different"]

#: Of the shorter comment's words, the share that the other must have to say the same.
SAME_WORDS = 0.75
#: What editors ask for, each with the many ways of asking.
_ASKS = {
    ask: re.compile(rf"\b(?:{stems})", re.I)
    for ask, stems in {
        "livelier": "flat|dull|weak|bland|limp|lifeless|li?ve(?:n|l)|vivid|stronger|punch|energ",
        "shorter": "short|tight|word(?:y|iness)|concis|trim|cut\\b|redundan|padd|filler|verbos",
        "clearer": "vague|unclear|clear|clari|specific|concrete|precis|ambigu|confus",
        "plainer": "jargon|plain|simpl|pomp|archaic|old-fashioned|stuffy",
        "evidence": "evidence|source|cit(?:e|ation)|unsupported|substantiat|proof|prove",
        "fresher": "clich|trite|overused|hackneyed|stale",
        "active": "passive|active voice",
        "tone": "tone\\b|formal|informal|casual|colloquial|slang|harsh|rude",
        "repeats": "repeat|repetit|twice",
        "split": "split|run-on|break (?:it |this )?up|two sentences",
    }.items()
}
_GLUE = word_set(
    "a an and are as at be been but by can could do does for from has have here in is it its may "
    "more not of on or please should so than that the these this to too very was with would you"
)


def essence(note: Note) -> Edit | None:
    """A fix without the words that it only quotes."""
    if note.edit is None or not (parts := edits(note.quote, note.edit.text, readable=False)):
        return note.edit
    start, end = hull(part.span for part in parts)
    text = note.edit.text[start : len(note.edit.text) - (len(note.quote) - end)]
    return Edit(start, end, text).shift(note.edit.start)


def same_fix(one: Note, other: Note) -> bool:
    """Whether two notes on touching spans would leave the same text."""
    if one.edit is None or other.edit is None or not one.edit.span.touches(other.edit.span):
        return False
    first, second = sorted((one, other), key=lambda note: note.start or 0)
    start = first.start or 0
    words = first.quote + second.quote[(first.end or 0) - (second.start or 0) :]
    results = {Splice([edit.shift(-start)]).apply(words) for edit in (one.edit, other.edit)}
    return len(results) == 1


def likeness(one: Note, other: Note) -> Likeness:
    if not _share_a_place(one, other):
        return "different"
    if same_fix(one, other):
        return "same"
    fixes = essence(one), essence(other)
    if fixes[0] and fixes[1] and not fixes[0].span.touches(fixes[1].span):
        return "different"
    if same_comment(one, other):
        return "same"
    asks = _asks(one), _asks(other)
    if asks[0] and asks[1] and not asks[0] & asks[1]:
        return "different"
    if one.span is None and not one.quote:  # two calls for evidence may be about different claims
        return "unsure" if asks[0] & asks[1] or _says(one) & _says(other) else "different"
    if asks[0] and asks[0] == asks[1]:
        return "same"
    alike = one.category == other.category or one.span == other.span or all(fixes)
    return "unsure" if alike or asks[0] & asks[1] else "different"


def same_point(one: Note, other: Note) -> bool:
    return likeness(one, other) == "same"


def same_comment(one: Note, other: Note) -> bool:
    """Whether they say it in much the same words. One that only adds to the other does not."""
    shorter, longer = sorted((_says(one), _says(other)), key=len)
    if not shorter:
        return one.comment == other.comment
    shared = len(shorter & longer)
    numbers = any(word.isdigit() for word in shorter ^ longer)
    return shared >= SAME_WORDS * len(shorter) and 2 * shared >= len(longer) and not numbers


def _share_a_place(one: Note, other: Note) -> bool:
    if one.span is None or other.span is None:
        return (one.span, one.quote) == (other.span, other.quote)
    return one.span.overlaps(other.span) or one.span == other.span or same_fix(one, other)


def _asks(note: Note) -> set[str]:
    said = re.sub(r"“[^”]*”|\"[^\"]*\"", "", note.comment)
    return {ask for ask, pattern in _ASKS.items() if pattern.search(said)}


def _says(note: Note) -> set[str]:
    """The words of its comment that carry the sense, cut short to their stems."""
    words = (token.strip().lower() for token in tokens(note.comment))
    return {word[:5] for word in words if word[:1].isalnum() and word not in _GLUE}
