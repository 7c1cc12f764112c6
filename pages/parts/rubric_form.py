"""The screen for rubrics: edit one in a form, or make one from pasted criteria or a file."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.documents.plain import read
from core.documents.reading import File
from core.editorial.rubric_fields import rubric_from
from core.editorial.rubrics import DEFAULT_RUBRIC, Rubric, parse_rubric, presets

from .attachments import uploader
from .listing import picked, show
from .model_form import KEPT
from .page import say, showing_errors, workspace
from .rubric_fields import Editing, rubric_fields
from .telling import tell, telling_errors, told

PLACE = "rubrics"
#: Stands for the rubric that waits for approval. No stored name has a space.
PROPOSED = "not saved"
EXAMPLE = "Need: who lacks what, with evidence\nPlan: the steps and costs fit\nAt most 600 words"


def rubric_form() -> None:
    house, forms = workspace().house, _forms()
    _new_rubric()
    titles = house.rubric_titles()
    if PROPOSED in forms:
        titles[PROPOSED] = "A new rubric (not saved yet)"
    name = picked(PLACE, "Rubric", titles, DEFAULT_RUBRIC)
    stored = forms[name].base if name == PROPOSED else house.rubric(name)
    if name not in forms or (forms[name].base != stored and not forms[name].changed):
        forms[name] = Editing(stored)
    with st.container():
        if name == PROPOSED:
            say(st.session_state["rubric-notice"], "info")
        elif forms[name].base != stored:
            say("This rubric was changed elsewhere. Saving replaces that change.", "info")
    with st.container(key=f"rubric-{forms[name].key}"):
        rubric_fields(forms[name])
    with st.container(key="bar-rubric", gap="xsmall"), showing_errors():
        told(PLACE)
        _buttons(name, forms[name])


def _forms() -> dict[str, Editing]:
    """Return the forms by name. Each keeps its unsaved edits while another rubric is shown."""
    forms: dict[str, Editing] = st.session_state.setdefault("rubric-forms", {})
    return forms


def _new_rubric() -> None:
    turn = st.session_state.get("rubrics-proposed", 0)  # a new key closes it
    with st.expander("New rubric, from a funder's or a teacher's criteria", key=f"criteria-{turn}"):
        label = "Paste the criteria"
        text = st.text_area(label, "", 160, key="criteria", placeholder=EXAMPLE, **KEPT)
        if st.button("Make a rubric", type="primary"):
            with st.spinner("Reading the criteria"), showing_errors():
                _propose(*workspace().styles.draft_rubric(text))
                st.rerun()
        uploader("rubric-file", "Or import a rubric from another Stet (.toml)", _import, many=False)
        told("rubric-file")
        for name, removed in workspace().house.removed_rubrics().items():
            key = f"line-removed-{name}"
            with st.container(key=key, horizontal=True, vertical_alignment="center"):
                say(removed.title, under="Removed")
                st.button("Restore", f"restore-{name}", on_click=_restore, args=(name,))


def _import(files: list[File]) -> None:
    with telling_errors("rubric-file"):
        _propose(parse_rubric(read(*files[0])[0]))


def _propose(rubric: Rubric, notices: Sequence[str] = ()) -> None:
    state = st.session_state
    _forms()[PROPOSED] = Editing(rubric)
    state["rubric-notice"] = " ".join(["Check it, put right what is wrong, and save it.", *notices])
    state["rubrics-proposed"] = state.get("rubrics-proposed", 0) + 1
    show(PLACE, PROPOSED)


def _buttons(name: str, editing: Editing) -> None:
    house, new = workspace().house, name == PROPOSED
    with st.container(horizontal=True, vertical_alignment="center"):
        save = st.button("Save rubric", type="primary")
        copy = not new and st.button("Save as a copy")
        if new or editing.changed:
            st.button("Discard" if new else "Discard changes", on_click=_discard, args=(name,))
            say("Not saved yet", "quiet")
        else:
            source, shipped = house.rubric_source(name), presets().get(name)
            st.download_button("Export", source, f"{name}.toml", on_click="ignore")
            if source != shipped:
                st.button("Reset" if shipped else "Remove rubric", on_click=_remove, args=(name,))
    if save or copy:
        _save(name, rubric_from(editing.fields), beside=copy or new)
        st.rerun()


def _save(name: str, rubric: Rubric, *, beside: bool) -> None:
    house = workspace().house
    if beside:
        show(PLACE, added := house.keep_rubric(rubric))
        st.session_state["rubric"] = added
        tell(PLACE, f"Saved as {house.rubric(added).title}, and chosen on New.")
    else:
        undo = partial(house.save_rubric, name, house.rubric_source(name))
        house.change_rubric(name, rubric)
        tell(PLACE, "Saved. The next round will use it.", undo)
    del _forms()[name]


def _discard(name: str) -> None:
    def undo(editing: Editing) -> None:
        _forms()[name] = editing
        show(PLACE, name)

    if editing := _forms().pop(name, None):
        tell(PLACE, "Discarded.", partial(undo, editing))


def _remove(name: str) -> None:
    house = workspace().house
    with telling_errors(PLACE):
        undo = partial(_restore, name, house.rubric_source(name))
        house.remove_rubric(name)
        removed = f"Removed {house.rubric(name).title}. Sessions that use it keep it."
        tell(PLACE, "It is as Stet ships it again." if name in presets() else removed, undo)


def _restore(name: str, source: str = "") -> None:
    house = workspace().house
    with telling_errors(PLACE):
        show(PLACE, house.save_rubric(name, source or house.rubric_source(name)))
        tell(PLACE, "Restored.")
