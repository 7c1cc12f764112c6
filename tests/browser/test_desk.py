"""The review desk."""

import re

import pytest
from playwright.sync_api import expect

from ..scripted import remark, review
from ..support import DRAFT, decide, drafts, replace

NOTES = [
    remark("rose", "Weak verb.", "surged", category="style"),
    remark("Nobody in the town slept.", "Show it.", category="clarity", severity="major"),
    remark("gone", "Flat.", "swept away", category="style"),
]


@pytest.fixture
def session(workspace, model):
    model.on("review", review(notes=NOTES), review("Better.", score=8), review("Worse.", score=5))
    return workspace.start(DRAFT)


def test_the_last_text_typed_is_used(tab, session, workspace):
    tab.open("review", session).press("e")
    tab.field("New wording").fill("")
    tab.page.keyboard.type("jerked upward")
    tab.click("Revise")
    tab.sees("jerked upward", "dialog")
    tab.click("Save it and revise")
    tab.find(".sheet").wait_for()
    assert drafts(workspace, session.id)[1] == DRAFT.replace("rose", "jerked upward")


def test_a_half_edit_stays_with_its_own_session(tab, session, workspace):
    other = workspace.start("Quite another piece of writing.")
    tab.open("review", session).press("e")
    tab.field("Comment").fill("Half a thou")
    expect(tab.field("New wording")).to_have_count(0)
    tab.open("review", other).sees("Better.")
    expect(tab.find(".card, .desk textarea")).to_have_count(0)
    tab.open("review", session).page.reload()
    expect(tab.field("Comment")).to_have_value("Half a thou")


@pytest.mark.parametrize("reloaded", [False, True])
def test_what_is_done_while_the_server_is_down_arrives(tab, app, session, workspace, reloaded):
    tab.open("review", session).saved()
    app.kill()
    tab.press("are")
    tab.page.keyboard.type("Half ")
    tab.sees("Offline: kept in this browser")
    if reloaded:
        tab.page.goto("about:blank")
    app.start()
    if reloaded:
        tab.open("review", session)
    tab.saved()
    verdicts = workspace.review(session).verdicts.values()
    assert [given.verdict for given in verdicts] == ["accepted", "rejected"]
    expect(tab.field("Comment")).to_have_value(re.compile("Half "))


def test_keys_filters_bulk_and_undo(tab, session, workspace):
    tab.open("review", session).press("jjkr")
    expect(tab.find(".card.rejected")).to_contain_text("Show it.")
    tab.press("u")
    tab.sees("0 of 3 decided")
    tab.filter("category", "style")
    expect(tab.find(".card")).to_have_count(2)
    tab.accept_shown()
    expect(tab.find("article ins")).to_have_text(["surged", "swept away"])
    tab.filter("category", "")
    tab.accept_shown()
    tab.click("Approve")
    tab.sees("3 of 3 decided")
    tab.saved()
    assert len(workspace.review(session).verdicts) == 4


def test_a_click_on_accept_moves_on_to_the_next_note(tab, session):
    tab.open("review", session).find(".card.on").get_by_role("button", name="Accept").click()
    expect(tab.find(".card.on")).to_contain_text("Show it.")


def test_notes_follow_hand_edits_and_the_orphan_is_marked(tab, session, workspace):
    tab.open("review", session).press("aaa")
    tab.saved()
    edited = "It began with rain.\n\n" + DRAFT.replace(" Nobody in the town slept.", "")
    tab.put_cursor("The river", after=False)
    tab.type("It began with rain.\n")
    tab.select("Nobody in the town slept.")
    tab.key("Control+x")
    tab.saved()
    expect(tab.find(".card", has_text="Show it.")).to_contain_text("Its words were edited")
    expect(tab.find("mark.accepted.violet")).to_have_text(["surged", "swept away"])
    tab.key("Control+z")
    tab.saved()
    expect(tab.find(".card.accepted")).to_have_count(3)
    tab.key("Control+Shift+z")
    tab.revise()
    assert drafts(workspace, session.id)[1] == edited.replace("rose", "surged").replace(
        "gone", "swept away"
    )


