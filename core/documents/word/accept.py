"""Word's Accept All."""

from lxml import etree

from .ooxml import (
    ANCHORS,
    NOTE_REFERENCES,
    Element,
    P,
    R,
    above,
    find,
    holds,
    make,
    next_block,
    parent,
    remove,
    tag,
    tags,
)
from .package import Package, note_key

_GONE = tags("del moveFrom")
_ARRIVED = tags("ins moveTo")
_RECORDS = tags(
    "rPrChange pPrChange sectPrChange tblPrChange tblPrExChange trPrChange tcPrChange "
    "tblGridChange numberingChange cellIns cellMerge moveFromRangeStart moveFromRangeEnd "
    "moveToRangeStart moveToRangeEnd"
)


def accept_all(package: Package) -> bool:
    """Whether there was any tracked change. Text that stays keeps its elements."""
    stories = package.stories().values()
    if not any(holds(root, *_GONE, *_ARRIVED, *_RECORDS, tag("cellDel")) for root in stories):
        return False
    for root in stories:
        _accept(root)
    cited = set(map(note_key, package.body.iter(*NOTE_REFERENCES)))
    for key, note in package.notes().items():
        if key not in cited:
            remove(note)
    return True


def _accept(root: Element) -> None:
    etree.strip_elements(root, *_RECORDS)
    joined = []
    for change in list(root.iter(*_GONE, tag("cellDel"))):
        holder = parent(change)
        if holder.tag in tags("trPr tcPr"):
            _drop_from_table(parent(holder))
        elif holder.tag != tag("rPr"):
            _drop_text(change)
        else:
            if parent(holder).tag == tag("pPr"):
                joined.append(parent(parent(holder)))
            remove(change)
    for change in list(root.iter(*_ARRIVED)):
        for child in list(change):
            change.addprevious(child)
        remove(change)
    for paragraph in joined:
        _drop_mark(paragraph)


def _anchors(element: Element) -> list[Element]:
    """Comments and bookmarks outlive the text they were on."""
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
    """A paragraph's properties are in its mark, so joined text takes those of the later one."""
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
