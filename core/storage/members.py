"""Who a session is shared with, and whom it was sent to."""

from typing import Literal

from .store import Connection, Store

Role = Literal["owner", "editor", "viewer"]


class Members:
    def __init__(self, database: Store) -> None:
        self._database = database

    def of(self, session: str) -> dict[str, Role]:
        sql = "SELECT person, role FROM members WHERE session = ? ORDER BY seq"
        return dict(map(tuple, self._database.run(sql, session)))

    def admit(self, session: str, person: str, role: Role | None) -> None:
        """None removes them. Whoever can no longer edit is no longer waited for."""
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

    def transfer(self, old: str, new: str) -> int:
        """Returns how many sessions changed hands."""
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
