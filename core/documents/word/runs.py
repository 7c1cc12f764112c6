"""Cutting runs and paragraphs apart, without changing how they read or look."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy
from itertools import pairwise

from lxml import etree

from .ooxml import (
    ANCHORS,
    Element,
    P,
    R,
    Site,
    T,
    above,
    find,
    make,
    parent,
    remove,
    set_text,
    tag,
    tags,
)

_PROPERTIES = tags("pPr rPr sdtPr smartTagPr customXmlPr")
_INVISIBLE = tags("rPr tab ptab cr softHyphen lastRenderedPageBreak")


def run_of(site: Site) -> Element:
    run = above(site.leaf, R)
    return site.leaf if run is None else run


def runs_in(element: Element) -> Iterator[Element]:
    """A paragraph's own runs: not those of a text box that is anchored in it."""
    for child in element:
        if child.tag == R:
            yield child
        elif child.tag != P:
            yield from runs_in(child)


def is_blank(run: Element) -> bool:
    """Whether it holds only white space. A page break is layout, and so is not blank."""
    return all(
        child.tag in _INVISIBLE
        or (child.tag == T and not (child.text or "").strip())
        or (child.tag == tag("br") and child.get(tag("type"), "textWrapping") == "textWrapping")
        for child in run
    )


def is_anchor(run: Element) -> bool:
    return all(child.tag in (tag("rPr"), *ANCHORS) for child in run)


def cut(sites: Sequence[Site | None], bounds: Collection[int]) -> list[Site | None]:
    """Split runs so that these characters share none with others and none crosses `bounds`."""
    points: dict[Element, set[int]] = defaultdict(set)
    for index, (before, after) in enumerate(pairwise([None, *sites, None])):
        adjacent = before and after and after == (before.leaf, before.offset + 1)
        if index in bounds or not adjacent:
            if before:
                points[before.leaf].add(before.offset + 1)
            if after:
                points[after.leaf].add(after.offset)
    moved = {leaf: _cut_leaf(leaf, at) for leaf, at in points.items()}
    return [site and moved[site.leaf][site.offset] for site in sites]


def _cut_leaf(leaf: Element, points: set[int]) -> list[Site]:
    text = leaf.text or " "
    if parent(leaf).tag != R:
        return [Site(leaf, offset) for offset in range(len(text))]
    bounds = list(pairwise(sorted({0, len(text), *points})))
    leaves = [leaf]
    if len(bounds) > 1:
        set_text(leaf, text[: bounds[0][1]])
        for start, end in bounds[1:]:
            leaves.append(set_text(make("t"), text[start:end]))
            leaves[-2].addnext(leaves[-1])
    _one_child_each(parent(leaf))
    return [
        Site(part, i) for part, (a, b) in zip(leaves, bounds, strict=True) for i in range(b - a)
    ]


def _one_child_each(run: Element) -> None:
    content = [child for child in run if child.tag != tag("rPr")]
    for child in reversed(content[1:]):
        run.addnext(part := make("r", deepcopy(find(run, "rPr")), child))
        part.attrib.update(run.attrib)


def lift(marker: Element) -> None:
    """Move a marker up one level, dividing its parent in two if it stands in the middle."""
    holder = parent(marker)
    before = [e for e in marker.itersiblings(preceding=True) if e.tag not in _PROPERTIES]
    after = list(marker.itersiblings())
    if not before:
        holder.addprevious(marker)
        return
    holder.addnext(marker)
    if after:
        rest = _empty_copy(holder)
        rest.extend(after)
        marker.addnext(rest)


def split_paragraph(marker: Element) -> Element:
    """Split at the marker, and return the new first half. The old paragraph keeps its mark."""
    while parent(marker).tag != P:
        lift(marker)
    paragraph = parent(marker)
    head = make("p", deepcopy(find(paragraph, "pPr")))
    etree.strip_elements(head, *tags("sectPr ins del moveFrom moveTo"))
    before = [e for e in marker.itersiblings(preceding=True) if e.tag != tag("pPr")]
    head.extend(reversed(before))
    paragraph.addprevious(head)
    remove(marker)
    return head


def _empty_copy(holder: Element) -> Element:
    copy = holder.makeelement(holder.tag, holder.attrib)
    copy.extend(deepcopy(child) for child in holder if child.tag in _PROPERTIES)
    etree.strip_elements(copy, *tags("id dataBinding"))
    return copy


def fields(paragraph: Element) -> list[list[Element]]:
    """The runs of each field that begins and ends in the paragraph, inner fields first."""
    runs = list(runs_in(paragraph))
    begun, found = [], []
    for index, run in enumerate(runs):
        for mark in run.iterchildren(tag("fldChar")):
            if mark.get(tag("fldCharType")) == "begin":
                begun.append(index)
            elif mark.get(tag("fldCharType")) == "end" and begun:
                found.append(runs[begun.pop() : index + 1])
    return found
