"""New runs, paragraphs and tables, made to look like the document's own."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from copy import deepcopy
from itertools import groupby
from typing import NamedTuple

from lxml import etree

from .numbering import INDENT, LEVELS, add_list
from .ooxml import (
    Element,
    Site,
    find,
    integer,
    make,
    properties,
    put,
    set_text,
    tag,
    tags,
)
from .outline import PLAIN, Block, Look, Paragraph, Row, Series, Shape, Table
from .package import Package
from .runs import run_of
from .source_map import Place, Places
from .styles import Styles

_STYLES = {"quote": "Quote", "code": "Source Code"}
_TEXT_WIDTH = 9000
_BEFORE_EMPHASIS = tags("rStyle rFonts b bCs i iCs")


class Model(NamedTuple):
    """The paragraph properties and run properties that new text copies."""

    paragraph: Element | None = None
    run: Element | None = None


Models = dict[tuple[Shape, Series | None], Model]


def commonest(paragraphs: Iterable[Paragraph], places: Places) -> Model:
    """Find how most of their text is set. The nearest paragraph might be a caption."""
    votes: dict[str, Counter[bytes]] = defaultdict(Counter)
    found: dict[bytes, Element | None] = {}
    for paragraph in paragraphs:
        place = places[paragraph]
        layout = _layout(place.element)
        ballots = [("paragraph", layout, len(paragraph.text))]
        plain = (s for s, look in zip(place.sites, paragraph.looks, strict=True) if look == PLAIN)
        for leaf, sites in groupby(filter(None, plain), key=lambda site: site.leaf):
            ballots.append(("run", find(run_of(Site(leaf, 0)), "rPr"), len(list(sites))))
        for field, setting, weight in ballots:
            key = b"" if setting is None else etree.tostring(setting)
            if key not in found:
                found[key] = deepcopy(setting)
            votes[field][key] += weight
    return Model(**{field: found[tally.most_common(1)[0][0]] for field, tally in votes.items()})


def _layout(paragraph: Element) -> Element | None:
    layout = deepcopy(find(paragraph, "pPr"))
    if layout is not None:
        etree.strip_elements(layout, *tags("rPr sectPr pPrChange ins numberingChange"))
    return layout


def emphasise(run: Element, was: Look, look: Look) -> None:
    holder = properties(run, "rPr")
    for name, before, after in (("b", was.bold, look.bold), ("i", was.italic, look.italic)):
        if before == after:
            continue
        for toggle in (name, f"{name}Cs"):
            etree.strip_elements(holder, tag(toggle))
            if after or find(holder, "rStyle") is not None:
                earlier = _BEFORE_EMPHASIS[: _BEFORE_EMPHASIS.index(tag(toggle))]
                put(holder, make(toggle, val=None if after else 0), after=earlier)


class Composer:
    """Builds new content, not yet marked as inserted, and records each new paragraph's place."""

    def __init__(self, package: Package, notes: dict[str, list[Block]]) -> None:
        self.package = package
        self.places: Places = {}
        #: By label, the runs that cite the notes which the document has already.
        self.citations: dict[str, Element] = {}
        #: The name of the part that is being written to.
        self.part = package.main
        self._styles = Styles(package)
        self._notes = notes
        self._lists: dict[Series | None, int] = {}

    def block(self, block: Block, models: Models) -> Element:
        if isinstance(block, Table):
            return self._table(block)
        return self.paragraph(block, self.model(block, models))

    def model(self, paragraph: Paragraph, models: Models) -> Model:
        if (found := models.get((paragraph.shape, paragraph.series))) is not None:
            return found
        kind, level = paragraph.shape
        font = models.get((Shape(), None), Model()).run
        if kind == "paragraph":
            return Model()
        if kind in ("heading", "quote", "code"):
            return self._styled(_STYLES.get(kind, f"heading {level}"))
        level = min(level, LEVELS - 1)
        if kind == "continuation":
            setting = make("ind", left=INDENT * (level + 1))
        else:
            series = paragraph.series
            if series not in self._lists:
                self._lists[series] = add_list(self.package, series.start if series else None)
            setting = make("numPr", make("ilvl", val=level), make("numId", val=self._lists[series]))
        return self._styled("List Paragraph", setting)._replace(run=font)

    def paragraph(self, paragraph: Paragraph, model: Model) -> Element:
        element = make("p", deepcopy(model.paragraph))
        sites: list[Site | None] = []
        holder, link = element, ""
        for look, group in groupby(paragraph.looks):
            if look.link != link:
                holder = element
                if link := look.link:
                    element.append(holder := self.hyperlink(link))
            text = paragraph.text[len(sites) : len(sites) + len(list(group))]
            runs, found = self.runs(text, look, model.run, PLAIN)
            holder.extend(runs)
            sites += found
        self.places[paragraph] = Place(element, sites)
        return element

    def runs(
        self, text: str, look: Look, font: Element | None, was: Look
    ) -> tuple[list[Element], list[Site]]:
        """Build runs for text of one look, from the properties of a run that has the look `was`."""
        if look.note:
            run = self._citation(look.note)
            return [run], [Site(run[-1], 0)]
        blank = make("r", deepcopy(font))
        etree.strip_elements(blank, tag("rPrChange"))
        if (bool(look.link), look.code) != (bool(was.link), was.code):
            self._restyle(blank, "Verbatim Char" if look.code else look.link and "Hyperlink")
        if look[:2] != was[:2]:
            emphasise(blank, was, look)
        runs, sites = [], []
        for part in filter(None, re.split(r"([\t\n])", text)):
            leaf = make("tab") if part == "\t" else make("br") if part == "\n" else make("t")
            runs.append(deepcopy(blank))
            runs[-1].append(set_text(leaf, part) if leaf.tag == tag("t") else leaf)
            sites += [Site(leaf, offset) for offset in range(len(part))]
        return runs, sites

    def hyperlink(self, address: str) -> Element:
        if address.startswith("#"):
            return make("hyperlink", anchor=address[1:])
        link = make("hyperlink")
        link.set(tag("r:id"), self.package.add_address(self.part, address))
        return link

    def row(self, row: Row, models: list[tuple[Element | None, Model]]) -> Element:
        """Build a table row. `models` has the cell properties and the model for each column."""
        cells = (
            make("tc", deepcopy(setting), *(self.paragraph(part, model) for part in cell))
            for cell, (setting, model) in zip(row, models, strict=True)
        )
        return make("tr", *cells)

    def _table(self, table: Table) -> Element:
        columns = len(table.rows[0])
        width = _TEXT_WIDTH // columns
        cell, text = make("tcPr", make("tcW", w=width, type="dxa")), self._styled("Table Text")
        rows = [self.row(row, [(cell, text)] * columns) for row in table.rows]
        properties(rows[0], "trPr").append(make("tblHeader"))
        for setting in rows[0].iter(tag("tcPr")):
            setting.append(make("shd", val="clear", color="auto", fill="EEEEEE"))
        style = make("tblStyle", val=self._styles.ensure("Table Grid"))
        grid = make("tblGrid", *(make("gridCol", w=width) for _ in range(columns)))
        return make("tbl", make("tblPr", style, make("tblW", w=5000, type="pct")), grid, *rows)

    def _styled(self, name: str, *settings: Element) -> Model:
        return Model(make("pPr", make("pStyle", val=self._styles.ensure(name)), *settings))

    def _restyle(self, run: Element, name: str) -> None:
        holder = properties(run, "rPr")
        etree.strip_elements(holder, *tags("rStyle color u"))
        if name:
            holder.insert(0, make("rStyle", val=self._styles.ensure(name)))

    def _citation(self, label: str) -> Element:
        if label in self.citations:
            return deepcopy(self.citations[label])
        notes = self.package.ensure("footnotes")
        if not len(notes):
            for key, kind in ((-1, "separator"), (0, "continuationSeparator")):
                notes.append(make("footnote", make("p", make("r", make(kind))), type=kind, id=key))
        note = make("footnote", id=next_note_id(notes))
        notes.append(note)
        part, self.part = self.part, self.package.name_of(notes)
        models: Models = {(Shape(), None): self._styled("footnote text")}
        note.extend(self.block(block, models) for block in self._notes[label])
        self.part = part
        raised = make("rPr", make("rStyle", val=self._styles.ensure("footnote reference")))
        opening = properties(next(note.iter(tag("p"))), "pPr")
        opening.addnext(make("r", set_text(make("t"), " ")))
        opening.addnext(make("r", deepcopy(raised), make("footnoteRef")))
        return make("r", raised, make("footnoteReference", id=note.get(tag("id"))))


def next_note_id(notes: Element) -> int:
    return max([0, *(integer(note.get(tag("id"))) for note in notes)]) + 1
