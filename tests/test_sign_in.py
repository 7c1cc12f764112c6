"""Whom the app lets in, and where it will listen."""

import os
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from core.errors import AccessError, InputError
from core.sign_in import admitted, check_private, sign_out
from core.workspace import Workspace

from .support import App, free_port, stet


def claims(**more):
    return {"is_logged_in": True, "email": "Ann@Example.org", "exp": time.time() + 60} | more


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"is_logged_in": False}, "Sign in"),
        ({"exp": 1}, "expired"),
        ({"exp": None}, "expired"),
        ({"email": None}, "gave none"),
        ({"email_verified": False}, "not verified"),
        ({"email_verified": "false"}, "not verified"),
        ({"email": "ann@notexample.org"}, "not among"),
        ({"email": "ann@example.org@elsewhere.org"}, "not among"),
    ],
)
def test_who_is_kept_out(workspace, monkeypatch, given, cause):
    monkeypatch.setenv("STET_ALLOWED", "@Example.org, guest@elsewhere.org")
    assert admitted(workspace, claims()).user == "ann@example.org"
    with pytest.raises(AccessError, match=cause):
        admitted(workspace, claims(**given))


def test_nobody_is_an_admin_unless_named(workspace, monkeypatch):
    assert not admitted(workspace, claims()).team.admin
    monkeypatch.setenv("STET_ADMINS", "joann@example.org")
    assert not admitted(workspace, claims()).team.admin
    monkeypatch.setenv("STET_ADMINS", "joann@example.org,ann@example.org")
    assert admitted(workspace, claims()).team.admin


@pytest.mark.parametrize(
    ("address", "hosts"),
    [("0.0.0.0", []), ("::", []), ("", []), ("192.0.2.7", []), ("::1", ["stet.example.org"])],
)
def test_serving_others_needs_sign_in_or_the_flag(monkeypatch, address, hosts):
    check_private("127.0.0.1", ["localhost", "[::1]"])
    with pytest.raises(InputError, match="--allow-no-sign-in"):
        check_private(address, hosts)
    monkeypatch.setenv("STET_ALLOW_NO_SIGN_IN", "1")
    check_private(address, hosts)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("host", "secrets", "cause"),
    [
        ("0.0.0.0", "", "will not serve 0.0.0.0 without sign-in"),
        ("127.0.0.1", "[auth\nclient_id = 1", "not valid TOML"),
        ("127.0.0.1", "[auth]\nclient_id = 'stet'", "lacks redirect_uri, cookie_secret"),
    ],
)
def test_an_unsafe_server_does_not_start(host, secrets, cause):
    Path(os.environ["STREAMLIT_SECRETS_FILES"]).write_text(secrets)
    refused = stet("serve", "--host", host, "--port", free_port())
    assert (refused.returncode, cause in refused.stderr) == (1, True)
    assert "Traceback" not in refused.stderr


def status(url, **headers):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        return direct.open(urllib.request.Request(url, headers=headers), timeout=60).status
    except urllib.error.HTTPError as error:
        return error.code


@pytest.mark.slow
def test_health_follows_the_database_and_a_proxy_is_not_let_through(postgres, cluster):
    cluster.stop()
    try:
        app = App()
        down = status(f"{app.url}/health")
    finally:
        cluster.start()
    try:
        assert (down, status(f"{app.url}/health", Host="10.0.0.5")) == (503, 200)
        assert (status(app.url), status(app.url, **{"X-Forwarded-For": "192.0.2.7"})) == (200, 403)
    finally:
        app.kill()


def test_signing_out_ends_that_sign_in_in_every_process_and_no_other(database, home):
    here, mine, another_browser = Workspace(home), claims(nonce="a"), claims(nonce="b")
    elsewhere = Workspace(home)
    sign_out(here, mine)
    for workspace in (here, elsewhere):
        with pytest.raises(AccessError, match="signed out in another tab"):
            admitted(workspace, mine)
        assert admitted(workspace, another_browser).user == "ann@example.org"
