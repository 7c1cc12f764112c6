"""What was typed and chosen on New. It outlives a reload or a fresh sign-in."""

import streamlit as st

FIELDS = ("draft", "brief", "format", "language", "rubric", "suggested", "style", "words")
#: By person, in this process's memory.
_kept: dict[object, dict[str, object]] = {}


def keep() -> None:
    typed = {name: st.session_state[name] for name in FIELDS if name in st.session_state}
    _kept.setdefault(st.user.get("email"), {}).update(typed)


def recall() -> None:
    for name, value in _kept.get(st.user.get("email"), {}).items():
        st.session_state.setdefault(name, value)


def forget(*names: str) -> None:
    """Empty the fields that a new session has taken: by default, the draft and the brief."""
    for name in names or ("draft", "brief"):
        _kept.get(st.user.get("email"), {}).pop(name, None)
        st.session_state.pop(name, None)
