"""The review's rules: how each note stands against the working text, and what would be decided."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from ..text.pieces import Anchor
from ..text.spans import Span, merge, overlapping
from .colleagues import taken_back
from .decisions import Stretch, Wording, added_note, reworded
from .log import Log
from .notes import Critique, Note
from .placing import live_spans, relocated
from .review import Review
from .rounds import Round
from .values import fingerprint

State = Literal["open", "accepted", "rejected", "overridden", "aside", "edited", "withdrawn"]
_Worded = TypeVar("_Worded", bound=Wording)

UNPLACED = "This note has no place in the draft yet. Give it one with Place."
EDITED = "The words that this note is about have been edited."
COVERED = "Another accepted replacement covers the same words. Undo that one first."
PROTECTED = "Those words are protected."


class Anchored(NamedTuple):
    """A note as it was given or reworded. With no anchor, its span is in the draft."""

    note: Note
    anchor: Anchor | None = None

    @property
    def characters(self) -> Anchor:
        return self.anchor or ((self.note.span,) if self.note.span else ())

    @property
    def signature(self) -> str:
        return fingerprint([tuple(span) for span in self.characters], self.note.replacement)


class Standing(NamedTuple):
    state: State
    #: As it now reads. If its fix is in place, with the words that stand there.
    note: Note
    #: In the working text.
    span: Span | None
    obstacle: str | None = None


@dataclass(frozen=True)
class Margin:
    round: Round
    critique: Critique
    review: Review
    log: Log
    #: The rules' notes on typed words that nobody has decided.
    fresh: Mapping[str, Anchored] = field(default_factory=dict)

    @cached_property
    def offered(self) -> dict[str, Anchored]:
        """What a verdict may be given on, as it was given."""
        found = {
            id: Anchored(n, self.review.anchors.get(id)) for id, n in self.review.found.items()
        }
        given = {id: Anchored(note) for id, note in self.critique.answerable.items()}
        return {**self.fresh, **found, **given}

    @cached_property
    def notes(self) -> dict[str, Anchored]:
        """Those as they were reworded, people's own, and the edits that reject colleagues'."""
        review, draft, notes = self.review, self.round.draft, dict(self.offered)
        for id, given in review.verdicts.items():
            if id in notes and (wording := given.wording):
                placed = wording.span is not None
                note = self._worded(reworded(notes[id].note, _unplaced(wording), draft), wording)
                anchor = review.anchors.get(id) if wording.working else None
                notes[id] = Anchored(note, anchor if placed else notes[id].anchor)
        for id, item in review.added.items():
            note = added_note(_unplaced(item).but(id=id, quote=None), draft, "")
            anchor = review.anchors.get(id) if item.working else None
            notes[id] = Anchored(self._worded(note, item), anchor)
        rejected = [id for id, given in review.verdicts.items() if given.verdict == "rejected"]
        undone = taken_back(draft, self.critique.tracked, rejected)
        return notes | {note.id: Anchored(note) for note in undone}

    def _worded(self, note: Note, wording: Wording) -> Note:
        if wording.span is None:
            return note
        if wording.working:
            return note.but(start=wording.start, end=wording.end, quote=wording.quote or "")
        return note.at(wording.span, self.round.draft)

    def is_approved(self, id: str) -> bool:
        given = self.review.verdicts.get(id)
        return id not in self.offered or (given is not None and given.verdict == "accepted")

    @cached_property
    def protections(self) -> dict[str, Anchor]:
        lifted = set(self.review.unprotect.values())
        held = {
            f"held{span.start}": (span,)
            for span in self.round.memory.protected
            if Stretch(start=span.start, end=span.end) not in lifted
        }
        return held | {
            id: self.review.anchors.get(id, (stretch.span,))
            for id, stretch in self.review.protect.items()
        }

    @cached_property
    def _protected(self) -> list[Span]:
        return merge(span for anchor in self.protections.values() for span in anchor)

    def is_protected(self, one: Anchored) -> bool:
        barred = one.note.replacement is not None and not one.note.own
        return barred and any(overlapping(self._protected, span) for span in one.characters)

    @cached_property
    def wanted(self) -> dict[str, Anchored]:
        """The fixes that belong in the text. Hand edits come first, as they prevail."""
        approved = (one for id, one in self.notes.items() if one.note.edit and self.is_approved(id))
        in_order = sorted(approved, key=lambda one: one.note.category != "edit")
        return {one.note.id: one for one in in_order if not self.is_protected(one)}

    @cached_property
    def rivals(self) -> dict[str, list[str]]:
        """By id, the other fixes for some of the same characters."""
        fixes = (one for one in self.notes.values() if one.note.edit)
        spans = sorted((span, one.note.id) for one in fixes for span in one.characters)
        rivals: dict[str, list[str]] = {}
        reaching: list[tuple[Span, str]] = []
        for span, id in spans:
            reaching = [(other, name) for other, name in reaching if other.end > span.start]
            for other, name in reaching:
                if name != id and other.overlaps(span) and name not in rivals.get(id, ()):
                    rivals.setdefault(id, []).append(name)
                    rivals.setdefault(name, []).append(id)
            reaching.append((span, id))
        return rivals

    @cached_property
    def _fixes(self) -> dict[str, Span]:
        return self.log.working.by_note()

    @cached_property
    def standings(self) -> dict[str, Standing]:
        return {id: self._standing(id, one) for id, one in self.notes.items()}

    def _standing(self, id: str, one: Anchored) -> Standing:
        working, note, given = self.log.working, one.note, self.review.verdicts.get(id)
        if id in self.log.laid and (fix := self._fixes.get(id)) is not None:
            words = fix.of(working.text)
            same = words == self.log.laid[id][1]
            return Standing(
                "accepted", note if same else note.but(replacement=words, own=True), fix
            )
        placed = None if id in self.log.laid else relocated(working, note, one.anchor)
        span = placed.span if placed else working.find(one.characters).span
        obstacle, state = self._obstacle(one, placed), self._state(id)
        if state != "rejected" and obstacle in (EDITED, COVERED) and not note.query:
            state = "aside" if obstacle == COVERED else "edited"
        elif state == "accepted" and obstacle == PROTECTED:
            state = "withdrawn"
        elif self.review.override and id in self.offered and state != "rejected":
            state = state if given and given.wording and note.span else "overridden"
        return Standing(state, placed or note, span, obstacle)

    def _state(self, id: str) -> State:
        if self.is_approved(id):
            return "accepted"
        return "rejected" if id in self.review.verdicts else "open"

    def _obstacle(self, one: Anchored, placed: Note | None) -> str | None:
        if one.note.unplaced:
            return UNPLACED
        if one.note.edit and one.note.id not in self.log.laid:
            inside = self.log.working.pieces_in(placed.span) if placed and placed.span else []
            hands = (hand for piece in inside for hand in (piece.made, piece.cut) if hand)
            others = (*self.rivals.get(one.note.id, ()), *(hand.note for hand in hands))
            if any(other in self._fixes for other in others):
                return COVERED
        if placed is None:
            return EDITED
        return PROTECTED if self.is_protected(one) else None

    def protected_spans(self, anchors: Iterable[Anchor] | None = None) -> Iterator[Span]:
        """In the working text."""
        for anchor in self.protections.values() if anchors is None else anchors:
            yield from live_spans(self.log.working, anchor)

    @property
    def outdated(self) -> list[str]:
        """The fixes in the text that are no longer wanted as they are."""
        wanted = {id: one.signature for id, one in self.wanted.items()}
        return [id for id, (signature, _) in self.log.laid.items() if wanted.get(id) != signature]

    @property
    def due(self) -> list[Note]:
        """Wanted fixes that can go into the text now, placed there. None overlaps another."""
        due: dict[str, Note] = {}
        for id in self.wanted:
            if id in self.log.laid or any(rival in due for rival in self.rivals.get(id, ())):
                continue
            if (standing := self._standing(id, self.notes[id])).obstacle is None:
                due[id] = standing.note
        return list(due.values())


def _unplaced(wording: _Worded) -> _Worded:
    return wording.but(start=None, end=None)
