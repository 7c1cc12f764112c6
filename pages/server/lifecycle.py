"""Opening the library once, and running its background work for as long as the server does."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import TYPE_CHECKING

from core.errors import StetError

if TYPE_CHECKING:
    from core.workspace import Workspace

_open: list["Workspace"] = []
_opening = threading.Lock()
_serving: list[ExitStack] = []


def library() -> "Workspace":
    """Return the workspace of everyone's sessions.

    If it cannot be opened, the next call retries.
    """
    with _opening:
        if not _open:
            from core.workspace import Workspace

            opened = Workspace()
            for stack in _serving:
                stack.enter_context(opened.background())
            _open.append(opened)
    return _open[0]


@contextmanager
def serving() -> Iterator[None]:
    """Run work in the background, within this, from the moment that the library opens."""
    with ExitStack() as stack:
        _serving.append(stack)
        (preparing := threading.Thread(target=_prepare)).start()
        yield
        preparing.join()


def _prepare() -> None:
    """Open the library while the first browser is still fetching Streamlit's scripts."""
    with suppress(StetError):  # every page will meet the same error, and show it
        library()
    import_module("numpy")  # which Streamlit needs for the page's icon
