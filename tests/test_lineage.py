"""Changes, Timeline, Restore and the exports agree on who approved a change and if it stands."""

import re

import pytest

from core.documents import word
from core.documents.reading import File
from core.errors import InputError
from core.views.comparison import comparison
from core.views.record import session_record
from core.views.timeline import timeline

from .support import DRAFT, decide, replace
from .test_side_paths import people
from .word.builders import unpacked


def reasons(workspace, session, first=1):
    history = workspace.history(session)
    rows = comparison(history[:first], history, workspace.form(session))["rows"]
    return [reason for row in rows for reason in row["reasons"]]


def restoring(reason):
    return dict(
        zip(("start", "end", "replacement"), reason["restore"], strict=True), id=reason["id"]
    )


def test_a_change_is_credited_to_whoever_approved_its_note(workspace):
    ann, bob, session = people(workspace, "We could of left early.")
    patch = {"verdicts": {session.critique.notes[0].id: {"verdict": "accepted"}}}
    ann.operate(session.id, [{"id": "1", "round": 1, "patch": patch}])
    submit = {"pause": session.pause, "action": "revise"}
    bob.operate(session.id, [{"id": "2", "round": 1, "submit": submit}])
    session = bob.session(session.id)
    session = decide(bob, session, add=[replace("early", "late", session.round.draft)])
    names = [["ann@example.org"], ["bob@example.org"]]
    assert [reason["by"] for reason in reasons(bob, session)] == names
    rounds = session_record(session, bob.history(session))["rounds"]
    assert [change["approved_by"] for round in rounds for change in round["changes"]] == names
    xml = unpacked(bob.export(session.id, ".docx", tracked=True))["word/document.xml"].decode()
    assert [[name] for name in re.findall(r'<w:ins [^>]*w:author="([^"]+)"', xml)] == names


@pytest.mark.parametrize("fix", ["", "very "])
def test_a_restored_change_is_not_counted_commented_on_or_restored_twice(workspace, fix):
    draft = "It was really quite cold that day."
    session = decide(workspace, workspace.start(draft), add=[replace("really quite ", fix, draft)])
    [cut] = reasons(workspace, session)
    session = decide(workspace, session, add=[restoring(cut)])
    assert (session.round.draft, reasons(workspace, session)) == (draft, [])
    assert len(reasons(workspace, session, first=2)) == 1
    assert "word/comments.xml" not in unpacked(workspace.export(session.id, ".docx", tracked=True))
    assert timeline(workspace.history(session), 1, [])["opened"]["points"][0]["since"] == (
        "Restored in draft 3"
    )
    with pytest.raises(InputError, match="already restored"):
        decide(workspace, session, add=[restoring(cut)])


def test_restoring_a_change_from_any_round_rejects_its_note(workspace):
    session = workspace.start(draft := "We could of left early.")
    session = decide(workspace, session, accept=[session.critique.notes[0].id])
    session = decide(workspace, decide(workspace, session))
    session = decide(workspace, session, add=[restoring(reasons(workspace, session)[0])])
    assert (session.round.draft, session.critique.notes) == (draft, ())
    assert [note.folded for note in session.critique.repeats] == ["rejected"]


def test_a_change_that_a_later_round_touched_says_why_it_cannot_be_restored(workspace):
    session = decide(workspace, workspace.start(DRAFT), add=[replace("rose", "surged")])
    session = decide(workspace, session, add=[replace("surged", "grew", session.round.draft)])
    assert [(r["alteredIn"], bool(r["restore"])) for r in reasons(workspace, session)] == [
        (3, False),
        (None, True),
    ]


def test_two_files_are_compared_change_by_change_with_warnings(workspace):
    text = "Dear {}, the deposit for the hall is {} pounds, as we agreed, and it is {}refundable."
    old, new = text.format("sir", "500", "not "), text.format("madam", "5,000", "")
    session = workspace.compare(File("a.txt", old.encode()), File("b.txt", new.encode()))
    assert [reason["warnings"] for reason in reasons(workspace, session)] == [
        (),
        ("Alters a number: 500 → 5,000",),
        ("Drops a negation",),
    ]


@pytest.mark.parametrize("length", [12, 300, -5])
def test_a_session_file_that_was_cut_short_is_called_damaged(workspace, length):
    whole = workspace.export(workspace.start(DRAFT).id, ".json")
    with pytest.raises(InputError, match="session file is damaged"):
        workspace.start(File("s.json", whole[:length]))


def test_export_and_import_keep_branches_dates_and_the_author_of_each_verdict(workspace):
    ann, bob, parent = people(workspace, "We could of left early.")
    branch, twin = ann.fork(parent.id, 1), ann.fork(parent.id, 1)
    assert branch.title != twin.title
    id = branch.critique.notes[0].id
    bob.operate(
        branch.id, [{"id": "1", "round": 1, "patch": {"verdicts": {id: {"verdict": "rejected"}}}}]
    )
    long_ago = "2020-01-02T03:04:05+00:00"
    workspace._library.database.run(
        "UPDATE sessions SET created = ?, updated = ?", long_ago, long_ago
    )
    before = [ann.session(one.id).entry for one in (parent, branch)]
    files = [File("s.json", ann.export(entry.id, ".json")) for entry in before]
    for entry in before:
        ann.delete(entry.id)
    again = [ann.restore(file) for file in files]
    assert [session.entry for session in again] == before
    assert (len(ann.family(again[0])), ann.signed_review(again[1])[1]) == (
        3,
        {id: "bob@example.org"},
    )
    assert ann.restore(files[0]).id != parent.id


def test_changes_shows_a_word_file_without_its_markdown(workspace):
    text = "# Tides\n\nIt **rose** [here](a.b).[^1]\n\n"
    text += "| A | B |\n| --- | --- |\n| c | d |\n\n[^1]: So.\n"
    session = workspace.start(File("a.docx", word.write(text, text)))
    session = decide(workspace, session, add=[replace("rose", "fell", session.round.draft)])
    history = workspace.history(session)
    rows = comparison(history[:1], history, workspace.form(session))["rows"]
    shown = ["".join(op.text for op in row["ops"] if op.kind != "delete") for row in rows]
    assert [line.split() for line in shown] == [
        ["Tides"],
        ["It", "fell", "here.¹"],
        ["A", "·", "B", "c", "·", "d"],
        ["¹", "So."],
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "---\n# a comment\ntitle: x\n---\nThe *tides*\n===\n\nText."),
        ("a.rst", "The tides\n=========\n\nText."),
        ("a.tex", "\\documentclass{a}\n\\title{The tides}\n\\begin{document}\nText."),
    ],
)
def test_a_title_is_the_headings_words_alone(workspace, name, text):
    assert workspace.start(File(name, text.encode())).title == "The tides"
