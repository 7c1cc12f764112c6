"""Copying rows from one database to another."""

from typing import Any

from .store import Store, insert

#: The tables with rows for a session, parents first, and whether `seq` keeps them in order.
SESSION_TABLES = {
    "jobs": False,
    "originals": False,
    "results": True,
    "operations": True,
    "sources": True,
    "members": True,
    "replies": True,
    "search": True,
    "excerpts": False,
    "returns": True,
    "updates": False,
    "asks": True,
    "ask_results": True,
}


def copy_house(source: Store, target: Store) -> None:
    """Copy the house's tables. What the target has under the same name is kept."""
    with target.transaction() as connection:
        for table in ("rubrics", "lessons", "dictionary", "sheets"):
            for row in source.run(f"SELECT * FROM {table} ORDER BY 1"):
                insert(connection, table, _portable(row, "id"), "ON CONFLICT DO NOTHING")


def copy_session(source: Store, target: Store, id: str) -> None:
    """Copy all of a session's rows, or none."""
    with target.transaction() as connection:
        [entry] = source.run("SELECT * FROM sessions WHERE id = ?", id)
        insert(connection, "sessions", _portable(entry, "rowid"))
        for table, ordered in SESSION_TABLES.items():
            sql = f"SELECT * FROM {table} WHERE session = ?{' ORDER BY seq' if ordered else ''}"
            for row in source.run(sql, id):
                insert(connection, table, _portable(row, "seq"))


def _portable(row: Any, counter: str) -> dict[str, Any]:
    """Fit a row for the target, which does its own counting. SQLite holds truth as a number."""
    columns = {name: value for name, value in dict(row).items() if name != counter}
    return columns | {name: bool(row[name]) for name in ("listed", "exclusive") if name in columns}
