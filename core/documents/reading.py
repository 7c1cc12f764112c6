"""From a file, or from pasted text, to a first draft."""

from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..errors import InputError
from ..text.forms import DEFAULT_FORMAT, PLAIN, WORD, Form, format_of
from ..text.spans import Span
from ..text.words import storable, unwrap
from . import plain
from .limits import MOST_BYTES as MOST_BYTES
from .limits import MOST_CHARACTERS as MOST_CHARACTERS
from .limits import MOST_WORDS as MOST_WORDS
from .limits import checked as checked

if TYPE_CHECKING:
    from .colleagues import Colleagues

_SAVE_AS = "Open it and save a copy as .docx or as plain text."
_NOT_DRAFTS = {
    ".doc": f"is in Word's old format. {_SAVE_AS}",
    ".pages": "is an Apple Pages file. In Pages, choose File, Export To, Word.",
    ".epub": "is an e-book, which Stet does not read. Use the file it was made from.",
    ".gdoc": "is only a link to a Google Doc. Download the document as .docx.",
    ".pdf": "is a PDF, which cannot be edited and written back. Use the file it was made from.",
}
_KINDS: dict[str, Literal["word", "odt", "rtf"]] = {
    **dict.fromkeys([".docx", ".docm", ".dotx"], "word"),
    ".odt": "odt",
    ".rtf": "rtf",
}
_LEFT_OUT = {"odt": "Comments and pictures", "rtf": "Footnotes, comments and pictures"}


class File(NamedTuple):
    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def kind(self) -> Literal["word", "odt", "rtf", "text"]:
        """Tell the kind by the first bytes where possible, since files are often misnamed."""
        if self.data.startswith(b"{\\rtf"):
            return "rtf"
        if self.data.startswith(b"PK\x03\x04"):
            is_odt = self.suffix == ".odt" or b"opendocument.text" in self.data[:100]
            return "odt" if is_odt else "word"
        return _KINDS.get(self.suffix, "text")

    @property
    def is_word(self) -> bool:
        return self.kind == "word"


class Remark(NamedTuple):
    """A comment that came with the file."""

    span: Span | None
    text: str
    author: str


class Imported(NamedTuple):
    text: str
    map: str = ""
    notices: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = ()
    format: str = DEFAULT_FORMAT
    colleagues: "Colleagues | None" = None


def open_file(path: Path) -> File:
    try:
        with path.open("rb") as file:
            return File(storable(path.name), file.read(MOST_BYTES + 1))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def read_draft(file: File) -> Imported:
    check_size(file)
    if file.kind in _LEFT_OUT:
        return _read_as_text(file)
    if file.suffix in _NOT_DRAFTS:
        raise InputError(f"{file.name} {_NOT_DRAFTS[file.suffix]}")
    if file.is_word:
        return _read_word(file)
    if file.data.startswith(b"%PDF-"):
        raise InputError(f"{file.name} is a PDF under another name. {_SAVE_AS}")
    text, map = plain.read(file.name, file.data)
    return Imported(checked(text), map, plain.notices(map), format=format_of(file.name))


def _read_word(file: File) -> Imported:
    from . import word  # lxml is slow to import, and most files are plain
    from .colleagues import colleagues_in

    read = word.read(file.data)
    text, (colleagues, links) = checked(read.text), colleagues_in(read)
    said = (c for first in read.comments for c in (first, *first.replies))
    remarks = tuple(Remark(c.span, c.text, c.author) for c in said)
    return Imported(text, links.added_to(read.map), read.notices, remarks, WORD.format, colleagues)


def _read_as_text(file: File) -> Imported:
    from .office import read_odt, read_rtf

    text = (read_odt if file.kind == "odt" else read_rtf)(file.name, file.data)
    notice = (
        f"This .{file.kind} file was read as plain text, and its formatting is not written back. "
        f"{_LEFT_OUT[file.kind]} were left out. To keep them, save it as .docx and start from that."
    )
    return Imported(checked(text), notices=(notice,), format=PLAIN.format)


def read_source(file: File) -> str:
    check_size(file)
    if file.suffix == ".pdf":
        from .pdf import read_pdf

        return checked(read_pdf(file.data))
    imported = read_draft(file)
    text = imported.text
    if imported.format == "html":  # a saved page is mostly tags and scripts
        read = Form(imported.format).parse(text)
        text = "\n\n".join(unwrap(read.shown(passage.body)) for passage in read.passages)
    if not text.strip():
        raise InputError(f"{file.name} is empty: it holds no text to check against.")
    return text


def check_size(file: File) -> None:
    if len(file.data) > MOST_BYTES:
        raise InputError(f"{file.name} is over the limit of {MOST_BYTES // 10**6} MB. Split it.")
