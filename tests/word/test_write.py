import json
import re
import zlib
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.round_trip import edit
from core.documents.word import Authorship, Comment, read, write
from core.errors import InputError
from core.text.spans import Span

from . import builders as b
from .checks import assert_pandoc_agrees, export, formatting, rejected, replaced, select

ESSAY = b.essay()
FIRST = read(ESSAY).text
BOATS = "The boats come in *very early* and leave late.\n\n"
MARKET = "The market closed in March for repairs.[^2]\n\n"
CHART = "A chart hangs in the office. It is out of date.\n\n"
MONDAY, FRIDAY = (datetime(2026, 3, day, 9, 30, tzinfo=UTC) for day in (2, 6))

EDITS = {
    "word": [("boats", "trawlers")],
    "across formatting": [("early* and leave", "soon* but go")],
    "heading": [("in winter", "under snow")],
    "link text": [("tide tables", "printed tables")],
    "beside a link": [("read [", "read all ["), (") before", "), twice, before")],
    "new link": [("the roof all", "[the roof](https://example.org/roof) all")],
    "link removed": [(f"[the tide tables]({b.ADDRESS})", "the tide tables")],
    "cell": [("| Low |", "| Very low |")],
    "cell emptied": [("| Low |", "|  |")],
    "row added": [("| Crab", "| Cod | Fair |\n| Crab")],
    "row deleted": [("| Herring by the crate | Low |\n", "")],
    "footnote": [("long ago", "in spring"), ("Few remember it.", "Few know.\n\n    None care.")],
    "endnote": [("had fallen", "fell")],
    "note added": [("day.\n", "day.[^3]\n"), ("fallen in.\n", "fallen in.\n\n[^3]: And night.\n")],
    "note deleted": [("repairs.[^2]", "repairs."), ("\n[^2]: The roof had fallen in.\n", "")],
    "field": [("March", "April")],
    "content control": [("old clerk", "young clerk")],
    "insert first": [("# The harbour", "A foreword.\n\n# The harbour")],
    "insert last": [("all day.\n", "all day.\n\nNobody feeds them.\n")],
    "insert heading and list": [("Gulls", "### Birds\n\n1. Terns\n2. Skuas\n\nGulls")],
    "insert item": [("- **Flares**", "- A compass\n- **Flares**")],
    "insert table": [("Gulls", "| Bird | Seen |\n| --- | --- |\n| Tern | Twice |\n\nGulls")],
    "delete": [(BOATS, "")],
    "delete last": [("Gulls wait on the roof all day.\n\n", "")],
    "split": [("[^1] The", "[^1]\n\nThe")],
    "merge over a blank paragraph": [("flood.\n\nSkippers", "flood. Skippers")],
    "move": [(BOATS, ""), ("Gulls", BOATS + "Gulls")],
    "move and edit": [(BOATS, ""), ("Gulls", BOATS.replace("boats", "ships") + "Gulls")],
    "move with a note": [(MARKET, ""), ("## What", MARKET + "## What")],
}  # fmt: skip


def assert_round_trip(original: bytes, latest: str) -> bytes:
    tracked = export(original, latest, tracked=True)
    assert read(tracked).text == read(export(original, latest)).text == latest
    assert read(rejected(tracked)).text == read(original).text
    assert formatting(rejected(tracked)) == formatting(original)
    return tracked


def with_notes_in_place(text: str) -> list[str]:
    """Its lines, without the numbers of notes, which change when a paragraph moves."""
    body, *notes = re.split(r"\n\[\^\d\]: ", text)
    body = re.sub(r"\[\^(\d)\]", lambda mark: notes[int(mark[1]) - 1], body)
    return [line for line in body.split("\n") if line]


def span_of(words: str, text: str) -> Span:
    return Span(text.index(words), text.index(words) + len(words))


@pytest.mark.slow
@pytest.mark.parametrize("name", EDITS)
def test_reject_all_gives_the_import_and_accept_all_the_latest_draft(name: str) -> None:
    latest = replaced(ESSAY, *EDITS[name])
    assert_pandoc_agrees(ESSAY, assert_round_trip(ESSAY, latest), latest)


@pytest.mark.slow
@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_any_mix_of_edits_makes_the_round_trip(seed: int) -> None:
    latest = edit(FIRST, seed)
    tracked = export(ESSAY, latest, tracked=True)
    assert with_notes_in_place(read(tracked).text) == with_notes_in_place(latest)
    assert formatting(rejected(tracked)) == formatting(ESSAY)


def test_only_the_changed_word_is_marked_and_it_keeps_its_formatting() -> None:
    tracked = export(ESSAY, replaced(ESSAY, ("late.", "slowly.")), tracked=True)
    assert select(tracked, "//w:del//w:delText/text()") == ["late"]
    assert select(tracked, "//w:ins/w:r[w:rPr/w:color]/w:t/text()") == ["slowly"]


