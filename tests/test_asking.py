"""Work at a pause: in the background, cancelled, restarted, counted, and carried along."""

import base64
import threading
from io import BytesIO
from zipfile import ZipFile

import pytest

from core.documents.reading import File
from core.errors import AccessError, InputError, ModelError, StaleError
from core.models.chat import Chat
from core.settings import Model
from core.workspace import Workspace

from .editor import Editor
from .scripted import Reply, remark, review
from .support import DRAFT, decide, eventually
from .test_cli import printed, run

PADDED = (
    "It is important to note that the river rose in the night (as it often does). "
    "In order to get out, people had to really wade.\n\n"
    "By morning the bridge was gone. Needless to say, nobody in the town was very pleased. "
    "The ferry took 40 of them across. It was a long day.\n\nThe water fell on Friday."
)


@pytest.fixture
def session(workspace, model):
    notes = [remark("river rose", "Flat."), remark("bridge was gone", "Dull.")]
    model.on("review", review(notes=notes), review())
    model.on("rewrite", lambda request: request.passage.replace("rose", "surged"))
    model.on("answer", "It has no force.")
    return workspace.start(DRAFT)


def flat(session):
    return session.critique.notes[0].id


def shows(editor, state, text=""):
    def look():
        editor.send()
        return [(a["state"], a["progress"]["text"]) for a in editor.answer["asking"]] == [
            (state, text)
        ]

    return eventually(look)


@pytest.mark.slow
def test_the_critic_answers_in_the_thread_and_reads_no_colleagues_reply(workspace, model, session):
    workspace.team.reply(session.id, flat(session), "Between us, it is fine.")
    workspace.ask(session.id, flat(session), "What is wrong with it?")
    after = workspace.ask(session.id, flat(session), "Are you sure?")
    assert [(reply.author, reply.text) for reply in after.replies[1:3]] == [
        ("editor", "What is wrong with it?"),
        ("Reviewer", "It has no force."),
    ]
    prompt = model.asked("answer")[-1].prompt
    assert "It has no force." in prompt and "Between us" not in prompt
    assert (after.pause, after.round) == (session.pause, session.round)
    with ZipFile(BytesIO(workspace.export(session.id, ".docx", tracked=True))) as file:
        comments = file.read("word/comments.xml").decode()
    assert "Between us" in comments and "no force" not in comments and "you sure" not in comments


@pytest.mark.usefixtures("database")
def test_it_streams_and_outlives_a_restart_while_typing_goes_on(workspace, model, session):
    model.on("answer", Reply("It has", hold=threading.Event()), "It has no force.")
    editor = Editor(workspace, session.id)
    with workspace.background():
        ask = editor.operation("ask", what="answer", note=flat(session), text="Why?")
        for tab in (editor, Editor(workspace, session.id)):  # sent twice, it is asked once
            assert tab.send(operations=[ask])[ask["id"]]["error"] is None
        shows(editor, "working", "It has")
        editor.type("", "News. ")
    with Workspace().background():
        shows(editor, "done")
    assert [reply["text"] for reply in editor.parts["replies"]] == ["Why?", "It has no force."]
    assert editor.text == f"News. {DRAFT}"


@pytest.mark.parametrize("stop", ["cancel", "decide", "delete"])
def test_a_request_that_is_stopped_leaves_nothing(workspace, model, session, stop):
    model.on("rewrite", Reply("The river surged in the night.", hold=(late := threading.Event())))
    editor = Editor(workspace, session.id)
    with workspace.background():
        id = editor.do("ask", what="wordings", note=flat(session))
        eventually(lambda: model.asked("rewrite"))
        if stop == "cancel":
            editor.command("cancel_ask", text=id)
        elif stop == "decide":
            editor.do("submit", action="finish")
            eventually(lambda: workspace.session(session.id).status == "finished")
        else:
            workspace.delete(session.id)
        late.set()
    assert not workspace._library.asks.due()
    if stop != "delete":
        after = workspace.session(session.id)
        assert [(one.state, one.proposals) for one in after.asked] == [("cancelled", ())]
        assert after.round.draft == DRAFT


def test_a_failure_is_told_and_the_pause_stands(workspace, model, session):
    model.on("rewrite", Reply(status=401), "The river surged in the night.")
    with pytest.raises(ModelError):
        workspace.propose(session.id, flat(session))
    [failed] = Editor(workspace, session.id).answer["asking"]
    assert failed["state"] == "failed" and failed["notice"]
    again = workspace.propose(session.id, flat(session))
    assert again.pause == session.pause and again.asked[-1].proposals


@pytest.mark.usefixtures("database")
def test_results_are_counted_and_go_with_a_decision_a_branch_and_an_export(workspace, session):
    def calls():
        [line, *_] = Editor(workspace, session.id, "timeline").parts["timeline"]["rounds"]
        return line["asked"], sum(used["calls"] for used in line["usage"])

    _, before = calls()
    asked = workspace.propose(session.id, flat(session)).asked
    counted = calls()
    assert counted[0] == {"wordings": 1} and counted[1] > before
    copies = [
        workspace.fork(session.id, 1),
        workspace.restore(File("a.json", workspace.export(session.id, ".json"))),
    ]
    following = decide(workspace, session)
    assert (following.asked, workspace.history(following)[0].asked) == ((), asked)
    assert calls() == counted
    for copy in (*copies, workspace.fork(session.id, 1)):
        final = decide(workspace, copy, "finish", accept=[asked[0].proposals[0].id])
        assert final.round.draft == DRAFT.replace("rose", "surged")


