"""Record the README's animation from the real app: python -m docs.animate

It tries the sample with no model, so every note in it is the rules' own.
"""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from PIL import Image

from benchmarks.common import scratch_workspace
from benchmarks.timing import chromium
from tests.browser.tab import Tab
from tests.support import App

TARGET = Path(__file__).with_name("loop.gif")
WIDTH, HEIGHT = 1280, 760


def scenes(tab: Tab) -> Iterator[float]:
    """Act out the loop. After each step, yield the seconds for which it is shown."""
    tab.open("new").click("Try the sample")
    cards = tab.find(".card").get_by_role("button", name="Accept")
    cards.first.wait_for()
    yield 2.5
    for _ in range(3):
        cards.first.click()
        yield 1.2
    tab.put_cursor("hanging baskets")
    for word in (" every", " single", " spring"):
        tab.type(word)
        yield 0.5
    tab.sees("every single spring", "article")
    tab.saved()
    yield 1.2
    tab.revise()
    yield 3.5
    tab.go("Timeline")
    tab.sees("Round 2")
    yield 3


def main() -> None:
    frames, durations = [], []
    with scratch_workspace(STET_USER="editor"), chromium() as browser:
        app = App()
        try:
            tab = Tab(browser, app, WIDTH, HEIGHT)
            for seconds in scenes(tab):
                tab.page.wait_for_timeout(1500)
                shot = Image.open(BytesIO(tab.page.screenshot())).convert("RGB")
                frames.append(shot.quantize(128, dither=Image.Dither.NONE))
                durations.append(int(seconds * 1000))
        finally:
            app.kill()
    frames[0].save(TARGET, append_images=frames[1:], duration=durations, loop=0, optimize=True)
    print(f"{TARGET.name}: {len(frames)} frames, {TARGET.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
