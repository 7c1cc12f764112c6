"""Pause, resume and history, on the real graph and both real databases."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.errors import InputError, NotFoundError, StaleError
from core.views.timeline import timeline
from core.workspace import Workspace

from .scripted import Reply, remark, review
from .support import DRAFT, comment, decide, drafts, eventually, replace, stet

pytestmark = pytest.mark.usefixtures("database")


def test_a_session_pauses_even_when_the_draft_passes(workspace, model):
    model.on("review", review(score=10))
    session = workspace.start(DRAFT)
    assert (session.status, session.round.draft, session.critique.passed) == (
        "waiting",
        DRAFT,
        True,
    )


def test_a_brief_is_drafted_and_critiqued(workspace, model):
    model.on("write", "Sure! Here is the essay:\n\n" + DRAFT)
    session = workspace.start(brief="A flood")
    assert (session.status, session.round.draft) == ("waiting", DRAFT)
    assert "A flood" in model.asked("write")[0].prompt


def test_approve_edit_and_override_each_give_one_draft(workspace, model):
    model.on(
        "review",
        review(notes=[remark("rose", "Stronger verb.", "surged")]),
        review(notes=[remark("Nobody", "Vague.", "No one")]),
        review(notes=[remark("bridge", "Which?", "old bridge")]),
    )
    model.on("rewrite", "The town lay awake.", "The bridge was gone by dawn.")
    model.on("plan", {"steps": [{"action": "rewrite", "paragraph": 2, "how": "End on dawn."}]})
    session = workspace.start(DRAFT)
    session = decide(workspace, session, accept=[session.critique.notes[0].id])
    session = decide(
        workspace, session, edit={session.critique.notes[0].id: {"comment": "Flip it."}}
    )
    session = decide(
        workspace, session, accept=[session.critique.notes[0].id], override="End well."
    )
    assert drafts(workspace, session.id)[1:] == [
        DRAFT.replace("rose", "surged"),
        "The river surged in the night. The town lay awake.\n\nBy morning the bridge was gone.",
        "The river surged in the night. The town lay awake.\n\nThe bridge was gone by dawn.",
    ]
    assert "Flip it." in model.asked("rewrite")[0].prompt
    assert "Which?" not in model.asked("plan")[0].prompt


def test_racing_threads_make_one_decision(workspace, home, model):
    model.on("rewrite", "It rose.")
    session = workspace.start(DRAFT)

    def attempt(_):
        try:
            return bool(decide(Workspace(home), session, add=[comment("river")]))
        except StaleError:
            return False

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(attempt, range(6))) == 1
    assert (len(drafts(workspace, session.id)), len(model.asked("rewrite"))) == (2, 1)


@pytest.mark.slow
def test_racing_processes_make_one_decision(workspace):
    session = workspace.start(DRAFT)
    decision = {"pause": session.pause, "action": "revise", "add": [replace("The", "A")]}
    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda _: stet("decide", session.id, "-", input=decision), range(3)))
    assert sorted(run.returncode for run in runs) == [0, 1, 1]
    assert sum("stale" in run.stderr for run in runs) == 2
    assert len(drafts(workspace, session.id)) == 2


def test_an_old_pause_cannot_answer_the_next_round_or_a_branch(workspace):
    first = workspace.start(DRAFT)
    branch = workspace.fork(first.id, 1)
    second = decide(workspace, first)
    for id in (first.id, branch.id):
        with pytest.raises(StaleError):
            workspace.decide(id, {"pause": first.pause, "action": "finish"})
    assert workspace.session(first.id).pause == second.pause


def test_a_branch_gets_only_its_own_instruction(workspace, model):
    model.on("rewrite", "It rose.")
    model.on("plan", {"steps": [{"action": "insert", "after": 1, "how": "An example."}]})
    model.on("compose", "The mill flooded first.")
    original = decide(workspace, workspace.start(DRAFT), add=[comment("river", "shorten")])
    before, calls = workspace.history(original), len(model.requests)
    branch = workspace.fork(original.id, 1)
    assert (branch.status, branch.critique) == ("waiting", before[0].critique)
    assert len(model.requests) == calls
    branch = decide(workspace, branch, override="add an example")
    assert branch.round.draft == DRAFT.replace("\n\n", "\n\nThe mill flooded first.\n\n")
    assert not any("shorten" in request.prompt for request in model.requests[calls:])
    assert workspace.history(workspace.session(original.id)) == before


def test_a_finished_session_reopens_as_a_branch(workspace):
    done = decide(workspace, workspace.start(DRAFT), "finish", add=[replace("gone", "lost")])
    assert (done.status, done.round.draft) == ("finished", DRAFT.replace("gone", "lost"))
    reopened = workspace.fork(done.id, 2)
    assert (reopened.status, reopened.round.draft) == ("waiting", done.round.draft)
    with pytest.raises(NotFoundError, match="no round 3"):
        workspace.fork(done.id, 3)


def test_the_timeline_keeps_the_critique_as_given_and_as_approved(workspace, home, model):
    model.on("review", review(notes=[remark("rose", "Weak.", "surged"), remark("gone", "Flat.")]))
    model.on("rewrite", "The river climbed in the night.")
    session = workspace.start(DRAFT)
    weak, flat = (note.id for note in session.critique.notes)
    edit = {weak: {"comment": "Try climbed."}}
    decide(workspace, session, edit=edit, reject=[flat], add=[replace("town", "village")])
    reopened = Workspace(home)
    shown = timeline(reopened.history(reopened.session(session.id)), 1, [])
    points = [
        (
            p["given"] and p["given"]["comment"],
            p["fate"],
            p["approved"] and p["approved"]["replacement"],
        )
        for p in shown["opened"]["points"]
    ]
    assert points[1:] == [
        ("Weak.", "reworded", None),
        ("Flat.", "rejected", None),
        (None, "added", "village"),
    ]
    decision = shown["rounds"][0]["decision"]
    assert decision["by"] == "editor" and decision["at"] >= session.entry.created


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"action": "publish"}, "action"),
        ({"accept": ["nope"]}, "no note with the id"),
        ({"acept": []}, "acept"),
        ({"add": [{"start": 5, "end": 9999, "replacement": "x"}]}, "not in the draft"),
        ({"add": [{"start": -1, "end": 2, "replacement": "x"}]}, "start"),
        ({"add": [{"replacement": "x"}]}, "needs a span"),
        ({"add": [replace("The river", "x"), replace("river rose", "y")]}, "overlap"),
        ({"action": "finish", "add": [comment("river")]}, "still needs the model"),
    ],
)
def test_a_bad_decision_is_refused_and_the_pause_stands(workspace, fields, message):
    session = workspace.start(DRAFT)
    with pytest.raises(InputError, match=message):
        decide(workspace, session, **fields)
    assert decide(workspace, session, "finish").status == "finished"


def test_an_undecided_note_carries_over_with_its_id(workspace, model):
    model.on("review", review(notes=[remark("bridge", "Which?")]))
    first = workspace.start(DRAFT)
    second = decide(workspace, first, add=[replace("The river", "Then the great river")])
    [note] = second.critique.notes
    assert (note.id, note.span.of(second.round.draft)) == (first.critique.notes[0].id, "bridge")


@pytest.mark.slow
def test_a_kill_at_the_pause_repeats_no_model_call(workspace, model, app):
    session = workspace.start(DRAFT)
    calls = len(model.requests)
    app.restart()
    shown = json.loads(stet("resume", session.id, "--json").stdout)
    assert (shown["pause"], shown["rounds"][0]["summary"]) == (session.pause, "A fair start.")
    assert len(model.requests) == calls


@pytest.mark.slow
def test_a_revision_killed_midway_completes_with_no_tab_open(workspace, model, app):
    stuck = threading.Event()
    model.on(
        "rewrite", lambda r: Reply("It fell.", hold=stuck) if "bridge" in r.passage else "It rose."
    )
    session = workspace.start(DRAFT)
    # Recorded here and left undone, so that the server's own sweep takes it up.
    with workspace.background():
        decide(workspace, session, add=[comment("river"), comment("bridge")])
        eventually(lambda: workspace.session(session.id).progress.text == "It fell.")
    eventually(lambda: len(model.asked("rewrite")) == 3)
    app.kill()
    stuck.set()
    app.start()
    eventually(lambda: workspace.session(session.id).status == "waiting")
    assert drafts(workspace, session.id) == [
        DRAFT,
        "It rose. Nobody in the town slept.\n\nIt fell.",
    ]
    assert sum("river" in request.passage for request in model.asked("rewrite")) == 1


def test_cancel_changes_nothing_and_retry_keeps_the_decision(workspace, model):
    model.on("rewrite", Reply("It ro", hold=threading.Event()), "It rose.")
    session = workspace.start(DRAFT)
    with workspace.background():
        decide(workspace, session, add=[comment("river")])
        eventually(lambda: workspace.session(session.id).progress.text == "It ro")
        workspace.cancel(session.id)
        eventually(lambda: workspace.session(session.id).status == "failed")
    assert drafts(workspace, session.id) == [DRAFT]
    assert workspace.resume(session.id).round.draft.startswith("It rose. Nobody")


def test_a_slow_critique_can_be_stopped_and_decided_on(workspace, model):
    model.on("review", Reply(hold=threading.Event()))
    with workspace.background():
        id = workspace.start("We could of gone home early that day.").id
        [early] = eventually(lambda: workspace.session(id).critique.notes)
        assert workspace.session(id).status == "working"
        workspace.skip(id)
        eventually(lambda: workspace.session(id).pause)
    session = workspace.session(id)
    assert any("Reviewer: 8 words not read" in notice for notice in session.critique.notices)
    assert "could have gone" in decide(workspace, session, "finish", accept=[early.id]).round.draft


def test_deleting_erases_the_text(workspace, home, database):
    kept = workspace.start("Another piece entirely.")
    with workspace.background():
        session = workspace.start("The zanzibar quokka sang.")
        eventually(lambda: workspace.session(session.id).pause)
        workspace.delete(session.id)
    assert [entry.id for entry in workspace.list()] == [kept.id]
    assert workspace.list(search="quokka") == []
    if database == "postgres":
        run = workspace._library.database.run
        for [table] in run("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"):
            assert not run(f"SELECT 1 FROM {table} t WHERE strpos(t::text, ?) > 0", session.id)
    assert not any(b"quokka" in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_five_sessions_run_at_once(workspace, model):
    together = threading.Barrier(5, timeout=60)
    model.on("review", lambda _: (together.wait(), review())[1])
    with workspace.background():
        for n in range(5):
            workspace.start(f"{DRAFT} Copy {n}.")
        eventually(lambda: len(workspace.list("waiting")) == 5)
