"""Unsent reviews, as the operations that made them."""

import json
import secrets
from collections.abc import Mapping, Sequence

from ..editorial.review import Part, Patch, Review, entry_id
from ..editorial.values import now
from .store import Store

_SIGNED: tuple[Part, ...] = ("verdicts", "added", "protect", "override")


class Reviews:
    def __init__(self, database: Store) -> None:
        self._database = database

    def get(self, session: str, round: int) -> Review:
        return self.signed(session, round)[0]

    def signed(self, session: str, round: int) -> tuple[Review, dict[str, str]]:
        """With who last touched each verdict, added note, protection or override, by its id."""
        done = self._patches(session, round)
        authors = {
            entry_id(part, id): value and author
            for author, patch in done
            for part in _SIGNED
            for id, value in patch.get(part, {}).items()
        }
        review = Review().patched(patch for _, patch in done)
        return review, {id: who for id, who in authors.items() if who}

    def last_authors(self, session: str, round: int) -> dict[tuple[Part, str], str]:
        """Who last changed or removed each entry."""
        return {
            (part, key): author
            for author, patch in self._patches(session, round)
            for part, entries in patch.items()
            for key in entries
        }

    def _patches(self, session: str, round: int) -> list[tuple[str, Patch]]:
        rows = self._database.run(
            "SELECT patch, author FROM operations WHERE session = ? AND round = ? ORDER BY seq",
            *(session, round),
        )
        return [(row["author"], json.loads(row["patch"])) for row in rows]

    def restore(self, session: str, round: int, by_author: Mapping[str, Patch]) -> None:
        for author, patch in by_author.items():
            self.add(session, round, secrets.token_hex(6), author, patch)

    def saved(self, session: str, ids: Sequence[str]) -> set[str]:
        """Which of these operations arrived before."""
        marks = ", ".join("?" * len(ids))
        sql = f"SELECT id FROM operations WHERE session = ? AND id IN ({marks})"
        return {row[0] for row in self._database.run(sql, session, *ids)}

    def add(self, session: str, round: int, id: str, author: str, patch: Patch) -> None:
        self._database.run(
            "INSERT INTO operations (session, round, id, author, at, patch) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            *(session, round, id, author, now(), json.dumps(patch)),
        )
