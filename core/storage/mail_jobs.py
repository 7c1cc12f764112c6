"""Emails that are yet to be sent."""

from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from ..editorial.values import now
from .store import Store

Event = Literal["sent", "handed_back", "replied"]


class Letter(NamedTuple):
    seq: int
    session: str
    recipient: str
    sender: str
    event: Event
    tries: int


class MailJobs:
    def __init__(self, database: Store) -> None:
        self._run = database.run

    def add(self, session: str, recipient: str, sender: str, event: Event) -> None:
        """Queue an email, unless the same news is still waiting to go."""
        news = session, recipient, sender, event
        self._run(
            "INSERT INTO mail_jobs (session, recipient, sender, event, due) SELECT ?, ?, ?, ?, ? "
            "WHERE NOT EXISTS (SELECT 1 FROM mail_jobs "
            "WHERE session = ? AND recipient = ? AND sender = ? AND event = ?)",
            *(*news, now(), *news),
        )

    def due(self) -> list[Letter]:
        sql = f"SELECT {', '.join(Letter._fields)} FROM mail_jobs WHERE due <= ? ORDER BY seq"
        return [Letter(*row) for row in self._run(sql, now())]

    def claim(self, letter: Letter, seconds: float) -> bool:
        """Whether this caller is the one to try it. If it dies, another does after `seconds`."""
        sql = "UPDATE mail_jobs SET tries = ?, due = ? WHERE seq = ? AND tries = ? RETURNING seq"
        return bool(self._run(sql, letter.tries + 1, _after(seconds), letter.seq, letter.tries))

    def put_off(self, letter: Letter, seconds: float) -> None:
        self._run("UPDATE mail_jobs SET due = ? WHERE seq = ?", _after(seconds), letter.seq)

    def remove(self, letter: Letter) -> None:
        self._run("DELETE FROM mail_jobs WHERE seq = ?", letter.seq)


def _after(seconds: float) -> str:
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat(timespec="seconds")
