"""The zip archive around a Word document: opening it safely, and saving it whole."""

import lzma
import posixpath
import re
import zlib
from io import BytesIO
from itertools import count
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from ...errors import InputError
from .ooxml import NAMESPACES, Element, find, fragment, make, remove, tag, tags

MAX_UNPACKED = 200_000_000
#: Parsed XML takes about ten times its size in memory.
MAX_XML = 60_000_000

DAMAGED = (
    "This file is damaged, or is not a Word document. Open it in Word, "
    "save a copy as Word Document (.docx), and use the copy."
)
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_TYPES = "http://schemas.openxmlformats.org/package/2006/content-types"
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
_FAMILIES = rb"(wordprocessingml|drawingml|officeDocument)"
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/" + _FAMILIES)
_TRANSITIONAL = re.compile(rb"http://schemas\.openxmlformats\.org/" + _FAMILIES + rb"/2006")
_ZIP_FAULTS = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error, lzma.LZMAError)

NoteKey = tuple[str, str | None]


def note_key(element: Element) -> NoteKey:
    """Return the key that a footnote or endnote shares with its mark."""
    return str(element.tag).removesuffix("Reference"), element.get(tag("id"))


class Package:
    """A .docx archive. Parts are parsed on first use, and the rest are saved byte for byte."""

    def __init__(self, data: bytes) -> None:
        self._files = unpack(data)
        self._trees: dict[str, Element] = {}
        self.strict = bool(_STRICT.search(self._files.get("_rels/.rels", b"")))
        main = self.related("officeDocument", "")
        if not main or "[Content_Types].xml" not in self._files:
            raise InputError(_not_word(list(self._files)))
        self.main = main[0]
        body = find(self.tree(self.main), "body")
        if body is None:
            raise InputError(DAMAGED)
        self.body = body

    def tree(self, name: str) -> Element:
        if name not in self._trees:
            xml = self._files[name]
            if self.strict:
                xml = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006", xml)
            self._trees[name] = parse_xml(xml)
        return self._trees[name]

    def related(self, kind: str, source: str) -> list[str]:
        """The names of the parts of one kind that `source` refers to."""
        targets = (
            posixpath.join("/", posixpath.dirname(source), unquote(link.get("Target", "")))
            for link in self._relationships(source)
            if link.get("Type", "").endswith(f"/{kind}")
        )
        names = (posixpath.normpath(target).lstrip("/") for target in targets)
        return [name for name in names if name in self._files]

    def part(self, kind: str) -> Element | None:
        """The document's styles, numbering, footnotes, endnotes or comments."""
        return next(map(self.tree, self.related(kind, self.main)), None)

    def ensure(self, kind: str) -> Element:
        """Return the part of that kind, adding an empty one if the document has none."""
        if (found := self.part(kind)) is not None:
            return found
        root = make(kind)
        self.attach_beside(root, kind, f"{NAMESPACES['r']}/{kind}", WORD_TYPE.format(kind))
        return root

    def attach_beside(self, root: Element, stem: str, relationship: str, content: str) -> None:
        """Add a part of the main document's own."""
        path = posixpath.join(posixpath.dirname(self.main), stem)
        self.attach(root, path, self.main, relationship, content)

    def attach(
        self, root: Element, stem: str, source: str, relationship: str, content: str
    ) -> None:
        """Add a part that `source` refers to, named `stem` or nearly so."""
        names = (f"{stem}{number or ''}.xml" for number in count())
        name = next(name for name in names if name not in self._files)
        self._add(name, root)
        target = name.removeprefix(posixpath.dirname(source)).lstrip("/")
        self._relate(source, relationship, Target=target)
        override = {"PartName": f"/{name}", "ContentType": content}
        etree.SubElement(self.tree("[Content_Types].xml"), f"{{{_TYPES}}}Override", override)

    def detach(self, kind: str) -> None:
        """Remove the main document's parts of one kind."""
        types = self.tree("[Content_Types].xml")
        for name in self.related(kind, self.main):
            types[:] = [entry for entry in types if entry.get("PartName") != f"/{name}"]
            for file in (name, _relationships_of(name)):
                self._files.pop(file, None)
                self._trees.pop(file, None)
        for link in self._relationships(self.main):
            if link.get("Type", "").endswith(f"/{kind}"):
                remove(link)

    def margins(self) -> list[Element]:
        """Return the page headers and footers."""
        names = self.related("header", self.main) + self.related("footer", self.main)
        return list(map(self.tree, names))

    def stories(self) -> dict[str, Element]:
        """The parts that a draft is read from, by name."""
        notes = self.related("footnotes", self.main) + self.related("endnotes", self.main)
        return {name: self.tree(name) for name in [self.main, *notes]}

    def notes(self) -> dict[NoteKey, Element]:
        """Return the footnotes and endnotes, without the separator lines stored among them."""
        return {
            note_key(note): note
            for root in self.stories().values()
            for note in root.iterchildren(*tags("footnote endnote"))
            if note.get(tag("type"), "normal") == "normal"
        }

    def addresses(self, source: str) -> dict[str, str]:
        links = self._relationships(source)
        return {link.get("Id", ""): link.get("Target", "") for link in links}

    def add_address(self, source: str, address: str) -> str:
        kind = f"{NAMESPACES['r']}/hyperlink"
        return self._relate(source, kind, Target=address, TargetMode="External")

    def name_of(self, element: Element) -> str:
        root = element.getroottree().getroot()
        return next(name for name, tree in self._trees.items() if tree is root)

    def save(self) -> bytes:
        files = dict(self._files)
        for name, tree in self._trees.items():
            xml = etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)
            if self.strict:
                xml = _TRANSITIONAL.sub(rb"http://purl.oclc.org/ooxml/\1", xml)
            files[name] = xml
        return _pack(files)

    def _add(self, name: str, root: Element) -> None:
        self._files[name], self._trees[name] = b"", root

    def _relationships(self, source: str) -> list[Element]:
        name = _relationships_of(source)
        return list(self.tree(name)) if name in self._files else []

    def _relate(self, source: str, kind: str, **attributes: str) -> str:
        name = _relationships_of(source)
        if name not in self._files:
            self._add(name, etree.fromstring(f'<Relationships xmlns="{_RELATIONSHIPS}"/>'))
        root = self.tree(name)
        taken = {link.get("Id") for link in root}
        fresh = next(f"rId{n}" for n in count(len(taken) + 1) if f"rId{n}" not in taken)
        attributes |= {"Id": fresh, "Type": kind}
        etree.SubElement(root, f"{{{_RELATIONSHIPS}}}Relationship", attributes)
        return fresh


