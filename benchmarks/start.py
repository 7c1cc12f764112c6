"""From the command to the first page in Chromium, against an app that only draws a title."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser

from tests.support import STET, App

from .common import print_table, prose, scratch_workspace, verdict
from .timing import chromium

TURNS = 5
BARE = "import streamlit as st\nst.title('Bare')\nst.text('Ready')\n"


def first_page(browser: Browser, start: Callable[[], App], last_words: str) -> float:
    with browser.new_context() as context:
        page, started = context.new_page(), time.perf_counter()
        app = start()
        try:
            page.goto(app.url)
            page.get_by_text(last_words).wait_for()
            return time.perf_counter() - started
        finally:
            app.kill()


def heavy_imports(*args: object) -> list[str]:
    command = [sys.executable, "-X", "importtime", *STET[1:], *map(str, args)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    return sorted(imported & {"langgraph", "streamlit"})


def run(data: Path) -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # a warm install has its bytecode
    with scratch_workspace() as workspace, chromium() as browser:
        for _ in range(3):
            workspace.start(prose(data, 100))
        (script := workspace.home / "bare.py").write_text(BARE)
        bare = [sys.executable, "-m", "streamlit", "run", script]
        turns = [
            (
                first_page(browser, lambda: App(bare, port_flag=["--server.port"]), "Ready"),
                first_page(browser, App, "Model: "),
            )
            for _ in range(TURNS + 1)
        ]
        base, stet = (statistics.median(taken) for taken in zip(*turns[1:], strict=True))
        heavy = heavy_imports("--help") + heavy_imports("diff", script, script)
    row = [f"{base:.2f} s", f"{stet:.2f} s", f"{stet / base:.2f}", verdict(stet <= 1.5 * base)]
    print_table(["Bare Streamlit", "Stet's Inbox", "Ratio", "At most 1.5"], [row])
    print(f"`stet --help` and `stet diff` import {', '.join(heavy) or 'neither library'}.")
