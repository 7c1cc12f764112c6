"""The critic that needs no model: Harper's spelling and grammar rules."""

import re
from collections.abc import Iterator
from functools import partial

from ..editorial.notes import Alternative, Note
from ..text.blocks import flow, sections, verbatim
from ..text.harper import Lint, lint
from ..text.spans import Span
from .reading import Findings, Portion, Reading

NAME = "Rules"
SECTION = 10_000
#: Matters of taste, which would bury the faults.
UNREPORTED = {"Readability", "Formatting", "Enhancement"}
CATEGORIES = {
    **dict.fromkeys(["Spelling", "Typo", "BoundaryError", "Regionalism"], "spelling"),
    **dict.fromkeys(["Punctuation", "Capitalization"], "punctuation"),
    **dict.fromkeys(["Style", "Redundancy", "WordChoice", "Usage"], "style"),
}


def rules(reading: Reading) -> Iterator[Portion]:
    bodies = (block.body for block in reading.blocks if block.kind != "code")
    for run in sections(reading.draft, bodies, SECTION):
        yield Portion(NAME, Span(run[0].start, run[-1].end), partial(_check, reading, run))


def _check(reading: Reading, bodies: list[Span]) -> Findings:
    english = filter(reading.in_english, bodies)
    return Findings(notes=tuple(note for body in english for note in _lint(reading, body)))


def _lint(reading: Reading, body: Span) -> Iterator[Note]:
    text = body.of(flow(reading.draft))
    untouchable = verbatim(text, Span(0, len(text)))
    for found in _lints(text, reading.dialect):
        if found.kind in UNREPORTED or any(map(found.span.overlaps, untouchable)):
            continue
        if not found.fixes or (found.kind == "Spelling" and _is_a_name(text, found)):
            continue
        span = found.span.shift(body.start)
        best, *others = dict.fromkeys(found.fixes)
        yield Note(
            comment=re.sub(r"`([^`]*)`", r"“\1”", found.message),
            replacement=best,
            category=CATEGORIES.get(found.kind, "grammar"),
            alternatives=tuple(
                Alternative(start=span.start, end=span.end, replacement=fix, author=NAME)
                for fix in others
            ),
        ).at(span, reading.draft)


def _lints(text: str, dialect: str) -> list[Lint]:
    """With no dialect chosen, a spelling is wrong only if America and Britain both say so."""
    if dialect != "auto":
        return lint(text, dialect)
    found = lint(text, "american")
    regional = [item for item in found if CATEGORIES.get(item.kind) == "spelling"]
    british = {item.span for item in lint(text, "british")} if regional else set()
    return [item for item in found if item not in regional or item.span in british]


def _is_a_name(text: str, found: Lint) -> bool:
    """An unknown word with a capital, digit or accent, unless it is a plain slip of the fingers."""
    word, fix = found.span.of(text), found.fixes[0]
    if word.isascii() and word.islower() and not re.search(r"[\d_]", word):
        return False
    opens_sentence = re.search(r"(?:\A|[.!?]\s)\W*\Z", text[: found.span.start][-8:])
    slip = set(word.lower()) == set(fix.lower()) and word.lower() != fix.lower() and len(word) > 5
    return not (opens_sentence and slip and word.istitle())
