"""Saying what an action did, on the run that follows it, with a way to undo it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import streamlit as st

from core.errors import explained

from .page import Look, say


class _Message(NamedTuple):
    text: str
    look: Look
    undo: Callable[[], object] | None


def tell(
    place: str, text: str, undo: Callable[[], object] | None = None, look: Look = "good"
) -> None:
    """Leave a message for `told` to show at that place."""
    st.session_state[f"message-{place}"] = _Message(text, look, undo)


def hush(place: str) -> None:
    st.session_state.pop(f"message-{place}", None)


@contextmanager
def telling_errors(place: str) -> Iterator[None]:
    """Keep a callback's failure for the page to show, since a callback has no place on it."""
    try:
        yield
    except Exception as error:
        tell(place, explained(error), look="error")


def told(place: str) -> None:
    """Show the message left for this place: once or, if it can be undone, until the next."""
    key = f"message-{place}"
    with st.container(
        key=f"told-{place}", horizontal=True, vertical_alignment="center", wrap=False
    ):
        if (message := st.session_state.get(key)) is None:
            return
        say(message.text, message.look)
        if message.undo:
            st.button("Undo", f"undo-{place}", on_click=_undo, args=(place, message.undo))
        else:
            del st.session_state[key]


def _undo(place: str, undo: Callable[[], object]) -> None:
    with telling_errors(place):
        tell(place, "Undone.")
        undo()
