"""Revising a sequence of paragraphs and tables: the body, a table cell or a note."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import deepcopy
from itertools import pairwise, takewhile

from ...text.spans import Span
from .align import Step, Unit, align
from .compose import Composer, Models, commonest
from .moves import Moves
from .ooxml import (
    OBJECTS,
    Element,
    P,
    Site,
    find,
    holds,
    make,
    next_block,
    outermost,
    parent,
    properties,
    put,
    tag,
    tags,
)
from .outline import Block, Look, Paragraph, Row, Series, Shape, Table, paragraphs
from .passage import Passage
from .runs import is_anchor, is_blank, runs_in
from .source_map import Place, Places
from .tables import cell_elements, fits, keep_apart, row_pattern
from .tracking import Signature, Tracker

#: A paragraph that holds one of these is not copied elsewhere, and not merged away.
_FIXED = tags("sectPr txbxContent m:oMath")
_MOVE_ENDS = tags("moveFromRangeEnd moveToRangeEnd")


class Reviser:
    """Makes every difference a tracked change. `places` are those of the first draft."""

    def __init__(self, places: Places, composer: Composer, tracker: Tracker, moves: Moves) -> None:
        self._places, self._composer, self._tracker = places, composer, tracker
        self._moves = moves
        self._new_tables: list[tuple[Element, Signature]] = []

    def revise(self, old: Sequence[Block], new: Sequence[Block], root: Element) -> None:
        old = [block for block in old if any(part in self._places for part in paragraphs([block]))]
        elements = list(map(self._element, old))
        steps = align(self._old_units(old, elements), list(map(self._unit, new)))
        models = self._models(old, new, steps)
        staying = [elements[i] for step in steps if not step.moved for i in step.old]
        upcoming = dict(pairwise([None, *staying]))
        passed = previous = None
        for step in steps:
            before, after = [old[i] for i in step.old], [new[j] for j in step.new]
            if before and not step.moved:
                passed = previous = elements[step.old[-1]]
                if after:
                    previous = self._change(before, after, models)
                else:
                    self._delete(before[0], self._sign_gap(new, step.new.start))
                continue
            added = self._copy(before[0]) if before else self._composer.block(after[0], models)
            _place(added, previous, upcoming.get(passed), root)
            if added.tag != P:
                self._new_tables.append((added, self._sign(after[0])))
            if before:
                previous = self._change(before, after, models)
                self._tracker.mark_move(elements[step.old[0]], added, self._sign(after[0]))
            else:
                previous = added
                self._tracker.mark_whole(added, "ins", self._sign(after[0]))

    def finish(self) -> None:
        for table, signature in self._new_tables:
            for spacer in keep_apart(table):
                self._tracker.mark_end(spacer, "ins", signature)

    def _unit(self, block: Block) -> Unit:
        """Describe a block for the alignment, which must not be led by words that were moved."""
        arrived = not self._moves.arrived.isdisjoint(paragraphs([block]))
        if isinstance(block, Table):
            text = " ".join(_row_unit(row).text for row in block.rows)
            return Unit(text, "table", arrived=arrived)
        text, staying = block.text, self._moves.staying(block)
        if len(staying) < len(text):
            text = "".join(text[index] for index in staying).strip()
        divisible = block.shape.kind != "heading" and bool(text)
        return Unit(text, "paragraph", block.shape, divisible, arrived=arrived)

    def _old_units(self, blocks: Sequence[Block], elements: list[Element]) -> list[Unit]:
        return [
            self._unit(block)._replace(joins=_adjoins(before, one), movable=_is_movable(one))
            for block, (before, one) in zip(blocks, pairwise([None, *elements]), strict=True)
        ]

    def _element(self, block: Block, level: str = "tbl") -> Element:
        if isinstance(block, Paragraph):
            return self._places[block].element
        placed = (self._places[part] for part in paragraphs([block]) if part in self._places)
        return outermost(next(placed).element, level)

    def _sign(self, block: Block) -> Signature:
        return self._tracker.sign(Span(block.start, block.end))

    def _sign_gap(self, blocks: Sequence[Block], index: int) -> Signature:
        """Find who deleted something from before the block at `index`."""
        at = blocks[index].start if index < len(blocks) else blocks[-1].end if blocks else 0
        return self._tracker.sign(Span(at, at))

    def _models(self, old: Sequence[Block], new: Sequence[Block], steps: list[Step]) -> Models:
        """Find a model for each shape of new paragraph. A numbered item follows its own list."""
        samples: dict[tuple[Shape, Series | None], list[Paragraph]] = defaultdict(list)
        wanted = set()
        for step in steps:
            was = old[step.old[0]] if step.old else None
            now = new[step.new[0]] if step.new else None
            series = None
            if isinstance(now, Paragraph):
                if isinstance(was, Paragraph) and was.shape == now.shape:
                    series = now.series
                else:
                    wanted |= {(now.shape, now.series), (Shape(), None)}
            if isinstance(was, Paragraph):
                samples[was.shape, series].append(was)
        return {key: commonest(samples[key], self._places) for key in wanted if key in samples}

    def _change(self, old: list[Block], new: list[Block], models: Models) -> Element:
        """Edit old blocks into new ones, and return the element that they end with."""
        if isinstance(old[0], Table) and isinstance(new[0], Table):
            return self._change_table(old[0], new[0])
        before, after = list(paragraphs(old)), list(paragraphs(new))
        place = self._places[before[-1]]
        if _content(before) == _content(after):
            for was, now in zip(before, after, strict=True):
                self._composer.places[now] = self._places[was]
        else:
            self._passage(before).become(after)
        if before[-1].shape != after[-1].shape:
            self._reshape(place.element, after[-1], models)
        return place.element

    def _passage(self, old: list[Paragraph]) -> Passage:
        placed = [(part, self._places[part]) for part in old]
        return Passage(placed, self._composer, self._tracker, self._moves)

    def _reshape(self, element: Element, paragraph: Paragraph, models: Models) -> None:
        holder, before = properties(element, "pPr"), make("pPr")
        before.extend([e for e in holder if e.tag not in tags("rPr sectPr pPrChange")])
        layout = self._composer.model(paragraph, models).paragraph
        holder[:0] = [] if layout is None else list(deepcopy(layout))
        if find(holder, "pPrChange") is None:  # a colleague's knows the earliest layout
            holder.append(self._tracker.record("pPrChange", self._sign(paragraph), before))

    def _delete(self, block: Block, signature: Signature) -> None:
        if isinstance(block, Paragraph):
            self._passage([block]).vanish(signature)
            return
        for row in block.rows:
            self._delete_row(row, signature)

    def _copy(self, block: Block) -> Element:
        """Copy a block, whose place is from now on in the copy."""
        copy, counterparts = self._tracker.duplicate(self._element(block))
        for part in paragraphs([block]):
            if place := self._places.get(part):
                sites = [
                    site and Site(counterparts[site.leaf], site.offset) for site in place.sites
                ]
                self._places[part] = Place(counterparts[place.element], sites)
        return copy

    def _change_table(self, old: Table, new: Table) -> Element:
        table = self._element(old)
        steps = align(list(map(_row_unit, old.rows)), list(map(_row_unit, new.rows)))
        if not fits(old, new, steps, self._places):
            self._delete(old, self._sign(new))
            replacement = self._composer.block(new, {})
            table.addnext(replacement)
            self._new_tables.append((replacement, self._sign(new)))
            self._tracker.mark_whole(replacement, "ins", self._sign(new))
            return replacement
        rows = [Table([row]) for row in new.rows]
        pattern = row_pattern(old, self._places) if any(not step.old for step in steps) else []
        place = self._element(old, "tr").addprevious
        for step in steps:
            if not step.old:
                place(row := self._composer.row(new.rows[step.new[0]], pattern))
                self._tracker.mark_whole(row, "ins", self._sign(rows[step.new[0]]))
                place = row.addnext
                continue
            was = old.rows[step.old[0]]
            for cell in cell_elements(was, self._places).values():
                place = outermost(cell, "tr").addnext
            if not step.new:
                self._delete_row(was, self._sign_gap(rows, step.new.start))
                continue
            for column, cell in cell_elements(was, self._places).items():
                self.revise(was[column], new.rows[step.new[0]][column], cell)
        return table

    def _delete_row(self, row: Row, signature: Signature) -> None:
        """Delete a row.

        One that holds a picture, which the draft never had, only loses its words.
        """
        for element in {outermost(e, "tr") for e in cell_elements(row, self._places).values()}:
            if not holds(element, *OBJECTS):
                self._tracker.mark_whole(element, "del", signature)
                continue
            for part in paragraphs([Table([row])]):
                if part in self._places:
                    self._passage([part]).vanish(signature)


def _content(parts: list[Paragraph]) -> list[tuple[str, list[Look]]]:
    return [(part.text, part.looks) for part in parts]


def _row_unit(row: Row) -> Unit:
    return Unit(" | ".join(part.text for cell in row for part in cell), "row")


def _adjoins(first: Element | None, second: Element | None) -> bool:
    """Whether only blank paragraphs lie between two paragraphs."""
    while first is not None and first.tag == P and not holds(first, *_FIXED):
        first = next_block(first)
        if first is second:
            return True
        if first is None or not all(is_blank(run) or is_anchor(run) for run in runs_in(first)):
            break
    return False


def _is_movable(element: Element | None) -> bool:
    """Say whether a block can be copied: not if it holds a fixed part or one end of a field."""
    if element is None or holds(element, *_FIXED):
        return False
    steps = Counter(mark.get(tag("fldCharType")) for mark in element.iter(tag("fldChar")))
    return steps["begin"] == steps["end"]


def _place(
    added: Element, previous: Element | None, upcoming: Element | None, root: Element
) -> None:
    """Insert a new block. It enters a text box or control only between two paragraphs there."""
    around = {root} if upcoming is None or previous is None else {root, *upcoming.iterancestors()}
    beside = upcoming if previous is None else previous
    if beside is None:
        put(root, added, after=tags("tcPr"))
    else:
        while parent(beside) not in around:
            beside = parent(beside)
        if previous is None:
            beside.addprevious(added)
        else:
            ends = takewhile(lambda sibling: sibling.tag in _MOVE_ENDS, beside.itersiblings())
            [beside, *ends][-1].addnext(added)
