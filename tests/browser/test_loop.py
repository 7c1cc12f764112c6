"""The whole loop, as a newcomer meets it."""

import http.client
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ..scripted import Reply, remark, review
from ..support import DRAFT, decide, drafts, eventually, replace

AWKWARD = "$5 to $10, 5*3*2, __x__, <b>, :smile: -> ![i](http://127.0.0.2:9/i.png)"


def test_paste_revise_restart_revise_and_download(tab, new_tab, app, model, workspace):
    model.on("review", review(notes=[remark("rose", "Weak verb.", "surged")]), review("Better."))
    model.on("plan", {"steps": [{"action": "rewrite", "paragraph": 2}]})
    model.on("rewrite", "At dawn the bridge was gone.")
    tab.open("").click("New session")
    tab.field("Draft").fill(DRAFT)
    tab.click("Start")
    tab.sees("Weak verb.")
    tab.find(".card").get_by_role("button", name="Accept").click()
    tab.revise()
    expect(tab.find(".sheet del")).to_have_text(["rose"])
    expect(tab.find(".sheet ins")).to_have_text(["surged"])
    tab.sees("Weak verb.", ".why")
    expect(tab.button("Finish")).to_be_enabled()

    calls = len(model.requests)
    app.restart()
    tab = new_tab().open("")
    tab.sees("Round 2 · 17 words · editor")
    tab.page.get_by_role("main").get_by_role("link", name="Review").click()
    tab.sees("Better.")
    assert len(model.requests) == calls
    tab.click("Override")
    tab.field("Your own critique").fill("Use dawn.")
    tab.save_form()
    tab.click("Show the plan")
    tab.click("Go through the steps")
    tab.press("a")
    tab.revise()
    tab.click("Finish")
    tab.sees("✓ Finished.")
    tab.find("summary", has_text="Export").click()
    with tab.page.expect_download() as download:
        tab.click("Markdown")
    final = DRAFT.replace("rose", "surged").replace("By morning", "At dawn")
    assert Path(download.value.path()).read_text("utf-8") == final

    tab.go("Timeline")
    tab.click("Round 1")
    tab.sees("✓ Accepted as given")
    tab.click("Branch from here")
    tab.sees("Weak verb.", ".margin")
    branch, original = workspace.list()
    assert branch.id in tab.page.url and len(drafts(workspace, original.id)) == 3


def test_a_draft_streams_and_can_be_cancelled_and_retried(tab, model):
    model.on("write", Reply("Once upon a", hold=threading.Event()), Reply(status=401), DRAFT)
    tab.open("new").find("button", has_text="Write from a brief").click()
    expect(tab.field("Draft")).to_have_count(0)
    tab.field("Brief").fill("A flood")
    tab.click("Start")
    tab.sees("Once upon a", "article")
    tab.click("Cancel")
    tab.sees("Cancelled.")
    tab.click("Retry")
    tab.sees("refused the API key")
    tab.click("Retry")
    tab.sees("A fair start.")


def test_a_double_click_revises_once_and_a_stale_tab_keeps_its_typing(new_tab, model, workspace):
    model.on("review", review(notes=[remark("rose", "Weak verb.", "surged")], score=0))
    session = workspace.start(DRAFT)
    first, stale = (new_tab().open("review", session) for _ in range(2))
    first.sees("0/10")
    stale.click("New note")
    stale.field("Comment").fill("My unsent thought")
    first.press("a")
    stale.sees("✓ Accepted")
    first.button("Revise").dblclick()
    first.find(".sheet").wait_for()
    stale.sees("Round 1 was decided in another tab")
    expect(stale.field("You typed this in round 1")).to_have_value("My unsent thought")
    eventually(lambda: workspace.session(session.id).pause)
    stale.sees("In progress", ".steps")
    expect(stale.button("Revise")).to_be_disabled()
    assert len(drafts(workspace, session.id)) == 2


def test_no_character_is_lost_or_reinterpreted(tab, model, workspace):
    model.on("review", review(AWKWARD, [remark("5*3*2", AWKWARD)]))
    draft = f"{AWKWARD} end"
    session = workspace.start(draft, title=AWKWARD)
    tab.open("review", session)
    tab.menu("More")
    tab.click("Show all markup")
    for part in ("article", ".title h1", ".summary", ".card"):
        expect(tab.find(".desk").locator(part).first).to_contain_text(AWKWARD)
    decide(workspace, session, add=[replace("end", "close", draft) | {"comment": AWKWARD}])
    tab.open("changes", session)
    expect(tab.find(".texts p")).to_have_text([f"{AWKWARD} end", f"{AWKWARD} close"])
    expect(tab.find(".reason")).to_contain_text(AWKWARD)
    tab.open("timeline", session, round=1)
    expect(tab.find(".points")).to_contain_text(AWKWARD)
    expect(tab.find(".draft p")).to_have_text(draft)
    tab.open("")
    expect(tab.find(".stet-title")).to_have_text(AWKWARD)
    assert tab.find("img[src*='i.png']").count() == 0


