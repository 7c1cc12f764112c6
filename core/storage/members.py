"""Who a session is shared with, and whom it was sent to."""

from collections.abc import Iterable, Sequence
from typing import Literal

from ..editorial.values import now
from .store import Connection, Store

Role = Literal["owner", "editor", "viewer"]
_SET_UNREAD = "UPDATE members SET unread = ? WHERE session = ? AND person = ?"


class Members:
    def __init__(self, database: Store) -> None:
        self._database = database

    def of(self, session: str) -> dict[str, Role]:
        sql = "SELECT person, role FROM members WHERE session = ? ORDER BY seq"
        return dict(map(tuple, self._database.run(sql, session)))

    def admit(self, session: str, person: str, role: Role | None) -> None:
        """Set a person's role.

        None removes them. Whoever can no longer edit is no longer waited for.
        """
        with self._database.transaction() as connection:
            if role:
                admit(connection, session, person, role)
            else:
                connection.execute(
                    "DELETE FROM members WHERE session = ? AND person = ?", [session, person]
                )
            if role in (None, "viewer"):
                connection.execute(
                    "UPDATE sessions SET reviewer = NULL, exclusive = FALSE "
                    "WHERE id = ? AND reviewer = ?",
                    [session, person],
                )

    def send(self, session: str, reviewer: str | None, exclusive: bool) -> None:
        self._database.run(
            "UPDATE sessions SET reviewer = ?, exclusive = ? WHERE id = ?",
            *(reviewer, exclusive, session),
        )

    def stir(self, session: str, unread_by: Iterable[str]) -> None:
        """Raise a session to the top of every list, and mark it unread for those people."""
        at = now()
        with self._database.transaction() as connection:
            connection.execute("UPDATE sessions SET updated = ? WHERE id = ?", [at, session])
            connection.execute("UPDATE members SET updated = ? WHERE session = ?", [at, session])
            for person in unread_by:
                connection.execute(_SET_UNREAD, [1, session, person])

    def unread(self, person: str, sessions: Sequence[str]) -> dict[str, bool]:
        """Return whether each of the sessions that are shared with this person is unread."""
        marks = ", ".join("?" * len(sessions))
        sql = f"SELECT session, unread FROM members WHERE person = ? AND session IN ({marks})"
        rows = self._database.run(sql, person, *sessions) if sessions else []
        return {session: bool(unread) for session, unread in rows}

    def mark_read(self, session: str, person: str) -> None:
        self._database.run(_SET_UNREAD, 0, session, person)

    def in_branches(self, session: str) -> dict[str, int]:
        """Count, for each of a session's people, the others in its family that they can see."""
        rows = self._database.run(
            "SELECT m.person, count(*) FROM sessions s JOIN sessions b ON b.family = s.family "
            "JOIN members m ON m.session = b.id "
            "JOIN members here ON here.session = s.id AND here.person = m.person "
            "WHERE s.id = ? AND b.id <> s.id GROUP BY m.person",
            session,
        )
        return dict(map(tuple, rows))

    def transfer(self, old: str, new: str) -> int:
        """Give one person's sessions to another, and return how many changed hands."""
        with self._database.transaction() as connection:
            owned = "SELECT session FROM members WHERE person = ? AND role = 'owner'"
            sessions = [row[0] for row in connection.execute(owned, [old])]
            connection.execute("DELETE FROM members WHERE person = ? AND role = 'owner'", [old])
            for session in sessions:
                connection.execute(
                    "UPDATE sessions SET owner = ?, "
                    "reviewer = CASE reviewer WHEN ? THEN ? ELSE reviewer END WHERE id = ?",
                    [new, old, new, session],
                )
                admit(connection, session, new, "owner")
        return len(sessions)


def admit(connection: Connection, session: str, person: str, role: Role) -> None:
    connection.execute(
        "INSERT INTO members (session, person, role, status, updated) "
        "SELECT id, ?, ?, status, updated FROM sessions WHERE id = ? "
        "ON CONFLICT (session, person) DO UPDATE SET role = excluded.role",
        [person, role, session],
    )
