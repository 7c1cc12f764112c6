"""Seeing the wording before approving it: Show me, questions, plans, cuts, and their context."""

import threading

import pytest
from playwright.sync_api import expect

from ..scripted import Reply, remark, review
from ..support import DRAFT, drafts

SLEPT = "Nobody in the town slept."
WORDINGS = ["Lamps burned in the town.", "The town lay awake.", "No one in the town could sleep."]
LONG = """Our town should keep its branch libraries open, because residents depend on them.

It is a well-known fact that the branches basically lend a very large number of books. \
The weather was mild that week. Residents also come to each branch to study and to keep warm.

Closing a branch would save $40,000 a year. As I said, residents depend on the branches. \
The council should keep the branch libraries open."""


@pytest.fixture
def session(workspace, model):
    model.on("review", review(notes=[remark(SLEPT, "Show it.")]), review("Better."))
    model.on("rewrite", *WORDINGS)
    return workspace.start(DRAFT)


def test_show_me_changes_nothing_until_accepted_and_revise_then_asks_no_model(
    tab, session, model, workspace
):
    tab.open("review", session).click("Show me")
    tab.sees("Lamps burned in the town", ".card .wording")
    expect(tab.find("article ins.proposed").first).to_be_visible()
    tab.sees("Drops a negation", ".card .wording")
    assert tab.text() == DRAFT
    assert tab.serious_findings() == []
    tab.press("a")
    tab.reads(DRAFT.replace(SLEPT, WORDINGS[0]))
    expect(tab.find("article .proposed")).to_have_count(0)
    tab.revise()
    tab.sees("Show it.", ".why")
    assert drafts(workspace, session.id)[1] == DRAFT.replace(SLEPT, WORDINGS[0])
    assert len(model.asked("rewrite")) == 1
    tab.open("timeline", session, round=1).sees("1 request for wording")


def test_one_of_three_wordings_is_chosen_swapped_and_undone(tab, session):
    tab.open("review", session).press("w")
    choices = tab.page.get_by_role("radio")
    expect(choices).to_have_count(3)
    choices.nth(1).check()
    tab.press("a")
    tab.reads(DRAFT.replace(SLEPT, WORDINGS[1]))
    choices.nth(2).check()
    tab.click("Use this wording")
    tab.reads(DRAFT.replace(SLEPT, WORDINGS[2]))
    tab.press("uu")
    tab.reads(DRAFT)


def test_a_wording_goes_stale_is_asked_for_again_and_is_reworded(tab, session):
    tab.open("review", session).press("s")
    tab.sees("Lamps burned in the town", ".card .wording")
    tab.select("slept")
    tab.type("dozed")
    tab.click("Show me again")
    tab.sees("The town lay awake", ".card .wording")
    tab.press("e")
    expect(tab.field("New wording")).to_have_value("The town lay awake")
    tab.field("New wording").fill("The town lay wide awake")
    tab.save_form()
    tab.reads(DRAFT.replace(SLEPT, "The town lay wide awake."))


def test_an_answer_streams_is_cancelled_and_lands_in_the_thread(tab, session, model):
    model.on("answer", Reply("It only", hold=threading.Event()), "It tells, and does not show.")
    tab.open("review", session).click("Why?")
    tab.sees("It only", ".card .stream")
    tab.click("Cancel")
    tab.find(".card").get_by_role("button", name="Ask…").click()
    tab.type("What is wrong with it?")
    tab.save_form()
    tab.page.reload()
    tab.sees("It tells, and does not show.", ".card .replies")
    tab.sees("What is wrong with it?", ".card .replies")
    tab.find(".card").get_by_role("button", name="Reject").click()
    tab.finish()
    expect(tab.find(".threads")).to_have_count(0)


def test_selected_words_take_wordings_and_questions(tab, model, workspace):
    model.on("rewrite", *WORDINGS)
    model.on("answer", "Yes, it is.")
    tab.open("review", workspace.start(DRAFT)).select("the bridge")
    tab.find(".popover").get_by_role("button", name="Ask…").click()
    tab.type("Is this clear?")
    tab.save_form()
    tab.sees("Yes, it is.", ".card .replies")
    tab.select(SLEPT)
    tab.find(".popover").get_by_role("button", name="Other wordings").click()
    expect(tab.page.get_by_role("radio")).to_have_count(3)
    expect(tab.button("Revise")).to_have_text("Revise")
    tab.click("Use this wording")
    tab.reads(DRAFT.replace(SLEPT, WORDINGS[0]))


