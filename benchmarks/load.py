"""Pages while 50 sessions run against a slow model, and what more workers get done."""

import json
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import Page

from core.workspace import Workspace
from tests.scripted import Reply, ScriptedModel, review
from tests.support import STET, App, eventually

from .common import print_table, prose, scratch_workspace, verdict
from .databases import Databases, both
from .timing import chromium, milliseconds

SESSIONS, TURNS = 50, 5
#: For the throughput of workers: sessions, and seconds that the model takes over each.
BATCH, SLOW = 24, 3.0
SAVED = """(label) => new Promise((resolve) => {
  const look = () => (label.textContent === "Saved" ? resolve() : requestAnimationFrame(look));
  look();
})"""


@contextmanager
def workers(workspace: Workspace, count: int, concurrency: int) -> Iterator[None]:
    """None on SQLite, where the app does the work."""
    queue = workspace._library.database.queue
    command = [*STET, "worker", "--concurrency", str(concurrency)]
    running = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(count) if queue]
    try:
        eventually(lambda: not queue or queue.workers() == count)
        yield
    finally:
        for process in running:
            process.terminate()
            process.wait()


def submit(workspace: Workspace, text: str, count: int) -> None:
    """Sessions for another process to run."""
    queue = workspace._library.database.queue
    workspace._driver.pool = SimpleNamespace(wake=queue.call_workers if queue else lambda: None)
    for n in range(count):
        workspace.start(f"{text}\n\nCopy {n}.")


def pages(page: Page, app: App, id: str) -> dict[str, float]:
    def load(address: str, selector: str) -> None:
        page.goto(f"{app.url}/{address}")
        page.locator(selector).first.wait_for()

    def save() -> None:
        page.get_by_role("button", name="Approve").or_(take_back).click()
        page.locator(".saved").evaluate(SAVED)

    take_back = page.get_by_role("button", name="Take back")
    actions = {
        "Load the Inbox": lambda: load("", "text=Model: "),
        "Load Review": lambda: load(f"review?session={id}", ".desk header"),
        "Save a verdict": save,
    }
    turns = [[milliseconds(action) for action in actions.values()] for _ in range(TURNS + 1)]
    return dict(zip(actions, map(statistics.median, zip(*turns[1:], strict=True)), strict=True))


def under_load(page: Page, databases: Databases, text: str) -> Iterator[list[str]]:
    model, release = ScriptedModel(), threading.Event()
    settings = {"STET_MODEL": "scripted", "STET_BASE_URL": model.url, **databases.new()}
    with scratch_workspace(**settings) as workspace, ExitStack() as stack:
        for _ in range(SESSIONS // 2):
            id = workspace.start(text).id
        stack.enter_context(workers(workspace, 2, SESSIONS // 2))
        stack.callback((app := App()).kill)
        idle, before = pages(page, app, id), len(model.asked("review"))
        model.on("review", Reply(json.dumps(review()), hold=release))
        submit(workspace, text, SESSIONS)
        eventually(lambda: len(model.asked("review")) - before >= SESSIONS, 300)
        busy = pages(page, app, id)
        release.set()
        eventually(lambda: not workspace.list("working"), 300, 0.5)
        failed = len(workspace.list("failed"))
    for name, ms in busy.items():
        ratio, times = ms / idle[name], (f"{idle[name]:.0f} ms", f"{ms:.0f} ms")
        yield [databases.name, name, *times, f"{ratio:.1f}", verdict(ratio <= 3), str(failed)]


def throughput(databases: Databases, text: str, count: int) -> float:
    """Sessions a minute, once each worker has loaded its libraries."""
    model = ScriptedModel()
    model.on("review", lambda _: (time.sleep(SLOW), review())[1])
    settings = {"STET_MODEL": "scripted", "STET_BASE_URL": model.url, **databases.new()}
    with scratch_workspace(**settings) as workspace, workers(workspace, count, 1):

        def batch(size: int) -> None:
            submit(workspace, text, size)
            eventually(lambda: not workspace.list("working"), 300, 0.1)

        batch(count)
        return BATCH * 60_000 / milliseconds(lambda: batch(BATCH))


def run(data: Path) -> None:
    text, rows = prose(data, 200), []
    with chromium() as browser:
        for databases in both():
            with browser.new_page() as page:
                rows += under_load(page, databases, text)
            if databases.name == "PostgreSQL":
                one, four = (throughput(databases, text, count) for count in (1, 4))
    print_table(["", "", "Idle", f"{SESSIONS} running", "Ratio", "At most 3", "Failed"], rows)
    row = [f"{one:.1f}", f"{four:.1f}", f"{four / one:.1f}", verdict(four >= 3 * one)]
    print_table(["1 worker, sessions a minute", "4 workers", "Ratio", "At least 3"], [row])
