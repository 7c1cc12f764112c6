"""The words of an OpenDocument or Rich Text file. Stet cannot write either back."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from ..errors import InputError
from .word.ooxml import Element
from .word.package import parse_xml, unpack

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_PARAGRAPHS = (f"{_TEXT}p", f"{_TEXT}h")
_CHARACTERS = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n", f"{_TEXT}s": " "}
#: Comments, words deleted with changes tracked, and a footnote's number.
_NOT_TEXT = (f"{_OFFICE}annotation", f"{_TEXT}tracked-changes", f"{_TEXT}note-citation")


def read_odt(name: str, data: bytes) -> str:
    """Read an .odt's paragraphs in order, each followed by its footnotes and text boxes."""
    try:
        body = parse_xml(unpack(data)["content.xml"]).find(f"{_OFFICE}body/{_OFFICE}text")
    except (InputError, KeyError):
        body = None
    if body is None:
        raise InputError(
            f"{name} is damaged, too large, locked with a password or not a text document. "
            "Open it and save a copy as .docx."
        )
    return _joined(map(_words, _paragraphs(body)))


def _paragraphs(holder: Element) -> Iterator[Element]:
    for child in holder:
        if child.tag in _PARAGRAPHS:
            yield child
        if child.tag not in _NOT_TEXT:
            yield from _paragraphs(child)


def _words(element: Element) -> str:
    parts = [_collapsed(element.text)]
    for child in element:
        if child.tag in _CHARACTERS:
            count = child.get(f"{_TEXT}c", "1")
            parts.append(_CHARACTERS[str(child.tag)] * (int(count[:3]) if count.isdecimal() else 1))
        elif str(child.tag).startswith(_TEXT) and child.tag not in (*_NOT_TEXT, f"{_TEXT}note"):
            parts.append(_words(child))
        parts.append(_collapsed(child.tail))
    return "".join(parts)


def _collapsed(text: str | None) -> str:
    return re.sub(r"[ \t\r\n]+", " ", text or "")


def read_rtf(name: str, data: bytes) -> str:
    """Read an .rtf as plain text. The library leaves out footnotes."""
    if not data.lstrip().startswith(b"{\\rtf"):
        raise InputError(f"{name} is damaged, or is not Rich Text. Save a copy as .docx.")
    source = data.decode("cp1252", "replace")
    text: str = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    # RTF writes a character beyond the first plane as two, which UTF-16 joins again.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _joined(iter(whole.split("\n")))


def _joined(paragraphs: Iterator[str]) -> str:
    return "\n\n".join(filter(None, map(str.rstrip, paragraphs))) + "\n"
