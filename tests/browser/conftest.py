import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from ..support import missing
from .provider import Provider
from .tab import Tab

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=90_000)


@pytest.fixture(scope="session")
def browser():
    """The system's lightest Chromium or Chrome, and failing that Playwright's own."""
    with sync_playwright() as playwright:
        names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists() and not os.environ.get("CI"):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
        try:
            launched = playwright.chromium.launch(executable_path=path, args=QUIET)
        except Error as error:
            missing(f"Chromium cannot start: {error}")
        yield launched


@pytest.fixture
def new_tab(browser, app):
    """Each tab is a browser of its own. None may raise an error or call on another host."""
    tabs = []

    def open_tab(**options):
        tabs.append(Tab(browser, app, **options))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture
def provider():
    running = Provider()
    yield running
    running.close()
