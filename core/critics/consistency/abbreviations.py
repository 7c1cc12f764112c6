"""An abbreviation that is used before it is defined, or is defined twice or in two ways."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...editorial.notes import Note
from ...text.spans import Span, overlapping
from ..running import GLUE, Running

_SHORT = r"(?<![\w-])(?P<short>[A-Z][a-z]?[A-Z&][A-Za-z0-9&]{0,5}?)s?(?!\w)"
_USED = re.compile(_SHORT)
_AFTER_ITS_WORDS = re.compile(rf" \({_SHORT}\)")
_BEFORE_ITS_WORDS = re.compile(rf"{_SHORT} \((?P<long>[^\W\d][\w ,&’'-]{{5,100}})\)")
#: Parts that are read on their own, and so define their terms afresh.
_STANDS_ALONE = re.compile(r"(?i)\W*(?:abstract|(?:executive )?summary|glossary|abbreviations)\b")
_CAPTION = re.compile(r"\W*(?:Fig(?:ure|\.)|Table) \d")


class _Definition(NamedTuple):
    span: Span
    long: Span
    #: As it is written there, perhaps as a plural.
    short: Span


def abbreviations(running: Running) -> Iterator[Note]:
    text, apart = running.english, _read_apart(running)
    defined: dict[str, list[_Definition]] = defaultdict(list)
    for short, definition in sorted(_definitions(text), key=lambda found: found[1]):
        defined[short].append(definition)
    first_use: dict[str, Span] = {}
    for match in _USED.finditer(text):
        span = Span(*match.span())
        if not running.is_display(span.start) and not overlapping(apart, span):
            first_use.setdefault(match["short"], span)
    for short, (first, *later) in defined.items():
        here = (running.evidence(first.span, "Defined here"),)
        use, long = first_use.get(short), first.long.of(text)
        if use and use.end <= first.span.start and not _is_explained(running, use, short):
            comment = f"{short} is used here before it is defined, as “{long}”."
            yield running.note(use, comment).but(evidence=here)
        known = not overlapping(apart, first.span)
        for again in later:
            if _sense(again.long.of(text)) != _sense(first.long.of(text)):
                ways = f"“{first.long.of(text)}” and “{again.long.of(text)}”"
                note = running.note(again.span, f"{short} is defined in two ways: {ways}.")
                yield note.but(evidence=here, severity="major")
            elif not overlapping(apart, again.span):
                if known:
                    comment = f"{short} has already been defined."
                    yield running.note(again.span, comment, again.short.of(text)).but(evidence=here)
                known = True


def _is_explained(running: Running, use: Span, short: str) -> bool:
    """Whether its words stand beside it, as in "latent variables, or LVs" or "LV: latent…"."""
    lead = re.search(
        r"([\w -]+)(?:,? or |/|, known as |, called )\Z", running.before(use.start, 100)
    )
    gloss = re.match(r"(?::| =|, or) ([\w -]+)", running.after(use.end, 100))
    return bool(
        (lead and _spelt_out(short, lead[1])) or (gloss and gloss[1][0].upper() == short[0])
    )


def _read_apart(running: Running) -> list[Span]:
    spans, within = [], False
    for passage, span in running.lines():
        line = span.of(running.text)
        if passage.kind == "heading":
            within = bool(_STANDS_ALONE.match(line))
        if within or passage.kind == "table" or passage.footnote or _CAPTION.match(line):
            spans.append(span)
    return spans


def _definitions(text: str) -> Iterator[tuple[str, _Definition]]:
    for match in _AFTER_ITS_WORDS.finditer(text):
        lead = re.split(
            r"[.;:!?] |[\n()\ufffc]", text[max(0, match.start() - 120) : match.start()]
        )[-1]
        if length := _spelt_out(match["short"], lead):
            long = Span(match.start() - length, match.start())
            short = Span(match.start("short"), match.end() - 1)
            yield match["short"], _Definition(Span(long.start, match.end()), long, short)
    for match in _BEFORE_ITS_WORDS.finditer(text):
        if _spelt_out(match["short"], match["long"]) == len(match["long"]):
            long = Span(*match.span("long"))
            short = Span(match.start(), long.start - 2)
            yield match["short"], _Definition(Span(*match.span()), long, short)


def _spelt_out(short: str, lead: str) -> int:
    """Count the last characters of `lead` that the abbreviation stands for, if any.

    Initials are tried first. Failing those, its letters may lie anywhere in order, so long as the
    first begins a word.
    """
    letters = [letter.lower() for letter in short if letter.isalpha()]
    words = list(re.finditer(r"[^\W_][\w’']*", lead))[-(2 * len(letters) + 1) :]
    tails = [words[index:] for index in reversed(range(len(words) - 1))]
    for tail in tails:
        initials = [word[0][0].lower() for word in tail]
        main = [word[0][0].lower() for word in tail if word[0].lower() not in GLUE]
        if letters in (initials, main) and tail[0][0].lower() not in GLUE:
            return len(lead) - tail[0].start()
    for tail in tails[: len(letters) + 1]:
        long = lead[tail[0].start() :].lower()
        rest = iter(long)
        if long[0] == letters[0] and short not in lead and all(c in rest for c in letters):
            return 0 if tail[0][0].lower() in GLUE else len(long)
    return 0


def _sense(long: str) -> list[str]:
    """Its words without case, hyphens, plurals or a dialect's endings."""
    words = re.findall(r"[^\W_]+", long.lower().replace("z", "s"))
    return [re.sub(r"(?:ies|es|s|y|e)\Z", "", word) for word in words if word not in GLUE]
