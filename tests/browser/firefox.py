"""A person at the system's Firefox, driven over WebDriver BiDi. Playwright needs its own build."""

import json
import socket
import subprocess
from contextlib import contextmanager
from functools import partial
from itertools import count

from websockets.sync.client import connect

from ..support import eventually, free_port
from .tab import EDGES, TEXT

KEYS = {"Control": "\ue009", "Shift": "\ue008", "Enter": "\ue006", "Escape": "\ue00c"}
KEYS |= {"Alt": "\ue00a", "ArrowUp": "\ue013", "End": "\ue010", "Backspace": "\ue003"}
# The elements that match, in the page or in the desk, that have those words and are shown.
ALL = """(selector, words) => [document, ...[...document.querySelectorAll("div")]
  .flatMap((div) => div.shadowRoot ?? [])]
  .flatMap((root) => [...root.querySelectorAll(selector)])
  .filter((found) => found.textContent.includes(words) && found.checkVisibility())"""
MIDDLE = """(found) => {
  found.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = found.getBoundingClientRect();
  return !found.disabled && [x + width / 2, y + height / 2];
}"""
# Firefox's own services are sent to a port of ours, which refuses them. Loopback is not proxied.
PREFERENCES = """user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.http_port", {port});
user_pref("network.proxy.ssl_port", {port});
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.allow_bypass", false);"""

patiently = partial(eventually, seconds=150, every=0.3)


@contextmanager
def firefox(program, profile):
    refusing = socket.socket()
    refusing.bind(("127.0.0.1", 0))
    port, started = free_port(), profile / "WebDriverBiDiServer.json"
    (profile / "user.js").write_text(PREFERENCES.format(port=refusing.getsockname()[1]))
    flags = ["--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"]
    process = subprocess.Popen([program, *flags])
    try:
        patiently(started.exists)
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as line:
            yield Firefox(line)
    finally:
        process.terminate()
        process.wait()
        refusing.close()


class Firefox:
    def __init__(self, line):
        self._line, self._ids, self.faults = line, count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        size = {"width": 1440, "height": 900}
        self.send("browsingContext.setViewport", context=self.context, viewport=size)

    def send(self, method, **params):
        id = next(self._ids)
        self._line.send(json.dumps({"id": id, "method": method, "params": params}))
        while (said := json.loads(self._line.recv(timeout=120))).get("id") != id:
            if (entry := said["params"])["type"] == "javascript" and entry["level"] == "error":
                self.faults.append(entry["text"])
        assert said["type"] == "success", said
        return said["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def each(self, selector, script="(found) => found.textContent", given=None, words=""):
        """Return what the script gives for each element that matches."""
        found = f"({ALL})(...{json.dumps([selector, words])})"
        said = self.send(
            "script.evaluate",
            expression=f"JSON.stringify({found}.map((e) => ({script})(e, {json.dumps(given)})))",
            target={"context": self.context},
            awaitPromise=False,
        )
        assert said["type"] == "success", said
        return json.loads(said["result"]["value"])

    def sees(self, words, within=".desk"):
        patiently(lambda: self.each(within, words=words))

    def reads(self, text):
        patiently(lambda: self.each(".cm-content", TEXT) == [text])

    def click(self, words, selector="button"):
        at = patiently(lambda: next(filter(None, self.each(selector, MIDDLE, words=words)), None))
        self._drag(at, at)

    def select(self, first, last=None):
        self._drag(*self.each("article", EDGES, [first, last or first])[0])

    def type(self, text):
        self.key(*text)

    def key(self, *combinations):
        actions = []
        for combination in combinations:
            keys = [KEYS.get(key, key) for key in combination.split("+")]
            actions += [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self._perform("key", actions)

    def _drag(self, *places):
        start, end = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in places)
        down, up = ({"type": name, "button": 0} for name in ("pointerDown", "pointerUp"))
        self._perform("pointer", [start, down, end, up])

    def _perform(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])
