"""What was typed on New and not yet started. It outlives a reload or a fresh sign-in."""

import streamlit as st

FIELDS = ("draft", "brief")
#: By person, in this process's memory.
_kept: dict[object, dict[str, str]] = {}


def keep() -> None:
    typed = {name: st.session_state[name] for name in FIELDS if name in st.session_state}
    _kept.setdefault(st.user.get("email"), {}).update(typed)


def recall() -> None:
    for name, text in _kept.get(st.user.get("email"), {}).items():
        st.session_state.setdefault(name, text)


def forget() -> None:
    _kept.pop(st.user.get("email"), None)
    for name in FIELDS:
        st.session_state.pop(name, None)
