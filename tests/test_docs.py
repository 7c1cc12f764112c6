"""The manual's examples work, and its picture of the graph is the graph."""

import re

from core.editorial.rubrics import parse_rubric
from core.graph.build import build

from .support import ROOT


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)[1]


def test_the_python_example_runs(capsys):
    exec(example("cli.md", "python").replace("stet.core", "core"), {})
    assert capsys.readouterr().out == "We could have left early.\n"


def test_the_example_rubric_is_valid():
    assert list(parse_rubric(example("rubrics.md", "toml")).personas) == ["Treasurer"]


def test_the_drawn_graph_is_the_compiled_one():
    drawn = build().get_graph().draw_mermaid(with_styles=False)
    assert example("architecture.md", "mermaid").strip() == drawn.strip()