def test_a_clean_export_has_no_tracked_changes_and_keeps_its_other_parts() -> None:
    clean = export(ESSAY, replaced(ESSAY, *EDITS["move and edit"]))
    assert select(clean, "//*[@w:author]") == []
    assert select(clean, "//w:r[w:rPr/w:color]/w:t/text()") == ["late"]
    assert b.unpacked(clean)["word/media/dot.png"] == b.PNG


def test_a_move_is_a_move_and_a_split_touches_no_word() -> None:
    moved = export(ESSAY, replaced(ESSAY, *EDITS["move"]), tracked=True)
    assert (
        select(moved, "//w:moveFrom//w:t/text()") == select(moved, "//w:moveTo//w:t/text()") != []
    )
    assert select(moved, "//w:moveFromRangeStart/@w:name") == select(
        moved, "//w:moveToRangeStart/@w:name"
    )
    split = export(ESSAY, replaced(ESSAY, *EDITS["split"]), tracked=True)
    assert select(split, "//w:delText/text() | //w:ins//w:t/text()") == [" "]


def test_a_new_paragraph_is_set_like_the_body_even_after_a_heading() -> None:
    clean = export(ESSAY, replaced(ESSAY, ("winter\n", "winter\n\nNew.\n\n## Later\n")))
    styles = "//w:p[w:r/w:t='New.' or w:r/w:t='Later']/w:pPr/w:pStyle/@w:val"
    assert select(clean, styles) == ["Body", "Titre2"]


def test_the_last_paragraph_mark_is_never_the_changed_one() -> None:
    tracked = export(b.docx("One."), "One.\n\nTwo.\n", tracked=True)
    assert [bool(len(p.xpath("*/*/*[local-name()='ins']"))) for p in select(tracked, "//w:p")] == [
        True,
        False,
    ]


def test_new_emphasis_and_a_new_heading_are_tracked_as_formatting() -> None:
    latest = replaced(ESSAY, ("*very early*", "very **early**"), ("Gulls", "## Gulls"))
    tracked = assert_round_trip(ESSAY, latest)
    assert select(tracked, "//w:ins | //w:del") == []


def test_an_edit_in_a_text_box_reaches_both_stored_copies() -> None:
    original = b.docx(b.paragraph("Anchor.", b.text_box(b.paragraph("No fishing here."))), "End.")
    tracked = assert_round_trip(original, replaced(original, ("fishing", "mooring")))
    assert select(tracked, "//w:txbxContent//w:ins//w:t/text()") == ["mooring", "mooring"]


def test_a_note_cited_in_a_text_box_is_marked_after_the_box() -> None:
    original = b.docx(b.paragraph("Anchor.", b.text_box(b.paragraph("Boxed."))))
    clean = export(original, "Anchor.\n\nBoxed.[^a]\n\n[^a]: Why.\n")
    assert read(clean).text == "Anchor.[^1]\n\nBoxed.\n\n[^1]: Why.\n"


def test_deleting_a_paragraph_keeps_its_picture_and_moving_it_takes_the_picture() -> None:
    assert len(select(export(ESSAY, replaced(ESSAY, (CHART, ""))), "//w:drawing")) == 1
    moved = export(ESSAY, replaced(ESSAY, (CHART, ""), ("## What", CHART + "## What")))
    assert select(moved, "//w:p[.//w:drawing]/following-sibling::w:p[1]//w:t/text()") == [
        "What they carry"
    ]


def test_a_deleted_field_cannot_come_back_on_update() -> None:
    assert select(export(ESSAY, replaced(ESSAY, (" in March", ""))), "//w:instrText") == []


def test_a_table_that_gains_a_column_is_replaced_whole() -> None:
    original = b.docx(b.table(["a", "b"], ["c", "d"]), "End.")
    latest = "| a | b | new |\n| --- | --- | --- |\n| c | d | more |\n\nEnd.\n"
    assert_pandoc_agrees(original, assert_round_trip(original, latest), latest)


@pytest.mark.parametrize(
    "change",
    [
        ("| c | d |", "| c | d | surplus |"),
        ("| wide |  |", "| wide | surplus |"),
        ("| --- | --- |", "surplus"),
        ("End.", "End.\n\n[^7]: surplus"),
        ("End.", "End.\n\n[surplus]: word"),
        ("End.", "End.\x0c <surplus>"),
    ],
)
def test_words_arrive_even_where_word_has_no_place_for_them(change: tuple[str, str]) -> None:
    wide = b.cell("wide", layout='<w:gridSpan w:val="2"/>')
    original = b.docx(b.table([wide], ["c", "d"]), "End.")
    assert "surplus" in read(export(original, replaced(original, change))).text


def test_the_writers_own_marks_stay_characters_when_their_paragraph_changes() -> None:
    lines = ["1. Pay $5 *or* 5*3*2 for [a](b) today", "# __x__ <b> \\* &amp; | today", "* * *"]
    original = b.docx(*lines, b.table(["a | b today"]), "- End.")
    clean = export(original, read(original).text.replace("today", "now"))
    found = ["".join(paragraph.itertext()) for paragraph in select(clean, "//w:p")]
    assert found == [line.replace("today", "now") for line in [*lines, "a | b now", "- End."]]


