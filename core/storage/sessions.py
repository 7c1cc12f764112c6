"""The index of sessions, and the files that they began as."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, NamedTuple

from ..editorial.rounds import Source
from ..editorial.unattended import Delegation
from ..editorial.values import now
from ..errors import NotFoundError
from ..text.terms import terms
from .members import Role, admit
from .store import Store, insert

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
    #: Whom it was sent to, and whether only they may approve a critique.
    reviewer: str | None = None
    exclusive: bool = False


class Original(NamedTuple):
    name: str
    data: bytes
    map: str


#: A condition in SQL on the session `s`, and the values that it takes.
Test = tuple[str, Sequence[Any]]
#: Words of a search past this many are ignored.
MOST_TERMS = 32


class Sessions:
    def __init__(self, database: Store) -> None:
        self._database = database

    def add(
        self,
        entry: Entry,
        original: Original | None,
        sources: Sequence[Source],
        members: Mapping[str, Role] | None = None,
    ) -> None:
        """With its first job, so that no crash can leave it with nobody to start it."""
        row = asdict(entry) | {
            "delegation": entry.delegation and entry.delegation.model_dump_json()
        }
        with self._database.transaction() as connection:
            insert(connection, "sessions", row)
            insert(connection, "jobs", {"session": entry.id})
            for person, role in (members or {entry.owner.lower(): "owner"}).items():
                admit(connection, entry.id, person, role)
            for source in sources:
                insert(connection, "sources", source.plain() | {"session": entry.id})
            if original:
                insert(connection, "originals", original._asdict() | {"session": entry.id})

    def get(self, id: str) -> Entry:
        for row in self._database.run("SELECT * FROM sessions WHERE id = ?", id):
            return _entry(row)
        raise no_session(id)

    def find(
        self,
        status: Status | None,
        search: str,
        limit: int | None,
        member: str | None = None,
        tests: Sequence[Test] = (),
    ) -> list[Entry]:
        """The latest first. With `member`, only those that this person may see.

        The tables are named in the order to read them, so that the first few rows end the query.
        """
        tables, order, tests = ["sessions s"], "s.updated DESC, s.rowid DESC", [*tests]
        wanted = terms(search)[:MOST_TERMS]
        if member is not None:
            tables.insert(bool(wanted), "members m")
            tests.append(("m.session = s.id AND m.person = ?", [member]))
            order = "m.updated DESC, m.seq DESC"
        if status:
            tests.append((f"{'s' if member is None else 'm'}.status = ?", [status]))
        if not wanted:
            if search:  # only punctuation
                tests.append(("replace(s.title, ?, '') <> s.title", [search]))
            return self._select(tables, tests, order, limit)
        tests.insert(0, ("s.id = f.session", [self._database.query(wanted)]))  # for `matching`
        for matching in self._database.matching:
            found = self._select([f"({matching}) f", *tables], tests, "f.seq DESC", limit)
            if len(found) == limit:
                break
        return sorted(found, key=lambda entry: entry.updated, reverse=True)

    def _select(
        self, tables: Sequence[str], tests: Sequence[Test], order: str, limit: int | None
    ) -> list[Entry]:
        rows = self._database.run(
            f"SELECT s.* FROM {' CROSS JOIN '.join(tables)} "
            f"WHERE {' AND '.join(sql for sql, _ in tests) or 'TRUE'} ORDER BY {order} LIMIT ?",
            *(value for _, values in tests for value in values),
            limit if limit and limit > 0 else 2**62,
        )
        return list(map(_entry, rows))

    def family(self, family: str, member: str | None = None) -> list[Entry]:
        rows = self._database.run(
            "SELECT * FROM sessions s WHERE family = ? AND EXISTS (SELECT 1 FROM members "
            "WHERE session = s.id AND person = coalesce(?, person)) ORDER BY s.rowid",
            *(family, member),
        )
        return list(map(_entry, rows))

    def original(self, id: str) -> Original | None:
        rows = self._database.run("SELECT name, data, map FROM originals WHERE session = ?", id)
        return Original(*rows[0]) if rows else None

    def sources(self, id: str) -> tuple[Source, ...]:
        rows = self._database.run(
            "SELECT name, text FROM sources WHERE session = ? ORDER BY seq", id
        )
        return tuple(Source(name=name, text=text) for name, text in rows)

    def mark(self, id: str, status: Status, round: int, at: str = "") -> None:
        at = at or now()
        with self._database.transaction() as connection:
            connection.execute(
                "UPDATE sessions SET status = ?, round = ?, updated = ? WHERE id = ?",
                [status, round, at, id],
            )
            connection.execute(
                "UPDATE members SET status = ?, updated = ? WHERE session = ?", [status, at, id]
            )

    def rename(self, id: str, title: str) -> None:
        self._database.run("UPDATE sessions SET title = ? WHERE id = ?", title, id)

    def delegate(self, id: str, delegation: Delegation | None) -> None:
        stored = delegation and delegation.model_dump_json()
        self._database.run("UPDATE sessions SET delegation = ? WHERE id = ?", stored, id)

    def remove(self, id: str) -> None:
        self._database.run("DELETE FROM sessions WHERE id = ?", id)


def no_session(id: str) -> NotFoundError:
    hint = "If it is someone else's, ask them to share it."
    return NotFoundError(f"There is no session with the id {id!r}. {hint}")


def _entry(row: Any) -> Entry:
    given = {field.name: row[field.name] for field in fields(Entry)}
    given["delegation"] = row["delegation"] and Delegation.model_validate_json(row["delegation"])
    given["exclusive"] = bool(row["exclusive"])
    return Entry(**given)
