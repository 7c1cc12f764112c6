"""Style sheets, rubrics and consistency cards, for someone who has never seen TOML."""

import threading

from playwright.sync_api import expect

from core.editorial.sheets import Rule

from ..house import BREACHES, CRITERIA, GUIDE, LETTER
from ..scripted import Reply, review
from ..support import eventually
from .forms import attach, box, fill, line, menu, pick, settings, settled


def terms(workspace, name="house"):
    return {rule.value: rule.use for rule in workspace.house.sheet(name).of_kind("term")}


def test_a_guide_and_criteria_become_a_sheet_and_a_rubric_that_find_eight_faults(
    tab, workspace, model
):
    model.on("other", {"rules": []})
    word = workspace.export(workspace.start(GUIDE).id, ".docx")
    model.on("review", review() | {"scores": {"Need": 7, "Plan": 7, "Reach": 7}})
    fill(tab.open("new"), {"Draft": LETTER})
    tab.go("Add your style guide")
    tab.sees("Add rules from a style guide")
    attach(tab, {"guide.docx": word})
    expect(line(tab, "in the form 5 March")).to_contain_text("not March 14th, 2026.")
    line(tab, "Avoid “world-class”").locator("label").click()
    tab.click("Add 16 rules to this sheet")
    tab.sees("Added 16 rules.")
    assert "empower" in terms(workspace) and "world-class" not in terms(workspace)

    tab.page.get_by_role("tab", name="Rubrics").click()
    tab.find("summary", has_text="New rubric").click()
    fill(tab, {"Paste the criteria": CRITERIA})
    tab.click("Make a rubric")
    tab.sees("the weights are left out")
    expect(box(tab, "Most words")).to_have_value("600")
    assert len(workspace.house.rubrics()) == 8
    fill(tab, {"Title": "Community Fund"})
    tab.click("Save rubric")
    tab.sees("Saved as Community Fund")

    tab.go("New")
    expect(menu(tab, "Rubric")).to_have_value("Community Fund")
    tab.click("Start")
    tab.sees("0 of 8 decided")
    session = workspace.session(workspace.list()[0].id)
    assert [(note.quote, note.replacement) for note in session.critique.notes] == BREACHES
    assert list(session.critique.scores) == ["Need", "Plan", "Reach"]
    tab.find(".card", has_text="empower").click()
    tab.sees("House style: Avoid “empower”. It says nothing.", ".card.on")


def test_the_models_rules_arrive_later_and_unticked(tab, workspace, model):
    found = '{"rules": [{"sentence": 1, "avoid": "beneficiary", "use": "members"}]}'
    model.on("other", Reply(found, hold=(done := threading.Event())))
    guide = b"Use British spelling.\n\nThe word beneficiary grates; our people are members."
    vale = b"extends: substitution\nswap:\n  whilst: while"
    files = {"Ours.md": guide, "a.csv": b"utilise,use", "b.yml": vale, "c.yml": b"a: ["}
    attach(settings(tab, "Style sheets"), files)
    tab.sees("The model is reading 1 sentence")
    tab.sees("c.yml is not valid YAML")
    done.set()
    expect(line(tab, "Found by the model").get_by_role("checkbox")).not_to_be_checked()
    line(tab, "Found by the model").locator("label").click()
    tab.sees("Add 4 rules")
    tab.click("Make a new sheet of them")
    expect(menu(tab, "Style sheet")).to_have_value("Ours")
    assert terms(workspace, "ours") == {
        "utilise": "use",
        "whilst": "while",
        "beneficiary": "members",
    }
    tab.click("More")
    tab.click("Remove this sheet")
    tab.sees("Removed Ours.")
    assert list(workspace.house.sheets.listed()) == ["house"]
    tab.click("Undo")
    expect(menu(tab, "Style sheet")).to_have_value("Ours")


