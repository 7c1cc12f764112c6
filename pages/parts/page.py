"""What every page needs: the workspace, the other screens, and a way to show text as text."""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Literal

import streamlit as st

from core.errors import StetError
from core.workspace import Workspace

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
}


@cache
def workspace() -> Workspace:
    return Workspace()


def screen(name: str) -> st.Page:
    return st.Page(
        HERE.parent / f"{name}.py",
        title=name.capitalize(),
        icon=f":material/{SCREENS[name]}:",
        default=name == "inbox",
    )


def say(
    text: str, look: Literal["text", "title", "quiet", "info", "good", "error"] = "text"
) -> None:
    """Streamlit's own text elements read Markdown, which alters text and fetches images."""
    role = {"error": ' role="alert"', "good": ' role="status"'}.get(look, "")
    st.html(f'<p class="stet-text stet-{look}" dir="auto"{role}>{html.escape(text)}</p>')


@contextmanager
def showing_errors() -> Iterator[None]:
    try:
        yield
    except StetError as error:
        say(str(error), "error")
