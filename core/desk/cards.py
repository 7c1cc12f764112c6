"""The margin's cards, and the marks that a review leaves on the page."""

from collections.abc import Container, Iterator, Mapping
from typing import Any, NamedTuple

from ..editorial.asks import ranks
from ..editorial.choices import Choice, chosen
from ..editorial.making import made
from ..editorial.margin import Margin, Standing
from ..editorial.notes import OVERALL, OVERRIDE, SELECTION, Note
from ..editorial.recorded import Recorded, recorded, splice_of
from ..editorial.tracked import Tracked
from ..editorial.values import fingerprint
from ..revision.scopes import is_moot, scope_of
from ..text.chapters import chapters
from ..text.forms import Form
from ..text.spans import Span
from ..text.working import WorkingText
from ..views.reading_text import as_read, note_as_read
from .answers import Unsent
from .colleagues import main_part
from .page import Forms, Offer
from .proposals import wordings
from .verdicts import made_by_choosing

MOOT = "The text has changed, and this note no longer applies."
STET = "Let it stand. Only your own edit can change these words."


class Mark(NamedTuple):
    """An item of a layer, in code points."""

    id: str
    span: Span | None
    fields: dict[str, Any]


def cards(
    margin: Margin, others: Mapping[str, str], form: Form, resolved: Container[str] = ()
) -> Iterator[Mark]:
    """Yield the margin's cards.

    `others` has who gave each verdict or wrote each note, if it was not the reader.
    """
    if not margin.round.final:
        for mark in _notes(margin, others, form):
            asked = (mark.fields["kind"], mark.fields["state"]) == ("query", "open")
            if not (asked and mark.id in resolved):
                yield mark
        yield from (_colleagues(margin, change, others, form) for change in margin.critique.tracked)
    for id, anchor in margin.protections.items():
        span, left = margin.log.working.find(anchor)
        note = Note(
            id=id,
            comment=STET,
            category="stet",
            own=True,
            quote=as_read(margin.log.working.text, span, form),
        )
        if left or span.start < span.end:
            yield Mark(
                id, span, {"kind": "stet", "state": "protected", "note": note, "by": others.get(id)}
            )
    for id, note in margin.review.late.items():
        yield Mark(
            id, None, {"kind": "late", "state": "open", "note": note_as_read(note, "", form)}
        )


def _notes(margin: Margin, others: Mapping[str, str], form: Form) -> Iterator[Mark]:
    review, given = margin.review, margin.critique.answerable
    choices = {choice.group: _forms(margin, choice) for choice in margin.critique.choices}
    rank = ranks(margin.asked)
    for id, (state, note, span, obstacle) in margin.standings.items():
        own, judged = id in review.added or note.serves == SELECTION, id in review.verdicts
        lapsed = id not in given and not (own or judged) and obstacle is not None
        if id == OVERALL or lapsed or not (own or id in margin.offered):
            continue
        if own and (group := made_by_choosing(margin, id)):
            note = note.but(group=group, category="consistency")
        text = margin.round.draft if id in margin.log.laid else margin.log.working.text
        if state == "open" and not obstacle and _is_moot(margin, note, form):
            state, obstacle = "edited", MOOT
        yield Mark(
            id,
            span,
            {
                "kind": "own" if own else "query" if margin.offered[id].note.query else "critic",
                "state": state,
                "note": note_as_read(note, text, form).but(start=None, end=None),
                "by": others.get(id),
                "reworded": not own and note.own and judged,
                "unplaced": note.unplaced,
                "obstacle": obstacle,
                "rivals": tuple(margin.rivals.get(id, ())),
                "choice": choices.get(note.group or ""),
                "proposals": wordings(margin, id, form),
                "scope": None if note.is_exact else scope_of(note),
                "rank": rank.get(id),
            },
        )


def _is_moot(margin: Margin, note: Note, form: Form) -> bool:
    proposal = note.proposal and margin.place(note.proposal)[0]
    return is_moot(margin.log.working.text, note.but(proposal=proposal) if proposal else note, form)


def _forms(margin: Margin, choice: Choice) -> Forms:
    def is_taken(option: int) -> bool:
        taken = chosen(choice, option, margin.critique.notes)
        fixes = {id: one.note.replacement for id, one in margin.wanted.items()}
        added = any(id.startswith(f"{choice.group}.{option}.") for id in margin.review.added)
        return added or (
            not option and bool(taken.accept) and taken.accept.items() <= fixes.items()
        )

    return Forms(
        topic=choice.topic,
        options=tuple(
            Offer(label=o.label, count=o.count, keepable=bool(o.rules)) for o in choice.options
        ),
        chosen=next(filter(is_taken, reversed(range(len(choice.options)))), None),
    )


