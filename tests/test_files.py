"""People get their own file back."""

import json
import re
import shutil

import pytest

from benchmarks.round_trip import pandoc_paragraphs
from core.documents.reading import MOST_BYTES, File, read_draft
from core.editorial.review import Review
from core.errors import InputError, StorageError
from core.workspace import Workspace

from .scripted import remark, review
from .support import DRAFT, decide, missing, replace
from .word.builders import docx, essay, paragraph, pdf, text_box, unpacked

MARKDOWN = """---
title: Teh cafe
---
# The café

We could of read [the guide](https://a.example/teh_guide "teh title") and `teh code`.

| Item | Price |
|:-----|------:|
| “Tea” | €2   |

```sh
echo teh end
```
"""
SAVED = {
    "windows": lambda text: text.replace("\n", "\r\n").encode(),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: text.replace("\n", "\r\n", 5).encode(),
    "marked": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "clean": str.encode,
}


@pytest.mark.slow
@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_one_typo_fixed_changes_the_file_by_that_alone(workspace, saved):
    session = workspace.start(File("GUIDE.MD", saved(MARKDOWN)))
    [note] = session.critique.notes
    assert (session.round.draft, session.title, note.quote) == (MARKDOWN, "The café", "could of")
    assert workspace.export(session.id, ".md") == saved(MARKDOWN)
    decide(workspace, session, "finish", accept=[note.id])
    assert workspace.export(session.id, ".md") == saved(MARKDOWN.replace("could of", "could have"))


@pytest.mark.parametrize("text", ["café", "£5", "Ñandú ¿qué?", "½ ¼ © ® ° ± ×"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "cp1252"])
def test_a_short_or_odd_text_is_not_taken_for_another_encoding(text, codec):
    read = read_draft(File("a.txt", text.encode(codec)))
    assert (read.text, bool(read.notices)) == (text, codec == "cp1252")


def test_a_character_that_the_old_encoding_lacks_is_not_lost(workspace):
    session = workspace.start(File("a.txt", "The café was shut.".encode("cp1252")))
    decide(workspace, session, "finish", add=[{"start": 0, "end": 3, "replacement": "→"}])
    assert workspace.export(session.id, ".txt").decode("utf-8-sig") == "→ café was shut."