def test_a_wider_scope_is_shown_and_rewritten(tab, session, model, workspace):
    model.on("rewrite", "The town watched the river rise all night.")
    tab.open("review", session).page.get_by_label("May change").select_option("paragraphs")
    expect(tab.find("article .reach").first).to_contain_text("The river rose")
    tab.sees("0 of 1 decided")
    tab.find(".card").get_by_role("button", name="Accept").click()
    tab.revise()
    wanted = "The town watched the river rise all night.\n\nBy morning the bridge was gone."
    assert drafts(workspace, session.id)[1] == wanted


def test_an_approved_critique_is_a_plan_first_and_only_accepted_steps_are_made(
    tab, model, workspace
):
    steps = [
        {"action": "delete", "paragraph": 2, "why": "It wanders."},
        {"action": "move", "paragraph": 3, "after": 0, "why": "It is the news."},
    ]
    model.on("plan", {"steps": steps})
    first, second, third = LONG.split("\n\n")
    session = workspace.start(LONG)
    tab.open("review", session).click("Approve")
    tab.click("Revise")
    tab.find("dialog").get_by_role("button", name="Show the plan").click()
    tab.sees("The plan has 2 steps")
    tab.click("Go through the steps")
    expect(tab.find(".card.on")).to_contain_text("It wanders.")
    assert tab.text() == LONG
    tab.press("r")
    tab.find(".card", has_text="It is the news.").click()
    expect(tab.find("article ins.proposed.moved")).to_contain_text("Closing a branch")
    assert tab.serious_findings() == []
    tab.press("a")
    tab.revise()
    assert drafts(workspace, session.id)[1] == "\n\n".join([third, first, second])
    assert len(model.asked("plan")) == 1


@pytest.fixture
def no_model(model, monkeypatch):
    """Name it before any fixture that starts the app."""
    monkeypatch.setenv("STET_MODEL", "none")


@pytest.mark.parametrize(("scheme", "width"), [("dark", 1440), ("light", 390)])
def test_ticking_cuts_moves_the_count_until_it_fits(no_model, new_tab, workspace, scheme, width):
    session = workspace.start(LONG)
    tab = new_tab(color_scheme=scheme, width=width).open("review", session)
    tab.menu("More")
    tab.click("Word target and cuts")
    tab.page.get_by_label("Word target").fill("50")
    tab.click("Find cuts")
    expect(tab.find(".title p")).to_contain_text("71 / 50 words")
    tab.sees("what rules can find", ".panel")
    cut = tab.find(".cuts li").first
    saves = int(cut.locator(".reason-line b").text_content().strip("− words"))
    cut.get_by_role("checkbox").check()
    expect(tab.find(".title p")).to_contain_text(f"{71 - saves} / 50 words")
    cut.get_by_role("checkbox").uncheck()
    tab.reads(LONG)
    tab.click("Tick the")
    tab.sees("✓ It fits")
    assert tab.serious_findings() == []
    shown = tab.text()
    tab.finish()
    assert drafts(workspace, session.id)[-1] == shown
    assert 0 < len(shown.split()) <= 50


def test_the_brief_is_amended_and_a_source_added_and_read_and_the_model_is_told(
    tab, session, model
):
    tab.open("review", session).menu("More")
    tab.click("Brief and sources")
    tab.click("Write the brief")
    tab.find("dialog textarea").fill("For the parish newsletter.")
    tab.click("Save")
    tab.sees("For the parish newsletter.", ".panel")
    tab.click("Add a source")
    log = b"Nobody in the town slept until the sirens stopped.\n\nThe mill stood."
    file = {"name": "log.txt", "mimeType": "text/plain", "buffer": log}
    tab.find("dialog input[type=file]").set_input_files(file)
    tab.click("Add it")
    tab.click("log.txt")
    tab.page.get_by_label("Find in this source").fill("MILL")
    expect(tab.find(".reader p")).to_have_text(["The mill stood."])
    assert tab.serious_findings() == []
    tab.click("Back to the notes")
    tab.click("Show me")
    tab.sees("Lamps burned in the town", ".card .wording")
    [asked] = model.asked("rewrite")
    assert "parish newsletter" in asked.prompt and "the sirens stopped" in asked.prompt
