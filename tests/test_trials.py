"""Short runs of the trials in `benchmarks`, and a disk that fills."""

import os
import threading
from contextlib import contextmanager

import pytest

from core.desk import Desk
from core.errors import StorageError

from .chaos import trial
from .scripted import Reply, review
from .support import DRAFT, comment, decide, drafts, eventually, replace

pytestmark = pytest.mark.slow
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and resource limits")


@posix
def test_no_decision_is_lost_or_doubled_when_workers_die(database, model):
    outcome = trial(model, sessions=4, decisions=6)
    assert (outcome.acknowledged, outcome.refused, outcome.faults) == (24, 24, [])
    assert outcome.kills_at_work > 0


def test_many_sessions_run_at_once(database, workspace, model):
    together = threading.Barrier(16 if database == "postgres" else 50, timeout=120)
    model.on("review", lambda _: (together.wait(), review())[1])
    with workspace.background():
        for n in range(together.parties):
            workspace.start(f"{DRAFT} Copy {n}.")
        eventually(lambda: not workspace.list("working"), 180)
    assert len(workspace.list("waiting")) == together.parties


@contextmanager
def no_room():
    """No file can be written to, as far as this process can tell."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@posix
def test_a_full_disk_is_named_and_damages_nothing(workspace, model, caplog):
    session, answer = workspace.start(DRAFT), threading.Event()
    model.on("rewrite", Reply("It rose.", hold=answer))
    desk = Desk(workspace, "review", session.id)
    edit = {
        "operations": [{"id": "1", "round": 1, "patch": {"added": {"n": replace("gone", "lost")}}}]
    }
    with workspace.background():
        with no_room():
            for attempt in (lambda: decide(workspace, session), lambda: workspace.start(DRAFT)):
                with pytest.raises(StorageError, match="disk seems to be full"):
                    attempt()
            shown = desk.show(desk.receive(edit)[0], {})
        assert ("full" in shown["trouble"], shown["outcomes"]) == (True, {})
        assert desk.show(desk.receive(edit)[0], {})["outcomes"] == {"1": {"error": None}}
        decide(workspace, session, add=[comment("river")])
        eventually(lambda: workspace.session(session.id).progress.text)
        with no_room():
            answer.set()
            eventually(lambda: "full" in workspace.session(session.id).progress.label)
        eventually(lambda: workspace.session(session.id).pause)
    assert drafts(workspace, session.id) == [DRAFT, DRAFT.replace(DRAFT[:28], "It rose.")]
    assert workspace._library.database.run("PRAGMA integrity_check")[0][0] == "ok"
    assert (len(workspace.list()), "river" in caplog.text) == (1, False)
