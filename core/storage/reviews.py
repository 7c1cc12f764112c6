"""Unsent reviews, as the operations that made them."""

import json
import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..editorial.review import Part, Patch, Review, entry_id
from ..editorial.values import now
from .store import Connection, Store

_SIGNED: tuple[Part, ...] = ("verdicts", "added", "protect", "override")


class Patched(NamedTuple):
    id: str
    author: str
    patch: Patch


class Reviews:
    def __init__(self, database: Store) -> None:
        self._database = database

    def get(self, session: str, round: int) -> Review:
        return self.signed(session, round)[0]

    def signed(self, session: str, round: int) -> tuple[Review, dict[str, str]]:
        """Return the review, and who last touched each of its entries, by id."""
        done = self.history(session, round)
        return Review().patched(one.patch for one in done), authors_of(done)

    def last_authors(self, session: str, round: int) -> dict[tuple[Part, str], str]:
        """Who last changed or removed each entry."""
        return {
            (part, key): author
            for _, author, patch in self.history(session, round)
            for part, entries in patch.items()
            for key in entries
        }

    def history(self, session: str, round: int) -> list[Patched]:
        rows = self._database.run(
            "SELECT id, author, patch FROM operations WHERE session = ? AND round = ? ORDER BY seq",
            *(session, round),
        )
        return [Patched(row["id"], row["author"], json.loads(row["patch"])) for row in rows]

    def restore(self, session: str, round: int, by_author: Mapping[str, Patch]) -> None:
        for author, patch in by_author.items():
            self.add(session, round, secrets.token_hex(6), author, patch)

    def saved(self, session: str, ids: Sequence[str]) -> set[str]:
        """Which of these operations arrived before."""
        marks = ", ".join("?" * len(ids))
        sql = f"SELECT id FROM operations WHERE session = ? AND id IN ({marks})"
        return {row[0] for row in self._database.run(sql, session, *ids)}

    def add(self, session: str, round: int, id: str, author: str, patch: Patch) -> None:
        with self._database.transaction() as connection:
            store_patch(connection, session, round, id, author, patch)


def store_patch(
    connection: Connection, session: str, round: int, id: str, author: str, patch: Patch
) -> None:
    connection.execute(
        "INSERT INTO operations (session, round, id, author, at, patch) VALUES (?, ?, ?, ?, ?, ?)",
        (session, round, id, author, now(), json.dumps(patch)),
    )


def authors_of(history: Sequence[Patched]) -> dict[str, str]:
    authors = {
        entry_id(part, id): value and author
        for _, author, patch in history
        for part in _SIGNED
        for id, value in patch.get(part, {}).items()
    }
    return {id: who for id, who in authors.items() if who}