def test_hard_wrapped_text_is_critiqued_as_sentences(workspace, model, monkeypatch):
    monkeypatch.setenv("STET_MODEL_SIZE", "small")
    line = "When the long day was finally over and the shop was shut, we could"
    [note] = workspace.start(f"{line}\nof gone home to our beds.").critique.notes
    assert [request.passage for request in model.asked("sentence")] == [
        f"{line} of gone home to our beds."
    ]
    assert note.quote == "could\nof"


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b" \r\n", "empty"),
        ("a.txt", b"", "empty"),
        ("a.txt", b"\xff\xfe", "empty"),
        ("a.txt", b"\xef\xbb\xbfcaf\xe9", "mixed encoding"),
        ("a.docx", b"", "empty"),
        ("a.docx", b"PK\x03\x04 torn", "damaged"),
        ("a.DOC", b"\xd0\xcf\x11\xe0", "save a copy as .docx"),
        ("a.pages", b"PK", "Export To"),
        ("a.txt", bytes(range(256)) * 4, "not text"),
        ("a.txt", b"%PDF-1.4 and so on", "under another name"),
        ("a.txt", b"a" * (MOST_BYTES + 1), "limit of 50 MB"),
        ("a.txt", b"a " * 1_000_001, "limit of 1,000,000 words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_a_draft_says_what_to_do(workspace, name, data, message):
    with pytest.raises(InputError, match=message):
        workspace.start(File(name, data))
    assert workspace.list() == []


def test_a_word_file_arrives_whole_with_its_comments(workspace):
    session = workspace.start(
        File("Harbour.DOCX", essay(paragraph(text_box(paragraph("A boxed aside")))))
    )
    for words in ("before every trip", "The last count was long ago.", "A boxed aside"):
        assert words in session.round.draft
    assert [change.comment for change in session.critique.tracked] == [
        "Inserted “every”",
        "Deleted “always”",
    ]
    comments = [
        (n.author, n.quote, n.comment) for n in session.critique.notes if n.category == "comment"
    ]
    assert comments == [("Editor", "fixed at dawn", "Still true?")]


@pytest.mark.slow
@pytest.mark.parametrize("began_as", ["docx", "text"])
def test_three_rounds_export_as_tracked_changes(workspace, began_as):
    if not shutil.which("pandoc"):
        missing("pandoc is not installed")
    text = "The boats come in early.\n\nGulls wait on the roof all day."
    session = workspace.start(File("a.docx", essay()) if began_as == "docx" else text)
    imported = workspace.export(session.id, ".docx")
    for old, new in [
        ("boats", "trawlers"),
        ("trawlers", "old trawlers"),
        ("Gulls wait", "Rain falls.\n\nGulls sit"),
    ]:
        session = decide(
            workspace,
            session,
            add=[replace(old, new, session.round.draft) | {"comment": f"Not {old}."}],
        )
    tracked, clean = (workspace.export(session.id, ".docx", tracked=t) for t in (True, False))
    assert pandoc_paragraphs(tracked, changes="reject") == pandoc_paragraphs(
        essay() if began_as == "docx" else imported, changes="reject"
    )
    assert pandoc_paragraphs(tracked) == pandoc_paragraphs(clean)
    assert {"Rain falls.", "Gulls sit on the roof all day."} < set(pandoc_paragraphs(tracked))
    parts = unpacked(tracked)
    assert set(
        re.findall(rb'<w:(?:ins|del) [^>]*w:author="(\w+)"', parts["word/document.xml"])
    ) == {b"editor"}
    assert b"Not boats." in parts["word/comments.xml"]
    if began_as == "docx":
        assert pandoc_paragraphs(imported) == pandoc_paragraphs(essay())
        assert b"C00000" in parts["word/document.xml"]
        assert parts["word/comments.xml"].count(b"Still true?") == 1


def test_word_and_pdf_files_serve_as_sources(workspace):
    sources = [
        File("a.PDF", pdf("Opened in 1932")),
        File("b.docx", docx(paragraph("Closed in 1990"))),
    ]
    session = workspace.fork(workspace.start(DRAFT, sources=sources).id, 1)
    stored = json.loads(workspace.export(session.id, ".json"))["stored"]["sources"]
    assert [source["text"].strip() for source in stored] == ["Opened in 1932", "Closed in 1990"]


def test_the_report_holds_every_round_as_text(workspace, model):
    model.on("review", review("<script>x</script>", [remark("rose", "<b>Weak verb.", "surged")]))
    session = workspace.start(DRAFT, title="<img src=x>")
    decide(workspace, session, accept=[session.critique.notes[0].id])
    page = workspace.export(session.id, ".html").decode()
    for part in (
        "Round 2",
        "Weak verb.",
        "<del>rose</del>",
        "editor chose to revise",
        "&lt;script&gt;",
    ):
        assert part in page
    assert not re.search(r"<(script|img|link)|<b>Weak", page)


@pytest.mark.slow
@pytest.mark.parametrize("ending", [None, [], [{"start": 0, "end": 3, "replacement": "A"}]])
def test_an_exported_session_is_imported_whole_elsewhere(workspace, model, tmp_path, ending):
    model.on("review", review(notes=[remark("gone", "Flat.", "lost")]))
    workspace.house.save_rubric("mine", workspace.house.rubric_source("general"))
    session = workspace.start(File("a.txt", DRAFT.encode("utf-16")), rubric="mine")
    session = decide(workspace, session, add=[replace("rose", "surged")])
    verdicts = {session.critique.notes[0].id: {"verdict": "accepted"}}
    workspace.operate(session.id, [{"id": "1", "round": 2, "patch": {"verdicts": verdicts}}])
    if ending is not None:
        session = decide(workspace, session, "finish", add=ending)
    elsewhere, calls = Workspace(tmp_path / "elsewhere"), len(model.requests)
    copy = elsewhere.start(File("s.json", workspace.export(session.id, ".json")))
    assert (copy.status, elsewhere.history(copy)) == (session.status, workspace.history(session))
    assert elsewhere.export(copy.id, ".txt") == workspace.export(session.id, ".txt")
    assert len(model.requests) == calls
    assert ending or elsewhere.review(copy) != Review()
    again = copy if ending is None else elsewhere.fork(copy.id, 2)
    assert "lost" in decide(elsewhere, again, accept=list(verdicts)).round.draft


def test_an_altered_session_file_is_refused(workspace):
    session = decide(workspace, workspace.start(DRAFT), add=[replace("rose", "surged")])
    altered = workspace.export(session.id, ".json").replace(b"river surged", b"river sank")
    with pytest.raises(InputError, match="altered"):
        workspace.restore(File("s.json", altered))


def test_a_backup_of_a_live_library_is_whole(workspace, tmp_path):
    (tmp_path / "copy").mkdir()
    with workspace._library.database.saver() as held:  # keeps the log from being folded in
        held.get_tuple({"configurable": {"thread_id": "any"}})
        session = workspace.start(DRAFT)
        workspace.back_up(tmp_path / "copy" / "stet.sqlite")
    assert Workspace(tmp_path / "copy").session(session.id).pause == session.pause


def test_a_database_from_a_newer_version_is_left_alone(workspace, home):
    workspace._library.database.run("PRAGMA user_version = 99")
    before = (home / "stet.sqlite").read_bytes()
    with pytest.raises(StorageError, match="newer version"):
        Workspace(home)
    assert (home / "stet.sqlite").read_bytes() == before


def test_no_break_spaces_and_one_endless_paragraph_hide_no_fault(workspace):
    draft = "The road went on over the hill. " * 200 + "We\xa0could\xa0of gone home."
    assert [note.quote for note in workspace.start(draft).critique.notes] == ["could\xa0of"]
