"""The dictionary, lessons, files and unattended runs, in the browser."""

from pathlib import Path

from playwright.sync_api import expect

from ..scripted import doubt, remark, review, searching
from ..support import DRAFT, decide, eventually, replace
from ..word.builders import essay, unpacked


def test_a_word_and_a_lesson_are_kept_and_then_removed(tab, model, workspace):
    model.on("review", review(notes=[remark("whilst", "Archaic.", "while", category="style")]))
    tab.open("review", workspace.start("The frendly dog waited whilst it rained."))
    expect(tab.button("Finish")).to_be_enabled()
    tab.find(".card", has_text="frendly").click()
    tab.click("Add to dictionary")
    tab.press("r")
    tab.click("Finish")
    tab.sees("Leave “whilst” as it is.")
    tab.click("Keep")
    expect(tab.find(".lesson")).to_have_count(0)
    assert workspace.house.dictionary() == {"frendly"}
    tab.open("settings").page.get_by_role("tab", name="Style sheets").click()
    for part, entry in [("Lessons", "Leave “whilst” as it is."), ("Dictionary", "frendly")]:
        tab.find("button", has_text=part).click()
        tab.find("[class*=st-key-line-]", has_text=entry).get_by_text("Remove").first.click()
        tab.sees(f"Removed: {entry}")
    assert not workspace.house.lessons("general") and not workspace.house.dictionary()
    tab.click("Undo")
    eventually(workspace.house.dictionary)


def test_a_word_file_is_fact_checked_and_leaves_with_tracked_changes(tab, model):
    cited = doubt("March", "Wrong month.", "April", cites=[("log.txt", "closed in April")])
    model.on("fact", searching("market closed"), {"notes": [cited]}, {"notes": []})
    tab.open("new").find("button", has_text="Upload a file").click()
    expect(tab.find("input[type=file]")).to_have_count(2)
    for n, (name, data) in enumerate(
        [("a.docx", essay()), ("log.txt", b"The market closed in April.")]
    ):
        tab.find("input[type=file]").nth(n).set_input_files(
            {"name": name, "mimeType": "a/b", "buffer": data}
        )
        tab.sees(name)
    tab.click("Start")
    tab.sees("Inserted “every”")
    expect(tab.button("Finish")).to_be_enabled()
    tab.filter("critic", "Fact checker")
    tab.find(".card", has_text="Wrong month.").click()
    tab.sees("closed in April", ".card.on")
    tab.find(".card.on").get_by_role("button", name="Accept").click()
    tab.revise()
    tab.find("summary", has_text="Export").click()
    with tab.page.expect_download() as download:
        tab.click("Word, with tracked changes")
    assert (
        b"Wrong month." in unpacked(Path(download.value.path()).read_bytes())["word/comments.xml"]
    )
    tab.go("Timeline")
    tab.click("Round 1")
    tab.sees("1 tool call")


def test_an_unattended_run_offers_its_best_round(tab, model, workspace):
    fixes = [[remark(word, "Fix.", f"{word} fast")] for word in ("rose", "slept", "gone")]
    model.on(
        "review", *(review(notes=notes, score=s) for notes, s in zip(fixes, (6, 7, 5), strict=True))
    )
    model.on("plan", {"steps": []})
    tab.open("review", workspace.start(DRAFT)).page.get_by_label("More").click()
    tab.click("Continue unattended")
    tab.page.get_by_label("Most revisions").fill("2")
    tab.click("Start")
    tab.sees("stopped because it used all its rounds")
    tab.sees("Making it final starts a branch")
    tab.click("Make draft 2 final")
    tab.reads(DRAFT.replace("rose", "rose fast"))


def test_a_book_has_its_chapters_chosen(tab, workspace):
    paragraph = "The road went on over the hill and down to the sea. " * 20
    book = "".join(f"# Part {n}\n\n" + f"{paragraph}\n\n" * 62 for n in (1, 2)) + "The end."
    session = workspace.start(book, chapters=[1])
    session = decide(workspace, session, add=[replace("The end.", "We could of stayed.", book)])
    tab.open("review", session).sees("outside the chosen chapters")
    tab.page.get_by_label("More").click()
    tab.click("Choose chapters")
    tab.page.get_by_role("checkbox", name="Part 2").check()
    tab.find("dialog").get_by_role("button", name="Choose").click()
    tab.click("Revise")
    tab.click("Critique again")
    tab.click("Review the next critique")
    tab.sees("0 of 1 decided")
    tab.press("j")
    expect(tab.find("mark.on")).to_have_text("could of")
    expect(tab.find("mark.on")).to_be_in_viewport()


def test_two_files_are_compared(tab, model):
    tab.open("new").find("button", has_text="Compare two files").click()
    expect(tab.find("input[type=file]")).to_have_count(2)
    for n, text in enumerate([DRAFT, DRAFT.replace("bridge", "mill")]):
        given = {"name": f"{n}.txt", "mimeType": "text/plain", "buffer": text.encode()}
        tab.find("input[type=file]").nth(n).set_input_files(given)
        tab.sees(f"{n}.txt", f".st-key-row-{('earlier', 'later')[n]}-0")
    tab.page.get_by_role("button", name="Compare", exact=True).click()
    expect(tab.find(".sheet ins")).to_have_text(["mill"])
    assert model.requests == []


def test_pasted_html_is_read_and_exported_as_html(tab):
    page = '<p id="teh">We could of <b>left</b> early.</p>'
    tab.open("new").field("Draft").fill(page)
    tab.page.get_by_role("combobox", name="Format").click()
    tab.page.get_by_role("option", name="HTML").click()
    tab.click("Start")
    tab.sees("0 of 1 decided")
    tab.press("a")
    tab.click("Finish")
    tab.sees("Finished.")
    saved = {}
    for name in ("HTML (.html)", "Report of every round"):
        tab.find("summary", has_text="Export").click()
        with tab.page.expect_download() as download:
            tab.click(name)
        saved[name] = download.value.path().read_text("utf-8")
    assert saved["HTML (.html)"] == page.replace("could of", "could have")
    assert "Critique and decision" in saved["Report of every round"]
