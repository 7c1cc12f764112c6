"""Recorded changes as a reader would count them: whole words, and a move as two halves."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from ..text.spans import Span
from ..text.splice import Edit
from ..text.words import count_words
from .notes import Note
from .recorded import Recorded

BY_HAND = ("edit", "move")


class Made(NamedTuple):
    edit: Edit
    #: The ids of the accepted notes in it.
    fixes: tuple[str, ...]
    #: A note for each person who typed in it, and one for its move.
    by_hand: tuple[Note, ...]
    move: int | None


@dataclass
class _Run:
    start: int
    end: int
    text: str
    changes: list[Recorded]

    @property
    def move(self) -> int | None:
        return next((change.move for change in self.changes if change.move is not None), None)


def made(draft: str, changes: Sequence[Recorded]) -> list[Made]:
    runs: list[_Run] = []
    arrived = {change.move for change in changes if change.text}
    worded = {change.note for change in changes if change.text}
    cut_away = [c for c in changes if c.source and c.note and c.note not in worded]
    for change in changes:
        if change.move not in arrived:  # what was moved and then cut was simply cut
            note = change.note or _cut_whole_by(change, cut_away)
            change = change.but(move=None, source=None, note=note)
        if runs and _belong_together(draft, last := runs[-1], change):
            last.text += draft[last.end : change.start] + change.text
            last.end = change.end
            last.changes.append(change)
        else:
            runs.append(_Run(*change.edit, [change]))
    floor = 0
    for run, following in zip_longest(runs, runs[1:]):
        if run.move is None and any(change.is_typed for change in run.changes):
            _widen(draft, run, Span(floor, following.start if following else len(draft)))
        floor = run.end
    runs = [run for run in runs if run.text != draft[run.start : run.end]]
    moves = {
        run.move: _move_note(draft, run)
        for run in reversed(runs)
        if run.move is not None and run.start < run.end
        if not any(change.note for change in run.changes if change.move is not None)
    }
    return [
        Made(
            Edit(run.start, run.end, run.text),
            _fixes(run, cut_away),
            (*([moves[run.move]] if run.move in moves else ()), *_typed_notes(draft, run, index)),
            run.move,
        )
        for index, run in enumerate(runs)
    ]


def _cut_whole_by(left: Recorded, cut_away: Sequence[Recorded]) -> str | None:
    """Return the note that cut all the words which were moved from here, if one did."""
    whole = (c.note for c in cut_away if c.source and c.source == left.edit.span)
    return next(whole, None)


def _fixes(run: _Run, cut_away: Sequence[Recorded]) -> tuple[str, ...]:
    """Return the notes in a run, with those that cut its words after they were moved elsewhere."""
    elsewhere = (
        c for c in cut_away if c.source and Span(run.start, run.end).covers(Span(*c.source))
    )
    return tuple(dict.fromkeys(c.note for c in (*run.changes, *elsewhere) if c.note))


def _belong_together(draft: str, run: _Run, change: Recorded) -> bool:
    last, between = run.changes[-1], draft[run.end : change.start]
    if run.move is not None or change.move is not None:
        same_half = not (run.text or change.text) or run.start == change.end
        spacing = _is_spacing(draft, change) or all(_is_spacing(draft, c) for c in run.changes)
        return not between and same_half and (run.move == change.move or spacing)
    if not between and last.note == change.note and (change.note or last.author == change.author):
        return True
    ends = (run.text[-1:], draft[run.start : run.end][-1:])
    starts = (change.text[:1], change.edit.span.of(draft)[:1])
    in_one_word = (
        all(map(_is_letter, between))
        and any(map(_is_letter, ends))
        and any(map(_is_letter, starts))
    )
    return in_one_word and (last.is_typed or change.is_typed)


def _is_spacing(draft: str, change: Recorded) -> bool:
    """Whether a change is only of white space, as around a paragraph that was moved."""
    words = change.text + change.edit.span.of(draft)
    return change.move is None and not words.strip()


def _is_letter(character: str) -> bool:
    """Whether it is a letter of a script that puts spaces between words."""
    return character.isalnum() and count_words(character * 2) == 1


def _widen(draft: str, run: _Run, room: Span) -> None:
    start, end = run.start, run.end
    left, right = draft[max(0, start - 1) : start], draft[end : end + 1]
    sides = (draft[start:end], run.text)
    if any(_is_letter((side + right)[:1]) for side in sides):
        while start > room.start and _is_letter(draft[start - 1]):
            start -= 1
    if any(_is_letter((left + side)[-1:]) for side in sides):
        while end < room.end and _is_letter(draft[end]):
            end += 1
    run.text = draft[start : run.start] + run.text + draft[run.end : end]
    run.start, run.end = start, end


def _move_note(draft: str, run: _Run) -> Note:
    author = next(change.author for change in run.changes if change.move is not None)
    note = Note(
        id=f"move.{run.move}", comment="Moved by hand", category="move", author=author, own=True
    )
    return note.at(Span(run.start, run.end).strip(draft), draft)


def _typed_notes(draft: str, run: _Run, index: int) -> list[Note]:
    typed = (
        c
        for c in run.changes
        if c.is_typed and not (run.move is not None and _is_spacing(draft, c))
    )
    return [
        Note(
            id=f"edit.{index}.{rank}",
            comment="Edited by hand",
            replacement=run.text,
            category="edit",
            author=author,
            own=True,
        ).at(Span(run.start, run.end), draft)
        for rank, author in enumerate(dict.fromkeys(change.author for change in typed))
    ]
