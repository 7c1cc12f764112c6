"""The Inbox and its search, with 100 and with 10,000 sessions of 300 words among ten people."""

import random
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from core.storage.sessions import Entry, Status
from core.views.inbox import TRAYS
from core.workspace import Workspace

from .common import print_table, prose, scratch_workspace, verdict
from .databases import both
from .timing import medians

SIZES = (100, 10_000)
PEOPLE = [f"writer{n}@example.org" for n in range(10)]
STATUSES: list[Status] = ["finished", "waiting", "finished", "failed", "finished", "working"]
PAGE = 21


def fill(workspace: Workspace, count: int, words: list[str]) -> None:
    """Only the index, which is all that the Inbox reads. The first person shares in every one."""
    library, rng, now = workspace._library, random.Random(1), datetime.now(UTC)
    for n in range(count):
        id, start, owner = f"{n:012x}", rng.randrange(len(words) - 300), rng.choice(PEOPLE)
        at = (now - timedelta(minutes=count - n)).isoformat(timespec="seconds")
        title = " ".join(words[start : start + 6])
        entry = Entry(id, title, owner, rng.choice(STATUSES), 1, at, at, id)
        library.sessions.add(entry, None, (), {PEOPLE[0]: "editor"} | {owner: "owner"})
        library.search.add(id, [*words[start : start + 300], *(["quokka"] if n == 7 else [])])
    if library.database.queue:
        library.database.run("ANALYZE")  # as the server would have, by the time there were so many


def trays(workspace: Workspace) -> None:
    for tray in TRAYS.values():
        workspace.list(tray.status, limit=PAGE, turn=tray.turn)


def searching(words: str) -> Callable[[Workspace], object]:
    return lambda workspace: workspace.list(search=words, limit=PAGE)


ASKED = {
    "Inbox": trays,
    "A word in one session": searching("quokka"),
    "Words in nearly all": searching("the and which"),
    "A word in none": searching("zanzibar"),
}


def run(data: Path) -> None:
    words, rows = prose(data, 100_000).split(), []
    for databases in both():
        with ExitStack() as stack:
            libraries = []
            for size in SIZES:
                libraries.append(stack.enter_context(scratch_workspace(**databases.new())))
                stack.enter_context(libraries[-1]._library.database.held_open())
                fill(libraries[-1], size, words)
            seen = {
                "no sign-in": libraries,
                "signed in": [library.signed_in(PEOPLE[0]) for library in libraries],
            }
            for who, pair in seen.items():
                for name, ask in ASKED.items():
                    few, many = medians([partial(ask, workspace) for workspace in pair], 31)
                    times = f"{few:.1f} ms", f"{many:.1f} ms", f"{many / few:.1f}"
                    rows.append(
                        [f"{databases.name}, {who}", name, *times, verdict(many <= 2 * few)]
                    )
    print_table(["", "", *(f"{size:,}" for size in SIZES), "Ratio", "At most 2"], rows)
