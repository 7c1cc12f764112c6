"""A Word file goes out, is worked on, and joins its session again."""

import re

import pytest

from benchmarks.returning import schema_faults
from core.documents.reading import File
from core.documents.word import read
from core.errors import AccessError, InputError

from .support import DRAFT, decide, replace, span_of, stet
from .test_colleagues import DAY, LOVELY, REPORT, SOURCE, exported, id_of, talk
from .word import builders as b
from .word import redlined as r
from .word.checks import select
from .word.office import edited
from .word.redlined import ANN, BOB
from .word.test_changes import cards

CY = "Cy Author"


def retyped(data, *pairs):
    """As if with Track Changes off, or with `r.swap` for a pair's second part, on."""
    files = dict(b.unpacked(data))
    xml = files["word/document.xml"].decode()
    for old, new in pairs:
        assert xml.count(old) == 1, old
        around = '</w:t></w:r>{}<w:r><w:t xml:space="preserve">' if new.startswith("<") else "{}"
        xml = xml.replace(old, around.format(new))
    return File("back.docx", b.archive(files | {"word/document.xml": xml}))


def waiting(session):
    return [(c.author, c.comment, c.untracked) for c in session.critique.tracked]


@pytest.mark.slow
def test_nobodys_work_is_lost_on_the_way_through_libreoffice(workspace, tmp_path):
    session = workspace.start(File("report.docx", REPORT))
    draft, source = session.round.draft, id_of(session, SOURCE)
    workspace.team.reply(session.id, source, "Page 12 of it.")
    workspace.team.reply(session.id, id_of(session, DAY), resolves=True)
    ours = [
        replace("council", "committee", draft) | {"comment": "Its proper name."},
        span_of(draft, "square") | {"comment": "Which square?", "query": True},
    ]
    verdicts = {"reject": [id_of(session, "forty")], "accept": [id_of(session, "badly")]}
    session = decide(workspace, session, "finish", add=ours, **verdicts)
    undecided = [(c.author, c.comment, False) for c in session.round.memory.tracked]
    out = exported(workspace, session)
    back = edited(
        tmp_path,
        out,
        CY,
        'Retype "winter", "autumn", True',
        'Retype "Saturdays", "Sundays", False',
        'Answer "Which square?", "Market Square."',
        'Remark "roof", "Fixed now."',
        'Colour "town"',
    )

    (tmp_path / "back.docx").write_bytes(back)
    assert stet("receive", session.id, tmp_path / "back.docx").returncode == 0
    session = workspace.session(session.id)
    assert (session.status, session.round.number, len(undecided)) == ("waiting", 3, 5)
    assert waiting(session) == [
        *undecided,
        (CY, "Replaced “winter” with “autumn”", False),
        (CY, "Replaced “Saturdays” with “Sundays”", True),
    ]

    verdicts = {"reject": [id_of(session, "Moved"), id_of(session, "Sundays")]}
    session = decide(workspace, session, "finish", **verdicts)
    final = exported(workspace, session)
    assert read(final).text == session.round.draft
    assert f"forty years on the square.\n\n{r.MOVED}" in session.round.draft
    assert cards(final) == [
        (CY, "Replaced “winter” with “autumn”"),
        (BOB, "Deleted “, to general surprise”"),
        (BOB, "Inserted “in spring”"),
        (ANN, "Inserted “A mobile van serves the villages.”"),
        ("editor", "Replaced “Sundays” with “Saturdays”"),
        ("editor", "Replaced “council” with “committee”"),
        (BOB, "Replaced “.” with “!”"),
    ]
    assert {text: rest for text, (_, *rest) in talk(final).items()} == {
        "Which square?": [[(CY, "Market Square.")], False],
        SOURCE: [[(BOB, "The annual report, I think."), ("editor", "Page 12 of it.")], False],
        "Fixed now.": [[], False],
        LOVELY: [[], True],
        "Its proper name.": [[], False],
        DAY: [[], True],
    }
    assert select(final, "//w:r[w:rPr/w:color/@w:val='0000FF']/w:t/text()") == ["town"]
    assert select(final, "//w:rPrChange/@w:author") == [ANN]
    assert not schema_faults(out) - schema_faults(REPORT)
    assert not schema_faults(final) - schema_faults(back)


def test_a_file_that_nobody_touched_brings_nothing(workspace):
    session = workspace.start(File("essay.docx", b.essay()))
    edit = replace("boats", "ships", session.round.draft) | {"comment": "Bigger."}
    session = decide(workspace, session, add=[edit])
    out = exported(workspace, session)
    after = workspace.receive(session.id, File("back.docx", out))
    assert (after.round.draft, waiting(after)) == (session.round.draft, waiting(session))
    assert (after.critique.notes, after.replies) == (session.critique.notes, ())
    again = exported(workspace, after)
    assert (cards(again), talk(again)) == (cards(out), talk(out))
    with pytest.raises(InputError, match="has come back already"):
        workspace.receive(session.id, File("copy.docx", out))


