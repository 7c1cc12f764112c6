"""Models, spelling and the name on decisions."""

from typing import get_args

import streamlit as st

from core.errors import validating
from core.settings import ROLES, Dialect, Model, Settings, model_from_environment, saved_settings
from pages.parts.model_form import model_form
from pages.parts.page import say, showing_errors, workspace

with st.container(key="narrow"):
    st.title("Settings", anchor=False)
    saved, in_use = saved_settings(workspace().home), st.empty()

    st.subheader("Model", anchor=False)
    fields = saved.model_dump()
    if locked := model_from_environment():
        say("STET_MODEL chooses the model. Unset it and restart Stet to choose one here.", "quiet")
    else:
        fields |= {"model": model_form(saved.model, "model"), "roles": {}}
        for role in ROLES:
            if st.checkbox(f"A different model for the {role}", role in saved.roles, key=role):
                with st.container(border=True):
                    fields["roles"][role] = model_form(saved.model_for(role), role)

    st.subheader("Writing", anchor=False)
    dialects = get_args(Dialect)
    fields["dialect"] = st.selectbox(
        "English spelling",
        dialects,
        dialects.index(saved.dialect),
        lambda name: "American or British" if name == "auto" else name.capitalize(),
        key="dialect",
    )
    fields["author"] = st.text_input(
        "Your name, as decisions show it",
        saved.author,
        80,
        placeholder=workspace().user,
        key="author",
    )

    with st.container(horizontal=True):
        save, test = st.button("Save", type="primary", width=120), st.button("Test connection")
    with showing_errors():
        if save or test:
            with validating("These settings"):
                chosen = Settings.model_validate(fields)
        if save:
            workspace().save_settings(chosen)
            say("Saved. The next step of every session uses these settings.", "good")
        if test:
            tested = workspace().settings() if locked else chosen
            models: dict[Model, None] = dict.fromkeys(map(tested.model_for, ROLES))
            for model in models:
                with st.spinner("Asking the model"), showing_errors():
                    say(workspace().test_model(model), "good")
    with in_use:
        say(f"In use: {workspace().settings().whereabouts}", "info")
