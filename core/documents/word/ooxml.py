"""The names in WordprocessingML, and making and finding its elements."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

NAMESPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
    "w14": "http://schemas.microsoft.com/office/word/2010/wordml",
    "w15": "http://schemas.microsoft.com/office/word/2012/wordml",
    "xml": "http://www.w3.org/XML/1998/namespace",
}
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@cache
def tag(name: str) -> str:
    """Return the full name of `p` or `mc:Choice`. Without a prefix it is Word's own."""
    prefix, _, local = name.rpartition(":")
    return f"{{{NAMESPACES[prefix or 'w']}}}{local}"


def tags(names: str) -> tuple[str, ...]:
    return tuple(map(tag, names.split()))


P, R, T = tags("p r t")
NOTE_REFERENCES = tags("footnoteReference endnoteReference")
#: Content that a draft does not show.
OBJECTS = tags("drawing pict object m:oMath")
#: They mark a place in the text, and each may stand only once in a file.
ANCHORS = tags("bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd commentReference")


class Site(NamedTuple):
    """Where one character of a draft stands in the file."""

    leaf: Element
    offset: int


def make(name: str, /, *children: Element | None, **attributes: object) -> Element:
    element = etree.Element(tag(name), nsmap={"w": NAMESPACES["w"]})
    for key, setting in attributes.items():
        if setting is not None:
            element.set(tag(key), legal(str(setting)))
    element.extend(child for child in children if child is not None)
    return element


def fragment(xml: str) -> Element:
    """Parse XML that is written in this package, with the prefix `w`."""
    return etree.fromstring(f'<x xmlns:w="{NAMESPACES["w"]}">{xml}</x>')[0]


def legal(text: str) -> str:
    """Replace each character that XML cannot hold with a space."""
    return _NOT_XML.sub(" ", text)


def set_text(leaf: Element, text: str) -> Element:
    leaf.text = text
    leaf.set(tag("xml:space"), "preserve")
    return leaf


def find(element: Element | None, path: str) -> Element | None:
    for name in path.split("/"):
        if element is None:
            break
        element = next(element.iterchildren(tag(name)), None)
    return element


def value(element: Element | None, path: str) -> str | None:
    found = find(element, path)
    return None if found is None else found.get(tag("val"), "")


def integer(text: str | None, default: int = 0) -> int:
    return int(text) if text and re.fullmatch(r"-?\d{1,9}", text) else default


def holds(element: Element, *names: str) -> bool:
    return next(element.iter(*names), None) is not None


def above(element: Element, *names: str) -> Element | None:
    return next(element.iterancestors(*names), None)


def outermost(element: Element, name: str) -> Element:
    """The highest ancestor so named, or else the element itself."""
    return [element, *element.iterancestors(tag(name))][-1]


def parent(element: Element) -> Element:
    found = element.getparent()
    assert found is not None
    return found


def remove(element: Element) -> None:
    if (holder := element.getparent()) is not None:
        holder.remove(element)


def properties(element: Element, name: str) -> Element:
    """The `pPr`, `rPr` or `trPr` of an element, made if it has none."""
    found = find(element, name)
    if found is None:
        found = make(name)
        put(element, found, after=tags("tblPrEx"))
    return found


def put(holder: Element, child: Element, *, after: Collection[str]) -> None:
    """Insert a child in the schema's order. Word refuses a file that is out of it."""
    earlier = [sibling for sibling in holder if sibling.tag in after]
    if earlier:
        earlier[-1].addnext(child)
    else:
        holder.insert(0, child)


def shown(element: Element) -> Iterator[Element]:
    """Yield an element's children: of content stored for new and old programs, one copy."""
    if element.tag != tag("mc:AlternateContent"):
        return iter(element)
    return iter([choice for choice in element if holds(choice, T)][:1])


def within(element: Element, *names: str) -> Iterator[Element]:
    """The nearest descendants so named, through content controls and other wrappers."""
    for child in shown(element):
        if child.tag in names:
            yield child
        elif len(child):
            yield from within(child, *names)


def next_block(element: Element) -> Element | None:
    return next(element.itersiblings(*tags("p tbl sdt customXml altChunk")), None)


def next_id(*roots: Element) -> int:
    """Return a number above every `w:id` under the roots."""
    ids = (integer(element.get(tag("id"))) for root in roots for element in root.iter(tag("*")))
    return max([0, *ids]) + 1
