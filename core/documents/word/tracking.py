"""Marking text as inserted, deleted or moved, under the name of whoever approved it."""

from bisect import bisect_left
from collections.abc import Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count
from typing import Literal, NamedTuple

from ...text.spans import Span
from .ooxml import (
    ANCHORS,
    Element,
    P,
    T,
    above,
    find,
    make,
    next_block,
    next_id,
    parent,
    properties,
    put,
    remove,
    tag,
    tags,
)
from .package import Package
from .runs import is_anchor, runs_in
from .values import Authorship

Change = Literal["ins", "del", "moveFrom", "moveTo"]

DEFAULT_AUTHOR = "Stet"
CHANGES = tags("ins del moveFrom moveTo")
GONE = tags("del moveFrom")
#: What formatting was before a tracked change to it.
RECORDS = tags(
    "rPrChange pPrChange sectPrChange tblPrChange tblPrExChange trPrChange tcPrChange "
    "tblGridChange numberingChange cellMerge"
)
#: For as long as colleagues' changes are set aside: the element that stands for a deletion, the
#: attribute of what they inserted, and that of the changes which were left in place.
TOKEN, INSIDE, THEIRS = tags("token inside theirs")
_WHEN_DELETED = {T: tag("delText"), tag("instrText"): tag("delInstrText")}


class Signature(NamedTuple):
    author: str
    date: str


def timestamp(at: datetime) -> str:
    """Format a time for Word. One without a zone is taken to be UTC."""
    return (at.astimezone(UTC) if at.tzinfo else at).strftime("%Y-%m-%dT%H:%M:%SZ")


class Tracker:
    def __init__(self, package: Package, authorship: Sequence[Authorship], tracked: bool) -> None:
        self._tracked = tracked
        self._unsigned = Signature(DEFAULT_AUTHOR, timestamp(datetime.now(UTC)))
        self._package = package
        self._ids = count(next_id(*package.stories().values()))
        inserted: dict[int, Signature] = {}
        deleted: dict[int, Signature] = {}
        for entry in sorted(authorship, key=lambda entry: timestamp(entry.at)):
            signature = Signature(entry.author or DEFAULT_AUTHOR, timestamp(entry.at))
            inserted |= dict.fromkeys(range(*entry.span), signature)
            if entry.span.start == entry.span.end:
                deleted[entry.span.start] = signature
        self._owners = [(sorted(owners), owners) for owners in (inserted, deleted)]

    def sign(self, span: Span) -> Signature:
        """Sign a change by the nearest authorship. In a tie, a deletion goes to one who deleted."""
        near = []
        for deletion, (points, owners) in enumerate(self._owners):
            index = bisect_left(points, span.start)
            for at in points[max(index - 1, 0) : index + 1]:
                distance = max(span.start - (at if deletion else at + 1), at - span.end, 0)
                unlike = deletion != (span.start == span.end)
                near.append((distance, unlike, at < span.start, owners[at]))
        return min(near)[-1] if near else self._unsigned

    def record(self, name: str, signature: Signature, *content: Element) -> Element:
        return make(name, *content, id=next(self._ids), **signature._asdict())

    def mark_run(self, run: Element, change: Change, signature: Signature) -> None:
        wrapper = run.getprevious()
        if wrapper is None or wrapper.tag != tag(change) or signed(wrapper) != signature:
            wrapper = self.record(change, signature)
            run.addprevious(wrapper)
        wrapper.append(run)
        if change == "del":
            for leaf in list(run.iter(*_WHEN_DELETED)):
                if above(leaf, P) is above(run, P):
                    leaf.tag = _WHEN_DELETED[str(leaf.tag)]

    def mark_end(self, paragraph: Element, change: Change, signature: Signature) -> None:
        """Mark the paragraph's own mark, which is what splits and merges change."""
        marks = _end_properties(paragraph)
        if find(marks, change) is None:
            put(marks, self.record(change, signature), after=CHANGES[: CHANGES.index(tag(change))])

    def mark_whole(self, element: Element, change: Change, signature: Signature) -> None:
        """Mark a paragraph, row, table or note, around any changes that it has already."""
        for row in element.iter(tag("tr")):
            if find(row, f"trPr/{change}") is None:
                properties(row, "trPr").append(self.record(change, signature))
        arriving = change in ("ins", "moveTo")
        for paragraph in list(element.iter(P)):
            for run in list(runs_in(paragraph)):
                holder = parent(run)
                if holder.tag in tags("del moveFrom"):
                    if arriving and parent(holder).tag != tag(change):
                        self.mark_run(holder, change, signature)
                elif not is_anchor(run) and not (arriving and holder.tag in CHANGES):
                    self.mark_run(run, change, signature)
            self.mark_end(paragraph, change, signature)

    def mark_move(self, source: Element, copy: Element, signature: Signature) -> None:
        """Mark a block as moved to its copy. Word tracks a table as deleted and inserted."""
        if source.tag != P:
            self.mark_whole(source, "del", signature)
            self.mark_whole(copy, "ins", signature)
            return
        name = self.move_name()
        ends: list[tuple[Element, Change]] = [(source, "moveFrom"), (copy, "moveTo")]
        for paragraph, change in ends:
            self.mark_whole(paragraph, change, signature)
            start, end = self.move_range(change, name, signature)
            properties(paragraph, "pPr").addnext(start)
            paragraph.addnext(end)

    def move_name(self) -> str:
        return f"move{next(self._ids)}"

    def move_range(self, end: Change, name: str, signature: Signature) -> tuple[Element, Element]:
        """Make the markers for one end of a move. Word joins the two ends by their name."""
        start = self.record(f"{end}RangeStart", signature)
        start.set(tag("name"), name)
        return start, make(f"{end}RangeEnd", id=start.get(tag("id")))

    def duplicate(self, element: Element) -> tuple[Element, dict[Element, Element]]:
        """Copy an element, and return the copy with each element's counterpart in it.

        Comments and bookmarks cannot be in both. They go with the text, unless the change may
        yet be rejected.
        """
        copy = deepcopy(element)
        counterparts = dict(zip(element.iter(), copy.iter(), strict=True))
        for anchor in list((copy if self._tracked else element).iter(*ANCHORS)):
            remove(anchor)
        _without_theirs(copy)
        for part in copy.iter(P, tag("tr")):
            part.attrib.pop(tag("w14:paraId"), "")
        for picture in copy.iter(tag("wp:docPr")):
            picture.set("id", str(2**30 + next(self._ids)))
        for control in list(copy.iter(tag("id"))):
            remove(control)
        return copy, counterparts

    def spare_last_marks(self) -> None:
        for root in self._package.stories().values():
            for paragraph in list(root.iter(P)):
                if next_block(paragraph) is None:
                    _spare_last_mark(paragraph)

    def renumber(self) -> None:
        """Give every change a unique id, since copied and divided ones repeat theirs."""
        kept = set()
        for root in self._package.stories().values():
            for change in root.iter(*CHANGES, *RECORDS, *tags("cellIns cellDel")):
                key = change.get(tag("id"))
                if change.attrib.pop(THEIRS, None) is not None and key not in kept:
                    kept.add(key)
                else:
                    change.set(tag("id"), str(next(self._ids)))


