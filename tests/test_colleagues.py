"""A Word file with other people in it: their changes, their comments, and our answers."""

import json

import pytest

from benchmarks.round_trip import pandoc_paragraphs
from core.documents.colleagues import colleagues_in
from core.documents.reading import File
from core.documents.word import read
from core.editorial.unattended import Delegation
from core.views.discussion import discussions
from core.views.timeline import in_full

from .scripted import remark, review
from .support import decide, replace, span_of, stet
from .word import builders as b
from .word import redlined as r
from .word.checks import assert_sound, require_pandoc, select
from .word.redlined import ANN, BOB
from .word.test_changes import cards, markup

REPORT = r.report()
SOURCE, LOVELY, DAY = "Is there a source for this?", "Lovely. Keep.", "Say which day."


@pytest.fixture
def session(workspace):
    return workspace.start(File("report.docx", REPORT))


def id_of(session, words):
    [found] = [
        c for c in (*session.critique.tracked, *session.critique.notes) if words in c.comment
    ]
    return found.id


def exported(workspace, session, tracked=True):
    assert_sound(data := workspace.export(session.id, ".docx", tracked=tracked))
    return data


def talk(data):
    """By comment: the words that it is on, its replies, and whether it is resolved."""
    found = read(data)
    return {
        c.text: (c.span.of(found.text), [(x.author, x.text) for x in c.replies], c.resolved)
        for c in found.comments
    }


def apart(workspace, session):
    session = workspace.session(session.id)
    found = discussions(session, lambda: workspace.history(session))
    return [
        (one.comment, [reply.text for reply in one.replies]) for one in found if not one.resolved
    ]


def test_they_arrive_as_cards_apart_from_the_notes_and_leave_as_they_came(workspace, session):
    assert "fifty years" in session.round.draft
    assert [(c.author, c.comment) for c in session.critique.tracked] == cards(REPORT)
    assert session.critique.tracked[0].at == "2024-03-04T09:30:00+00:00"
    assert [(n.author, n.comment, n.query) for n in session.critique.notes] == [
        (ANN, SOURCE, True),
        (BOB, LOVELY, True),
        (ANN, DAY, True),
    ]
    back = exported(workspace, session)
    assert (markup(back), talk(back)) == (markup(REPORT), talk(REPORT))


def test_what_is_undecided_outlasts_rounds_and_finish(workspace, session):
    require_pandoc()
    rejected = [id_of(session, "forty"), id_of(session, "Moved")]
    session = decide(workspace, session, reject=rejected, accept=[id_of(session, "badly")])
    assert f"forty years on the square.\n\n{r.MOVED}\n\nLoans" in session.round.draft
    edits = [
        replace(*pair, session.round.draft) for pair in [("van", "bus"), ("Loans", "Our loans")]
    ]
    session = decide(workspace, session, add=edits)
    session = decide(workspace, session, "finish", reject=[id_of(session, "surprise")])
    tracked = exported(workspace, session)
    assert cards(tracked) == [
        ("editor", "Replaced “Loans” with “Our loans”"),
        (BOB, "Inserted “in spring”"),
        (f"{ANN}, editor", "Inserted “A mobile bus serves the villages.”"),
        (BOB, "Replaced “.” with “!”"),
    ]
    assert select(tracked, "//w:rPrChange/@w:author") == [ANN]
    assert pandoc_paragraphs(tracked) == pandoc_paragraphs(exported(workspace, session, False))
    before = pandoc_paragraphs(REPORT, changes="reject")
    assert pandoc_paragraphs(tracked, changes="reject") == [
        line.replace("leaks", "leaks badly") for line in before
    ]
    assert len(workspace.caveats(session).finish) == 1 + 3


def test_the_timeline_has_each_verdict_on_their_changes(workspace, session):
    verdicts = {"accept": [id_of(session, "badly")], "reject": [id_of(session, "Moved")]}
    history = workspace.history(decide(workspace, session, **verdicts))
    points = [(p["given"], p["fate"]) for p in in_full(history[0])["points"]]
    assert [(note["author"], note["category"], fate) for note, fate in points[3:]] == [
        (BOB, "move", "rejected"),
        (ANN, "insertion", "accepted"),
    ]


