"""The manual's examples work, and its picture of the graph is the graph."""

import re
import sys
from contextlib import closing
from types import SimpleNamespace

from core.critics import panel, reading
from core.documents.reading import File
from core.editorial.rubrics import parse_rubric
from core.graph.build import build
from core.text import forms
from core.text.formats import builder

from . import providers
from .scripted import review
from .support import DRAFT, ROOT, decide


def example(page, language, after=""):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.search(f"{after}.*?```{language}\n(.*?)```", text, re.S)[1]


def recipe(heading, beside):
    """Run a recipe's code with the imports of a module that it would stand beside."""
    names = vars(beside) | {"Iterator": builder.Iterator}
    exec(example("architecture.md", "python", f"### {heading}"), names)
    return SimpleNamespace(**names)


def test_the_python_example_runs(capsys):
    exec(example("cli.md", "python").replace("stet.core", "core"), {})
    assert capsys.readouterr().out == "We could have left early.\n"


def test_the_example_rubric_is_valid():
    assert list(parse_rubric(example("rubrics.md", "toml")).personas) == ["Treasurer"]


def test_the_drawn_graph_is_the_compiled_one():
    drawn = build().get_graph().draw_mermaid(with_styles=False)
    assert example("architecture.md", "mermaid").strip() == drawn.strip()


def test_the_recipe_for_a_critic_works(workspace, monkeypatch):
    calm = recipe("Add a critic", reading).calm
    monkeypatch.setattr(panel, "WHOLE_CRITICS", (*panel.WHOLE_CRITICS, calm))
    session = workspace.start("Type `sudo !!` and it works!!!")
    [note] = [note for note in session.critique.notes if note.author == "Calm"]
    assert (
        decide(workspace, session, accept=[note.id]).round.draft == "Type `sudo !!` and it works!"
    )


def test_the_recipe_for_a_format_works(workspace, monkeypatch):
    monkeypatch.setitem(forms.FORMATS, "subtitles", forms.Format("Subtitles", (".srt",)))
    reader = recipe("Add a file format", builder)
    monkeypatch.setitem(sys.modules, "core.text.formats.subtitles", reader)
    cues = b"1\r\n00:00:01,000 --> 00:00:03,000\r\nWe could of left early.\r\n"
    session = workspace.start(File("film.srt", cues))
    decide(workspace, session, "finish", accept=[note.id for note in session.critique.notes])
    assert workspace.form(session).title == "Subtitles"
    assert workspace.export(session.id, ".srt") == cues.replace(b"could of", b"could have")


def test_the_recipe_for_a_provider_works(workspace, model, monkeypatch):
    model.on("review", review("Sound."))
    with closing(recipe("Add a provider", providers).Frugal(model)) as provider:
        monkeypatch.setenv("STET_BASE_URL", provider.url)
        assert workspace.start(DRAFT).critique.summary == "Sound."
    assert {"response_format" in body for body in provider.bodies} == {True, False}


def test_every_link_between_pages_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        prose = re.sub("`.*?`", "", page.read_text("utf-8"))
        for file, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", prose):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
                slugs = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
                assert anchor in slugs, f"{page.name}: {file}#{anchor}"
