"""A compound that is closed, hyphenated or open in different places."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...text.spans import Span
from ...text.structure import OBJECT
from ...text.words import word_set
from ..conventions import either
from ..running import GLUE, Running, cased
from .variation import Variation

_WORD = re.compile(rf"(?<![\w{OBJECT}’'-])[^\W\d_]+(?:-[^\W\d_]+)*(?![\w{OBJECT}-])")
#: With a hyphen these are other words: to re-sign is not to resign.
_DISTINCT = re.compile(
    r"re-(?:bound|call|claim|collect|count|cover|creat|dress|form|fund|fus|lay|leas|mark|mov|pair"
    r"|plac|pos|present|press|prov|search|sent|serv|sid|sign|solv|sort|strain|treat|turn|view)"
    r"|co-op(?:s|ed)?\Z|un-ioni|pre-(?:text|position)|multi-ply|a-"
)
#: Apart, each of these describes the next word: a black bird need not be a blackbird.
_DESCRIBING = word_set(
    "back best black blue broad common dead down far first free fresh full gentle good grand great "
    "green half hard high home hot ill last light little long low mad main near new noble old one "
    "open real red right round safe second short small soft strong sweet well white whole wild"
)
_PARTICLES = word_set("away back down ever forth forward one self thing time times way")
_DETERMINERS = word_set("a an the this these those our their its his her my your some any each")


class _Place(NamedTuple):
    span: Span
    #: In lower case, without a plural's s.
    form: str


def hyphenation(running: Running) -> Iterator[Variation]:
    text = running.english
    words = [Span(*match.span()) for match in _WORD.finditer(text)]
    compounds: dict[str, list[_Place]] = defaultdict(list)
    for span in words:
        form = _singular(span.of(text).lower())
        compounds[form.replace("-", "")].append(_Place(span, form))
    for index, first in enumerate(words):
        for last in words[index + 1 : index + 4]:
            form = _singular(text[first.start : last.end].lower())
            if (key := form.replace(" ", "")) in compounds and "-" not in form:
                compounds[key].append(_Place(Span(first.start, last.end), form))
    for places in compounds.values():
        if len({place.form for place in places}) > 1:
            yield from _variation(running, sorted(places))


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 4 and word[-1] == "s" and word[-2] not in "su" else word


def _variation(running: Running, places: list[_Place]) -> Iterator[Variation]:
    places = [p for p in places if not _DISTINCT.match(p.form) and not _is_named(running, p)]
    joined = [place for place in places if " " not in place.form]
    closed = any("-" not in place.form for place in joined)
    settings = {_setting(running, p.span) for p in joined if "-" in p.form}
    apart = [
        place
        for place in places
        if " " in place.form and _is_the_compound(running, place, joined, closed, settings)
    ]
    places = sorted([*joined, *apart])
    forms = list(dict.fromkeys(place.form for place in places))
    if len(forms) > 1:
        uses = [
            either(p.span, p.form, {form: _as(form, p, running.text) for form in forms})
            for p in places
        ]
        # "Long term" is right elsewhere, so a sheet cannot forbid it.
        yield Variation("Hyphenation", uses, lasting=closed or not apart)


def _is_named(running: Running, place: _Place) -> bool:
    return running.is_in_a_name(place.span) or not place.span.of(running.text)[1:].islower()


def _is_the_compound(
    running: Running, place: _Place, joined: list[_Place], closed: bool, settings: set[str]
) -> bool:
    """Whether words that stand apart do the job that they do elsewhere joined."""
    parts = place.form.split()
    if parts[0] in GLUE or parts[-1] in GLUE:
        return False
    if closed:
        free = _DESCRIBING.isdisjoint(parts[:1]) and parts[-1] not in _PARTICLES
        return free and len(parts) == 2 and min(map(len, parts)) > 2
    setting = _setting(running, place.span)
    if setting == "noun":
        return setting in settings and parts[0] not in _DESCRIBING
    following = _singular(running.word_after(place.span.end))
    if following and following not in GLUE:
        same = (_singular(running.word_after(other.span.end)) for other in joined)
        return following in same or (setting == "modifier" and setting in settings)
    return False


def _setting(running: Running, span: Span) -> str:
    """A "modifier" of the next word, a "noun" itself or, if that cannot be told, nothing."""
    before, after = running.word_before(span.start).lower(), running.word_after(span.end)
    if not after or after in GLUE:
        listed = running.after(span.end, 5).startswith((",", " and", " or"))
        return "noun" if not listed and before in _DETERMINERS | {"of", "in", "for"} else ""
    verb = after.endswith(("ed", "ing", "ly")) or (after.endswith("s") and before == "the")
    return "modifier" if before in _DETERMINERS and not verb else ""


def _as(form: str, place: _Place, text: str) -> str:
    written = place.span.of(text)
    return cased(form, written[0]) + written[len(place.form) :]
