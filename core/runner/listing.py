"""Which sessions a list shows."""

from datetime import UTC, datetime, timedelta
from typing import Literal

from ..storage.sessions import Test
from .team import Team

#: Whether the next decision is this person's to make, or one that they wait for.
Turn = Literal["mine", "others"]


def filters(team: Team, turn: Turn | None, owned: bool | None, days: float | None) -> list[Test]:
    tests: list[Test] = []
    if turn:
        # With no sign-in, a session that was sent to nobody is for whoever is at the machine.
        unsent = "lower(s.owner)" if team.person else "?"
        me = [team.user.lower()] * (1 if team.person else 2)
        tests.append((f"coalesce(s.reviewer, {unsent}) {'=' if turn == 'mine' else '<>'} ?", me))
    if owned is not None:
        tests.append((f"lower(s.owner) {'=' if owned else '<>'} lower(?)", [team.user]))
    if days:
        since = datetime.now(UTC) - timedelta(days=days)
        tests.append(("s.updated >= ?", [since.isoformat(timespec="seconds")]))
    return tests
