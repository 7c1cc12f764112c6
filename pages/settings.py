"""Models, rubrics, lessons and spelling."""

import streamlit as st

from pages.parts.house_forms import dictionary_form, lessons_form, rubric_form
from pages.parts.page import say, showing_errors, workspace
from pages.parts.settings_forms import models_form, search_form, writing_form

TABS = {
    "Models": [models_form],
    "Rubrics": [rubric_form],
    "Lessons": [lessons_form],
    "Writing": [writing_form, dictionary_form],
    "Web search": [search_form],
}
FOR_ADMINS = {models_form, writing_form, search_form}

with st.container(key="narrow"):
    st.title("Settings", anchor=False)
    in_use = st.empty()
    hidden = set() if workspace().team.admin else FOR_ADMINS
    tabs = {name: [form for form in forms if form not in hidden] for name, forms in TABS.items()}
    tabs = {name: forms for name, forms in tabs.items() if forms}
    for tab, forms in zip(st.tabs(list(tabs), key="tab"), tabs.values(), strict=True):
        for form in forms:
            with tab, st.container(), showing_errors():
                form()
    with in_use:
        who = " Only an admin can change the model." * bool(hidden)
        say(f"In use: {workspace().team.whereabouts}{who}", "info")
