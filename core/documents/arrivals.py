"""What someone changed in a Word file that came back, as edits of the draft that we have now."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..text.diff import edits
from ..text.pairing import pair_paragraphs
from ..text.spans import Span, hull, overlapping
from ..text.splice import Edit, Splice
from . import word
from .word.tracking import DEFAULT_AUTHOR

_DEFINITION = re.compile(r"^\[\^([^\]\s]+)\]: (.*)", re.M)
_ITEM_NUMBER = re.compile(r"^ *\d+\.(?= )", re.M)
_LINE = re.compile(r".+")
#: Characters by which two diffs may disagree on where the same edit is.
SLACK = 2


class Made(NamedTuple):
    """One change that someone made in the returned file."""

    #: Of the text that went out, each with where its words are in the text that came back.
    edits: list[tuple[Edit, Span]]
    #: Its tracked elements. With none, Track Changes was off.
    marks: list[word.Mark]
    #: It changes no words, only emphasis, links or the kind of a paragraph.
    formatting: bool = False


def read_like(data: bytes, draft: str) -> word.Manuscript:
    """Read a file with its notes labelled as in `draft`, so that a new one renumbers none."""
    read = word.read(data)
    theirs, ours = (_DEFINITION.findall(text) for text in (read.text, draft))
    stayed, moved = pair_paragraphs(*([text for _, text in side] for side in (theirs, ours)))
    same = {theirs[i][0]: ours[j][0] for i, j in (*stayed, *moved)}
    if len(theirs) == len(ours):  # one that was rewritten is still in its place
        left = [label for label, _ in ours if label not in same.values()]
        same |= zip((label for label, _ in theirs if label not in same), left, strict=False)
    if len(same) == len(theirs) and all(was == now for was, now in same.items()):
        return read
    labels = {name: same[label] for name, label in read.labels.items() if label in same}
    taken = {f"taken {label}": label for label, _ in ours if label not in labels.values()}
    return word.read(data, labels | taken)


def signatures(sent: word.Manuscript) -> set[tuple[str, str]]:
    return {_signature(mark) for change in sent.changes for mark in change.marks}


def _signature(mark: word.Mark) -> tuple[str, str]:
    """Return a mark's author and its time to the minute, which is all that Word keeps."""
    return mark.author, mark.date[:16]


def new_marks(change: word.Change, known: set[tuple[str, str]]) -> list[word.Mark]:
    """Return the marks of a change that were not in the file when it went out."""
    new = [
        mark
        for mark in change.marks
        if mark.kind != "range" and mark.author != DEFAULT_AUTHOR and _signature(mark) not in known
    ]
    return new and [*new, *(mark for mark in change.marks if mark.kind == "range")]


def what_was_made(sent: word.Manuscript, back: word.Manuscript) -> list[Made]:
    """List what was done to the file: its new tracked changes, and by a diff the rest."""
    known = signatures(sent)
    marks = [new_marks(change, known) for change in back.changes]
    undos = sorted(
        ((undo, n) for n, change in enumerate(back.changes) if marks[n] for undo in change.undo),
        key=lambda pair: pair[0].span,
    )
    undone = Splice(undo for undo, _ in undos)
    between = undone.apply(back.text)
    untracked = Splice(edits(sent.text, between))
    steps = [
        *(_Step(at, undo.span, n) for at, (undo, n) in zip(undone.placed, undos, strict=True)),
        *(_Step(at, e.span, None) for at, e in zip(untracked.placed, untracked.edits, strict=True)),
    ]
    made: list[Made] = []
    by_change: dict[int, Made] = {}
    numbers = [Span(*found.span()) for found in _ITEM_NUMBER.finditer(sent.text)]
    formatted: dict[int, Made] = {}
    for out, came, causes, diffed in _composed(steps):
        edit = Edit(*out, came.of(back.text))
        renumbered = any(numbers[n].covers(out) for n in overlapping(numbers, out))
        if not causes and renumbered and edit.text.rstrip(".").isdecimal():
            continue
        if diffed and edit.text == out.of(sent.text):  # one that went out, under another name now
            continue
        if not causes and _only_signs(sent, out, back, came):
            # One for each paragraph, so that the two signs of a pair are decided together.
            paragraph = sent.text.rfind("\n\n", 0, out.start)
            formatted.setdefault(paragraph, Made([], [], True)).edits.append((edit, came))
            continue
        one = next((by_change[n] for n in causes if n in by_change), None)
        if one is None:
            made.append(one := Made([], []))
        one.edits.append((edit, came))
        for n in causes:
            if by_change.setdefault(n, one) is one and marks[n][0] not in one.marks:
                one.marks.extend(marks[n])
    return sorted([*_with_moves(made, sent.text), *formatted.values()], key=lambda m: m.edits[0])


