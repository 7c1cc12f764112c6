"""The one door to Stet, for the pages, the command line and other programs."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from .documents.reading import File, read_source
from .editorial.decisions import Addition, Decision
from .editorial.lessons import propose
from .editorial.review import Review
from .editorial.rounds import Amendment, Round, Setup, Source
from .editorial.rubrics import CODE_RUBRIC, DEFAULT_RUBRIC
from .editorial.unattended import Delegation
from .errors import InputError, NotFoundError, validating
from .graph.context import step_name
from .models import runtime
from .runner.asking import Asking
from .runner.copying import copy_library
from .runner.driver import Driver
from .runner.editing import Editing
from .runner.library import FILE, Library
from .runner.listing import Turn, filters
from .runner.opening import (
    branch_title,
    checked_brief,
    checked_title,
    compared,
    imported_as,
    opening,
)
from .runner.operations import Operations
from .runner.pauses import stale
from .runner.pool import Pool
from .runner.session import Session, read_session
from .runner.styles import Styles
from .runner.summary import note_words
from .runner.team import Person, Team
from .runner.working import portable_review
from .settings import Model, Settings, default_home
from .storage.jobs import Progress
from .storage.queue import Queue
from .storage.sessions import Entry, Status
from .text.chapters import chapters as find_chapters
from .text.diff import edits
from .text.forms import Form, format_named, format_of
from .text.words import storable
from .views import archive
from .views.caveats import Caveats, caveats

if TYPE_CHECKING:
    from .models.download import Offer
    from .runner.trial import Skill

MOST_SOURCES = 50


class Workspace:
    """Calls that start work return when it next needs a person or, inside `background`, at once."""

    def __init__(
        self, home: Path | None = None, *, watch: Callable[[Progress], None] | None = None
    ) -> None:
        """Open the library in `home`. `watch` hears of progress while a call waits."""
        self.home = home or default_home()
        self._library = Library(self.home)
        #: Rubrics, style sheets, lessons and the dictionary.
        self.house = self._library.house
        #: Proposes a sheet from a guide, and a rubric from criteria.
        self.styles = Styles(self._library)
        #: Sharing and hand-offs.
        self.team = Team(self._library)
        self._driver = Driver(self._library, watch)
        self._rounds_before = lru_cache(maxsize=32)(self._read_rounds_before)
        self._proposals = lru_cache(maxsize=8)(
            lambda id, _: propose(self.history(self.session(id)))
        )

    def signed_in(self, email: str, *, admin: bool = False) -> Self:
        """The same library, as far as this person may see and change it."""
        self.team.check_operator()
        theirs = copy.copy(self)
        theirs.team = Team(self._library, Person(email.strip(), admin))
        return theirs

    @contextmanager
    def background(self) -> Iterator[None]:
        """Run work in this process's pool, beginning with whatever a crash left unfinished."""
        with self._library.database.held_open():
            self._driver.pool = pool = Pool(self._library)
            try:
                yield
            finally:
                pool.close()
                self._driver.pool = None
                runtime.stop_all()

    # Settings

    def settings(self) -> Settings:
        """Those in use. Only an admin gets the keys."""
        settings = self._library.settings()
        return settings if self.team.admin else settings.masked()

    def saved_settings(self) -> Settings:
        """Return the settings as last saved, without what the environment overrides."""
        self.team.check_admin()
        return self._library.database.saved_settings()

    def save_settings(self, settings: Settings) -> None:
        self.team.check_admin()
        self._library.database.save_settings(settings)

    def test_model(self, model: Model) -> str:
        """What to tell the user if `model` answers; a `ModelError` if it does not."""
        from .models.probe import probe

        self.team.check_admin()
        return probe(model)

    def try_model(self, model: Model) -> Iterator["Skill"]:
        """Run a few planted cases, and yield what `model` can be trusted with."""
        from .runner.trial import try_model

        self.team.check_admin()
        return try_model(model)

    def model_offer(self) -> "Offer | None":
        """The newest built-in model, if an older one is standing in for it."""
        from .models.download import offer

        return offer(self.settings())

    def download_model(self) -> None:
        """Start fetching the newest built-in model in the background."""
        from .models.download import begin

        self.team.check_admin()
        begin()

    @property
    def user(self) -> str:
        return self.team.user

    # Reading

    def session(self, id: str) -> Session:
        self._check_visible(id)
        return read_session(self._library, id)

    def _check_visible(self, id: str) -> None:
        if self.team.person:
            self.team.allowed(id, "read")

    def history(self, session: Session, since: int = 1) -> tuple[Round, ...]:
        """The rounds from `since` on, from the checkpoints, ending with the current one."""
        self._check_visible(session.id)
        state = session.round.origin.at, hash(session.round.draft)
        earlier = self._rounds_before(session.id, session.round.number, max(since, 1), state)
        return (*earlier, session.round)

    def _read_rounds_before(self, id: str, number: int, since: int, _: object) -> tuple[Round, ...]:
        """Read the earlier rounds from the checkpoints.

        The last argument is for the cache: a round is decided anew once Finish is undone.
        """
        with self._library.read(id) as thread:
            return thread.rounds_before(number, since)

    def list(
        self,
        status: Status | None = None,
        search: str = "",
        limit: int | None = None,
        *,
        turn: Turn | None = None,
        owned: bool | None = None,
        days: float | None = None,
    ) -> Sequence[Entry]:
        """The latest first. `search` looks in titles, briefs, drafts, notes and replies."""
        words, tests = storable(search.strip()), filters(self.team, turn, owned, days)
        return self._library.sessions.find(status, words, limit, self.team.member, tests)

    def family(self, session: Session) -> Sequence[Entry]:
        """The session, the one it branched from and all their branches, oldest first."""
        return self._library.sessions.family(session.entry.family, self.team.member)

    def review(self, session: Session) -> Review:
        return self.signed_review(session)[0]

    def signed_review(self, session: Session) -> tuple[Review, dict[str, str]]:
        """The unsent review, and who gave each verdict or wrote each note in it."""
        self._check_visible(session.id)
        return self._library.reviews.signed(session.id, session.round.number)

    def proposed_lessons(self, session: Session) -> Sequence[str]:
        """Propose lessons from a finished session's decisions, less those already answered."""
        if session.status != "finished" or "work" in self.team.refusals(session.entry):
            return []
        return self.house.unanswered(
            session.setup.rubric, self._proposals(session.id, session.entry.updated)
        )

    def form(self, session: Session) -> Form:
        return self.house.rubric(session.setup.rubric).form_for(session.setup.format)

    def export(
        self, id: str, suffix: str = ".md", *, tracked: bool = False, report: bool = False
    ) -> bytes:
        """The latest draft. As .html or .json it is the whole session, unless that is the draft's
        own extension; with `report` it always is."""
        from .views.export import export  # Word's part is slow to import

        session = self.session(id)
        return export(
            self._library, session, self.history(session), suffix.lower(), tracked, report
        )

    def caveats(self, session: Session) -> Caveats:
        """What a person should know before Finish, and before each kind of export."""
        self._check_visible(session.id)
        return caveats(self._library, session, portable_review(self._library, session)[0])

    def receive(self, id: str, file: File) -> Session:
        """Take back an exported Word file. What was done in it arrives as cards on a new round."""
        from .runner.receiving import receive  # Word's part is slow to import

        self.team.allowed(id, "decide")
        session = self.session(id)
        receive(self._library, self._driver, session, self.history(session), file, self.user)
        return self.session(id)

    def style_page(self, id: str) -> bytes:
        """The session's style sheet, and the forms chosen in it, as HTML for its author."""
        from .views.style_page import style_page

        session = self.session(id)
        sheet = self.house.sheet(session.setup.style)
        return style_page(sheet, session.title, self.history(session))

    # The loop

    def start(
        self,
        draft: str | File = "",
        *,
        brief: str = "",
        rubric: str = "",
        title: str = "",
        sources: Sequence[File] = (),
        web: bool = False,
        chapters: Sequence[int] = (),
        unattended: Delegation | None = None,
        format: str = "",
        style: str | File = "",
        words: int | None = None,
    ) -> Session:
        """Start a session. `draft` may also be a session that was exported as JSON.

        By default a file's extension gives the format, and other text is Markdown. Source code
        takes the code-review rubric, and anything else the general one. `style` is a style
        sheet's name, or a file to make one from. `words` is a word target.
        """
        if isinstance(draft, File) and draft.suffix == ".json" and archive.is_archive(draft.data):
            return self.restore(draft)
        self.house.rubric(rubric := rubric.strip().lower() or self.rubric_for(draft, format))
        with validating("The word target"):
            setup = Setup(
                brief=brief.strip(), rubric=rubric, author=self.user, web=web, words=words
            )
        first, settings = opening(draft, setup, title, chapters, format), self.settings()
        if not first.rounds[0].draft and settings.model_for("writer").kind == "none":
            raise InputError("Drafting from a brief needs a model. Choose one, or give a draft.")
        if web and not settings.search.api_key.get_secret_value():
            raise InputError("Web search needs a Tavily key, in Settings or STET_SEARCH_KEY.")
        if len(sources) > MOST_SOURCES:
            raise InputError(f"A session takes at most {MOST_SOURCES} sources.")
        read = [Source(name=file.name, text=read_source(file)) for file in sources]
        if style:
            first = first._replace(setup=first.setup.but(style=self.styles.named(style)))
        return self.session(self._driver.begin(first._replace(sources=read), self.user, unattended))

    def rubric_for(self, draft: str | File, format: str = "") -> str:
        """The name of the rubric that such a draft takes unless another is chosen."""
        named = format_of(draft.name) if isinstance(draft, File) and draft.kind == "text" else ""
        is_code = Form(format_named(format) if format else named).is_code
        return CODE_RUBRIC if is_code else DEFAULT_RUBRIC

    def chapters(self, draft: str | File, format: str = "") -> Sequence[str]:
        """The titles that `start` numbers from 1. None for a draft that `start` would refuse."""
        try:
            read = imported_as(draft, format)
        except InputError:
            return []
        return [chapter.title for chapter in find_chapters(read.text, Form(read.format))]

    def compare(self, old: File, new: File) -> Session:
        """Store two versions of a piece as a finished session, with no model."""
        whole = compared(old, new, Setup(author=self.user))
        return self.session(self._driver.begin(whole, self.user))

    def restore(self, file: File) -> Session:
        """Import an exported session. It takes a new id if its own is in use."""
        whole = archive.unpack(file)
        used = [round.critique.rubric for round in whole.rounds if round.critique]
        if whole.setup.rubric not in self.house.rubrics():
            name = self.house.adopt_rubric(whole.setup.rubric, used[-1] if used else None)
            whole = whole._replace(setup=whole.setup.but(rubric=name))
        style = self.styles.of_import(whole.setup.style, whole.rounds)
        whole = whole._replace(setup=whole.setup.but(style=style))
        return self.session(self._driver.begin(whole, self.user))

    def decide(self, id: str, decision: Decision | Mapping[str, Any]) -> Session:
        """Answer a pause. Of any number of racing calls, one succeeds; the rest are stale."""
        self.team.allowed(id, "decide")
        with validating("The decision"):
            given = Decision.model_validate(decision)
        given = given.but(unattended=False, stop_reason=None, authors={}, returned=None)
        self._driver.decide(id, given.pause, lambda: given, self.user)
        return self.session(id)

    def operate(self, id: str, operations: Sequence[Any]) -> dict[str, str | None]:
        """Apply what was done at the desk, in order. By id: None, or why it was refused."""
        self.team.allowed(id, "read")
        return Operations(self._library, self._driver, self.team, id).apply(operations)

    def editing(self, id: str) -> Editing:
        """The session's working text, as the desk reads and changes it."""
        return Editing(self._library, self._driver, self.team, id)

    def resume(self, id: str) -> Session:
        """Retry failed or cancelled work, or take up work that a crash left."""
        self.team.allowed(id, "work")
        self._driver.resume(id)
        return self.session(id)

    def cancel(self, id: str) -> None:
        """Stop the work. Like any stop, it ends a delegation."""
        self.team.allowed(id, "work")
        if not self._driver.take_over(id):
            self._library.jobs.cancel(id)

    def skip(self, id: str) -> Session:
        """End a slow or failed critique or revision with what it has done so far."""
        self.team.allowed(id, "work")
        if self._driver.take_over(id):
            return self.session(id)
        session = self.session(id)
        if session.step in ("critique", "revise"):
            self._library.jobs.skip(id, step_name(session.round.number, session.step))
        return self.resume(id)

    def reword(self, id: str, brief: str | None = None) -> Session:
        """Go back to the review after a failed revision, or try a failed draft's brief anew."""
        self.team.allowed(id, "decide")
        if brief is not None and not (brief := checked_brief(brief)):
            raise InputError("Give a brief to write from.")
        self._driver.rework(id, brief)
        return self.session(id)

    def delegate(self, id: str, delegation: Delegation, pause: str | None = None) -> Session:
        """Let the unattended policy decide from the current round on, if that is at `pause`."""
        self.team.allowed(id, "decide")
        self._driver.delegate(id, delegation, pause)
        return self.session(id)

    def take_over(self, id: str) -> None:
        """End an unattended run.

        A person decides again, from any round whose revision is not stored.
        """
        self.team.allowed(id, "work")
        self._driver.take_over(id)

    # At a pause

    def propose(self, id: str, note: str, count: int = 1) -> Session:
        """Ask for wordings of a note or, of the overall critique, for a plan. No text changes."""
        Asking(self.editing(id)).of_draft(what="wordings", note=note, count=count)
        return self.session(id)

    def ask(self, id: str, note: str, question: str) -> Session:
        """Put a question about a note to the critic, who answers in the note's thread."""
        Asking(self.editing(id)).of_draft(what="answer", note=note, question=question)
        return self.session(id)

    def fit(self, id: str, words: int | None = None) -> Session:
        """Add notes that would cut the draft to its word target, which `words` sets."""
        if words is not None:
            self.set_target(id, words)
        Asking(self.editing(id)).of_draft(what="fit")
        return self.session(id)

    def set_target(self, id: str, words: int | None) -> None:
        """Give the session a word target, or take it away."""
        with validating("The word target"):
            self.editing(id).amend(Amendment(words=Setup(words=words).words or 0))

    def set_brief(self, id: str, brief: str) -> None:
        """Amend the brief, for all that is asked of a model from now on."""
        self.editing(id).amend(Amendment(brief=(brief := checked_brief(brief))))
        note_words(self._library, id, [brief])

    def sources(self, id: str) -> Sequence[Source]:
        self.team.allowed(id, "read")
        return self._library.sessions.sources(id)

    def add_source(self, id: str, file: File) -> None:
        """Attach a source. Wordings use it at once, and the next critique checks all against it."""
        self.team.allowed(id, "work")
        source = Source(name=file.name, text=read_source(file))
        with self._library.own_review(id):
            if source in (held := self.sources(id)):
                raise InputError(f"{file.name} is already among this session's sources.")
            if len(held) >= MOST_SOURCES:
                raise InputError(f"A session takes at most {MOST_SOURCES} sources.")
            self._library.sessions.add_source(id, source)

    # History

    def fork(self, id: str, round: int) -> Session:
        """A new session that shares this one's history and waits at `round`'s critique."""
        self.team.allowed(id, "work")
        session = self.session(id)
        self._round(session, round)
        title = branch_title(session.title, round, {entry.title for entry in self.family(session)})
        return self.session(self._driver.fork(session.entry, round, title, self.user))

    def make_final(self, id: str, round: int, pause: str | None = None) -> Session:
        """Finish with that round's draft. A session that is not waiting is branched for it.

        `pause` is the one that the person saw, or "" if they saw none.
        """
        self.team.allowed(id, "decide")
        session = self.session(id)
        if pause is not None and pause != (session.pause or ""):
            with self._library.read(id) as thread:
                raise stale(thread, thread.round_at(pause))
        wanted = self._round(session, round)
        if session.status == "finished" and wanted.draft == session.round.draft:
            return session
        if not session.pause:
            if wanted.critique is None:
                raise InputError("Wait for this round's critique, or stop it, and then finish.")
            session = self.fork(id, round)
        why = f"Went back to draft {round}"
        back = tuple(
            Addition(start=start, end=end, replacement=text, comment=why, back_to=round)
            for start, end, text in edits(session.round.draft, wanted.draft)
        )
        return self.decide(
            session.id, Decision(pause=str(session.pause), action="finish", add=back)
        )

    def _round(self, session: Session, number: int) -> Round:
        if not 1 <= number <= session.round.number:
            raise NotFoundError(f"There is no round {number}; the last is {session.round.number}.")
        return self.history(session, number)[0]

    def rename(self, id: str, title: str) -> None:
        self.team.allowed(id, "work")
        self._library.sessions.rename(id, checked_title(title))
        self._library.search.add(id)

    def delete(self, id: str) -> None:
        """Erase the session's text from the database. Its branches are sessions of their own."""
        self.team.allowed(id, "own")
        self._driver.delete(id)
        self._rounds_before.cache_clear()
        self._proposals.cache_clear()

    # The whole library

    def check_health(self) -> None:
        """Raise `StorageError` unless the database answers."""
        self._library.sessions.find(None, "", 1)

    def work(self, concurrency: int) -> None:
        """Be a worker for a PostgreSQL library, until stopped."""
        queue = self._queue()
        from .runner.worker import work

        work(self._library, queue, concurrency)

    def copy_in(self, home: Path) -> tuple[int, int]:
        """Copy the SQLite library under `home`. Counts sessions copied, and those already here."""
        self._queue()
        if not (home / FILE).is_file():
            raise InputError(f"There is no {FILE} in {home}. Name the folder that holds it.")
        return copy_library(Library(home, url=""), self._library)

    def _queue(self) -> Queue:
        self.team.check_operator()
        if self._library.database.queue is None:
            raise InputError("That needs a PostgreSQL library. Set STET_DATABASE_URL.")
        return self._library.database.queue

    def back_up(self, target: Path) -> None:
        self.team.check_operator()
        if target.exists():
            raise InputError(f"{target} already exists. Choose a new name for the backup.")
        self._library.database.back_up(target)
