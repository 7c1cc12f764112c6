"""A diff as rows of aligned paragraphs."""

from dataclasses import dataclass, field

from ..text.diff import Op, diff
from ..text.forms import Form
from ..text.spans import Span
from ..text.words import PARAGRAPH_BREAK


@dataclass
class Row:
    old: Span
    new: Span
    ops: list[Op] = field(default_factory=list)

    @property
    def changed(self) -> bool:
        return any(op.kind != "equal" for op in self.ops)

    def grow(self, op: Op, *, shown: bool = True) -> None:
        size = len(op.text)
        self.old = Span(self.old.start, self.old.end + size * (op.kind != "insert"))
        self.new = Span(self.new.start, self.new.end + size * (op.kind != "delete"))
        if size and shown:
            self.ops.append(op)


def rows(old: str, new: str, form: Form) -> list[Row]:
    ops = diff(form.flow(old), form.flow(new))
    found = [Row(Span(0, 0), Span(0, 0))]
    for index, op in enumerate(ops):
        at = 0
        for match in PARAGRAPH_BREAK.finditer(op.text):
            row = found[-1]
            row.grow(op._replace(text=op.text[at : match.start()]))
            ends = op.kind == "equal" or _stands_alone(row, ops, index)
            row.grow(op._replace(text=match[0]), shown=not ends)
            if ends:
                found.append(Row(Span(row.old.end, row.old.end), Span(row.new.end, row.new.end)))
            at = match.end()
        found[-1].grow(op._replace(text=op.text[at:]))
    return [row for row in found if row.changed or any(op.text.strip() for op in row.ops)]


def _stands_alone(row: Row, ops: list[Op], index: int) -> bool:
    """Whether a break in added or cut text ends a whole paragraph that has no counterpart."""
    kind = ops[index].kind
    after = next((op for op in ops[index + 1 : index + 50] if op.kind != kind), None)
    if row.ops and all(op.kind == kind for op in row.ops):
        return after is None or after.kind == "equal"
    follows_paragraph = all(op.kind == "equal" for op in row.ops[-1:]) and bool(row.ops)
    last = after is None or (after.kind == "equal" and after.text.startswith("\n"))
    return follows_paragraph and last and not _only_space(ops, index)


def _only_space(ops: list[Op], index: int) -> bool:
    following = ops[index + 1 : index + 2]
    return not ops[index].text.strip() and not any(op.kind == ops[index].kind for op in following)
