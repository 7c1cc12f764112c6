"""Export of a session that began as text or Markdown."""

import pytest

from benchmarks.round_trip import pandoc_paragraphs
from core.documents.word import Comment, read, write
from core.text.spans import Span

from .checks import assert_pandoc_agrees, assert_sound, rejected, require_pandoc, select

DRAFT = """\
# Tides

The sea rises *twice* a day, and **falls** [as often](https://example.org/a_b).[^1]

> Time and tide wait for no one.

3. Spring
   - Higher
4. Neap

| Port | Range |
| --- | --- |
| North | Wide |

The end.

[^1]: In most places.
"""


def texts(draft: str) -> list[str]:
    data = write(draft, draft)
    assert_sound(data)
    return [
        "".join(leaf.text or "\n" for leaf in paragraph.iter("{*}t", "{*}br"))
        for paragraph in select(data, "//w:p")
    ]


def test_markdown_becomes_real_headings_lists_tables_links_and_notes() -> None:
    data = write("An earlier draft.", DRAFT)
    assert_sound(data)
    assert read(data).text == DRAFT
    assert not set("#*[|>") & set("".join(select(data, "//w:t/text()")))
    require_pandoc()
    assert pandoc_paragraphs(data)[1].endswith("as often.{In most places.}")


def test_changes_are_tracked_against_the_first_draft() -> None:
    latest = DRAFT.replace("twice", "two times").replace("Wide", "Narrow").replace("most", "many")
    latest = latest.replace("The end.", "Watch the moon.\n\nThe end.")
    tracked = write(DRAFT, latest, tracked=True)
    assert_sound(tracked)
    assert (read(rejected(tracked)).text, read(tracked).text) == (DRAFT, latest)
    assert_pandoc_agrees(write(DRAFT, DRAFT), tracked, latest)


@pytest.mark.parametrize(
    ("draft", "paragraphs"),
    [
        ("word " * 12 + "\r\nand more.", ["word " * 12 + "and more."]),
        ("A short line\nof verse", ["A short line\nof verse"]),
        ("word " * 30 + "end.\nNext.", ["word " * 30 + "end.\nNext."]),
        ("    An indented paragraph of plain prose.", ["An indented paragraph of plain prose."]),
        ("```py\nif a:\n    b(*c*)\n```", ["if a:\n    b(*c*)"]),
        ("---\ntitle: Tides\n---\nText", ["---\ntitle: Tides\n---", "Text"]),
        ("$5 to $10, 5*3*2, <b>, :smile:, \\*, &amp;", ["$5 to $10, 5*3*2, <b>, :smile:, *, &"]),
        ("![A chart](c.png) [x][k]\n\n[k]: https://example.org", ["A chart x"]),
        ("Uncited.\n\n[^a]: Kept.", ["Uncited.", "[^a]: Kept."]),
        ("Twice[^a][^a]\n\n[^a]: Kept.", ["Twice"]),
        ("", [""]),
    ],
)
def test_lines_are_joined_only_where_wrapped_and_no_text_is_lost(
    draft: str, paragraphs: list[str]
) -> None:
    assert texts(draft) == paragraphs


def test_code_is_set_in_a_code_style() -> None:
    data = write("", "Run `make` first.\n\n```\nmake\n```")
    assert select(data, "//w:rStyle/@w:val | //w:pStyle/@w:val") == ["VerbatimChar", "SourceCode"]


def test_a_comment_finds_its_words_past_escapes_links_and_wraps() -> None:
    draft = "> A \\* `b` &amp; [c](https://example.org/target) " + "word " * 4 + "\n> then target."
    start = draft.rindex("target")
    comment = Comment(Span(start, start + len("target")), "Here", "Critic", None)
    data = write(draft, draft, comments=[comment])
    between = "//w:r[preceding::w:commentRangeStart and following::w:commentRangeEnd]/w:t/text()"
    assert select(data, between) == ["target"]
