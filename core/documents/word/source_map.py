"""The stored map from a draft back to the XML it was read from.

Version 1 is `{"version": 1, "check": N, "parts": {name: [piece, ...]}}`. A piece is
`[start, length, element, offset]`: `length` characters of the draft from `start` are those from
`offset` in the part's `element`th element of Word's namespace, counted in the untouched original.
A piece of length 0 names the paragraph of an empty cell or note. Nothing in it depends on how
the draft was derived. A file with notes also has `"labels"`: that of each note, by its
kind and id. Other keys are those of `documents/colleagues.py`.
"""

import json
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from ...errors import InputError
from ...text.spans import Span
from .ooxml import Element, P, Site, above, tag
from .outline import Outline, Paragraph
from .package import Package

VERSION = 1


class Piece(NamedTuple):
    span: Span
    site: Site


class Position(NamedTuple):
    part: str
    element: int


class Place(NamedTuple):
    """Where a paragraph of a draft stands in the file."""

    element: Element
    #: One for each character.
    sites: list[Site | None]


Places = dict[Paragraph, Place]


def positions(package: Package) -> dict[Element, Position]:
    """Number every element. Call it before anything in the package is changed."""
    return {
        element: Position(name, index)
        for name, root in package.stories().items()
        for index, element in enumerate(root.iter(tag("*")))
    }


def dump(
    pieces: list[Piece],
    where: dict[Element, Position],
    original: bytes,
    text: str,
    labels: Mapping[str, str] | None = None,
) -> str:
    parts: dict[str, list[list[int]]] = {}
    for (start, end), (leaf, offset) in pieces:
        part, element = where[leaf]
        parts.setdefault(part, []).append([start, end - start, element, offset])
    stored = {"version": VERSION, "check": _check(original, text), "parts": parts}
    return json.dumps(stored | ({"labels": labels} if labels else {}), separators=(",", ":"))


def labels_in(stored: str) -> dict[str, str]:
    return dict(json.loads(stored).get("labels", {}))


def load(stored: str, package: Package, original: bytes, text: str) -> list[Piece]:
    """Read a stored map. Call it before anything in the package is changed."""
    try:
        found = json.loads(stored)
        if found["version"] > VERSION:
            raise InputError("This document was imported by a newer Stet. Upgrade to export it.")
        if found["check"] != _check(original, text):
            raise ValueError
        return [
            Piece(Span(start, start + length), Site(elements[element], offset))
            for part, pieces in found["parts"].items()
            for elements in [list(package.tree(part).iter(tag("*")))]
            for start, length, element, offset in pieces
        ]
    except (ValueError, LookupError, TypeError):
        raise InputError(
            "The stored Word file does not match the session's first draft. "
            "Export as Markdown, or import the file again."
        ) from None


def bind(outline: Outline, pieces: list[Piece]) -> Places:
    """Find each paragraph's place in the file. Cells that only pad a row have none."""
    empty = {span.start: site.leaf for span, site in pieces if span.start == span.end}
    sites = {
        at: Site(leaf, offset + at - span.start)
        for span, (leaf, offset) in pieces
        for at in range(*span)
    }
    places = {}
    for paragraph in outline.paragraphs():
        found = [sites.get(at) for at in paragraph.offsets]
        element = next((above(site.leaf, P) for site in found if site), empty.get(paragraph.start))
        if element is not None:
            places[paragraph] = Place(element, found)
    return places


def _check(original: bytes, text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"), zlib.crc32(original))
