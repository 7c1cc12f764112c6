"""A library of each released format opens whole, and its unfinished sessions go on."""

import json
import shutil
from pathlib import Path

import pytest

from core.views.record import session_record
from core.workspace import Workspace

from .support import decide
from .word.builders import unpacked

DATABASES = sorted(Path(__file__).with_name("fixtures").glob("*.sqlite"))


@pytest.fixture(params=DATABASES, ids=lambda path: path.stem)
def stored(request, home, database):
    """The library, and its sessions' records as that release printed them."""
    home.mkdir()
    shutil.copy(request.param, home / "stet.sqlite")
    records = json.loads(request.param.with_suffix(".json").read_text("utf-8"))
    workspace = Workspace(home)
    if database == "postgres":
        workspace.copy_in(home)
    return workspace, {record["title"]: record for record in records}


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


def test_unfinished_sessions_go_on(stored, model):
    workspace, records = stored
    paused = records["Paused"]
    submit = {"id": "2", "round": 2, "submit": {"pause": paused["pause"], "action": "finish"}}
    assert workspace.operate(paused["id"], [submit]) == {"2": None}
    assert workspace.session(paused["id"]).round.draft.endswith("the bridge was lost.")
    assert decide(workspace, workspace.session(records["Branch"]["id"])).round.number == 2
    model.on("rewrite", "It rose.")
    assert workspace.resume(records["Failed"]["id"]).round.draft.startswith("It rose.")
