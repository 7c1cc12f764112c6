"""The public command line."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from core.cli import main

from .scripted import Reply
from .support import DRAFT, ROOT, STET, eventually, free_port, stet

FAULTY = "We could of gone home early that day.\n"


def run(*args, input=None):
    text = json.dumps(input) if isinstance(input, dict) else input
    return CliRunner().invoke(main, list(map(str, args)), input=text, catch_exceptions=False)


def printed(*args, input=None):
    result = run(*args, "--json", input=input)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_a_script_takes_a_file_through_the_loop(tmp_path):
    (tmp_path / "in.md").write_text(FAULTY)
    first = printed("new", tmp_path / "in.md")
    id, [note] = first["id"], first["rounds"][0]["notes"]
    assert (first["status"], FAULTY[note["start"] : note["end"]]) == ("waiting", note["quote"])
    decision = {"pause": first["pause"], "action": "finish", "accept": [note["id"]]}
    done = printed("decide", id, "-", input=decision)
    [change] = done["rounds"][1]["changes"]
    assert (done["status"], done["pause"], change["notes"]) == ("finished", None, [note["id"]])
    assert printed("show", id) == printed("resume", id) == done
    assert run("export", id, "-o", tmp_path / "out.txt").exit_code == 0
    assert (tmp_path / "out.txt").read_text() == FAULTY.replace(" of ", " have ")
    fork = printed("fork", id, "--round", 1)
    assert (fork["status"], fork["rounds"][0]["notes"]) == ("waiting", [note])
    printed("delete", id)
    assert [(item["id"], item["status"]) for item in printed("list")] == [(fork["id"], "waiting")]
    assert "could have" in run("show", fork["id"]).stdout


def test_auto_runs_to_the_end():
    done = printed("new", "-", "--auto", input=FAULTY)
    assert (done["stop_reason"], done["rounds"][-1]["draft"]) == (
        "no_changes",
        FAULTY.replace(" of ", " have "),
    )


def test_a_failed_run_prints_its_session_and_resumes(model):
    model.on("write", Reply(status=401), DRAFT)
    result = run("new", "--brief", "A flood", "--json")
    failed = json.loads(result.stdout)
    assert (result.exit_code, failed["status"], result.stderr.count("\n")) == (1, "failed", 1)
    assert printed("resume", failed["id"])["rounds"][0]["draft"] == DRAFT


@pytest.mark.parametrize(
    ("args", "input", "cause"),
    [
        (["new"], None, "Give a draft"),
        (["new", "--brief", "x"], None, "needs a model"),
        (["new", "nowhere.md"], None, "nowhere.md cannot be read"),
        (["new", "-", "--rubric", "x"], FAULTY, "Choose from"),
        (["new", "-", "--auto", "--rounds", "0"], FAULTY, "rounds"),
        (["new", "-", "--web"], FAULTY, "Tavily key"),
        (["show", "../x"], None, "no session"),
        (["decide", "x", "-"], "{", "not valid JSON"),
        (["import", "-"], "{}", "not a session file"),
    ],
)
def test_an_error_is_one_line_that_names_the_cause(args, input, cause):
    result = run(*args, input=input)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_diff_imports_neither_langgraph_nor_streamlit(tmp_path):
    for name, text in {"a.txt": "One red fox.", "b.txt": "One grey fox."}.items():
        (tmp_path / name).write_text(text)
    command = [sys.executable, "-X", "importtime", "-m", "core"]
    result = stet("diff", tmp_path / "a.txt", tmp_path / "b.txt", "--json", command=command)
    ops = [(op["kind"], op["text"]) for op in json.loads(result.stdout)["ops"]]
    assert ops == [("equal", "One "), ("delete", "red"), ("insert", "grey"), ("equal", " fox.")]
    assert "rapidfuzz" in result.stderr
    assert "langgraph" not in result.stderr and "streamlit" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="BROWSER names the browser only there")
def test_the_bare_command_opens_the_app_in_a_browser(tmp_path, monkeypatch):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("STREAMLIT_SERVER_PORT", str(port := free_port()))
    with subprocess.Popen(STET, cwd=ROOT) as app:
        try:
            address = eventually(lambda: opened.exists() and opened.read_text().strip())
        finally:
            app.kill()
    assert address == f"http://127.0.0.1:{port}"
