"""Taking a Word file back into the session that it was exported from."""

from collections.abc import Sequence

from ..documents.reading import File
from ..documents.returning import Homecoming, come_back, key_of
from ..documents.writing import base_of, write_word
from ..editorial.decisions import Decision
from ..editorial.notes import Critique
from ..editorial.rounds import Round
from ..editorial.threads import threads
from ..editorial.values import now
from ..errors import InputError, StaleError
from ..storage.sessions import Original
from .driver import PATIENCE, Driver
from .library import Library
from .session import Session
from .working import has_unsent


def receive(
    library: Library,
    driver: Driver,
    session: Session,
    history: Sequence[Round],
    file: File,
    by: str,
) -> None:
    """Bring a Word file's changes and comments in on a new round, reopening if finished."""
    _check_ready(library, session)
    earlier = (round.decision.returned for round in history if round.decision)
    if any(returned and returned.file == key_of(file) for returned in earlier):
        raise InputError(f"{file.name} has come back already, and has not changed since.")
    home = _read(library, session, history, file)
    id, pause = session.id, session.pause or ""

    def decision() -> Decision:
        _check_ready(library, session)
        library.sessions.add_returns(id, {home.returned.file: Original(*file, home.map)})
        for reply in home.replies:
            library.replies.add(id, reply)
        # A Finish that changed no text is the last round's decision, and what it settled stands.
        settled = session.round.decision or Decision(pause=pause, action="revise")
        authors = {key: settled.author_of(key) for key in _decided_in(settled)}
        return settled.but(
            action="revise",
            returned=home.returned,
            authors=authors,
            unattended=False,
            stop_reason=None,
        )

    if pause:
        driver.decide(id, pause, decision, by)
        return
    with library.own(id, PATIENCE) as thread:
        head = thread.head()
        if head.round != session.round:
            raise StaleError("Someone has just opened this session again. Try once more.")
        decided = head.round.but(
            critique=head.round.critique or _unread(head.round),
            decision=decision().but(by=by, at=now()),
            final=False,
        )
        library.jobs.add(id)  # first, so that a crash leaves at worst a job with nothing to do
        library.sessions.mark(id, "working", decided.number)
        thread.restore(head.setup, [decided])
    driver.resume(id)


def _decided_in(decision: Decision) -> list[str]:
    return [*decision.accept, *decision.reject, *(item.id for item in decision.add)]


def _unread(round: Round) -> Critique:
    """Make a critique for a final draft, which no critic has read, from what was carried."""
    return Critique(notes=round.memory.carried, tracked=round.memory.tracked, at=now())


def _check_ready(library: Library, session: Session) -> None:
    if session.status == "finished":
        return
    if session.status != "waiting":
        raise InputError("Wait until this round's critique is ready, and then bring the file in.")
    if has_unsent(library, session.id):
        raise InputError(
            "This round has decisions that are not sent yet. Revise first, then bring the file in."
        )


def _read(library: Library, session: Session, history: Sequence[Round], file: File) -> Homecoming:
    form = library.house.rubric(session.setup.rubric).form_for(session.setup.format)
    if form.is_code:
        raise InputError("Source code cannot come back from Word. Edit the draft here.")
    stored, returns = library.sessions.original(session.id), library.sessions.returns(session.id)
    original, map = (File(stored.name, stored.data), stored.map) if stored else (None, "")

    def exported(rounds: Sequence[Round]) -> bytes:
        base = base_of(rounds, original, map, returns)
        return write_word(rounds, (), original, map, tracked=True, form=form, base=base)

    return come_back(file, history, threads(history, session.critique, session.replies), exported)
