"""Sign-ins that were ended. A browser's other tabs still hold the token, and must be refused."""

import time
from datetime import UTC, datetime

from ..editorial.values import now
from ..errors import StorageError
from .store import Store, insert

#: Seconds between looks at what other processes have ended, and after a look that failed.
FRESH = 1
REST = 30
#: Streamlit's cookie lasts no longer, whatever the token says.
LONGEST = 31 * 86_400


class SignOuts:
    def __init__(self, database: Store) -> None:
        self._database = database
        self._ended: set[str] = set()
        self._next_look = 0.0

    def add(self, token: str, expires: float) -> None:
        self._ended.add(token)
        until = datetime.fromtimestamp(min(expires, time.time() + LONGEST), UTC)
        row = {"token": token, "expires": until.isoformat(timespec="seconds")}
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM sign_outs WHERE expires < ?", [now()])
            insert(connection, "sign_outs", row, "ON CONFLICT DO NOTHING")

    def __contains__(self, token: str) -> bool:
        """Whether that sign-in was ended.

        One query serves every tab. While the database is away, a page says so for itself.
        """
        if time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + REST
            try:
                self._ended |= {row[0] for row in self._database.run("SELECT token FROM sign_outs")}
                self._next_look = time.monotonic() + FRESH
            except StorageError:
                self._next_look = time.monotonic() + REST
        return token in self._ended
