"""A person at a browser."""

from contextlib import suppress

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ..support import eventually

# Where the given words begin and end on screen, found among the manuscript's text nodes.
EDGES = """(article, [first, last]) => {
  const edge = (words, atEnd) => {
    const leaves = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
    while (!leaves.nextNode().data.includes(words));
    const leaf = leaves.currentNode;
    const range = new Range();
    range.setStart(leaf, leaf.data.indexOf(words));
    range.setEnd(leaf, leaf.data.indexOf(words) + words.length);
    const box = [...range.getClientRects()].at(atEnd ? -1 : 0);
    return [atEnd ? box.right - 1 : box.left + 1, box.top + box.height / 2];
  };
  return [edge(first, false), edge(last, true)];
}"""
# The editor draws only what is in view, so its text is read where `EditorView.findFromDOM` looks.
TEXT = "content => content.cmTile.root.view.state.doc.toString()"
SETTLED = "!document.getAnimations().some((each) => each instanceof CSSTransition)"


class Tab:
    def __init__(self, browser, app, width=1440, height=1000, **options):
        self.app, self.faults = app, []
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.route(lambda url: not url.startswith(app.url), self._refuse)
        self.page = context.new_page()
        self.page.set_default_timeout(90_000)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.find = self.page.locator

    def _refuse(self, route):
        if self.app.provider and route.request.url.startswith(self.app.provider):
            route.continue_()
            return
        self.faults.append(f"requested {route.request.url}")
        route.abort()

    def open(self, screen, session=None, **params):
        query = (
            "&".join(f"{k}={v}" for k, v in ({"session": session.id} | params).items())
            if session
            else ""
        )
        self.page.goto(f"{self.app.url}/{screen}?{query}")
        self.find(".desk header" if session else "h1").wait_for()
        return self

    def go(self, screen):
        self.page.get_by_role("link", name=screen).first.click()

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def click(self, name):
        self.button(name).click()

    def field(self, label):
        return self.page.get_by_role("textbox", name=label)

    def press(self, keys):
        for key in keys:
            self.page.keyboard.press(key)

    def select(self, first, last=None):
        """With the mouse, from the start of `first` to the end of `last`."""
        start, end = self.find("article").evaluate(EDGES, [first, last or first])
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=4)
        mouse.up()

    def put_cursor(self, words, after=True):
        """With a click."""
        self.page.mouse.click(*self.find("article").evaluate(EDGES, [words, words])[after])

    def type(self, text):
        self.page.keyboard.type(text)

    def key(self, *combinations):
        self.press(combinations)

    def text(self):
        """The whole working text, with its markup."""
        return self.find(".cm-content").evaluate(TEXT)

    def reads(self, text):
        with suppress(AssertionError):
            eventually(lambda: self.text() == text, seconds=30)
        assert self.text() == text

    def menu(self, name):
        self.find(f"summary:text('{name}'), summary[aria-label='{name}']").first.click()

    def filter(self, field, value):
        self.menu(" notes")
        self.page.get_by_label(f"Filter by {field}").select_option(value)
        self.menu(" notes")

    def accept_shown(self):
        self.menu(" notes")
        self.find(".tools").get_by_role("button", name="Accept").click()

    def save_form(self):
        self.key("Control+Enter")

    def finish(self):
        self.click("Finish")
        self.sees("✓ Finished.")

    def sees(self, text, within="body"):
        expect(self.find(within).get_by_text(text).first).to_be_visible()

    def serious_findings(self):
        """What axe finds on the screen, once Streamlit has fetched its elements and our styles."""
        expect(self.find("[data-testid=stSkeleton]")).to_have_count(0)
        eventually(lambda: self.page.evaluate(SETTLED))
        found = Axe().run(self.page, ".stMain").response["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        return [(v["id"], n["html"], n["failureSummary"]) for v in serious for n in v["nodes"]]

    def saved(self):
        expect(self.find(".saved")).to_have_text("Saved")

    def revise(self):
        self.click("Revise")
        self.find(".sheet").wait_for()
