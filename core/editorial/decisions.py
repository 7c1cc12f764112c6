"""A person's answer to one pause, and the notes that it approves."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, Self

from pydantic import model_validator

from ..errors import InputError
from ..text.spans import Span
from ..text.words import shorten
from ..text.working import WorkingText
from .asks import Asked, with_asked, wordings_by_note
from .making import made
from .notes import OVERALL, OVERRIDE, Critique, Note
from .placing import relocated
from .proposals import Proposal, Scope
from .recorded import Recorded, check_recorded, splice_of, working_text
from .returned import Returned
from .values import Offset, Text, Value, fingerprint

Action = Literal["revise", "finish"]
StopReason = Literal["passed", "no_changes", "limit", "budget"]
#: The id of a note that takes back a change: the round that the change led to, and its index.
RESTORE = re.compile(r"restore(\d{1,9})\.(\d{1,9})")


class Stretch(Value):
    start: Offset
    end: Offset
    #: It is placed in the working text, not in the draft.
    working: bool = False

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Wording(Value):
    """A person's version of a note. A new comment alone clears the note's replacement."""

    comment: Text | None = None
    replacement: Text | None = None
    start: Offset | None = None
    end: Offset | None = None
    #: It is placed in the working text, not in the draft.
    working: bool = False
    #: The words that the span is believed to hold; checked when given.
    quote: Text | None = None
    #: How much of the text a revision may change for the comment.
    scope: Scope | None = None
    #: Where in the draft its words are to be moved.
    to: Offset | None = None

    @model_validator(mode="after")
    def _both_ends(self) -> Self:
        if (self.start is None) != (self.end is None):
            raise ValueError("give both start and end, or neither")
        if self.to is not None and (self.replacement is not None or self.working):
            raise ValueError("a move has no replacement, and is placed in the draft")
        return self

    @property
    def span(self) -> Span | None:
        return None if self.start is None or self.end is None else Span(self.start, self.end)


class Addition(Wording):
    """A person's own note."""

    id: str = ""
    #: Typed straight into the draft.
    by_hand: bool = False
    #: The index of the change, among those that led to this draft, that it takes back.
    restores: Offset | None = None
    #: The number of the earlier draft that it is a step back to.
    back_to: Offset | None = None
    #: The notes behind the change that it takes back. Stet fills these in.
    rejects: tuple[Note, ...] = ()
    #: A comment for a person. It approves nothing, and is carried into the next round.
    query: bool = False
    #: The id of the wording, among those asked for on it, that it takes.
    proposal: str | None = None


