"""A name that is spelt in two ways."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from rapidfuzz.distance import OSA

from ...text.harper import is_common_word
from ...text.spans import Span
from ...text.structure import OBJECT
from ...text.terms import folded
from ...text.usage import zipf
from ...text.words import word_set
from ..conventions import either
from ..running import GLUE, Running
from .variation import Variation

_WORD = re.compile(rf"(?<![\w{OBJECT}])[^\W\d_a-z][^\W\d_]{{2,24}}(?![\w{OBJECT}/])")
_TITLES = word_set("mr mrs ms miss dr prof professor sir dame lord lady dear councillor captain")
#: Letters that sound alike in names, in the order in which they are folded.
_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in [
        ("^mac(?=...)", "mc"),
        ("(?<=e)ph(?=e)", "v"),
        ("ph", "f"),
        ("(?<=t)h|(?<=m)p(?=s)", ""),
        ("^m[ou]ham+[ae]d", "muhamad"),
        ("^geo(?=ff)", "je"),
        ("ck|ch(?=r)|c(?![eiyh])", "k"),
        ("z", "s"),
        ("(?<=..)(?:ey|ie)$|y", "i"),
        ("(?<=[aeiou])h(?![aeiou])", ""),
        (r"(.)\1", r"\1"),
        ("(?<=[nrkdl])e$", ""),
        ("(?<=...s)en$", "on"),
        ("(?<=...)[ae](?=r[aeiou])", "e"),
    ]
]
#: On the Zipf scale. A commoner name is somebody's, and no slip for another.
KNOWN = 2.3
#: Names with one key, past which they are a list of codes and not worth comparing each with each.
CROWD = 12


def names(running: Running) -> Iterator[Variation]:
    places: dict[str, list[Span]] = defaultdict(list)
    for match in _WORD.finditer(running.english):
        if match[0][0].isupper() and match[0][-2:].islower() and match[0].lower() not in GLUE:
            places[match[0]].append(Span(*match.span()))
    taken: set[str] = set()
    for pair in _alike(list(places)):
        spans = [_as_a_name(running, name, places[name]) for name in pair]
        if all(spans) and taken.isdisjoint(pair) and not _are_two_people(running, *spans):
            taken.update(pair)
            forms = {name: name for name in pair}
            uses = [either(s, s.of(running.text), forms) for s in sorted(spans[0] + spans[1])]
            yield Variation("Name", uses)


def _alike(found: list[str]) -> Iterator[tuple[str, str]]:
    sounding: dict[str, list[str]] = defaultdict(list)
    typed: dict[str, list[str]] = defaultdict(list)
    for name in found:
        sounding[_sound(name)].append(name)
        if len(name) >= 6:  # two names a slip apart are the same with a letter taken from each
            for key in {name, *(name[:at] + name[at + 1 :] for at in range(1, len(name)))}:
                typed[key].append(name)
    for group in sounding.values():
        pairs = combinations(group[:CROWD], 2)
        yield from (pair for pair in pairs if pair[0].lower() != pair[1].lower())
    for group in typed.values():
        yield from (pair for pair in combinations(group[:CROWD], 2) if _is_a_slip(*pair))


def _sound(name: str) -> str:
    sound = folded(name)
    for letters, same in _SOUNDS:
        sound = letters.sub(same, sound)
    return sound


def _is_a_slip(one: str, other: str) -> bool:
    """Whether two names differ as by a slip of the keys.

    A difference at the end makes another word: Geneva and Genevan, Julian and Julia.
    """
    one, other = one.lower(), other.lower()
    inside = one[-1] == other[-1] and OSA.distance(one, other) == 1
    return inside and min(zipf(one), zipf(other)) < KNOWN


def _as_a_name(running: Running, name: str, spans: list[Span]) -> list[Span]:
    """A word such as Brown is a name only where nothing else explains its capital."""
    if not is_common_word(name):
        return spans
    sure = [
        s for s in spans if not running.opens_sentence(s.start) and not running.is_display(s.start)
    ]
    return spans if len(sure) > 1 else sure


def _are_two_people(running: Running, one: list[Span], other: list[Span]) -> bool:
    """Whether two like names belong to different people.

    Katherine Lee and Catherine Shaw are, and so are Ann and Anne in one breath.
    """
    for side in (0, 1):
        known = [{_beside(running, span)[side] for span in spans} - {""} for spans in (one, other)]
        if all(known) and known[0].isdisjoint(known[1]):
            return True
    ends = {span.end for span in (*one, *other)}
    joined = (
        span.start - len(joint)
        for span in (*one, *other)
        for joint in (" and ", " or ")
        if running.before(span.start, len(joint)) == joint
    )
    return not ends.isdisjoint(joined)


def _beside(running: Running, span: Span) -> tuple[str, str]:
    """The sounds of the names before and after it."""
    before, after = running.word_before(span.start), running.word_after(span.end)
    if before and running.opens_sentence(span.start - len(before) - 1) and is_common_word(before):
        before = ""
    first, last = (re.sub(r"['’]s\Z", "", word) for word in (before, after))

    def sound(word: str) -> str:
        return _sound(word) if word.istitle() and word.lower() not in GLUE | _TITLES else ""

    return sound(first), sound(last)
