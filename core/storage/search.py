"""The words that each session has ever held, for full-text search. Not their order."""

from collections.abc import Iterable, Sequence

from ..editorial.rounds import Round
from ..text.terms import terms
from ..text.words import storable
from .store import Store, insert

#: Different words that are kept for one session. PostgreSQL indexes at most a megabyte a row.
MOST_BYTES = 600_000
#: On both sides of each word of a title. No term holds it, and neither index splits at it.
TITLED = "§"


class Search:
    def __init__(self, database: Store) -> None:
        self._database = database

    def add(self, session: str, texts: Iterable[str] = ()) -> None:
        """Index more words, and the current title. The row moves to the end, as the latest."""
        new = terms("\n".join(texts))
        with self._database.transaction() as connection:
            connection.execute("UPDATE sessions SET title = title WHERE id = ?", [session])  # locks
            for title, *indexed in connection.execute(
                "SELECT s.title, f.title, f.words FROM sessions s "
                "LEFT JOIN search f ON f.session = s.id WHERE s.id = ?",
                [session],
            ):
                words = " ".join(dict.fromkeys([*(indexed[1] or "").split(), *new]))
                whole = (f"{TITLED}{word}{TITLED}" for word in terms(title))
                row = {
                    "title": " ".join([*terms(title, inner=True), *whole]),
                    "words": words.encode()[:MOST_BYTES].decode(errors="ignore").rstrip(),
                }
                if indexed != list(row.values()):
                    connection.execute("DELETE FROM search WHERE session = ?", [session])
                    insert(connection, "search", row | {"session": session})

    def keep(self, session: str, texts: Iterable[str], *, afresh: bool = False) -> None:
        """Store texts to quote from: after those kept before or, `afresh`, in their place."""
        kept = "excluded.text" if afresh else "excerpts.text || excluded.text"
        self._database.run(
            "INSERT INTO excerpts (session, text) SELECT id, ? FROM sessions WHERE id = ? "
            f"ON CONFLICT (session) DO UPDATE SET text = {kept}",
            *("".join(f"{storable(text)}\n" for text in texts), session),
        )

    def kept(self, sessions: Sequence[str]) -> dict[str, str]:
        marks = ", ".join("?" * len(sessions))
        sql = f"SELECT session, text FROM excerpts WHERE session IN ({marks})"
        return dict(map(tuple, self._database.run(sql, *sessions))) if sessions else {}

    def unread(self) -> list[str]:
        """List the sessions from before there was an index, the oldest first."""
        rows = self._database.run("SELECT session FROM search WHERE words IS NULL ORDER BY seq")
        return [row[0] for row in rows]


def texts_of(rounds: Iterable[Round]) -> Iterable[str]:
    for round in rounds:
        yield round.draft
        yield from (note.comment for note in round.origin.approved)
        if round.critique:
            yield from (note.comment for note in round.critique.answerable.values())