def test_a_change_is_still_taken_back_whole_after_an_edit_across_its_end(workspace, session):
    edit = replace("fifty years", "six decades", session.round.draft)
    session = decide(workspace, session, add=[edit])
    session = decide(workspace, session, reject=[id_of(session, "forty")])
    assert "stood for forty years on" in session.round.draft


def test_neighbouring_deletions_come_back_in_their_order(workspace):
    data = b.docx(b.paragraph("One", r.cut(ANN, " two"), r.cut(BOB, " three"), " four."))
    for first, second in (("two", "three"), ("three", "two")):
        session = workspace.start(File("a.docx", data))
        session = decide(workspace, session, reject=[id_of(session, first)])
        session = decide(workspace, session, reject=[id_of(session, second)])
        assert session.round.draft == "One two three four.\n"


def test_no_model_rewrites_an_undecided_change_or_reads_a_query(workspace, model):
    model.on("review", review())
    model.on("rewrite", "It has been on the square for ages.")
    session = workspace.start(File("report.docx", REPORT))
    draft = session.round.draft
    asked = span_of(draft, "roof") | {"comment": "Ask Zed.", "query": True}
    note = span_of(draft, "It has stood") | {"comment": "Shorter."}
    session = decide(workspace, session, add=[note, asked], reject=[id_of(session, DAY)])
    assert "fifty" in session.round.draft
    assert len(session.critique.tracked) == 7
    seen = " ".join(request.prompt for request in model.requests)
    assert "Shorter." in seen
    assert not any(words in seen for words in (SOURCE, LOVELY, DAY, "annual report", "Ask Zed"))


@pytest.mark.slow
def test_cut_to_fit_offers_nothing_of_an_undecided_change(workspace):
    lines = [
        f"The {thing} was mended in the spring of that year." for thing in ("roof", "door", "gate")
    ]
    body = [
        b.paragraph(line, r.ins(ANN, f" We painted wall number {n} as well."))
        for n, line in enumerate(lines)
    ]
    session = workspace.fit(workspace.start(File("a.docx", b.docx(*body))).id, 10)
    offered = json.loads(stet("show", session.id, "--json").stdout)["rounds"][0]["notes"]
    cuts = [note["quote"] for note in offered if note["saves"]]
    assert cuts and not any("painted" in cut for cut in cuts)


def test_accepting_a_query_makes_it_an_instruction_and_settles_it(workspace, model):
    model.on("review", review())
    model.on("rewrite", "The council votes on 4 May!")
    session = workspace.start(File("report.docx", REPORT))
    session = decide(workspace, session, accept=[id_of(session, DAY), id_of(session, "“!”")])
    assert "votes on 4 May!" in session.round.draft
    comments = [c for c in read(exported(workspace, session)).comments if c.text == DAY]
    assert [c.resolved for c in comments] == [True]


def test_an_unattended_run_decides_nothing_of_theirs(workspace, model):
    notes = [remark("mobile van", "Vague.", "van"), remark("leaks", "Weak.", "drips")]
    model.on("review", review(notes=[*notes, remark("town", "Odd.", "city")]), review())
    model.on("plan", {"steps": []})
    session = workspace.start(File("report.docx", REPORT), unattended=Delegation())
    assert (session.status, session.error) == ("finished", None)
    assert "city library" in session.round.draft and "A mobile van" in session.round.draft
    data = exported(workspace, session)
    assert [card for card in cards(data) if card[0] in (ANN, BOB)] == cards(REPORT)
    assert not talk(data)[DAY][2]


