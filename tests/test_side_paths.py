"""Stops, stale commands and failed steps change nothing that a person did not approve."""

import threading

import pytest

from core.documents.reading import File
from core.editorial.unattended import Delegation
from core.errors import StaleError
from core.views.record import session_record

from .scripted import Reply, doubt, remark, review, searching
from .support import DRAFT, comment, decide, drafts, eventually, replace


def people(workspace, draft=DRAFT):
    ann, bob = (workspace.signed_in(f"{name}@example.org") for name in ("ann", "bob"))
    session = ann.start(draft)
    ann.team.share(session.id, "bob@example.org")
    return ann, bob, session


@pytest.mark.parametrize("stop", ["skip", "cancel", "take_over"])
def test_any_stop_during_a_critique_ends_the_delegation(model, database, workspace, stop):
    held = threading.Event()
    model.on("review", lambda _: (held.wait(30), review())[1])
    with workspace.background():
        id = workspace.start("We could of left early.", unattended=Delegation()).id
        eventually(lambda: model.asked("review"))
        getattr(workspace, stop)(id)
        if stop == "cancel":
            eventually(lambda: workspace.session(id).error)
            workspace.skip(id)
        held.set()
        eventually(lambda: workspace.session(id).pause)
    assert drafts(workspace, id) == ["We could of left early."]


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["skip", "cancel", "take_over", "send"])
def test_any_stop_withdraws_the_decision_that_stet_is_carrying_out(
    model, database, workspace, stop
):
    model.on("review", review(notes=[remark("rose", "Flat."), remark("gone", "Fix.", "lost")]))
    model.on("plan", {"steps": []})
    model.on("rewrite", Reply("The river surged in the night.", hold=threading.Event()))
    with workspace.background():
        id = workspace.start(DRAFT, unattended=Delegation()).id
        eventually(lambda: model.asked("rewrite"))
        workspace.team.send(id, "ed") if stop == "send" else getattr(workspace, stop)(id)
        eventually(lambda: workspace.session(id).pause)
    session = workspace.session(id)
    assert (drafts(workspace, id), session.round.decision) == ([DRAFT], None)
    done = decide(workspace, session, "finish", accept=[session.critique.notes[1].id])
    assert drafts(workspace, done.id) == [DRAFT, DRAFT.replace("gone", "lost")]


def test_taking_over_a_failed_unattended_revision_gives_back_its_review(workspace, model):
    model.on("review", review(notes=[remark("rose", "Flat.")]))
    model.on("plan", Reply(status=500))
    failed = workspace.start(DRAFT, unattended=Delegation())
    workspace.take_over(failed.id)
    assert (failed.status, workspace.session(failed.id).status) == ("failed", "waiting")


def test_a_stale_command_is_refused_and_says_who_got_there_first(workspace):
    ann, bob, seen = people(workspace)
    decide(bob, seen, add=[replace("rose", "surged")])
    for command in (
        lambda: decide(ann, seen),
        lambda: ann.make_final(seen.id, 1, seen.pause),
        lambda: ann.delegate(seen.id, Delegation(), seen.pause),
    ):
        with pytest.raises(StaleError, match=r"round 1 has already been decided, by bob@example"):
            command()
    again = {"id": "1", "round": 1, "submit": {"pause": seen.pause, "action": "revise"}}
    assert "by bob@example.org" in ann.operate(seen.id, [again])["1"]
    assert (len(drafts(ann, seen.id)), len(ann.list())) == (2, 1)
    assert ann.make_final(seen.id, 1).round.draft == DRAFT


def test_undo_leaves_what_a_colleague_has_done_since(workspace):
    ann, bob, session = people(workspace, "We could of left early.")
    id = session.critique.notes[0].id
    mine = {"verdicts": {id: {"verdict": "accepted"}}}
    theirs = {"verdicts": {id: {"verdict": "accepted", "wording": {"replacement": "should have"}}}}
    undo = {"round": 1, "patch": {"verdicts": {id: None}}, "saw": mine}
    ann.operate(session.id, [{"id": "1", "round": 1, "patch": mine}])
    assert ann.operate(session.id, [undo | {"id": "2"}]) == {"2": None}
    bob.operate(session.id, [{"id": "3", "round": 1, "patch": theirs}])
    assert "bob@example.org has changed" in ann.operate(session.id, [undo | {"id": "4"}])["4"]
    assert ann.review(session).verdicts[id].wording.replacement == "should have"


def test_the_call_that_writes_gets_the_persons_own_words(workspace, model):
    steps = [
        {"action": "rewrite", "paragraph": 2, "how": "Warm up the ending"},
        {"action": "insert", "after": 2, "how": "A farewell"},
    ]
    model.on("plan", {"steps": steps})
    model.on("rewrite", lambda request: request.passage)
    model.on("compose", "See you on the 14th.")
    decide(workspace, workspace.start(DRAFT), override='End with: "See you on the 14th."')
    for kind, how in (("rewrite", "Warm up the ending"), ("compose", "A farewell")):
        [request] = model.asked(kind)
        assert '"See you on the 14th."' in request.prompt and how in request.prompt


