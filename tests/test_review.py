"""The server checks everything that the desk sends."""

import pytest

from core.editorial.review import Review
from core.editorial.unattended import Delegation
from core.errors import InputError

from .scripted import remark, review
from .support import DRAFT, decide, drafts, replace

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
def session(workspace, model):
    model.on("review", review(notes=[remark("rose", "Weak.", "surged")]))
    return workspace.start(DRAFT)


def adding(id, addition, round=1):
    return {"id": id, "round": round, "patch": {"added": {id: addition}}}


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        ({"verdicts": {"nope": {"verdict": "accepted"}}}, "not part of this round"),
        ({"verdicts": {"overall": {"verdict": "maybe"}}}, "verdict"),
        ({"added": {"a": {"start": 0, "end": 3, "quote": "Not", "comment": "x"}}}, "does not say"),
        ({"added": {"a": {"comment": " "}}}, "needs a comment"),
        ({"protect": {"a": {"start": 0, "end": 999}}}, "not in the draft"),
        ({"drafts": {}}, "patch"),
    ],
)
def test_a_bad_operation_is_refused_and_not_stored(workspace, session, patch, message):
    assert message in workspace.operate(session.id, [{"id": "1", "round": 1, "patch": patch}])["1"]
    assert workspace.review(session) == Review()


def test_an_operation_sent_twice_counts_once(workspace, session):
    submit = {"id": "2", "round": 1, "submit": {"pause": session.pause, "action": "revise"}}
    operations = [adding("1", replace("The river", "A river")), submit]
    for _ in range(2):
        assert workspace.operate(session.id, operations) == {"1": None, "2": None}
    assert drafts(workspace, session.id) == [DRAFT, "A" + DRAFT[3:]]


def test_a_review_is_not_sent_behind_a_refused_operation(workspace, session):
    submit = {"id": "3", "round": 1, "submit": {"pause": session.pause, "action": "finish"}}
    clash = [adding("1", replace("The river", "A")), adding("2", replace("river rose", "B"))]
    outcomes = workspace.operate(session.id, [*clash, submit])
    assert outcomes["1"] is None and "overlap" in outcomes["2"] and "not sent" in outcomes["3"]
    assert workspace.session(session.id).pause == session.pause


def test_an_operation_on_a_decided_round_is_stale(workspace, session):
    decide(workspace, session)
    assert (
        "already been decided"
        in workspace.operate(session.id, [adding("1", {"comment": "x"})])["1"]
    )


def test_two_peoples_hand_edits_both_stand(workspace, session):
    for id, text in {
        "a": DRAFT.replace("town", "city"),
        "b": DRAFT.replace("gone", "lost"),
    }.items():
        hand = {"typed": {"start": 0, "end": len(DRAFT), "replacement": text}}
        assert workspace.operate(session.id, [{"id": id, "round": 1, "hand": hand}]) == {id: None}
    assert [item.replacement for item in workspace.review(session).added.values()] == [
        "city",
        "lost",
    ]


def test_an_unattended_run_does_not_discard_unsent_decisions(workspace, session):
    workspace.operate(session.id, [adding("1", replace("town", "city"))])
    with pytest.raises(InputError, match="not sent yet"):
        workspace.delegate(session.id, Delegation())
