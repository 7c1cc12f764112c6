"""The review's rules: how each note stands against the working text, and what would be decided."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from ..text.pieces import Anchor
from ..text.spans import Span, hull, merge, overlapping
from ..text.working import WorkingText
from . import anchoring
from .asks import Asked, wordings_by_note
from .colleagues import taken_back
from .decisions import Stretch, Wording, added_note, directed, reworded
from .log import Log
from .notes import OVERRIDE, Critique, Note
from .placing import live_spans, relocated
from .proposals import Proposal
from .review import Review
from .rounds import Round
from .values import fingerprint

State = Literal["open", "accepted", "rejected", "overridden", "aside", "edited", "withdrawn"]
_Worded = TypeVar("_Worded", bound=Wording)

UNPLACED = "This note has no place in the draft yet. Give it one with Place."
EDITED = "The words that this note is about have been edited."
COVERED = "Another accepted replacement covers the same words. Undo that one first."
STALE = "These words have been edited since this wording was made. Ask for it again."
TYPED_IN = "You had typed in a wording that was then taken back. This is how it read."
PROTECTED = "Those words are protected."


class Anchored(NamedTuple):
    """A note as it was given or reworded. With no anchor, its span is in the draft."""

    note: Note
    anchor: Anchor | None = None

    @property
    def characters(self) -> Anchor:
        return self.anchor or ((self.note.span,) if self.note.span else ())

    @property
    def touched(self) -> Anchor:
        """The characters that its own edits would alter."""
        if self.note.proposal:
            return self.note.proposal.touched
        return self.characters if self.note.replacement is not None else ()

    @property
    def signature(self) -> str:
        if self.note.proposal:
            return self.note.proposal.id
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
    asked: Sequence[Asked] = ()

    @cached_property
    def wordings(self) -> dict[str, dict[str, Proposal]]:
        return wordings_by_note(self.asked)

    @cached_property
    def planned(self) -> list[str]:
        """The notes that have a plan for what they now say. Its steps stand for them."""
        says = {id: one.note.comment for id, one in self.notes.items() if not one.note.is_exact}
        says[OVERRIDE] = self.review.override.get("text", "")
        plans = (one for one in self.asked if one.what == "plan" and one.notes)
        return list(dict.fromkeys(one.note for one in plans if says.get(one.note) == one.about))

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
        chosen = {id: one.proposal for id, one in (review.verdicts | review.added).items()}
        for id in notes.keys() & review.scopes.keys():
            notes[id] = notes[id]._replace(note=notes[id].note.but(scope=review.scopes[id]))
        for id in notes.keys() & self.wordings.keys():
            if taken := self.wordings[id].get(chosen.get(id) or ""):
                note = notes[id].note.but(proposal=taken, replacement=None)
                notes[id] = notes[id]._replace(note=note)
        rejected = [id for id, given in review.verdicts.items() if given.verdict == "rejected"]
        undone = taken_back(draft, self.critique.tracked, rejected)
        return notes | {note.id: Anchored(note) for note in undone}

    def _worded(self, note: Note, wording: Wording) -> Note:
        if wording.span and wording.working:
            return note.but(start=wording.start, end=wording.end, quote=wording.quote or "")
        note = note.at(wording.span, self.round.draft) if wording.span else note
        return directed(note, wording, self.round.draft)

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
        barred = one.note.proposal is not None or not one.note.own
        return barred and any(overlapping(self._protected, span) for span in one.touched)

    @cached_property
    def wanted(self) -> dict[str, Anchored]:
        """The fixes that belong in the text. Hand edits come first, as they prevail."""
        exact = (one for one in self.notes.values() if one.note.edit or one.note.proposal)
        approved = (one for one in exact if self.is_approved(one.note.id))
        in_order = sorted(approved, key=lambda one: one.note.category != "edit")
        return {one.note.id: one for one in in_order if not self.is_protected(one)}

    @cached_property
    def rivals(self) -> dict[str, list[str]]:
        """By id, the other fixes for some of the same characters."""
        spans = sorted((span, id) for id, one in self.notes.items() for span in one.touched)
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
            if note.proposal:
                return Standing("accepted", note, working.arrival(id) or fix)
            words = fix.of(working.text)
            same = words == self.log.laid[id][1]
            return Standing(
                "accepted", note if same else note.but(replacement=words, own=True), fix
            )
        placed = None if id in self.log.laid else relocated(working, note, one.anchor)
        span = placed.span if placed else working.find(one.characters).span
        obstacle, state = self._obstacle(one, placed), self._state(id)
        if note.proposal and id not in self.log.laid:
            edits, obstacle = self.place(note.proposal)
            if edits and not (placed and placed.quote):
                span = hull(edit.span for edit in edits.edits)
                placed = note.at(span, working.text)
        if state != "rejected" and obstacle in (EDITED, STALE, COVERED) and not note.query:
            state = "aside" if obstacle == COVERED else "edited"
        elif state == "accepted" and obstacle == PROTECTED:
            state = "withdrawn"
        elif (
            self.review.override and id in self.offered and state != "rejected" and not note.serves
        ):
            state = state if given and given.wording and note.span else "overridden"
        return Standing(state, placed or note, span, obstacle)

    def place(
        self, proposal: Proposal, text: WorkingText | None = None
    ) -> tuple[Proposal | None, str | None]:
        """Return a proposal as placed in the working text, and why it cannot be taken, if so."""
        working, fixes = (text, text.by_note()) if text else (self.log.working, self._fixes)
        found = anchoring.placed(working, proposal, self.log.began)
        if found is None:
            spans = (working.find(one.characters).span for one in proposal.edits)
            around = (Span(max(0, s.start - 1), min(len(working.text), s.end + 1)) for s in spans)
            fixed = any(id in fixes for s in around for id in anchoring.fixes_in(working, s))
            return None, COVERED if fixed and proposal.began in ("", self.log.began) else STALE
        for span in (one.span for one in found.edits if one.to is None):
            inside = (id for id in anchoring.fixes_in(working, span) if id in fixes)
            if any(not (span.covers(fixes[id]) or working.arrival(id)) for id in inside):
                return found, COVERED
        barred = any(overlapping(self._protected, span) for span in proposal.touched)
        return found, PROTECTED if barred else None

    def without(self, id: str) -> WorkingText:
        """Return the working text as it would be without that note's own fix."""
        if id not in self.log.laid:
            return self.log.working
        working = self.log.working.copy()
        working.take_back(id)
        return working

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
        """Yield the protected spans of the working text."""
        for anchor in self.protections.values() if anchors is None else anchors:
            yield from live_spans(self.log.working, anchor)

    @property
    def outdated(self) -> list[str]:
        """The fixes in the text that are no longer wanted as they are.

        With them go the cuts and moves next to them, whose spacing depended on what else had gone.
        """
        wanted = {id: one.signature for id, one in self.wanted.items()}
        gone = {id for id, (signature, _) in self.log.laid.items() if wanted.get(id) != signature}
        beside = {id for gap in self.log.working.gaps() if gap & gone for id in gap} if gone else ()
        gone |= {id for id in beside if id in wanted and self._can_be_laid_again(id)}
        return [id for id in reversed(self.log.laid) if id in gone]

    def _can_be_laid_again(self, id: str) -> bool:
        """Whether it only cuts or moves, so that nothing was typed in it, and is not stale."""
        proposal = self.notes[id].note.proposal
        if proposal is None or id not in self._fixes or any(one.text for one in proposal.edits):
            return False
        return self.place(proposal, self.without(id))[1] is None

    def typed_in(self, id: str) -> Note | None:
        """Return a card with the words of a taken proposal, if someone has typed among them."""
        given = self.offered[id].note.proposal if id in self.offered else None
        known = {given.id: given} if given else {}
        proposal = (known | self.wordings.get(id, {})).get(self.log.laid[id][0])
        if proposal is None or not proposal.touched or id not in self._fixes:
            return None
        words, proposed = self.log.working.words_for(id), (one.text for one in proposal.edits)
        if not set(words.split()) - set("".join(proposed).split()):
            return None
        return Note(
            id=fingerprint(id, words),
            comment=TYPED_IN,
            replacement=self._fixes[id].of(self.log.working.text),
            category="edit",
            own=True,
        )

    @property
    def due(self) -> list[Note]:
        """Wanted fixes that can go into the text now, placed there. None overlaps another."""
        due: dict[str, Note] = {}
        for id, one in self.wanted.items():
            rivalled = any(rival in due for rival in self.rivals.get(id, ()))
            if id in self.log.laid or one.note.proposal or rivalled:
                continue
            if (standing := self._standing(id, self.notes[id])).obstacle is None:
                due[id] = standing.note
        return list(due.values())

    @property
    def proposals_due(self) -> dict[str, Proposal]:
        """Wanted proposals that are not in the text. Each is placed only when its turn comes."""
        waiting = (one.note for id, one in self.wanted.items() if id not in self.log.laid)
        return {note.id: note.proposal for note in waiting if note.proposal}


def _unplaced(wording: _Worded) -> _Worded:
    return wording.but(start=None, end=None, to=None)
