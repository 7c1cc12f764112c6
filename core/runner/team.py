"""Who is acting, what they may do to a session, and how they let others in."""

import getpass
import re
import secrets
from dataclasses import dataclass
from typing import Literal, get_args

from ..editorial.notes import OVERALL
from ..editorial.review import Reply
from ..editorial.values import now
from ..errors import AccessError, InputError, validating
from ..storage.members import Role
from ..storage.sessions import Entry, no_session
from .library import Library
from .pauses import end_delegation

#: To see it; to reply, branch, rename and stop or retry its work; to approve; to share or delete.
Right = Literal["read", "work", "decide", "own"]
MOST_MEMBERS = 200


@dataclass(frozen=True)
class Person:
    """Someone who has signed in."""

    email: str
    admin: bool = False


class Team:
    """With no `person`, whoever runs the program: they hold the database, and so see all of it."""

    def __init__(self, library: Library, person: Person | None = None) -> None:
        self._library, self.person = library, person
        #: Whose sessions may be seen; None for everyone's.
        self.member = person.email.lower() if person else None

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
        return told.replace("this machine", "Stet's server") if self.person else told

    def check_admin(self) -> None:
        if not self.admin:
            raise AccessError("Only an admin can change models, endpoints and keys.")

    def check_operator(self) -> None:
        if self.person:
            raise AccessError("That covers everyone's sessions, so it needs the command line.")

    def allowed(self, id: str, right: Right) -> Entry:
        """A session that is not shared with this person is, to them, one that does not exist."""
        entry = self._library.sessions.get(id)
        if refusal := self.refusals(entry).get(right):
            raise AccessError(refusal)
        return entry

    def refusals(self, entry: Entry) -> dict[Right, str]:
        """What this person may not do, and why."""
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
        """As an editor or a viewer. None takes their access away."""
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
        self._library.members.admit(id, person, roles[role])

    def send(self, id: str, editor: str, *, only: bool = False, message: str = "") -> None:
        """Each pause now waits for `editor`. With `only`, nobody else can approve a critique."""
        entry, editor = self.allowed(id, "own"), self._named(editor)
        reply = self._message(entry, message)
        if editor != entry.owner.lower():
            self.share(id, editor)
        end_delegation(self._library, id)
        self._library.members.send(id, editor, only)
        if reply:
            self.add_reply(id, reply)

    def hand_back(self, id: str, message: str = "") -> None:
        """By the editor or the owner. The editor keeps their access."""
        entry = self.allowed(id, "work")
        if entry.reviewer != self.user.lower():
            self.allowed(id, "own")
        reply = self._message(entry, message)
        self._library.members.send(id, None, False)
        if reply:
            self.add_reply(id, reply)

    def transfer(self, old: str, new: str) -> int:
        """Give all of one person's sessions to another. Returns how many there were."""
        self.check_operator()
        return self._library.members.transfer(old.strip().lower(), self._named(new))

    def add_reply(self, id: str, reply: Reply) -> None:
        self.allowed(id, "work")
        self._library.replies.add(id, reply.but(author=self.user))
        self._library.search.add(id, [reply.text])

    def _message(self, entry: Entry, text: str) -> Reply | None:
        if not text.strip():
            return None
        with validating("The message"):
            id = secrets.token_hex(6)
            return Reply(id=id, round=entry.round, note=OVERALL, text=text, author="", at=now())

    def _named(self, given: str) -> str:
        """An email address, bare or as a mail program copies it; with no sign-in, any name."""
        name = re.sub(r"\A[^<>]*<([^<>]+)>\Z|\Amailto:(.+)", r"\1\2", given.strip().lower())
        if not (name.isprintable() and 0 < len(name) <= 254):
            raise InputError("Name one person, by their email address.")
        if (self.person or "@" in name) and not re.fullmatch(r"[^@\s,;]+@[^@\s,;]+", name):
            raise InputError(f"“{name}” is not one email address. Give the one they sign in with.")
        return name
