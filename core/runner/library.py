"""Everything that is stored, and the locks that guard it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError, NotFoundError, StorageError
from ..settings import Settings, database_url, with_environment
from ..storage.asks import Asks
from ..storage.database import Database
from ..storage.house import House
from ..storage.jobs import Jobs
from ..storage.members import Members
from ..storage.replies import Replies
from ..storage.reviews import Reviews
from ..storage.search import Search, texts_of
from ..storage.sessions import Sessions
from ..storage.store import Store
from ..storage.updates import Updates
from .summary import summarise

if TYPE_CHECKING:
    from ..graph.thread import Thread

FILE = "stet.sqlite"


class Library:
    def __init__(self, home: Path, url: str | None = None) -> None:
        """Open the library.

        It is in PostgreSQL at `url`, by default STET_DATABASE_URL, or if that is empty under
        `home`.
        """
        self.home, url = home, database_url() if url is None else url
        self.database = _postgres(url) if url else _sqlite(home)
        self.sessions = Sessions(self.database)
        self.members = Members(self.database)
        self.house = House(self.database)
        self.jobs = Jobs(self.database)
        self.asks = Asks(self.database)
        self.reviews = Reviews(self.database)
        self.updates = Updates(self.database)
        self.replies = Replies(self.database)
        self.search = Search(self.database)
        #: By session: why its background work cannot even record a failure.
        self.trouble: dict[str, str] = {}
        with suppress(StorageError):  # a library that cannot be written is still read
            self._index_unread()

    def _index_unread(self) -> None:
        for id in self.search.unread():
            try:
                with self.read(id) as thread:
                    self.index(id, thread)
            except (NotFoundError, ValueError):  # one damaged session must not shut the library
                self.search.add(id)

    def settings(self) -> Settings:
        return with_environment(self.database.saved_settings())

    def index(self, id: str, thread: "Thread") -> None:
        """Make everything that a session has held so far searchable."""
        head = thread.head()
        self.search.add(id, texts_of(thread.rounds_before(head.round.number)))
        summarise(self, id, head)

    @contextmanager
    def read(self, id: str) -> Iterator["Thread"]:
        thread = _thread_class()
        with self.database.saver() as saver:
            yield thread(saver, id)

    @contextmanager
    def own(self, id: str, wait: float = 0) -> Iterator["Thread"]:
        """The right to write a session's checkpoints. It is freed if the holder dies."""
        thread = _thread_class()
        with self.database.own(id, wait) as saver:
            yield thread(saver, id)

    def own_review(self, id: str) -> AbstractContextManager[object]:
        """Lock the review, so that nothing slips in while its round is being decided."""
        return self.database.lock(f"{id}.review", 30)


def _thread_class() -> type["Thread"]:
    """Import `Thread` late: LangGraph takes seconds to load, and the inbox needs none of it.

    This comes before the saver, so that racing threads all enter its modules by one door.
    """
    from ..graph.thread import Thread

    return Thread


def _sqlite(home: Path) -> Store:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"{home} cannot be used ({error.strerror}). Set STET_HOME.") from None
    return Database(home / FILE)


def _postgres(url: str) -> Store:
    try:
        from ..storage.postgres import Postgres

        return Postgres(url)
    except ImportError:
        raise InputError(
            'STET_DATABASE_URL needs the PostgreSQL extra. Run: pip install ".[postgres]"'
        ) from None
