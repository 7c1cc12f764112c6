"""Starting a session from pasted text, a file or a brief."""

from typing import Any

import streamlit as st

from core.documents.reading import File
from core.models.weights import pending_download
from core.settings import ROLES
from pages.parts import unsent
from pages.parts.attachments import attached, detach
from pages.parts.model_form import KEPT
from pages.parts.model_trial import download_offer
from pages.parts.options import (
    chapter_choice,
    compare_files,
    fact_options,
    format_choice,
    rubric_choice,
    sheet_choice,
    unattended_options,
)
from pages.parts.page import HERE, say, screen, showing_errors, workspace
from pages.parts.settings_forms import UNSAVED

PASTE, UPLOAD, BRIEF = "Paste a draft", "Upload a file", "Write from a brief"
COMPARE = "Compare two files"
EXAMPLE = "A five-paragraph essay on why The Little Prince still matters"


def piece(way: str) -> tuple[str | File, dict[str, Any]]:
    """Draw the fields for the piece itself. Return its draft, and what goes with it."""
    draft: str | File = ""
    format = ""
    with st.container():  # so that what follows keeps its place, and an open expander stays open
        if way == PASTE:
            hint = "Paste or type the piece here"
            draft = st.text_area("Draft", "", 300, key="draft", placeholder=hint, **KEPT)
            format = format_choice()
        elif way == UPLOAD:
            label = "Word, .odt, .rtf, text, Markdown, LaTeX, HTML, source code or a session file"
            draft = next(iter(attached("upload", label)), "")
    brief = st.text_area(
        "Brief" if way == BRIEF else "Brief (optional)",
        key="brief",
        height=200 if way == BRIEF else 68,
        placeholder=EXAMPLE if way == BRIEF else "Who it is for, and what it should do",
        **KEPT,
    )
    with st.container():
        return draft, {"brief": brief, "format": format, "chapters": chapter_choice(draft, format)}


def reader() -> None:
    """Say which model will read the piece, and what it must download first."""
    mine = workspace()
    models = map(mine.settings().model_for, ROLES)
    downloads = dict.fromkeys(filter(None, map(pending_download, models)))
    lead = "" if mine.team.whereabouts.startswith("No model") else "Read by: "
    say(" ".join([lead + mine.team.whereabouts, *downloads]), "info")
    if st.session_state.get(UNSAVED):
        say("Your change of model in Settings is not saved yet.", "info")
    download_offer()
    if mine.team.admin:
        st.page_link(screen("settings"), label="Change the model")


def clear(way: str) -> None:
    """Empty what the new session took. A draft that it did not take stays."""
    unsent.forget("brief", "words", "auto", *(["draft"] if way == PASTE else []))
    detach("sources")
    if way == UPLOAD:
        detach("upload")


st.html(HERE / "forms.css")
unsent.recall()
with st.container(key="new"):
    st.title("New session", anchor=False)
    ways = [PASTE, UPLOAD, BRIEF, COMPARE]
    way = st.segmented_control("Start from", ways, default=PASTE, required=True, key="way", **KEPT)
    if way == COMPARE:
        compare_files()
        st.stop()
    left, right = st.columns([5, 3], gap="large")
    with left:
        draft, given = piece(way)
        options: dict[str, Any] = {"unattended": unattended_options()}
    with right:
        options["rubric"] = rubric_choice(workspace().rubric_for(draft, given["format"]))
        options["style"] = sheet_choice()
        options["words"] = st.number_input(
            "Word target (optional)",
            1,
            value=None,
            step=50,
            placeholder="None",
            key="words",
            **KEPT,
        )
        options["sources"], options["web"] = fact_options()
        with st.container(horizontal=True):
            start = st.button("Start", type="primary", width="stretch")
            sample = st.button("Try the sample", width="stretch")
        unsent.keep()
        with st.container(), showing_errors():
            if sample:
                session = workspace().start((HERE / "sample.md").read_text("utf-8"), **options)
            elif start:
                session = workspace().start(draft, **given, **options)
                clear(way)
            if sample or start:
                st.switch_page(screen("review"), query_params={"session": session.id})
        reader()