def test_a_model_is_chosen_tested_and_saved_in_settings(tab, app, model, monkeypatch, workspace):
    for name in ("STET_MODEL", "STET_BASE_URL"):
        monkeypatch.delenv(name)
    app.restart()
    tab.open("settings").sees("In use: Granite-3.3-2b. Your text stays on this machine.")
    tab.page.get_by_role("combobox", name="Provider").click()
    tab.page.get_by_role("option", name="Ollama").click()
    expect(tab.field("Address").first).to_have_value("http://localhost:11434/v1")
    for label, value in {"Model name": "llama", "Address": model.url, "API key": "sk-1"}.items():
        tab.page.get_by_label(label, exact=True).fill(value)
    tab.click("Test connection")
    tab.sees("llama answered")
    tab.click("Save")
    tab.sees("In use: llama, through a server on this machine.")
    workspace.start(DRAFT)
    assert {(r.body["model"], r.key) for r in model.requests} == {("llama", "Bearer sk-1")}


def test_a_bad_link_says_what_to_do(tab):
    tab.page.goto(f"{tab.app.url}/review?session=nope")
    tab.sees("There is no session with the id 'nope'.")
    tab.sees("Back to the Inbox")
    tab.open("changes").sees("No session is open")


def test_only_this_machines_own_pages_are_served(app):
    def get(path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", app.port)
        connection.request("GET", path, headers=headers)
        return connection.getresponse()

    assert "default-src 'self'" in get("/").headers["Content-Security-Policy"]
    assert get("/", Host="elsewhere.test").status == 400
    # Another port is another origin, and one that Streamlit itself would let in.
    socket = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    socket["Sec-WebSocket-Key"] = "c3RldCBzdGV0IHN0ZXQgcw=="
    assert get("/_stcore/stream", Origin=app.url, **socket).status == 101
    assert get("/_stcore/stream", Origin="http://localhost:9", **socket).status == 403
    assert get("/", Origin="http://localhost:9").status == 403


@pytest.mark.parametrize("dialog", ["Critique again", "Make it final", "Start"])
def test_a_dialog_left_open_decides_no_later_round(tab, workspace, dialog):
    session = workspace.start(DRAFT)
    if dialog == "Critique again":
        tab.open("review", session).click("Revise")
    elif dialog == "Start":
        tab.open("review", session).find("summary[aria-label=More]").click()
        tab.click("Continue unattended")
    else:
        tab.open("timeline", session).click("Make this draft final")
    other = decide(workspace, session, add=[replace("rose", "surged")])
    tab.sees("Round 2", ".layout")
    tab.find("dialog").get_by_role("button", name=dialog).click()
    tab.sees("round 1 has already been decided, by editor")
    assert (workspace.session(session.id).pause, len(workspace.list())) == (other.pause, 1)


def test_a_declined_override_is_reworded_and_changes_says_who_approved_it(tab, model, workspace):
    model.on("plan", Reply(refusal="No."), {"steps": [{"action": "delete", "paragraph": 2}]})
    tab.open("review", workspace.start(DRAFT)).click("Override")
    tab.field("Your own critique").fill("Be rude.")
    tab.save_form()
    tab.click("Revise")
    tab.click("Revise without seeing it")
    tab.click("Back to my review")
    tab.find(".overall").get_by_role("button", name="Edit", exact=True).click()
    tab.field("Your own critique").fill("Cut the end.")
    tab.save_form()
    tab.click("Revise")
    tab.click("Revise without seeing it")
    tab.sees("Cut the end.", ".sheet")
    tab.sees("Approved by editor", ".sheet")


def test_accepting_one_of_two_rival_fixes_sets_the_other_aside(tab, model, workspace):
    model.on("review", review(notes=[remark("rose", "Flat.", fix) for fix in ("grew", "swelled")]))
    tab.open("review", workspace.start(DRAFT)).press("a")
    tab.sees("Set aside", ".margin")
    tab.press("u")
    tab.sees("0 of 2 decided")
