"""The server's side of one tab: a message from the browser in, what to show out."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from pydantic import TypeAdapter

from ..errors import (
    AccessError,
    BusyError,
    InputError,
    StaleError,
    StetError,
    StorageError,
    validating,
)
from ..runner.asking import Asking
from ..runner.working import Working
from ..workspace import Workspace
from .answers import Outcome
from .checking import Checked
from .commands import obey
from .messages import Ask, Judge, Message, Operation, Say, Screen, Send, Write
from .operations import Operating, take_typing
from .showing import Showing

#: Seconds. The browser's next message interrupts a run this slow, so after a failure that took as
#: long the database is left alone for as long, and the cause gets through.
SLOW = 3
#: Seconds after which an idle tab reads everything again, for settings and the like.
FRESH = 60
NOT_SENT = "Your last change was refused, so the review was not sent."

_OPERATION: TypeAdapter[Operation] = TypeAdapter(Operation)


@dataclass
class Tab:
    """One screen of one session, in one browser tab."""

    workspace: Workspace
    screen: Screen
    id: str
    #: By update, operation or command. Kept so that one sent twice gets the same answer.
    outcomes: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: Why the last message could not be stored. The browser keeps it, and sends it again.
    trouble: str | None = None
    shown: dict[str, Any] = field(default_factory=dict)
    rest_until: float = 0

    def __post_init__(self) -> None:
        self._editing = self.workspace.editing(self.id)
        self._showing, self._checked = Showing(self.workspace, self.screen), Checked()
        #: As the message left it, so that the answer need not read it again.
        self._working: Working | None = None
        #: All that `shown` depends on, and when it was made.
        self._basis: object = None
        self._made = 0.0

    def receive(
        self, given: Mapping[str, Any]
    ) -> tuple[Message, tuple[str, dict[str, str]] | None]:
        """Carry out what is new in a message. Also returns the screen to go to, if any."""
        listed = [dict(operation) for operation in given.get("operations", ())]
        with validating("The browser's message"):
            message = Message.model_validate({**given, "operations": ()})
        self._working = None
        if (started := time.monotonic()) < self.rest_until:
            return message, None
        self.trouble = None
        try:
            self._take(message, [op for op in listed if str(op.get("id")) not in self.outcomes])
        except (StorageError, BusyError) as error:
            self._failed(error, started)
        destination = None
        for command in message.commands:
            if command.id not in self.outcomes:
                self._working, self._basis = None, None
                try:
                    self.outcomes[command.id] = obey(self.workspace, self.id, command)
                except StetError as error:
                    self.outcomes[command.id] = {"error": str(error)}
            destination = self.outcomes[command.id].get("go", destination)
        waiting = {str(op.get("id")) for op in listed}
        waiting |= {c.id for c in message.commands} | {update.id for update in message.updates}
        self.outcomes = {id: outcome for id, outcome in self.outcomes.items() if id in waiting}
        return message, destination

    def _take(self, message: Message, listed: Sequence[dict[str, Any]]) -> None:
        """Carry out a message's typing and operations.

        Requests, replies and the decision take locks of their own. The rest go in runs.
        """
        version, refused = message.version, False
        if message.updates:
            with self._editing.changing() as working:
                behind = version != working.log.version
                refusals = {} if behind else take_typing(self._editing, working, message.updates)
            self._working = working
            self.outcomes |= {id: outcome.plain() for id, outcome in refusals.items()}
            if behind:
                return
            refused = bool(refusals)
            version = (version or 0) + len(message.updates) - len(refusals)
        operations = [self._parsed(given) for given in listed]
        while operations:
            run = list(
                takewhile(lambda op: not isinstance(op, Ask | Say | Send | dict), operations)
            )
            if run:
                outcomes = self._change(run, version)
            elif isinstance(operations[0], Ask):
                outcomes = self._ask(operations[0], version)
            else:
                outcomes = self._pass_on(operations[0], refused)
            refused = refused or any(outcome["error"] for outcome in outcomes.values())
            self.outcomes |= outcomes
            operations = operations[len(run) or 1 :]

    def _parsed(self, given: dict[str, Any]) -> Any:
        """Read one operation, or describe why it is invalid.

        What has no kind is an operation of `Workspace.operate`, which also words any refusal.
        """
        try:
            with validating("That action"):
                return _OPERATION.validate_python(given) if "kind" in given else given
        except InputError as error:
            return _Invalid(str(given.get("id")), str(error))

    def _change(self, operations: Sequence[Any], version: int | None) -> dict[str, dict[str, Any]]:
        editing, outcomes = self._editing, {}
        with editing.changing() as working:
            done = editing.done_before([operation.id for operation in operations])
            named = {n for op in operations if isinstance(op, Judge) for n in op.notes}
            named |= {op.note for op in operations if isinstance(op, Write)}
            operating = self._operating(working, version, named)
            for operation in operations:
                try:
                    if isinstance(operation, _Invalid):
                        raise InputError(operation.why)
                    outcome = Outcome() if operation.id in done else operating.apply(operation)
                except (InputError, StaleError, AccessError) as error:
                    outcome = Outcome(error=str(error))
                outcomes[operation.id] = outcome.plain()
                done.add(operation.id)
        self._working = working
        return outcomes

    def _operating(self, working: Working, version: int | None, named: set[str]) -> Operating:
        if named - set(working.margin(self._checked.of(working)).offered):
            self._checked.catch_up(self._editing, working)  # after a restart, they are found again
        since = min(version or working.log.version, working.log.version)
        return Operating(self.workspace, self._editing, working, self._checked.of(working), since)

    def _ask(self, ask: Ask, version: int | None) -> dict[str, dict[str, Any]]:
        editing, self._working = self._editing, None
        try:
            with Asking(editing).starting(ask.id) as start, editing.changing() as working:
                if not editing.done_before([ask.id]):
                    self._operating(working, version, {ask.note} - {""}).ask(ask, start)
        except (InputError, StaleError, AccessError) as error:
            return {ask.id: {"error": str(error)}}
        return {ask.id: {"error": None}}

    def _pass_on(self, operation: Any, refused: bool) -> dict[str, dict[str, Any]]:
        self._working = None
        if isinstance(operation, Send):
            if refused:
                return {operation.id: {"error": NOT_SENT}}
            submit = {"pause": operation.pause or "", "action": operation.action}
            operation = operation.model_dump(include={"id", "round"}) | {"submit": submit}
        elif isinstance(operation, Say):
            reply = operation.model_dump(include={"note", "text", "resolves"})
            operation = operation.model_dump(include={"id", "round"}) | {"reply": reply}
        errors = self.workspace.operate(self.id, [operation])
        return {id: {"error": error} for id, error in errors.items()}

    def _failed(self, error: StetError, started: float) -> None:
        self.trouble, now = str(error), time.monotonic()
        if self.shown and now - started > SLOW:
            self.rest_until = now + SLOW

    def show(self, message: Message, params: Mapping[str, str]) -> dict[str, Any]:
        """An `Answer`. While the database is away, an open desk stays as it was and says why."""
        outcomes = self.outcomes
        try:
            if (started := time.monotonic()) >= self.rest_until:
                self._read(message, params)
        except StorageError as error:
            if not self.shown:
                raise
            self._failed(error, started)
        told = {
            id: Outcome.model_validate({k: v for k, v in o.items() if k != "go"}).plain()
            for id, o in outcomes.items()
        }
        return self.shown | {"echo": message.nonce, "outcomes": told, "trouble": self.trouble}

    def _read(self, message: Message, params: Mapping[str, str]) -> None:
        working, self._working = self._working, None
        stamp = None if working or not self.shown else self._editing.stamp()
        basis = stamp and (
            stamp,
            message.have,
            message.version,
            message.whole,
            message.typing,
            dict(params),
        )
        if basis and basis == self._basis and time.monotonic() - self._made < FRESH:
            return
        if working is None:
            working = self._editing.read()
            self.workspace.team.seen(self.id)
        if self.screen == "review" and not message.typing:
            self._checked.catch_up(self._editing, working)
        self.shown = self._showing.answer(working, self._checked.of(working), message, params)
        if self.screen == "review" and not message.typing:
            with suppress(StorageError, BusyError):  # it is only a cache
                Asking(self._editing).prepare(working)
        self._basis, self._made = basis, time.monotonic()


@dataclass
class _Invalid:
    id: str
    why: str
