"""What became of each paragraph between two drafts."""

import pytest

from core.text.forms import Form
from core.views.restructuring import outlines
from core.views.rows import rows

A, B = "The route was cut in May.", "Riders had not a word of warning."
C, LIST = "Ana now walks four miles to work.", "- Buses are old\n- Drivers are few"


def fates(before, after):
    old, new, form = "\n\n".join(before), "\n\n".join(after), Form("markdown")
    found = outlines(old, new, rows(old, new, form), form)
    return found and [" ".join(entry["fate"] for entry in side) for side in found]


@pytest.mark.parametrize("after", [A.replace("May", "June"), "Nothing runs there any more."])
def test_rewording_alone_gives_no_outlines(after):
    assert fates([A, B], [after, B]) is None


def test_a_moved_paragraph_is_marked_and_not_those_that_it_passed():
    assert fates([A, B, C], [C, A, B]) == ["same same moved", "moved same same"]


def test_a_cut_is_seen_beside_a_change_that_takes_its_full_stop():
    after = [A.replace("May", "June"), C]
    assert fates([A, B, C], after) == ["changed cut same", "changed same"]


def test_only_the_item_that_changed_is_marked():
    after = [LIST.replace("old", "worn"), A, B]
    assert fates([LIST, A], after) == ["changed same same", "changed same same added"]
