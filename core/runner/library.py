"""Everything stored under one home folder, and the locks that guard it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import BusyError, StorageError
from ..graph.thread import Thread
from ..settings import Settings, load_settings
from ..storage.database import Database
from ..storage.house import House
from ..storage.jobs import Jobs
from ..storage.reviews import Reviews
from ..storage.sessions import Sessions


class Library:
    def __init__(self, home: Path) -> None:
        self.home = home
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            (home / "locks").mkdir(exist_ok=True)
        except OSError as error:
            raise StorageError(
                f"{home} cannot be used ({error.strerror}). Set STET_HOME."
            ) from None
        self.database = Database(home / "stet.sqlite")
        self.sessions = Sessions(self.database)
        self.house = House(self.database)
        self.jobs = Jobs(self.database)
        self.reviews = Reviews(self.database)

    def settings(self) -> Settings:
        return load_settings(self.home)

    @contextmanager
    def read(self, id: str) -> Iterator[Thread]:
        with self.database.saver() as saver:
            yield Thread(saver, id)

    @contextmanager
    def own(self, id: str, wait: float = 0) -> Iterator[Thread]:
        """The right to write a session's checkpoints. The system frees it if the holder dies."""
        with self._lock(id, wait), self.read(id) as thread:
            yield thread

    @contextmanager
    def own_review(self, id: str) -> Iterator[None]:
        """Held briefly, so that no operation slips in while its round is being decided."""
        with self._lock(f"{id}.review", 30):
            yield

    @contextmanager
    def _lock(self, name: str, wait: float) -> Iterator[None]:
        lock = FileLock(self.home / "locks" / name)
        try:
            lock.acquire(timeout=wait, poll_interval=0.02)
        except Timeout:
            raise BusyError("Stet is still working on this session. Try again shortly.") from None
        try:
            yield
        finally:
            lock.release()