def test_new_emphasis_is_not_mistaken_for_the_stars_of_a_deleted_scene_break() -> None:
    clean = export(b.docx("One.", "* * *", "Two."), "One.\n\n*Dark* and *cold* then.\n\nTwo.\n")
    assert select(clean, "//w:r[w:rPr/w:i]/w:t/text()") == ["Dark", "cold"]


def test_each_change_carries_whoever_approved_it() -> None:
    latest = replaced(ESSAY, ("boats", "trawlers"), (" all day", ""))
    gap = latest.index("the roof.") + len("the roof")
    authorship = [
        Authorship(span_of("trawlers", latest), "First reader", MONDAY),
        Authorship(span_of("the roof", latest), "First reader", MONDAY),
        Authorship(Span(gap, gap), "Second reader", FRIDAY),
    ]
    tracked = export(ESSAY, latest, tracked=True, authorship=authorship)
    assert select(tracked, "//w:ins/@w:author | //w:del/@w:author | //w:del/@w:date") == [
        *("First reader", "2026-03-02T09:30:00Z", "First reader"),
        *("Second reader", "2026-03-06T09:30:00Z"),
    ]
    assert set(select(export(ESSAY, latest, tracked=True), "//@w:author")) == {"Stet"}


@pytest.mark.parametrize("tracked", [False, True])
def test_comments_land_on_their_words_and_the_documents_own_are_not_doubled(tracked: bool) -> None:
    latest = replaced(ESSAY, ("boats", "small wooden trawlers"))
    quotes = ["wooden", "flood.\n\nSkippers", "Crab"]
    ours = [Comment(span_of(q, latest), f"Line one\nOn {q[:4]}", "Critic", MONDAY) for q in quotes]
    whole = Comment(None, "Too short.", "Critic", None)
    theirs = read(ESSAY).comments[0]
    found = read(export(ESSAY, latest, tracked=tracked, comments=[*ours, whole, theirs])).comments
    assert [comment.text for comment in found[::4]] == [theirs.text, whole.text]
    assert list(found[1:4]) == ours
    assert len(found) == 5


def test_the_documents_own_comment_outlives_its_paragraph() -> None:
    clean = export(ESSAY, replaced(ESSAY, ("Prices are fixed at dawn on the quay.\n\n", "")))
    assert select(clean, "//w:commentReference/@w:id") == ["0"]


def test_a_stored_map_outlives_the_reader_that_made_it() -> None:
    """This draft shows the heading as a paragraph and has no emphasis, unlike today's reader."""
    original = b.docx(b.heading("Title"), b.paragraph(b.run("Old words", b.ITALIC)))
    stored = (
        '{"version":1,"check":CHECK,"parts":{"word/document.xml":[[0,5,6,0],[7,9,11,0]]}}'
    ).replace("CHECK", str(zlib.crc32(b"Title\n\nOld words", zlib.crc32(original))))
    clean = write("Title\n\nOld words", "Title\n\nNew words", original=original, map=stored)
    assert read(clean).text == "# Title\n\n*New words*\n"


def test_a_map_of_another_draft_or_a_later_release_is_refused() -> None:
    stored = read(ESSAY).map
    with pytest.raises(InputError, match="does not match"):
        write("Another draft", FIRST, original=ESSAY, map=stored)
    with pytest.raises(InputError, match="newer Stet"):
        write(FIRST, FIRST, original=ESSAY, map=json.dumps(json.loads(stored) | {"version": 2}))


@pytest.mark.parametrize("edited", [(0, 2), (1,), (0, 1, 2, 3), (0, 3)])
def test_like_tables_keep_their_own_styles(edited):
    tables = [b.table(["Aa", "Bb"], ["Cc", "Dd"]) for _ in range(4)]
    styled = (
        t.replace("<w:tblPr>", f'<w:tblPr><w:tblStyle w:val="S{n}"/>') + b.paragraph("")
        for n, t in enumerate(tables)
    )
    original = b.docx(*styled)
    parts = read(original).text.split("\n\n")
    latest = "\n\n".join(p.replace("Cc", "Xx") if n in edited else p for n, p in enumerate(parts))
    for tracked in (True, False):
        made = export(original, latest, tracked=tracked)
        assert select(made, "//w:tblStyle/@w:val") == ["S0", "S1", "S2", "S3"]
        assert read(made).text == latest


def test_a_cross_reference_outlives_a_change_to_all_its_words():
    original = b.docx(b.paragraph("See ", b.field("REF _Ref1", "TITLE"), " above."))
    made = export(original, "See Title above.\n")
    assert select(made, "//w:instrText/text() | //w:t/text()")[1:3] == [
        select(original, "//w:instrText/text()")[0],
        "Title",
    ]
    assert select(made, "//w:fldChar/@w:fldCharType") == ["begin", "separate", "end"]


def test_hidden_and_struck_text_is_owned_up_to():
    notices = read(
        b.docx(b.paragraph(b.run("a", "<w:vanish/>"), b.run("b", "<w:strike/>")))
    ).notices
    assert [notice.split()[0] for notice in notices] == ["Hidden", "Struck-through"]
