"""What a session starts from: a draft or a brief or, when imported, all its rounds."""

import re
from collections.abc import Container, Mapping, Sequence
from itertools import chain, count, islice
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, StringConstraints

from ..documents.plain import with_lf
from ..documents.reading import File, Imported, checked, read_draft
from ..editorial.asks import Asked
from ..editorial.decisions import Addition, Decision, approved_notes
from ..editorial.notes import Critique
from ..editorial.review import Reply, Review
from ..editorial.rounds import Memory, Origin, Round, Setup, Source
from ..editorial.values import Moment, now
from ..errors import InputError
from ..storage.sessions import Original
from ..text.chapters import chapters
from ..text.diff import edits
from ..text.forms import Form, format_named
from ..text.spans import Span, merge
from ..text.words import shorten, storable, unwrap

LONGEST_BRIEF = 20_000
LONGEST_TITLE = 200


_Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{12}$")]


class Provenance(BaseModel):
    """Where an exported session stood among its branches, and since when."""

    id: _Id
    family: _Id
    parent: _Id | None = None
    parent_round: int | None = Field(None, ge=1, lt=2**31)
    created: Moment
    updated: Moment


class Opening(NamedTuple):
    title: str
    setup: Setup
    rounds: Sequence[Round]
    original: Original | None = None
    sources: Sequence[Source] = ()
    review: Review = Review()
    replies: Sequence[Reply] = ()
    #: Who is behind each entry of the review, by its id.
    authors: Mapping[str, str] = {}
    was: Provenance | None = None
    #: The Word files that came back, by key.
    returns: Mapping[str, Original] = {}
    #: What was asked for at the last round's pause, if that is not yet decided.
    asked: Sequence[Asked] = ()


def imported_as(draft: str | File, format: str = "") -> Imported:
    """Read a draft. A person's choice of format goes before a text file's extension."""
    imported = read_draft(draft) if isinstance(draft, File) else Imported(checked(with_lf(draft)))
    if format and isinstance(draft, File) and draft.kind != "text":
        raise InputError(f"{draft.name} is not a text file, so its format cannot be chosen.")
    return imported._replace(format=format_named(format)) if format else imported


def opening(
    draft: str | File, setup: Setup, title: str, chosen: Sequence[int], format: str = ""
) -> Opening:
    """Make a new session's first round. `chosen` numbers the chapters to critique, from 1."""
    imported = imported_as(draft, format)
    form = Form(imported.format)
    suffix = draft.suffix if isinstance(draft, File) and draft.kind == "text" else ""
    text = imported.text if imported.text.strip() else ""
    if isinstance(draft, File) and not text:
        raise InputError(f"{draft.name} is empty: it holds no text to review.")
    if not text and not setup.brief:
        raise InputError("Give a draft to review, or a brief to write one from.")
    checked_brief(setup.brief)
    tracked, queries, replies = imported.colleagues or ((), (), ())
    memory = Memory(carried=queries, tracked=tracked, focus=_focus(text, chosen, form))
    return Opening(
        title=checked_title(title) if title.strip() else _title_for(draft, text, setup.brief, form),
        setup=setup.but(notices=imported.notices, format=imported.format, suffix=suffix),
        rounds=[Round(draft=text, memory=memory)],
        original=Original(*draft, imported.map) if isinstance(draft, File) else None,
        replies=replies,
    )


def compared(old: File, new: File, setup: Setup) -> Opening:
    """A finished session of two drafts, with no critique between them."""
    from ..revision.layout import change  # these are slow to import
    from ..revision.warning import warned

    first = opening(old, setup, f"{shorten(old.name, 90)} and {shorten(new.name, 90)}", ())
    before, after = first.rounds[0].draft, opening(new, setup, "", ()).rounds[0].draft
    whole = Addition(start=0, end=len(before), replacement=after, comment=f"As in {new.name}")
    decision = Decision(pause="", action="finish", add=(whole,)).signed(setup.author, at := now())
    [note] = approved_notes(before, Critique(), decision)
    changes = [change(before, edit, [note.id]) for edit in edits(before, after)]
    origin = Origin(
        changes=tuple(warned(before, changes, Form(first.setup.format))), approved=(note,), at=at
    )
    rounds = [
        Round(draft=before, origin=Origin(at=at), critique=Critique(at=at), decision=decision),
        Round(
            number=2,
            draft=after,
            origin=origin,
            memory=Memory(unread=(Span(0, len(after)),)),
            final=True,
        ),
    ]
    return first._replace(rounds=rounds, replies=())


def checked_brief(brief: str) -> str:
    if len(brief) > LONGEST_BRIEF:
        raise InputError(f"The brief is over the limit of {LONGEST_BRIEF:,} characters.")
    return storable(brief.strip())


def branch_title(title: str, round: int, taken: Container[str]) -> str:
    stem = re.sub(r" \(from round \d+(?:, branch \d+)?\)\Z", "", title)[: LONGEST_TITLE - 35]
    further = (f"{stem} (from round {round}, branch {n})" for n in count(2))
    return next(t for t in chain([f"{stem} (from round {round})"], further) if t not in taken)


def checked_title(title: str) -> str:
    if not title.strip() or len(title) > LONGEST_TITLE:
        raise InputError(f"A title needs between 1 and {LONGEST_TITLE} characters.")
    return storable(unwrap(title))


def _title_for(given: str | File, draft: str, brief: str, form: Form) -> str:
    """A heading near the start, or the brief of a piece yet to be written, or the first words."""
    if form.is_code and isinstance(given, File) and given.suffix:
        return shorten(given.name, 70)
    read = form.read(draft)
    found = list(islice((block for block in read.blocks if block.is_read), 5))
    found = [block for block in found[:2] if block.kind == "heading"] + found
    words = (read.shown(block.body)[:1000] for block in found)
    otherwise = brief[:1].upper() + brief[1:] or draft[:1000]
    return shorten(next(filter(str.strip, words), otherwise), 70) or "Untitled"


def _focus(text: str, chosen: Sequence[int], form: Form) -> tuple[Span, ...]:
    found = chapters(text, form) if chosen else []
    if any(not 1 <= number <= len(found) for number in chosen):
        listed = "; ".join(f"{n}: {chapter.title}" for n, chapter in enumerate(found, 1))
        raise InputError(f"The draft has no such chapter. It has {listed or 'no chapter headings'}")
    return tuple(merge(found[number - 1].span for number in chosen))
