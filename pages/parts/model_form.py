"""The fields that choose one model."""

from typing import Any

import streamlit as st

from core.models.weights import pending_download
from core.settings import PRESETS, Model

from .page import say

BUILTIN, OTHER, GGUF, NONE = (
    "Built-in",
    "Another OpenAI-compatible server",
    "A GGUF file",
    "No model",
)
SIZES = {"auto": "Decide for me", "small": "Small: a sentence at a time", "capable": "Capable"}


def model_form(saved: Model, key: str) -> dict[str, Any]:
    """The fields of a `Model`, not yet checked."""
    presets = {url: name for name, url in PRESETS.items()}
    kinds = {"builtin": BUILTIN, "gguf": GGUF, "none": NONE}
    current = kinds.get(saved.kind) or presets.get(saved.base_url, OTHER)
    choices = [BUILTIN, *PRESETS, OTHER, GGUF, NONE]
    choice = st.selectbox("Provider", choices, choices.index(current), key=f"{key}-provider")
    known, key = saved if choice == current else None, f"{key}-{choices.index(choice)}"
    if choice == NONE:
        say("Spelling and grammar rules, and your own exact edits.", "quiet")
        return {"name": "none"}
    if choice == BUILTIN:
        say(
            "SmolLM2-1.7B runs on this machine. It drafts, copy-edits and revises, but it is too "
            f"small to score or check facts. {pending_download(Model()) or ''}",
            "quiet",
        )
        return {"name": "builtin"} | _tuning(known, key)
    name = st.text_input(
        "Path, or hf:OWNER/REPO/FILE.gguf" if choice == GGUF else "Model name",
        known.name if known else "",
        key=f"{key}-name",
    )
    if choice == GGUF:
        return {"name": name} | _tuning(known, key)
    return {"name": name} | _endpoint(known, PRESETS.get(choice, ""), key) | _tuning(known, key)


def _endpoint(known: Model | None, preset: str, key: str) -> dict[str, Any]:
    url = st.text_input("Address", known.base_url if known else preset, key=f"{key}-url")
    # A saved key is never sent to the browser, and never follows a change of address.
    kept = known.api_key.get_secret_value() if known and url.strip("/ ") == known.base_url else ""
    typed = st.text_input(
        "API key",
        type="password",
        key=f"{key}-key",
        placeholder="Saved; type to replace it" if kept else "Leave empty if the server needs none",
    )
    return {"base_url": url, "api_key": typed or kept}


def _tuning(known: Model | None, key: str) -> dict[str, Any]:
    model = known or Model()
    with st.expander("Advanced"):
        sizes = list(SIZES)
        return {
            "size": st.selectbox(
                "Treat it as", sizes, sizes.index(model.size), SIZES.__getitem__, key=f"{key}-size"
            ),
            "temperature": st.number_input(
                "Temperature", 0.0, 2.0, model.temperature, 0.1, key=f"{key}-temperature"
            ),
            "context": st.number_input(
                "Context size in tokens", 2048, None, model.context, 1024, key=f"{key}-context"
            ),
            "timeout": st.number_input(
                "Seconds of silence before giving up",
                0.1,
                None,
                model.timeout,
                30.0,
                key=f"{key}-timeout",
            ),
        }
