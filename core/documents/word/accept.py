"""Accepting and rejecting tracked changes, as Word does."""

from collections.abc import Collection, Sequence
from copy import deepcopy

from lxml import etree

from .ooxml import (
    ANCHORS,
    NOTE_REFERENCES,
    Element,
    P,
    R,
    T,
    above,
    find,
    holds,
    make,
    next_block,
    parent,
    properties,
    remove,
    tag,
    tags,
)
from .package import NoteKey, Package, note_key
from .tracking import GONE, RECORDS

_LEAVING = (*GONE, tag("cellDel"))
_ARRIVING = tags("ins moveTo cellIns")
_RANGES = tags("moveFromRangeStart moveFromRangeEnd moveToRangeStart moveToRangeEnd")
_ANY = (*_LEAVING, *_ARRIVING, *_RANGES, *RECORDS)
_WHEN_KEPT = {tag("delText"): T, tag("delInstrText"): tag("instrText")}


def accept_all(package: Package, roots: Sequence[Element] = ()) -> bool:
    """Accept every change in `roots`, by default the text and notes. Say if there were any.

    Text that stays keeps its elements.
    """
    roots = roots or list(package.stories().values())
    if not any(holds(root, *_ANY) for root in roots):
        return False
    for root in roots:
        etree.strip_elements(root, *RECORDS)
        _settle(list(root.iter(*_LEAVING)), list(root.iter(*_ARRIVING, *_RANGES)))
    _drop_notes(package, package.notes())
    return True


def settle(package: Package, accepted: Sequence[Element], rejected: Sequence[Element]) -> None:
    """Accept and reject the given elements. Changes of formatting stay as they are."""
    cited = set(map(note_key, package.body.iter(*NOTE_REFERENCES)))
    boxes = {above(e, tag("mc:AlternateContent")) for e in (*accepted, *rejected)}
    going = [e for e in accepted if e.tag in _LEAVING] + [e for e in rejected if e.tag in _ARRIVING]
    gone = set(going)
    _settle(going, [e for e in (*accepted, *rejected) if e not in gone])
    _drop_notes(package, cited)
    for stored in boxes:
        if stored is not None:
            copy_to_fallback(stored)


def copy_to_fallback(stored: Element) -> None:
    """Bring up to date the second copy of a text box, which is stored for older programs."""
    copies = [boxes for choice in stored if (boxes := list(choice.iter(tag("txbxContent"))))]
    for boxes in copies[1:]:
        for box, stale in zip(copies[0], boxes, strict=False):
            parent(stale).replace(stale, copy := deepcopy(box))
            etree.strip_elements(copy, *tags("bookmarkStart bookmarkEnd"))  # ids must be unique


def _drop_notes(package: Package, among: Collection[NoteKey]) -> None:
    cited = set(map(note_key, package.body.iter(*NOTE_REFERENCES)))
    for key, note in package.notes().items():
        if key in among and key not in cited:
            remove(note)


def _settle(going: Sequence[Element], staying: Sequence[Element]) -> None:
    joined: dict[Element, bool] = {}
    for change in going:
        holder = parent(change)
        if holder.tag in tags("trPr tcPr"):
            _drop_from_table(parent(holder))
        elif holder.tag != tag("rPr"):
            _drop_text(change)
        else:
            if parent(holder).tag == tag("pPr"):
                joined[parent(parent(holder))] = change.tag in _ARRIVING
            remove(change)
    for change in staying:
        leaves = list(change.iter(*_WHEN_KEPT)) if change.tag in GONE else []
        for child in list(change):
            change.addprevious(child)
        remove(change)
        for leaf in leaves:
            if above(leaf, *GONE) is None:
                leaf.tag = _WHEN_KEPT[str(leaf.tag)]
    for paragraph, was_new in joined.items():
        if was_new:
            _pass_on_layout(paragraph)
        _drop_mark(paragraph)


def _pass_on_layout(paragraph: Element) -> None:
    """Give a paragraph's layout to the empty one that it is about to join.

    A heading is still one when the paragraph that someone began after it is taken away.
    """
    following, layout = next_block(paragraph), find(paragraph, "pPr")
    if following is None or following.tag != P or layout is None or not holds(paragraph, R):
        return
    if not holds(following, R):
        own = properties(following, "pPr")
        kept = tags("rPr sectPr")
        own[:] = [e for e in layout if e.tag not in (*kept, *RECORDS)] + [
            e for e in own if e.tag in kept
        ]


def _anchors(element: Element) -> list[Element]:
    """Collect the comment and bookmark anchors, which outlive the text that they were on."""
    return [
        make("r", anchor) if anchor.tag == tag("commentReference") else anchor
        for anchor in list(element.iter(*ANCHORS))
    ]


def _drop_text(change: Element) -> None:
    holder = parent(change)
    for anchor in _anchors(change):
        change.addprevious(anchor)
    remove(change)
    if holder.tag in tags("hyperlink fldSimple") and not len(holder):
        remove(holder)


def _drop_from_table(part: Element) -> None:
    table = above(part, tag("tbl"))
    if table is None:
        return
    if (following := next(table.itersiblings(P), None)) is not None:
        _prepend(following, _anchors(part))
    remove(part)
    if not holds(table, tag("tr")):
        remove(table)


def _drop_mark(paragraph: Element) -> None:
    """Join a paragraph to the next. As in Word, the joined text takes the later one's layout."""
    content = [child for child in paragraph if child.tag != tag("pPr")]
    following = next_block(paragraph)
    previous = next(paragraph.itersiblings(*tags("p tbl sdt"), preceding=True), None)
    if following is not None and following.tag == P:
        _prepend(following, content)
        remove(paragraph)
    elif holds(paragraph, R):
        return
    elif previous is not None and previous.tag == P:
        previous.extend(content)
        remove(paragraph)
    elif following is not None and (previous is None or following.tag != tag("tbl")):
        for anchor in _anchors(paragraph):
            following.addprevious(anchor)
        remove(paragraph)


def _prepend(paragraph: Element, content: list[Element]) -> None:
    at = int(find(paragraph, "pPr") is not None)
    paragraph[at:at] = content
