"""How soon a key and a verdict are painted, each beside its baselines."""

import json
import os
import re
import statistics
import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

from deno import find_deno_bin
from playwright.sync_api import Page

from core.runner.session import Session
from core.workspace import Workspace
from pages.desk.bundle import FOLDER
from tests.support import ROOT, App, eventually, stet

from .common import data_folder, print_table, prose, scratch_workspace, verdict
from .timing import chromium

NOTES, PRESSES, RAPID = 60, 20, 30
#: The last release whose desk was not an editor.
RELEASE = "a502710"
TYPED = " and so the long night wore on, and we waited for the day"

# From the input event to the end of the first frame that shows the given words.
STOPWATCH = """(words) => {
  const host = [...document.querySelectorAll("div")].find((div) => div.shadowRoot);
  const root = host ? host.shadowRoot.querySelector(".meter") : document.body;
  window.painted = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!root.textContent.includes(words)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - window.pressed)));
    }).observe(root, { childList: true, subtree: true, characterData: true });
  });
}"""
# From each key to the end of the next frame after the editor has drawn it.
KEY_WATCH = """(content) => {
  window.keys = [];
  let seen;
  new MutationObserver(() => {
    const pressed = window.pressed;
    if (pressed === seen) return;
    seen = pressed;
    requestAnimationFrame(() => setTimeout(() => keys.push(performance.now() - pressed)));
  }).observe(content, { childList: true, subtree: true, characterData: true });
}"""
# Installed before the page's own listeners, which stop the event.
CLOCK = """for (const name of ["keydown", "pointerup"]) {
  addEventListener(name, (event) => { window.pressed = event.timeStamp; }, { capture: true });
}"""


def with_typos(text: str, typos: int) -> str:
    """Spread evenly, and each in another word, so that each has a card of its own."""
    words = {found[0]: found.start() for found in re.finditer(r"(?<= )[a-z]{9,}(?= )", text)}
    places = sorted(words.values())
    letters = list(text)
    for n in range(typos):
        at = places[n * len(places) // typos] + 4
        letters[at : at + 2] = letters[at + 1], letters[at]
    return "".join(letters)


def session_with_notes(workspace: Workspace, text: str, notes: int) -> Session:
    typos = notes
    while (
        short := notes - len((s := workspace.start(with_typos(text, typos))).critique.notes)
    ) > 0:
        typos += 2 * short
    return s


def median_ms(page: Page, act: Callable[[int], None], shows: Callable[[int], str]) -> float:
    times = []
    for n in range(PRESSES):
        page.wait_for_timeout(1500)
        page.evaluate(STOPWATCH, shows(n))
        act(n)
        times.append(page.evaluate("window.painted"))
    return statistics.median(times)


def verdict_ms(page: Page, app: App, id: str) -> float:
    page.goto(f"{app.url}/review?session={id}")
    page.locator(".card.on").wait_for()
    return median_ms(page, lambda _: page.keyboard.press("a"), lambda n: f"{n + 1} of ")


def key_ms(page: Page) -> list[float]:
    """At about 80 words a minute, near the start of the text."""
    content = page.locator(".cm-content")
    content.click(position={"x": 300, "y": 200})
    page.wait_for_timeout(1500)
    content.evaluate(KEY_WATCH)
    page.keyboard.type(2 * TYPED, delay=150)
    return page.evaluate("keys")


def bare_editor(page: Page, text: str, folder: Path) -> None:
    script, source = folder / "bare.js", Path(__file__).with_name("bare_editor.ts")
    flags = ["--quiet", "--minify", f"--config={FOLDER / 'deno.json'}", f"--output={script}"]
    subprocess.run([find_deno_bin(), "bundle", *flags, source], check=True)
    page.goto("about:blank")
    page.evaluate("text => { window.manuscript = text; }", text)
    page.add_script_tag(path=script, type="module")


def at_the_desk(page: Page, workspace: Workspace, session: Session, book: Session) -> dict:
    app = App()
    try:
        found = {"short": verdict_ms(page, app, session.id)}
        for n in range(RAPID):
            page.keyboard.press("ar"[n % 2])
        eventually(lambda: page.locator(".saved").text_content() == "Saved")
        found["arrived"] = len(workspace.review(session).verdicts) - PRESSES
        return found | {"long": verdict_ms(page, app, book.id), "keys": key_ms(page)}
    finally:
        app.kill()


def at_the_old_desk(page: Page, sessions: list[Session], folder: Path) -> list[float]:
    """The same drafts, in a library of that release's own."""
    archive, old = folder / "release.tar", folder / "release"
    subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True)
    with tarfile.open(archive) as files:
        files.extractall(old, filter="data")
    with patch.dict(os.environ, STET_HOME=str(folder / "old"), PYTHONPATH=str(old)):
        ids = []
        for session in sessions:
            (old / "draft.md").write_text(session.round.draft, "utf-8")
            ids.append(json.loads(stet("new", "draft.md", "--json", cwd=old).stdout)["id"])
        app = App(cwd=old)
        try:
            return [verdict_ms(page, app, id) for id in ids]
        finally:
            app.kill()


