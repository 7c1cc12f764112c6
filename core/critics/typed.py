"""The rules, on words that were typed a moment ago."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..editorial.lessons import forbids
from ..editorial.notes import Note
from ..editorial.rounds import Memory
from ..text.spans import Span, merge, surroundings
from .panel import RULE_CRITICS
from .reading import Reading, guarded


def check(reading: Reading, spans: Sequence[Span]) -> tuple[list[Span], list[Note]]:
    """The blocks that those spans touch, and the notes on them."""
    read, notes = [], []
    for part in merge(surroundings(reading.draft, span) for span in spans):
        near = (Span(s.start - 1, s.end + 1).shift(-part.start) for s in spans if part.covers(s))
        excerpt = replace(
            reading, draft=part.of(reading.draft), memory=Memory(focus=tuple(merge(near)))
        )
        read += [block.span.shift(part.start) for block in excerpt.blocks]
        notes += [_shifted(note, part.start) for note in _notes(excerpt) if note.span]
    return read, notes


def _notes(reading: Reading) -> Iterator[Note]:
    for portion in (portion for critic in RULE_CRITICS for portion in critic(reading)):
        for note in portion.read().notes:
            if not forbids(reading.lessons, note):
                note = guarded(note, reading.draft, reading.form)
                yield note.but(author=portion.critic, critic=portion.id, group=None)


def _shifted(note: Note, by: int) -> Note:
    """Move a note by so many characters.

    Only alternatives for the very same words are kept, so that they need no place.
    """
    same = (other for other in note.alternatives if (other.start, other.end) == note.span)
    span = (note.span or Span(0, 0)).shift(by)
    return note.but(**span._asdict(), alternatives=tuple(o.but(start=0, end=0) for o in same))
