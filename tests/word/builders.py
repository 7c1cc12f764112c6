"""Small Word and PDF files, built from literal XML so that they owe nothing to Stet's writer."""

import base64
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"
NAMESPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "r": f"{OFFICE}/relationships",
    "m": f"{OFFICE}/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "wp": f"{DRAWING}/wordprocessingDrawing",
    "a": f"{DRAWING}/main",
    "pic": f"{DRAWING}/picture",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "v": "urn:schemas-microsoft-com:vml",
}
ADDRESS = "https://example.org/tide_tables?a=1&b=2"
BOLD, ITALIC, RED = "<w:b/>", "<w:i/>", '<w:color w:val="C00000"/>'
LINE_BREAK = "<w:r><w:br/></w:r>"
EQUATION = "<m:oMath><m:r><m:t>x=1</m:t></m:r></m:oMath>"
PICTURE = (
    '<w:r><w:drawing><wp:inline><wp:extent cx="300000" cy="300000"/><wp:docPr id="1" name="Dot"/>'
    f'<a:graphic><a:graphicData uri="{DRAWING}/picture"><pic:pic><pic:nvPicPr>'
    '<pic:cNvPr id="1" name="Dot"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill>'
    '<a:blip r:embed="picture"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr>'
    '<a:prstGeom prst="rect"/></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline>'
    "</w:drawing></w:r>"
)
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)
_EARLIER = 'w:id="90" w:author="Earlier editor" w:date="2020-01-02T03:04:05Z"'
_STYLES = "".join(
    f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/>{more}</w:style>'
    for key, name, more in [
        ("Normal", "Normal", ""),
        ("Titre1", "heading 1", '<w:rPr><w:b/><w:sz w:val="32"/></w:rPr>'),
        ("Titre2", "heading 2", '<w:rPr><w:b/><w:sz w:val="28"/></w:rPr>'),
        ("Body", "Body Text", '<w:pPr><w:spacing w:after="140"/></w:pPr>'),
        ("Quote", "Quote", ""),
    ]
)
_NUMBERING = "".join(
    f'<w:abstractNum w:abstractNumId="{key}">'
    + "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{"•" if key == 1 else f"%{level + 1}."}"/></w:lvl>'
        for level in range(3)
    )
    + "</w:abstractNum>"
    for key, form in [(1, "bullet"), (2, "decimal")]
) + "".join(f'<w:num w:numId="{key}"><w:abstractNumId w:val="{key}"/></w:num>' for key in (1, 2))


def run(text: str, look: str = "") -> str:
    look = look and f"<w:rPr>{look}</w:rPr>"
    return f'<w:r>{look}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def _runs(parts: tuple[str, ...]) -> str:
    return "".join(part if part.startswith(("<w:", "<m:")) else run(part) for part in parts)


def paragraph(*parts: str, style: str = "", layout: str = "") -> str:
    """Each part is plain text, or XML from another builder."""
    layout = (style and f'<w:pStyle w:val="{style}"/>') + layout
    return f"<w:p>{layout and f'<w:pPr>{layout}</w:pPr>'}{_runs(parts)}</w:p>"


def heading(text: str, rank: int = 1) -> str:
    return paragraph(text, style=f"Titre{rank}")


def item(*parts: str, numbered: bool = False, level: int = 0) -> str:
    layout = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{1 + numbered}"/></w:numPr>'
    return paragraph(*parts, layout=layout)


def cell(*blocks: str, layout: str = "") -> str:
    content = "".join(block if block.startswith("<w:") else paragraph(block) for block in blocks)
    return f"<w:tc><w:tcPr>{layout}</w:tcPr>{content or '<w:p/>'}</w:tc>"


def table(*rows: list[str]) -> str:
    grid = '<w:gridCol w:w="3000"/>' * max(map(len, rows))
    cells = ("".join(c if c.startswith("<w:tc>") else cell(c) for c in row) for row in rows)
    content = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    look = '<w:tblPr><w:tblW w:w="6000" w:type="dxa"/></w:tblPr>'
    return f"<w:tbl>{look}<w:tblGrid>{grid}</w:tblGrid>{content}</w:tbl>"


def link(*parts: str) -> str:
    return f'<w:hyperlink r:id="link">{_runs(parts)}</w:hyperlink>'


def field(code: str, *result: str) -> str:
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{_runs(result)}{end}"


def control(*parts: str) -> str:
    return f"<w:sdt><w:sdtPr/><w:sdtContent>{_runs(parts)}</w:sdtContent></w:sdt>"


def inserted(text: str) -> str:
    return f"<w:ins {_EARLIER}>{run(text)}</w:ins>"


def deleted(text: str) -> str:
    return f"<w:del {_EARLIER}>{run(text).replace('w:t', 'w:delText')}</w:del>"


def mark(key: int, kind: str = "footnote") -> str:
    raised = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'
    return f'<w:r>{raised}<w:{kind}Reference w:id="{key}"/></w:r>'


def note(key: int, first: str, *more: str, kind: str = "footnote") -> str:
    opening = paragraph(f"<w:r><w:{kind}Ref/></w:r>", f" {first}")
    return f'<w:{kind} w:id="{key}">{opening}{"".join(more)}</w:{kind}>'