def test_restoring_the_second_of_three_changes(tab, session, workspace):
    fixes = [replace("rose", "surged"), replace("Nobody", "Not a soul"), replace("gone", "lost")]
    decide(workspace, session, add=fixes)
    tab.open("changes", session).page.get_by_role("button", name="Restore").nth(1).click()
    expect(tab.find(".sheet ins")).to_have_text(["surged", "lost"])
    tab.click("Finish")
    tab.sees("✓ Finished.")
    assert drafts(workspace, session.id)[-1] == DRAFT.replace("rose", "surged").replace(
        "gone", "lost"
    )


def test_a_selection_is_quoted_exactly(tab, workspace):
    draft = "# 😀 Title\n\nA 👩‍👩‍👧 family **came home** late.\n\n"
    draft += "They slept 你好 well.\n\nשלום עולם טוב"
    session = workspace.start(draft)
    tab.open("review", session)
    for n, ends in enumerate([("family",), ("home", "They slept")]):
        tab.select(*ends)
        tab.click("Add note")
        tab.field("Comment").fill(f"Note {n}")
        tab.page.keyboard.press("Control+Enter")
    tab.select("你好")
    tab.click("Protect")
    tab.sees("Protected")
    tab.saved()
    assert tab.find(".cm-line").last.evaluate("p => getComputedStyle(p).direction") == "rtl"
    saved = workspace.review(session)
    assert [item.span.of(draft) for item in saved.added.values()] == [
        "family",
        "home** late.\n\nThey slept",
    ]
    assert [item.span.of(draft) for item in saved.protect.values()] == ["你好"]


def test_an_unplaced_note_is_placed_by_keyboard(tab, model, workspace):
    model.on("review", review(notes=[remark("the brige", "Which?", "the old bridge")]))
    session = workspace.start(DRAFT)
    tab.open("review", session).press("a")
    tab.sees("no place in the draft yet")
    tab.press("e")
    tab.field("About these words").fill("the bridge")
    tab.save_form()
    tab.revise()
    assert drafts(workspace, session.id)[1] == DRAFT.replace("bridge", "old bridge")


def test_markdown_reads_as_such_and_the_source_is_a_click_away(tab, workspace):
    draft = "## Head\n\nSome *soft* `code`.\n\n- one\n\n"
    draft += "| a | b |\n|---|---|\n| 1 | 2 |\n\n```\nx = 1\n```"
    tab.open("review", workspace.start(draft))
    wanted = {"[aria-level='3']": "Head", "em": "soft", ".item": re.compile(r"^•\s*one$")}
    wanted |= {".cell": ["a", "b", "1", "2"], "code": "code"}
    for part, text in (wanted | {".cm-line.code": ["```", "x = 1", "```"]}).items():
        expect(tab.find("article").locator(part)).to_have_text(text)
    tab.menu("More")
    tab.click("Show all markup")
    assert "\n".join(tab.find(".cm-line").all_text_contents()) == draft


def test_a_swap_shows_as_moves_and_the_word_change_is_visible(tab, workspace):
    one, two, three = "One is first of all.", "Two has a cat in it now.", "Three ends it here."
    session = workspace.start(f"{one}\n\n{two}\n\n{three}")
    tab.open("review", session).select("cat")
    tab.type("dog")
    tab.select(one)
    tab.key("Control+x")
    tab.put_cursor(three)
    tab.key("Control+v")
    tab.select(three)
    tab.key("Control+x", "Control+Home", "Control+v")
    tab.reads(f"{three}\n\n{two.replace('cat', 'dog')}\n\n{one}")
    tab.revise()
    expect(tab.find("del.moved")).to_have_text([one, three])
    expect(tab.find("ins:not(.moved)")).to_have_text(["dog"])
    tab.click("Clean")
    expect(tab.find(".sheet :is(ins, del)")).to_have_count(0)


