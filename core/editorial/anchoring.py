"""Tying a proposal to the characters that it was made for, and finding those again."""

from ..text.spans import Span, hull
from ..text.working import WorkingText
from .notes import Note
from .proposals import Proposal, Proposed
from .recorded import recorded, splice_of


def anchored(working: WorkingText, proposal: Proposal, began: str) -> Proposal:
    """Return a proposal that was made for the working text, as it is kept: placed in the draft."""
    edits = tuple(_anchored(working, one) for one in proposal.edits)
    typed = any(one.anchor or (one.to or 0) > len(working.draft) for one in edits)
    return proposal.but(edits=edits, began=began if typed else "")


def _anchored(working: WorkingText, one: Proposed) -> Proposed:
    span, anchor = drafted(working, one.span), working.anchor(one.span)
    plain = span.of(working.draft) == one.quote and working.find((span,)).span == one.span
    to = None if one.to is None else working.anchor(Span(one.to, one.to))[0].start
    return one.but(**span._asdict(), anchor=() if plain else anchor, to=to)


def drafted(working: WorkingText, span: Span) -> Span:
    """Return the stretch of the draft that those words of the working text stand for."""
    whole = Span(0, len(working.draft))
    parts = [part.clip(whole) for part in working.anchor(span) if part.start < whole.end]
    if parts:
        return hull(parts)
    return splice_of(recorded(working)).invert(working.draft).stretch(span)


def anchored_note(working: WorkingText, note: Note, began: str) -> Note:
    """Return a note that was made for the working text, placed in the draft."""
    note = note.at(drafted(working, note.span), working.draft) if note.span else note
    return note.but(proposal=note.proposal and anchored(working, note.proposal, began))


def placed(working: WorkingText, proposal: Proposal, began: str = "") -> Proposal | None:
    """Return the proposal with its edits in the working text, or None if it is stale."""
    if proposal.began not in ("", began):
        return None
    edits = [_placed(working, one) for one in proposal.edits]
    found = sorted((one for one in edits if one), key=lambda one: one.span)
    return proposal.but(edits=tuple(found)) if len(found) == len(edits) else None


def _placed(working: WorkingText, one: Proposed) -> Proposed | None:
    span, left = working.find(one.characters)
    words, at = span.of(working.text), one.characters[0].start
    if one.to is not None:  # a move carries whatever was done inside it
        to = working.find((Span(one.to, one.to),)).span.start
        return Proposed.move(working.text, span, to) if left and words.strip() else None
    if one.kind == "insert":
        stands = not at or "\n" in one.text or working.find((Span(at - 1, at),)).left > 0
    else:
        stands = words == one.quote or (one.kind == "cut" and _only_fixed(working, one, span))
    return Proposed(**span._asdict(), quote=words, text=one.text) if stands else None


def _only_fixed(working: WorkingText, cut: Proposed, span: Span) -> bool:
    """Whether a cut's words differ only by accepted fixes, which it may take along."""
    if not span.of(working.text).strip():
        return False
    before = working.copy()
    for note in fixes_in(working, span):
        before.take_back(note)
        if before.find(cut.characters).span.of(before.text) == cut.quote:
            return True
    return False


def fixes_in(working: WorkingText, span: Span) -> list[str]:
    """Return the notes that put in or took out any of those words, the latest first."""
    pieces = working.pieces_in(span) if span.start < span.end else []
    hands = [hand for piece in pieces for hand in (piece.made, piece.cut) if hand]
    hands.sort(key=lambda hand: -hand.serial)
    return list(dict.fromkeys(hand.note for hand in hands if hand.note))
