"""Where the words of one draft stand in the next, and so where its notes do."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from ..text.diff import edits
from ..text.spans import Span, hull, occurrences, splits_word, subtract
from ..text.splice import Splice
from ..text.working import WorkingText
from .notes import Alternative, Note
from .placing import relocated
from .points import essence
from .proposals import Proposal
from .rounds import Origin

#: Characters on either side that tell words from the same words elsewhere.
CONTEXT = 24


class Following:
    def __init__(self, draft: str, origin: Origin) -> None:
        self.old = draft
        self.changes = origin.changes
        self.splice = Splice(change.edit for change in origin.changes)
        self.new = self.splice.apply(draft)

    @cached_property
    def _by_word(self) -> Splice:
        """The same splice, without the words that a change took out only to put back."""
        return Splice(
            part.shift(change.start)
            for change in self.changes
            for part in edits(change.before, change.after, readable=False)
        )

    @cached_property
    def _written(self) -> str:
        """All the new words, so that one search shows whether any change holds something."""
        return "\0".join(change.after for change in self.changes)

    def span(self, span: Span) -> Span | None:
        """Return where a span's words are now, if a rewrite kept them or they were moved."""
        if not self.splice.hits(span):
            return self.splice.stretch(span)
        words = span.of(self.old)
        if (kept := self._by_word.follow(span)) is not None and kept.of(self.new) == words:
            return kept
        if not words.strip():
            return None
        lost = hull([span, *(self.changes[index].edit.span for index in self.splice.hits(span))])
        setting = Span(span.start - CONTEXT, span.end + CONTEXT).clip(lost).strip(self.old)
        setting = hull([setting, span])
        regions = self.splice.placed if occurrences(self._written, setting.of(self.old)) else ()
        return self._found(setting, span, regions) or self._found(
            span, span, [self.splice.stretch(span)]
        )

    def _found(self, setting: Span, span: Span, regions: Iterable[Span]) -> Span | None:
        """Find `span` again, if its setting stands just once in those regions."""
        words = setting.of(self.old)
        found = [
            at.shift(region.start)
            for region in regions
            for at in occurrences(region.of(self.new), words)
            if splits_word(self.old, setting) or not splits_word(self.new, at.shift(region.start))
        ]
        lead = len(words) - len(words.lstrip())
        there = span.shift(found[0].start - lead - setting.start) if len(found) == 1 else None
        return (
            there
            if there and there.start >= 0 and there.of(self.new) == span.of(self.old)
            else None
        )

    def notes(self, notes: Iterable[Note]) -> Iterator[Note]:
        """Those that still apply: a fix whose own words stand, a comment if most of its do."""
        for note in notes:
            if note.span is None:
                yield note.but(proposal=self._proposal(note.proposal))
            elif found := self._whole(note) or self._in_part(note, note.span):
                yield found.but(proposal=self._proposal(note.proposal))

    def _proposal(self, proposal: Proposal | None) -> Proposal | None:
        """Return it in the new draft, unless any of its words have changed."""
        edits = []
        for edit in proposal.edits if proposal else ():
            span = None if edit.anchor else self.span(edit.span)
            to = None if edit.to is None else self.splice.follow(Span(edit.to, edit.to))
            if span is None or span.of(self.new) != edit.quote or (edit.kind == "move" and not to):
                return None
            edits.append(edit.but(start=span.start, end=span.end, to=to and to.start))
        return proposal and proposal.but(edits=tuple(sorted(edits, key=lambda edit: edit.span)))

    def _whole(self, note: Note) -> Note | None:
        if note.span is None or (span := self.span(note.span)) is None:
            return None
        others = tuple(
            other.but(start=at.start, end=at.end)
            for other in note.alternatives
            if (at := self.span(Span(other.start, other.end)))
        )
        return note.at(span, self.new).but(alternatives=others)

    def _in_part(self, note: Note, span: Span) -> Note | None:
        if fix := essence(note):
            start, end = fix.span
            if start == end:  # an insertion needs the word before it to point at
                start -= len((self.old[span.start : start].rsplit(None, 1) or [""])[-1])
            narrow = note.at(Span(start, end), self.old).but(alternatives=())
            text = self.old[start : fix.start] + fix.text
            return self._whole(narrow.but(replacement=text)) if start < end else None
        gone = (self._by_word.edits[index].span for index in self._by_word.hits(span))
        left = sum(part.end - part.start for part in subtract([span], gone))
        if 2 * left <= span.end - span.start:
            return None
        return note.at(self._by_word.stretch(span), self.new).but(alternatives=())


class Through(Following):
    """The same by way of a working text, whose recorded changes leave nothing to be guessed."""

    def __init__(
        self, working: WorkingText, origin: Origin, later: Following, typed: Mapping[str, Note]
    ) -> None:
        """`later` leads on from the working text. `typed` has the notes that are placed in that."""
        super().__init__(working.draft, origin)
        self._working, self._later, self._typed = working, later, typed

    def span(self, span: Span) -> Span | None:
        found = self._working.find((span,)).span
        if span.start < span.end and found.of(self._working.text) == span.of(self.old):
            return self._later.span(found)
        return super().span(span)

    def notes(self, notes: Iterable[Note]) -> Iterator[Note]:
        for note in notes:
            for found in self._later.notes(still_standing(self._working, [note], self._typed)):
                yield found.but(proposal=self._proposal(note.proposal))


def still_standing(
    working: WorkingText, notes: Iterable[Note], typed: Mapping[str, Note]
) -> Iterator[Note]:
    """The notes in the working text: a fix whose own words stand, a comment if most of its do."""
    for note in notes:
        if note.id in typed:
            yield typed[note.id]
        elif (found := relocated(working, note)) and note.span is None:
            yield found
        elif found and note.span:
            most = 2 * working.find((note.span,)).left > note.span.end - note.span.start
            if found.edit or most or found.quote == note.quote:
                yield found.but(alternatives=tuple(_alternatives(working, note)))


def _alternatives(working: WorkingText, note: Note) -> Iterator[Alternative]:
    for other in note.alternatives:
        span = Span(other.start, other.end)
        if (found := working.find((span,)).span).of(working.text) == span.of(working.draft):
            yield other.but(start=found.start, end=found.end)
