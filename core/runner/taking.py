"""Putting accepted proposals into the working text, so that Revise and Finish need no model."""

from collections.abc import Iterator, Sequence

from ..editorial import anchoring
from ..editorial.asks import wordings_by_note
from ..editorial.decisions import Decision, notes_to_do, with_found
from ..editorial.log import Entry, Log
from ..editorial.margin import Margin
from ..editorial.memory import protected_after
from ..editorial.notes import Critique, Note
from ..editorial.placing import live_spans
from ..editorial.proposals import Proposal
from ..editorial.recorded import check_recorded, recorded, working_text
from ..editorial.rounds import Round
from ..errors import InputError
from ..revision.arranging import as_edits
from ..text.forms import Form
from ..text.spans import Span, merge, overlapping
from ..text.splice import Edit, Splice
from ..text.words import shorten

UNCHANGED = "That would change nothing: the words are already as it proposes."


def take(margin: Margin, id: str, proposal: Proposal, author: str, form: Form) -> None:
    """Add a note's proposal to the margin's log. Raises `InputError` if it cannot be made."""
    placed, obstacle = margin.place(proposal)
    if placed is None or obstacle:
        raise InputError(obstacle)
    _lay(margin.log, id, placed, author, form, list(margin.protected_spans()))


def _lay(
    log: Log, id: str, placed: Proposal, author: str, form: Form, held: Sequence[Span]
) -> None:
    text = log.working.text
    moved = [one.span for one in placed.edits if one.to is not None]
    edits = as_edits(text, placed, form, [s for s in held if not any(map(s.overlaps, moved))])
    if Splice(edits).apply(text) == text:
        raise InputError(UNCHANGED)
    for span in moved:
        edits = list(_with_words_apart(text, edits, span))
    log.add(
        Entry(
            id=f"fix.{log.version}",
            author=author,
            edits=tuple(edits),
            notes=(id,) * len(edits),
            pasted=bool(moved),
            laid={id: (placed.id, "")},
        )
    )


def _with_words_apart(text: str, edits: Sequence[Edit], moved: Span) -> Iterator[Edit]:
    """Part a move's words from their spacing, so that what is cut is just what is put in."""
    core = moved.strip(text)
    gone = next((edit for edit in edits if edit.span.covers(core)), None)
    come = next((e for e in edits if e.start == e.end and core.of(text) in e.text), None)
    if gone is None or come is None:
        yield from edits
        return
    if gone.span.of(text).strip() == come.text.strip():  # with its marker, if it has one
        core = gone.span.strip(text)
    for edit in edits:
        parts = [edit]
        if edit is gone:
            before, after = Edit(gone.start, core.start, ""), Edit(core.end, gone.end, gone.text)
            parts = [before, Edit(*core, ""), after]
        elif edit is come:
            parts = [come._replace(text=part) for part in come.text.partition(core.of(text))]
        yield from (part for part in parts if part.text or part.start < part.end)


def with_proposals(round: Round, decision: Decision, form: Form) -> Decision:
    """Return the decision with every proposal that it accepts among its recorded changes."""
    critique = round.critique or Critique()
    decision = _planned(critique, _named(decision))
    check_recorded(round.draft, decision.changes)
    log = Log(working=working_text(round.draft, decision.changes))
    to_do = notes_to_do(log.working, critique, decision)
    if not (proposed := [(note, note.proposal) for note in to_do if note.proposal]):
        return decision
    if decision.on_working_text or any(stretch.working for stretch in decision.protect):
        raise InputError(f"The wording of “{shorten(proposed[0][0].comment)}” is not in the text.")
    protected = merge(protected_after(round.memory, decision))
    fixes = [log.working.anchor(note.edit.span) for note in to_do if note.edit]
    for note, proposal in sorted(proposed, key=lambda pair: not pair[1].touched):  # moves last
        if any(overlapping(protected, span) for span in proposal.touched):
            raise InputError(f"“{shorten(note.comment)}” would change protected words.")
        anchors = [*fixes, *((span,) for span in protected)]
        held = [span for anchor in anchors for span in live_spans(log.working, anchor)]
        placed = _placed(log, note, proposal, held)
        try:
            _lay(log, note.id, placed, decision.author_of(note.id), form, held)
        except InputError as error:
            raise InputError(f"“{shorten(note.comment)}” cannot be carried out. {error}") from None
    return decision.but(changes=tuple(recorded(log.working)))


def _placed(log: Log, note: Note, proposal: Proposal, held: Sequence[Span]) -> Proposal:
    name, placed = f"“{shorten(note.comment)}”", anchoring.placed(log.working, proposal)
    if proposal.began:
        raise InputError(f"The wording of {name} is for words typed at the desk. Accept it there.")
    spans = [one.span for one in placed.edits if one.to is None] if placed else []
    if placed is None or any(
        anchoring.fixes_in(log.working, span) or any(map(span.overlaps, held)) for span in spans
    ):
        raise InputError(f"{name} overlaps another accepted change. Keep one of them.")
    return placed


def _named(decision: Decision) -> Decision:
    """Read each accepted wording's id as accepting its note with that wording."""
    notes = {id: note for note, some in wordings_by_note(decision.asked).items() for id in some}
    take = dict(decision.take)
    for id in (id for id in decision.accept if id in notes):
        if take.setdefault(notes[id], id) != id:
            raise InputError(f"Note {notes[id]} is accepted with two wordings. Choose one.")
    accept = dict.fromkeys([*(notes.get(id, id) for id in decision.accept), *take])
    return decision.but(accept=tuple(accept), take=take)


def _planned(critique: Critique, decision: Decision) -> Decision:
    """Mark the plans that a decision has seen.

    Whoever has judged a step of a plan has seen it, and no other plan is run in its place.
    """
    if decision.version is not None:  # the desk has said which
        return decision
    judged = {*decision.accept, *decision.reject, *decision.edit}
    plans = (one for one in decision.asked if one.what == "plan")
    seen = [one.note for one in plans if any(step.id in judged for step in one.notes)]
    offered = with_found(critique, decision).answerable
    bare = (id for id in seen if id in offered and id not in (*decision.edit, *decision.take))
    return decision.but(planned=tuple(dict.fromkeys(bare)))
