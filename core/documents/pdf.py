"""The text of a PDF, for use as a source."""

from io import BytesIO
from unicodedata import normalize

from pypdf import PasswordType, PdfReader
from pypdf.errors import DependencyError

from ..errors import InputError
from ..text.words import storable

_LIGATURES = {code: normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_LOCKED = (
    "This PDF is encrypted. Open it, save or print a copy without a password, and use the copy."
)


def read_pdf(data: bytes) -> str:
    """Its pages' text, with a blank line between pages."""
    if not data:
        raise InputError("This file is empty. Check that it was saved, and choose it again.")
    text = as_typed("\n\n".join(filter(None, _pages(data))))
    if not any(map(str.isalnum, text)):
        raise InputError(
            "This PDF has no text in it; it may be a scan. "
            "Run text recognition (OCR) on it first, or paste the text."
        )
    return text


def as_typed(text: str) -> str:
    """Return a page's text with its ligatures, such as ﬁ, as the letters that were typed."""
    return storable(text).translate(_LIGATURES)


def _pages(data: bytes) -> list[str]:
    try:
        reader = PdfReader(BytesIO(data))
        # Many PDFs are encrypted only to restrict editing, and open with the empty password.
        if not reader.is_encrypted or reader.decrypt("") != PasswordType.NOT_DECRYPTED:
            return [page.extract_text().strip() for page in reader.pages]
    except DependencyError:
        raise InputError(_LOCKED) from None
    # On a damaged file pypdf raises almost anything: KeyError, TypeError, RecursionError.
    except Exception as error:
        raise InputError(
            "This file is damaged, or is not a PDF. Download or export it again."
        ) from error
    raise InputError(_LOCKED)