def commented(key: int, *parts: str) -> str:
    return (
        f'<w:commentRangeStart w:id="{key}"/>{_runs(parts)}<w:commentRangeEnd w:id="{key}"/>'
        f'<w:r><w:commentReference w:id="{key}"/></w:r>'
    )


def comment(key: int, text: str, author: str = "Editor") -> str:
    signed = f'w:id="{key}" w:author="{author}" w:date="2020-01-02T03:04:05Z"'
    return f"<w:comment {signed}>{paragraph(text)}</w:comment>"


def text_box(*blocks: str) -> str:
    """Stored twice, as Word does."""
    content = f"<w:txbxContent>{''.join(blocks)}</w:txbxContent>"
    return (
        '<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wp:inline>'
        '<wp:extent cx="3000000" cy="600000"/><wp:docPr id="2" name="Box"/><a:graphic>'
        f'<a:graphicData uri="{NAMESPACES["wps"]}"><wps:wsp><wps:cNvSpPr txBox="1"/><wps:spPr>'
        f'<a:prstGeom prst="rect"/></wps:spPr><wps:txbx>{content}</wps:txbx><wps:bodyPr/>'
        "</wps:wsp></a:graphicData></a:graphic></wp:inline></w:drawing></mc:Choice><mc:Fallback>"
        f"<w:pict><v:shape><v:textbox>{content}</v:textbox></v:shape></w:pict></mc:Fallback>"
        "</mc:AlternateContent></w:r>"
    )


def docx(*blocks: str, **parts: str) -> bytes:
    """`parts` are the content of `footnotes`, `endnotes`, `comments`, `header` or `footer`."""
    parts = {"styles": _STYLES, "numbering": _NUMBERING} | parts
    prefixes = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in NAMESPACES.items())
    body = "".join(block if block.startswith("<w:") else paragraph(block) for block in blocks)
    files: dict[str, str | bytes] = {"word/media/dot.png": PNG}
    types = ""
    for name, content in {"document": f"<w:body>{body}<w:sectPr/></w:body>", **parts}.items():
        root = {"header": "hdr", "footer": "ftr"}.get(name, name)
        files[f"word/{name}.xml"] = f"<w:{root} {prefixes}>{content}</w:{root}>"
        types += (
            f'<Override PartName="/word/{name}.xml" ContentType="application/vnd.openxmlformats-'
            f'officedocument.wordprocessingml.{name}{".main" * (name == "document")}+xml"/>'
        )
    files["[Content_Types].xml"] = (
        f'<Types xmlns="{PACKAGE}/content-types"><Default Extension="png" ContentType="image/png"/>'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.'
        f'relationships+xml"/>{types}</Types>'
    )
    files["_rels/.rels"] = _relationships(("main", "officeDocument", "word/document.xml"))
    files["word/_rels/document.xml.rels"] = _relationships(
        ("link", "hyperlink", ADDRESS),
        ("picture", "image", "media/dot.png"),
        *((name, name, f"{name}.xml") for name in parts),
    )
    return archive(files)


def _relationships(*entries: tuple[str, str, str]) -> str:
    links = "".join(
        f'<Relationship Id="{key}" Type="{OFFICE}/relationships/{kind}" Target="{escape(target)}"'
        + (' TargetMode="External"/>' if kind == "hyperlink" else "/>")
        for key, kind, target in entries
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{links}</Relationships>'


def archive(files: dict[str, str | bytes]) -> bytes:
    out = BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return out.getvalue()


def unpacked(data: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(data)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def essay(*more: str) -> bytes:
    """A page with most of what a real manuscript has."""

    def body(*parts: str) -> str:
        return paragraph(*parts, style="Body")

    return docx(
        heading("The harbour in winter"),
        body("The boats come in ", run("very early", ITALIC), " and leave ", run("late", RED), "."),
        body("Nobody counts them any more.", mark(1), " The ledger was lost in a flood. "),
        body(),
        body("Skippers read ", link("the tide tables"), " before ", inserted("every "), "trip."),
        heading("What they carry", 2),
        item("Rope and spare nets"),
        item("Ice for the hold", level=1),
        item(run("Flares", BOLD), " in a dry tin"),
        body("Prices are ", commented(0, "fixed at dawn"), deleted(" always"), " on the quay."),
        body("A chart hangs in the office. ", PICTURE, " It is out of date."),
        table(["Catch", "Price"], ["Herring by the crate", "Low"], ["Crab", "High in spring"]),
        body("The market closed in ", field("DATE", "March"), " for repairs.", mark(1, "endnote")),
        body("It opened again, and ", control("the old clerk"), " came back to work."),
        *more,
        body("Gulls wait on the roof all day."),
        footnotes=note(1, "The last count was long ago.", paragraph("Few remember it.")),
        endnotes=note(1, "The roof had fallen in.", kind="endnote"),
        comments=comment(0, "Still true?"),
    )


def pdf(*pages: str) -> bytes:
    """One line of text a page. An empty page stands for a scan."""
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for text in pages:
        stream = f"BT /F1 12 Tf 72 720 Td ({text}) Tj ET" if text else "0 0 99 99 re f"
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F1 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    out, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        index += f"{len(out):010} 00000 n \n"
        out += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(out)}\n%%EOF\n"
    return (out + index + trailer).encode()
