"""Carrying out approved notes. The result is a list of changes, which code then splices in."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..editorial.notes import Note
from ..editorial.proposals import Proposed
from ..editorial.rounds import Change, Origin, Setup
from ..editorial.rubrics import Rubric
from ..models.chat import Chat
from ..text.cutting import removal
from ..text.forms import DEFAULT_FORMAT, Form
from ..text.mending import breaks, mended
from ..text.spans import Span, hull, merge, overlapping, subtract
from ..text.splice import Edit, Splice
from . import layout
from .arranging import is_in_place
from .grounding import grounded
from .holding import OUTSIDE, barred_fixes, divided, held_words, without_fixes
from .manuscript import Manuscript
from .meaning import questioned
from .passages import Passage, Request, causes, fixed_parts, group
from .plan import Step, planned
from .prompts import SURROUNDINGS
from .rewriting import NOT_KEPT, SKIPPED, UNCHANGED, Rewriter, Take
from .scopes import needs_a_plan, ordered, reach, rearranges, scope_of
from .scrutiny import doubts, doubts_of_new
from .warning import stand_alone, warned

NO_MODEL = "It needs a model, and none is connected."
PROTECTED = "Its words are protected."
IN_THE_WAY = "A paragraph could not be added, cut or moved without altering words that must stay."
NOT_PLANNED = "The model planned no change for it."
TOO_SMALL = "This model is too small to plan it. Do it by hand, or connect a larger one."
BREAKS = "The model's wording would have broken the markup."
WARNED = "Nobody was watching, and its change carried a warning."


@dataclass
class _Revision:
    manuscript: Manuscript
    #: Words that no model may alter. Sorted and apart.
    protected: Sequence[Span]
    take: Take
    #: Words that no rewrite may alter, and edits that none may make, because of a rejection.
    held: Sequence[Span] = ()
    barred: Sequence[Edit] = ()
    changes: list[Change] = field(default_factory=list)
    #: Why a note came to nothing, in case nothing else carries it out.
    excuses: dict[str, str] = field(default_factory=dict)
    #: Notes that are not done even if some change does serve them.
    failed: dict[str, str] = field(default_factory=dict)
    #: Notes that need no change, for the text is already as they ask.
    met: set[str] = field(default_factory=set)

    @property
    def draft(self) -> str:
        return self.manuscript.text

    @property
    def form(self) -> Form:
        return self.manuscript.form


def fitted(draft: str, notes: Sequence[Note], protected: Sequence[Span], form: Form) -> list[Note]:
    """The notes, with exact edits that leave the markup whole. A restore is left as it is."""
    free = {n.id: n.edit for n in notes if n.edit and n.category != "restore"}
    held = [*protected, *(n.edit.span for n in notes if n.edit and n.id not in free)]
    edits = dict(zip(free, mended(draft, list(free.values()), form, held), strict=True))
    return [
        note.at(edit.span, draft).but(replacement=edit.text)
        if (edit := edits.get(note.id))
        else note
        for note in notes
    ]


def revise(
    draft: str,
    approved: Sequence[Note],
    protected: Sequence[Span],
    *,
    chat: Chat | None,
    rubric: Rubric,
    brief: str = "",
    focus: Sequence[Span] = (),
    unattended: bool = False,
    format: str = DEFAULT_FORMAT,
    rejected: Sequence[Note] = (),
    held: Sequence[Span] = (),
) -> Origin:
    """Carry out notes on a draft that has no sources and no word target. See `carry_out`."""
    setup = Setup(brief=brief).but(format=format)
    manuscript = Manuscript(draft, rubric, setup, protected, rejected=rejected, focus=focus)
    return carry_out(manuscript, approved, chat, unattended=unattended, held=held)


def carry_out(
    manuscript: Manuscript,
    approved: Sequence[Note],
    chat: Chat | None,
    *,
    unattended: bool = False,
    held: Sequence[Span] = (),
    fixes: Sequence[Span] = (),
    steps: Sequence[Step] | None = None,
    take: Take = Take(),  # noqa: B008 (frozen)
) -> Origin:
    """Return the changes that carry out the notes, and why any note came to nothing.

    An exact edit may alter the words in `held`, and no model may. So it is with `fixes`, which
    also go with a paragraph that a note cuts. With `steps`, those are the plan for all the notes.
    """
    draft, form, rejected = manuscript.text, manuscript.form, manuscript.rejected
    revision = _Revision(manuscript, manuscript.protected, take)
    revision.held = held_words(rejected, approved)
    revision.barred = barred_fixes(rejected, approved)
    _replace_exactly(revision, approved)
    comments = [note for note in approved if note.replacement is None]
    orders = {n.id: order for n in comments if not steps and (order := ordered(draft, n, form))}
    revision.protected = merge([*manuscript.protected, *held])
    comments = _cut_as_ordered(revision, orders, [n for n in comments if n.id not in orders])
    cut = [change.edit.span for change in revision.changes if orders.keys() & set(change.notes)]
    revision.protected = merge([*revision.protected, *subtract(fixes, cut)])
    if chat is None:
        revision.failed |= dict.fromkeys((note.id for note in comments), NO_MODEL)
    elif comments:
        _ask_the_model(revision, comments, chat, steps)
    for id, order in orders.items():
        if order.kind == "move" and is_in_place(draft, order, form):
            revision.met.add(id)
        elif order.kind == "move":
            _move(revision, order, id)
    changes = questioned(chat, draft, warned(draft, revision.changes, form), comments, form)
    changes = grounded(manuscript, changes, {note.id: note.comment for note in comments}, chat)
    if unattended:
        changes = _without_risks(revision, changes)
    done = {id for change in changes for id in change.notes} | revision.met
    idle = [n.id for n in approved if n.id not in done and n.replacement != n.quote]
    not_done = {id: revision.excuses.get(id, UNCHANGED) for id in idle} | revision.failed
    return Origin(
        changes=tuple(changes), approved=tuple(approved), not_done=not_done, unreviewed=unattended
    )


def _without_risks(revision: _Revision, changes: list[Change]) -> list[Change]:
    """A note with any change that carries a warning is left undone altogether."""
    risky = {id for change in changes if change.warnings for id in change.notes}
    while more := {id for c in changes if risky & set(c.notes) for id in c.notes} - risky:
        risky |= more
    revision.failed |= dict.fromkeys(sorted(risky), WARNED)
    return [change for change in changes if not risky & set(change.notes)]


def _replace_exactly(revision: _Revision, approved: Sequence[Note]) -> None:
    for note in approved:
        if note.edit is None or note.replacement == note.quote:
            continue
        if not note.own and overlapping(revision.protected, note.edit.span):
            revision.failed[note.id] = PROTECTED
        else:
            revision.changes.append(layout.change(revision.draft, note.edit, [note.id]))


def _cut_as_ordered(
    revision: _Revision, orders: dict[str, Proposed], comments: list[Note]
) -> list[Note]:
    """Make the cuts, which settle the notes inside them too. Return the comments that are left."""
    wanted = [(order.span, id) for id, order in orders.items() if order.kind == "cut"]
    revision.failed |= {id: PROTECTED for s, id in wanted if overlapping(revision.protected, s)}
    revision.excuses |= {id: IN_THE_WAY for _, id in wanted}
    wanted = [(span, id) for span, id in wanted if id not in revision.failed]
    inner = [c for c in revision.changes if any(span.covers(c.edit.span) for span, _ in wanted)]
    outer = [change for change in revision.changes if change not in inner]
    made = layout.deleted(revision.draft, wanted, outer, revision.protected, revision.form)
    within = [(c.edit.span, id) for c in inner for id in c.notes]
    within += [(reach(revision.draft, note, revision.form), note.id) for note in comments]
    for index, cut in enumerate(made):
        moot = [id for span, id in within if cut.edit.span.covers(span)]
        made[index] = cut.but(notes=(*cut.notes, *moot))
    settled = {id for cut in made for id in cut.notes}
    revision.changes = [*outer, *(c for c in inner if not settled & set(c.notes)), *made]
    return [note for note in comments if note.id not in settled]


def _ask_the_model(
    revision: _Revision, comments: list[Note], chat: Chat, steps: Sequence[Step] | None
) -> None:
    draft, form = revision.draft, revision.form
    general = [note for note in comments if steps or needs_a_plan(note)]
    if steps is None:
        steps = planned(revision.manuscript, general, chat) if general else []
    for note in general:
        why = TOO_SMALL if chat.small and rearranges(note) else NOT_PLANNED
        revision.excuses[note.id] = SKIPPED if chat.work.skipping() else why
    blocked = [s for s in steps if s.merged and overlapping(revision.protected, s.merged)]
    revision.failed |= {step.note.id: IN_THE_WAY for step in blocked}
    steps = [step for step in steps if step not in blocked]
    pointed = [_request(draft, note, form) for note in comments if note not in general]
    rewrites = [
        Request(s.paragraph, s.how, s.note.at(s.paragraph, draft) if s.note.span else s.note)
        for s in steps
        if s.action in ("rewrite", "merge")
    ]
    free = [r.note.span if scope_of(r.note) == "words" and r.note.span else r.span for r in pointed]
    fenced = subtract((r.span for r in pointed), [*free, *(r.span for r in rewrites)])
    # Code, link targets and tables are free to change only where a person's note points at them.
    markup = [
        span
        for request in (*pointed, *rewrites)
        for span in form.markup(draft, request.span)
        if not any(n.own and n.span and n.span.overlaps(span) for n in comments)
    ]
    exact = [change.edit for change in revision.changes]
    fixed = fixed_parts(draft, exact, [*revision.protected, *revision.held, *markup, *fenced])
    passages = group([*pointed, *rewrites])
    inserts = [step for step in steps if step.action == "insert"]
    rewritten, composed = Rewriter(
        chat, revision.manuscript, fixed, [*revision.held, *fenced], revision.take
    ).run(passages, inserts)
    for passage, result in zip(passages, rewritten, strict=True):
        if isinstance(result, str):
            book = revision.excuses if result == UNCHANGED else revision.failed
            book |= {request.note.id: result for request in passage.requests}
        else:
            _adopt(revision, result, passage)
    if chat.small:  # to leave a passage as it was, it has ignored what it was to take in
        steps = [s for s in steps if not s.merged or revision.excuses[s.note.id] != UNCHANGED]
    _lay_out(revision, steps, dict(zip(inserts, composed, strict=True)))


def _request(draft: str, note: Note, form: Form) -> Request:
    """Make the request to rewrite a note's passage.

    The model is always shown whole sentences. A note on paragraphs is about all their words.
    """
    span = reach(draft, note, form)
    if scope_of(note) == "paragraphs":
        return Request(span, note.comment, note.at(span, draft))
    return Request(form.widen(draft, note.span or span), note.comment, note)


def _adopt(revision: _Revision, made: list[Edit], passage: Passage) -> None:
    draft, form, requests = revision.draft, revision.form, passage.requests
    taken = [*revision.protected, *(change.edit.span for change in revision.changes)]
    made = [kept for edit in made if (kept := without_fixes(draft, edit, revision.barred))]
    if not made:
        revision.excuses |= {request.note.id: NOT_KEPT for request in requests}
    whole = hull([passage.span, *(edit.span for edit in made)])
    rewrite = Splice(edit.shift(-whole.start) for edit in made).apply(whole.of(draft))
    asked = " ".join(f"{request.instruction} {request.note.comment}" for request in requests)
    doubted = () if form.is_code else doubts(whole.of(draft), rewrite, asked)
    outside = [Span(-1, whole.start), Span(whole.end, len(draft) + 1)]
    changes = []
    for given, edit in zip(
        made, mended(draft, made, form, [*taken, *revision.held, *outside]), strict=True
    ):
        if not edit.text and edit.span == form.widen(draft, edit.span):
            edit = Edit(*(removal(draft, edit.span, taken) or edit.span), "")
        if not any(map(edit.span.overlaps, taken)):
            taken.append(edit.span)
            changes += _changes(draft, edit, causes(draft, given, requests), requests, form)
    if _newly_breaks(revision, [*revision.changes, *changes]):
        revision.failed |= {request.note.id: BREAKS for request in requests}
    else:
        revision.changes += [
            change.but(warnings=(*change.warnings, *doubted)) for change in changes
        ]


def _changes(
    draft: str, edit: Edit, notes: Sequence[str], requests: Sequence[Request], form: Form
) -> list[Change]:
    """Make changes of a rewrite.

    What lies beyond its notes' own words is set apart, if it can be.
    """
    parts = [] if form.is_code else list(divided(draft, edit, requests))
    if len(parts) < 2 or not stand_alone(draft, edit, [part for part, _ in parts], form):
        parts = [(edit, any(outside for _, outside in parts))]
    return [
        layout.change(draft, part, causes(draft, part, requests) if len(parts) > 1 else notes).but(
            outside=outside, warnings=(OUTSIDE,) if outside else ()
        )
        for part, outside in parts
    ]


def _newly_breaks(revision: _Revision, changes: Sequence[Change]) -> bool:
    """Whether the changes that are not yet the revision's would break the markup around them."""
    draft, form, known = revision.draft, revision.form, set(map(id, revision.changes))
    new = [change.edit for change in changes if id(change) not in known]
    near = merge(form.excerpt(draft, edit.span) for edit in new)
    beside = [c.edit for c in changes if id(c) in known and overlapping(near, c.edit.span)]
    return breaks(draft, [*beside, *new], form) and not breaks(draft, beside, form)


