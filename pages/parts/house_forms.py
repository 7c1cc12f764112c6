"""The forms for rubrics, lessons and the dictionary."""

from pathlib import PurePath

import streamlit as st

from core.documents.plain import read
from core.editorial.rubrics import DEFAULT_RUBRIC, presets
from core.editorial.values import fingerprint

from .page import say, showing_errors, workspace


def _choose_rubric(key: str) -> str:
    rubrics = workspace().house.rubrics()
    if (wanted := st.session_state.pop(f"{key}-next", None)) in rubrics:
        st.session_state[key] = wanted
    elif st.session_state.get(key) not in rubrics:
        st.session_state[key] = DEFAULT_RUBRIC
    titles = {name: f"{rubric.title} ({name})" for name, rubric in rubrics.items()}
    return st.selectbox("Rubric", titles, format_func=titles.__getitem__, key=key)


def _show_rubric(name: str, message: str) -> None:
    st.session_state.update({"edited-next": name, "rubric-message": message})
    st.rerun()


def rubric_form() -> None:
    house, name = workspace().house, _choose_rubric("edited")
    saved = house.rubric_source(name)
    source = st.text_area("Its TOML", saved, 380, key=f"toml-{fingerprint(name, saved)}")
    with st.container(horizontal=True):
        save = st.button("Save rubric", type="primary")
        st.download_button("Export", source, f"{name}.toml", on_click="ignore")
        shipped = presets().get(name)
        remove = st.button("Reset" if shipped else "Remove", disabled=saved == shipped)
    told = st.empty()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        new_name = st.text_input("Name for a copy", key="copy-name", placeholder="grant-proposal")
        copy = st.button("Save as a copy")
    upload = st.file_uploader("Import a rubric (.toml)", key="rubric-file")
    if upload and st.button("Import"):
        text = read(upload.name, upload.getvalue())[0]
        _show_rubric(house.add_rubric(PurePath(upload.name).stem, text), "Imported.")
    if copy:
        _show_rubric(house.add_rubric(new_name, source), "Copied.")
    if save:
        with told, showing_errors():
            _show_rubric(house.save_rubric(name, source), "Saved. The next round will use it.")
    if remove:
        house.remove_rubric(name)
        _show_rubric(name, "Reset." if shipped else "Removed. Sessions that use it keep it.")
    if message := st.session_state.pop("rubric-message", None):
        with told:
            say(message, "good")


def lessons_form() -> None:
    say("House rules that critiques follow. Stet proposes some when a session finishes.", "quiet")
    house, rubric = workspace().house, _choose_rubric("taught")
    for id, text in house.lessons(rubric):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            key = f"lesson-{id}"
            edited = st.text_input("Lesson", text, key=key, label_visibility="collapsed")
            removed = st.button("Remove", key=f"remove-{key}")
        if removed or edited != text:
            house.edit_lesson(id, None if removed else edited)
            st.rerun()
    if text := _one_line("A new lesson", "Add lesson", "Leave “whilst” as it is."):
        house.answer_lesson(rubric, text, approved=True)
        st.rerun()


def dictionary_form() -> None:
    st.subheader("Dictionary", anchor=False)
    house = workspace().house
    if words := sorted(house.dictionary()):
        label = "Words that are never flagged as misspelt"
        kept = st.multiselect(label, words, words, key=f"words-{fingerprint(words)}")
        for word in set(words) - set(kept):
            house.remove_word(word)
    if word := _one_line("A word to add", "Add word", "biopic"):
        house.add_word(word)
        st.rerun()


def _one_line(label: str, action: str, example: str) -> str:
    form = st.form(label, clear_on_submit=True, border=False)
    with form, st.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_input(label, placeholder=example)
        return text if st.form_submit_button(action) else ""
