"""A note's wording, for a person to see before approving it."""

from collections.abc import Iterator, Sequence

from ..editorial.guards import losses, warnings
from ..editorial.notes import FIT, Note
from ..editorial.proposals import Proposal, Proposed, proposal
from ..editorial.rounds import Change
from ..errors import InputError
from ..models.chat import Chat
from ..text.spans import hull, overlapping
from ..text.splice import Edit, Splice
from .arranging import is_in_place
from .manuscript import Manuscript
from .revise import PROTECTED, carry_out
from .rewriting import Take
from .scopes import needs_a_plan, ordered, reach

REWORD = "Say it another way, with the same meaning."
SHORTEN = "Make it shorter."
NO_OTHER = "The model found no other wording."
#: Attempts that may come to nothing new, beyond those that were asked for.
SPARE_TAKES = 2


class NoWordingError(InputError):
    """A note has no wording to show. The message says why."""


def wordings(
    manuscript: Manuscript,
    note: Note,
    chat: Chat | None,
    count: int = 1,
    unlike: Sequence[Proposal] = (),
) -> list[Proposal]:
    """Return from one to `count` proposals that carry out a note, none of them one of `unlike`."""
    text = manuscript.text
    if note.unplaced:
        raise NoWordingError("This note has no place in the text. Give it one first.")
    given = _without_a_model(manuscript, note)
    is_order = note.replacement is None and ordered(text, note, manuscript.form)
    if given and (is_order or (count == 1 and not unlike)):
        return [given]
    seen = [*unlike, *([given] if given else [])]
    asked = SHORTEN if note.serves == FIT else note.comment.strip() or REWORD
    note = note.but(comment=asked, replacement=None, proposal=None)
    found: list[Proposal] = []
    # A plan is made once, so only its rewrites could differ: too dear for a second opinion.
    for attempt in range(
        1 if needs_a_plan(note) else count + (SPARE_TAKES if count > 1 or seen else 0)
    ):
        said = tuple(dict.fromkeys(_as_read(manuscript, note, other) for other in seen))
        origin = carry_out(manuscript, [note], chat, take=Take(len(unlike) + attempt, said))
        if origin.changes and note.id not in origin.not_done:
            new = proposed(manuscript, origin.changes)
            if _as_read(manuscript, note, new) not in said:
                found.append(new)
                seen.append(new)
        if len(found) == count or chat is None or chat.work.skipping():
            break
    if not found:
        raise NoWordingError(NO_OTHER if seen and chat else origin.not_done.get(note.id, NO_OTHER))
    return found


def _without_a_model(manuscript: Manuscript, note: Note) -> Proposal | None:
    """Return the wording that a note has already, or the cut or move that its comment orders."""
    text, form = manuscript.text, manuscript.form
    if note.proposal and all(edit.span.of(text) == edit.quote for edit in note.proposal.edits):
        return note.proposal
    if note.edit:
        return proposal(text, [note.edit], form, warnings(text, note.edit, form))
    if (order := ordered(text, note, form)) is None:
        return None
    if order.kind == "cut" and overlapping(manuscript.protected, order.span):
        raise NoWordingError(PROTECTED)
    if order.kind == "move" and is_in_place(text, order, form):
        raise NoWordingError("It is already there.")
    return proposal(
        text, [order], form, losses(text, order.edit, form) if order.kind == "cut" else ()
    )


def _as_read(manuscript: Manuscript, note: Note, one: Proposal) -> str:
    """Return the note's sentences as a proposal would leave them."""
    text, form = manuscript.text, manuscript.form
    edits = [edit.edit for edit in one.edits]
    span = hull([form.widen(text, reach(text, note, form)), *(edit.span for edit in edits)])
    return Splice(edit.shift(-span.start) for edit in edits).apply(span.of(text))


def proposed(
    manuscript: Manuscript, changes: Sequence[Change], cuts: Sequence[Proposed] = ()
) -> Proposal:
    """Return a revision's changes, and any further cuts, as one proposal.

    Its facts are judged as a whole, so that a name which a merge only moves is no warning.
    """
    text, form = manuscript.text, manuscript.form
    edits = [*_edits(manuscript, changes), *cuts]
    doubts = [w for c in changes for w in c.warnings if w not in warnings(text, c.edit, form)]
    if altering := [edit.edit for edit in edits if edit.kind != "move"]:
        span = hull(edit.span for edit in altering)
        whole = Edit(*span, Splice(e.shift(-span.start) for e in altering).apply(span.of(text)))
        doubts = [*warnings(text, whole, form), *doubts]
    return proposal(text, edits, form, doubts)


def _edits(manuscript: Manuscript, changes: Sequence[Change]) -> Iterator[Proposed]:
    """A cut or a move names only its words, and leaves the white space for when it is made."""
    text = manuscript.text
    left = {c.move: c for c in changes if c.move is not None and c.before}
    moves = {
        c.move: c
        for c in changes
        if c.move in left and c.after.strip() == left[c.move].before.strip()
    }
    for change in changes:
        words = change.edit.span.strip(text)
        if change.move in moves:
            if change.before:
                yield Proposed.move(text, words, moves[change.move].start)
        elif (
            not change.after and words.of(text) and words.covers(manuscript.form.widen(text, words))
        ):
            yield Proposed.of(text, Edit(*words, ""))
        else:
            yield Proposed.of(text, change.edit)
