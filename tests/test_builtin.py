"""The loop on a real model, fetched from Hugging Face on first use."""

import os
import urllib.error
import urllib.request

import psutil
import pytest

from core.critics.certainty import margins
from core.critics.sentence_editor import _retype
from core.errors import ModelError
from core.models import runtime
from core.models.chat import Chat
from core.models.probe import Unwatched
from core.settings import Model

from .support import App, decide, eventually, missing, span_of

SMALLEST = "builtin-135m"
DRAFT = "We could of left early. The train was very, very late."


@pytest.fixture(autouse=True)
def real_model(monkeypatch):
    monkeypatch.setenv("STET_MODEL", SMALLEST)
    try:
        yield runtime.serve(Model(name=SMALLEST), 4096, Unwatched())
    except ModelError as error:
        missing(str(error))
    finally:
        runtime.stop_all()


def test_two_rounds_on_the_real_model(workspace):
    first = workspace.start(DRAFT)
    assert first.status == "waiting", first.error
    assert first.critique.scores == {}
    assert first.critique.usage[0].output_tokens > 0
    fix = next(note.id for note in first.critique.notes if note.author == "Rules")
    add = [{**span_of(DRAFT, "very, very"), "comment": "Make it shorter."}]
    second = decide(workspace, first, accept=[fix], add=add)
    assert second.status == "waiting", second.error
    assert second.round.origin.usage[0].output_tokens > 0
    assert second.round.draft.startswith("We could have left early. ")
    assert decide(workspace, second, "finish").status == "finished"


def test_guessing_ahead_loses_no_margin():
    sentence = "We met at the old station and he were very late for the train."
    guessing, plain = (
        _retype(Chat(Model(name=SMALLEST, size=size, context=4096), Unwatched()), sentence)[1]
        for size in ("small", "capable")
    )
    assert not all(token.rivals for token in guessing) and all(token.rivals for token in plain)
    assert margins(sentence, plain)
    assert margins(sentence, guessing) == pytest.approx(margins(sentence, plain), abs=1)


def test_the_runtime_is_shared_and_needs_its_key(real_model):
    url, key = real_model
    assert runtime.serve(Model(name=SMALLEST), 4096, Unwatched()) == (url, key)
    assert url.startswith("http://127.0.0.1:")
    with pytest.raises(urllib.error.HTTPError, match="401"):
        urllib.request.urlopen(f"{url}/chat/completions", b"{}")


@pytest.mark.skipif(os.name == "nt", reason="a zombie is a POSIX notion")
def test_the_runtime_dies_with_a_killed_app(workspace):
    # Left due, so that the app does the critique with a runtime of its own.
    with workspace.background():
        id = workspace.start(DRAFT * 20).id
    app = App()
    try:
        [child] = eventually(lambda: psutil.Process(app.process.pid).children())
        eventually(lambda: workspace.session(id).progress.label.startswith(("Reviewer", "Copy")))
    finally:
        app.kill()
    eventually(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)


@pytest.mark.parametrize(("content", "message"), [(None, "no model file"), (b"junk", "damaged")])
def test_a_bad_gguf_is_named(workspace, monkeypatch, tmp_path, content, message):
    path = tmp_path / "model.gguf"
    if content:
        path.write_bytes(content)
    monkeypatch.setenv("STET_MODEL", str(path))
    assert message in workspace.start(DRAFT).error