class Decision(Value):
    pause: str
    action: Action
    accept: tuple[str, ...] = ()
    reject: tuple[str, ...] = ()
    #: Editing a note approves it, unless it is also rejected.
    edit: dict[str, Wording] = {}
    add: tuple[Addition, ...] = ()
    protect: tuple[Stretch, ...] = ()
    unprotect: tuple[Stretch, ...] = ()
    override: Text | None = None
    #: What later critiques are to read: empty for everything, None for the same as before.
    focus: tuple[Stretch, ...] | None = None
    by: Text = ""
    at: str = ""
    #: Who gave each verdict or wrote each note, by the note's id, where that was not `by`.
    authors: dict[str, Text] = {}
    #: Made by the unattended policy, which also says why it stopped.
    unattended: bool = False
    stop_reason: StopReason | None = None
    #: What a Word file brought back. Only Stet sets it.
    returned: Returned | None = None
    #: What was typed, moved or fixed in place, in the order of the text. These lead from the draft
    #: to the working text, and are made first, whatever else is decided.
    changes: tuple[Recorded, ...] = ()
    #: The rules' notes on typed words, placed in the working text, to accept or reject by id.
    found: tuple[Note, ...] = ()
    #: That of the desk's log when it was sent from there. Later typing is the next round's.
    version: Offset | None = None
    #: By note, the id of the wording that it is accepted with.
    take: dict[str, str] = {}
    #: Notes whose plans' steps stand for them, so that they do not go to the model.
    planned: tuple[str, ...] = ()
    #: What was asked for at the pause, and what came of it. Only Stet sets it.
    asked: tuple[Asked, ...] = ()

    @property
    def on_working_text(self) -> set[str]:
        """The ids of the notes that are placed there."""
        placed = {id: wording.working for id, wording in self.edit.items() if wording.span}
        placed |= {item.id: item.working for item in self.add if item.span}
        return {
            id for id, working in ({n.id: True for n in self.found} | placed).items() if working
        }

    @property
    def overrides(self) -> bool:
        return bool(self.override and self.override.strip())

    def author_of(self, id: str) -> str:
        return self.authors.get(id, self.by)

    def approvers(self, ids: Iterable[str]) -> list[str]:
        """Who approved those notes, each once."""
        return list(dict.fromkeys(map(self.author_of, ids)))

    def signed(self, by: str, at: str) -> "Decision":
        """Add who and when, an author for each change, and an id for each added note."""
        added = tuple(
            item.but(id=item.id or fingerprint(self.pause, index), rejects=())
            for index, item in enumerate(self.add)
        )
        changes = tuple(change.but(author=change.author or by) for change in self.changes)
        return self.but(by=by, at=at, add=added, changes=changes)


def approved_notes(draft: str, critique: Critique, decision: Decision) -> list[Note]:
    """Return what the revision must carry out. `InputError` if the decision cannot stand."""
    check_recorded(draft, decision.changes)
    working = working_text(draft, decision.changes)
    notes = _chosen(working, critique, decision)
    if strays := {c.note for c in decision.changes if c.note} - {note.id for note in notes}:
        raise InputError(f"A change carries out the note {min(strays)!r}, which is not accepted.")
    _check_overlaps(_to_do(working, notes, decision))
    back, typed = splice_of(decision.changes).invert(draft), decision.on_working_text
    by_hand = {note.id: note for run in made(draft, decision.changes) for note in run.by_hand}
    notes = [
        note.but(**back.stretch(note.span)._asdict()) if note.span and note.id in typed else note
        for note in notes
    ]
    return [*by_hand.values(), *notes]


def notes_to_do(working: WorkingText, critique: Critique, decision: Decision) -> list[Note]:
    """The approved notes that its changes do not carry out, placed in the working text."""
    return _to_do(working, _chosen(working, critique, decision), decision)


def typed_notes(working: WorkingText, critique: Critique, decision: Decision) -> dict[str, Note]:
    """Return, by id, every note that the decision itself places in the working text."""
    notes = [*decision.found, *added_notes(working.draft, decision)]
    notes += _chosen(working, critique, decision)
    placed = decision.on_working_text
    return {note.id: note for note in notes if note.id in placed}


def with_found(critique: Critique, decision: Decision) -> Critique:
    """Return the critique with every note that joined it at the pause."""
    critique = with_asked(critique, decision.asked)
    return critique.but(notes=(*critique.notes, *decision.found))


def added_notes(draft: str, decision: Decision) -> list[Note]:
    """A person's own notes and queries."""
    text = splice_of(decision.changes).apply(draft)
    return [
        added_note(item, text if item.working else draft, decision.author_of(item.id))
        for item in decision.add
    ]


