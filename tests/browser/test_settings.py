"""New and Settings keep what was typed and chosen, and speak plainly."""

import pytest
from playwright.sync_api import expect

from core.editorial.sheets import Rule
from core.settings import EARLIER, builtin_file

from ..house import GUIDE
from ..scripted import Reply, review
from ..support import DRAFT, App, eventually
from .forms import attach, box, fill, menu, pick, settings, settled


@pytest.fixture
def app(model, monkeypatch, tmp_path):
    """With no model set by the environment, and none downloaded."""
    for name in ("STET_MODEL", "STET_BASE_URL"):
        monkeypatch.delenv(name)
    monkeypatch.setenv("STET_MODELS_DIR", str(tmp_path / "models"))
    running = App()
    yield running
    running.kill()


def test_new_is_as_it_was_left_after_a_visit_to_settings(tab, workspace):
    tab.open("new").sees("The first use downloads Granite-3.3-2b (5.1 GB)")
    fill(tab, {"Draft": DRAFT, "Word target (optional)": "12"})
    pick(tab, "Rubric", "Essay")
    attach(tab, {"minutes.txt": b"The river rose.", "bad.pdf": b"%PDF-1.4 and no more"})
    tab.sees("bad.pdf was not attached.")
    tab.go("Change the model")
    tab.sees("Granite-3.3-2b runs on this machine.")
    pick(tab, "Provider", "No model")
    tab.sees("Not saved yet")
    tab.go("New")
    tab.sees("Your change of model in Settings is not saved yet.")
    tab.go("Change the model")
    expect(menu(tab, "Provider")).to_have_value("No model")
    tab.click("Save")
    tab.sees("In use: No model")
    tab.go("New")
    tab.sees("With no model, only figures")
    tab.sees("minutes.txt")
    tab.click("Start")
    tab.find(".desk header").wait_for()
    session = workspace.session(workspace.list()[0].id)
    assert (session.round.draft, session.setup.rubric, session.setup.words) == (DRAFT, "essay", 12)
    assert b"minutes.txt" in workspace.export(session.id, ".json")


def test_a_model_is_put_right_and_tried_and_its_key_stays(tab, model, workspace):
    pick(settings(tab, "Models"), "Provider", "Another OpenAI-compatible server")
    root = model.url.removesuffix("/v1")
    for fields, told in [
        ({"Address": "http://localhost:port"}, "any port after the colon is a number"),
        ({"Address": root}, "Give the model's name"),
        ({"Model name": "llama", "API key": "sk-1"}, "In use: llama"),
    ]:
        fill(tab, fields)
        tab.click("Save")
        tab.sees(told)
    model.on("other", Reply(status=405), "Hello.")
    tab.click("Test connection")
    tab.sees("most end in /v1")
    fill(tab, {"Address": model.url})
    tab.click("Test connection")
    tab.sees("It is not in use until you press Save.")
    tab.click("Save")
    tab.sees("Saved.")
    saved = workspace.settings().model
    assert (saved.base_url, saved.key) == (model.url, "sk-1")
    tab.click("Test this model")
    tab.sees("Copy editing: do not rely on it (1 of 2 right).")
    tab.sees("a pass is no guarantee")

    model.on("review", Reply(status=401), review("Mended."))
    fill(tab.open("new"), {"Draft": DRAFT})
    tab.click("Start")
    tab.find(".desk").get_by_role("button", name="Settings").click()
    tab.go("Back to your session")
    tab.click("Retry")
    tab.sees("Mended.")


def test_someone_with_the_earlier_model_is_offered_the_new_one_and_may_keep_theirs(tab, workspace):
    builtin_file(EARLIER).parent.mkdir()
    builtin_file(EARLIER).touch()
    tab.open("new").sees("The built-in model is now Granite-3.3-2b")
    expect(settings(tab, "Models").button("Download it")).to_be_visible()
    pick(tab, "Built-in model", "Keep SmolLM2")
    tab.sees("Not saved yet")
    tab.click("Save")
    tab.sees("Saved.")
    expect(tab.button("Download it")).to_have_count(0)
    assert workspace.settings().model.name == "builtin-smollm2"


def test_no_serious_accessibility_findings_and_no_sideways_scroll(new_tab, workspace):
    workspace.house.sheets.add_rules("house", [Rule(value=f"word{n}") for n in range(30)])
    tab = new_tab()

    def check(words):
        tab.sees(words)
        settled(tab).page.mouse.move(0, 0)
        for scheme, width in [("light", 1440), ("dark", 1440), ("light", 390)]:
            tab.page.set_viewport_size({"width": width, "height": 1000})
            tab.page.emulate_media(color_scheme=scheme)
            expect(tab.find(".stApp")).to_have_css("color-scheme", scheme)
            eventually(lambda: tab.page.evaluate("!document.getAnimations().length"))
            assert tab.serious_findings() == []
            assert tab.find(".stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
        tab.page.set_viewport_size({"width": 1440, "height": 1000})

    attach(tab.open("new"), {"minutes.txt": b"The river rose."})
    check("minutes.txt")
    settings(tab, "Models")
    check("Test this model")
    expect(box(settings(tab, "Rubrics"), "Title")).to_be_visible()
    check("Save rubric")
    settings(tab, "Style sheets")
    check("Serial comma")
    tab.find("button", has_text="Terms").click()
    check("Add term")
    attach(tab, {"guide.md": GUIDE.encode()})
    check("Untick all")
