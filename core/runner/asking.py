"""One person's requests at a pause: wordings, answers, a plan, and cuts to fit."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from ..editorial.asks import Asked
from ..editorial.margin import UNPLACED, Margin
from ..editorial.notes import OVERALL, OVERRIDE, Note
from ..editorial.review import QUESTION, Reply
from ..editorial.values import fingerprint, now
from ..errors import InputError, ModelError, StaleError, validating
from ..storage.asks import Row, key_of
from ..text.spans import surroundings
from .editing import Editing
from .request import margin_for, subject
from .session import Session, read_session
from .summary import note_words
from .working import Working

#: Requests that one session may have running, and cards whose wordings are prepared ahead.
MOST_RUNNING = 8
AHEAD = 3
NO_MODEL = "That needs a model. Choose one in Settings."


@dataclass
class Asking:
    editing: Editing

    def of_draft(self, **fields: object) -> None:
        """Ask about the draft, whatever is unsent at a desk. A failure that is seen is raised."""
        library, id = self.editing.library, self.editing.id
        self.editing.team.allowed(id, "work")
        with validating("That request"):
            asked = Asked.model_validate({"id": secrets.token_hex(6), **fields})
        with self.starting(asked.id) as start, library.own_review(id):
            session = read_session(library, id)
            if not session.pause:
                raise StaleError(f"That needs a pause, and the session is {session.status}.")
            start(session, margin_for(library, session, working=False), asked)
        for row in library.asks.of(id, session.round.number):
            if row.asked.id == asked.id and row.asked.state == "failed":
                raise ModelError(row.asked.notice)

    @contextmanager
    def starting(self, id: str) -> Iterator[Callable[[Session, Margin, Asked], None]]:
        """Yield what stores a request, under the review's lock. It is run once that is free."""
        with self.editing.driver.then_carry_out(key_of(self.editing.id, id)):
            yield self._start

    def _start(self, session: Session, margin: Margin, asked: Asked) -> None:
        library, user = self.editing.library, self.editing.team.user
        asked, note = self._checked(session, margin, asked.but(by=user, at=now()))
        rows = library.asks.of(session.id, session.round.number)
        if note and (ready := _prepared(rows, asked, _basis(session, margin, note))):
            library.asks.change(ready.key, ready.asked.but(id=asked.id, by=user, ahead=""))
            return
        running = [row for row in rows if row.asked.state == "working"]
        again = [r for r in running if r.asked.topic == asked.topic and asked.what != "answer"]
        dropped = [row for row in running if row.asked.ahead or row in again]
        if len(running) - len(dropped) >= MOST_RUNNING:
            raise InputError(f"{MOST_RUNNING} requests are running. Wait for one, or cancel one.")
        for row in dropped:
            library.asks.change(row.key, row.asked.but(state="cancelled"))
        if asked.what == "answer":
            said = {"note": asked.note, "text": asked.question, "author": user, "at": asked.at}
            question = Reply(id=asked.id + QUESTION, round=session.round.number, **said)
            library.replies.add(session.id, question)
            note_words(library, session.id, [asked.question])
        library.asks.add(session.id, session.round.number, [asked])

    def _checked(self, session: Session, margin: Margin, asked: Asked) -> tuple[Asked, Note | None]:
        """Refuse at once what cannot be done. The wording of a note on everything is a plan."""
        if asked.what == "fit":
            if not session.setup.words:
                raise InputError("Cut to fit needs a word target. Set one first.")
            return asked.but(note=""), None
        note = subject(margin, asked.note, margin.without(asked.note))
        if asked.what == "wordings" and note.id in (OVERALL, OVERRIDE):
            asked = asked.but(what="plan")
        if asked.what == "answer" and not asked.question.strip():
            raise InputError("Write the question that you want answered.")
        if asked.what != "answer" and note.unplaced:
            raise InputError(UNPLACED)
        if asked.what == "plan" and not note.comment.strip():
            raise InputError("There is no overall critique to make a plan from.")
        settings = self.editing.library.settings()
        model = settings.model_for("critic" if asked.what == "answer" else "reviser")
        if asked.what != "wordings" and model.kind == "none":  # code can word a cut or a move
            raise InputError(NO_MODEL)
        return asked.but(about=note.comment), note

    def cancel(self, id: str) -> None:
        """Stop a request, if it is still running."""
        library, session = self.editing.library, self.editing.id
        self.editing.team.allowed(session, "work")
        with library.own_review(session):
            for row in library.asks.of(session, read_session(library, session).round.number):
                if row.asked.id == id and row.asked.state == "working":
                    library.asks.change(row.key, row.asked.but(state="cancelled"))

    def prepare(self, working: Working) -> None:
        """While a local model is idle, have it word the first open comment that lacks a wording."""
        editing, session = self.editing, working.session
        library, idle = editing.library, all(one.state != "working" for one in session.asked)
        if not (editing.driver.pool and session.pause and idle):
            return
        if library.settings().model_for("reviser").kind not in ("builtin", "gguf"):
            return
        margin = working.margin()
        tried = {one.ahead for one in session.asked if one.state != "cancelled"}
        bases = ((note, _basis(session, margin, note)) for note in islice(_next(margin), AHEAD))
        wanted = next(((note, basis) for note, basis in bases if basis not in tried), None)
        if not wanted or "work" in editing.team.refusals(session.entry):
            return
        if library.jobs.due() or library.asks.due():
            return
        note, basis = wanted
        id = fingerprint(session.pause, len(session.asked))  # the same from every tab
        asked = Asked(id=id, what="wordings", note=note.id, about=note.comment, ahead=basis)
        with library.own_review(session.id):
            if read_session(library, session.id).pause == session.pause:
                asked = asked.but(working=True, at=now())
                library.asks.add(session.id, session.round.number, [asked])
        editing.driver.pool.wake()


def _next(margin: Margin) -> Iterator[Note]:
    """Yield the open comments that have no wording, in the order of the text."""
    placed = ((one.span, id) for id, one in margin.standings.items() if one.span)
    for _, id in sorted(placed):
        state, note, _, obstacle = margin.standings[id]
        bare = not (note.is_exact or note.query or note.serves or id in margin.wordings)
        if state == "open" and bare and not obstacle:
            yield note


def _basis(session: Session, margin: Margin, note: Note) -> str:
    """Fingerprint all that a note's wording depends on: the note, its paragraphs and the brief."""
    text = margin.log.working.text
    near = surroundings(text, note.span, 0).of(text) if note.span else text
    read = text if note.scope in ("section", "whole") else near
    said = note.id, note.comment, note.scope, note.quote
    return fingerprint(said, read, session.setup.brief, sorted(margin.protections))


def _prepared(rows: Sequence[Row], asked: Asked, basis: str) -> Row | None:
    """Return the wording that was prepared for just this request, if there is one."""
    if (asked.what, asked.count, asked.working) != ("wordings", 1, True):
        return None
    usable = (row for row in rows if row.asked.state in ("working", "done"))
    return next((row for row in usable if row.asked.ahead == basis), None)
