"""From a decided round to what the next one starts with.

The decision's recorded changes come first. Its other notes are carried out on the text that those
lead to, and the two are then told as one list of changes to the draft.
"""

from collections.abc import Sequence

from ..editorial import colleagues
from ..editorial.decisions import Decision, approved_notes, notes_to_do, typed_notes, with_found
from ..editorial.following import Following, Through, still_standing
from ..editorial.making import made
from ..editorial.memory import protected_after, rejected_after, remember
from ..editorial.notes import Critique, Note
from ..editorial.placing import live_spans
from ..editorial.recorded import splice_of, working_text
from ..editorial.rounds import Memory, Origin, Round, Setup, Source
from ..editorial.rubrics import Rubric
from ..models.chat import Chat
from ..text.forms import Form
from ..text.spans import Span, merge, subtract
from ..text.splice import Splice
from ..text.working import WorkingText
from .composing import composed
from .manuscript import Manuscript
from .revise import carry_out, fitted
from .scopes import MOVES, is_moot, needs_a_plan
from .warning import warned


def revised(
    round: Round,
    decision: Decision,
    setup: Setup,
    rubric: Rubric,
    chat: Chat | None,
    sources: tuple[Source, ...] = (),
) -> tuple[Origin, Memory]:
    draft, form, given = round.draft, rubric.form_for(setup.format), round.critique or Critique()
    critique, working = with_found(given, decision), working_text(draft, decision.changes)

    def placed(spans: Sequence[Span]) -> list[Span]:
        return merge(part for span in spans for part in live_spans(working, (span,)))

    protected = placed(protected_after(round.memory, decision))
    protected = merge([*protected, *(s.span for s in decision.protect if s.working)])
    to_do, typed = notes_to_do(working, given, decision), typed_notes(working, given, decision)
    rejected = rejected_after(round.memory, critique, decision)
    waiting = colleagues.undecided(critique.tracked, (*decision.accept, *decision.reject))
    standing, focus = list(still_standing(working, rejected, typed)), placed(round.memory.focus)
    by_hand, fixes = _settled(working, decision, to_do, form)
    origin = carry_out(
        Manuscript(working.text, rubric, setup, protected, sources, standing, focus),
        fitted(working.text, to_do, protected, form),
        chat,
        held=[*placed(colleagues.held(draft, waiting)), *by_hand],
        fixes=fixes,
        unattended=decision.unattended,
    )
    moved = later = Following(working.text, origin)
    if decision.changes:
        changes = warned(
            draft, composed(draft, made(draft, decision.changes), origin.changes), form
        )
        origin = origin.but(
            changes=tuple(c.but(warnings=tuple(dict.fromkeys(c.warnings))) for c in changes),
            approved=tuple(approved_notes(draft, given, decision)),
        )
        moved = Through(working, origin, later, typed)
    kept = subtract((later.span(span) or later.splice.stretch(span) for span in protected), [])
    memory = remember(round, critique, decision, origin, moved)
    carried = tuple(note for note in memory.carried if _applies(note, moved, origin, form))
    return origin, memory.but(protected=tuple(kept), carried=carried)


def _applies(note: Note, moved: Following, origin: Origin, form: Form) -> bool:
    """Whether an open note still applies to the new draft.

    A critic's advice to move some words is spent once they have been moved.
    """
    changes = zip(moved.changes, moved.splice.placed, strict=True)
    arrived = (span for change, span in changes if change.move is not None)
    is_advice = not (note.own or note.query or note.id in origin.not_done)
    if is_advice and note.span and MOVES.search(note.comment) and needs_a_plan(note):
        return not any(span.covers(note.span) for span in arrived) and not is_moot(
            moved.new, note, form
        )
    return not is_moot(moved.new, note, form)


def _settled(
    working: WorkingText, decision: Decision, to_do: Sequence[Note], form: Form
) -> tuple[list[Span], list[Span]]:
    """Return what no model may alter: typed words with no note on them, and accepted fixes."""
    runs, on_typed = made(working.draft, decision.changes), decision.on_working_text
    parts = list(zip(decision.changes, splice_of(decision.changes).placed, strict=True))
    words = list(zip(runs, Splice(run.edit for run in runs).placed, strict=True))
    typed = [span for run, span in words if run.move is None and run.by_hand]
    typed += [span for change, span in parts if change.source is None and not change.note]
    asked = [note.span for note in to_do if note.span and note.own]
    asked += [form.widen(working.text, n.span) for n in to_do if n.span and n.id in on_typed]
    fixes = [span for change, span in parts if change.note and change.source is None]
    fixes += subtract((span for run, span in words if run.move is None), asked)
    return subtract(typed, asked), subtract(fixes, [])
