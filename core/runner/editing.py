"""One person's work on a session's working text and unsent review."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import cast

from ..editorial.notes import Note
from ..editorial.review import Patch
from ..editorial.rounds import Amendment
from ..errors import StaleError, StorageError
from ..settings import Dialect
from ..text.spans import Span
from .driver import Driver
from .library import Library
from .pauses import stale
from .session import Session, read_session
from .team import Team
from .working import Working


@dataclass
class Editing:
    library: Library
    driver: Driver
    team: Team
    id: str

    def stamp(self) -> object:
        """The same for as long as nothing about the session changes. None while it has work."""
        stamp = self.library.updates.stamp(self.id)
        return stamp and (stamp, self.library.members.of(self.id))

    def read(self) -> Working:
        self.team.allowed(self.id, "read")
        working = Working.read(self.library, read_session(self.library, self.id))
        if not working.is_saved:
            # A library that cannot be written is still read.
            with suppress(StorageError), self.changing() as saved:
                saved.save()
                return saved
        return working

    @contextmanager
    def changing(self) -> Iterator[Working]:
        """Lock the working text for a change, and then store all that was done to it."""
        self.team.allowed(self.id, "read")
        with self.library.own_review(self.id):
            working = Working.read(self.library, read_session(self.library, self.id))
            yield working
            working.save()

    def reopen(self) -> None:
        """Undo Finish. The session waits at its last review again, as it was sent."""
        self.team.allowed(self.id, "decide")
        self.driver.reopen(self.id)

    def amend(self, given: Amendment) -> None:
        """Change the brief or the word target. What `given` leaves unset stays as it is."""
        self.team.allowed(self.id, "work")
        with self.library.own_review(self.id):
            so_far = self.library.sessions.get(self.id).amended or Amendment()
            self.library.sessions.amend(self.id, so_far.but(**given.model_dump(exclude_none=True)))

    def done_before(self, ids: Sequence[str]) -> set[str]:
        return self.library.reviews.saved(self.id, ids)

    def check_current(self, session: Session, round: int, pause: str | None) -> None:
        if round != session.round.number or not session.open or pause not in (None, session.pause):
            with self.library.read(self.id) as thread:
                raise stale(thread, round)
        if session.entry.delegation:
            raise StaleError("Stet is deciding this session unattended. Take over first.")

    def check_unchanged(self, working: Working, patch: Patch, seen: int) -> None:
        """Refuse a patch that overwrites, or undoes, what a colleague has done since `seen`."""
        changing = set(working.review.differences(patch))
        for _, author, later in working.history[seen:]:
            keys = {(part, key) for part, entries in later.items() for key in entries}
            if author not in ("", self.team.user) and keys & changing:
                raise StaleError(
                    f"{author} has changed that since, so it was left as they have it."
                )

    def check_words(self, working: Working, spans: Sequence[Span]) -> tuple[list[Span], list[Note]]:
        """The blocks of the working text that those spans touch, and the rules' notes on them."""
        from ..critics.reading import Reading  # the critics are slow to import
        from ..critics.typed import check

        house, setup = self.library.house, working.session.setup
        sheet = house.sheet(setup.style)
        reading = Reading(
            draft=working.log.working.text,
            rubric=house.rubric(setup.rubric),
            dialect=cast(Dialect, sheet.setting("dialect")) or self.library.settings().dialect,
            dictionary=house.dictionary(),
            lessons=tuple(text for _, text in house.lessons(setup.rubric)),
            format=setup.format,
            sheet=sheet,
        )
        return check(reading, spans)
