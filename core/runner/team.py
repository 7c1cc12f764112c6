"""Who is acting, what they may do to a session, and how they let others in."""

import getpass
import re
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from ..editorial.notes import OVERALL
from ..editorial.review import Reply
from ..editorial.threads import ids_in, resolved
from ..editorial.values import now
from ..errors import AccessError, InputError, StorageError, validating
from ..settings import listed
from ..storage.mail_jobs import Event
from ..storage.members import Role
from ..storage.sessions import MOST_TERMS, Entry, no_session
from ..storage.sign_outs import SignOuts
from ..text.excerpt import Excerpt, excerpt
from ..text.terms import terms
from . import mail
from .library import Library
from .pauses import end_delegation
from .session import read_session
from .summary import note_words, recount

#: To see it; to reply, branch, rename and stop or retry its work; to approve; to share or delete.
Right = Literal["read", "work", "decide", "own"]
MOST_MEMBERS = 200


@dataclass(frozen=True)
class Person:
    """Someone who has signed in."""

    email: str
    admin: bool = False


class Glance(NamedTuple):
    unread: bool
    #: Where a search's words stand, if they are in the latest draft or what was said about it.
    excerpt: Excerpt | None


class Team:
    """Access, hand-offs and replies for one person. With none, for whoever holds the database."""

    def __init__(self, library: Library, person: Person | None = None) -> None:
        self._library, self.person = library, person
        #: Whose sessions may be seen; None for everyone's.
        self.member = person.email.lower() if person else None
        self.sign_outs = SignOuts(library.database)

    @property
    def user(self) -> str:
        """How decisions are signed."""
        if self.member is not None:
            return self.member
        return self._library.settings().author or getpass.getuser()

    @property
    def admin(self) -> bool:
        return self.person is None or self.person.admin

    @property
    def whereabouts(self) -> str:
        """Which model reads the text, and where, as this person would put it."""
        told = self._library.settings().whereabouts
        if self.person is None:
            return told
        told = told.replace("a server on this machine", "a service beside Stet")
        return told.replace("this machine", "Stet's server")

    @staticmethod
    def lets_in(email: str) -> bool:
        """Whether STET_ALLOWED and STET_ADMINS would let this address sign in."""
        return bool(listed("ADMINS", email)) or listed("ALLOWED", email) is not False

    def check_admin(self) -> None:
        if not self.admin:
            raise AccessError("Only an admin can change models, endpoints and keys.")

    def check_operator(self) -> None:
        if self.person:
            raise AccessError("That covers everyone's sessions, so it needs the command line.")

    def allowed(self, id: str, right: Right) -> Entry:
        """Return the session's entry if this person has the right. One not shared is not found."""
        entry = self._library.sessions.get(id)
        if refusal := self.refusals(entry).get(right):
            raise AccessError(refusal)
        return entry

    def refusals(self, entry: Entry) -> dict[Right, str]:
        """Return what this person may not do, and why."""
        role: Role | None = "owner"
        if self.member is not None:
            role = self._library.members.of(entry.id).get(self.member)
        if role is None:
            raise no_session(entry.id)
        refused: dict[Right, str] = {}
        if role != "owner":
            refused["own"] = f"Only the session's owner, {entry.owner}, can do that."
        if role == "viewer":
            refused["work"] = refused["decide"] = "This session is shared with you to read only."
        elif entry.exclusive and entry.reviewer != self.user.lower():
            refused["decide"] = f"Only {entry.reviewer} can approve this session's critiques."
        return refused

    def members(self, id: str) -> dict[str, Role]:
        self.allowed(id, "read")
        return self._library.members.of(id)

    def share(self, id: str, person: str, role: str | None = "editor") -> None:
        """Give a person access as an editor or a viewer. None takes their access away."""
        self.allowed(id, "own")
        members = self._library.members.of(id)
        person = person if person in members else self._named(person)
        if members.get(person) == "owner":
            raise InputError(f"{person} owns this session, and always has access to it.")
        roles: dict[str | None, Role | None] = {None: None} | {r: r for r in get_args(Role)[1:]}
        if role not in roles:
            raise InputError("Share a session with someone as an editor or a viewer.")
        if role and person not in members and len(members) >= MOST_MEMBERS:
            raise InputError(f"A session can be shared with at most {MOST_MEMBERS} people.")
        if role and person not in members and "@" in person and not self.lets_in(person):
            raise InputError(
                f"{person} is not among those who may use this Stet, so could not open it. "
                "Check the address, or ask an admin to add it."
            )
        self._library.members.admit(id, person, roles[role])
        if role and person not in members:
            self._library.members.stir(id, [person])

    def in_branches(self, id: str) -> dict[str, int]:
        """Count, for its owner, the branches that each person would keep if removed from it."""
        owns = "own" not in self.refusals(self._library.sessions.get(id))
        return self._library.members.in_branches(id) if owns else {}

    def send(self, id: str, editor: str, *, only: bool = False, message: str = "") -> None:
        """Make each pause wait for `editor`. With `only`, nobody else can approve a critique."""
        entry, editor = self.allowed(id, "own"), self._named(editor)
        reply = self._message(entry, message)
        mail.server()  # refuse a setting that cannot be read before anything is changed
        if editor != entry.owner.lower():
            self.share(id, editor)
        end_delegation(self._library, id)
        self._library.members.send(id, editor, only)
        if reply:
            self._store(id, reply)
        self._tell(id, "sent", [editor])

    def hand_back(self, id: str, message: str = "") -> None:
        """End a hand-off, as the editor or the owner. The editor keeps their access."""
        entry = self.allowed(id, "work")
        if entry.reviewer != self.user.lower():
            self.allowed(id, "own")
        reply = self._message(entry, message)
        mail.server()
        self._library.members.send(id, None, False)
        if reply:
            self._store(id, reply)
        if entry.reviewer == self.user.lower():
            self._tell(id, "handed_back", [entry.owner])
        elif reply:
            self._tell(id, "replied", [entry.reviewer or ""])

    def transfer(self, old: str, new: str) -> int:
        """Give all of one person's sessions to another. Returns how many there were."""
        self.check_operator()
        return self._library.members.transfer(old.strip().lower(), self._named(new))

    def reply(self, id: str, note: str, text: str = "", *, resolves: bool = False) -> None:
        """Say something under a note, or under "overall" to everyone, or resolve that thread."""
        entry = self.allowed(id, "work")
        if note not in self._notes(id):
            raise InputError(f"This session has no note with the id {note!r}.")
        self.add_reply(id, self._said(entry, note, text.strip(), resolves))

    def _notes(self, id: str) -> set[str]:
        with self._library.read(id) as thread:
            last = thread.head().round
            rounds = [*thread.rounds_before(last.number), last]
        return {OVERALL, *self._library.reviews.get(id, last.number).added, *ids_in(rounds)}

    def add_reply(self, id: str, reply: Reply) -> None:
        """Store a reply, and tell the owner, the editor and whoever has spoken in its thread."""
        entry = self.allowed(id, "work")
        earlier = self._library.replies.of(id)
        if any(reply.id == said.id for said in earlier):
            return
        mail.server()
        self._store(id, reply)
        if reply.text:
            speakers = (said.author for said in earlier if said.note == reply.note)
            self._tell(id, "replied", [entry.owner, entry.reviewer or "", *speakers])
        if reply.resolves or reply.note in resolved(earlier):
            session = read_session(self._library, id)
            review = self._library.reviews.get(id, session.round.number)
            recount(self._library, id, session.round, session.critique, review)

    def _store(self, id: str, reply: Reply) -> None:
        self._library.replies.add(id, reply.but(author=self.user))
        note_words(self._library, id, [reply.text])

    def _tell(self, id: str, event: Event, people: Iterable[str]) -> None:
        """Mark the session unread for all the others, and email those people."""
        others = self._library.members.of(id).keys() - {self.user.lower()}
        self._library.members.stir(id, others)
        addressed = sorted(others & {person.lower() for person in people})
        mail.announce(self._library, id, event, self.user, addressed)

    @property
    def mails(self) -> bool:
        """Whether hand-offs and replies are announced by email."""
        return mail.is_set()

    def seen(self, id: str) -> None:
        """Mark the session as read by this person."""
        members, me = self._library.members, self.user.lower()
        with suppress(StorageError):  # a library that cannot be written is still read
            if members.unread(me, [id]).get(id):
                members.mark_read(id, me)

    def glances(self, entries: Sequence[Entry], search: str = "") -> dict[str, Glance]:
        """What a list shows beside each of those that this person may see."""
        ids, wanted = [entry.id for entry in entries], terms(search)[:MOST_TERMS]
        unread = self._library.members.unread(self.user.lower(), ids)
        ids = [id for id in ids if id in unread or self.person is None]
        texts = self._library.search.kept(ids) if wanted else {}
        return {id: Glance(unread.get(id, False), excerpt(texts.get(id, ""), wanted)) for id in ids}

    def _message(self, entry: Entry, text: str) -> Reply | None:
        return self._said(entry, OVERALL, text) if text.strip() else None

    def _said(self, entry: Entry, note: str, text: str, resolves: bool = False) -> Reply:
        with validating("The message"):
            return Reply(
                id=secrets.token_hex(6),
                round=entry.round,
                note=note,
                text=text,
                resolves=resolves,
                author="",
                at=now(),
            )

    def _named(self, given: str) -> str:
        """Read an email address, bare or as a mail program copies it. With no sign-in, any name."""
        name = re.sub(r"\A[^<>]*<([^<>]+)>\Z|\Amailto:(.+)", r"\1\2", given.strip().lower())
        if not (name.isprintable() and 0 < len(name) <= 254):
            raise InputError("Name one person, by their email address.")
        if (self.person or "@" in name) and not re.fullmatch(r"[^@\s,;]+@[^@\s,;]+", name):
            raise InputError(f"“{name}” is not one email address. Give the one they sign in with.")
        return name
