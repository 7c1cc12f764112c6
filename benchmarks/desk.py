"""How soon a key and a verdict are painted, each beside its baselines."""

import json
import os
import re
import statistics
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from unittest.mock import patch

from deno import find_deno_bin
from playwright.sync_api import Browser, Page

from core.runner.session import Session
from core.workspace import Workspace
from pages.desk.bundle import FOLDER
from tests.support import App, eventually, stet

from .common import RELEASE, data_folder, print_table, prose, released, scratch_workspace, verdict
from .timing import chromium

NOTES, PRESSES, RAPID = 60, 12, 30
TYPED = (" and so the long night wore on,", " and we waited for the day")

# From the input event to the end of the first frame whose text is new and has the given words.
STOPWATCH = """(words) => {
  const host = [...document.querySelectorAll("div")].find((div) => div.shadowRoot);
  const text = () => (host ? host.shadowRoot.querySelector(".meter") : document.body).textContent;
  const before = text();
  window.painted = null;
  new MutationObserver((_, observer) => {
    if (text() === before || !text().includes(words)) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => (painted = performance.now() - pressed)));
  }).observe(host?.shadowRoot ?? document.body, {
    childList: true, subtree: true, characterData: true,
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
    """Start one with at least that many. A few of the typos go unflagged."""
    typos = notes + notes // 20
    while len((session := workspace.start(with_typos(text, typos))).critique.notes) < notes:
        typos += notes // 5
    return session


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1440, "height": 1000})
    page.add_init_script(CLOCK)
    page.set_default_timeout(300_000)
    return page


def painted_ms(page: Page, act: Callable[[], None], words: str = "") -> float:
    page.wait_for_timeout(1000)
    page.evaluate(STOPWATCH, words)
    act()
    return float(eventually(lambda: page.evaluate("window.painted"), every=0.5))


def verdict_ms(pages: list[Page]) -> list[float]:
    """Return each page's median. They take turns, so that a busy machine slows them alike."""
    turns = [
        [painted_ms(page, partial(page.keyboard.press, "a")) for page in pages]
        for _ in range(PRESSES)
    ]
    return [statistics.median(times) for times in zip(*turns, strict=True)]


def key_ms(pages: list[Page]) -> list[list[float]]:
    """At about 80 words a minute, near the start of the text, a few words to each in turn."""
    for page in pages:
        content = page.locator(".cm-content")
        content.click(position={"x": 300, "y": 200})
        content.evaluate(KEY_WATCH)
    for words in 2 * TYPED:
        for page in pages:
            page.keyboard.type(words, delay=150)
            page.wait_for_timeout(1500)
    return [page.evaluate("keys") for page in pages]


def bare_editor(page: Page, text: str, folder: Path) -> None:
    script, source = folder / "bare.js", Path(__file__).with_name("bare_editor.ts")
    flags = ["--quiet", "--minify", f"--config={FOLDER / 'deno.json'}", f"--output={script}"]
    subprocess.run([find_deno_bin(), "bundle", *flags, source], check=True)
    page.goto("about:blank")
    page.evaluate("text => { window.manuscript = text; }", text)
    page.add_script_tag(path=script, type="module")


def old_desk(sessions: list[Session], folder: Path) -> tuple[App, list[str]]:
    """Serve the same drafts from that release, in a library of its own. Returns their ids too."""
    old = released(folder)
    with patch.dict(os.environ, STET_HOME=str(folder / "old"), PYTHONPATH=str(old)):
        ids = []
        for session in sessions:
            (old / "draft.md").write_text(session.round.draft, "utf-8")
            ids.append(json.loads(stet("new", "draft.md", "--json", cwd=old).stdout)["id"])
        return App(cwd=old), ids


def rapid_verdicts(page: Page, workspace: Workspace, session: Session) -> tuple[int, int]:
    """Return how many verdicts the page shows after a burst of keys, and how many are stored."""
    for n in range(RAPID):
        page.keyboard.press("ar"[n % 2])
    eventually(lambda: page.locator(".saved").text_content() == "Saved", seconds=300)
    shown = int(page.locator(".meter").inner_text().split()[0])
    return shown, len(workspace.review(session).verdicts)


def at_both_desks(browser: Browser, workspace: Workspace, sessions: list[Session]) -> dict:
    """The first session is the short one, and the second the book."""
    found: dict = {}
    with ExitStack() as running:
        old, ids = old_desk(sessions, workspace.home)
        running.callback(old.kill)
        running.callback((app := App()).kill)
        pages = [running.enter_context(new_page(browser)) for _ in range(2)]
        for name, session, id in zip(("short", "long"), sessions, ids, strict=True):
            for page, url, opened in zip(pages, (app.url, old.url), (session.id, id), strict=True):
                page.goto(f"{url}/review?session={opened}")
                page.locator(".card.on").wait_for()
            found[name] = verdict_ms(pages)
            if name == "short":
                found["rapid"] = rapid_verdicts(pages[0], workspace, session)
        bare_editor(pages[1], sessions[1].round.draft, workspace.home)
        return found | {"keys": key_ms(pages)}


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
        times = (painted_ms(page, partial(act, n), f"Accepted {n}.") for n in range(PRESSES // 2))
        return statistics.median(times)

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
        desk = at_both_desks(browser, workspace, [session, book])
        whole, fragments = in_widgets(new_page(browser), session, workspace.home)
    short = f"{len(session.critique.notes)} notes on 10,000 words"
    long = f"{len(book.critique.notes)} notes on 100,000 words"
    medians = [statistics.median(times) for times in desk["keys"]]
    slowest = [statistics.quantiles(times, n=20)[-1] for times in desk["keys"]]
    rows = [
        (f"Key, {long}", "Bare CodeMirror", *medians, 2),
        ("The same, 95th percentile", "Bare CodeMirror", *slowest, None),
        (f"Verdict, {short}", RELEASE, *desk["short"], 1),
        (f"Verdict, {long}", RELEASE, *desk["long"], 1),
        (f"Verdict, {short}", "Native widgets", desk["short"][0], whole, None),
        (f"Verdict, {short}", "Native, a fragment a note", desk["short"][0], fragments, None),
    ]
    print_table(["To paint", "The desk", "Against", "Its time", "Ratio", "Target"], map(line, rows))
    print(
        "After a burst of keys the page showed {} verdicts, and {} were stored.".format(
            *desk["rapid"]
        )
    )


def main() -> None:
    run(data_folder(__doc__))


if __name__ == "__main__":
    main()
