"""The index of sessions, and the files that they began as."""

import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple

from ..editorial.rounds import Source
from ..editorial.unattended import Delegation
from ..editorial.values import now
from ..errors import NotFoundError
from .database import Database

Status = Literal["working", "waiting", "failed", "finished"]


@dataclass(frozen=True)
class Entry:
    id: str
    title: str
    owner: str
    status: Status
    round: int
    created: str
    updated: str
    family: str
    parent: str | None = None
    parent_round: int | None = None
    delegation: Delegation | None = None


class Original(NamedTuple):
    name: str
    data: bytes
    map: str


class Sessions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, entry: Entry, original: Original | None, sources: Sequence[Source]) -> None:
        """With its first job, so that no crash can leave it with nobody to start it."""
        row = asdict(entry) | {
            "delegation": entry.delegation and entry.delegation.model_dump_json()
        }
        with self._database.transaction() as connection:
            marks = ", ".join("?" * len(row))
            connection.execute(
                f"INSERT INTO sessions ({', '.join(row)}) VALUES ({marks})", list(row.values())
            )
            connection.execute("INSERT INTO jobs (session) VALUES (?)", [entry.id])
            connection.executemany(
                "INSERT INTO sources (session, name, text) VALUES (?, ?, ?)",
                [(entry.id, source.name, source.text) for source in sources],
            )
            if original:
                connection.execute(
                    "INSERT INTO originals VALUES (?, ?, ?, ?)", [entry.id, *original]
                )

    def get(self, id: str) -> Entry:
        for row in self._database.run("SELECT * FROM sessions WHERE id = ?", id):
            return _entry(row)
        raise NotFoundError(f"There is no session with the id {id!r}.")

    def find(self, status: Status | None, search: str, limit: int | None) -> list[Entry]:
        """The latest first."""
        tests = {"status = ?": status, "instr(lower(title), lower(?))": search}
        given = {test: value for test, value in tests.items() if value}
        rows = self._database.run(
            f"SELECT * FROM sessions WHERE {' AND '.join(given) or 'TRUE'} "
            "ORDER BY updated DESC, rowid DESC LIMIT ?",
            *given.values(),
            limit or -1,
        )
        return list(map(_entry, rows))

    def family(self, family: str) -> list[Entry]:
        rows = self._database.run("SELECT * FROM sessions WHERE family = ? ORDER BY rowid", family)
        return list(map(_entry, rows))

    def original(self, id: str) -> Original | None:
        rows = self._database.run("SELECT name, data, map FROM originals WHERE session = ?", id)
        return Original(*rows[0]) if rows else None

    def sources(self, id: str) -> tuple[Source, ...]:
        rows = self._database.run(
            "SELECT name, text FROM sources WHERE session = ? ORDER BY seq", id
        )
        return tuple(Source(name=name, text=text) for name, text in rows)

    def mark(self, id: str, status: Status, round: int) -> None:
        self._database.run(
            "UPDATE sessions SET status = ?, round = ?, updated = ? WHERE id = ?",
            *(status, round, now(), id),
        )

    def rename(self, id: str, title: str) -> None:
        self._database.run("UPDATE sessions SET title = ? WHERE id = ?", title, id)

    def delegate(self, id: str, delegation: Delegation | None) -> None:
        stored = delegation and delegation.model_dump_json()
        self._database.run("UPDATE sessions SET delegation = ? WHERE id = ?", stored, id)

    def remove(self, id: str) -> None:
        self._database.run("DELETE FROM sessions WHERE id = ?", id)


def _entry(row: sqlite3.Row) -> Entry:
    fields = dict(row)
    fields["delegation"] = row["delegation"] and Delegation.model_validate_json(row["delegation"])
    return Entry(**fields)
