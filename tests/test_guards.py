import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.facts import alters_facts, unwarned
from core.editorial.guards import warnings
from core.text.splice import Edit


def change(draft, old, new):
    start = draft.index(old)
    return Edit(start, start + len(old), new)


@pytest.mark.parametrize(
    ("draft", "old", "new", "warning"),
    [
        ("It costs $4,500 a year.", "500", "050", "Alters a number: $4,500 → $4,050"),
        ("We hired twelve people.", "twelve ", "", "Drops a number: twelve"),
        ("Sales rose.", "rose", "rose 9%", "Adds a number: 9%"),
        ("It fell from 9 to 4.", "9 to 4", "4 to 9", "Swaps a number with another"),
        ("See https://example.org/a now.", "/a", "/b", "Alters a link or code"),
        ("Run `make test` first.", "test", "check", "Alters a link or code"),
        ("She said “we will win” twice.", "will", "may", "Alters a quotation"),
        ("She said 'we will win' twice.", "will", "may", "Alters a quotation"),
        ('She said " we will win " twice.', "will", "may", "Alters a quotation"),
        ('She said"we will win" twice.', "will", "may", "Alters a quotation"),
        ("> We will win.", "will", "may", "Alters a quotation"),
        ("We met Priya there.", "Priya", "Pica", "Alters a name: Priya → Pica"),
        ("Priya met us there.", "Priya", "She", "Drops a name: Priya"),
        ("Ask Dr. Rose about it.", "Dr. Rose", "Dr. Reed", "Alters a name: Rose → Reed"),
        ("It is not safe.", "not ", "", "Drops a negation"),
        ("It is safe.", "is", "isn't", "Adds a negation"),
    ],
)
def test_a_change_of_fact_is_warned_of(draft, old, new, warning):
    assert any(given.startswith(warning) for given in warnings(draft, change(draft, old, new)))


@pytest.mark.parametrize(
    ("draft", "old", "new"),
    [
        ("The 3 reports is late.", "is", "are"),
        ("Sceptics say otherwise.", "Sceptics", "Critics"),
        ("Skeptics say otherwise.", "Skeptics", "Critics"),
        ("We flew to london.", "london", "London"),
        ("It dont matter.", "dont", "doesn't"),
        ("She said “we will win” and leaved.", "leaved", "left"),
        ('A 5" nail hold it.', "hold", "holds"),
        ("The boys' coats is wet, and it's cold.", "is", "are"),
        ('He said "no.\n\nThey was glad.', "was", "were"),
    ],
)
def test_a_plain_correction_has_no_warning(draft, old, new):
    assert warnings(draft, change(draft, old, new)) == ()


def test_a_translation_is_warned_of():
    draft = "The committee will meet again next week to discuss the budget."
    french = "Le comité se réunira de nouveau la semaine prochaine pour discuter du budget."
    assert "Switches language: en → fr" in warnings(draft, Edit(0, len(draft), french))


PIECES = ["plain", "words", "12", "3.5%", '"so it goes"', "“quite so”", "https://example.org/a"]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8), st.data())
def test_the_guards_catch_whatever_the_benchmark_calls_a_changed_fact(pieces, data):
    draft = " ".join(pieces)
    old = data.draw(st.sampled_from(draft.split())).strip('"“”')
    edit = change(draft, old, data.draw(st.sampled_from(["other", "7", "www.example.com"])))
    assert not unwarned(draft, edit, warnings(draft, edit))


def test_the_benchmark_notices_a_missing_warning():
    draft = "It took 12 days."
    assert unwarned(draft, change(draft, "12", "21"), ["Drops a negation"])
    assert not alters_facts(draft, change(draft, "took", "takes"))


def test_a_title_that_stays_is_not_dropped_with_its_common_words():
    draft = "So, The Little Prince matters. The tale of the prince is the best."
    assert warnings(draft, Edit(0, len(draft), "The Little Prince matters. It is best.")) == ()
