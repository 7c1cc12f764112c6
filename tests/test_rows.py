"""Paragraphs stand level with their counterparts."""

import pytest
from hypothesis import given

from core.text.forms import PROSE
from core.views.rows import rows

from .strategies import texts


def sides(old, new):
    return [
        tuple(
            "".join(op.text for op in row.ops if op.kind != other) for other in ("insert", "delete")
        )
        for row in rows(old, new, PROSE)
    ]


@given(texts, texts)
def test_the_rows_hold_every_word_of_both_drafts(old, new):
    for n, text in enumerate((old, new)):
        assert "".join("".join(row[n] for row in sides(old, new)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        (
            "One.\n\nTwo.",
            "One.\n\nNew!\n\nTwo.",
            [("One.", "One."), ("", "New!"), ("Two.", "Two.")],
        ),
        ("One.", "One.\n\nNew!", [("One.", "One."), ("", "New!")]),
        ("Gone!\n\nOne.", "One.", [("Gone!", ""), ("One.", "One.")]),
        ("One. Two.", "One.\n\nTwo.", [("One. Two.", "One.\n\nTwo.")]),
        (
            "a b\n\nc d\n\nEnd.",
            "w x\n\ny z\n\nEnd.",
            [("a b", "w x"), ("c d", "y z"), ("End.", "End.")],
        ),
    ],
)
def test_added_cut_split_and_rewritten_paragraphs_are_aligned(old, new, wanted):
    assert sides(old, new) == wanted
