"""The rubric's own rules: word limits, and banned and preferred terms."""

import re
from collections.abc import Iterator

from ..editorial.notes import Note
from ..text.spans import Span
from ..text.structure import composed
from .reading import Findings, Portion, Reading

NAME = "House style"


def house_style(reading: Reading) -> Iterator[Portion]:
    def read() -> Findings:
        return Findings(notes=(*_length(reading), *_terms(reading)))

    yield Portion(NAME, Span(0, len(reading.draft)), read)


def _length(reading: Reading) -> Iterator[Note]:
    words, low, high = (
        reading.form.count_words(reading.draft),
        reading.rubric.min_words,
        reading.rubric.max_words,
    )
    if low and words < low:
        comment = f"Lengthen the piece to at least {low:,} words; it has {words:,}."
        yield Note(comment=comment, category="length", severity="major")
    if high and words > high:
        comment = f"Shorten the piece to at most {high:,} words; it has {words:,}."
        yield Note(comment=comment, category="length", severity="major")


def _terms(reading: Reading) -> Iterator[Note]:
    terms: dict[str, str | None] = dict.fromkeys(reading.rubric.banned) | reading.rubric.preferred
    for term, better in terms.items():
        for span in _uses(reading, term):
            used = span.of(reading.draft)
            if better is None:
                note = Note(comment=f"The rubric bans “{term}”. Say it another way.")
            else:
                cased = (
                    better[:1].upper() + better[1:]
                    if used[0].isupper() and term.islower()
                    else better
                )
                note = Note(
                    comment=f"The rubric prefers “{better}” to “{term}”.", replacement=cased
                )
            if note.replacement != composed(used):
                yield note.but(category="house style").at(span, reading.draft)


def _uses(reading: Reading, term: str) -> Iterator[Span]:
    words = r"\s+".join(map(re.escape, composed(term).split())).replace("'", "['’]")
    pattern = re.compile(rf"(?<![A-Za-zÀ-ɏ0-9]){words}(?![A-Za-zÀ-ɏ0-9])", re.I)
    for prose in reading.prose:
        yield from (prose.source(Span(*match.span())) for match in pattern.finditer(prose.text))
