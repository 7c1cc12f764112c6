"""The outline: moving paragraphs, and what Changes shows of it."""

import pytest
from playwright.sync_api import expect

from ..support import decide, drafts, replace

TITLE, FIRST = "# The *late* bus", "The route was cut in May."
SECOND, LEAD = "Riders did not recieve a word of warning.", "Ana now walks four miles to work."
PIECE = "\n\n".join([TITLE, FIRST, SECOND, LEAD])


def rows(tab, within=".panel"):
    return tab.find(f"{within} .outline li")


def test_keys_move_a_paragraph_with_its_note_and_one_undo_takes_a_move_back(tab, workspace):
    session = workspace.start(PIECE)
    tab.open("review", session).press("o")
    expect(rows(tab).locator(".opening")).to_have_text(["The late bus", FIRST, SECOND, LEAD])
    expect(rows(tab).locator(".count")).to_have_text(["3", "6", "8", "7"])
    tab.key("ArrowDown", "ArrowDown", "Alt+ArrowDown", "Alt+ArrowUp", "Alt+ArrowUp", "Alt+ArrowUp")
    tab.reads("\n\n".join([SECOND, TITLE, FIRST, LEAD]))
    tab.key("Control+z")
    moved = "\n\n".join([TITLE, SECOND, FIRST, LEAD])
    tab.reads(moved)
    tab.saved()
    tab.click("Back to the notes")
    expect(tab.button("Revise")).to_have_text("Revise with 1 change")
    tab.press("a")
    tab.revise()
    assert drafts(workspace, session.id)[1] == moved.replace("recieve", "receive")


@pytest.mark.parametrize("width", [1440, 390])
def test_a_dragged_paragraph_is_a_move_and_changes_opens_with_both_outlines(
    new_tab, workspace, width
):
    session = workspace.start(PIECE)
    tab = new_tab(width=width).open("review", session)
    tab.click("Outline")
    rows(tab).last.locator(".grip").drag_to(rows(tab).nth(1), target_position={"x": 50, "y": 3})
    tab.reads("\n\n".join([TITLE, LEAD, FIRST, SECOND]))
    assert tab.serious_findings() == []
    tab.revise()
    before, after = (f"[aria-label='Outline {side}']" for side in ("before", "after"))
    expect(rows(tab, before).locator(".opening")).to_have_text(
        ["The late bus", FIRST, SECOND, LEAD]
    )
    expect(rows(tab, after).locator(".opening")).to_have_text(["The late bus", LEAD, FIRST, SECOND])
    expect(tab.find("[data-fate=moved] .opening")).to_have_text([LEAD, LEAD])
    expect(tab.find(".reason p").first).to_have_text("Moved by hand")
    assert tab.serious_findings() == []


def test_outlines_are_shown_for_a_cut_paragraph_and_not_for_a_changed_word(tab, workspace):
    second = decide(workspace, workspace.start(PIECE), add=[replace("May", "June", PIECE)])
    tab.open("changes", second).sees("June", ".sheet")
    expect(tab.find(".outlines")).to_have_count(0)
    decide(workspace, second, add=[replace(f"{SECOND}\n\n", "", second.round.draft)])
    tab.open("changes", second, **{"from": 1})
    expect(rows(tab, ".outlines").locator("b")).to_have_text(["Changed", "Cut", "Changed"])
