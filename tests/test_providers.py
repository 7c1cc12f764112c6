"""The loop runs on servers that are only nearly OpenAI's."""

import pytest

from core.documents.reading import File
from core.models.chat import Chat
from core.models.probe import Unwatched
from core.settings import PRESETS, Model

from . import providers
from .providers import error
from .scripted import doubt, remark, searching
from .support import DRAFT, comment, decide

SOURCE = File("log.txt", b"The bridge opened in 1932.")


@pytest.fixture
def serve(model, monkeypatch):
    running = []

    def start(name):
        running.append(getattr(providers, name)(model))
        monkeypatch.setenv("STET_BASE_URL", running[-1].url)
        return running[-1]

    yield start
    for provider in running:
        provider.close()


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["OpenAI", "Anthropic", "Gemini", "OpenRouter", "DeepSeek", "Mistral", "LMStudio"]
)
def test_a_round_with_a_fact_check_runs_and_its_tokens_are_counted(workspace, model, serve, name):
    serve(name)
    cited = doubt("bridge", "Which?", cites=[("log.txt", "opened in 1932")])
    model.on("fact", searching("bridge", "opened"), {"notes": [cited]})
    model.on("rewrite", "The stream rose in the night.")
    session = workspace.start(DRAFT, sources=[SOURCE])
    assert session.error is None
    [note], [used] = session.critique.notes, session.critique.usage
    assert (note.evidence[0].quote, len(session.critique.tool_calls)) == ("opened in 1932", 2)
    assert [len(model.asked(kind)) for kind in ("fact", "supported", "opinion")] == [2, 1, 1]
    assert (used.calls, used.input_tokens, used.output_tokens) == (6, 600, 120)
    revised = decide(workspace, session, add=[comment("river")])
    assert revised.round.draft == DRAFT.replace("river", "stream")


def test_what_was_refused_is_not_sent_again(workspace, serve):
    provider = serve("DeepSeek")
    session = workspace.start(DRAFT)
    del provider.bodies[:]
    assert decide(workspace, session).error is None
    assert ["response_format" in body for body in provider.bodies] == [False]


def test_a_reasoning_model_gets_its_limit_by_the_name_it_knows(workspace, serve, monkeypatch):
    provider = serve("OpenAI")
    monkeypatch.setenv("STET_MODEL_SIZE", "small")
    assert workspace.start(DRAFT).error is None
    assert "max_completion_tokens" in provider.bodies[-1]
    monkeypatch.setenv("STET_TEMPERATURE", "0.3")
    assert "'temperature'" in workspace.start(DRAFT).error


def test_a_model_without_tools_still_drafts_from_sources(workspace, model, serve):
    serve("Ollama")
    model.on("write", DRAFT)
    session = workspace.start(brief="The bridge", sources=[SOURCE])
    assert "opened in 1932" in model.asked("write")[0].prompt
    assert (session.status, session.round.draft) == ("waiting", DRAFT)
    assert "cannot call tools" in session.critique.notices[0]


@pytest.mark.parametrize("sentences", [1150, 1500])
def test_a_prompt_that_the_server_cut_short_is_noticed(workspace, serve, sentences):
    serve("Ollama")
    assert "read only 4,096 tokens" in workspace.start("The river rose. " * sentences).error
    chat = Chat(Model(name="m", base_url=PRESETS["Ollama"]), Unwatched())
    assert (chat.context, chat.at_once) == (4096, 1)


@pytest.mark.parametrize(
    ("status", "body", "told"),
    [
        (400, [error("API key not valid. Please pass a valid API key.")], "Check the key"),
        (400, [error("User location is not supported.")], ": User location is not supported."),
        (
            400,
            error(
                "Provider returned error", metadata={"raw": '{"error": {"message": "Too hot."}}'}
            ),
            ": Too hot.",
        ),
        (404, error("No endpoints found matching your data policy."), "your data policy"),
        (403, error("Project p does not have access to model m"), "does not have access"),
    ],
)
def test_a_failure_names_its_cause(workspace, serve, status, body, told):
    serve("Provider").failure = status, body
    assert told in workspace.start(DRAFT).error


def test_a_schema_asks_for_every_key_in_the_order_of_its_prompt(workspace, model):
    workspace.start(DRAFT)
    for request in (*model.asked("copy"), *model.asked("review")):
        schema = request.body["response_format"]["json_schema"]["schema"]
        for shape in (schema, *(one for name, one in schema["$defs"].items() if name != "Scores")):
            places = [request.prompt.index(f'"{key}":') for key in shape["properties"]]
            assert places == sorted(places) and shape["required"] == list(shape["properties"])


def test_a_copy_editor_whose_edits_were_all_useless_says_so(workspace, model):
    model.on("copy", {"edits": [remark("rose", "Fine.", "rose")]})
    assert "none of the model's edits" in workspace.start(DRAFT).critique.notices[0]