def _chosen(working: WorkingText, critique: Critique, decision: Decision) -> list[Note]:
    from .colleagues import brought, taken_back  # which needs a round, which holds a decision

    draft, texts = working.draft, {False: working.draft, True: working.text}
    _check_ids(critique, decision)
    for stretch in decision.protect:
        _check_span(stretch.span, texts[stretch.working])
    for stretch in (*decision.unprotect, *(decision.focus or ())):
        _check_span(stretch.span, draft)
    if any(n.span is None or n.span.of(working.text) != n.quote for n in decision.found):
        raise InputError("A note on typed words does not quote the working text.")
    offered, in_place = (
        with_found(critique, decision).answerable,
        {c.note for c in decision.changes},
    )
    spared = in_place | {id for id, note in offered.items() if note.serves}
    accepted = [id for id in decision.accept if id in spared or not decision.overrides]
    if critique.sums_up is not None:
        accepted = [id for id in accepted if id != OVERALL]
    notes = [
        reworded(offered[id], wording, texts[bool(wording and wording.working)])
        for id in dict.fromkeys([*accepted, *decision.edit])
        if id in offered and id not in decision.reject
        if not (id == OVERALL and decision.overrides)
        for wording in [decision.edit.get(id)]
    ]
    notes += [note for note in added_notes(draft, decision) if not note.query]
    notes += taken_back(draft, critique.tracked, decision.reject)
    notes += brought(draft, decision.returned)
    if decision.overrides:
        text, author = decision.override or "", decision.author_of(OVERRIDE)
        notes.append(Note(id=OVERRIDE, comment=text, category=OVERRIDE, author=author, own=True))
    notes = [n for n in _with_wordings(notes, decision) if n.id not in decision.planned]
    for note in notes:
        check_note(note, decision.action)
    return [note.but(folded=None, query=False) for note in notes]


def _with_wordings(notes: Iterable[Note], decision: Decision) -> Iterator[Note]:
    """Give each note the wording that was chosen for it."""
    take = decision.take | {item.id: item.proposal for item in decision.add if item.proposal}
    wordings = wordings_by_note(decision.asked)
    for note in notes:
        if note.id in take:
            if (proposal := wordings.get(note.id, {}).get(take[note.id])) is None:
                raise InputError(f"Note {note.id} has no wording with the id {take[note.id]!r}.")
            note = note.but(proposal=proposal, replacement=None)
        yield note


def _to_do(working: WorkingText, notes: Iterable[Note], decision: Decision) -> list[Note]:
    in_place, typed = {change.note for change in decision.changes}, decision.on_working_text
    to_do = []
    for note in notes:
        if note.id not in in_place:
            as_it_is = note.id in typed or note.proposal or not decision.changes
            placed = note if as_it_is else relocated(working, note)
            if placed is None:
                raise InputError(f"A change took away the words of “{shorten(note.comment)}”.")
            to_do.append(placed)
    return to_do


def summed_up(critique: Critique, decision: Decision) -> Decision:
    """Accept the undecided notes that an accepted summary tells of, if that is all that it does."""
    unworded = OVERALL in decision.accept and OVERALL not in decision.edit
    if not unworded or decision.overrides or decision.version is not None:  # the desk has done it
        return decision
    offered, accept = critique.answerable, [*decision.accept]
    for id in critique.sums_up or ():
        note = offered.get(id)
        if note and not note.unplaced and id not in (*accept, *decision.edit, *decision.reject):
            chosen: list[Note | Addition] = [*decision.add]
            chosen += [offered[other] for other in (*accept, *decision.edit) if other in offered]
            taken = (other.span for other in chosen if other.replacement is not None)
            if not (note.edit and any(span and span.overlaps(note.edit.span) for span in taken)):
                accept.append(id)
    return decision.but(accept=tuple(accept))


def _check_ids(critique: Critique, decision: Decision) -> None:
    offered = with_found(critique, decision).answerable
    tracked = {change.id for change in critique.tracked}
    judged = (id for id in (*decision.accept, *decision.reject) if id not in tracked)
    for id in (*judged, *decision.edit, *decision.take):
        if id not in offered:
            raise InputError(f"This round has no note with the id {id!r}.")
    if both := set(decision.accept) & set(decision.reject):
        raise InputError(f"Note {min(both)} is both accepted and rejected.")
    ids = [*critique.answerable, *tracked, OVERRIDE, *(item.id for item in decision.add)]
    ids += [note.id for note in decision.found]
    if len(set(ids)) < len(ids):
        raise InputError("An added note has the id of another note.")


