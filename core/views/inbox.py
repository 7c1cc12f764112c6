"""How the inbox groups and describes sessions."""

from datetime import UTC, datetime
from typing import NamedTuple

from ..runner.listing import Turn
from ..runner.team import Glance as Glance
from ..storage.sessions import Entry as Entry
from ..storage.sessions import Status

#: Each status's heading, and the link into a session that has it.
GROUPS: dict[Status, tuple[str, str]] = {
    "waiting": ("Waiting for you", "Review"),
    "failed": ("Stopped", "See why"),
    "working": ("Running", "Watch"),
    "finished": ("Finished", "Open"),
}
#: The filters, as `Workspace.list` takes them.
WHOSE = {"Anyone": None, "Me": True, "Others": False}
AGES = {"Any time": None, "Past day": 1, "Past week": 7, "Past month": 31}


class Tray(NamedTuple):
    status: Status | None = None
    turn: Turn | None = None


TRAYS = {
    GROUPS["waiting"][0]: Tray("waiting", "mine"),
    "Waiting for others": Tray("waiting", "others"),
    **{name: Tray(status) for status, (name, _) in GROUPS.items() if status != "waiting"},
}


def action(entry: Entry, tray: Tray) -> str:
    return "Open" if entry.status == "waiting" and tray.turn != "mine" else GROUPS[entry.status][1]


def byline(entry: Entry, me: str = "") -> str:
    sent = ""
    if entry.reviewer and entry.status != "finished":
        sent = f" · {'sent to you' if entry.reviewer == me.lower() else 'with ' + entry.reviewer}"
    facts = [f"Round {entry.round}"]
    if entry.words:
        facts.append(counted(entry.words, "word"))
    if entry.notes and entry.status in ("waiting", "finished"):
        facts.append(counted(entry.notes, "open note"))
    return " · ".join([*facts, f"{entry.owner}{sent}", _age(entry.updated)])


def counted(count: int, unit: str) -> str:
    return f"{count:,} {unit}" if count == 1 else f"{count:,} {unit}s"


def _age(at: str) -> str:
    seconds = (datetime.now(UTC) - datetime.fromisoformat(at)).total_seconds()
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if (count := int(seconds // length)) > 0:
            return f"{counted(count, unit)} ago"
    return "just now"
