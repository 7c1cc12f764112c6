"""A Word file that has come back, as the next round of the session that it went out from."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ..editorial.notes import Note
from ..editorial.returned import Arrival, Returned
from ..editorial.review import Reply
from ..editorial.rounds import Round
from ..editorial.threads import Thread
from ..editorial.tracked import Part, Tracked
from ..editorial.values import fingerprint
from ..errors import InputError
from ..text.diff import edits
from ..text.spans import Span
from ..text.splice import Edit, Splice
from . import word
from .answers import answers_in
from .arrivals import Drift, Made, near, new_marks, read_like, signatures, what_was_made
from .colleagues import NOBODY, Links, card, reformatted
from .reading import File, check_size, checked
from .writing import stamp_for

#: A file with no stamp is taken for a draft only if this share of the longer one is in both.
LEAST_ALIKE = 0.3


class Homecoming(NamedTuple):
    returned: Returned
    replies: Sequence[Reply]
    #: To store with the file.
    map: str


def key_of(file: File) -> str:
    return hashlib.sha256(file.data).hexdigest()[:12]


def come_back(
    file: File,
    history: Sequence[Round],
    threads: Mapping[str, Thread],
    exported: Callable[[Sequence[Round]], bytes],
) -> Homecoming:
    """Work out the cards, queries and replies that a returned file brings.

    `exported` writes the tracked export of the first so many rounds.
    """
    check_size(file)
    if not file.is_word:
        raise InputError(f"{file.name} is not a Word file. Save it as .docx, and use that.")
    last, key = history[-1], key_of(file)
    back = read_like(file.data, last.draft)
    checked(back.text)
    out = _sent(file.name, back, history)
    sent = read_like(exported([*history[: out.number - 1], out.but(decision=None)]), last.draft)
    drift, links = Drift(sent.text, back.text, last.draft), _relinked(out, sent, back)
    placeable, clashing = _sorted_out(what_was_made(sent, back), drift, sent.text)
    author = back.saved_by or NOBODY
    ordered = sorted(((e, n) for n, (_, es) in enumerate(placeable) for e in es), key=_place)
    splice = Splice(edit for edit, _ in ordered)
    draft = splice.apply(last.draft)
    parts: list[list[Part]] = [[] for _ in placeable]
    for (edit, n), (start, end) in zip(ordered, splice.placed, strict=True):
        before = edit.span.of(last.draft)
        parts[n].append(Part(start=start, end=end, before=before, after=edit.text))
    tracked = [
        _card(fingerprint(key, n), draft, parts[n], made, author)
        for n, (made, _) in enumerate(placeable)
    ]
    for change, (made, _) in zip(tracked, placeable, strict=True):
        links.changes[change.id] = [mark.position for mark in made.marks]
    moved = {id: t._replace(span=t.span and splice.stretch(t.span)) for id, t in threads.items()}
    reasons = [note for round in history for note in round.origin.approved]
    placed = Splice(edits(back.text, draft, readable=False)).stretch
    answers = answers_in(back.comments, moved, reasons, placed, draft, last.number + 1)
    links.comments.update(answers.keys)
    clashes = (
        _clash(fingerprint(key, "clash", n), made, sent.text, author).at(
            splice.stretch(drift.place(made.edits[0][0].span)), draft
        )
        for n, made in enumerate(clashing)
    )
    returned = Returned(
        name=file.name,
        file=key,
        sent=out.number,
        arrivals=tuple(Arrival(edit=edit, author=tracked[n].author) for edit, n in ordered),
        tracked=tuple(tracked),
        queries=(*answers.queries, *clashes),
    )
    return Homecoming(returned, answers.replies, links.added_to(back.map, text=back.text))


def _place(pair: tuple[Edit, int]) -> Span:
    return pair[0].span


def _sent(name: str, back: word.Manuscript, history: Sequence[Round]) -> Round:
    """Find the round that the file was exported from, by its stamp or else by likeness."""
    for round in history:
        if back.stamp == stamp_for(round):
            return round
    untracked = Splice(undo for change in back.changes for undo in change.undo).apply(back.text)
    drafts = {round.draft: round for round in reversed(history)}
    alike, _, round = max(
        (_likeness(draft, text), -round.number, round)
        for draft, round in drafts.items()
        for text in {back.text, untracked if round.number == 1 else back.text}
    )
    if alike < LEAST_ALIKE:
        raise InputError(
            f"{name} does not read like any draft of this session. Check that it is the right "
            "file, or start a new session with it."
        )
    return round


def _likeness(one: str, other: str) -> float:
    kept = len(one) - sum(edit.end - edit.start for edit in edits(one, other))
    return kept / max(len(one), len(other), 1)


def _sorted_out(
    made: Sequence[Made], drift: Drift, sent: str
) -> tuple[list[tuple[Made, list[Edit]]], list[Made]]:
    """Split their changes into those that fit the draft, with edits, and those that clash."""
    placeable, clashing = [], []
    for one in made:
        if all(drift.is_made(edit, came) for edit, came in one.edits):
            continue
        found = [placed for edit, _ in one.edits if (placed := drift.edit(edit))]
        if len(found) == len(one.edits):
            placeable.append((one, found))
        else:
            clashing.append(one)
    return placeable, clashing


def _card(id: str, draft: str, parts: Sequence[Part], made: Made, author: str) -> Tracked:
    change = card(id, draft, parts, made.marks)
    if made.formatting:
        change = change.but(kind="formatting", comment=reformatted(draft, parts))
    return change if made.marks else change.but(author=author, untracked=True)


def _clash(id: str, made: Made, sent: str, author: str) -> Note:
    """Make a query that quotes a clashing change in full, so that nothing of it is lost."""
    was, now = (" … ".join(side) for side in zip(*_sides(made, sent), strict=True))
    signed = _card(id, "", [Part(start=0, end=0, before=was, after=now)], made, author)
    if made.formatting:
        did = reformatted(sent, [edit for edit, _ in made.edits])
    elif was and now:
        did = f"Replaced “{was}” with “{now}”"
    else:
        did = f"Inserted “{now}”" if now else f"Deleted “{was}”"
    return Note(
        id=id,
        comment=f"{did} in Word, but those words have been changed here since.",
        author=signed.author,
        date=signed.at,
        category="comment",
        query=True,
    )


def _sides(made: Made, sent: str) -> Iterator[tuple[str, str]]:
    return ((edit.span.of(sent).strip(), edit.text.strip()) for edit, _ in made.edits)


def _relinked(out: Round, sent: word.Manuscript, back: word.Manuscript) -> Links:
    """Find in the returned file the changes that were undecided when it went out."""
    links, known = Links({}, {}), signatures(sent)
    if not out.memory.tracked:
        return links
    there = Splice(edits(out.draft, back.text, readable=False)).stretch
    waiting = [(there(part.span), change) for change in out.memory.tracked for part in change.parts]
    for change in back.changes:
        new = new_marks(change, known)
        span = change.undo[0].span
        cards = sorted(
            ((abs(at.start - span.start) + abs(at.end - span.end), n))
            for n, (at, _) in enumerate(waiting)
            if near(at).touches(span)
        )
        owner = None
        for mark in (mark for mark in change.marks if mark not in new):
            if mark.kind != "range":
                theirs = (waiting[n][1] for _, n in cards)
                owner = next((one for one in theirs if (mark.author or NOBODY) in one.author), None)
            if owner:
                links.changes.setdefault(owner.id, []).append(mark.position)
    return links
