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
from ..editorial.rounds import Memory, Origin, Round, Setup
from ..editorial.rubrics import Rubric
from ..models.chat import Chat
from ..text.forms import Form
from ..text.spans import Span, merge, subtract
from ..text.splice import Splice
from ..text.working import WorkingText
from .composing import composed
from .revise import fitted, revise
from .warning import warned


def revised(
    round: Round, decision: Decision, setup: Setup, rubric: Rubric, chat: Chat | None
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
    origin = revise(
        working.text,
        fitted(working.text, to_do, protected, form),
        protected,
        chat=chat,
        rubric=rubric,
        format=setup.format,
        rejected=list(still_standing(working, rejected, typed)),
        held=[*placed(colleagues.held(draft, waiting)), *_settled(working, decision, to_do, form)],
        brief=setup.brief,
        focus=placed(round.memory.focus),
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
    return origin, remember(round, critique, decision, origin, moved).but(protected=tuple(kept))


def _settled(
    working: WorkingText, decision: Decision, to_do: Sequence[Note], form: Form
) -> list[Span]:
    """What no model may alter: accepted fixes, and typed words that nobody has asked it about."""
    runs, on_typed = made(working.draft, decision.changes), decision.on_working_text
    parts = list(zip(decision.changes, splice_of(decision.changes).placed, strict=True))
    words = zip(runs, Splice(run.edit for run in runs).placed, strict=True)
    typed = [span for run, span in words if run.move is None]
    typed += [span for change, span in parts if change.source is None]
    asked = [note.span for note in to_do if note.span and note.own]
    asked += [form.widen(working.text, n.span) for n in to_do if n.span and n.id in on_typed]
    fixes = (span for change, span in parts if change.note)
    return subtract([*subtract(typed, asked), *fixes], [])
