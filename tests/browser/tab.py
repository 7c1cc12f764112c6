"""A person at a browser."""

from playwright.sync_api import expect

# Where the given words begin and end on screen, found among the manuscript's text nodes.
EDGES = """(article, [first, last]) => {
  const edge = (words, atEnd) => {
    const leaves = [...article.querySelectorAll("[data-at]")];
    const leaf = leaves.find((n) => n.textContent.includes(words));
    const at = leaf.textContent.indexOf(words);
    const range = new Range();
    range.setStart(leaf.firstChild, at);
    range.setEnd(leaf.firstChild, at + words.length);
    const box = [...range.getClientRects()].at(atEnd ? -1 : 0);
    return [atEnd ? box.right - 1 : box.left + 1, box.top + box.height / 2];
  };
  return [edge(first, false), edge(last, true)];
}"""


class Tab:
    def __init__(self, browser, app, width=1440, **options):
        self.app, self.faults = app, []
        context = browser.new_context(viewport={"width": width, "height": 1000}, **options)
        context.route(lambda url: not url.startswith(app.url), self._refuse)
        self.page = context.new_page()
        self.page.set_default_timeout(40_000)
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

    def sees(self, text, within="body"):
        expect(self.find(within).get_by_text(text).first).to_be_visible()

    def saved(self):
        expect(self.find(".saved")).to_have_text("Saved")

    def revise(self):
        self.click("Revise")
        self.find(".sheet").wait_for()
