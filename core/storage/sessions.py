"""The index of sessions, and the files that they began as."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, NamedTuple

from ..editorial.rounds import Amendment, Setup, Source
from ..editorial.unattended import Delegation
from ..editorial.values import now
from ..errors import NotFoundError
from ..text.terms import folded, terms
from .members import Role, admit
from .search import TITLED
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
    #: The latest draft's length, and how much waits for an answer. None until counted.
    words: int | None = None
    notes: int | None = None
    amended: Amendment | None = None

    def setup_from(self, first: Setup) -> Setup:
        """Return the setup that the session began with, as it has since been amended."""
        return self.amended.of(first) if self.amended else first


_COLUMNS = [field.name for field in fields(Entry)]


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
        """Add a session with its first job, so that no crash can leave it unstarted."""
        row = asdict(entry) | {
            "delegation": entry.delegation and entry.delegation.model_dump_json(),
            "amended": entry.amended and entry.amended.model_dump_json(),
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
        """List sessions, title matches first and then the latest. With `member`, only theirs.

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
            sql, values = _query(tables, tests, order, limit)
            return list(map(_entry, self._database.run(sql, *values)))
        return list(map(_entry, self._search(wanted, tables, tests, limit)))

    def _search(
        self, wanted: Sequence[str], tables: Sequence[str], tests: Sequence[Test], limit: int | None
    ) -> list[Any]:
        """Return the best rows. Titles are looked up apart only if the matches overflow `limit`."""

        def latest(pattern: str) -> list[Any]:
            words = self._database.query([pattern.format(term) for term in wanted])
            joined = ("s.id = f.session", [words])  # the value is for `matching`
            for matching in self._database.matching:
                query = _query([f"({matching}) f", *tables], [joined, *tests], "f.seq DESC", limit)
                if len(rows := list(connection.execute(*query))) == limit:
                    break
            return sorted(rows, key=lambda row: row["updated"], reverse=True)

        with self._database.transaction() as connection:
            anywhere = latest("{}")
            if len(anywhere) != limit:
                return sorted(anywhere, key=lambda row: _rank(row["title"], wanted), reverse=True)
            begun = latest(TITLED + "{}")
            whole = latest(TITLED + "{}" + TITLED) if len(begun) == limit else []
        begun.sort(key=lambda row: not whole and _rank(row["title"], wanted), reverse=True)
        return list({row["id"]: row for row in (*whole, *begun, *anywhere)}.values())[:limit]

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

    def returns(self, id: str) -> dict[str, Original]:
        """The Word files that came back, by key."""
        sql = "SELECT key, name, data, map FROM returns WHERE session = ? ORDER BY seq"
        return {key: Original(*file) for key, *file in self._database.run(sql, id)}

    def returned(self, id: str) -> list[str]:
        """List the names of the files that came back."""
        rows = self._database.run("SELECT name FROM returns WHERE session = ? ORDER BY seq", id)
        return [row[0] for row in rows]

    def add_returns(self, id: str, files: Mapping[str, Original]) -> None:
        with self._database.transaction() as connection:
            for key, file in files.items():
                row = file._asdict() | {"session": id, "key": key}
                conflict = "ON CONFLICT (session, key) DO UPDATE SET map = excluded.map"
                insert(connection, "returns", row, conflict)

    def sources(self, id: str) -> tuple[Source, ...]:
        rows = self._database.run(
            "SELECT name, text FROM sources WHERE session = ? ORDER BY seq", id
        )
        return tuple(Source(name=name, text=text) for name, text in rows)

    def source_names(self, id: str) -> list[str]:
        rows = self._database.run("SELECT name FROM sources WHERE session = ? ORDER BY seq", id)
        return [row[0] for row in rows]

    def add_source(self, id: str, source: Source) -> None:
        with self._database.transaction() as connection:
            insert(connection, "sources", source.plain() | {"session": id})

    def amend(self, id: str, amended: Amendment) -> None:
        stored = amended.model_dump_json()
        self._database.run("UPDATE sessions SET amended = ? WHERE id = ?", stored, id)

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

    def count(self, id: str, notes: int, words: int | None = None) -> None:
        self._database.run(
            "UPDATE sessions SET notes = ?, words = coalesce(?, words) WHERE id = ?",
            *(notes, words, id),
        )

    def rename(self, id: str, title: str) -> None:
        self._database.run("UPDATE sessions SET title = ? WHERE id = ?", title, id)

    def delegate(self, id: str, delegation: Delegation | None) -> None:
        stored = delegation and delegation.model_dump_json()
        self._database.run("UPDATE sessions SET delegation = ? WHERE id = ?", stored, id)

    def remove(self, id: str) -> None:
        self._database.run("DELETE FROM sessions WHERE id = ?", id)


def _query(tables: Sequence[str], tests: Sequence[Test], order: str, limit: int | None) -> Test:
    return (
        f"SELECT s.* FROM {' CROSS JOIN '.join(tables)} "
        f"WHERE {' AND '.join(sql for sql, _ in tests) or 'TRUE'} ORDER BY {order} LIMIT ?",
        [*(v for _, values in tests for v in values), limit if limit and limit > 0 else 2**62],
    )


def _rank(title: str, wanted: Sequence[str]) -> int:
    """Score a title: 2 if each term is a word of it, 1 if each begins one, and otherwise 0."""
    plain = folded(title)
    if not all(term in plain for term in wanted):
        return 0
    words = terms(title)
    begun = all(any(word.startswith(term) for word in words) for term in wanted)
    return begun + (set(wanted) <= set(words))


def no_session(id: str) -> NotFoundError:
    hint = "If it is someone else's, ask them to share it."
    return NotFoundError(f"There is no session with the id {id!r}. {hint}")


def _entry(row: Any) -> Entry:
    given = {name: row[name] for name in _COLUMNS}
    given["delegation"] = row["delegation"] and Delegation.model_validate_json(row["delegation"])
    given["amended"] = row["amended"] and Amendment.model_validate_json(row["amended"])
    given["exclusive"] = bool(row["exclusive"])
    return Entry(**given)
