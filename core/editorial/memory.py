"""Carrying protections, rejections and open notes through a revision."""

from collections.abc import Iterator

from ..text.spans import Span, merge, subtract
from . import colleagues
from .decisions import Decision, added_notes
from .following import Following
from .notes import OVERALL, OVERRIDE, Critique, Note
from .points import same_comment as same_comment  # programs import these from here
from .points import same_fix as same_fix
from .points import same_point as same_point
from .rounds import Memory, Origin, Round, Ruled
from .values import fingerprint


def protected_after(memory: Memory, decision: Decision) -> list[Span]:
    """Those that are placed in the draft."""
    kept = subtract(memory.protected, (stretch.span for stretch in decision.unprotect))
    return subtract([*kept, *(s.span for s in decision.protect if not s.working)], [])


def rejected_after(memory: Memory, critique: Critique, decision: Decision) -> list[Note]:
    """Return the points that stand rejected after a decision.

    To accept a rejected point after all is to take back its rejection.
    """
    offered = critique.answerable
    taken = {*(() if decision.overrides else decision.accept), *decision.edit} - {*decision.reject}
    revived = [note for note in critique.repeats if note.id in taken]
    refused = (offered[id] for id in decision.reject if id in offered)
    return [
        *(old for old in memory.rejected if not any(same_point(old, note) for note in revived)),
        *(note for note in refused if note.id != OVERALL and not note.query),
    ]


def remember(
    round: Round,
    critique: Critique,
    decision: Decision,
    origin: Origin,
    moved: Following | None = None,
) -> Memory:
    """The memory of the round that `origin` leads to."""
    memory, moved = round.memory, moved or Following(round.draft, origin)
    stretch, protected = moved.splice.stretch, protected_after(memory, decision)
    changed = [Span(max(0, span.start - 1), span.end + 1) for span in moved.splice.placed]
    focus = memory.focus if decision.focus is None else [s.span for s in decision.focus]
    answered = OVERALL in decision.reject or any(note.span is None for note in origin.approved)
    returned = decision.returned
    return Memory(
        protected=tuple(subtract((moved.span(s) or stretch(s) for s in protected), [])),
        rejected=(
            *moved.notes(rejected_after(memory, critique, decision)),
            *_restored(round, decision, moved),
        ),
        carried=(
            *colleagues.carried_notes(_left_open(round, critique, decision, origin), moved),
            *(returned.queries if returned else ()),
        ),
        unread=tuple(merge([*map(stretch, memory.unread), *changed])),
        focus=tuple(merge(map(stretch, focus))),
        checked=tuple(subtract(map(stretch, memory.checked), changed)),
        overall=None if answered else memory.overall,
        ruled=memory.ruled and _still_ruled(memory.ruled, moved, changed),
        tracked=(
            *colleagues.carried(critique.tracked, decision.accept, decision.reject, moved),
            *(returned.tracked if returned else ()),
        ),
        answers=memory.answers,
    )


def _left_open(
    round: Round, critique: Critique, decision: Decision, origin: Origin
) -> Iterator[Note]:
    """Yield undecided notes, new queries, and approved notes that were not carried out."""
    yield from (note for note in added_notes(round.draft, decision) if note.query)
    decided = {*decision.reject, *(note.id for note in origin.approved)}
    undone = [note for note in origin.approved if note.id in origin.not_done]
    for note in [*(note for note in critique.notes if note.id not in decided), *undone]:
        if note.id in (OVERALL, OVERRIDE):
            if note.own:  # a person's words return, under an id that the next round has no use for
                yield note.but(id=fingerprint(round.number, note.id))
        elif note.serves and note.id not in origin.not_done:
            continue  # it was an offer for that text alone
        elif note.own or note.category != "length":  # that quotes a count, so it is made afresh
            yield note


def _still_ruled(ruled: Ruled, moved: Following, changed: list[Span]) -> Ruled:
    untouched = (note for note in ruled.notes if note.span and not moved.splice.hits(note.span))
    spans = subtract(map(moved.splice.stretch, ruled.spans), changed)
    return ruled.but(spans=tuple(spans), notes=tuple(moved.notes(untouched)))


def _restored(round: Round, decision: Decision, moved: Following) -> Iterator[Note]:
    """Yield the notes that caused each restored change, which are thereby rejected."""
    items = {item.id: item for item in decision.add}
    for change, span in zip(moved.changes, moved.splice.placed, strict=True):
        item = items.get(change.notes[0])
        if item and change.after:
            causes = item.rejects or round.origin.causes(item.restores)
            for cause in causes:
                yield cause.at(span, moved.new).but(replacement=change.before, alternatives=())
