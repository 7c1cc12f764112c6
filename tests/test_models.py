"""What a model sends back is believed only when it is whole."""

import socket
import threading

import pytest

from core.errors import InputError, ModelError
from core.models.replies import read_text, without_thinking
from core.settings import Model, Settings, load_settings

from .scripted import Reply, ScriptedModel, remark, review
from .support import DRAFT, comment, decide, drafts, stet


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply("It ro", finish="length"), "token limit"),
        (Reply("It ro", finish=None), "ended early"),
        (Reply("It ro", finish="content_filter"), "content filter"),
        (Reply(refusal="No."), "refused"),
        (Reply("I'm sorry, but I can't help with that."), "declined"),
        (Reply("  "), "empty"),
        (Reply("<think>Let me see"), "empty"),
        (Reply("Bad key", status=401), "API key"),
        (Reply("Slow down", status=429), "rate limit"),
        (Reply("No such model", status=404), "model's name"),
        (Reply("Boom", status=500), "Boom"),
    ],
)
def test_a_bad_reply_changes_nothing_and_retry_keeps_the_decision(workspace, model, reply, message):
    model.on("rewrite", reply)
    failed = decide(workspace, workspace.start(DRAFT), add=[comment("river")])
    assert (failed.status, drafts(workspace, failed.id)) == ("failed", [DRAFT])
    assert message in failed.error
    model.on("rewrite", "It rose.")
    assert workspace.resume(failed.id).round.draft.startswith("It rose. Nobody")


def test_keep_alive_comments_do_not_defeat_the_timeout(workspace, model, monkeypatch):
    monkeypatch.setenv("STET_TIMEOUT", "0.5")
    model.on("write", Reply("Once", hold=threading.Event()))
    assert "timed out" in workspace.start(brief="A flood").error


def test_a_failed_revision_can_go_on_without_the_rest(workspace, model):
    model.on("rewrite", Reply(finish="length"))
    add = [comment("river"), {"start": 0, "end": 3, "replacement": "A"}]
    session = workspace.skip(decide(workspace, workspace.start(DRAFT), add=add).id)
    assert session.round.draft == "A" + DRAFT[3:]
    assert [note.id for note in session.critique.notes] == list(session.round.origin.not_done)


def test_an_unreadable_critique_invents_no_score_and_zero_is_a_score(workspace, model):
    model.on(
        "review",
        "Lovely work, 9/10!",
        '{"summary": "Cut", "scores": {"clarity": 7',
        review(score=0),
    )
    model.on("copy", {"edits": [remark("rose", "Tense.", "rises")]})
    failed = workspace.start(DRAFT)
    assert (failed.status, failed.critique.scores) == ("failed", {})
    assert "could not be read" in failed.error
    assert [note.replacement for note in failed.critique.notes] == ["rises"]
    retried = workspace.resume(failed.id)
    assert (retried.critique.score, len(model.asked("copy"))) == (0, 1)


@pytest.mark.parametrize("bad", [review(score=11), {**review(), "scores": {"clarity": 5}}])
def test_a_person_can_write_the_critique_that_the_model_could_not(workspace, model, bad):
    model.on("review", bad)
    model.on("plan", {"steps": [{"action": "delete", "paragraph": 2}]})
    session = workspace.skip(workspace.start(DRAFT).id)
    assert (session.status, session.critique.scores) == ("waiting", {})
    model.on("review", review())
    assert decide(workspace, session, override="Cut the end.").round.draft == DRAFT.split("\n")[0]


def test_a_server_that_refuses_response_format_is_asked_without(workspace, model):
    refusal = Reply("response_format is not supported", status=400)
    model.on("review", lambda request: refusal if "response_format" in request.body else review())
    assert workspace.start(DRAFT).critique.score == 6


def test_a_server_that_is_down_is_named_and_the_text_kept(workspace, model):
    model.close()
    session = workspace.start(DRAFT)
    assert f"Could not reach scripted at {model.url}" in session.error
    assert session.round.draft == DRAFT


