"""Models, style sheets, rubrics and spelling."""

import streamlit as st

from pages.parts.page import HERE, say, screen, showing_errors, workspace
from pages.parts.rubric_form import rubric_form
from pages.parts.settings_forms import models_form, search_form, writing_form
from pages.parts.sheet_form import sheet_form

TABS = {
    "Models": models_form,
    "Style sheets": sheet_form,
    "Rubrics": rubric_form,
    "Writing": writing_form,
    "Web search": search_form,
}
FOR_EVERYONE = ("Style sheets", "Rubrics")

st.html(HERE / "forms.css")
with st.container(key="narrow"):
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Settings", anchor=False)
        if id := st.session_state.get("session"):
            back = {"session": id}
            st.page_link(screen("review"), label="Back to your session", query_params=back)
    admin = workspace().team.admin
    who = "" if admin else " Only an admin can change the model."
    say(f"In use: {workspace().team.whereabouts}{who}", "quiet")
    names = list(TABS if admin else FOR_EVERYONE)
    for tab, name in zip(st.tabs(names, key="tab", bind="query-params"), names, strict=True):
        if tab.open:
            with tab, showing_errors():
                TABS[name]()
