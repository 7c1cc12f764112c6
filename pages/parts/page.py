"""What every page needs: the workspace, the other screens, and a way to show text as text."""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import streamlit as st

from core.errors import explained
from core.sign_in import admitted

from ..server.access import needs_sign_in
from ..server.lifecycle import library as library
from ..server.lifecycle import serving as serving  # programs import it from here

if TYPE_CHECKING:
    from core.workspace import Workspace

Look = Literal["text", "title", "quiet", "source", "info", "good", "error"]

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


def workspace() -> "Workspace":
    """Return the workspace of whoever is at this tab, checked afresh at every use."""
    return admitted(library(), st.user) if needs_sign_in() else library()


def screen(name: str) -> st.Page:
    return st.Page(
        HERE.parent / f"{name}.py",
        title=name.capitalize(),
        icon=f":material/{SCREENS[name]}:",
        default=name == "inbox",
    )


def say(text: str, look: Look = "text", under: str = "") -> None:
    """Show a paragraph as plain text.

    Streamlit's own text elements read Markdown, which alters text and fetches images.
    """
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
