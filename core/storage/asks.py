"""What was asked for at a pause that is not yet decided, and how far each request has got."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..editorial.asks import Asked
from ..editorial.notes import Usage
from ..editorial.rounds import total
from ..editorial.values import fingerprint
from ..text.words import storable
from .jobs import Progress
from .store import Store, insert

#: Begins the key of a request, which is also the name of its lock. No session's id does.
PREFIX = "ask."


class Row(NamedTuple):
    key: str
    session: str
    round: int
    #: With the tokens that it has used so far.
    asked: Asked
    progress: Progress
    #: Since it last made progress.
    starts: int


def key_of(session: str, id: str) -> str:
    return PREFIX + fingerprint(session, id)


class Asks:
    """Whoever adds or changes one holds the lock of its session's review."""

    def __init__(self, database: Store) -> None:
        self._database = database
        self._run = database.run

    def of(self, session: str, round: int) -> list[Row]:
        sql = "SELECT * FROM asks WHERE session = ? AND round = ? ORDER BY seq"
        return list(map(self._row, self._run(sql, session, round)))

    def running(self, key: str) -> Row | None:
        rows = self._run("SELECT * FROM asks WHERE key = ? AND state = 'working'", key)
        return self._row(rows[0]) if rows else None

    def is_running(self, key: str) -> bool:
        return bool(self._run("SELECT 1 FROM asks WHERE key = ? AND state = 'working'", key))

    def _row(self, row: Any) -> Row:
        asked = Asked.model_validate_json(row["asked"])
        if asked.state == "working":
            asked = asked.but(usage=total(self.usage(row["key"])))
        progress = Progress.model_validate_json(row["progress"] or "{}")
        return Row(row["key"], row["session"], row["round"], asked, progress, row["starts"])

    def due(self) -> list[str]:
        sql = "SELECT key FROM asks WHERE state = 'working' ORDER BY seq"
        return [row[0] for row in self._run(sql)]

    def add(self, session: str, round: int, asked: Iterable[Asked]) -> None:
        """Store requests, once each, however often they are sent."""
        with self._database.transaction() as connection:
            for one in asked:
                row = {"session": session, "round": round, "key": key_of(session, one.id)}
                row |= {"state": one.state, "asked": one.model_dump_json()}
                insert(connection, "asks", row, "ON CONFLICT DO NOTHING")

    def change(self, key: str, asked: Asked) -> None:
        with self._database.transaction() as connection:
            connection.execute(
                "UPDATE asks SET state = ?, asked = ?, beat = beat + 1 WHERE key = ?",
                (asked.state, asked.model_dump_json(), key),
            )
            if asked.state != "working":
                connection.execute("UPDATE asks SET progress = NULL WHERE key = ?", [key])
                connection.execute("DELETE FROM ask_results WHERE ask = ?", [key])

    def clear(self, session: str) -> None:
        self._run("DELETE FROM asks WHERE session = ?", session)

    def count_start(self, key: str) -> None:
        self._run("UPDATE asks SET starts = starts + 1 WHERE key = ?", key)

    def report(self, key: str, progress: Progress) -> None:
        sql = "UPDATE asks SET progress = ?, beat = beat + 1 WHERE key = ? AND state = 'working'"
        self._run(sql, progress.model_dump_json(), key)

    def keep(self, key: str, part: str | None, value: str) -> None:
        """Keep a finished part or, with no name, the tokens of one call."""
        with self._database.transaction() as connection:
            connection.execute("UPDATE asks SET starts = 0 WHERE key = ?", [key])
            connection.execute(
                "INSERT INTO ask_results (session, ask, part, value) "
                "SELECT session, key, ?, ? FROM asks WHERE key = ? AND state = 'working'",
                (part, storable(value), key),
            )

    def results(self, key: str) -> dict[str, str]:
        sql = "SELECT part, value FROM ask_results WHERE ask = ? AND part IS NOT NULL ORDER BY seq"
        return {row["part"]: row["value"] for row in self._run(sql, key)}

    def usage(self, key: str) -> list[Usage]:
        sql = "SELECT value FROM ask_results WHERE ask = ? AND part IS NULL ORDER BY seq"
        return [Usage.model_validate_json(row[0]) for row in self._run(sql, key)]