def test_our_later_work_stands_and_a_clash_becomes_a_query(workspace):
    session = workspace.start(File("a.docx", b.docx(*DRAFT.split("\n\n"))))
    out = exported(workspace, session)
    session = decide(workspace, session, add=[replace("river", "stream"), replace("gone", "lost")])
    changes = [("river", r.swap(CY, "river", "sea")), ("town", "city"), ("gone", "lost")]
    session = workspace.receive(session.id, retyped(out, *changes))
    assert session.round.draft.split() == (
        DRAFT.replace("river", "stream").replace("town", "city").replace("gone", "lost").split()
    )
    assert waiting(session) == [("Someone", "Replaced “town” with “city”", True)]
    [clash] = [note for note in session.critique.notes if note.query]
    assert (clash.author, clash.quote) == (CY, "stream")
    assert clash.comment.startswith("Replaced “river” with “sea” in Word")
    assert read(exported(workspace, session)).text == session.round.draft


def test_their_edit_follows_a_paragraph_that_we_have_moved_since(workspace):
    session = workspace.start(File("a.docx", b.docx(*DRAFT.split("\n\n"))))
    out = exported(workspace, session)
    ending = span_of(session.round.draft, "By morning the bridge was gone.")
    session = decide(workspace, session, add=[ending | {"to": 0}])
    after = workspace.receive(session.id, retyped(out, ("bridge", r.swap(CY, "bridge", "ford"))))
    assert after.round.draft == session.round.draft.replace("bridge", "ford")
    assert waiting(after) == [(CY, "Replaced “bridge” with “ford”", False)]
    assert read(exported(workspace, after)).text == after.round.draft


def test_our_change_that_they_took_back_comes_as_a_card(workspace):
    original = b.docx(*DRAFT.split("\n\n"))
    session = workspace.start(File("a.docx", original))
    session = decide(workspace, session, add=[replace("bridge", "ford")])
    back = retyped(exported(workspace, session, tracked=False), ("ford", "bridge"))
    assert waiting(workspace.receive(session.id, back)) == [
        ("Someone", "Replaced “ford” with “bridge”", True)
    ]


def test_two_copies_of_one_export_both_join(workspace):
    session = workspace.start(File("a.docx", b.docx(*DRAFT.split("\n\n"))))
    out = exported(workspace, session)
    workspace.receive(session.id, retyped(out, ("river", r.swap(ANN, "river", "sea"))))
    session = workspace.receive(
        session.id, retyped(out, (" was", r.ins(BOB, " too") + b.run(" was")))
    )
    expected = [(ANN, "Replaced “river” with “sea”"), (BOB, "Inserted “too”")]
    assert (
        [card[:2] for card in waiting(session)] == cards(exported(workspace, session)) == expected
    )


def test_a_later_save_of_the_same_file_brings_only_what_is_new(workspace):
    session = workspace.start(File("a.docx", b.docx(*DRAFT.split("\n\n"))))
    first = retyped(exported(workspace, session), (" slept", r.ins(ANN, " ever") + b.run(" slept")))
    workspace.receive(session.id, first)
    session = workspace.receive(session.id, retyped(first.data, ("gone", "lost")))
    assert [c.comment for c in session.critique.tracked] == [
        "Inserted “ever”",
        "Replaced “gone” with “lost”",
    ]
    session = decide(workspace, session, reject=[id_of(session, "ever")])
    assert cards(exported(workspace, session)) == []


def test_a_new_footnote_is_one_card_and_renumbers_nothing(workspace):
    body = [b.paragraph("First."), b.paragraph("Second.", b.mark(1))]
    session = workspace.start(File("a.docx", b.docx(*body, footnotes=b.note(1, "An old note."))))
    body[0] = b.paragraph("First.", r.ins(CY, b.mark(2)))
    notes = b.note(1, "An old note.") + b.note(2, "Added.")
    after = workspace.receive(session.id, File("back.docx", b.docx(*body, footnotes=notes)))
    assert after.round.draft.startswith("First.[^2]\n\nSecond.[^1]")
    assert [change.author for change in after.critique.tracked] == [CY]
    assert [author for author, _ in cards(exported(workspace, after))] == [CY]
    after = decide(workspace, after, reject=[after.critique.tracked[0].id])
    assert (after.round.draft, cards(exported(workspace, after))) == (session.round.draft, [])