def _without_theirs(copy: Element) -> None:
    """Remove colleagues' changes from a copy, leaving the text with them made."""
    for element in list(copy.iter(tag("*"))):
        element.attrib.pop(INSIDE, None)
        if element.tag == TOKEN or element.get(THEIRS) is not None:
            cut_row = element.tag == tag("del") and parent(element).tag == tag("trPr")
            remove(parent(parent(element)) if cut_row else element)


def signed(change: Element) -> Signature:
    return Signature(change.get(tag("author"), ""), change.get(tag("date"), ""))


def _end_properties(paragraph: Element) -> Element:
    holder = properties(paragraph, "pPr")
    marks = find(holder, "rPr")
    if marks is None:
        marks = make("rPr")
        put(holder, marks, after={str(e.tag) for e in holder} - set(tags("sectPr pPrChange")))
    return marks


def _end_changes(paragraph: Element) -> list[Element]:
    marks = find(paragraph, "pPr/rPr")
    return [] if marks is None else list(marks.iterchildren(*CHANGES))


def _spare_last_mark(last: Element) -> None:
    """Move a change off the last mark of a document, cell or note, which Word cannot remove.

    So a change there is moved to the mark before the changed paragraphs, as Word itself does.
    That would restyle a paragraph of another style, which is worse than a blank line.
    """
    changes = _end_changes(last)
    if len(changes) != 1 or changes[0].tag not in tags("ins del") or THEIRS in changes[0].attrib:
        return
    for earlier in last.itersiblings(*tags("p tbl sdt"), preceding=True):
        found = [change.tag for change in _end_changes(earlier)]
        if earlier.tag != P or (found and found != [changes[0].tag]):
            return
        if not found:
            if _layout(earlier) == _layout(last):
                _end_properties(earlier).insert(0, changes[0])
            return


def _layout(paragraph: Element) -> list[tuple[object, object]]:
    holder = find(paragraph, "pPr")
    settings = [] if holder is None else [child for child in holder if child.tag != tag("rPr")]
    return [(part.tag, dict(part.attrib)) for setting in settings for part in setting.iter()]
