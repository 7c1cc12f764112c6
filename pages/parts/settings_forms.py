"""The forms that write the settings file."""

from typing import Any, get_args

import streamlit as st

from core.errors import validating
from core.settings import ROLES, Dialect, Settings, model_from_environment

from .model_form import model_form
from .page import say, showing_errors, workspace


def models_form() -> None:
    saved = workspace().saved_settings()
    fields: dict[str, Any] = {}
    if locked := model_from_environment():
        say("STET_MODEL chooses the model. Unset it and restart Stet to choose one here.", "quiet")
    else:
        fields = {"model": model_form(saved.model, "model"), "roles": {}}
        for role in ROLES:
            if st.checkbox(f"A different model for the {role}", role in saved.roles, key=role):
                with st.container(border=True):
                    fields["roles"][role] = model_form(saved.model_for(role), role)
    with st.container(horizontal=True):
        save = st.button("Save", type="primary", width=120, disabled=locked)
        test = st.button("Test connection")
    if save:
        _save(fields)
    if test:
        tested = workspace().settings() if locked else _with(fields)
        for model in dict.fromkeys(map(tested.model_for, ROLES)):
            with st.spinner("Asking the model"), showing_errors():
                say(workspace().test_model(model), "good")


def writing_form() -> None:
    saved, dialects = workspace().saved_settings(), get_args(Dialect)
    dialect = st.selectbox(
        "English spelling",
        dialects,
        dialects.index(saved.dialect),
        lambda name: "American or British" if name == "auto" else name.capitalize(),
        key="dialect",
    )
    label, author = "Your name, as decisions show it", saved.author
    if not workspace().team.person:
        author = st.text_input(label, author, 80, "author", placeholder=workspace().user)
    if st.button("Save", key="save-writing", type="primary", width=120):
        _save({"dialect": dialect, "author": author.strip()})


def search_form() -> None:
    saved = workspace().saved_settings().search
    say("With a Tavily key, a session can let the fact checker search the web.", "quiet")
    hint = "Saved; type to replace it" if saved.api_key.get_secret_value() else "tvly-…"
    key = st.text_input("Tavily key", type="password", key="search-key", placeholder=hint)
    with st.container(horizontal=True):
        save = st.button("Save", key="save-search", type="primary", width=120)
        forget = st.button("Forget the key")
    if save or forget:
        _save({"search": {"url": saved.url, "api_key": "" if forget else key or saved.api_key}})


def _with(fields: dict[str, Any]) -> Settings:
    with validating("These settings"):
        return Settings.model_validate(workspace().saved_settings().model_dump() | fields)


def _save(fields: dict[str, Any]) -> None:
    workspace().save_settings(_with(fields))
    say("Saved. The next step of every session uses these settings.", "good")
