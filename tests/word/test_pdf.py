from io import BytesIO

import pytest
from pypdf import PdfWriter

from core.documents.pdf import read_pdf
from core.errors import InputError

from .builders import pdf


def encrypted(password: str) -> bytes:
    writer, out = PdfWriter(clone_from=BytesIO(pdf("Guarded text."))), BytesIO()
    writer.encrypt(password, "owner")
    writer.write(out)
    return out.getvalue()


def test_pages_are_read_in_order() -> None:
    assert read_pdf(pdf("First page.", "", "Last page.")) == "First page.\n\nLast page."


def test_a_pdf_that_opens_without_a_password_is_read() -> None:
    assert read_pdf(encrypted("")) == "Guarded text."


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"Just text", "damaged"),
        (pdf("Text")[:150], "damaged"),
        (pdf("", ""), "may be a scan"),
        (encrypted("secret"), "encrypted"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_pdf_gets_a_message_that_says_what_to_do(data: bytes, message: str) -> None:
    with pytest.raises(InputError, match=message):
        read_pdf(data)
