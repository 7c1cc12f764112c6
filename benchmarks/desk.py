"""How soon a verdict is painted, at the desk and in native widgets: 60 notes on 10,000 words."""

import json
import re
import statistics
import sys
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page

from core.runner.session import Session
from core.workspace import Workspace
from tests.support import App, eventually

from .common import data_folder, print_table, prose, scratch_workspace
from .timing import chromium

NOTES, PRESSES, RAPID = 60, 10, 30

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
# Installed before the page's own listeners, which stop the event.
CLOCK = """for (const name of ["keydown", "pointerup"]) {
  addEventListener(name, (event) => { window.pressed = event.timeStamp; }, { capture: true });
}"""


def session_with_notes(workspace: Workspace, text: str, notes: int) -> Session:
    """Typos are planted, evenly, until the rules give so many notes."""
    while (wanted := notes - len((session := workspace.start(text)).critique.notes)) > 0:
        places = [match.start() for match in re.finditer(" the ", text)]
        for at in places[:: len(places) // wanted][:wanted]:
            text = f"{text[:at]} teh {text[at + 5 :]}"
    return session


def median_ms(page: Page, act: Callable[[int], None], shows: Callable[[int], str]) -> float:
    times = []
    for n in range(PRESSES):
        page.wait_for_timeout(1500)
        page.evaluate(STOPWATCH, shows(n))
        act(n)
        times.append(page.evaluate("window.painted"))
    return statistics.median(times)


def at_the_desk(page: Page, workspace: Workspace, session: Session) -> tuple[float, int]:
    app = App()
    try:
        page.goto(f"{app.url}/review?session={session.id}")
        page.locator(".card.on").wait_for()
        taken = median_ms(page, lambda _: page.keyboard.press("a"), lambda n: f"{n + 1} of ")
        for n in range(RAPID):
            page.keyboard.press("ar"[n % 2])
        eventually(lambda: page.locator(".saved").text_content() == "Saved")
        return taken, len(workspace.review(session).verdicts) - PRESSES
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


def run(data: Path) -> None:
    with scratch_workspace() as workspace, chromium() as browser:
        session = session_with_notes(workspace, prose(data, 10_000), NOTES)
        book = session_with_notes(workspace, prose(data, 100_000), 10 * NOTES)
        page = browser.new_page(viewport={"width": 1440, "height": 1000})
        page.add_init_script(CLOCK)
        desk, arrived = at_the_desk(page, workspace, session)
        at_length, _ = at_the_desk(page, workspace, book)
        whole, fragments = in_widgets(page, session, workspace.home)
    timed = {"The desk": desk, "Native widgets": whole, "Native, a fragment a note": fragments}
    timed[f"The desk, {len(book.critique.notes)} notes on 100,000 words"] = at_length
    rows = ([name, f"{ms:.0f} ms", f"{ms / desk:.1f}"] for name, ms in timed.items())
    print_table([f"{len(session.critique.notes)} notes", "To paint", "Against the desk"], rows)
    print(f"{arrived} of {RAPID} rapid decisions arrived.")


def main() -> None:
    run(data_folder(__doc__))


if __name__ == "__main__":
    main()
