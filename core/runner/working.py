"""A session's working text and unsent review, read together and kept in step with each other."""

import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from ..editorial import late
from ..editorial.decisions import Decision
from ..editorial.log import Entry, Log, Start
from ..editorial.margin import Anchored, Margin
from ..editorial.notes import Note
from ..editorial.recorded import working_text
from ..editorial.review import Patch, Review
from ..editorial.sending import anchored, snapshot
from ..editorial.values import fingerprint
from ..errors import InputError
from ..revision.laying import as_laid
from ..storage.reviews import Patched, authors_of
from ..text.diff import edits
from ..text.forms import Form
from .library import Library
from .session import Session, read_session
from .summary import reviewed
from .taking import take


@dataclass
class Working:
    """Nothing is stored until `save`, for which the review's lock must be held since `read`."""

    library: Library
    session: Session
    form: Form
    log: Log
    #: The patches that made the round's review, oldest first.
    history: list[Patched]
    review: Review
    #: By round, id and author.
    unsaved: list[tuple[int, str, str, Patch]] = field(default_factory=list)

    @classmethod
    def read(cls, library: Library, session: Session) -> "Working":
        history = library.reviews.history(session.id, session.round.number)
        form = library.house.rubric(session.setup.rubric).form_for(session.setup.format)
        review = Review().patched(one.patch for one in history)
        working = cls(library, session, form, library.updates.log(session.id), history, review)
        working._follow_the_draft()
        working.lay()
        return working

    def margin(self, fresh: Mapping[str, Anchored] | None = None) -> Margin:
        round, critique, asked = self.session.round, self.session.critique, self.session.asked
        return Margin(round, critique, self.review, self.log, fresh or {}, asked)

    @property
    def authors(self) -> dict[str, str]:
        return authors_of(self.history)

    @property
    def is_saved(self) -> bool:
        return not (self.log.added or self.unsaved)

    def save(self) -> None:
        session, unsaved = self.session, {id for _, id, _, _ in self.unsaved}
        if not self.is_saved:
            self.library.updates.add(session.id, self.log, self.unsaved)
            self.unsaved = []
        if unsaved:
            before = Review().patched(one.patch for one in self.history if one.id not in unsaved)
            reviewed(self.library, session.id, session.round, session.critique, before, self.review)

    def since(self, version: int) -> list[Entry]:
        """The log's entries after that version."""
        stored = self.log.version - len(self.log.added)
        earlier = self.library.updates.between(self.session.id, version, stored)
        return [*earlier, *self.log.added[max(0, version - stored) :]]

    def version_of(self, id: str) -> int | None:
        """Return the version that the log's entry of this id led to."""
        self.save()
        return self.library.updates.version_of(self.session.id, id)

    def patch(self, patch: Patch, author: str = "", id: str = "") -> None:
        if id or any(patch.values()):
            id, self.review = id or secrets.token_hex(6), self.review.patched([patch])
            self.history = [*self.history, Patched(id, author, patch)]
            self.unsaved.append((self.session.round.number, id, author, patch))

    def keep(self, cards: Iterable[Note]) -> None:
        self.patch({"late": {card.id: card.plain() for card in cards}})

    def lay(self) -> None:
        """Make the text hold the fixes that the review accepts, and no others."""
        if not self.session.open:
            return
        outdated = (margin := self.margin()).outdated
        self.keep(filter(None, map(margin.typed_in, outdated)))
        for id in outdated:
            self.log.take_back(id)
        while due := (margin := self.margin()).due:
            authors = self.authors
            author = authors.get(due[0].id, "")
            theirs = [note for note in due if authors.get(note.id, "") == author]
            made = as_laid(self.log.working.text, theirs, list(margin.protected_spans()), self.form)
            entry = Entry(
                id=f"fix.{self.log.version}",
                author=author,
                edits=tuple(made.values()),
                notes=tuple(made),
                laid={id: (margin.wanted[id].signature, edit.text) for id, edit in made.items()},
            )
            self.log.add(entry)
        for id, proposal in margin.proposals_due.items():
            with suppress(InputError):  # its card says why, or else Revise does
                take(self.margin(), id, proposal, self.authors.get(id, ""), self.form)

    def _follow_the_draft(self) -> None:
        """Begin again if the session has a new draft, or its review a new list of changes."""
        round, was = self.session.round, self.log.start
        changes = self.review.text.get("changes", ())
        if round.final:
            changes = ()
        key = fingerprint(round.number, round.final, changes)
        if was and (was.key, was.draft) == (key, round.draft):
            return
        start = Start(
            key=key, round=round.number, draft=round.draft, final=round.final, changes=changes
        )
        begun = Log(working=working_text(round.draft, changes))
        if was:
            start = self._carry_over(was, start)
        self.patch(anchored(self.review, begun.working))
        wanted, fixes = self.margin().wanted, begun.working.by_note()
        laid = {
            id: (wanted[id].signature, fixes[id].of(begun.working.text))
            for id in fixes
            if id in wanted
        }
        begun.replay(
            entry := Entry(
                id=f"start.{fingerprint(self.log.last, key, round.origin.at)}",
                start=start,
                laid=laid,
            )
        )
        bridge = edits(self.log.working.text, begun.working.text, readable=False) if was else []
        self.log.add(entry.but(edits=tuple(bridge)))

    def _carry_over(self, was: Start, start: Start) -> Start:
        """Put late typing into the new start, and keep cards for what has no place in it."""
        decision = self._decision_on(was.round)
        seen = decision.version if decision and decision.version is not None else self.log.version
        start, cards = late.carried_over(late.unsent(self.log, decision, self.since(seen)), start)
        if was.round != start.round and (
            old := self.library.reviews.get(self.session.id, was.round).late
        ):
            self.unsaved.append((was.round, secrets.token_hex(6), "", {"late": dict.fromkeys(old)}))
            cards = [*old.values(), *cards]
        self.keep(cards)
        return start

    def _decision_on(self, number: int) -> Decision | None:
        round = self.session.round
        if number >= round.number:
            return round.decision if number == round.number else None
        with self.library.read(self.session.id) as thread:
            return thread.rounds_before(number + 1, number)[0].decision


def has_unsent(library: Library, id: str) -> bool:
    review, _ = portable_review(library, read_session(library, id))
    return review.but(late={}, found={}) != Review()


def portable_review(library: Library, session: Session) -> tuple[Review, dict[str, str]]:
    """The unsent review with all that was typed, and who is behind each of its entries."""
    if not library.updates.log(session.id).version:
        return library.reviews.signed(session.id, session.round.number)
    working = Working.read(library, session)
    if session.round.final:
        return Review(late=working.review.late), {}
    return snapshot(working.margin()), working.authors
