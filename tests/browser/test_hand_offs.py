"""The Inbox, and signing in and out, behind a TLS proxy on loopback."""

import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ..certificate import self_signed
from ..scripted import remark, review
from ..support import DRAFT, App, eventually, free_port, missing
from .test_team import ANN, ED, arrive, sign_in

# With its own certificate and no admin endpoint, Caddy contacts nothing and installs nothing.
CADDYFILE = """{{
    admin off
    auto_https off
    skip_install_trust
}}
https://:{port} {{
    bind 127.0.0.1
    tls {certificate} {key}
    reverse_proxy 127.0.0.1:{app}
}}
"""


@pytest.fixture
def app(model, provider, tmp_path, monkeypatch):
    if not shutil.which("caddy"):
        missing("Caddy is not installed")
    port, (certificate, key) = free_port(), self_signed(tmp_path)
    public = f"https://127.0.0.1:{port}"
    Path(os.environ["STREAMLIT_SECRETS_FILES"]).write_text(provider.secrets_for(public))
    monkeypatch.setenv("STET_ALLOWED", "@example.org")
    running = App()
    settings = CADDYFILE.format(port=port, certificate=certificate, key=key, app=running.port)
    (tmp_path / "Caddyfile").write_text(settings)
    folders = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    proxy = subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=os.environ | folders)
    try:
        eventually(lambda: listens(port))
        running.url, running.provider = public, provider.url
        yield running
    finally:
        proxy.kill()
        proxy.wait()
        running.kill()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def tab(new_tab):
    return new_tab(ignore_https_errors=True)


def test_a_session_arrives_is_found_and_is_reviewed(tab, workspace, model):
    model.on("review", review(notes=[remark("rose", "Weak.", "surged")]))
    ann = workspace.signed_in(ANN)
    session = ann.start(DRAFT, title="The <b>flood</b>")
    arrive(tab, ED).sees("Revise with a model")
    ann.team.send(session.id, ED)
    tab.sees("Unread")
    tab.sees("17 words · 1 open note")
    for scheme, width in (("light", 1440), ("dark", 1440), ("light", 390)):
        tab.page.emulate_media(color_scheme=scheme)
        tab.page.set_viewport_size({"width": width, "height": 900})
        tab.page.reload()
        tab.page.get_by_role("searchbox").fill("bridge")
        tab.press(["Enter"])
        expect(tab.find("mark")).to_have_text("bridge")
        tab.sees("The <b>flood</b>")
        assert tab.serious_findings() == []
    tab.page.set_viewport_size({"width": 1440, "height": 900})
    tab.page.get_by_role("link", name="Open").click()
    tab.find(".card", has_text="Weak.").get_by_role("button", name="Accept").click()
    eventually(lambda: workspace.review(session).verdicts)
    tab.page.go_back()
    expect(tab.page.get_by_role("searchbox")).to_have_value("bridge")
    expect(tab.find("mark")).to_have_text("bridge")


def test_signing_out_ends_the_browsers_other_tabs(tab, new_tab, workspace):
    session = workspace.signed_in(ANN).start(DRAFT, title="The flood")
    arrive(tab, ANN, "account").sees("You are signed in")
    others = [tab.page.context.new_page() for _ in range(3)]
    screens = {"": "The flood", "new": "Rubric", f"review?session={session.id}": "The river rose"}
    for page, (address, words) in zip(others, screens.items(), strict=True):
        page.goto(f"{tab.app.url}/{address}")
        expect(page.get_by_text(words).first).to_be_visible()
    elsewhere = arrive(new_tab(ignore_https_errors=True), ANN)
    tab.click("Sign out")
    for page in others:
        expect(page.get_by_text("You signed out in another tab.")).to_be_visible()
    elsewhere.go("Account")
    elsewhere.sees("You are signed in")
    arrive(tab, ANN).sees("The flood")


def test_a_failed_sign_in_says_why(tab, provider):
    provider.error = "access_denied"
    arrive(tab, ANN, "new").sees("The provider refused the sign-in")
    provider.error = None
    sign_in(tab, "ann@elsewhere.org").sees("is not among those who may use this Stet")
    expect(tab.page.get_by_role("alert")).to_have_count(0)
    tab.click("Sign out")
    tab.sees("Sign in to see your sessions.")
    provider.close()
    tab.click("Sign in")
    tab.sees("The sign-in provider could not be reached.")