def _lay_out(revision: _Revision, steps: Sequence[Step], composed: dict[Step, str]) -> None:
    draft, form = revision.draft, revision.form
    for step in steps:
        span = step.paragraph if step.action == "delete" else step.merged
        if span and not (step.merged and step.note.id in revision.failed):
            cut = layout.deleted(
                draft, [(span, step.note.id)], revision.changes, revision.protected, form
            )
            _settle(revision, [*revision.changes, *cut] if cut else None, step.note.id)
    for step in steps:
        if step.action == "move":
            _move(revision, Proposed.move(draft, step.paragraph, step.to), step.note.id)
        elif step.action == "insert" and composed[step]:
            _insert(revision, step, composed[step])
        elif step.action == "insert":
            revision.failed[step.note.id] = SKIPPED


def _insert(revision: _Revision, step: Step, text: str) -> None:
    draft, id = revision.draft, step.note.id
    taken = [*revision.protected, *(change.edit.span for change in revision.changes)]
    edit = layout.inserted(draft, step.to, text, revision.form, taken)
    around = draft[max(0, step.to - SURROUNDINGS) : step.to + SURROUNDINGS]
    doubted = doubts_of_new(text, step.how, around)
    new = edit and layout.change(draft, edit, [id]).but(warnings=doubted)
    _settle(revision, [*revision.changes, new] if new else None, id)


def _move(revision: _Revision, move: Proposed, id: str) -> None:
    draft, form = revision.draft, revision.form
    if is_in_place(draft, move, form):  # a planner's idle step has not met the note
        revision.excuses[id] = NOT_PLANNED
    else:
        moved = layout.moved(draft, move, id, revision.changes, revision.protected, form)
        _settle(revision, moved, id)


def _settle(revision: _Revision, changes: list[Change] | None, id: str) -> None:
    if changes is None or _newly_breaks(revision, changes):
        revision.failed[id] = IN_THE_WAY
    else:
        revision.changes = changes
