"""Telling people of a hand-off or a reply by email. It holds a link, and nothing that was written.

Not even the title, which is usually the draft's first words.
"""

import logging
import os
import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING
from urllib.parse import SplitResult, unquote, urlsplit

from ..errors import InputError
from ..storage.mail_jobs import Event, Letter, MailJobs
from .library import Library

if TYPE_CHECKING:
    from email.message import EmailMessage

#: Seconds to wait for each answer of the mail server, and before another process may try instead.
PATIENCE = 10
LEASE = 120
#: The wait doubles from two seconds to an hour, so these last about a day.
MOST_TRIES = 35
LONGEST_WAIT = 3600
DEFAULT_URL = "http://localhost:8501"
SUBJECTS: dict[Event, str] = {
    "sent": "{} sent you a draft to review",
    "handed_back": "{} handed a draft back to you",
    "replied": "{} replied to you about a draft",
}

log = logging.getLogger("stet")


def is_set() -> bool:
    return bool(os.environ.get("STET_SMTP_URL", "").strip())


def server() -> SplitResult | None:
    """The mail server, if one is set."""
    if not is_set():
        return None
    try:
        url = urlsplit(os.environ["STET_SMTP_URL"].strip())
        if url.scheme in ("smtp", "smtps") and url.hostname and url.port != 0:
            return url
    except ValueError:  # its message might quote the password
        pass
    raise InputError("STET_SMTP_URL cannot be read. Write it as smtp://USER:PASSWORD@HOST:587")


def announce(library: Library, id: str, event: Event, by: str, to: Iterable[str]) -> None:
    """Queue an email to each. With no background work in this process, try to send them now."""
    if server() is None:
        return
    for person in to:
        if "@" in person:
            MailJobs(library.database).add(id, person, by, event)
    if not library.jobs.swept:
        deliver(library)


def deliver(library: Library, closing: threading.Event | None = None) -> None:
    """Send what is due. What cannot be sent stays in the table, to be tried again."""
    if (url := server()) is None:
        return
    from smtplib import SMTPRecipientsRefused

    jobs = MailJobs(library.database)
    for letter in jobs.due():
        if (closing and closing.is_set()) or not jobs.claim(letter, LEASE):
            continue
        try:
            if letter.recipient in library.members.of(letter.session):
                _send(url, _message(letter))
        except (OSError, ValueError) as error:
            refused = isinstance(error, SMTPRecipientsRefused) and all(
                code >= 500 for code, _ in error.recipients.values()
            )
            again = not refused and letter.tries + 1 < MOST_TRIES
            outcome = "It will be tried again" if again else "It is given up"
            log.error("Session %s: an email was not sent (%s). %s.", letter.session, error, outcome)
            if again:
                jobs.put_off(letter, min(2 ** (letter.tries + 1), LONGEST_WAIT))
                continue
        jobs.remove(letter)


def _message(letter: Letter) -> "EmailMessage":
    from email.message import EmailMessage
    from email.utils import formatdate, make_msgid

    address = os.environ.get("STET_URL", "").strip().rstrip("/") or DEFAULT_URL
    host = urlsplit(address).hostname or "localhost"
    news = SUBJECTS[letter.event].format(" ".join(letter.sender.split()))
    message = EmailMessage()
    message["From"] = os.environ.get("STET_SMTP_FROM", "").strip() or f"Stet <stet@{host}>"
    message["To"] = letter.recipient
    message["Subject"] = news
    message["Date"] = formatdate()
    message["Message-ID"] = make_msgid(domain=host)
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(f"{news}. Open it in Stet:\n\n{address}/review?session={letter.session}\n")
    return message


def _send(url: SplitResult, message: "EmailMessage") -> None:
    """Send one message. A password goes only over TLS."""
    import smtplib
    import ssl

    host, context = url.hostname or "", ssl.create_default_context()
    with (
        smtplib.SMTP_SSL(host, url.port or 465, timeout=PATIENCE, context=context)
        if url.scheme == "smtps"
        else smtplib.SMTP(host, url.port or 25, timeout=PATIENCE)
    ) as connection:
        if url.username:
            if url.scheme == "smtp":
                connection.starttls(context=context)
            connection.login(unquote(url.username), unquote(url.password or ""))
        connection.send_message(message)
