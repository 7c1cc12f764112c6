"""Carrying out approved notes. The result is a list of changes, which code then splices in."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..editorial.notes import Note
from ..editorial.rounds import Change, Origin
from ..editorial.rubrics import Rubric
from ..models.chat import Chat
from ..text.cutting import removal
from ..text.forms import DEFAULT_FORMAT, Form
from ..text.mending import breaks, mended
from ..text.spans import Span, hull, merge, overlapping
from ..text.splice import Edit, Splice
from . import layout
from .holding import OUTSIDE, barred_fixes, divided, held_words, without_fixes
from .meaning import questioned
from .passages import Passage, Request, causes, fixed_parts, group
from .plan import Step, plan
from .prompts import SURROUNDINGS
from .rewriting import NOT_KEPT, SKIPPED, UNCHANGED, Rewriter
from .scrutiny import doubts, doubts_of_new
from .warning import stand_alone, warned

NO_MODEL = "It needs a model, and none is connected."
PROTECTED = "Its words are protected."
IN_THE_WAY = "A paragraph could not be added, cut or moved without altering words that must stay."
NOT_PLANNED = "The model planned no change for it."
BREAKS = "The model's wording would have broken the markup."
WARNED = "Nobody was watching, and its change carried a warning."


@dataclass
class _Revision:
    draft: str
    #: Sorted and apart.
    protected: Sequence[Span]
    rubric: Rubric
    form: Form
    #: Words that no rewrite may alter, and edits that none may make, because of a rejection.
    held: Sequence[Span] = ()
    barred: Sequence[Edit] = ()
    changes: list[Change] = field(default_factory=list)
    #: Why a note came to nothing, in case nothing else carries it out.
    excuses: dict[str, str] = field(default_factory=dict)
    #: Notes that are not done even if some change does serve them.
    failed: dict[str, str] = field(default_factory=dict)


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
    """An exact edit may alter the words in `held`, and no model may."""
    revision = _Revision(draft, protected, rubric, rubric.form_for(format))
    revision.held, revision.barred = (
        held_words(rejected, approved),
        barred_fixes(rejected, approved),
    )
    _replace_exactly(revision, approved)
    revision.protected = merge([*protected, *held])
    comments = [note for note in approved if note.replacement is None]
    if chat is None:
        revision.failed |= dict.fromkeys((note.id for note in comments), NO_MODEL)
    elif comments:
        _ask_the_model(revision, comments, chat, brief, focus)
    changes = warned(draft, revision.changes, revision.form)
    changes = questioned(chat, draft, changes, approved, revision.form)
    if unattended:
        changes = _without_risks(revision, changes)
    done = {id for change in changes for id in change.notes}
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


def _ask_the_model(
    revision: _Revision, comments: list[Note], chat: Chat, brief: str, focus: Sequence[Span]
) -> None:
    draft, rubric, form = revision.draft, revision.rubric, revision.form
    general = [note for note in comments if note.span is None]
    steps = plan(chat, rubric, draft, general, focus, form) if general else []
    unplanned = SKIPPED if chat.work.skipping() else NOT_PLANNED
    revision.excuses |= {note.id: unplanned for note in general}
    pointed = [Request(form.widen(draft, n.span), n.comment, n) for n in comments if n.span]
    planned = [Request(s.paragraph, s.how, s.note) for s in steps if s.action == "rewrite"]
    # Code, link targets and tables are free to change only where a person's note points at them.
    markup = [
        span
        for request in (*pointed, *planned)
        for span in form.markup(draft, request.span)
        if not any(n.own and n.span and n.span.overlaps(span) for n in comments)
    ]
    exact = [change.edit for change in revision.changes]
    fixed = fixed_parts(draft, exact, [*revision.protected, *revision.held, *markup])
    passages = group([*pointed, *planned])
    inserts = [step for step in steps if step.action == "insert"]
    rewritten, composed = Rewriter(chat, rubric, draft, brief, fixed, form, revision.held).run(
        passages, inserts
    )
    for passage, result in zip(passages, rewritten, strict=True):
        if isinstance(result, str):
            book = revision.excuses if result == UNCHANGED else revision.failed
            book |= {request.note.id: result for request in passage.requests}
        else:
            _adopt(revision, result, passage)
    _lay_out(revision, steps, dict(zip(inserts, composed, strict=True)))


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
    """What a rewrite changed beyond its notes' own words is a change apart, where it can be."""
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


def _lay_out(revision: _Revision, steps: list[Step], composed: dict[Step, str]) -> None:
    draft, held = revision.draft, revision.protected
    for step in sorted(steps, key=lambda step: step.action != "insert"):
        result: list[Change] | None = revision.changes
        if step.action == "insert" and not composed[step]:
            revision.failed[step.note.id] = SKIPPED
        elif step.action == "insert":
            new = layout.inserted(draft, step, composed[step], revision.changes)
            around = draft[max(0, step.to - SURROUNDINGS) : step.to + SURROUNDINGS]
            new = new and new.but(warnings=doubts_of_new(composed[step], step.how, around))
            clear = new and not overlapping(held, new.edit.span)
            result = [*revision.changes, new] if new and clear else None
        elif step.action != "rewrite":
            arrange = layout.deleted if step.action == "delete" else layout.moved
            result = arrange(draft, step, revision.changes, held)
        if result is None or _newly_breaks(revision, result):
            revision.failed[step.note.id] = IN_THE_WAY
        else:
            revision.changes = result
