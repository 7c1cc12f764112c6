"""How a draft's pipe table lies on a Word table, whose cells may be merged."""

from copy import deepcopy

from lxml import etree

from .align import Step
from .compose import Model, commonest
from .ooxml import Element, find, make, next_block, outermost, tag, tags
from .outline import Row, Table
from .source_map import Places


def cell_elements(row: Row, places: Places) -> dict[int, Element]:
    """Return a row's cells by column. A column that a merged cell covers has none."""
    return {
        column: outermost(places[cell[0]].element, "tc")
        for column, cell in enumerate(row)
        if cell[0] in places
    }


def fits(old: Table, new: Table, steps: list[Step], places: Places) -> bool:
    """Whether every word of the new table has a cell to go to in the old one."""
    return len(old.rows[0]) == len(new.rows[0]) and all(
        was[0] in places or not now[0].text
        for step in steps
        if step.old and step.new
        for was, now in zip(old.rows[step.old[0]], new.rows[step.new[0]], strict=True)
    )


def row_pattern(table: Table, places: Places) -> list[tuple[Element | None, Model]]:
    """Return each column's cell properties and model, from the last row that has a cell there."""
    pattern: list[tuple[Element | None, Model]] = [(None, Model())] * len(table.rows[0])
    latest = {
        column: (row[column], cell)
        for row in table.rows
        for column, cell in cell_elements(row, places).items()
    }
    for column, (paragraphs, cell) in latest.items():
        setting = deepcopy(find(cell, "tcPr"))
        if setting is not None:
            etree.strip_elements(
                setting, *tags("gridSpan vMerge hMerge cellIns cellDel tcPrChange")
            )
        pattern[column] = setting, commonest(paragraphs, places)
    return pattern


def keep_apart(added: Element) -> list[Element]:
    """Add the paragraphs without which a new table would join its neighbour, or end a story."""
    if added.tag != tag("tbl"):
        return []
    spacers = []
    before = next(added.itersiblings(*tags("p tbl sdt"), preceding=True), None)
    if before is not None and before.tag == added.tag:
        spacers.append(make("p"))
        added.addprevious(spacers[-1])
    if (after := next_block(added)) is None or after.tag == added.tag:
        spacers.append(make("p"))
        added.addnext(spacers[-1])
    return spacers
