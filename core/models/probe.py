"""The connection test."""

import time

from ..editorial.notes import Usage
from ..errors import ModelError
from ..settings import Model
from .allowances import forget
from .chat import Chat
from .weights import weights_path

#: Seconds. Somebody is waiting for the answer.
PATIENCE = 60


class Unwatched:
    """`Work` that nobody can stop and no database records."""

    attempt = 1

    def __init__(self) -> None:
        self._kept: dict[str, str] = {}

    def check(self) -> None: ...
    def show(self, label: str, done: float = 0, total: float = 0) -> None: ...
    def preparing(self, label: str, done: float = 0, total: float = 0) -> None: ...
    def stream(self, text: str) -> None: ...
    def spend(self, usage: Usage) -> None: ...

    def skipping(self) -> bool:
        return False

    def keep(self, key: str, result: str) -> None:
        self._kept[key] = result

    def results(self) -> dict[str, str]:
        return dict(self._kept)

    def spent(self) -> list[Usage]:
        return []


def patient(model: Model) -> Model:
    return model.model_copy(update={"timeout": model.timeout or PATIENCE})


def probe(model: Model) -> str:
    if model.kind == "none":
        return "There is no model to test. The rules need none."
    fetched = model.kind == "builtin" or model.name.startswith("hf:")
    if model.kind != "endpoint" and fetched and not weights_path(model).exists():
        raise ModelError(f"{model.label} is not downloaded yet. Your first session will fetch it.")
    forget()
    started = time.monotonic()
    Chat(patient(model), Unwatched()).ask([("user", "Say hello.")], limit=300)
    return f"{model.label} answered in {time.monotonic() - started:.1f} seconds."
