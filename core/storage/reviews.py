"""Unsent reviews, as the operations that made them."""

import json
from collections.abc import Sequence

from ..editorial.review import Patch, Review
from ..editorial.values import now
from .database import Database


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, session: str, round: int) -> Review:
        rows = self._database.run(
            "SELECT patch FROM operations WHERE session = ? AND round = ? ORDER BY seq",
            *(session, round),
        )
        return Review().patched(json.loads(row[0]) for row in rows)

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