@pytest.mark.parametrize(
    ("reply", "original", "wanted"),
    [
        ("<think>Hmm.</think>\nIt rose.", "", "It rose."),
        ("Sure! Here is the revised sentence:\n\nIt rose.", "The river rose.", "It rose."),
        ("Here's a shorter version: It rose.", "The river rose.", "It rose."),
        ("Happy to.\n<text>It rose.</text>\nAnything else?", "The river rose.", "It rose."),
        ("It rose.\n\nLet me know if you want more.", "The river rose.", "It rose."),
        ("```\nIt rose.\n```", "The river rose.", "It rose."),
        ("Here is the river.\n\nIt rose.", "", None),
        ("Here is what we know:\n\nIt rose.", "", None),
        ("Here is the text of the law: be good.", "Here is the text of a law: be good.", None),
        ("Sure! Here is the new text:\nHere is a river.", "Here is the river.", "Here is a river."),
        ("“Go,” she said.", "“Leave,” she said.", None),
        ("I can't help with the rent.", "I cannot help with the rent.", None),
    ],
)
def test_the_wrapper_goes_and_the_real_opening_stays(reply, original, wanted):
    assert read_text(without_thinking(reply), original) == (wanted or reply)


def test_a_key_reaches_its_server_and_nothing_else(workspace, home, model, monkeypatch):
    monkeypatch.setenv("STET_API_KEY", "sk-secret-123")
    model.on("review", Reply("sk-secret-123 is odd", status=400))
    session = workspace.start(DRAFT)
    assert model.requests[0].key == "Bearer sk-secret-123"
    assert "[key] is odd" in session.error
    assert not any(b"sk-secret" in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_openais_key_is_not_sent_elsewhere(workspace, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-openai")
    workspace.start(DRAFT)
    assert {request.key for request in model.requests} == {"Bearer none"}
    assert Model(name="gpt").key == "sk-openai"


def test_a_saved_key_does_not_follow_a_change_of_address(workspace, home, monkeypatch):
    monkeypatch.delenv("STET_MODEL")
    workspace.save_settings(Settings(model=Model(name="gpt", api_key="sk-saved")))
    assert load_settings(home).model.key == "sk-saved"
    assert "leaves this machine" in load_settings(home).whereabouts
    monkeypatch.setenv("STET_BASE_URL", "http://localhost:1/v1")
    assert load_settings(home).model.key == ""
    monkeypatch.setenv("STET_BASE_URL", "localhost")
    with pytest.raises(InputError, match="base_url"):
        load_settings(home)


@pytest.mark.slow
def test_inherited_tracing_uploads_nothing(model, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setenv("LANGSMITH_TRACING", "true")
        monkeypatch.setenv("LANGSMITH_API_KEY", "key")
        monkeypatch.setenv("LANGSMITH_ENDPOINT", f"http://127.0.0.1:{listener.getsockname()[1]}")
        assert stet("new", "-", input=DRAFT).returncode == 0
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_each_role_takes_its_own_model_and_temperature(workspace, model, monkeypatch):
    writer = ScriptedModel()
    writer.on("write", DRAFT)
    monkeypatch.setenv("STET_WRITER_MODEL", "poet")
    monkeypatch.setenv("STET_WRITER_BASE_URL", writer.url)
    monkeypatch.setenv("STET_WRITER_TEMPERATURE", "1.2")
    assert workspace.start(brief="A flood").status == "waiting"
    writer.close()
    assert [(r.body["model"], r.body["temperature"]) for r in writer.requests] == [("poet", 1.2)]
    assert {(r.body["model"], r.body.get("temperature")) for r in model.requests} == {
        ("scripted", None)
    }


def test_the_connection_test_tells_success_from_failure(workspace, model):
    chosen = workspace.settings().model
    assert "answered" in workspace.test_model(chosen)
    model.on("other", Reply(status=401))
    with pytest.raises(ModelError, match="API key"):
        workspace.test_model(chosen)
