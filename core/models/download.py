"""Fetching the built-in model ahead of need, while another one goes on serving."""

import threading
from collections.abc import Callable
from typing import NamedTuple

from ..errors import ModelError
from ..settings import NEWEST, Model, Settings
from . import runtime
from .chat import Chat
from .probe import Unwatched
from .weights import DOWNLOAD_SIZES, weights_path

_MODEL = Model(name=NEWEST)
#: Hears what is being done, and how much of how much.
Watch = Callable[[str, float, float], None]


class Offer(NamedTuple):
    text: str
    #: What the download is doing, if it has begun, and how much of that is done.
    doing: str = ""
    share: float = 0
    error: str = ""


class _Watched(Unwatched):
    def __init__(self, watch: Watch) -> None:
        super().__init__()
        self._watch = watch

    def preparing(self, label: str, done: float = 0, total: float = 0) -> None:
        self._watch(label, done, total)


class _Download:
    doing, share, error = "Starting the download", 0.0, ""

    def run(self) -> None:
        try:
            fetch(self._note)
        except ModelError as error:
            self.error = str(error)

    def _note(self, label: str, done: float, total: float) -> None:
        self.doing, self.share = label, min(1, done / total) if total else 0


_begun: list[_Download] = []


def offer(settings: Settings) -> Offer | None:
    """Return the offer of the newest built-in model, if an older one is standing in for it."""
    models = [settings.model, *settings.roles.values()]
    older = next((m for m in models if m.name == "builtin" and m.label != _MODEL.label), None)
    if older is None:
        return None
    text = (
        f"The built-in model is now {_MODEL.label}, which also checks facts and argument. "
        f"It is a {DOWNLOAD_SIZES[NEWEST]} download. Until then, {older.label} goes on."
    )
    return next((Offer(text, d.doing, d.share, d.error) for d in _begun), Offer(text))


def begin() -> None:
    """Start the download in the background, unless it is running."""
    if not _begun or _begun[0].error:
        _begun[:] = [download := _Download()]
        threading.Thread(target=download.run, name="stet-download", daemon=True).start()


def fetch(watch: Watch) -> None:
    if not weights_path(_MODEL).exists():
        work = _Watched(watch)
        runtime.serve(_MODEL, Chat(_MODEL, work).context, work)
