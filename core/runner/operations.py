"""Applying what was done at the desk: verdicts, edits, replies and, at last, the decision."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..editorial import sending
from ..editorial.decisions import Decision
from ..editorial.review import Operation, Reply, Review, Said, Submit, checked_patch
from ..editorial.values import now
from ..errors import AccessError, InputError, StaleError, validating
from .driver import Driver
from .editing import Editing
from .library import Library
from .session import Session, read_session
from .summary import reviewed
from .team import Team
from .working import Working


@dataclass
class Operations:
    library: Library
    driver: Driver
    team: Team
    id: str

    def apply(self, operations: Sequence[Any]) -> dict[str, str | None]:
        outcomes: dict[str, str | None] = {}
        for given in operations:
            try:
                with validating("That action"):
                    operation = Operation.model_validate(given)
                if operation.submit and any(outcomes.values()):
                    raise InputError("Your last change was refused, so the review was not sent.")
                if operation.reply:
                    self._reply(operation, operation.reply)
                else:
                    self._change(operation)
                outcomes[operation.id] = None
            except (InputError, StaleError, AccessError) as error:
                outcomes[str(dict(given).get("id"))] = str(error)
        return outcomes

    def _reply(self, operation: Operation, said: Said) -> None:
        """Add a reply.

        It changes no text, so it is taken even if its round has just been decided.
        """
        if not 1 <= operation.round <= read_session(self.library, self.id).round.number:
            raise InputError(f"This session has no round {operation.round}.")
        reply = Reply(**dict(said), id=operation.id, round=operation.round, author="", at=now())
        self.team.add_reply(self.id, reply)

    def _change(self, operation: Operation) -> None:
        reviews, id, user = self.library.reviews, self.id, self.team.user
        with self.library.own_review(id):
            if reviews.saved(id, [operation.id]):
                return
            self.team.allowed(id, "decide")
            session = read_session(self.library, id)
            editing = Editing(self.library, self.driver, self.team, id)
            editing.check_current(session, operation.round, operation.pause)
            if not operation.submit:
                review, draft = reviews.get(id, operation.round), session.round.draft
                self._check_seen(operation, review)
                patch = checked_patch(review, operation, draft, session.critique, session.asked)
                reviews.add(id, operation.round, operation.id, user, patch)
                after = review.patched([patch])
                reviewed(self.library, id, session.round, session.critique, review, after)
                return
        self._submit(session, operation.submit, user)
        reviews.add(id, operation.round, operation.id, user, {})

    def _check_seen(self, operation: Operation, review: Review) -> None:
        """Refuse an operation that overwrites, or undoes, what a colleague has done unseen."""
        if changed := review.differences(operation.saw):
            authors = self.library.reviews.last_authors(self.id, operation.round)
            others = {authors[entry] for entry in changed if entry in authors} - {self.team.user}
            if others:
                raise StaleError(
                    f"{min(others)} has changed that since, so it was left as they have it."
                )

    def _submit(self, session: Session, submit: Submit, user: str) -> None:
        def decision() -> Decision:
            review, authors = self.library.reviews.signed(self.id, session.round.number)
            others = {id: author for id, author in authors.items() if author != user}
            if review.text or self.library.updates.log(self.id).version:
                working = Working.read(self.library, read_session(self.library, self.id))
                working.save()
                made = sending.decision(working.margin(), submit.pause, submit.action)
            else:
                made = review.decision(session.round.draft, session.critique, submit)
            return made.but(authors=others)

        self.driver.decide(self.id, submit.pause, decision, user)
