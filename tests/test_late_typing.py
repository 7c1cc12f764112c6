"""Typing that crosses a revision, a Finish, or a restart."""

import threading

import pytest

from core.editorial.unattended import Delegation
from core.errors import InputError
from core.workspace import Workspace

from .editor import Editor
from .scripted import Reply
from .support import DRAFT, decide, drafts, eventually, replace

pytestmark = pytest.mark.usefixtures("database")
ANN, BOB = "ann@example.org", "bob@example.org"


@pytest.fixture
def editors(workspace, model):
    ann, bob = map(workspace.signed_in, (ANN, BOB))
    session = ann.start(DRAFT)
    ann.team.share(session.id, BOB)
    return Editor(ann, session.id), Editor(bob, session.id)


def late_cards(editor):
    notes = (card["note"] for card in editor.cards if card["kind"] == "late")
    return [(note["author"], note["quote"], note["replacement"]) for note in notes]


def test_each_edit_is_under_its_authors_name(workspace, editors):
    ann, bob = editors
    ann.replace("town", "city")
    behind = bob.update(bob.span("gone"), "lost")
    bob.send(updates=[behind])
    assert "lost" not in bob.text
    bob.replace("gone", "lost")
    ann.do("submit", action="finish")
    session = workspace.session(ann.session["id"])
    assert ann.text == session.round.draft == DRAFT.replace("town", "city").replace("gone", "lost")
    [line] = Editor(workspace, session.id, "timeline").parts["timeline"]["rounds"][1:]
    assert [(one["after"], one["by"]) for one in line["glimpses"]] == [
        ("city", [ANN]),
        ("lost", [BOB]),
    ]


def test_typing_during_a_revision_goes_into_the_next_draft_or_onto_a_card(
    workspace, model, editors
):
    (ann, bob), answer = editors, threading.Event()
    model.on("rewrite", Reply("The river surged in the night.", hold=answer))
    ann.do("write", note="n", comment="Stronger.", span=ann.span("rose"))
    with workspace.background():
        ann.do("submit", action="revise")
        bob.send()
        bob.replace("rose", "climbed")
        bob.type("bridge", " to Skye")
        answer.set()
        eventually(lambda: bob.send() or (bob.session["pause"] and bob.session["round"] == 2))
    revised = DRAFT.replace("rose", "surged")
    assert drafts(workspace, bob.session["id"])[1] == revised
    assert bob.text == revised.replace("bridge", "bridge to Skye")
    assert [item["author"] for item in bob.layers["tracked"].values()] == [BOB]
    assert late_cards(bob) == [(BOB, "rose", "climbed")]
    bob.do("submit", action="revise")
    assert late_cards(bob) == [(BOB, "rose", "climbed")]
    bob.do("remove", target=bob.card("rose")["id"])
    assert late_cards(bob) == []


def test_typing_that_arrives_after_the_next_draft_is_treated_alike(workspace, editors):
    ann, bob = editors
    decide(workspace, workspace.session(ann.session["id"]), add=[replace("rose", "surged")])
    bob.send()
    bob.type("bridge", " to Skye", round=1)
    at = bob.span("surged")["end"]
    bob.send(
        updates=[
            bob.update({"start": at + n, "end": at + n}, key, round=1)
            for n, key in enumerate(" fast")
        ]
    )
    assert bob.text == DRAFT.replace("rose", "surged").replace("bridge", "bridge to Skye")
    assert late_cards(bob) == [(BOB, "", " fast")]


def test_a_decision_from_elsewhere_loses_no_typing(workspace, editors):
    ann, _ = editors
    ann.type("bridge", " to Skye")
    with pytest.raises(InputError, match="not sent yet"):
        workspace.delegate(ann.session["id"], Delegation())
    decide(workspace, workspace.session(ann.session["id"]), add=[replace("rose", "surged")])
    ann.send()
    assert ann.text == DRAFT.replace("rose", "surged").replace("bridge", "bridge to Skye")


def test_typing_after_finish_is_kept_on_a_card(workspace, editors):
    ann, bob = editors
    ann.do("submit", action="finish")
    bob.send()
    bob.replace("town", "city")
    assert bob.text == workspace.session(bob.session["id"]).round.draft == DRAFT
    assert late_cards(bob) == [(BOB, "town", "city")]


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["", " to Skye"])
def test_finish_can_be_undone(workspace, model, editors, typed):
    ann, id = editors[0], editors[0].session["id"]
    ann.type("bridge", typed)
    ann.do("protect", span=ann.span(f"bridge{typed}"))
    ann.do("submit", action="finish")
    assert len(drafts(workspace, id)) == (2 if typed else 1)
    asked, text = len(model.requests), ann.text
    assert ann.command("reopen")["error"] is None
    assert (ann.session["status"], ann.session["round"], ann.text) == ("waiting", 1, text)
    assert (
        ann.words(ann.card(f"bridge{typed}")) == f"bridge{typed}" and len(model.requests) == asked
    )
    assert "not finished" in ann.command("reopen")["error"]
    ann.replace("town", "city")
    ann.do("submit", action="finish")
    assert drafts(workspace, id) == [DRAFT, text.replace("town", "city")]
    assert drafts(workspace, workspace.fork(id, 2).id) == drafts(workspace, id)


def test_a_failed_revision_goes_back_to_the_text_as_it_was_sent(workspace, model, editors):
    ann, _ = editors
    model.on("rewrite", Reply("", status=401))
    ann.type("bridge", " to Skye")
    ann.do("write", note="n", comment="Where?", span=ann.span("Skye"))
    ann.do("submit", action="revise")
    assert ann.session["status"] == "failed"
    ann.replace("town", "city")
    ann.command("reword")
    assert ann.text == DRAFT.replace("bridge", "bridge to Skye").replace("town", "city")
    assert ann.words(ann.card("Where?")) == "Skye"


def test_a_restarted_server_has_the_same_text_at_every_version(home, editors):
    ann, _ = editors
    seen = {ann.version: ann.text}
    for step in (
        lambda: ann.move("Nobody in the town slept.", after="gone."),
        lambda: ann.do("write", note="n", replacement="city", span=ann.span("town")),
        lambda: ann.do("submit", action="revise"),
        lambda: ann.type("city", " 😀"),
    ):
        step()
        seen[ann.version] = ann.text
    again = Editor(Workspace(home).signed_in(ANN), ann.session["id"])
    assert again.view() == ann.view()
    for version, text in seen.items():
        again.send(version=version, whole=True, have={})
        assert (again.answer["log"]["text"], again.text) == (text, ann.text)


def test_a_viewer_cannot_type_and_deleting_erases_what_was_typed(workspace, editors):
    ann, bob = editors
    ann.type("bridge", " Zennor", pasted=True)
    workspace.signed_in(ANN).team.share(id := ann.session["id"], BOB, "viewer")
    bob.send()
    update = bob.update(bob.span("town"), "city")
    assert "read only" in bob.send(updates=[update])[update["id"]]["error"]
    assert bob.text == ann.text
    workspace.delete(id)
    assert workspace._library.database.run("SELECT * FROM updates") == []
