"""How the inbox groups and describes sessions."""

from datetime import UTC, datetime

from ..storage.sessions import Entry, Status

#: Each status's heading, and the link into a session that has it.
GROUPS: dict[Status, tuple[str, str]] = {
    "waiting": ("Waiting for you", "Review"),
    "failed": ("Stopped", "See why"),
    "working": ("Running", "Watch"),
    "finished": ("Finished", "Open"),
}


def byline(entry: Entry) -> str:
    return f"Round {entry.round} · {entry.owner} · {_age(entry.updated)}"


def _age(at: str) -> str:
    seconds = (datetime.now(UTC) - datetime.fromisoformat(at)).total_seconds()
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if (count := int(seconds // length)) > 0:
            return f"{count} {unit}{'s' * (count > 1)} ago"
    return "just now"