def _only_signs(sent: word.Manuscript, out: Span, back: word.Manuscript, came: Span) -> bool:
    was, now = out.of(sent.text), came.of(back.text)
    if was.split() == now.split() or "[^" in was + now:
        return False
    return _letters(sent, out).split() == _letters(back, came).split()


def _letters(read: word.Manuscript, span: Span) -> str:
    pieces = (read.letters[index] for index in overlapping(read.letters, span))
    return "".join(read.text[max(a, span.start) : min(b, span.end)] for a, b in pieces)


class _Step(NamedTuple):
    """An edit on one side of the text that has their untracked changes and no others."""

    at: Span
    #: In the text that came back if it has a tracked `change`, and otherwise in the one sent.
    other: Span
    change: int | None


def _composed(steps: Sequence[_Step]) -> Iterator[tuple[Span, Span, list[int], bool]]:
    """Join the steps wherever an untracked one touches another.

    Yields the span that went out, what came back for it, the tracked changes in that, and
    whether anything in it was untracked.
    """
    clusters: list[list[_Step]] = []
    reach = {True: -1, False: -1}
    for step in sorted(steps, key=lambda step: step.at):
        tracked = step.change is not None
        if step.at.start > reach[not tracked]:
            clusters.append([])
        clusters[-1].append(step)
        reach[tracked] = max(reach[tracked], step.at.end)
    growth = {True: 0, False: 0}
    for cluster in clusters:
        whole, before = hull(step.at for step in cluster), dict(growth)
        for at, other, change in cluster:
            growth[change is not None] += (other.end - other.start) - (at.end - at.start)
        out, came = (Span(whole.start + before[k], whole.end + growth[k]) for k in (False, True))
        causes = [step.change for step in cluster if step.change is not None]
        yield out, came, causes, len(causes) < len(cluster)


def _with_moves(made: list[Made], sent: str) -> list[Made]:
    """Join an untracked cut and the paste of the same words into one change."""
    plain = [(one, one.edits[0][0]) for one in made if not one.marks]
    cuts = {edit.span.of(sent).strip(): one for one, edit in plain if not edit.text.strip()}
    pasted = set()
    for one, edit in plain:
        if edit.start == edit.end and " " in (words := edit.text.strip()) and words in cuts:
            cut = cuts.pop(words)
            cut.edits[:] = sorted([*cut.edits, *one.edits])
            pasted.add(id(one))
    return [one for one in made if id(one) not in pasted]


class Drift:
    """Maps the text that went out to our draft, which may have moved on, or be spelt otherwise."""

    def __init__(self, sent: str, back: str, draft: str) -> None:
        self._sent = sent
        self._splice = Splice(edits(sent, draft, readable=False))
        self._left = Splice(edits(back, draft, readable=False) if self._splice.edits else ())
        ours, theirs = ([Span(*p.span()) for p in _LINE.finditer(text)] for text in (draft, sent))
        _, moved = pair_paragraphs([p.of(sent) for p in theirs], [p.of(draft) for p in ours])
        #: For each paragraph that was moved here: where it was, its edits, and how far it went.
        self._moved = [
            (was, Splice(edit.shift(was.start) for edit in inside), now.start - was.start)
            for was, now in ((theirs[i], ours[j]) for i, j in moved)
            for inside in [edits(was.of(sent), now.of(draft), readable=False)]
        ]

    def _route(self, span: Span) -> tuple[Splice, int]:
        inside = ((splice, by) for was, splice, by in self._moved if was.covers(span))
        return next(inside, (self._splice, 0))

    def is_made(self, edit: Edit, came: Span) -> bool:
        """Say whether the draft has their edit already."""
        splice, _ = self._route(edit.span)
        if splice is not self._splice:
            return edit in splice.edits
        return bool(splice.hits(near(edit.span))) and not self._left.hits(near(came))

    def place(self, span: Span) -> Span:
        splice, by = self._route(span)
        return splice.stretch(span).shift(by)

    def edit(self, edit: Edit) -> Edit | None:
        """Return their edit in our draft, or None if we did more to its words than rewrap them."""
        splice, _ = self._route(edit.span)
        wide = Span(edit.start - 1, edit.end + 1) if edit.start == edit.end else edit.span
        ours = (splice.edits[index] for index in splice.hits(wide))
        touching = (e for e in ours if e.span.overlaps(edit.span) or e.span == edit.span)
        if any((e.text + e.span.of(self._sent)).strip() for e in touching):
            return None
        return Edit(*self.place(edit.span), edit.text)


def near(span: Span) -> Span:
    return Span(span.start - SLACK, span.end + SLACK)
