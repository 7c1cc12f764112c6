import random
from datetime import UTC, datetime
from io import BytesIO
from zipfile import ZipFile

import pytest

from benchmarks.round_trip import words_in_xml
from core.documents.word import Comment, package, read, write
from core.errors import InputError
from core.text.spans import Span

from . import builders as b
from .checks import replaced
from .redlined import ANN, bolded

ESSAY = f"""\
# The harbour in winter

The boats come in *very early* and leave late.

Nobody counts them any more.[^1] The ledger was lost in a flood.

Skippers read [the tide tables]({b.ADDRESS}) before every trip.

## What they carry

- Rope and spare nets
  - Ice for the hold
- **Flares** in a dry tin

Prices are fixed at dawn on the quay.

A chart hangs in the office. It is out of date.

| Catch | Price |
| --- | --- |
| Herring by the crate | Low |
| Crab | High in spring |

The market closed in March for repairs.[^2]

It opened again, and the old clerk came back to work.

Gulls wait on the roof all day.

[^1]: The last count was long ago.

    Few remember it.

[^2]: The roof had fallen in.
"""
COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500)


def test_a_manuscript_becomes_readable_markdown() -> None:
    assert read(b.essay()).text == ESSAY


def test_no_word_is_lost_or_doubled_in_wrappers_boxes_and_nested_tables() -> None:
    data = b.docx(
        b.paragraph(
            "one ", f"<w:smartTag>{b.run('two')}</w:smartTag>", b.text_box(b.paragraph("three"))
        ),
        b.control(
            b.paragraph("four ", f'<w:fldSimple w:instr="PAGE">{b.run("five")}</w:fldSimple>')
        ),
        b.table([b.cell("six", b.table(["seven", "eight"]), "<w:p/>"), "nine"]),
    )
    text = read(data).text
    assert (
        text == "one two\n\nthree\n\nfour five\n\n| six<br>seven<br>eight | nine |\n| --- | --- |\n"
    )
    assert all(text.count(word) == 1 for word in words_in_xml(data))


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (["a", b.run(" padded ", b.ITALIC), "word"], "a *padded* word"),
        ([b.run("in ", b.BOLD), b.run("two", b.BOLD + b.RED)], "**in two**"),
        (["un", b.run("believ", b.ITALIC), "able"], "unbelievable"),
        ([b.run("off", '<w:b w:val="0"/>')], "off"),
        ([b.link(b.run("bold", b.BOLD))], f"[**bold**]({b.ADDRESS})"),
        ([b.field('HYPERLINK "https://example.org/a b"', "x")], "[x](https://example.org/a%20b)"),
        ([b.field(f"IF </w:instrText></w:r>{b.field('PAGE', '7')}<w:r><w:instrText>", "x")], "x"),
        (["one ", b.LINE_BREAK, b.LINE_BREAK, " two"], "one  \ntwo"),
        (["$5 *3* __x__ <b> [a](b) \\ |"], "$5 *3* __x__ <b> [a](b) \\ |"),
    ],
)
def test_marks_are_added_only_where_they_are_clean(parts: list[str], text: str) -> None:
    assert read(b.docx(b.paragraph(*parts))).text == f"{text}\n"


def test_numbered_lists_count_on_and_restart_below_each_item() -> None:
    items = [b.item("x", numbered=True, level=level) for level in (0, 1, 1, 0, 1)]
    text = read(b.docx(*items, "Pause.", b.item("x", numbered=True))).text
    assert text == "1. x\n   1. x\n   2. x\n2. x\n   1. x\n\nPause.\n\n3. x\n"


def test_a_deleted_paragraph_mark_joins_two_paragraphs() -> None:
    first = b.paragraph("One ", layout='<w:rPr><w:del w:id="1" w:author="A"/></w:rPr>')
    assert read(b.docx(first, "sentence.")).text == "One sentence.\n"


def test_comments_arrive_on_their_words_with_their_authors() -> None:
    start = ESSAY.index("fixed at dawn")
    at = datetime(2020, 1, 2, 3, 4, 5, tzinfo=UTC)
    expected = Comment(Span(start, start + len("fixed at dawn")), "Still true?", "Editor", at)
    assert read(b.essay()).comments == (expected,)


def test_a_comment_on_deleted_words_or_on_nothing_is_kept() -> None:
    body = b.paragraph("Kept", b.commented(0, b.deleted(" gone")))
    comments = read(b.docx(body, comments=b.comment(0, "Why?") + b.comment(1, "Loose"))).comments
    assert [(c.span, c.text) for c in comments] == [(Span(0, 4), "Why?"), (None, "Loose")]


def test_notices_say_what_the_draft_does_not_show() -> None:
    body = b.paragraph("Text", bolded(ANN, "."), b.PICTURE, b.EQUATION)
    assert read(b.docx(body, header=b.paragraph("Title"), footer="<w:p/>")).notices == (
        "Tracked changes of formatting are not shown. They stay tracked in Word, "
        "and a clean export accepts them.",
        "Images and charts are kept in the Word file, but not reviewed.",
        "Page headers are kept in the Word file, but not reviewed.",
        "Equations are kept in the Word file, but not reviewed.",
    )
    assert read(b.docx("Plain.")).notices == ()


def test_a_strict_document_is_read_and_stays_strict() -> None:
    files = b.unpacked(b.essay())
    for family in (b"wordprocessingml", b"officeDocument", b"drawingml"):
        old = b"http://schemas.openxmlformats.org/%s/2006" % family
        files = {
            n: x.replace(old, b"http://purl.oclc.org/ooxml/" + family) for n, x in files.items()
        }
    strict = b.archive(dict(files))
    latest = replaced(strict, ("Gulls", "Terns"))
    exported = write(ESSAY, latest, original=strict, map=read(strict).map)
    assert read(exported).text == latest
    assert b"wordprocessingml/2006" not in b.unpacked(exported)["word/document.xml"]


def with_document(xml: bytes) -> bytes:
    return b.archive({**b.unpacked(b.docx("Text")), "word/document.xml": xml})


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"Just text", "damaged"),
        (b.essay()[:-200], "damaged"),
        (with_document(b"<w:document"), "damaged"),
        (with_document(b"<workbook/>"), "not a Word document"),
        (COMPOUND_FILE, r"old Word file \(\.doc\)"),
        (COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), "password-protected"),
        (b.archive({"Index/Document.iwa": b"x"}), "Apple Pages"),
        (b.docx(b.paragraph(b.PICTURE)), "no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_gets_a_message_that_says_what_to_do(data: bytes, message: str) -> None:
    with pytest.raises(InputError, match=message):
        read(data)


def test_entities_are_never_expanded() -> None:
    xml = b.unpacked(b.docx("Text"))["word/document.xml"].replace(b"Text", b"&word;")
    with pytest.raises(InputError, match="damaged"):
        read(with_document(b'<!DOCTYPE d [<!ENTITY word "Text">]>' + xml))


def test_a_huge_file_is_refused_on_its_declared_size() -> None:
    out = BytesIO(b.docx("Text"))
    with ZipFile(out, "a") as archive:
        archive.writestr("word/media/film.bin", b"")
        archive.getinfo("word/media/film.bin").file_size = package.MAX_UNPACKED
    with pytest.raises(InputError, match="more than 200 MB"):
        read(out.getvalue())


def test_a_corrupted_file_is_read_unharmed_or_refused() -> None:
    rng, refused = random.Random(0), 0
    for _ in range(200):
        data = bytearray(b.docx("Text"))
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            assert read(bytes(data)).text == "Text\n"
        except InputError:
            refused += 1
    assert refused
