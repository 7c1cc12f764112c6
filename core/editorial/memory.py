"""Carrying protections, rejections and open notes through a revision."""

from collections.abc import Iterable, Iterator

from rapidfuzz import fuzz

from ..text.spans import Span, merge, subtract
from ..text.splice import Splice
from .decisions import Decision
from .notes import OVERALL, OVERRIDE, Critique, Note
from .rounds import Memory, Origin, Round

SAME_COMMENT = 80


def protected_after(memory: Memory, decision: Decision) -> list[Span]:
    kept = subtract(memory.protected, (stretch.span for stretch in decision.unprotect))
    return subtract([*kept, *(stretch.span for stretch in decision.protect)], [])


def remember(round: Round, critique: Critique, decision: Decision, origin: Origin) -> Memory:
    """The memory of the round that `origin` leads to."""
    moved = _Moved(round.draft, origin)
    offered = critique.answerable
    approved = {note.id for note in origin.approved}
    rejected = [
        *round.memory.rejected,
        *(offered[id] for id in decision.reject if id != OVERALL),
    ]
    carried = [
        *(n for n in critique.notes if n.id not in approved and n.id not in decision.reject),
        *(
            n
            for n in origin.approved
            if n.id in origin.not_done and n.id not in (OVERALL, OVERRIDE)
        ),
    ]
    protected = protected_after(round.memory, decision)
    unread = [moved.splice.stretch(span) for span in round.memory.unread]
    changed = [Span(max(0, span.start - 1), span.end + 1) for span in moved.splice.placed]
    focus = round.memory.focus if decision.focus is None else [s.span for s in decision.focus]
    answered = OVERALL in decision.reject or any(note.span is None for note in origin.approved)
    ruled = round.memory.ruled
    return Memory(
        protected=tuple(
            subtract((moved.span(s) or moved.splice.stretch(s) for s in protected), [])
        ),
        rejected=(*moved.notes(rejected), *_restored(round, decision, origin, moved)),
        # A note on length quotes a count, so it is made afresh each round.
        carried=tuple(moved.notes(n for n in carried if n.own or n.category != "length")),
        unread=tuple(merge(unread + changed)),
        focus=tuple(merge(map(moved.splice.stretch, focus))),
        checked=tuple(subtract(map(moved.splice.stretch, round.memory.checked), changed)),
        overall=None if answered else round.memory.overall,
        ruled=ruled
        and ruled.but(
            spans=tuple(subtract(map(moved.splice.stretch, ruled.spans), changed)),
            notes=tuple(
                moved.notes(n for n in ruled.notes if n.span and moved.splice.follow(n.span))
            ),
        ),
    )


class _Moved:
    """Where the words of one draft stand in the next."""

    def __init__(self, draft: str, origin: Origin) -> None:
        self.old = draft
        self.changes = origin.changes
        self.splice = Splice(change.edit for change in origin.changes)
        self.new = self.splice.apply(draft)

    def span(self, span: Span) -> Span | None:
        """Words that a rewrite or a move kept, and kept once, are followed into it."""
        hits = self.splice.hits(span)
        if not hits:
            return self.splice.stretch(span)
        region, words = self.splice.stretch(span), span.of(self.old)
        if (move := self.changes[hits[0]].move) is not None:
            halves = zip(self.changes, self.splice.placed, strict=True)
            region = next((at for c, at in halves if c.move == move and c.after), region)
        if not words or region.of(self.new).count(words) != 1:
            return None
        start = self.new.index(words, region.start)
        return Span(start, start + len(words))

    def notes(self, notes: Iterable[Note]) -> Iterator[Note]:
        """Those whose words are unchanged. A fix is never followed into rewritten words."""
        for note in notes:
            if note.span is None:
                yield note
            elif span := self.splice.follow(note.span) if note.edit else self.span(note.span):
                others = tuple(
                    other.but(start=at.start, end=at.end)
                    for other in note.alternatives
                    if (at := self.splice.follow(Span(other.start, other.end)))
                )
                yield note.at(span, self.new).but(alternatives=others)


def _restored(round: Round, decision: Decision, origin: Origin, moved: _Moved) -> Iterator[Note]:
    """Restoring a change rejects the notes that caused it."""
    causes = {note.id: note for note in round.origin.approved}
    restores = {item.id: item.restores for item in decision.add if item.restores is not None}
    for change, span in zip(origin.changes, moved.splice.placed, strict=True):
        index = restores.get(change.notes[0])
        if index is not None and index < len(round.origin.changes) and change.after:
            undone = round.origin.changes[index]
            for id in undone.notes:
                yield causes[id].at(span, moved.new).but(replacement=undone.after, alternatives=())


def same_point(one: Note, other: Note) -> bool:
    """The same category on the same words, however it is phrased; or the very same fix."""
    if one.span is None or other.span is None:
        alike = one.quote == other.quote and one.span == other.span
        return alike and one.category == other.category
    if not (one.span.overlaps(other.span) or one.span == other.span):
        return False
    return one.category == other.category or same_fix(one, other)


def same_fix(one: Note, other: Note) -> bool:
    """Whether two notes on touching spans would leave the same text."""
    if one.edit is None or other.edit is None:
        return False
    first, second = sorted((one, other), key=lambda note: note.start or 0)
    start = first.start or 0
    words = first.quote + second.quote[(first.end or 0) - (second.start or 0) :]
    results = {Splice([edit.shift(-start)]).apply(words) for edit in (one.edit, other.edit)}
    return len(results) == 1


def same_comment(one: Note, other: Note) -> bool:
    return fuzz.token_set_ratio(one.comment, other.comment) >= SAME_COMMENT