def test_a_sheet_is_edited_by_hand_and_each_change_can_be_undone(tab, workspace):
    pick(settings(tab, "Style sheets"), "Percentages", "5 per cent")
    tab.sees("Saved: Write percentages in the form 5 per cent.")
    tab.click("Undo")
    expect(menu(tab, "Percentages")).to_have_value("No rule")
    tab.find("button", has_text="Terms").click()
    fill(tab, {"Avoid": "**very**", "Use instead": "**very**"})
    tab.click("Add term")
    tab.sees("cannot be both")
    fill(tab, {"Use instead": ":smile:"})
    tab.click("Add term")
    line(tab, "Write “:smile:”, not “**very**”.").get_by_role("button", name="Edit").click()
    expect(box(tab, "Avoid")).to_have_count(2)
    fill(tab, {"Avoid": "very"})
    tab.click("Save")
    line(tab, "not “very”").get_by_role("button", name="Remove").click()
    tab.sees("Removed:")
    workspace.house.sheets.add_rules("house", [Rule(value="theirs")])
    tab.click("Undo")
    tab.sees("Undone.")
    assert terms(workspace) == {"theirs": "", "very": ":smile:"}
    tab.click("Export")
    with tab.page.expect_download() as download:
        tab.click("A page for authors")
    assert "theirs" in download.value.path().read_text("utf-8")
    tab.key("Escape")
    for opener, label, title in [("New sheet", "Its title", "Book"), ("More", "Title", "Books")]:
        settled(tab).click(opener)
        box(tab, label).fill(title)
        tab.key("Enter")
        expect(menu(tab, "Style sheet")).to_have_value(title)
    assert (workspace.house.sheet("book").title, terms(workspace, "book")) == ("Books", {})


def test_a_rubric_keeps_its_edits_and_a_copy_never_shadows_it(tab, workspace):
    general = workspace.house.rubric("general")
    fill(settings(tab, "Rubrics"), {"Title": "Town paper", "Pass mark, out of 10": "5"})
    tab.sees("Not saved yet")
    pick(tab, "Rubric", "Essay")
    expect(box(tab, "Title").first).to_have_value("Essay")
    pick(tab, "Rubric", "General")
    expect(box(tab, "Title").first).to_have_value("Town paper")
    settled(tab).click("Add a criterion")
    expect(box(tab, "Criterion")).to_have_count(5)
    fill(tab, {"Criterion": "Local"})
    tab.click("Save as a copy")
    tab.sees("Describe the criterion “Local”, or remove it.")
    fill(tab, {"What earns a high score": "It names a street."})
    tab.click("Save as a copy")
    tab.sees("Saved as Town paper")
    copy = workspace.house.rubric("town-paper")
    assert (copy.pass_mark, copy.criteria["Local"]) == (5, "It names a street.")
    assert workspace.house.rubric("general") == general
    tab.click("Remove rubric")
    tab.sees("Removed Town paper.")
    assert "town-paper" not in workspace.house.rubrics()
    tab.click("Undo")
    expect(menu(tab, "Rubric")).to_have_value("Town paper")
    assert workspace.house.rubrics()["town-paper"] == copy


def test_a_form_is_chosen_on_one_card_kept_in_the_sheet_and_exported(tab, workspace):
    draft = "Send an e-mail today. Her e-mail came late.\n\nMy email was lost."
    session = workspace.start(draft)
    card = tab.open("review", session).find(".card", has_text="Hyphenation")
    card.locator(".category").click()
    expect(card.locator(".alternatives button")).to_have_text(["e-mail ×2", "email ×1"])
    card.get_by_role("button", name="email").click()
    tab.reads(draft.replace("e-mail", "email"))
    card.locator(".category").click()
    card.get_by_role("button", name="Keep in the style sheet").click()
    eventually(lambda: terms(workspace) == {"e-mail": "email"})
    tab.finish()
    tab.menu("Export")
    with tab.page.expect_download() as download:
        tab.click("Style sheet")
    assert "<b>email</b>, not e-mail" in download.value.path().read_text("utf-8")