def in_widgets(page: Page, session: Session, folder: Path) -> tuple[float, float]:
    given = folder / "review.json"
    given.write_text(json.dumps([session.round.draft, [n.plain() for n in session.critique.notes]]))
    script = Path(__file__).with_name("native_review.py")
    app = App(
        [sys.executable, "-m", "streamlit", "run", script, given], port_flag=["--server.port"]
    )

    def measure(query: str, act: Callable[[int], None]) -> float:
        page.goto(f"{app.url}/{query}")
        page.get_by_text("Ready.").wait_for()
        return median_ms(page, act, lambda n: f"Accepted {n}.")

    try:
        return (
            measure("", lambda _: page.keyboard.press("a")),
            measure("?fragments", lambda n: page.locator(f".st-key-accept{n} button").click()),
        )
    finally:
        app.kill()


def line(row: tuple[str, str, float, float, int | None]) -> list[str]:
    name, baseline, ours, theirs, most = row
    target = f"{most}: {verdict(ours <= most * theirs)}" if most else ""
    return [name, f"{ours:.0f} ms", baseline, f"{theirs:.0f} ms", f"{ours / theirs:.2f}", target]


def run(data: Path) -> None:
    with scratch_workspace() as workspace, chromium() as browser:
        session = session_with_notes(workspace, prose(data, 10_000), NOTES)
        book = session_with_notes(workspace, prose(data, 100_000), 10 * NOTES)
        page = browser.new_page(viewport={"width": 1440, "height": 1000})
        page.add_init_script(CLOCK)
        desk = at_the_desk(page, workspace, session, book)
        bare_editor(page, book.round.draft, workspace.home)
        bare = key_ms(page)
        whole, fragments = in_widgets(page, session, workspace.home)
        old = at_the_old_desk(page, [session, book], workspace.home)
    short = f"{len(session.critique.notes)} notes on 10,000 words"
    long = f"{len(book.critique.notes)} notes on 100,000 words"
    medians = [statistics.median(times) for times in (desk["keys"], bare)]
    slowest = [statistics.quantiles(times, n=20)[-1] for times in (desk["keys"], bare)]
    rows = [
        (f"Key, {long}", "Bare CodeMirror", *medians, 2),
        ("The same, 95th percentile", "Bare CodeMirror", *slowest, None),
        (f"Verdict, {short}", RELEASE, desk["short"], old[0], 1),
        (f"Verdict, {long}", RELEASE, desk["long"], old[1], 1),
        (f"Verdict, {short}", "Native widgets", desk["short"], whole, None),
        (f"Verdict, {short}", "Native, a fragment a note", desk["short"], fragments, None),
    ]
    print_table(["To paint", "The desk", "Against", "Its time", "Ratio", "Target"], map(line, rows))
    print(f"{desk['arrived']} of {RAPID} rapid decisions arrived.")


def main() -> None:
    run(data_folder(__doc__))


if __name__ == "__main__":
    main()
