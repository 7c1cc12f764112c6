"""Ways to look into an exported file that share no code with Stet's writer."""

import os
import shutil
from collections import Counter
from io import BytesIO
from typing import Any

import docx
import pytest
from lxml import etree

from benchmarks.round_trip import PANDOC_MARKDOWN, pandoc_paragraphs
from core.documents.word import read, write

from .builders import NAMESPACES, archive, unpacked

W = f"{{{NAMESPACES['w']}}}"
STORIES = ("word/document.xml", "word/footnotes.xml", "word/endnotes.xml")


def export(original: bytes, latest: str, **options: Any) -> bytes:
    manuscript = read(original)
    data = write(manuscript.text, latest, original=original, map=manuscript.map, **options)
    assert_sound(data)
    return data


def replaced(original: bytes, *pairs: tuple[str, str]) -> str:
    text = read(original).text
    for old, new in pairs:
        assert text.count(old) == 1
        text = text.replace(old, new)
    return text


def select(data: bytes, path: str, part: str = "document") -> list[Any]:
    return etree.fromstring(unpacked(data)[f"word/{part}.xml"]).xpath(path, namespaces=NAMESPACES)


def require_pandoc() -> None:
    if not shutil.which("pandoc"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("pandoc is not installed")


def assert_pandoc_agrees(original: bytes, tracked: bytes, latest: str) -> None:
    require_pandoc()
    assert pandoc_paragraphs(tracked) == pandoc_paragraphs(latest.encode(), PANDOC_MARKDOWN)
    assert pandoc_paragraphs(tracked, changes="reject") == pandoc_paragraphs(original)


def assert_sound(data: bytes) -> None:
    """Rules that Word enforces and pandoc does not."""
    docx.Document(BytesIO(data))
    broken = (
        "//w:del//w:t | //w:delText[not(ancestor::w:del)] | //w:cursor | //w:split"
        " | //w:tc[not(w:p)] | //w:tbl[not(w:tr)] | //w:tbl[not(following-sibling::w:*[1]"
        "[not(self::w:tbl or self::w:sectPr)])] | //w:hyperlink//w:hyperlink | //w:ins/w:hyperlink"
        " | //w:pPr[preceding-sibling::*[not(parent::w:pPrChange)]]"
        " | //w:r/w:rPr[preceding-sibling::*] | //w:r[not(ancestor::w:p)]"
    )
    assert select(data, broken) == []
    for names in ("w:ins | //w:del | //w:moveFrom | //w:moveTo", "w:commentReference"):
        ids = select(data, f"(//{names})[not(ancestor::mc:Fallback)]/@w:id")
        assert len(ids) == len(set(ids))
    for kind in ("footnote", "endnote"):
        if marks := select(data, f"//w:{kind}Reference/@w:id"):
            notes = select(data, f"w:{kind}[not(@w:type)]/@w:id", f"{kind}s")
            assert Counter(marks) == Counter(set(notes))
    steps = Counter(select(data, "//w:fldChar/@w:fldCharType"))
    assert steps["begin"] == steps["end"]


def rejected(data: bytes, formatting: bool = True) -> bytes:
    """Reject All, formatting included, which pandoc's leaves out.

    Each change is turned into its opposite, for the reader to accept.
    """
    opposite = {"ins": "del", "del": "ins", "moveTo": "moveFrom", "moveFrom": "moveTo"}
    files = unpacked(data)
    for name in filter(files.__contains__, STORIES):
        root = etree.fromstring(files[name])
        for change in list(root.iter(f"{W}rPrChange", f"{W}pPrChange")) if formatting else ():
            holder = change.getparent()
            holder[:] = [*change[0], *holder.iterchildren(f"{W}rPr", f"{W}sectPr")]
        for element in root.iter():
            local = etree.QName(element).localname
            element.tag = {"delText": f"{W}t", "delInstrText": f"{W}instrText"}.get(
                local, W + opposite[local] if local in opposite else element.tag
            )
        files[name] = etree.tostring(root)
    return archive(dict(files))


def formatting(data: bytes) -> list[tuple[str, list[str], list[str]]]:
    """Each visible character of the body, with the properties of its run and its paragraph."""

    def settings(leaf: Any, path: str) -> list[str]:
        found = leaf.xpath(f"{path}/descendant-or-self::*", namespaces=NAMESPACES)
        return [f"{e.tag} {dict(e.attrib)}" for e in found]

    text = read(data).text
    return [
        (char, look, layout)
        for leaf in select(write(text, text, original=data), "//w:t")
        for look in [settings(leaf, "../w:rPr/*")]
        for layout in [settings(leaf, "ancestor::w:p[1]/w:pPr/*[not(self::w:rPr)]")]
        for char in leaf.text or ""
    ]
