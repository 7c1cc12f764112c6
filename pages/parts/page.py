"""What every page needs: the workspace, the other screens, and a way to show text as text."""

import html
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import streamlit as st

from core.errors import StetError, explained
from core.sign_in import admitted

from .access import needs_sign_in

if TYPE_CHECKING:
    from core.workspace import Workspace

Look = Literal["text", "title", "quiet", "info", "good", "error"]

HERE = Path(__file__).parent
ICON = (HERE / "icon.svg").read_text("utf-8")
STYLE = HERE / "page.css"
SCREENS = {
    "inbox": "inbox",
    "new": "add",
    "review": "rate_review",
    "changes": "difference",
    "timeline": "history",
    "settings": "settings",
    "account": "account_circle",
}


_open: list["Workspace"] = []
_opening = threading.Lock()
_serving: list[ExitStack] = []


def library() -> "Workspace":
    """Everyone's sessions. If it cannot be opened now, the next call tries again."""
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
    """Within this, work runs in the background from the moment that the library opens."""
    with ExitStack() as stack:
        _serving.append(stack)
        (preparing := threading.Thread(target=_prepare)).start()
        yield
        preparing.join()


def _prepare() -> None:
    """On a thread, while the first browser is still fetching Streamlit's scripts."""
    with suppress(StetError):  # every page will meet the same error, and show it
        library()
    import_module("numpy")  # which Streamlit needs for the page's icon


def workspace() -> "Workspace":
    """That of whoever is at this tab, checked afresh at every use."""
    return admitted(library(), st.user) if needs_sign_in() else library()


def screen(name: str) -> st.Page:
    return st.Page(
        HERE.parent / f"{name}.py",
        title=name.capitalize(),
        icon=f":material/{SCREENS[name]}:",
        default=name == "inbox",
    )


def say(text: str, look: Look = "text", under: str = "") -> None:
    """Streamlit's own text elements read Markdown, which alters text and fetches images."""
    st.html(_paragraph(text, look) + (under and _paragraph(under, "quiet")))


def _paragraph(text: str, look: Look) -> str:
    role = {"error": ' role="alert"', "good": ' role="status"'}.get(look, "")
    return f'<p class="stet-text stet-{look}" dir="auto"{role}>{html.escape(text)}</p>'


@contextmanager
def showing_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        say(explained(error), "error")
