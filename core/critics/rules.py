"""The critic that needs no model. A sentence that it has read is not read again."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby

from ..editorial.guards import quotations
from ..editorial.notes import Alternative, Note
from ..editorial.rounds import Ruled
from ..editorial.values import fingerprint
from ..text.blocks import sections
from ..text.spans import Span, hull, overlapping, subtract
from ..text.structure import Block, Prose
from ..text.words import count_words
from .grammar import faults
from .reading import Findings, Portion, Reading
from .running import fix_for
from .spelling import Slip, Speller
from .spelling import is_in_code as is_in_code  # programs import it from here

NAME = "Rules"
#: Raise it when the rules change, so that paused sessions are read afresh.
EDITION = 1
SECTION = 10_000
#: Characters linted at once. Harper's time grows with the square of a paragraph's length.
PIECE = 3000
CATEGORIES = {
    **dict.fromkeys(["Spelling", "Typo", "BoundaryError", "Regionalism"], "spelling"),
    **dict.fromkeys(["Punctuation", "Capitalization"], "punctuation"),
    **dict.fromkeys(["WordChoice", "Usage"], "style"),
}
UNSURE = "More than one word would fit. Choose one."
FOREIGN = "they are not in English"
_ENDS_A_SENTENCE = re.compile(r"[.!?][\"”’')\s]*\Z")


def edition(reading: Reading) -> str:
    """All that the rules' notes depend on, besides the words."""
    dialects = reading.dialect, reading.sheet.setting("dialect")
    house = dialects, sorted(reading.dictionary), reading.lessons, reading.rubric.kind
    return fingerprint(EDITION, reading.form, house, reading.chat is None, len(reading.sources))


def rules(reading: Reading) -> Iterator[Portion]:
    reader = _Reader(reading)
    for foreign, run in groupby(reader.pieces, key=reader.foreign.__contains__):
        for section in sections(reading.draft, run, SECTION):
            read = partial(Findings, unread=FOREIGN) if foreign else partial(reader.read, section)
            yield Portion(NAME, hull(section), read)


class _Reader:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._structure = reading, reading.structure
        ruled = reading.memory.ruled
        self._ruled = ruled if ruled and ruled.by == edition(reading) else Ruled(by="")
        self._kept = [note.span or Span(0, 0) for note in self._ruled.notes]
        self._unread = subtract([Span(0, len(reading.draft))], self._ruled.spans)
        #: What to read, each stretch with the passage that it is from.
        self.pieces = {span: passage for passage in reading.passages for span in self._cut(passage)}
        new = (span for span in self.pieces if not overlapping(self._ruled.spans, span))
        self.foreign = {span for span in new if not reading.in_english(span)}

    def _cut(self, passage: Block) -> list[Span]:
        if passage.body.end - passage.body.start <= PIECE:
            return [passage.body]
        parts = (
            Span(start, min(start + PIECE, sentence.end))
            for sentence in self._structure.sentences_of(passage)
            for start in range(sentence.start, sentence.end, PIECE)
        )
        return list(map(hull, sections(self._reading.draft, parts, PIECE)))

    @cached_property
    def _due(self) -> dict[Span, dict[Span, Prose]]:
        """By piece: its runs of sentences that are new or have changed."""
        return {
            piece: {span: self._structure.prose(span) for span in self._changed(piece)}
            for piece in self.pieces
            if piece not in self.foreign and overlapping(self._unread, piece)
        }

    def _changed(self, piece: Span) -> list[Span]:
        if not overlapping(self._ruled.spans, piece):
            return [piece]
        every = (
            s.clip(piece)
            for s in self._structure.sentences_of(self.pieces[piece])
            if s.overlaps(piece)
        )
        runs = groupby(every, key=lambda sentence: bool(overlapping(self._unread, sentence)))
        return [hull(run) for changed, run in runs if changed]

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._reading, (p.text for due in self._due.values() for p in due.values()))

    def read(self, section: Sequence[Span]) -> Findings:
        notes = []
        for piece in section:
            due = self._due.get(piece, {})
            kept = (self._ruled.notes[index] for index in overlapping(self._kept, piece))
            notes += [n for n in kept if n.span and not any(map(n.span.overlaps, due))]
            for prose in due.values():
                notes += self._notes(prose, self.pieces[piece])
        return Findings(notes=tuple(sorted(notes, key=lambda note: note.start or 0)))

    def _notes(self, prose: Prose, passage: Block) -> Iterator[Note]:
        reading, text = self._reading, prose.text
        fiction = reading.rubric.kind == "fiction"
        found = [
            (slip, "punctuation" if slip.fixes[0].lower() == slip.span.of(text) else "spelling")
            for slip in self._speller.slips(text, guessing=not fiction and passage.kind != "source")
        ]
        for lint in faults(text, reading.dialect):
            opens = lint.rule == "SentenceCapitalization" and lint.span.start == 0
            if lint.span.of(text).lower() in reading.dictionary:
                continue
            if not opens or self._opens_a_sentence(prose, passage):
                comment = re.sub(r"`([^`]*)`", r"“\1”", lint.message)
                found.append(
                    (Slip(lint.span, comment, lint.fixes), CATEGORIES.get(lint.kind, "grammar"))
                )
        taken = self._speech(passage) if fiction else []
        for slip, category in found:
            span = prose.source(slip.span)
            if not any(map(span.overlaps, taken)) and (note := self._note(prose, slip, category)):
                taken.append(span)
                yield note

    def _speech(self, passage: Block) -> list[Span]:
        prose = self._structure.prose(passage.body)
        return (
            [passage.body]
            if passage.kind == "quote"
            else list(map(prose.source, quotations(prose.text)))
        )

    def _opens_a_sentence(self, prose: Prose, passage: Block) -> bool:
        """Whether a paragraph is a sentence of its own, and not the rest of one after a display."""
        if passage.kind != "paragraph" or not self._reading.draft[prose.start].isalpha():
            return False
        shown, last = self._structure.shown, self._structure.block_before(passage.span.start)
        ended = not last or last.kind == "heading" or _ENDS_A_SENTENCE.search(shown(last.body))
        whole = count_words(prose.text) >= 5 and _ENDS_A_SENTENCE.search(prose.text)
        return prose.start == passage.body.start and bool(ended and whole)

    def _note(self, prose: Prose, slip: Slip, category: str) -> Note | None:
        fixes = [fix_for(self._reading, prose, slip.span, fix) for fix in dict.fromkeys(slip.fixes)]
        if not fixes[0]:
            return None
        others = tuple(
            Alternative(start=fix.start, end=fix.end, replacement=fix.text, author=NAME)
            for fix in fixes[slip.clear :]
            if fix
        )
        replacement = fixes[0].text if slip.clear else None
        note = Note(
            comment=slip.comment, replacement=replacement, category=category, alternatives=others
        )
        note = note if slip.clear else note.but(warnings=(UNSURE,))
        return note.at(fixes[0].span, self._reading.draft)
