"""The server's side of the desk. The browser talks to `tab.Tab`.

`Desk`, here, speaks the first protocol, which has no working text. It is kept for programs that
were written against it.
"""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ConfigDict

from ..editorial.review import Review
from ..editorial.unattended import best_round
from ..editorial.values import fingerprint
from ..errors import BusyError, StetError, StorageError, validating
from ..runner.session import Session
from ..text.splice import Edit
from ..views.manuscript import manuscript
from ..views.standing import current_replies, standing
from ..views.timeline import outline, timeline
from ..workspace import Workspace
from . import messages
from .commands import obey
from .messages import Screen
from .parts import RECENT, Part, compared, round_number

#: Seconds. The browser's next message interrupts a run this slow, so after a failure that took as
#: long the database is left alone for as long, and the cause gets through.
SLOW = 3


class Command(messages.Command):
    """A command in the first protocol, which overlooks fields that it does not know."""

    model_config = ConfigDict(frozen=False, extra="ignore")


class Message(BaseModel):
    nonce: str = ""
    have: dict[str, str] = {}
    operations: list[dict[str, Any]] = []
    commands: list[Command] = []


@dataclass
class Desk:
    """One screen of one session, in one browser tab."""

    workspace: Workspace
    screen: Screen
    id: str
    #: By operation or command. Kept so that one sent twice gets the same answer.
    outcomes: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: Parts made and not yet received. A slow one would otherwise be interrupted for ever.
    undelivered: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: Why the last operations could not be stored. The browser keeps them, and sends them again.
    trouble: str | None = None
    shown: dict[str, Any] = field(default_factory=dict)
    rest_until: float = 0

    def receive(
        self, given: Mapping[str, Any]
    ) -> tuple[Message, tuple[str, dict[str, str]] | None]:
        """Carry out what is new in a message. Also returns the screen to go to, if any."""
        with validating("The browser's message"):
            message = Message.model_validate(given)
        if (started := time.monotonic()) < self.rest_until:
            return message, None
        fresh = [op for op in message.operations if str(op.get("id")) not in self.outcomes]
        self.trouble = None
        try:
            for id, error in self.workspace.operate(self.id, fresh).items() if fresh else ():
                self.outcomes[id] = {"error": error}
        except (StorageError, BusyError) as error:
            self._failed(error, started)
        destination = None
        for command in message.commands:
            if command.id not in self.outcomes:
                try:
                    self.outcomes[command.id] = obey(self.workspace, self.id, command)
                except StetError as error:
                    self.outcomes[command.id] = {"error": str(error)}
            destination = self.outcomes[command.id].get("go", destination)
        waiting = {str(op.get("id")) for op in message.operations} | {
            c.id for c in message.commands
        }
        self.outcomes = {id: outcome for id, outcome in self.outcomes.items() if id in waiting}
        return message, destination

    def _failed(self, error: StetError, started: float) -> None:
        self.trouble, now = str(error), time.monotonic()
        if self.shown and now - started > SLOW:
            self.rest_until = now + SLOW

    def show(self, message: Message, params: Mapping[str, str]) -> dict[str, Any]:
        """Return what to show.

        While the database is away, an open desk stays as it was and says why.
        """
        try:
            if (started := time.monotonic()) >= self.rest_until:
                self.shown = self._read(message, params)
        except StorageError as error:
            if not self.shown:
                raise
            self._failed(error, started)
        answer = {"echo": message.nonce, "outcomes": self.outcomes, "trouble": self.trouble}
        return self.shown | answer

    def _read(self, message: Message, params: Mapping[str, str]) -> dict[str, Any]:
        session = self.workspace.session(self.id)
        self.workspace.team.seen(self.id)
        review, authors = self.workspace.signed_review(session)
        parts = {}
        for name, (key, make) in self._parts(session, review, params).items():
            if message.have.get(name) == key:
                self.undelivered.pop(name, None)
            elif self.undelivered.get(name, {}).get("key") != key:
                self.undelivered[name] = {"key": key, "value": make()}
            parts[name] = self.undelivered.get(name, {"key": key})
        return {
            "screen": self.screen,
            "params": dict(params),
            "session": standing(session, self.workspace.settings(), self.workspace.team)
            # Lessons read every round, so they wait until the screen has been drawn.
            | {"lessons": self.workspace.proposed_lessons(session) if message.have else []},
            "review": review.plain(),
            "authors": authors,
            "replies": [reply.plain() for reply in current_replies(session)],
            "orphans": sorted(review.orphans(session.round.draft, session.critique)),
            "parts": parts,
        }

    def _parts(
        self, session: Session, review: Review, params: Mapping[str, str]
    ) -> dict[str, Part]:
        round, critique = session.round, session.critique
        drafted = fingerprint(round.number, len(round.draft))
        stage = fingerprint(
            drafted, round.origin.at, critique.at, bool(round.decision), round.final
        )
        parts: dict[str, Part] = {
            "draft": (drafted, lambda: self._draft(session)),
            "outline": (
                stage,
                lambda: list(map(outline, self.workspace.history(session, round.number - 1))),
            ),
        }
        if self.screen == "review":
            found = [(note.id, note.also, note.severity) for note in critique.answerable.values()]
            parts["manuscript"] = (
                drafted,
                lambda: manuscript(round.draft, self.workspace.form(session)),
            )
            parts["critique"] = (
                fingerprint(stage, found, critique.summary),
                lambda: self._critique(session),
            )
            return parts
        family = self.workspace.family(session)
        key = fingerprint(stage, sorted(params.items()), family)
        if self.screen == "timeline":
            number = round_number(params.get("round"), round.number, round.number)
            since = 1 if "all" in params else min(number, round.number - RECENT + 1)
            parts["timeline"] = (
                fingerprint(key, len(session.replies)),
                lambda: timeline(
                    self.workspace.history(session, since),
                    number,
                    family,
                    session.replies,
                    self.workspace.form(session),
                ),
            )
        else:
            restored = _restored(review) if session.open else []
            parts["comparison"] = (
                fingerprint(key, restored),
                lambda: self._compare(session, params, restored),
            )
        return parts

    def _draft(self, session: Session) -> dict[str, Any]:
        text = session.round.draft
        return {"text": text, "words": self.workspace.form(session).count_words(text)}

    def _compare(
        self, session: Session, params: Mapping[str, str], restored: list[Edit]
    ) -> dict[str, Any]:
        found = compared(self.workspace, session, params, self.workspace.form(session), restored)
        since, to = found.pop("left"), found.pop("right")
        return found | {"from": since, "to": to}

    def _critique(self, session: Session) -> dict[str, Any]:
        critique, recent = (
            session.critique,
            self.workspace.history(session, session.round.number - 1),
        )
        ran_alone = any(round.decision and round.decision.stop_reason for round in recent)
        return critique.model_dump(
            include={"summary", "scores", "panel", "notes", "repeats", "notices"}
        ) | {
            "passed": critique.passed,
            "passMark": critique.rubric and critique.rubric.pass_mark,
            "protected": session.round.memory.protected,
            "focus": session.round.memory.focus,
            "best": best_round(self.workspace.history(session)) if ran_alone else None,
        }


def _restored(review: Review) -> list[Edit]:
    typed = [item.span for item in review.added.values() if item.by_hand and item.span]
    return [
        Edit(*item.span, item.replacement)
        for id, item in review.added.items()
        if id.startswith("restore") and item.span and item.replacement is not None
        if not any(map(item.span.overlaps, typed))
    ]
