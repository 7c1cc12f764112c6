"""What typing and an idle tab cost, and whether two browsers at odds end with one text."""

import random
import re
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from unittest.mock import patch

from core.desk import Desk
from core.workspace import Workspace
from tests.browser.tab import Tab
from tests.editor import Editor
from tests.support import App, eventually

from .common import print_table, prose, scratch_workspace, verdict
from .timing import chromium

EDITS, BURST = 2000, 25
#: The bursts before which the server is killed. It stays down for `DOWN` of them.
KILLS, DOWN = (20, 55), 6
RELOADS = 8
#: Each word that is put in is new, so that a lost or a doubled one shows.
TYPED = re.compile(r" zq\d+x")

# Each edit is a transaction of its own, as a key's is. Returns what it put in and took out.
EDIT = """(content, steps) => {
  const view = content.cmTile.root.view, done = [];
  for (const [where, word] of steps) {
    const places = [...view.state.doc.toString().matchAll(word ? / /g : / zq\\d+x/g)];
    if (!places.length) continue;
    const { index: from, 0: found } = places[Math.floor(where * places.length)];
    const changes = word ? { from, insert: word } : { from, to: from + found.length };
    view.dispatch({ changes, userEvent: word ? "input.type" : "delete" });
    done.push([Boolean(word), word ?? found]);
  }
  return done;
}"""


def bytes_for_a_word(workspace: Workspace, text: str) -> int:
    """Count the message with a word's six keys and its answer, as JSON."""
    editor = Editor(workspace, workspace.start(text).id)
    editor.send()
    editor.type(re.search(r"[a-z]+ the", text[500:])[0], " great")
    return editor.bytes


def queries(workspace: Workspace, poll: Callable[[], object]) -> int:
    """Count the trips to the database that a poll makes once its tab has settled."""
    store = workspace._library.database
    for _ in range(4):
        poll()
    with ExitStack() as stack:
        spies = [
            stack.enter_context(patch.object(store, name, wraps=getattr(store, name)))
            for name in ("transaction", "saver")
        ]
        poll()
    return sum(spy.call_count for spy in spies)


def idle_polls(workspace: Workspace, text: str) -> tuple[int, int]:
    """Return the queries of a tab, and those of `Desk`, which reads everything at every poll."""
    person = workspace.signed_in("ann@example.org")
    id = person.start(text).id
    desk = Desk(person, "review", id)
    return (
        queries(workspace, Editor(person, id).send),
        queries(workspace, lambda: desk.show(desk.receive({})[0], {})),
    )


def scribble(tabs: list[Tab], app: App, chance: random.Random) -> tuple[set[str], int]:
    """Return the words that should be left, and how many edits were made."""
    bursts, numbers, put, cut, made = EDITS // BURST, count(), set(), set(), 0
    down = {burst for kill in KILLS for burst in range(kill, kill + DOWN)}
    reloads = chance.sample([burst for burst in range(bursts) if burst not in down], RELOADS)
    for burst in range(bursts):
        if burst in KILLS:
            app.kill()
        elif burst - DOWN in KILLS:
            app.start()
        tab = chance.choice(tabs)
        words = (f" zq{next(numbers)}x" if chance.random() < 0.6 else None for _ in range(BURST))
        done = tab.find(".cm-content").evaluate(EDIT, [[chance.random(), word] for word in words])
        for added, word in done:
            (put if added else cut).add(word)
        made += len(done)
        if burst in reloads:  # at once, with edits unsent or on their way
            tab.page.reload()
            tab.find(".cm-content").wait_for()
            eventually(tab.text)
        tab.page.wait_for_timeout(chance.choice([0, 100, 600]))
    return put - cut, made


def two_browsers(workspace: Workspace, text: str) -> list[object]:
    session, app = workspace.start(text), App()
    try:
        with chromium() as browser:
            tabs = [Tab(browser, app).open("review", session) for _ in range(2)]
            for tab in tabs:
                tab.reads(session.round.draft)
            wanted, made = scribble(tabs, app, random.Random(0))
            for tab in tabs:
                eventually(lambda tab=tab: tab.find(".saved").text_content() == "Saved", 180, 1)
            stored = Editor(workspace, session.id, typing=True).text
            for tab in tabs:
                tab.reads(stored)
    finally:
        app.kill()
    found = Counter(TYPED.findall(stored))
    lost, doubled = len(wanted - found.keys()), found.total() - len(found.keys() & wanted)
    whole = TYPED.sub("", stored) == session.round.draft
    met = verdict(whole and not lost and not doubled)
    return [made, RELOADS, len(KILLS), lost, doubled, "yes" if whole else "no", met]


def run(data: Path) -> None:
    with scratch_workspace() as workspace:
        short = prose(data, 1000)
        few, many = (bytes_for_a_word(workspace, text) for text in (short, prose(data, 100_000)))
        now, before = idle_polls(workspace, short)
        rows = [
            ["Bytes for a typed word, 100,000 words", many, f"{few} on 1,000"],
            ["Queries for an idle tab's poll", now, f"{before} reading everything"],
        ]
        targets = [f"1.5 times: {verdict(many <= 1.5 * few)}", f"2: {verdict(now <= 2)}"]
        print_table(
            ["", "Stet", "Against", "Target"],
            ([*row, target] for row, target in zip(rows, targets, strict=True)),
        )
        header = ["Edits", "Reloads", "Kills", "Lost", "Doubled or revived", "Draft intact", ""]
        print_table(header, [two_browsers(workspace, short)])