@pytest.mark.slow
def test_libreoffice_finds_each_footnote_and_reply_where_it_was(workspace, tmp_path):
    body = [b.paragraph("The first point."), b.paragraph("The second.", b.mark(1))]
    session = workspace.start(File("a.docx", b.docx(*body, footnotes=b.note(1, "An old note."))))
    draft = session.round.draft
    ours = [
        span_of(draft, "first") | {"id": "q", "comment": "Really?", "query": True},
        replace("first", "main", draft) | {"comment": "Weightier."},
        replace("point.", "point.[^2]", draft),
        replace("An old note.", "An old note.\n\n[^2]: A new one.", draft),
    ]
    session = decide(workspace, session, "finish", add=ours)
    workspace.team.reply(session.id, "q", "Yes.")
    out = exported(workspace, session)
    assert sorted(talk(out)) == ["Really?", "Weightier."]
    back = edited(tmp_path, out, CY)
    assert read(back).text == read(out).text
    after = workspace.receive(session.id, File("back.docx", back))
    assert (waiting(after), [reply.text for reply in after.replies]) == ([], ["Yes."])


def test_a_change_of_formatting_is_one_card_and_is_taken_back_whole(workspace):
    session = workspace.start(File("a.docx", b.docx(*DRAFT.split("\n\n"))))
    out = exported(workspace, session)
    after = workspace.receive(session.id, retyped(out, ("the town", b.run("the town", b.BOLD))))
    assert waiting(after) == [("Someone", "Changed the formatting of “the town”", True)]
    after = decide(workspace, after, reject=[after.critique.tracked[0].id])
    assert after.round.draft == session.round.draft


def test_a_file_that_word_stripped_of_names_brings_only_what_is_new(workspace):
    session = workspace.start(File("report.docx", REPORT))
    draft = session.round.draft
    workspace.team.reply(session.id, id_of(session, SOURCE), "Page 12 of it.")
    ours = [
        replace("council", "board", draft) | {"comment": "Renamed."},
        replace("roof ", "", draft),
    ]
    session = decide(workspace, session, add=ours)
    back = retyped(exported(workspace, session), ("square", r.swap(CY, "square", "green")))
    names = re.compile(rb'w:author="[^"]*"( w:date="[^"]*")?')
    files = {
        name: names.sub(b'w:author="Author"', xml) for name, xml in b.unpacked(back.data).items()
    }
    after = workspace.receive(session.id, File("back.docx", b.archive(files)))
    new = ("Author", "Replaced “square” with “green”", False)
    assert waiting(after) == [*waiting(session), new]
    assert [n.comment for n in after.critique.notes] == [n.comment for n in session.critique.notes]
    assert after.replies == session.replies


def test_a_markdown_draft_keeps_its_own_spelling(workspace):
    draft = (
        "Title\n=====\n\nThe _river_ rose in the\nnight. Nobody slept.\n\n* By morning it fell.\n"
    )
    session = workspace.start(draft)
    back = retyped(exported(workspace, session), ("Nobody", r.swap(CY, "Nobody", "Few")))
    session = workspace.receive(session.id, back)
    assert session.round.draft == draft.replace("Nobody", "Few")
    assert cards(exported(workspace, session)) == [(CY, "Replaced “Nobody” with “Few”")]
    assert "formatting" in " ".join(workspace.caveats(session).tracked)


def test_it_is_kept_by_a_branch_and_a_session_file(database, workspace):
    session = workspace.start(File("a.docx", b.docx(*DRAFT.split("\n\n"))))
    back = retyped(exported(workspace, session), ("river", b.run("river", b.RED)))
    session = workspace.receive(session.id, back)
    restored = workspace.restore(File("a.json", workspace.export(session.id, ".json")))
    copies = [restored, workspace.fork(session.id, 2), workspace.fork(session.id, 1)]
    workspace.delete(session.id)
    assert [bool(select(exported(workspace, s), "//w:color")) for s in copies] == [
        True,
        True,
        False,
    ]


def test_what_cannot_be_taken_is_refused_and_changes_nothing(workspace):
    session = workspace.start(File("report.docx", REPORT))
    out = File("back.docx", exported(workspace, session))
    workspace.team.share(session.id, "val@example.org", "viewer")
    with pytest.raises(AccessError):
        workspace.signed_in("val@example.org").receive(session.id, out)
    for file, cause in [
        (File("other.docx", b.essay()), "does not read like any draft"),
        (File("notes.txt", b"The town library"), "not a Word file"),
        (File("cut.docx", out.data[:500]), "damaged"),
    ]:
        with pytest.raises(InputError, match=cause):
            workspace.receive(session.id, file)
    patch = {"verdicts": {id_of(session, "forty"): {"verdict": "rejected"}}}
    workspace.operate(session.id, [{"id": "1", "round": 1, "patch": patch}])
    with pytest.raises(InputError, match="not sent yet"):
        workspace.receive(session.id, out)
    assert workspace.session(session.id).pause == session.pause
