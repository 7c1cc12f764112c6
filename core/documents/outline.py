"""A style guide or a list of criteria as headings, rows, items and paragraphs."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Literal, NamedTuple

from ..errors import InputError
from ..text.forms import Form
from ..text.spans import Span
from ..text.splice import Edit, Splice
from ..text.structure import Structure
from ..text.words import unwrap
from .reading import File, read_draft, read_source

#: Characters: about a hundred pages.
LONGEST_GUIDE = 300_000
_BULLET = re.compile(r"(?:[-*•▪◦●■–\uf0b7\uf0a7\x7f]|\(?\d\d?[.)]|\(?[a-z]\))\s+")


class Part(NamedTuple):
    kind: Literal["heading", "row", "item", "paragraph"]
    #: A row's cells. Anything else has one.
    cells: tuple[str, ...]

    @property
    def text(self) -> str:
        return " | ".join(filter(None, self.cells))


def outline(file: File) -> list[Part]:
    if file.suffix == ".pdf":
        read_source(file)  # which says what is wrong with one that cannot be read
        text, format = _laid_out(file.data), "text"
    else:
        text, _, _, _, format, *_ = read_draft(file)
    if len(text) > LONGEST_GUIDE:
        raise InputError(
            f"{file.name} is over the limit of {LONGEST_GUIDE:,} characters. Split it."
        )
    form = Form(format)
    return (
        typed_outline(text) if format == "text" or form.is_code else list(_parts(form.parse(text)))
    )


def _laid_out(data: bytes) -> str:
    """Return a PDF's text with the gaps between a table's columns, which its plain text loses."""
    from pypdf import PdfReader

    from .pdf import as_typed

    pages = (page for page in PdfReader(BytesIO(data)).pages if "/Contents" in page)
    return as_typed("\n\n".join(page.extract_text(extraction_mode="layout") for page in pages))


def _parts(read: Structure) -> Iterator[Part]:
    for block in read.blocks:
        if block.rows:
            yield from (Part("row", tuple(_said(read, c) for c in row)) for row in block.rows)
        elif block.is_read and (words := _said(read, block.body)):
            bold = re.fullmatch(r"“[^“”]{1,60}”:?", words) and block.kind == "paragraph"
            if block.kind == "heading" or bold:
                yield Part("heading", (unwrap(read.shown(block.body)),))
            elif block.kind == "paragraph" and "\n" in block.body.of(read.text):
                yield from typed_outline(_said(read, block.body, lines=True))
            else:
                yield Part("item" if block.kind == "item" else "paragraph", (words,))


def _said(read: Structure, span: Span, *, lines: bool = False) -> str:
    """What a reader sees, with quotation marks for emphasis and code: both set a term apart."""
    pairs = [p for p in read.pairs_in(span) if p.kind in ("em", "strong", "code")]
    signs = {sign: mark for p in pairs for sign, mark in ((p.open, "“"), (p.close, "”"))}
    edits = []
    for mark in read.marks_in(span):
        at = mark.span.clip(span).shift(-span.start)
        if mark.kind == "code":
            edits.append(Edit(*at, f"“{mark.span.of(read.text).strip('`')}”"))
        elif mark.is_silent:
            edits.append(Edit(*at, signs.get(mark.span, mark.reads)))
    words = re.sub(
        r"“[“\"‘]|[”\"’]”",
        lambda m: "“" if m[0][0] == "“" else "”",
        Splice(edits).apply(span.of(read.text)),
    )
    return words if lines else unwrap(words)


def typed_outline(text: str) -> list[Part]:
    """Find the headings, items and paragraphs of text with no markup."""
    parts: list[Part] = []
    last = ""
    for line in (line.strip() for line in text.splitlines()):
        bullet = _BULLET.match(line)
        words = line[bullet.end() :] if bullet else line
        cells = tuple(unwrap(cell) for cell in re.split(r"\t| {3,}| \| ", words.strip("| ")))
        # Justified prose has wide gaps too, but between nearly all its words.
        is_row = 1 < len(cells) <= 5
        wrapped = len(unwrap(last)) > 60 and (last[-1] not in ".:!?" or line[:1].islower())
        if not any(map(str.isalnum, line)):
            pass
        elif is_row:
            parts.append(Part("row", cells))
        elif wrapped and not bullet and parts and parts[-1].kind != "row":
            parts[-1] = parts[-1]._replace(cells=(f"{parts[-1].text} {unwrap(line)}",))
        elif not bullet and re.fullmatch(r"#+ .*|[A-Z][\w’'&-]*(?: [\w’'&-]+){0,4}", line):
            parts.append(Part("heading", (line.lstrip("# "),)))
        else:
            parts.append(Part("item" if bullet else "paragraph", (unwrap(words),)))
        last = line
    return parts
