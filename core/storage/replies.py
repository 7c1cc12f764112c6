"""What people said to each other under notes."""

from ..editorial.review import Reply
from .store import Store, insert


class Replies:
    def __init__(self, database: Store) -> None:
        self._database = database

    def of(self, session: str) -> tuple[Reply, ...]:
        columns = ", ".join(Reply.model_fields)
        sql = f"SELECT {columns} FROM replies WHERE session = ? ORDER BY seq"
        return tuple(Reply(**row) for row in self._database.run(sql, session))

    def add(self, session: str, reply: Reply) -> None:
        """Store a reply once, however often it is sent."""
        with self._database.transaction() as connection:
            row = reply.plain() | {"session": session, "resolves": int(reply.resolves)}
            insert(connection, "replies", row, "ON CONFLICT DO NOTHING")
