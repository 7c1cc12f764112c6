"""Writing in the page."""

import json
import threading

import pytest
from playwright.sync_api import expect

from core.documents.reading import File

from ..scripted import Reply, remark, review
from ..support import DRAFT, drafts
from ..word.builders import essay

COUNCIL = "The council will recieve the report on Monday."
PASTE = """(content, given) => {
  const clipboardData = new DataTransfer();
  for (const [type, data] of Object.entries(given)) clipboardData.setData(type, data);
  content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def final(tab, workspace, session):
    tab.finish()
    return drafts(workspace, session.id)[-1]


def test_typing_around_an_accepted_fix_keeps_it(tab, workspace):
    session = workspace.start(COUNCIL)
    tab.open("review", session).press("a")
    expect(tab.find("article :is(del, ins)")).to_have_text(["recieve", "receive"])
    tab.saved()
    tab.select("The council will")
    tab.type("Our mayor should")
    tab.select("the report on Monday")
    tab.type("a summary")
    tab.saved()
    expect(tab.find(".card")).to_have_class("card blue accepted on")
    tab.sees("2 edits")
    expect(tab.find(".title p")).to_contain_text("6 words")
    assert final(tab, workspace, session) == "Our mayor should receive a summary."
    expect(tab.find(".title p")).to_contain_text("6 words")


def test_an_accepted_comma_stands_in_the_page_so_it_is_not_typed_again(tab, model, workspace):
    model.on("review", review(notes=[remark("Sadly", "Add a comma.", "Sadly,")]))
    session = workspace.start("Sadly we left.")
    tab.open("review", session).press("a")
    tab.reads("Sadly, we left.")
    assert final(tab, workspace, session) == "Sadly, we left."


def test_one_undo_takes_back_typing_and_verdicts_in_order(tab, workspace):
    tab.open("review", workspace.start(COUNCIL)).put_cursor("Monday")
    tab.type(" week")
    tab.key("Escape", "a")
    fixed = COUNCIL.replace("recieve", "receive")
    tab.reads(fixed.replace("Monday", "Monday week"))
    tab.put_cursor("The council", after=False)
    tab.type("Yes. ")
    texts = [COUNCIL, *(text.replace("Monday", "Monday week") for text in (COUNCIL, fixed))]
    for text in reversed(texts):
        tab.key("Control+z")
        tab.reads(text)
    tab.sees("0 of 1 decided")
    for text in [*texts[1:], f"Yes. {texts[-1]}"]:
        tab.key("Control+Shift+z")
        tab.reads(text)


def test_letters_are_verdicts_only_on_a_card_and_revise_has_a_key(tab, workspace):
    session = workspace.start(COUNCIL)
    tab.open("review", session).find(".title h1").click()
    tab.press("ar")
    tab.put_cursor("Monday")
    tab.type(" near June")
    tab.saved()
    assert workspace.review(session).verdicts == {}
    tab.key("Escape", "a", "Control+Shift+Enter")
    tab.find(".sheet").wait_for()
    wanted = "The council will receive the report on Monday near June."
    assert drafts(workspace, session.id)[1] == wanted


def test_a_moved_paragraph_takes_its_notes_along(tab, workspace):
    session = workspace.start(f"{COUNCIL}\n\nNobody will read it.\n\nThat is the end.")
    tab.open("review", session).select("The council", "Monday.")
    tab.key("Control+x", "Delete", "Delete", "Control+End", "Enter", "Control+v")
    expect(tab.find(".cm-line").last.locator("mark")).to_have_text("recieve")
    tab.menu("edit")
    tab.sees("Moved here by you")
    tab.find(".card").click(position={"x": 5, "y": 5}, force=True)
    tab.find(".card").focus()
    tab.press("a")
    moved = f"Nobody will read it.\n\nThat is the end.\n\n{COUNCIL.replace('recieve', 'receive')}"
    assert final(tab, workspace, session) == moved


def test_cutting_a_word_leaves_one_space(tab, workspace):
    tab.open("review", workspace.start("A very big grey cat.")).select("big")
    tab.key("Control+x")
    tab.reads("A very grey cat.")
    tab.put_cursor("grey")
    tab.key("Control+v")
    tab.reads("A very grey big cat.")


def test_the_buttons_over_a_selection_go_with_the_key_that_replaces_it(tab, workspace):
    tab.open("review", workspace.start("It was very cold.")).select("very")
    tab.find(".popover").wait_for()
    tab.key("Backspace")
    assert tab.find(".popover").count() == 0


def test_typed_words_are_checked_and_take_a_note_or_protection(tab, model, workspace):
    model.on("rewrite", "It was calm.")
    session = workspace.start("The night was long.")
    tab.open("review", session).put_cursor("long.")
    tab.type(" We did not recieve word. It was so very calm.")
    expect(tab.find(".card")).to_contain_text("Spelling")
    tab.saved()
    tab.select("so very calm")
    tab.click("Add note")
    tab.type("Tighten.")
    tab.save_form()
    tab.select("We did not")
    tab.click("Protect")
    expect(tab.find("mark.protected")).to_have_text("We did not")
    tab.revise()
    wanted = "The night was long. We did not recieve word. It was calm."
    assert drafts(workspace, session.id)[1] == wanted


def test_protecting_the_words_of_an_accepted_fix_withdraws_it(tab, workspace):
    session = workspace.start(COUNCIL)
    tab.open("review", session).press("a")
    tab.saved()
    tab.select("will", "the report")
    tab.click("Protect")
    tab.sees("Withdrawn", ".margin")
    expect(tab.button("Revise")).to_have_text("Revise")
    assert final(tab, workspace, session) == COUNCIL


def test_typing_goes_on_while_critics_read_and_while_the_model_revises(tab, model, workspace):
    reading, revising = threading.Event(), threading.Event()
    critique = json.dumps(review(notes=[remark("Nobody in the town slept.", "Show it.")]))
    model.on("review", Reply(critique, hold=reading), review())
    model.on("rewrite", Reply("Lamps burned all over town.", hold=revising))
    tab.open("new").field("Draft").fill(DRAFT)
    tab.click("Start")
    tab.sees("Stop and review now")
    tab.put_cursor("The river", after=False)
    tab.type("Rain. ")
    reading.set()
    expect(tab.find("mark")).to_have_text("Nobody in the town slept.")
    tab.key("Escape", "a")
    tab.click("Revise")
    tab.sees("Being revised")
    tab.put_cursor("gone.")
    tab.type(" So was")
    revising.set()
    tab.sees("Draft 2 is in the page.")
    tab.type(" the mill.")
    revised = DRAFT.replace("Nobody in the town slept.", "Lamps burned all over town.")
    assert final(tab, workspace, workspace.list()[0]) == f"Rain. {revised} So was the mill."


@pytest.mark.parametrize("place", ["form", "page"])
def test_a_lost_connection_takes_no_keys(tab, app, workspace, place):
    session = workspace.start(COUNCIL)
    tab.open("review", session).saved()
    tab.page.evaluate("""new MutationObserver(() => {
      window.warned ||= Boolean(document.querySelector('[data-testid=stDialog]'));
    }).observe(document.body, { childList: true })""")
    tab.press("n") if place == "form" else tab.put_cursor("Monday.")
    app.kill()
    typed, after = "", 0
    while after < 5:
        tab.page.keyboard.type(" are nu", delay=40)
        typed, after = f"{typed} are nu", after + bool(tab.page.evaluate("window.warned"))
    expect(tab.find("[data-testid=stDialog]")).to_have_count(0)
    app.start()
    tab.saved()
    assert workspace.review(session).verdicts == {}
    if place == "form":
        expect(tab.field("Comment")).to_have_value(typed)
    else:
        tab.open("review", session).reads(COUNCIL + typed)


def test_what_was_typed_just_before_leaving_is_in_the_final_draft(tab, workspace):
    session = workspace.start("One.")
    tab.open("review", session).put_cursor("One.")
    tab.type(" Two.")
    tab.revise()
    tab.click("Review the next critique")
    tab.find(".cm-content").wait_for()
    tab.put_cursor("Two.")
    tab.type(" Three.")
    tab.go("Changes")
    tab.find(".sheet").wait_for()
    assert final(tab, workspace, session) == "One. Two. Three."


def test_signs_show_only_at_the_cursor(tab, workspace):
    draft = "# Title\n\nA **bold** step, [a link](https://a.test) and a note.[^1]\n\n[^1]: Small."
    tab.open("review", workspace.start(draft))
    line = tab.find(".cm-line", has_text="step")
    expect(line).to_have_text("A bold step, a link and a note.1")
    tab.put_cursor("bo")
    expect(line).to_have_text("A **bold** step, a link and a note.1")
    tab.key("End")
    tab.type(" So *new* too.")
    expect(line.locator("em")).to_have_text("new")
    expect(line).to_have_text("A bold step, a link and a note.1 So new too.")


def test_a_word_file_never_shows_markdown(tab, workspace):
    session = workspace.start(File("a.docx", essay()))
    tab.open("review", session).put_cursor("very early")
    tab.key("ArrowRight", "ArrowRight", "Backspace", "Backspace")
    tab.put_cursor("The harbour", after=False)
    tab.saved()
    tab.sees("very earl", "em")
    assert not set("#*|[]^") & set(tab.find(".cm-content").text_content())
    tab.revise()
    for fold in tab.find(".fold > button").all():
        fold.click()
    assert not set("#*|[]^") & set(tab.find(".sheet").text_content())


def test_hard_wraps_flow_and_are_kept(tab, workspace):
    wrapped = "It was on a dreary night of November that I beheld the end of\r\nall my toil."
    session = workspace.start(f"{wrapped}\r\n\r\nIt rained.\r\n")
    tab.open("review", session)
    expect(tab.find(".cm-line").first).to_have_text(wrapped.replace("\r\n", " "))
    tab.put_cursor("It rain")
    tab.key("End")
    tab.type(" Hard.\nThe end.")
    wanted = f"{wrapped}\r\n\r\nIt rained. Hard.\r\n\r\nThe end.\r\n".replace("\r", "")
    assert final(tab, workspace, session) == wanted


def test_find_replace_outline_and_print_reach_what_is_not_drawn(tab, workspace):
    filler = "The road went on over the hill and down to the sea.\n\n" * 300
    draft = f"# Start\n\n{filler}## The *last* part\n\nA zebra met a zebra."
    tab.open("review", workspace.start(draft))
    expect(tab.find(".cm-line", has_text="zebra")).to_have_count(0)
    tab.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    tab.page.emulate_media(media="print")
    expect(tab.find("#printed > p")).to_have_count(301)
    expect(tab.find("#printed h2")).to_have_text("The last part")
    expect(tab.find(".desk")).to_be_hidden()
    tab.page.emulate_media(media="screen")
    tab.key("Control+f")
    tab.type("zebra")
    tab.key("Enter")
    expect(tab.find(".cm-searchMatch-selected")).to_be_in_viewport()
    tab.field("Replace with").press_sequentially("horse")
    tab.click("Replace all")
    tab.reads(draft.replace("zebra", "horse"))
    for heading in ("Start", "The last part"):
        tab.find(".contents").get_by_role("button", name=heading).click()
        expect(tab.find(".cm-line", has_text=heading)).to_be_in_viewport()


def test_a_paste_from_word_is_clean(tab, workspace):
    tab.open("review", workspace.start("Start.")).put_cursor("Start.")
    tab.key("Enter")
    given = {
        "text/html": '<p class=MsoNormal style="color:red">Pack these.</p><p>Rope</p>',
        "text/plain": "Pack these.\r\n·\tRope\r\n·\tIce\r\n",
    }
    tab.find(".cm-content").evaluate(PASTE, given)
    tab.reads("Start.\n\nPack these.\n\n- Rope\n- Ice")


def test_an_input_method_and_right_to_left_text(tab, workspace):
    session = workspace.start("今日は晴れ。\n\nשלום עולם")
    tab.open("review", session).put_cursor("今日は")
    keyboard = tab.page.context.new_cdp_session(tab.page)
    for text in ("と", "とて", "とても"):
        place = {"selectionStart": len(text), "selectionEnd": len(text)}
        keyboard.send("Input.imeSetComposition", {"text": text, **place})
        tab.page.wait_for_timeout(700)  # so that the server answers in the midst of it
    keyboard.send("Input.insertText", {"text": "迚も"})
    tab.key("Control+End")
    tab.type(" טוב")
    assert tab.find(".cm-line").last.evaluate("p => getComputedStyle(p).direction") == "rtl"
    assert final(tab, workspace, session) == "今日は迚も晴れ。\n\nשלום עולם טוב"
