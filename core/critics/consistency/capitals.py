"""A term that has its capitals in some places and not in others."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...text.harper import is_common_word
from ...text.spans import Span, splits_word
from ...text.structure import OBJECT
from ...text.words import word_set
from ..conventions import either
from ..running import GLUE, Running
from .variation import Variation

_WORD = re.compile(rf"(?<![\w{OBJECT}’'/-])[^\W\d_]{{2,}}(?![\w{OBJECT}/]|-\w)")
_TITLED = re.compile(r"(?<![\w-])(?<![A-Za-z] [A-Z]\. )[A-Z][a-z]+(?: [A-Z][a-z]+)+(?![\w-])")
_DEFINITE = word_set("the our this")
#: With a capital these name something else.
_TWO_SENSES = word_set(
    "act bar bill church city continent court creator crown earth east fall father general globe "
    "guardian hill house lord mail march may mirror moon mother north nature observer post "
    "revolution south spring states sun times union war west word"
)


def capitals(running: Running) -> Iterator[Variation]:
    text = running.english
    words: dict[str, list[Span]] = defaultdict(list)
    for match in _WORD.finditer(text):
        words[match[0].lower()].append(Span(*match.span()))
    for spans in _phrases(running, words):
        yield from _variation(running, spans, lasting=True)
    for word, spans in words.items():
        if word not in GLUE and len({span.of(text) for span in spans}) > 1:
            yield from _of_a_word(running, word, spans)


def _phrases(running: Running, words: dict[str, list[Span]]) -> Iterator[list[Span]]:
    """Yield, for each run of capitalised words, the places where it is a term of its own."""
    text, terms = running.english, set()
    for match in _TITLED.finditer(text):
        first, rest = match[0].lower().split(" ", 1)
        terms.add(rest if first in GLUE else f"{first} {rest}")
    lower = "".join(letter.lower()[0] for letter in text)
    for term in sorted(terms):
        parts = term.split()
        if len(parts) > 1 and GLUE.isdisjoint(parts):
            rarest = min(parts, key=lambda part: len(words.get(part, ())))
            offset = f" {term} ".index(f" {rarest} ")
            spans = (Span(0, len(term)).shift(at.start - offset) for at in words.get(rarest, ()))
            yield [
                span
                for span in spans
                if span.of(lower) == term
                and not splits_word(text, span)
                and _stands_alone(running, span)
                and running.word_before(span.start).lower() not in ("a", "an")
            ]


def _of_a_word(running: Running, word: str, spans: list[Span]) -> Iterator[Variation]:
    text = running.text
    forms = {span.of(text) for span in spans}
    plain = {word, word.capitalize(), word.upper(), f"{word[:-1].upper()}s"}
    if forms - plain:  # as GitHub is, wherever it stands
        named = [s for s in spans if not s.of(text).isupper() and not s.of(text).islower()]
        lower = [] if is_common_word(word) else [s for s in spans if s.of(text).islower()]
        yield from _variation(running, sorted([*named, *lower]), lasting=True)
        return
    spans = [span for span in spans if _stands_alone(running, span)]
    if len({span.of(text) for span in spans}) < 2 or word in _TWO_SENSES or len(word) < 4:
        return
    if not is_common_word(word):
        # NASA and Nasa are two styles. A longer word in capitals is only being shouted.
        spans = [span for span in spans if len(word) <= 6 or not span.of(text).isupper()]
        yield from _variation(running, spans, lasting=True)
        return
    # "The Council" and "the council" are one body; "a council" and "the council of war" are not.
    definite = [
        span
        for span in spans
        if running.word_before(span.start).lower() in _DEFINITE
        and running.word_after(span.end) != "of"
        and not span.of(text).isupper()
    ]
    yield from _variation(running, definite, lasting=False)


def _stands_alone(running: Running, span: Span) -> bool:
    """Whether its capitals are its own: not a sentence's, a heading's or a longer name's."""
    if running.opens_sentence(span.start) or running.is_display(span.start):
        return False
    before, after = running.word_before(span.start), running.word_after(span.end)
    if before[:1].isupper() and before.lower() not in GLUE:
        return False
    longer = re.match(r" (?:of|for|on|and) (?:the )?[A-Z]", running.after(span.end))
    named = after[:1].isupper() and after != "I"
    label = after[:1].isdigit() or running.after(span.end, 3).lstrip(" {").startswith(OBJECT)
    return not (named or label or (longer and running.text[span.start].isupper()))


def _variation(running: Running, spans: list[Span], *, lasting: bool) -> Iterator[Variation]:
    forms = {span.of(running.text): span.of(running.text) for span in spans}
    if len(forms) > 1:
        uses = [either(span, span.of(running.text), forms) for span in spans]
        yield Variation("Capitals", uses, lasting=lasting)
