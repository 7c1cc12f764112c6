"""A library of each released format opens whole, and its unfinished sessions go on."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from core.documents.reading import open_file
from core.views.record import session_record
from core.workspace import Workspace

from .editor import Editor
from .postgres import programs
from .support import decide
from .word.builders import unpacked

FIXTURES = Path(__file__).with_name("fixtures")
#: Each SQLite file as it is and copied into PostgreSQL, and each dump of PostgreSQL.
LIBRARIES = [
    *(
        (file.name, kind)
        for file in sorted(FIXTURES.glob("*.sqlite"))
        for kind in ("sqlite", "postgres")
    ),
    *((file.name, "postgres") for file in sorted(FIXTURES.glob("*.dump"))),
]


@pytest.fixture(params=LIBRARIES, ids="-in-".join)
def stored(request, home, monkeypatch):
    """The library, and its sessions' records as that release printed them."""
    file, kind = FIXTURES / request.param[0], request.param[1]
    if kind == "postgres":
        cluster = request.getfixturevalue("cluster")
        monkeypatch.setenv("STET_DATABASE_URL", url := cluster.url(cluster.create("template1")))
    if file.suffix == ".dump":
        subprocess.run([programs() / "pg_restore", "-d", url, file], check=True)
    else:
        home.mkdir()
        shutil.copy(file, home / "stet.sqlite")
        if kind == "postgres":
            Workspace(home).copy_in(home)
    records = json.loads(file.with_suffix(".json").read_text("utf-8"))
    return Workspace(home), {record["title"]: record for record in records}


def as_known_then(now, then):
    """`now` without the fields that were added since."""
    if isinstance(then, dict):
        return {name: as_known_then(now[name], value) for name, value in then.items()}
    if isinstance(then, list):
        return [as_known_then(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_every_session_reads_as_it_did(stored):
    workspace, records = stored
    assert {entry.title for entry in workspace.list()} == set(records)
    for then in records.values():
        session = workspace.session(then["id"])
        assert as_known_then(session_record(session, workspace.history(session)), then) == then
    assert {entry.title for entry in workspace.list(search="village")} == {"Paused"}
    tracked = workspace.export(records["Finished"]["id"], ".docx", tracked=True)
    assert b"surged" in unpacked(tracked)["word/document.xml"]
    assert (workspace.house.dictionary(), len(workspace.house.lessons("mine"))) == ({"frendly"}, 1)


def test_everyone_sees_what_they_did(stored):
    workspace, records = stored
    assert len(workspace.signed_in("editor").list()) == 4
    sent = [record["id"] for record in records.values() if record.get("reviewer")]
    assert [entry.id for entry in workspace.signed_in("val@example.org").list()] == sent
    assert [entry.id for entry in workspace.signed_in("ed@example.org").list(turn="mine")] == sent


def test_unfinished_sessions_go_on(stored, model):
    workspace, records = stored
    paused = records["Paused"]
    submit = {"id": "2", "round": 2, "submit": {"pause": paused["pause"], "action": "finish"}}
    assert workspace.operate(paused["id"], [submit]) == {"2": None}
    assert workspace.session(paused["id"]).round.draft.endswith("the bridge was lost.")
    assert decide(workspace, workspace.session(records["Branch"]["id"])).round.number == 2
    model.on("rewrite", "It rose.")
    assert workspace.resume(records["Failed"]["id"]).round.draft.startswith("It rose.")


def test_a_stored_review_opens_at_the_desk_with_its_edits_in_the_text(stored):
    workspace, records = stored
    editor = Editor(workspace, records["Paused"]["id"])
    assert editor.text.endswith("the bridge was lost.")
    editor.type("was lost", " for good")
    editor.do("submit", action="finish")
    final = workspace.session(records["Paused"]["id"]).round
    assert final.draft == editor.text and final.draft.endswith("was lost for good.")


def test_a_session_that_a_release_exported_opens_whole_and_goes_on(workspace):
    then = {r["title"]: r for r in json.loads((FIXTURES / "format-2.json").read_text("utf-8"))}
    paused, finished = (
        workspace.start(open_file(FIXTURES / f"export-1-{name}.json"))
        for name in ("paused", "finished")
    )
    for session in (paused, finished):
        rounds = then[session.title]["rounds"]
        now = session_record(session, workspace.history(session))["rounds"]
        assert as_known_then(now, rounds) == rounds
    tracked = workspace.export(finished.id, ".docx", tracked=True)
    assert b"surged" in unpacked(tracked)["word/document.xml"]
    assert decide(workspace, paused).round.number == paused.round.number + 1


def test_a_damaged_session_does_not_stop_the_upgrade(home):
    home.mkdir()
    shutil.copy(FIXTURES / "format-1.sqlite", home / "stet.sqlite")
    with closing(sqlite3.connect(home / "stet.sqlite")) as old, old:
        failed = "SELECT id FROM sessions WHERE title = 'Failed'"
        old.execute(f"UPDATE checkpoints SET checkpoint = x'c1' WHERE thread_id = ({failed})")
    workspace = Workspace(home)
    assert (len(workspace.list(search="river")), len(workspace.list(search="failed"))) == (3, 1)
