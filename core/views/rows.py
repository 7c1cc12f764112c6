"""A diff as rows of aligned paragraphs."""

from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from typing import get_args

from ..text.diff import Kind, Op, diff
from ..text.forms import Form
from ..text.spans import Span
from ..text.words import PARAGRAPH_BREAK


@dataclass
class Row:
    old: Span
    new: Span
    ops: list[Op] = field(default_factory=list)
    #: Where each op's text is: an insertion's in the new draft, any other's in the old.
    places: list[Span] = field(default_factory=list)

    @property
    def changed(self) -> bool:
        return any(op.kind != "equal" for op in self.ops)

    def grow(self, op: Op, *, shown: bool = True) -> None:
        size = len(op.text)
        self.old = Span(self.old.start, self.old.end + (0 if op.kind == "insert" else size))
        self.new = Span(self.new.start, self.new.end + (0 if op.kind == "delete" else size))
        if size and shown:
            end = (self.new if op.kind == "insert" else self.old).end
            self.ops.append(op)
            self.places.append(Span(end - size, end))


def rows(old: str, new: str, form: Form) -> list[Row]:
    ops = diff(form.flow(old), form.flow(new))
    runs = [list(run) for _, run in groupby(ops, lambda op: op.kind == "equal")]
    found = [Row(Span(0, 0), Span(0, 0))]
    for run, following in zip_longest(runs, runs[1:]):
        sides = [_paragraphs([op for op in run if op.kind == kind]) for kind in get_args(Kind)]
        breaks = sum(len(side) - 1 for side in sides)
        goes_on = following and not following[0].text.startswith("\n")
        if run[0].kind != "equal" and breaks == 1 and found[-1].ops and goes_on:
            for op in run:  # one break in mid-paragraph: a split or a join, best seen in place
                found[-1].grow(op)
            continue
        for level in zip_longest(*(side[:-1] for side in sides), fillvalue=[]):
            row = found[-1]
            for paragraph in level:
                for op in paragraph:
                    row.grow(op, shown=op is not paragraph[-1])
            found.append(Row(Span(row.old.end, row.old.end), Span(row.new.end, row.new.end)))
        for op in (op for side in sides for op in side[-1]):
            found[-1].grow(op)
    return [row for row in found if row.changed or any(op.text.strip() for op in row.ops)]


def _paragraphs(ops: list[Op]) -> list[list[Op]]:
    """Each but the last ends with its break."""
    paragraphs: list[list[Op]] = [[]]
    for op in ops:
        at = 0
        for match in PARAGRAPH_BREAK.finditer(op.text):
            paragraphs[-1] += [
                op._replace(text=op.text[at : match.start()]),
                op._replace(text=match[0]),
            ]
            paragraphs.append([])
            at = match.end()
        paragraphs[-1].append(op._replace(text=op.text[at:]))
    return paragraphs