@pytest.mark.parametrize("paragraphs", [1, 34])
def test_three_changed_words_are_the_only_ones_marked(tab, workspace, paragraphs):
    sentence = "The cat sat on the mat and saw bird {}."
    draft = "\n\n".join(
        " ".join(sentence.format(p * 100 + n) for n in range(30)) for p in range(paragraphs)
    )
    words = [draft.index("cat", at) for at in (0, len(draft) // 2, len(draft) - 50)]
    add = [{"start": at, "end": at + 3, "replacement": "dog"} for at in words]
    tab.open("changes", decide(workspace, workspace.start(draft), add=add))
    expect(tab.find(".sheet del")).to_have_text(["cat"] * 3)
    expect(tab.find(".sheet ins")).to_have_text(["dog"] * 3)
    expect(tab.find(".fold")).to_have_count(0 if paragraphs == 1 else 2)


def test_a_falling_score_is_shown_and_the_best_round_made_final(tab, session, workspace):
    second = decide(workspace, session, add=[replace("rose", "surged")])
    third = decide(workspace, second, add=[replace("gone", "lost", second.round.draft)])
    branch = decide(workspace, workspace.fork(session.id, 1), add=[replace("town", "village")])
    tab.open("changes", third, **{"from": f"{branch.id}:2"})
    expect(tab.find(".sheet del")).to_have_text(["rose", "village", "gone"])
    tab.open("timeline", third).sees("▼ down from 8.0")
    tab.sees("branched at round 1", ".tree")
    tab.click("Round 2")
    expect(tab.find(".round.open")).to_contain_text("best")
    tab.click("Make this draft final")
    tab.click("Make it final")
    tab.sees("✓ Finished.")
    assert drafts(workspace, session.id)[-1] == second.round.draft


def test_rename_and_delete(tab, session, workspace):
    tab.open("review", session).page.get_by_label("More").click()
    tab.click("Rename")
    tab.field("Title").fill("The flood")
    tab.page.keyboard.press("Enter")
    expect(tab.find(".title h1")).to_have_text("The flood")
    tab.page.get_by_label("More").click()
    tab.click("Delete…")
    tab.find("dialog").get_by_role("button", name="Delete").click()
    tab.sees("Revise with a model")
    assert workspace.list() == []


def test_an_unfinished_form_is_asked_about_and_a_rejection_holds(tab, session, workspace):
    tab.open("review", session).press("e")
    tab.field("New wording").fill("half ty")
    tab.find(".card.on .category").focus()
    tab.press("rj")
    tab.press("a")
    expect(tab.button("Revise")).to_have_text("Revise with 1 change")
    tab.click("Revise")
    tab.sees("half ty", "dialog")
    expect(tab.button("Save it and revise")).to_have_count(0)
    tab.click("Discard it and revise")
    tab.find(".sheet").wait_for()
    assert drafts(workspace, session.id)[1] == DRAFT.replace("gone", "swept away")


def test_escape_closes_a_form_and_what_was_typed_can_be_brought_back(tab, session):
    tab.open("review", session).press("e")
    tab.field("New wording").fill("leapt")
    tab.key("Escape")
    expect(tab.find(".desk textarea")).to_have_count(0)
    tab.click("Bring it back")
    expect(tab.field("New wording")).to_have_value("leapt")


def test_saving_a_rewording_moves_on_and_a_second_edit_keeps_it(tab, session):
    tab.open("review", session).press("e")
    tab.field("New wording").fill("leapt")
    tab.save_form()
    tab.press("r")
    expect(tab.find(".card.rejected")).to_contain_text("Show it.")
    tab.reads(DRAFT.replace("rose", "leapt"))
    tab.press("kkex")
    expect(tab.field("New wording")).to_have_value("leapt")
    tab.key("Backspace")
    tab.save_form()
    tab.saved()
    assert tab.text() == DRAFT.replace("rose", "leapt")


def test_on_a_phone_a_double_tap_is_one_verdict_and_the_last_prompts(new_tab, session):
    tab = new_tab(width=390, height=844, has_touch=True).open("review", session)
    tab.click("Go through them")
    expect(tab.find(".card.on")).to_contain_text("Weak verb.")
    words, card = (tab.find(part).bounding_box() for part in ("mark.on", ".card.on"))
    assert 0 < words["y"] < card["y"] - words["height"]
    box = tab.find(".card.on").get_by_role("button", name="Accept").bounding_box()
    tab.page.mouse.dblclick(box["x"] + 20, box["y"] + 15, delay=45)
    tab.saved()
    tab.sees("1 of 3 decided")
    tab.press("rr")
    expect(tab.find(".prompt")).to_contain_text("Revise with 1 change")


def test_the_page_starts_high_and_the_margin_says_what_matters(new_tab, model, workspace):
    advice = "This is where the reader needs to see the town awake. " * 4
    notes = [*NOTES[::2], remark("Nobody in the town slept.", advice, severity="major")]
    model.on("review", review(notes=notes))
    tab = new_tab(height=900).open("review", workspace.start(DRAFT))
    assert tab.find(".cm-line").first.bounding_box()["y"] <= 220
    expect(tab.find(".overall .actions button")).to_have_text(
        ["Approve", "Edit", "Override", "Reply"]
    )
    expect(tab.find(".desk .primary")).to_have_count(1)
    comment = tab.find(".card.major:not(.on) .comment")
    assert comment.evaluate("p => p.scrollWidth <= p.clientWidth && p.offsetHeight > 60")
    tab.sees("Stet", ".desk header")
    tab.press("?")
    tab.sees("Find and replace", "dialog")


def test_a_group_is_one_card_and_one_place_can_differ(tab, workspace):
    draft = "We recieve mail. They recieve news. You recieve nothing."
    tab.open("review", workspace.start(draft))
    expect(tab.find(".card")).to_have_count(1)
    tab.click("Next place")
    tab.find(".places").get_by_role("button", name="reject").click()
    tab.click("Accept all 2")
    tab.reads("We receive mail. They recieve news. You receive nothing.")


def test_finish_is_undone_in_the_same_session(tab, session, workspace):
    tab.open("review", session).press("a")
    tab.finish()
    tab.click("Undo finish")
    tab.find(".card", has_text="Flat.").click()
    tab.press("a")
    tab.finish()
    [entry] = workspace.list()
    final = DRAFT.replace("rose", "surged").replace("gone", "swept away")
    assert drafts(workspace, entry.id)[-1] == final


def test_the_timeline_leads_with_what_changed_and_who_decided(tab, session, workspace):
    tab.open("timeline", decide(workspace, session, add=[replace("rose", "surged")]))
    first = tab.find(".round").first
    expect(first.locator(".who")).to_have_text("Editor: 1 added")
    expect(first.locator(".glimpses :is(del, ins)")).to_have_text(["rose", "surged"])


@pytest.mark.parametrize(("scheme", "width"), [("light", 1440), ("dark", 1440), ("light", 390)])
def test_no_serious_accessibility_findings_and_no_sideways_scroll(
    new_tab, model, workspace, scheme, width
):
    model.on("review", review(notes=NOTES))
    first = workspace.start(DRAFT)
    session = decide(workspace, first, add=[replace("morning", "6 o'clock")])
    tab = new_tab(color_scheme=scheme, width=width)

    def check():
        assert tab.serious_findings() == []
        assert tab.find(".stMain").evaluate("main => main.scrollWidth <= main.clientWidth")

    tab.open("review", session).find("mark").first.click()
    tab.type("x")
    tab.key("Backspace", "Escape")
    tab.press("ar")
    tab.saved()
    check()
    tab.key("e", "Control+f")
    check()
    for screen, params in [("changes", {}), ("timeline", {"round": 1})]:
        tab.open(screen, session, **params)
        check()
    for screen in ("", "new", "settings"):
        tab.open(screen).find(".stMain :is(button, a)").first.wait_for()
        tab.find("[data-test-script-state=notRunning]").wait_for()
        check()