def _colleagues(margin: Margin, change: Tracked, others: Mapping[str, str], form: Form) -> Mark:
    given, part = margin.review.verdicts.get(change.id), main_part(change)
    index = change.parts.index(part)
    undone: Standing | None = margin.standings.get(f"{change.id}.{index}" if index else change.id)
    note = Note(
        id=change.id,
        comment=f"{change.comment} (not tracked)" if change.untracked else change.comment,
        quote=as_read(margin.round.draft, part.span, form, part.before),
        replacement=as_read(margin.round.draft, part.span, form, part.after),
        category=change.kind,
        author=change.author,
        date=change.at,
    )
    state = "edited" if undone and undone.obstacle else given.verdict if given else "open"
    span = undone.span if undone else margin.log.working.find((part.span,)).span
    return Mark(
        change.id,
        span,
        {"kind": "tracked", "state": state, "note": note, "by": others.get(change.id)},
    )


def changes_by_id(working: WorkingText) -> dict[str, tuple[Recorded, Span]]:
    """Each with where its words stand."""
    changes, found = recorded(working), {}
    for change, span in zip(changes, splice_of(changes).placed, strict=True):
        id = fingerprint(*change.edit, change.author, change.note, change.move, change.source)
        while id in found:
            id = fingerprint(id)
        found[id] = change, span
    return found


def tracked(working: WorkingText, form: Form) -> Iterator[Mark]:
    for id, (change, span) in changes_by_id(working).items():
        gone = Span(*change.source) if change.source and not change.text else change.edit.span
        only_moved = not (change.is_typed or change.note)
        fields = {
            "before": as_read(working.draft, gone, form),
            "author": change.author,
            "note": change.note,
        }
        yield Mark(id, span, fields | {"move": change.move if only_moved else None})


def pointers(margin: Margin) -> Iterator[Mark]:
    """A claim whose words have been edited is no longer the one that was checked."""
    working = margin.log.working
    quoted: list[tuple[str | None, int, Span]] = [
        (None, index, claim.span) for index, claim in enumerate(margin.critique.claims)
    ]
    quoted += [
        (note.id, index, Span(evidence.start, evidence.end))
        for note in (*margin.critique.notes, *margin.critique.repeats)
        for index, evidence in enumerate(note.evidence)
        if evidence.start is not None and evidence.end is not None
    ]
    for card, index, span in quoted:
        found, left = working.find((span,))
        if found.of(working.text) == span.of(working.draft) or (card and left):
            yield Mark(f"{card or 'claim'}.{index}", found, {"card": card, "index": index})
    for change in () if margin.round.final else margin.critique.tracked:
        for index, part in enumerate(change.parts):
            if part is not main_part(change):
                fields = {"card": change.id, "index": index}
                yield Mark(f"{change.id}.{index}", working.find((part.span,)).span, fields)


def unsent(margin: Margin, others: Mapping[str, str], form: Form) -> Unsent:
    review, overall = margin.review, margin.standings[OVERALL]
    given = review.verdicts.get(OVERALL)
    wording = given.wording.comment if given and given.wording else None
    approved = [
        s.note
        for s in margin.standings.values()
        if s.state == "accepted" and not (s.note.query and s.note.id in review.added)
    ]
    if margin.critique.sums_up is not None and wording is None:
        approved = [note for note in approved if note.id != OVERALL]
    approved = [note for note in approved if note.id not in margin.planned]
    overrides = bool(review.override) and OVERRIDE not in margin.planned
    focus = [s.span for s in review.focus["spans"]] if review.focus else margin.round.memory.focus
    found = chapters(margin.round.draft, form) if focus else []
    changes = recorded(margin.log.working)
    by_hand = {note.id for run in made(margin.round.draft, changes) for note in run.by_hand}
    return Unsent.model_validate(
        {
            "overall": overall.state,
            "wording": wording,
            "overallBy": others.get(OVERALL),
            "override": review.override.get("text"),
            "overrideBy": others.get(OVERRIDE),
            "focus": [n for n, one in enumerate(found) if any(map(one.span.overlaps, focus))],
            "approved": len(approved) + len(by_hand) + overrides,
            "forModel": sum(not note.is_exact for note in approved) + overrides,
            "planned": margin.planned,
        }
    )
