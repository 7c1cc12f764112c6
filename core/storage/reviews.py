"""Unsent reviews, as the operations that made them."""

import json
from collections.abc import Sequence

from ..editorial.notes import OVERRIDE
from ..editorial.review import Patch, Review
from ..editorial.values import now
from .store import Store


class Reviews:
    def __init__(self, database: Store) -> None:
        self._database = database

    def get(self, session: str, round: int) -> Review:
        return self.signed(session, round)[0]

    def signed(self, session: str, round: int) -> tuple[Review, dict[str, str]]:
        """With who last touched each verdict, added note, protection or override, by its id."""
        rows = self._database.run(
            "SELECT patch, author FROM operations WHERE session = ? AND round = ? ORDER BY seq",
            *(session, round),
        )
        patches = [json.loads(row["patch"]) for row in rows]
        authors = {
            OVERRIDE if part == "override" else id: value and row["author"]
            for row, patch in zip(rows, patches, strict=True)
            for part in ("verdicts", "added", "protect", "override")
            for id, value in patch.get(part, {}).items()
        }
        return Review().patched(patches), {id: who for id, who in authors.items() if who}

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
