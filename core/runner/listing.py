"""Which sessions a list shows."""

from datetime import UTC, datetime, timedelta
from typing import Literal

from ..storage.sessions import Test
from .team import Team

#: Whether the next decision is this person's to make, or one that they wait for.
Turn = Literal["mine", "others"]


def filters(team: Team, turn: Turn | None, owned: bool | None, days: float | None) -> list[Test]:
    tests: list[Test] = []
    if turn and team.person:
        mine = "CASE coalesce(s.reviewer, lower(s.owner)) WHEN ? THEN TRUE ELSE FALSE END"
        tests.append((mine if turn == "mine" else f"NOT {mine}", [team.member]))
    elif turn:  # with no sign-in, a session sent to nobody is for whoever is at the machine
        sent_away = "s.reviewer IS NOT NULL AND s.reviewer <> ?"
        tests.append((f"NOT ({sent_away})" if turn == "mine" else sent_away, [team.user.lower()]))
    if owned is not None:
        tests.append((f"lower(s.owner) {'=' if owned else '<>'} lower(?)", [team.user]))
    if days:
        since = datetime.now(UTC) - timedelta(days=days)
        tests.append(("s.updated >= ?", [since.isoformat(timespec="seconds")]))
    return tests
