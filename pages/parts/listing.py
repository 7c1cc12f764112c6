"""The widgets of something stored: a choice saved as it is made, and a list edited row by row."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain, repeat
from typing import Any, TypeVar

import streamlit as st

from core.editorial.values import fingerprint
from core.errors import explained

from .page import say

_Item = TypeVar("_Item")
ROWS = 25
#: By label, what a field starts with. A truth value makes a checkbox.
Fields = Mapping[str, str | bool]


def stored_choice(
    label: str, titles: Mapping[str, str], value: str, choose: Callable[[str], object], key: str
) -> None:
    """Draw a menu that always shows `value`, and hands another choice to `choose`."""
    key = f"{key}-{fingerprint(titles)}"
    if st.session_state.get(key) != value:
        st.session_state[key] = value

    def changed() -> None:
        choose(st.session_state[key])

    st.selectbox(label, titles, format_func=titles.__getitem__, key=key, on_change=changed)


def picked(place: str, label: str, titles: Mapping[str, str], default: str) -> str:
    """Draw a menu of things to edit, and return the name of the one that is shown."""
    name: str = st.session_state.get(f"shown-{place}", default)
    name = name if name in titles else default
    stored_choice(label, titles, name, lambda other: show(place, other), place)
    return name


def show(place: str, name: str) -> None:
    st.session_state[f"shown-{place}"] = name


def entry_form(
    key: str, fields: Fields, action: str, submit: Callable[..., object], hints: Sequence[str] = ()
) -> None:
    """Draw a form that hands its values to `submit`. What is refused stays, to be put right."""
    state = st.session_state
    form = f"{key}-{state.get(f'{key}-turn', 0)}"

    def submitted() -> None:
        try:
            submit(*(state[f"{form}-{label}"] for label in fields))
        except Exception as error:
            state[f"{key}-refused"] = explained(error)
        else:
            state[f"{key}-turn"] = state.get(f"{key}-turn", 0) + 1

    with st.form(form, border=False):
        with st.container(key=f"fields-{key}", horizontal=True, vertical_alignment="bottom"):
            lines = {label: value for label, value in fields.items() if isinstance(value, str)}
            for (label, value), hint in zip(lines.items(), chain(hints, repeat("")), strict=False):
                st.text_input(label, value, key=f"{form}-{label}", placeholder=hint)
            st.form_submit_button(action, on_click=submitted)
        for label, ticked in fields.items():
            if isinstance(ticked, bool):
                st.checkbox(label, ticked, f"{form}-{label}")
        if refusal := state.pop(f"{key}-refused", ""):
            say(refusal, "error")


def row(
    key: str,
    text: str,
    remove: Callable[[], None],
    edit: tuple[Fields, Callable[..., object]] | None = None,
    under: str = "",
) -> None:
    """Draw one entry. Edit puts a form of those fields in its place."""

    def editing(which: str | None) -> None:
        st.session_state["editing"] = which

    def save(*values: Any) -> None:
        if edit:
            edit[1](*values)
        editing(None)

    if edit and st.session_state.get("editing") == key:
        with st.container(border=True, gap="xsmall"):
            entry_form(key, edit[0], "Save", save)
            st.button("Cancel", f"cancel-{key}", on_click=editing, args=(None,), type="tertiary")
        return
    with st.container(key=f"line-{key}", horizontal=True, vertical_alignment="center", wrap=False):
        say(text, under=under)
        if edit:
            st.button("Edit", f"edit-{key}", on_click=editing, args=(key,), type="tertiary")
        st.button("Remove", f"remove-{key}", on_click=remove, type="tertiary")


def paged(key: str, items: Sequence[_Item], size: int = ROWS) -> Sequence[_Item]:
    """Return those on the current page, after drawing a pager if there is more than one."""
    pages = -(-len(items) // size)
    with st.container():  # so that what follows keeps its place
        if pages < 2:
            return items
        if st.session_state.get(f"page-{key}", 1) > pages:
            st.session_state[f"page-{key}"] = pages
        number = st.pagination(pages, key=f"page-{key}")
    return items[(number - 1) * size : number * size]


def found(key: str, items: Sequence[_Item], words: Callable[[_Item], str]) -> Sequence[_Item]:
    """Return one page of those that match a search, which is offered for a long list."""
    with st.container():
        sought = st.text_input("Find", key=f"find-{key}") if len(items) > ROWS else ""
        matching = [item for item in items if sought.strip().casefold() in words(item).casefold()]
        if sought and not matching:
            say("Nothing here has those words.", "quiet")
        return paged(f"{key}-{fingerprint(sought)}", matching)
