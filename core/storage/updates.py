"""Each session's log of edits to its working text."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from typing import Any

from ..editorial.log import Entry, Log
from ..editorial.review import Patch
from .reviews import store_patch
from .store import Store

#: Sessions whose working text is kept in memory, so that only new entries are replayed.
KEPT = 32


class Updates:
    def __init__(self, database: Store) -> None:
        self._database = database
        self._kept: OrderedDict[str, Log] = OrderedDict()
        self._keeping = threading.Lock()

    def log(self, session: str) -> Log:
        """The caller's own copy."""
        kept = self._kept.get(session, Log())
        rows = self._database.run(
            "SELECT version, id, entry FROM updates WHERE session = ? AND version >= ? "
            "AND version >= (SELECT max(version) FROM updates WHERE session = ? AND opens = 1) "
            "ORDER BY version",
            *(session, kept.version, session),
        )
        if rows and (rows[0]["version"], rows[0]["id"]) == (kept.version, kept.last):
            log, rows = kept.copy(), rows[1:]
        elif not kept.version or (rows and rows[0]["version"] > kept.version):
            log = Log(version=rows[0]["version"] - 1 if rows else 0)
        else:  # the session was deleted, or the library restored
            self.forget(session)
            return self.log(session)
        for entry in _entries(rows):
            log.replay(entry)
        self._keep(session, log)
        return log

    def _keep(self, session: str, log: Log) -> None:
        with self._keeping:
            self._kept[session] = log.copy()
            self._kept.move_to_end(session)
            if len(self._kept) > KEPT:
                self._kept.popitem(last=False)

    def forget(self, session: str) -> None:
        with self._keeping:
            self._kept.pop(session, None)

    def between(self, session: str, first: int, last: int) -> list[Entry]:
        """Those that lead from one version to another."""
        if first >= last:
            return []
        sql = "SELECT entry FROM updates WHERE session = ? AND version > ? AND version <= ?"
        return _entries(self._database.run(f"{sql} ORDER BY version", session, first, last))

    def version_of(self, session: str, id: str) -> int | None:
        sql = "SELECT max(version) FROM updates WHERE session = ? AND id = ?"
        version: int | None = self._database.run(sql, session, id)[0][0]
        return version

    def add(
        self, session: str, log: Log, patches: Iterable[tuple[int, str, str, Patch]] = ()
    ) -> None:
        """Store what was added to `log`, and patches to reviews by round, id and author.

        All or none.
        """
        with self._database.transaction() as connection:
            for version, entry in enumerate(log.added, log.version - len(log.added) + 1):
                stored = entry.model_dump_json(exclude_defaults=True)
                connection.execute(
                    "INSERT INTO updates (session, version, id, opens, entry) "
                    "VALUES (?, ?, ?, ?, ?)",
                    (session, version, entry.id, int(entry.start is not None), stored),
                )
            for patch in patches:
                store_patch(connection, session, *patch)
        log.added = []
        self._keep(session, log)

    def stamp(self, session: str) -> tuple[Any, ...] | None:
        """Return a value that changes with anything that a desk shows of the session.

        None during work.
        """
        rows = self._database.run(
            "SELECT s.*, "
            "(SELECT count(*) FROM jobs WHERE session = s.id AND error IS NULL) AS busy, "
            "(SELECT max(attempt) FROM jobs WHERE session = s.id) AS attempt, "
            "(SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = s.id) AS checkpoint, "
            "(SELECT max(version) FROM updates WHERE session = s.id) AS version, "
            "(SELECT count(*) FROM operations WHERE session = s.id) AS operations, "
            "(SELECT count(*) FROM replies WHERE session = s.id) AS replies, "
            "(SELECT count(*) + sum(beat) FROM asks WHERE session = s.id) AS asks, "
            "(SELECT count(*) FROM sources WHERE session = s.id) AS sources, "
            "(SELECT count(*) FROM sessions WHERE family = s.family) AS branches "
            "FROM sessions s WHERE id = ?",
            session,
        )
        return tuple(dict(rows[0]).values()) if rows and not rows[0]["busy"] else None


def _entries(rows: Sequence[Any]) -> list[Entry]:
    return [Entry.model_validate_json(row["entry"]) for row in rows]
