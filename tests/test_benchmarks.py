"""The benchmarks' baseline and measures are what they claim to be."""

import sys

import pytest

from benchmarks.fidelity import Harm, both, harm
from benchmarks.gleu import Correction, gleu
from benchmarks.reflection import Reflection
from core.settings import Model
from core.text.spans import Span

from .support import DRAFT, stet


def test_the_reflection_loop_keeps_one_growing_list(model):
    model.on("review", "Too flat.", "Too long.")
    model.on("other", "Here is the revised text:\n\nThe second draft.", "The third draft.")
    loop = Reflection(Model(name="scripted", base_url=model.url), DRAFT)
    drafts = [loop.revise(loop.critique()) for _ in range(2)]
    assert drafts == ["The second draft.", "The third draft."]
    last = model.requests[-1]
    roles = [message["role"] for message in last.body["messages"]]
    assert roles == ["system", "user", "assistant", "user"]
    assert all(text in last.prompt for text in (DRAFT, "Too flat.", drafts[0], "Too long."))
    assert not any("max_tokens" in request.body for request in model.requests)


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("We had 3 boats. All 7 oars were lost in the storm. Nobody came.", (0, 0, 0, 0)),
        ("We had 3 boats. The oars went. Nobody came.", (0, 0, 1, 1)),
        ("We had some boats. The 7 oars went. Nobody came. Sad.", (2, 1, 0, 1)),
    ],
)
def test_harm_is_counted_inside_and_outside_the_passage(new, expected):
    old = "We had 3 boats. The 7 oars were lost. Nobody came."
    passage = Span(old.index("The"), old.index(" Nobody"))
    assert harm(old, passage, new, warned=False) == Harm(*expected)


def test_both_sides_really_revise_the_paragraph(model):
    model.on("rewrite", "The oars went.")
    model.on("other", "We had boats. The oars went. Nobody came.")
    draft = "We had 3 boats. The 7 oars were lost. Nobody came."
    found = both(Model(name="scripted", base_url=model.url), draft, "Shorten.")
    assert found == (Harm(0, 0, 1, 0), Harm(1, 1, 1, 2), True)


def test_the_command_names_a_benchmark_that_it_does_not_know(tmp_path):
    done = stet("--data", tmp_path, "dif", command=[sys.executable, "-m", "benchmarks"])
    assert done.returncode and "no benchmark named dif" in done.stderr


def test_gleu_rewards_a_correction_and_counts_a_fault_left_in_against_it():
    source, right = "She go to the market every day .", "She goes to the market every day ."
    mended, left, other = (
        gleu([Correction(source, output, [right])])
        for output in (right, source, "She went to the market every day .")
    )
    assert mended == pytest.approx(100)
    assert other == pytest.approx(100 * (7 / 8 * 5 / 7 * 4 / 6 * 3 / 5) ** 0.25)
    assert left == pytest.approx(100 * (6 / 8 * 3 / 7 * 2 / 6 * 1 / 5) ** 0.25)