@pytest.mark.slow
def test_results_and_amendments_are_copied_to_postgres(workspace, session, home, request):
    workspace.set_target(session.id, 12)
    asked = workspace.propose(session.id, flat(session)).asked
    request.getfixturevalue("postgres")
    (moved := Workspace(home)).copy_in(home)
    assert (moved.session(session.id).asked, moved.session(session.id).setup.words) == (asked, 12)


def test_a_local_model_words_the_next_cards_ahead_as_a_cache_only(
    workspace, model, session, monkeypatch
):
    monkeypatch.setenv("STET_MODEL", "builtin")
    monkeypatch.setattr(Chat, "_endpoint", lambda _: Model(name="scripted", base_url=model.url))
    model.on("rewrite", lambda request: request.passage.replace(" the ", " that "))

    def prepared():
        editor.send()
        return [one.state for one in workspace.session(session.id).asked] == ["done", "done"]

    with workspace.background():
        editor = Editor(workspace, session.id)
        eventually(prepared)
        editor.send()
        assert not editor.answer["asking"] and not any(c["proposals"] for c in editor.cards)
        calls = len(model.requests)
        editor.do("ask", what="wordings", note=flat(session))
        assert len(editor.card("Flat.")["proposals"]) == 1 and len(model.requests) == calls
        editor.judge("Dull.")
        assert editor.text == DRAFT
    editor.replace("By morning", "By noon")
    editor.do("ask", what="wordings", note=editor.card("Dull.")["id"])
    assert "By noon" in model.asked("rewrite")[-1].passage


def test_ticking_cuts_moves_the_count_and_spare_ones_are_not_carried_over(workspace):
    editor = Editor(workspace, workspace.start(PADDED).id)
    assert "word target" in editor.attempt("ask", what="fit")["error"]
    editor.command("target", words=40)
    editor.do("protect", span=editor.span("Needless to say"))
    editor.do("ask", what="fit")
    first, *spare = sorted((c for c in editor.cards if c["rank"]), key=lambda c: c["rank"])
    assert spare and editor.session["target"] == 40
    cut = [s["before"] for c in (first, *spare) for s in c["proposals"][0]["steps"]]
    assert not any("Needless" in words for words in cut)
    words = editor.answer["log"]["words"]
    editor.do("judge", notes=[first["id"]], verdict="accepted")
    assert editor.answer["log"]["words"] == words - first["proposals"][0]["saves"]
    text = editor.text
    editor.do("submit", action="revise")
    assert editor.text == text and not any(card["note"]["serves"] for card in editor.cards)


def test_a_script_cuts_a_draft_to_fit():
    session = printed("new", "-", "--words", 45, input=PADDED)
    fitted = printed("fit", session["id"])
    [round] = fitted["rounds"]
    assert (fitted["pause"], fitted["words"], round["draft"]) == (session["pause"], 45, PADDED)
    cuts = [note for note in round["notes"] if note["serves"] == "fit"]
    assert all(PADDED[note["start"] : note["end"]] == note["quote"] for note in cuts)
    assert f"saves {cuts[0]['saves']}" in run("show", session["id"]).stdout
    decision = {"pause": session["pause"], "action": "finish", "accept": [n["id"] for n in cuts]}
    final = printed("decide", session["id"], "-", input=decision)["rounds"][-1]
    assert final["words"] == round["words"] - sum(note["saves"] for note in cuts) < round["words"]


def test_a_script_sees_wordings_and_answers(session):
    [note, _] = printed("propose", session.id, flat(session))["rounds"][0]["notes"]
    [[edit]] = (proposal["edits"] for proposal in note["proposals"])
    assert (edit["quote"], edit["text"]) == ("rose", "surged")
    assert "Reviewer: It has no force." in run("ask", session.id, flat(session), "Why?").stdout


def test_what_cannot_be_asked_is_refused_at_once(workspace, model, session):
    id, note = session.id, flat(session)
    workspace.team.share(id, "val@example.org", "viewer")
    viewer = workspace.signed_in("val@example.org")
    for error, cause, ask in [
        (InputError, "no note", lambda: workspace.propose(id, "nothing")),
        (InputError, "count", lambda: workspace.propose(id, note, 0)),
        (InputError, "question", lambda: workspace.ask(id, note, " ")),
        (InputError, "word target", lambda: workspace.fit(id)),
        (InputError, "word target", lambda: workspace.fit(id, 0)),
        (AccessError, "read only", lambda: viewer.ask(id, note, "Why?")),
        (AccessError, "read only", lambda: viewer.set_brief(id, "Mine.")),
    ]:
        with pytest.raises(error, match=cause):
            ask()
    decide(workspace, session, "finish")
    with pytest.raises(StaleError, match="finished"):
        workspace.propose(id, note)
    assert not workspace.session(id).asked and not workspace.session(id).replies


def test_a_new_brief_and_source_reach_the_model_and_keep_the_pause(workspace, model, session):
    editor = Editor(workspace, session.id)
    source = "The gauge at the weir showed that the river rose two metres in the night."
    editor.command("brief", text="For the parish newsletter.")
    upload = {"text": "gauge.txt", "file": base64.b64encode(source.encode()).decode()}
    assert editor.command("add_source", **upload)["error"] is None
    assert "already" in editor.command("add_source", **upload)["error"]
    assert editor.session["sources"] == ["gauge.txt"] and editor.session["pause"] == session.pause
    assert editor.command("source", round=0)["text"] == source
    editor.do("ask", what="wordings", span=editor.span("rose"), text="Give the gauge at the weir.")
    [rewrite] = model.asked("rewrite")
    assert "parish" in rewrite.prompt and "two metres" in rewrite.prompt
    editor.do("submit", action="revise")
    assert "parish" in model.asked("review")[-1].prompt
    assert workspace.fork(session.id, 1).setup.brief == "For the parish newsletter."
