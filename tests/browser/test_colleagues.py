"""A Word file with other people in it goes through the desk, out to its author, and back."""

from playwright.sync_api import expect

from core.documents.reading import File
from core.documents.word import read

from ..scripted import remark, review
from ..test_colleagues import DAY, LOVELY, REPORT, SOURCE, talk
from ..word.checks import assert_sound, select
from ..word.office import edited
from ..word.redlined import ANN, BOB, MOVED

CY = "Cy Author"


def open_card(tab, words):
    """It may have slid out of the top of a crowded margin."""
    card = tab.find(".card", has_text=words)
    card.locator(".category").dispatch_event("click")
    return card


def press(tab, words, button):
    open_card(tab, words).get_by_role("button", name=button, exact=True).click()
    tab.saved()


def downloaded(tab):
    tab.menu("Export")
    with tab.page.expect_download() as download:
        tab.click("Word, with tracked changes")
    assert_sound(data := download.value.path().read_bytes())
    return data


def finish(tab, undecided):
    tab.click("Finish")
    tab.sees(f"{undecided} changes by colleagues are undecided")
    tab.click("Finish anyway")
    tab.sees("✓ Finished.")


def marked(data, author):
    """What they put in and what they took out. LibreOffice may save a move as just that."""
    return tuple(
        "".join(select(data, f"({kinds})[@w:author='{author}']//w:r/*/text()"))
        for kinds in ("//w:ins | //w:moveTo", "//w:del | //w:moveFrom")
    )


def test_nobodys_work_is_lost(tab, workspace, model, tmp_path):
    model.on("review", review(notes=[remark("town", "Odd.", "city")]), review())
    session = workspace.start(File("report.docx", REPORT))
    tab.open("review", session).sees("0 of 8 decided")
    expect(tab.find("article del").first).to_have_text("forty")
    assert tab.serious_findings() == []
    tab.accept_shown()
    tab.sees("1 of 8 decided")
    press(tab, "“forty”", "Reject")
    press(tab, "“badly”", "Accept")
    press(tab, SOURCE, "Reply")
    tab.field("Your reply").fill("Page 12 of it.")
    tab.save_form()
    tab.saved()
    press(tab, DAY, "Resolve")
    tab.sees("Resolved comments (2)")
    tab.select("square")
    tab.click("Add note")
    tab.field("Comment").fill("Which square?")
    tab.page.get_by_label("A query for a person").check()
    tab.click("Save query")
    tab.put_cursor("mobile")
    tab.type(" book")
    tab.saved()
    finish(tab, 5)

    tab.sees("Page 12 of it.", ".threads")
    tab.sees("Which square?", ".threads")
    tab.menu("Export")
    tab.click("Word, clean")
    tab.sees("This file leaves out 2 open comments.", "dialog")
    tab.sees(f"{BOB}: Inserted “in spring”", "dialog")
    tab.click("Go back")
    steps = ['Retype "winter", "autumn", True', 'Retype "Saturdays", "Sundays", False']
    back = edited(tmp_path, downloaded(tab), CY, *steps, 'Answer "Which square?", "Market Square."')

    tab.menu("Export")
    tab.click("Bring back a Word file")
    for name, data, said in [
        ("notes.docx", b"Not Word", "is not a Word document"),
        ("back.docx", back, "back.docx is in."),
    ]:
        given = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        tab.page.get_by_label("Word file").last.set_input_files(given)
        tab.click("Bring it in")
        tab.sees(said, "[role=alert]")
    tab.sees("0 of 7 decided")
    tab.sees("back.docx came back")
    open_card(tab, "Which square?")
    tab.sees("Market Square.", ".card.on")
    press(tab, "“autumn”", "Accept")
    press(tab, "“Sundays”", "Reject")
    finish(tab, 5)

    final = downloaded(tab)
    assert read(final).text == tab.text()
    for words in ("city", "forty years", "last autumn", "badly", "mobile book van", "Saturdays"):
        assert words in tab.text()
    assert marked(final, ANN) == ("A mobile van serves the villages.", "")
    assert marked(final, BOB) == (f" in spring{MOVED}!", f"{MOVED}, to general surprise.")
    assert "book" in marked(final, "editor")[0]
    said = {text: rest for text, (_, *rest) in talk(final).items()}
    assert [said[text] for text in ("Which square?", SOURCE, LOVELY, DAY)] == [
        [[(CY, "Market Square.")], False],
        [[(BOB, "The annual report, I think."), ("editor", "Page 12 of it.")], False],
        [[], True],
        [[], True],
    ]
