"""Which sessions have work to do, how far it has got, and what it has finished."""

import time
from dataclasses import dataclass

from ..editorial.notes import Usage
from ..editorial.values import Text, Value
from ..text.words import storable
from .store import Store

#: Seconds.
MOMENT = 0.1


class Progress(Value):
    label: str = ""
    done: float = 0
    total: float = 0
    #: The model's reply so far.
    text: Text = ""


@dataclass(frozen=True)
class Job:
    error: str | None
    attempt: int
    starts: int
    cancelled: bool
    skip: str | None
    progress: Progress


class Jobs:
    def __init__(self, database: Store) -> None:
        self._database = database
        self._run = database.run
        self._untouched: frozenset[str] = frozenset()
        self._looked = 0.0
        #: Whether this process looks for due work in the background.
        self.swept = False

    def get(self, session: str) -> Job | None:
        for row in self._run("SELECT * FROM jobs WHERE session = ?", session):
            progress = Progress.model_validate_json(row["progress"] or "{}")
            cancelled = bool(row["cancelled"])
            return Job(
                row["error"], row["attempt"], row["starts"], cancelled, row["skip"], progress
            )
        return None

    def untouched(self, session: str) -> bool:
        """Whether, a moment ago, nobody had cancelled or skipped it. One query serves every job."""
        if time.monotonic() - self._looked > MOMENT:
            self._looked = time.monotonic()
            rows = self._run("SELECT session FROM jobs WHERE cancelled = 0 AND skip IS NULL")
            self._untouched = frozenset(row[0] for row in rows)
        return session in self._untouched

    def due(self) -> list[str]:
        return [row[0] for row in self._run("SELECT session FROM jobs WHERE error IS NULL")]

    def add(self, session: str) -> None:
        self._run("INSERT INTO jobs (session) VALUES (?) ON CONFLICT DO NOTHING", session)

    def remove(self, session: str) -> None:
        self._run("DELETE FROM jobs WHERE session = ?", session)

    def count_start(self, session: str) -> None:
        self._run("UPDATE jobs SET starts = starts + 1 WHERE session = ?", session)

    def fail(self, session: str, error: str) -> None:
        self._run("UPDATE jobs SET error = ?, progress = NULL WHERE session = ?", error, session)

    def retry(self, session: str) -> None:
        self._run(
            "UPDATE jobs SET error = NULL, cancelled = 0, starts = 0, attempt = attempt + 1 "
            "WHERE session = ? AND error IS NOT NULL",
            session,
        )

    def cancel(self, session: str) -> None:
        self._run("UPDATE jobs SET cancelled = 1 WHERE session = ?", session)

    def skip(self, session: str, step: str) -> None:
        self._run("UPDATE jobs SET skip = ? WHERE session = ?", step, session)

    def report(self, session: str, progress: Progress) -> None:
        stored = progress.model_dump_json()
        self._run("UPDATE jobs SET progress = ? WHERE session = ?", stored, session)

    def keep(self, session: str, step: str, key: str | None, value: str) -> None:
        with self._database.transaction() as connection:
            connection.execute(
                "INSERT INTO results (session, step, key, value) VALUES (?, ?, ?, ?)",
                (session, step, key, storable(value)),
            )
            connection.execute("UPDATE jobs SET starts = 0 WHERE session = ?", [session])

    def results(self, session: str, step: str) -> dict[str, str]:
        return {row["key"]: row["value"] for row in self._rows(session, step, "NOT NULL")}

    def usage(self, session: str, step: str) -> list[Usage]:
        return [Usage.model_validate_json(r["value"]) for r in self._rows(session, step, "NULL")]

    def _rows(self, session: str, step: str, key: str) -> list[dict[str, str]]:
        sql = f"SELECT key, value FROM results WHERE session = ? AND step = ? AND key IS {key}"
        return list(map(dict, self._run(f"{sql} ORDER BY seq", session, step)))