def blank() -> Package:
    """An empty document on A4 paper."""
    page = (
        '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" '
        'w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>'
    )
    files = {
        "[Content_Types].xml": f'<Types xmlns="{_TYPES}"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/><Override '
        f'PartName="/word/document.xml" ContentType="{WORD_TYPE.format("document.main")}"/>'
        "</Types>",
        "_rels/.rels": f'<Relationships xmlns="{_RELATIONSHIPS}"><Relationship Id="rId1" '
        f'Type="{NAMESPACES["r"]}/officeDocument" Target="word/document.xml"/></Relationships>',
        "word/document.xml": f'<w:document xmlns:w="{NAMESPACES["w"]}" '
        f'xmlns:r="{NAMESPACES["r"]}"><w:body>{page}</w:body></w:document>',
    }
    package = Package(_pack({name: xml.encode() for name, xml in files.items()}))
    # Without this setting Word opens the file in Compatibility Mode.
    package.ensure("settings").append(
        fragment(
            '<w:compat><w:compatSetting w:name="compatibilityMode" w:val="15" '
            'w:uri="http://schemas.microsoft.com/office/word"/></w:compat>'
        )
    )
    return package


def _relationships_of(source: str) -> str:
    folder, file = posixpath.split(source)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def unpack(data: bytes) -> dict[str, bytes]:
    if not data:
        raise InputError("This file is empty. Check that it was saved, and choose it again.")
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(
                "This document is password-protected. In Word, remove the password under "
                "File > Info > Protect Document, save a copy, and use the copy."
            )
        raise InputError(
            "This is an old Word file (.doc). Open it in Word or LibreOffice, "
            "save it as Word Document (.docx), and use that."
        )
    try:
        with ZipFile(BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            if sum(entry.file_size for entry in entries) > MAX_UNPACKED:
                raise InputError(
                    f"This document unpacks to more than {MAX_UNPACKED // 10**6} MB. "
                    "Compress its pictures, or split it into several files."
                )
            return {entry.filename.replace("\\", "/"): _read(archive, entry) for entry in entries}
    except _ZIP_FAULTS:
        raise InputError(DAMAGED) from None


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    """Read no more of an entry than it declares, which is what the limit was checked against."""
    with archive.open(entry) as file:
        return file.read(entry.file_size)


def _pack(files: dict[str, bytes]) -> bytes:
    out = BytesIO()
    with ZipFile(out, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return out.getvalue()


def parse_xml(xml: bytes) -> Element:
    if len(xml) > MAX_XML:
        raise InputError(
            f"This document holds more than {MAX_XML // 10**6} MB of text and formatting. "
            "Split it into several files."
        )
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        root = etree.fromstring(xml, parser)
    except etree.XMLSyntaxError:
        raise InputError(DAMAGED) from None
    # Word never writes a DOCTYPE, and the words behind an unexpanded entity would be lost.
    if root.getroottree().docinfo.doctype:
        raise InputError(DAMAGED)
    return root


def _not_word(names: list[str]) -> str:
    if any(name.endswith((".iwa", "Index.zip")) or name == "index.xml" for name in names):
        return "This is an Apple Pages file. In Pages, choose File > Export To > Word."
    return DAMAGED
