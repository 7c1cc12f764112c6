"""A sentence's numbers, dates and names, matched with those of its sources. It needs no model.

A difference counts only where a source's sentence plainly speaks of the same thing.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from ..editorial.notes import Evidence
from ..text.figures import DATES, Figure, agree, figures
from ..text.gist import Gist, covered, gist, shared, stem, weight
from ..text.harper import is_common_word
from ..text.spans import Span
from ..text.splice import Edit, Splice

#: Two sentences speak of the same thing if they share words of this weight, about three fairly
#: rare ones, and that share of the shorter; or, however short, `MOSTLY` of it.
RELATED, PARTLY, MOSTLY = 3.5, 0.35, 0.7
#: Sentences that share words of less weight than this meet only by chance.
LINKED = 1
#: Telling words. A source's sentence with fewer may lie within ours by chance.
SEVERAL = 3
#: Names this alike (0 to 100) are one name, spelt two ways.
RESPELT = 75
#: Words on each side that say what a particular is of.
REACH = 4
_WORD = re.compile(r"\w+(?:['’]\w+)*")
_CAPITALISED = re.compile(r"\b[^\W\d_a-z][^\W\d_A-Z]{2,}(?:[A-Z][a-z]+)?\b")


class Mismatch(NamedTuple):
    #: In the draft's sentence.
    edit: Edit
    comment: str
    evidence: Evidence


@dataclass(frozen=True)
class Statement:
    """A sentence on one line, taken apart."""

    text: str

    @cached_property
    def figures(self) -> list[Figure]:
        return list(figures(self.text))

    @cached_property
    def names(self) -> list[Span]:
        dates = {figure.span.start for figure in self.figures}
        return [
            Span(*found.span())
            for found in _CAPITALISED.finditer(self.text)
            if found[0][0].isupper() and found.start() not in dates
            if re.search(r"[\w,;] \Z", self.text[: found.start()][-2:])
            or not is_common_word(found[0])
        ]

    @cached_property
    def gist(self) -> Gist:
        """Of its words other than figures."""
        return gist(Splice(Edit(*figure.span, " ") for figure in self.figures).apply(self.text))

    def beside(self, span: Span) -> tuple[list[str], list[str]]:
        """Return the words before and after, the nearest first."""
        before = _WORD.findall(self.text[: span.start])[::-1]
        return before[:REACH], _WORD.findall(self.text[span.end :])[:REACH]


statement = lru_cache(maxsize=4096)(Statement)


def mismatches(text: str, sources: Sequence[Evidence], words: frozenset[str]) -> list[Mismatch]:
    """Compare a sentence with the sources' sentences. `words` is every word that they have."""
    ours = statement(text)
    unknown = [name for name in ours.names if name.of(text).casefold() not in words]
    new = {stem(name.of(text)) for name in unknown}
    subject = {term: heft for term, heft in ours.gist.items() if term not in new}
    related = [found for found in sources if _same_subject(subject, statement(found.quote).gist)]
    said = [statement(found.quote) for found in sources]
    stray = [f for f in ours.figures if not any(_gives(theirs, ours, f) for theirs in said)]
    wrong = [(f, found) for f in stray if (found := _other_figure(ours, f, related))]
    named = [found for name in unknown if (found := _other_name(ours, name, related))]
    # Another sum, at another time or place, is another fact.
    when = any(figure.kind in DATES for figure in stray)
    amount = any(figure.kind not in DATES for figure, _ in wrong)
    respelt = sum(_is_respelt(found.edit.span.of(text), found.edit.text) for found in named)
    if when + amount + (len(unknown) > respelt) > 1:
        return []
    return sorted([*(found for _, found in wrong), *named], key=lambda found: found.edit)


def _same_subject(one: Gist, other: Gist) -> bool:
    if shared(one, other) >= RELATED:
        return max(covered(one, other), covered(other, one)) >= PARTLY
    # A sentence may join two of a source's, and then has the whole of each.
    joins = len(other) >= SEVERAL and covered(other, one) >= MOSTLY
    return joins or covered(one, other) >= MOSTLY


