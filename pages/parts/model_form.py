"""The fields that choose one model. What is typed in them lasts until it is saved."""

from typing import Any

import streamlit as st

from core.editorial.model_fields import key_for
from core.models.weights import DOWNLOAD_SIZES, pending_download, weights_path
from core.settings import EARLIER, NEWEST, PRESETS, Model

from .page import say

BUILTIN, OTHER, GGUF, NONE = (
    "Built-in",
    "Another OpenAI-compatible server",
    "A GGUF file",
    "No model",
)
SIZES = {"auto": "Decide for me", "small": "Small: a sentence at a time", "capable": "Capable"}
KEPT: dict[str, Any] = {"persist_state": "session"}


def model_form(saved: Model, key: str) -> dict[str, Any]:
    """Draw the form, and return the fields of a `Model`, not yet checked."""
    presets = {url: name for name, url in PRESETS.items()}
    kinds = {"builtin": BUILTIN, "gguf": GGUF, "none": NONE}
    current = kinds.get(saved.kind) or presets.get(saved.base_url, OTHER)
    choices = [BUILTIN, *PRESETS, OTHER, GGUF, NONE]
    choice = st.selectbox("Provider", choices, choices.index(current), key=f"{key}-from", **KEPT)
    known, key = saved if choice == current else None, f"{key}-{choices.index(choice)}"
    if choice == NONE:
        say("Spelling, grammar, consistency and house style, and your own exact edits.", "quiet")
        fields: dict[str, Any] = {"name": "none"}
    elif choice == BUILTIN:
        fields = {"name": _builtin(known.name if known else "builtin", key)}
    else:
        label = "Path, or hf:OWNER/REPO/FILE.gguf" if choice == GGUF else "Model name"
        name = st.text_input(label, known.name if known else "", key=f"{key}-name", **KEPT)
        address = known.base_url if known else PRESETS.get(choice, "")
        fields = {"name": name} | ({} if choice == GGUF else _endpoint(saved, address, key))
    with st.container():  # so that what follows keeps its place
        if saved.api_key.get_secret_value() and not fields.get("api_key"):
            say(f"The saved key is only for {saved.base_url}. Saving this forgets it.", "info")
    return fields if choice == NONE else fields | _tuning(known or Model(), key)


def _builtin(name: str, key: str) -> str:
    newest, earlier = Model(name=NEWEST), Model(name=EARLIER)
    names = {"builtin": f"{newest.label}, the newest"}
    if weights_path(earlier).exists() or name == EARLIER:
        names[EARLIER] = f"Keep {earlier.label}"
        if not weights_path(newest).exists():
            names["builtin"] += f", once it is downloaded ({DOWNLOAD_SIZES[NEWEST]})"
    names.setdefault(name, f"Always {Model(name=name).label}")
    if len(names) > 1:
        at = list(names).index(name)
        label = "Built-in model"
        name = st.selectbox(label, names, at, names.__getitem__, key=f"{key}-which", **KEPT)
    model = Model(name=name)
    does = (
        "It drafts, copy-edits and revises, checks claims against your sources, and finds "
        "contradictions, repeats and passages that stray. It gives no scores."
        if model.label == newest.label
        else "It drafts, copy-edits and revises, but is too small to score or to judge claims."
    )
    say(f"{model.label} runs on this machine. {does} {pending_download(model) or ''}", "quiet")
    return name


def _endpoint(saved: Model, address: str, key: str) -> dict[str, Any]:
    url = st.text_input("Address", address, key=f"{key}-url", **KEPT)
    kept = key_for(url, saved)  # never sent to the browser
    typed = st.text_input(
        "API key",
        type="password",
        key=f"{key}-key",
        placeholder="Saved; type to replace it" if kept else "Leave empty if the server needs none",
        **KEPT,
    )
    return {"base_url": url, "api_key": typed.strip() or kept}


def _tuning(model: Model, key: str) -> dict[str, Any]:
    def number(label: str, field: str, least: float, most: float | None, step: float) -> Any:
        value = getattr(model, field)
        return st.number_input(label, least, most, value, step, key=f"{key}-{field}", **KEPT)

    with st.expander("Advanced"):
        at = list(SIZES).index(model.size)
        return {
            "size": st.selectbox(
                "Treat it as", SIZES, at, SIZES.__getitem__, key=f"{key}-size", **KEPT
            ),
            "temperature": number("Temperature", "temperature", 0.0, 2.0, 0.1),
            "context": number("Context size in tokens", "context", 2048, None, 1024),
            "timeout": number("Seconds of silence before giving up", "timeout", 0.1, None, 30.0),
        }
