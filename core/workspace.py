"""The one door to Stet, for the pages, the command line and other programs."""

import getpass
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from .documents.plain import with_lf
from .documents.reading import File, checked, read_draft, read_source
from .documents.writing import write_text, write_word
from .editorial.decisions import Addition, Decision
from .editorial.lessons import propose
from .editorial.review import Operation, Review, Submit, checked_patch
from .editorial.rounds import Round, Setup, Source
from .editorial.rubrics import DEFAULT_RUBRIC
from .editorial.unattended import Delegation
from .errors import InputError, NotFoundError, StaleError, validating
from .graph.context import step_name
from .models import runtime
from .models.probe import probe
from .runner.driver import Driver
from .runner.library import Library
from .runner.opening import LONGEST_TITLE, Opening, checked_title, compared, opening
from .runner.pool import Pool
from .runner.session import Session, open_notes, read_session
from .settings import Model, Settings, default_home, save_settings
from .storage.jobs import Progress
from .storage.sessions import Entry, Status
from .text.chapters import chapters as find_chapters
from .text.diff import edits
from .text.forms import Form
from .text.words import storable
from .views import archive
from .views.report import report

MOST_SOURCES = 50


class Workspace:
    """Calls that start work return when it next needs a person or, inside `background`, at once."""

    def __init__(
        self, home: Path | None = None, *, watch: Callable[[Progress], None] | None = None
    ) -> None:
        """`watch` hears of progress while a call waits."""
        self.home = home or default_home()
        self._library = Library(self.home)
        #: Rubrics, lessons and the dictionary.
        self.house = self._library.house
        self._driver = Driver(self._library, watch)
        self._rounds_before = lru_cache(maxsize=8)(self._read_rounds_before)
        self._proposals = lru_cache(maxsize=8)(lambda id: propose(self.history(self.session(id))))

    @contextmanager
    def background(self) -> Iterator[None]:
        """Run work in this process's pool, beginning with whatever a crash left unfinished."""
        self._driver.pool = pool = Pool(self._library)
        try:
            yield
        finally:
            pool.close()
            self._driver.pool = None
            runtime.stop_all()

    # Settings

    def settings(self) -> Settings:
        return self._library.settings()

    def save_settings(self, settings: Settings) -> None:
        save_settings(self.home, settings)

    def test_model(self, model: Model) -> str:
        """What to tell the user if `model` answers; a `ModelError` if it does not."""
        return probe(model)

    @property
    def user(self) -> str:
        return self.settings().author or getpass.getuser()

    # Reading

    def session(self, id: str) -> Session:
        return read_session(self._library, id)

    def history(self, session: Session) -> tuple[Round, ...]:
        """Every round from the checkpoints, ending with the current one."""
        return (*self._rounds_before(session.id, session.round.number), session.round)

    def _read_rounds_before(self, id: str, number: int) -> tuple[Round, ...]:
        with self._library.read(id) as thread:
            return thread.rounds_before(number)

    def list(
        self, status: Status | None = None, search: str = "", limit: int | None = None
    ) -> Sequence[Entry]:
        return self._library.sessions.find(status, storable(search.strip()), limit)

    def family(self, session: Session) -> Sequence[Entry]:
        """The session, the one it branched from and all their branches, oldest first."""
        return self._library.sessions.family(session.entry.family)

    def review(self, session: Session) -> Review:
        return self._library.reviews.get(session.id, session.round.number)

    def proposed_lessons(self, session: Session) -> Sequence[str]:
        """From a finished session's decisions, less those already approved or declined."""
        proposals = self._proposals(session.id) if session.status == "finished" else []
        return self.house.unanswered(session.setup.rubric, proposals)

    def form(self, session: Session) -> Form:
        return self.house.rubric(session.setup.rubric).form

    def export(self, id: str, suffix: str = ".md", *, tracked: bool = False) -> bytes:
        session, original = self.session(id), self._library.sessions.original(id)
        history, suffix, review = self.history(session), suffix.lower(), self.review(session)
        if tracked and suffix != ".docx":
            raise InputError("Tracked changes need a .docx file.")
        if suffix == ".json":
            sources = self._library.sessions.sources(id)
            whole = Opening(session.title, session.setup, history, original, sources, review)
            return archive.pack(session, whole)
        if suffix in (".html", ".htm"):
            return report(session, history, self.form(session))
        if not history[0].draft:
            raise InputError("This session has no draft yet.")
        file, map = (File(original.name, original.data), original.map) if original else (None, "")
        if suffix == ".docx":
            return write_word(history, open_notes(session, review), file, map, tracked=tracked)
        return write_text(session.round.draft, suffix, file, map)

    # The loop

    def start(
        self,
        draft: str | File = "",
        *,
        brief: str = "",
        rubric: str = DEFAULT_RUBRIC,
        title: str = "",
        sources: Sequence[File] = (),
        web: bool = False,
        chapters: Sequence[int] = (),
        unattended: Delegation | None = None,
    ) -> Session:
        """`draft` may also be a session that was exported as JSON."""
        if isinstance(draft, File) and draft.suffix == ".json" and archive.is_archive(draft.data):
            return self.restore(draft)
        self.house.rubric(rubric := rubric.strip().lower())
        setup = Setup(brief=brief.strip(), rubric=rubric, author=self.user, web=web)
        first, settings = opening(draft, setup, title, chapters), self.settings()
        if not first.rounds[0].draft and settings.model_for("writer").kind == "none":
            raise InputError("Drafting from a brief needs a model. Choose one, or give a draft.")
        if web and not settings.search.api_key.get_secret_value():
            raise InputError("Web search needs a Tavily key, in Settings or STET_SEARCH_KEY.")
        if len(sources) > MOST_SOURCES:
            raise InputError(f"A session takes at most {MOST_SOURCES} sources.")
        read = [Source(name=file.name, text=read_source(file)) for file in sources]
        return self.session(self._driver.begin(first._replace(sources=read), self.user, unattended))

    def chapters(self, draft: str | File) -> Sequence[str]:
        """The titles that `start` numbers from 1. None for a draft that `start` would refuse."""
        try:
            text = read_draft(draft).text if isinstance(draft, File) else checked(with_lf(draft))
        except InputError:
            return []
        return [chapter.title for chapter in find_chapters(text)]

    def compare(self, old: File, new: File) -> Session:
        """Two versions of a piece as a finished session, with no model."""
        whole = compared(old, new, Setup(author=self.user))
        return self.session(self._driver.begin(whole, self.user))

    def restore(self, file: File) -> Session:
        """Import an exported session under a new id."""
        whole = archive.unpack(file)
        used = [round.critique.rubric for round in whole.rounds if round.critique]
        if whole.setup.rubric not in self.house.rubrics():
            name = self.house.adopt_rubric(whole.setup.rubric, used[-1] if used else None)
            whole = whole._replace(setup=whole.setup.but(rubric=name))
        return self.session(self._driver.begin(whole, self.user))

    def decide(self, id: str, decision: Decision | Mapping[str, Any]) -> Session:
        """Answer a pause. Of any number of racing calls, one succeeds; the rest are stale."""
        self._library.sessions.get(id)
        with validating("The decision"):
            given = Decision.model_validate(decision).but(unattended=False, stop_reason=None)
        self._driver.decide(id, given.pause, lambda: given, self.user)
        return self.session(id)

    def operate(self, id: str, operations: Sequence[Any]) -> dict[str, str | None]:
        """Apply what was done at the desk, in order. By id: None, or why it was refused."""
        self._library.sessions.get(id)
        outcomes: dict[str, str | None] = {}
        for given in operations:
            try:
                with validating("That action"):
                    operation = Operation.model_validate(given)
                if operation.submit and any(outcomes.values()):
                    raise InputError("Your last change was refused, so the review was not sent.")
                self._operate(id, operation)
                outcomes[operation.id] = None
            except (InputError, StaleError) as error:
                outcomes[str(dict(given).get("id"))] = str(error)
        return outcomes

    def _operate(self, id: str, operation: Operation) -> None:
        reviews = self._library.reviews
        with self._library.own_review(id):
            if reviews.saved(id, [operation.id]):
                return
            session = self.session(id)
            if operation.round != session.round.number or not session.open:
                raise StaleError(f"Round {operation.round} has already been decided.")
            if not operation.submit:
                review, draft = self.review(session), session.round.draft
                patch = checked_patch(review, operation, draft, session.critique)
                reviews.add(id, operation.round, operation.id, self.user, patch)
                return
        self._submit(session, operation.submit)
        reviews.add(id, operation.round, operation.id, self.user, {})

    def _submit(self, session: Session, submit: Submit) -> None:
        def decision() -> Decision:
            return self.review(session).decision(session.round.draft, session.critique, submit)

        self._driver.decide(session.id, submit.pause, decision, self.user)

    def resume(self, id: str) -> Session:
        """Retry failed or cancelled work, or take up work that a crash left."""
        self._driver.resume(id)
        return self.session(id)

    def cancel(self, id: str) -> None:
        self._library.jobs.cancel(id)

    def skip(self, id: str) -> Session:
        """End a slow or failed critique or revision with what it has done so far."""
        session = self.session(id)
        if session.step in ("critique", "revise"):
            self._library.jobs.skip(id, step_name(session.round.number, session.step))
        return self.resume(id)

    def delegate(self, id: str, delegation: Delegation) -> Session:
        """Let the unattended policy decide from the current round on."""
        session = self.session(id)
        if session.status == "finished":
            raise InputError("This session is finished. Branch from a round to go on.")
        if session.open and self.review(session) != Review():
            raise InputError(
                "This round has decisions of yours that are not sent yet. Revise first."
            )
        self._library.sessions.delegate(id, delegation.but(since=session.round.number))
        self._library.jobs.add(id)
        return self.resume(id)

    def take_over(self, id: str) -> None:
        """The next pause waits for a person again."""
        self._library.sessions.delegate(id, None)

    # History

    def fork(self, id: str, round: int) -> Session:
        """A new session that shares this one's history and waits at `round`'s critique."""
        session = self.session(id)
        self._round(session, round)
        stem = re.sub(r" \(from round \d+\)\Z", "", session.title)
        title = f"{stem[: LONGEST_TITLE - 20]} (from round {round})"
        return self.session(self._driver.fork(session.entry, round, title, self.user))

    def make_final(self, id: str, round: int) -> Session:
        """Finish with that round's draft. A session that is not waiting is branched for it."""
        session = self.session(id)
        wanted = self._round(session, round)
        if session.status == "finished" and wanted.draft == session.round.draft:
            return session
        if not session.pause:
            if wanted.critique is None:
                raise InputError("Wait for this round's critique, or stop it, and then finish.")
            session = self.fork(id, round)
        back = tuple(
            Addition(start=start, end=end, replacement=text, comment=f"Went back to draft {round}")
            for start, end, text in edits(session.round.draft, wanted.draft)
        )
        return self.decide(
            session.id, Decision(pause=str(session.pause), action="finish", add=back)
        )

    def _round(self, session: Session, number: int) -> Round:
        if not 1 <= number <= session.round.number:
            raise NotFoundError(f"There is no round {number}; the last is {session.round.number}.")
        return self.history(session)[number - 1]

    def rename(self, id: str, title: str) -> None:
        self._library.sessions.get(id)
        self._library.sessions.rename(id, checked_title(title))

    def delete(self, id: str) -> None:
        """Erase the session's text from the database. Its branches are sessions of their own."""
        self._library.sessions.get(id)
        self._driver.delete(id)
        self._rounds_before.cache_clear()
        self._proposals.cache_clear()

    def back_up(self, target: Path) -> None:
        if target.exists():
            raise InputError(f"{target} already exists. Choose a new name for the backup.")
        self._library.database.back_up(target)
