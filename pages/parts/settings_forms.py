"""The forms that write the settings file."""

from typing import Any, get_args

import streamlit as st

from core.editorial.filling import filled
from core.editorial.model_fields import model_from
from core.editorial.values import fingerprint
from core.errors import InputError
from core.settings import ROLES, Dialect, Settings, model_from_environment

from .model_form import KEPT, model_form
from .model_trial import download_offer, trial
from .page import say, showing_errors, workspace
from .telling import tell, told

SAVED = "Saved. The next step of every session uses these settings."
#: In the session's state: whether the form for models holds something that is not saved.
UNSAVED = "model-unsaved"


def models_form() -> None:
    download_offer()
    saved, locked = workspace().saved_settings(), model_from_environment()
    if locked:
        say("STET_MODEL chooses the model. Unset it and restart Stet to choose one here.", "quiet")
    fields = {} if locked else _models(saved)
    with st.container(horizontal=True, vertical_alignment="center"):
        save = st.button("Save", type="primary", width=120, disabled=locked)
        test = st.button("Test connection")
        try_it = st.button("Test this model", help="Try it on planted faults")
        st.session_state[UNSAVED] = unsaved = not locked and _differ(fields, saved)
        if unsaved:
            say("Not saved yet", "quiet")
    told("models")
    if save:
        _save("models", _chosen(fields))
    if test or try_it:
        tested = workspace().settings() if locked else _with(_chosen(fields))
        for model in dict.fromkeys(map(tested.model_for, ROLES)):
            if try_it:
                trial(model)
                continue
            with st.spinner("Asking the model"), showing_errors():
                reminder = " It is not in use until you press Save." if unsaved else ""
                say(workspace().test_model(model) + reminder, "good")


def _models(saved: Settings) -> dict[str, dict[str, Any]]:
    """Draw a form for the main model and for each role that has its own. Return their fields."""
    # New keys after every save, so that the form shows what is stored, and no typed key lingers.
    key = fingerprint(saved.model, saved.roles, st.session_state.get("models-saved"))
    fields = {"": model_form(saved.model, f"model-{key}")}
    for role in ROLES:
        label = f"A different model for the {role}"
        if st.checkbox(label, role in saved.roles, key=f"{role}-{key}", **KEPT):
            with st.container(border=True):
                fields[role] = model_form(saved.model_for(role), f"{role}-{key}")
    return fields


def _chosen(fields: dict[str, dict[str, Any]]) -> dict[str, Any]:
    models = {}
    for role, given in fields.items():
        try:
            models[role] = model_from(given)
        except InputError as error:
            raise InputError(f"For the {role}: {error}" if role else str(error)) from None
    return {"model": models.pop(""), "roles": models}


def _differ(fields: dict[str, dict[str, Any]], saved: Settings) -> bool:
    try:
        return _chosen(fields) != {"model": saved.model, "roles": saved.roles}
    except InputError:
        return True


def writing_form() -> None:
    saved, dialects = workspace().saved_settings(), get_args(Dialect)
    key = fingerprint(saved.dialect, saved.author)
    dialect = st.selectbox(
        "English spelling",
        dialects,
        dialects.index(saved.dialect),
        lambda name: "American or British" if name == "auto" else name.capitalize(),
        key=f"dialect-{key}",
        **KEPT,
    )
    say("A session's style sheet goes first, if it sets a spelling.", "quiet")
    label, author = "Your name, as decisions show it", saved.author
    if not workspace().team.person:
        hint = workspace().user
        author = st.text_input(label, author, 80, f"author-{key}", placeholder=hint, **KEPT)
    if st.button("Save", key="save-writing", type="primary", width=120):
        _save("writing", {"dialect": dialect, "author": author.strip()})
    told("writing")


def search_form() -> None:
    saved = workspace().saved_settings().search
    say("With a Tavily key, a session can let the fact checker search the web.", "quiet")
    hint = "Saved; type to replace it" if saved.api_key.get_secret_value() else "tvly-…"
    field = f"search-key-{st.session_state.get('search-saved')}"
    key = st.text_input("Tavily key", type="password", key=field, placeholder=hint, **KEPT)
    with st.container(horizontal=True):
        save = st.button("Save", key="save-search", type="primary", width=120)
        forget = st.button("Forget the key")
    if save or forget:
        kept = "" if forget else key or saved.api_key
        _save("search", {"search": {"url": saved.url, "api_key": kept}})
    told("search")


def _with(fields: dict[str, Any]) -> Settings:
    return filled(Settings, workspace().saved_settings().model_dump() | fields, {})


def _save(form: str, fields: dict[str, Any]) -> None:
    workspace().save_settings(_with(fields))
    st.session_state[f"{form}-saved"] = st.session_state.get(f"{form}-saved", 0) + 1
    tell(form, SAVED)
    st.rerun()