def test_threads_go_out_with_our_replies_and_queries(database, workspace, session):
    workspace.team.reply(session.id, id_of(session, SOURCE), "Page 12 <of> it.")
    workspace.team.reply(session.id, id_of(session, LOVELY), "Agreed, but which?")
    workspace.team.reply(session.id, id_of(session, DAY), resolves=True)
    workspace.team.reply(session.id, id_of(session, "forty"), "Who says fifty?")
    asked = span_of(session.round.draft, "square") | {"comment": "Which?", "query": True}
    session = decide(workspace, session, "finish", add=[asked])
    assert talk(exported(workspace, session)) == {
        SOURCE: (
            "doubled last winter",
            [(BOB, "The annual report, I think."), ("editor", "Page 12 <of> it.")],
            False,
        ),
        LOVELY: ("Children come on Saturdays.", [("editor", "Agreed, but which?")], False),
        DAY: ("votes in May", [], True),
        "Replaced “forty” with “fifty”": ("fifty", [("editor", "Who says fifty?")], False),
        "Which?": ("square", [], False),
    }


@pytest.mark.slow
def test_a_clean_export_has_no_comments_or_markup_and_says_so_first(workspace, tmp_path):
    header = b.paragraph("Draft", r.ins(ANN, " two"))
    body = b.paragraph(b.commented(0, "Old"), r.ins(BOB, " news"), r.bolded(ANN, "."))
    data = r.with_threads(body, threads=[(0, ANN, "Private.", None, False)], header=header)
    id = workspace.start(File("a.docx", data)).id
    run = stet("export", id, "-o", tmp_path / "clean.docx")
    for words in ("1 undecided change", "Bob Roy: Inserted “news”", "1 open comment", "headers"):
        assert words in run.stderr
    assert_sound(clean := (tmp_path / "clean.docx").read_bytes())
    assert read(clean).text == "Old news.\n"
    everything = b"".join(b.unpacked(clean).values())
    assert not any(word in everything for word in (b"omment", b"Private", b"Ann", b"Bob"))


@pytest.mark.slow
def test_the_command_line_lists_them_and_warns_at_finish(workspace, session):
    assert f"tracked by {ANN}\n  Replaced “forty” with “fifty”" in stet("show", session.id).stdout
    assert "Soon." in stet("reply", session.id, id_of(session, DAY), "Soon.").stdout
    assert "no note with the id" in stet("reply", session.id, "nothing", "Soon.").stderr
    decision = {"pause": session.pause, "action": "finish", "accept": [id_of(session, "forty")]}
    run = stet("decide", session.id, "-", "--json", input=decision)
    assert json.loads(run.stdout)["rounds"][0]["tracked"][0]["quote"] == "fifty"
    assert "6 undecided changes" in run.stderr and "forty" not in run.stderr


def test_messages_replies_and_queries_stay_in_sight_until_resolved(workspace, model):
    model.on("review", review(notes=[remark("town", "Odd.", "city")]), review())
    session = workspace.start(File("report.docx", REPORT))
    odd, day = id_of(session, "Odd."), id_of(session, DAY)
    workspace.team.hand_back(session.id, "Do not publish yet")
    workspace.team.reply(session.id, odd, "It is a city now.")
    session = decide(
        workspace, session, accept=[odd], add=[replace("votes in May", "", session.round.draft)]
    )
    standing = [("", ["Do not publish yet"]), ("Odd.", ["It is a city now."])]
    assert apart(workspace, session) == standing
    assert id_of(session, DAY) == day
    session = decide(workspace, session, "finish")
    queries = [(SOURCE, ["The annual report, I think."]), (DAY, [])]
    assert sorted(apart(workspace, session)) == sorted([*standing, *queries])
    for note in ("overall", odd, day):
        workspace.team.reply(session.id, note, resolves=True)
    workspace.team.reply(session.id, "overall", "Go ahead")
    assert apart(workspace, session) == [("", ["Go ahead"]), queries[0]]


def test_a_stored_session_stays_as_it_was_read(workspace, session):
    stored = json.loads(workspace.export(session.id, ".json"))
    stored["stored"]["original"]["map"] = read(REPORT).map
    for holder in ("memory", "critique"):
        del stored["stored"]["rounds"][0][holder]["tracked"]
    old = workspace.restore(File("old.json", json.dumps(stored).encode()))
    data = exported(workspace, old)
    assert (colleagues_in(read(data))[0].tracked, read(data).text) == ((), session.round.draft)
    assert talk(data)[LOVELY][2] and len(read(data).comments) == 3