@pytest.mark.slow
@pytest.mark.parametrize(
    ("written", "warning"),
    [
        ("Say at the end that the water went down by evening.", "May repeat the instruction"),
        (DRAFT.split("\n\n")[0] + " It fell.", "Repeats words that stand nearby"),
        ("I have made the ending calmer.", "May be the model talking"),
        ("Towards dusk it began to fall.", None),
        (f"{DRAFT}\n\nTowards dusk it began to fall.", None),
    ],
)
def test_a_new_paragraph_that_may_be_rubbish_is_warned_of(workspace, model, written, warning):
    model.on("plan", {"steps": [{"action": "insert", "after": 2, "how": "An ending"}]})
    model.on("compose", written)
    asked = "Say at the end that the water went down by evening."
    [change] = decide(workspace, workspace.start(DRAFT), override=asked).round.origin.changes
    if warning:
        assert change.warnings[-1].startswith(warning)
    else:
        assert (change.after, change.warnings) == ("\n\nTowards dusk it began to fall.", ())


def test_a_plan_that_adds_to_a_paragraph_and_cuts_it_leaves_nothing_hanging(workspace, model):
    steps = [{"action": action, "paragraph": 2, "how": "Add"} for action in ("rewrite", "delete")]
    model.on("plan", {"steps": steps})
    model.on("rewrite", lambda request: f"{request.passage} It fell.")
    session = decide(workspace, workspace.start(DRAFT), override="Add an ending.")
    assert session.round.draft == f"{DRAFT} It fell."
    assert session.round.origin.not_done


def test_a_declined_override_can_be_reworded_or_skipped_and_then_returns(workspace, model):
    model.on("plan", Reply(refusal="No."))
    session = workspace.start(DRAFT)
    decide(workspace, session, override="Be rude.", add=[replace("rose", "surged")])
    back = workspace.reword(session.id)
    unsent = workspace.review(back)
    assert (back.status, unsent.override, len(unsent.added)) == ("waiting", {"text": "Be rude."}, 1)
    with pytest.raises(StaleError):
        workspace.reword(session.id)
    decide(workspace, back, override="Be blunt.")
    [returned] = workspace.skip(session.id).critique.notes
    assert (returned.comment, returned.span) == ("Be blunt.", None)


def test_a_declined_brief_can_be_reworded(workspace, model):
    model.on("write", lambda r: DRAFT if "flood" in r.prompt else "I cannot assist with that.")
    session = workspace.reword(workspace.start(brief="A threat").id, "A flood")
    assert (session.setup.brief, drafts(workspace, session.id)) == ("A flood", [DRAFT])


def test_an_unattended_run_never_passes_over_an_open_major_note(workspace, model):
    model.on("review", review(score=9))
    model.on("plan", {"steps": []})
    cited = doubt("1923", "Wrong year.", "1932", cites=[("a.txt", "opened in 1932")])
    model.on("fact", searching("bridge"), {"notes": [cited | {"severity": "major"}]})
    source = File("a.txt", b"The bridge opened in 1932.")
    done = workspace.start("The bridge opened in 1923.", sources=[source], unattended=Delegation())
    record = session_record(done, workspace.history(done))
    assert record["stop_reason"] == "no_changes"
    [note] = record["rounds"][-1]["notes"]
    assert (note["quote"], note["replacement"], note["severity"]) == ("1923", "1932", "major")


def test_an_unscored_last_draft_is_not_said_to_be_worse(workspace, model):
    model.on("review", review(), Reply(status=401))
    session = workspace.skip(decide(workspace, workspace.start(DRAFT)).id)
    assert session_record(session, workspace.history(session))["best_round"] is None


ROOF = "The roof leaks on a daily basis, and the cellar is completely full of water."


@pytest.mark.slow
@pytest.mark.parametrize("later", [False, True], ids=["that round", "a later round"])
@pytest.mark.parametrize("pointed", ["completely full of water", ROOF])
def test_a_rewrite_does_not_make_a_rejected_fix(workspace, model, later, pointed):
    notes = [remark("on a daily basis", "Wordy.", "daily"), remark(pointed, "Be vivid.")]
    model.on("review", review(notes=notes))
    model.on("rewrite", "The roof leaks daily, and the cellar is flooded.")
    session = workspace.start(ROOF)
    [fix], [vivid] = (
        [n.id for n in session.critique.notes if bool(n.edit) == has] for has in (1, 0)
    )
    if later:
        session = decide(workspace, session, reject=[fix])
    session = decide(workspace, session, accept=[vivid], reject=[] if later else [fix])
    assert session.round.draft == "The roof leaks on a daily basis, and the cellar is flooded."


def test_words_under_a_rejected_fix_still_take_a_persons_note_and_a_move(workspace, model):
    model.on("review", review(notes=[remark("rose", "Flat.", "surged")]))
    model.on("plan", {"steps": [{"action": "move", "paragraph": 1, "after": 2}]})
    model.on("rewrite", "The river climbed in the night.")
    first = workspace.start(DRAFT)
    reject = [first.critique.notes[0].id]
    moved = decide(workspace, first, reject=reject, override="Swap them.")
    assert moved.round.draft.startswith("By morning") and moved.critique.notes == ()
    asked = decide(workspace, workspace.fork(first.id, 1), reject=reject, add=[comment("rose")])
    assert "climbed" in asked.round.draft


def test_a_change_beyond_a_notes_words_is_marked_and_stands_alone(workspace, model):
    draft = "We bought bread at the market, and then we walked very slowly home."
    model.on("review", review(notes=[remark("walked very slowly", "Tighten.")]))
    model.on("plan", {"steps": []})
    model.on("rewrite", "We bought cake at the market, and then we ambled home.")
    session = workspace.start(draft)
    changes = decide(workspace, session, accept=[session.critique.notes[0].id]).round.origin.changes
    assert [(c.after, c.outside, bool(c.warnings)) for c in changes] == [
        ("cake", True, True),
        ("ambled", False, False),
    ]
    assert set(drafts(workspace, workspace.start(draft, unattended=Delegation()).id)) == {draft}