def _check_span(span: Span, draft: str) -> Span:
    if not span.start <= span.end <= len(draft):
        raise InputError(
            f"The span {span.start} to {span.end} is not in the draft, "
            f"which has {len(draft)} characters."
        )
    return span


def reworded(note: Note, wording: Wording | None, draft: str) -> Note:
    if wording is None:
        return note
    if wording.span:
        note = _placed(note, wording.span, wording.quote, draft)
    if wording.comment is not None:
        note = note.but(comment=wording.comment, replacement=None, proposal=None)
    if wording.replacement is not None:
        note = note.but(replacement=wording.replacement, proposal=None)
    return directed(note, wording, draft).but(own=True, alternatives=(), warnings=())


def directed(note: Note, wording: Wording, draft: str) -> Note:
    """Return the note with the scope, or as the move, that a person gave it."""
    note = note.but(scope=wording.scope or note.scope)
    if wording.to is None:
        return note
    span = note.span and note.span.strip(draft)
    if span is None or span.start == span.end:
        raise InputError("A move needs the words to move: give their start and end.")
    if wording.to > len(draft):
        raise InputError(f"A move cannot go to {wording.to}: the draft ends at {len(draft)}.")
    if span.start < wording.to < span.end:
        raise InputError("Words cannot be moved into themselves.")
    return note.but(proposal=Proposal.move(draft, span, wording.to), replacement=None)


def added_note(item: Addition, draft: str, author: str) -> Note:
    category, comment = "note", "Exact replacement" if item.replacement is not None else ""
    restores = item.restores is not None or item.rejects or RESTORE.fullmatch(item.id)
    if restores or item.back_to is not None:
        category, comment = "restore", "Restored the earlier wording"
    elif item.by_hand:
        category, comment = "edit", "Edited by hand"
    elif item.query:
        category = "query"
    elif item.to is not None:
        comment = "Moved"
    exact = item.replacement is not None or item.to is not None
    if item.query and (exact or not (item.comment or "").strip()):
        raise InputError("A query needs a comment, and cannot have a replacement.")
    note = Note(
        id=item.id,
        comment=item.comment or comment,
        replacement=item.replacement,
        category=category,
        author=author,
        own=True,
        query=item.query,
    )
    if item.span:
        note = _placed(note, item.span, item.quote, draft)
    elif item.quote:
        raise InputError(f"The draft does not say “{shorten(item.quote)}” at that place.")
    return directed(note, item, draft)


def _placed(note: Note, span: Span, quote: str | None, draft: str) -> Note:
    if quote not in (None, _check_span(span, draft).of(draft)):
        raise InputError(f"The draft does not say “{shorten(quote or '')}” at that place.")
    return note.at(span, draft)


def check_note(note: Note, action: Action) -> None:
    name = f"“{shorten(note.comment)}”"
    if note.unplaced:
        raise InputError(f"The note {name} has no place in the draft. Give it a span first.")
    if note.replacement is not None and note.span is None:
        raise InputError("A replacement needs a span: give its start and end.")
    if not note.is_exact and not note.comment.strip():
        raise InputError("A note needs a comment or a replacement.")
    if action == "finish" and not note.is_exact:
        raise InputError(
            f"The note {name} still needs the model, and you have not seen its wording. "
            "Revise first, or take the note back."
        )


def _check_overlaps(notes: list[Note]) -> None:
    exact = sorted(((n.edit.span, n.quote) for n in notes if n.edit), key=lambda pair: pair[0])
    for (first, one), (second, other) in pairwise(exact):
        if first.end > second.start:
            raise InputError(
                f"Two replacements overlap, on “{shorten(one)}” and “{shorten(other)}”. "
                "Keep one of them."
            )
