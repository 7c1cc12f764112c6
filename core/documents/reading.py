"""From a file, or from pasted text, to a first draft."""

from pathlib import Path, PurePath
from typing import NamedTuple

from ..errors import InputError
from ..text.spans import Span
from ..text.words import count_words, storable
from . import plain

MOST_BYTES = 50_000_000
MOST_CHARACTERS = 8_000_000
MOST_WORDS = 1_000_000

_SAVE_AS = "Open it and save a copy as .docx or as plain text."
_NOT_DRAFTS = {
    ".doc": f"is in Word's old format. {_SAVE_AS}",
    ".pages": "is an Apple Pages file. In Pages, choose File, Export To, Word.",
    ".odt": f"is an OpenDocument file. {_SAVE_AS}",
    ".rtf": f"is a Rich Text file. {_SAVE_AS}",
    ".gdoc": "is only a link to a Google Doc. Download the document as .docx.",
    ".pdf": "is a PDF, which cannot be edited and written back. Use the file it was made from.",
}


class File(NamedTuple):
    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def is_word(self) -> bool:
        return self.suffix in (".docx", ".docm", ".dotx") or self.data.startswith(b"PK\x03\x04")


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


def open_file(path: Path) -> File:
    try:
        with path.open("rb") as file:
            return File(storable(path.name), file.read(MOST_BYTES + 1))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def read_draft(file: File) -> Imported:
    check_size(file)
    if file.suffix in _NOT_DRAFTS:
        raise InputError(f"{file.name} {_NOT_DRAFTS[file.suffix]}")
    if file.is_word:
        from . import word  # lxml is slow to import, and most files are plain

        manuscript = word.read(file.data)
        remarks = tuple(Remark(c.span, c.text, c.author) for c in manuscript.comments)
        return Imported(checked(manuscript.text), manuscript.map, manuscript.notices, remarks)
    if file.data.startswith((b"%PDF-", b"{\\rtf")):
        raise InputError(f"{file.name} is a PDF or Rich Text file under another name. {_SAVE_AS}")
    text, map = plain.read(file.name, file.data)
    return Imported(checked(text), map, plain.notices(map))


def read_source(file: File) -> str:
    check_size(file)
    if file.suffix == ".pdf":
        from .pdf import read_pdf

        return checked(read_pdf(file.data))
    if not (text := read_draft(file).text).strip():
        raise InputError(f"{file.name} is empty: it holds no text to check against.")
    return text


def check_size(file: File) -> None:
    if len(file.data) > MOST_BYTES:
        raise InputError(f"{file.name} is over the limit of {MOST_BYTES // 10**6} MB. Split it.")


def checked(text: str) -> str:
    if len(text) > MOST_CHARACTERS or (len(text) > MOST_WORDS and count_words(text) > MOST_WORDS):
        raise InputError(
            f"The text is over the limit of {MOST_WORDS:,} words or {MOST_CHARACTERS:,} "
            "characters. Split it into parts."
        )
    return storable(text)