def _gives(theirs: Statement, ours: Statement, figure: Figure) -> bool:
    """Whether a source's sentence has our figure, and not by chance: a long source has most."""
    in_common = shared(ours.gist, theirs.gist)
    return any(
        _bears_out(figure, other) and (in_common >= LINKED or _fit(ours, figure, theirs, other))
        for other in theirs.figures
    )


def _bears_out(ours: Figure, theirs: Figure) -> bool:
    """Whether a source's figure agrees with ours. A bare 2019 may be a year, but May is not 5."""
    if ours.kind == theirs.kind:
        return agree(ours, theirs)
    return ours.value == theirs.value and not {ours.kind, theirs.kind} & {"month", "weekday"}


def _other_figure(ours: Statement, figure: Figure, related: Sequence[Evidence]) -> Mismatch | None:
    """Return the one figure that a source has in this one's place."""
    rivals = sorted(
        (
            (fit, other, found)
            for found in related
            for other in statement(found.quote).figures
            if (other.kind, other.currency) == (figure.kind, figure.currency)
            if not any(_bears_out(own, other) for own in ours.figures)
            if (fit := _fit(ours, figure, statement(found.quote), other))
        ),
        key=lambda rival: -rival[0],
    )
    if not rivals:
        return None
    best, other, found = rivals[0]
    if any(fit >= best and rival.value != other.value for fit, rival, _ in rivals):
        return None
    was, now = figure.span.of(ours.text), other.span.of(found.quote)
    edit = Edit(*figure.span, now)
    if figure.scale == other.scale:
        edit = Edit(*figure.numeral, other.numeral.of(found.quote))
    if figure.kind not in DATES:
        edit = edit._replace(text=edit.text.capitalize() if was[0].isupper() else edit.text.lower())
    return Mismatch(edit, f"The source has “{now}”, not “{was}”.", found)


def _fit(ours: Statement, figure: Figure, theirs: Statement, other: Figure) -> int:
    """Count the neighbours that two figures share. 0 if they are not of the same thing."""
    (before, after), (their_before, their_after) = (
        ours.beside(figure.span),
        theirs.beside(other.span),
    )
    if figure.kind in ("count", "ordinal") and not _telling(after[:2]) & _telling(their_after[:2]):
        return 0
    telling = len(_telling(before + after) & _telling(their_before + their_after))
    touching = _touch(before, their_before) + _touch(after, their_after)
    return 2 * telling + touching if telling or touching == 2 else 0


def _telling(words: Sequence[str]) -> set[str]:
    return {stem(word) for word in words if weight(word) or word in ("people", "years", "times")}


def _touch(one: Sequence[str], other: Sequence[str]) -> bool:
    return [word.casefold() for word in one[:1]] == [word.casefold() for word in other[:1]]


def _other_name(ours: Statement, name: Span, related: Sequence[Evidence]) -> Mismatch | None:
    was = name.of(ours.text)
    rivals = dict(_rival_names(ours, name, related))
    if len(rivals) != 1:
        return None
    [(now, found)] = rivals.items()
    return Mismatch(Edit(*name, now), f"The source has “{now}”, not “{was}”.", found)


def _rival_names(
    ours: Statement, name: Span, related: Sequence[Evidence]
) -> Iterator[tuple[str, Evidence]]:
    """Find names that are this one spelt otherwise, or that stand in its very place."""
    was = name.of(ours.text)
    for found in related:
        theirs = statement(found.quote)
        for span in theirs.names:
            now = span.of(theirs.text)
            # "Italy" and "Italian" are one name, and both are right.
            if now in ours.text or _is_derived(was, now):
                continue
            in_place = all(map(_touch, ours.beside(name), theirs.beside(span)))
            rest = {term: heft for term, heft in ours.gist.items() if term != stem(was)}
            if _is_respelt(was, now) or (in_place and covered(rest, theirs.gist) >= MOSTLY):
                yield now, found


def _is_respelt(one: str, other: str) -> bool:
    return fuzz.ratio(one, other) >= RESPELT


def _is_derived(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return long.startswith(short[:-1]) and bool(re.search(r"(?:an|ish|ese|i|ic|s)\Z", long))
