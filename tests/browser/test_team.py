"""Sign-in through a provider on loopback, and two people on one session."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ..scripted import remark, review
from ..support import DRAFT, App, free_port

ANN, ED, EVE = "ann@example.org", "ed@example.org", "eve@example.org"


@pytest.fixture
def app(model, provider, monkeypatch):
    port = free_port()
    secrets = provider.secrets_for(f"http://127.0.0.1:{port}")
    Path(os.environ["STREAMLIT_SECRETS_FILES"]).write_text(secrets)
    monkeypatch.setenv("STET_ADMINS", "Eve@example.org")
    running = App(port=port)
    running.provider = provider.url
    yield running
    running.kill()


def sign_in(tab, email):
    tab.click("Sign in")
    tab.field("Email").fill(email)
    tab.click("Go on")
    tab.page.wait_for_url(f"{tab.app.url}/**")
    return tab


def arrive(tab, email, address=""):
    tab.page.goto(f"{tab.app.url}/{address}")
    return sign_in(tab, email)


def test_a_writer_and_an_editor(new_tab, workspace, model):
    notes = [remark("rose", "Weak.", "surged"), remark("gone", "Flat.", "lost")]
    model.on("review", review(notes=notes), review())
    session = workspace.signed_in(ANN).start(DRAFT, title="The flood")
    ann = arrive(new_tab(), ANN, f"review?session={session.id}")
    ann.find("summary", has_text="Share").click()
    ann.click("Send to an editor")
    ann.field("Their email").fill("Ed@example.org")
    ann.field("Message").fill("By *Friday*, please")
    ann.find("dialog").get_by_role("button", name="Send").click()
    ann.sees(f"This is with {ED}.")

    ed = arrive(new_tab(), ED)
    ed.sees("Waiting for you")
    ed.sees("sent to you")
    assert ed.serious_findings() == []
    ed.page.get_by_role("link", name="Review").last.click()
    ed.sees("By *Friday*, please")
    ed.find(".card.on").get_by_role("button", name="Reply").click()
    ed.field("Your reply").fill("Too strong? <b>")
    ed.click("Send reply")
    ed.press("a")
    ann.sees(f"Accepted by {ED}")
    ann.sees("Too strong? <b>")
    assert ann.serious_findings() == []

    ann.find(".card", has_text="Flat.").click()
    ann.press("r")
    ed.sees(f"Rejected by {ANN}")
    ann.find(".card.on").get_by_role("button", name="Reply").click()
    ann.field("Your reply").fill("Half a thought")
    ed.revise()
    ann.sees(f"Round 1 was decided by {ED}")
    expect(ann.field("You typed this in round 1")).to_have_value("Half a thought")
    ann.open("timeline", session, round=1)
    ann.sees(f"As approved by {ED}")
    ann.sees(f"by {ANN}", ".points")
    ann.sees("Too strong? <b>")


def test_those_who_must_be_refused(new_tab, workspace, model):
    model.on("review", review(notes=[remark("rose", "Weak.", "surged")]))
    session = workspace.signed_in(ANN).start(DRAFT, title="The flood")
    workspace.team.send(session.id, ED, only=True)
    tab = new_tab()
    for screen in ("settings", "changes", "timeline", "review"):
        tab.page.goto(f"{tab.app.url}/{screen}?session={session.id}")
        tab.sees("Sign in to see your sessions.")
    sign_in(tab, EVE).sees("There is no session with the id")
    tab.go("Inbox")
    tab.sees("Revise with a model")
    tab.go("Settings")
    expect(tab.page.get_by_role("tab", name="Models")).to_be_visible()
    tab.go("Account")
    tab.click("Sign out")
    tab.sees("Sign in to see your sessions.")

    arrive(tab, ANN, f"review?session={session.id}").sees("Only they can approve")
    tab.press("a")
    expect(tab.page.get_by_role("button", name="Revise")).to_have_count(0)
    expect(tab.page.get_by_role("button", name="Accept")).to_have_count(0)
    tab.go("Settings")
    tab.sees("Only an admin can change the model.")
    expect(tab.page.get_by_role("tab", name="Models")).to_have_count(0)
    assert workspace.review(session).verdicts == {}


def test_an_expired_sign_in_ends_an_open_page_and_loses_nothing(tab, workspace, provider):
    provider.lifetime = 25
    session = workspace.signed_in(ANN).start(DRAFT)
    arrive(tab, ANN, f"review?session={session.id}").click("New note")
    tab.field("Comment").fill("Half a thought")
    tab.sees("Your sign-in has expired.")
    expect(tab.find(".desk")).to_have_count(0)
    kept = tab.page.evaluate("Object.keys(localStorage).filter((k) => k.startsWith('stet:'))")
    assert [key.split(":")[1] for key in kept] == [f"{session.id}/{ANN}"]
    sign_in(tab, ANN)
    expect(tab.field("Comment")).to_have_value("Half a thought")


def test_an_unstarted_draft_outlives_a_sign_in_for_its_writer_alone(new_tab, provider):
    provider.lifetime = 15
    ann = arrive(new_tab(), ANN, "new")
    ann.field("Draft").fill(DRAFT)
    ann.page.wait_for_timeout(provider.lifetime * 1000)
    provider.lifetime = 3600
    ann.click("Start")
    expect(sign_in(ann, ANN).field("Draft")).to_have_value(DRAFT)
    expect(arrive(new_tab(), ED, "new").field("Draft")).to_have_value("")
