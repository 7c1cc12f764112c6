"""The choices on the New screen. Each lasts while a person visits another screen."""

import streamlit as st

from core.documents.reading import File, read_source
from core.editorial.sheets import DEFAULT_SHEET
from core.editorial.unattended import Delegation
from core.editorial.values import fingerprint
from core.models.weights import is_judge
from core.text.forms import CODE, FORMATS, WORD, languages

from .attachments import attached, detach
from .model_form import KEPT
from .page import say, screen, showing_errors, workspace

#: Fewer characters or bytes than this are quick to critique whole.
LONG = 8000


def format_choice() -> str:
    with st.container(horizontal=True):
        names = [name for name in FORMATS if name != WORD.format]
        format: str = st.selectbox(
            "Format", names, format_func=lambda name: FORMATS[name].title, key="format", **KEPT
        )
        if format != CODE.format:
            return format
        hint = "Choose one to have its comments checked"
        language = st.selectbox(
            "Language", languages(), None, key="language", placeholder=hint, **KEPT
        )
    return languages()[language] if language else format


def rubric_choice(suggested: str) -> str:
    """Draw the choice of rubric, and return its name.

    The suggestion is taken whenever the kind of draft changes, until a person picks another.
    """
    state, house = st.session_state, workspace().house
    titles = house.rubric_titles()
    if state.get("rubric") not in titles or state["rubric"] == state.get("suggested"):
        state["rubric"] = suggested
    state["suggested"] = suggested
    with st.container(gap="xsmall"):
        name: str = st.selectbox(
            "Rubric", titles, format_func=titles.__getitem__, key="rubric", **KEPT
        )
        say(house.rubric(name).description, "quiet")
    return name


def sheet_choice() -> str:
    sheets = workspace().house.sheets.listed()
    if st.session_state.get("style") not in sheets:
        st.session_state["style"] = DEFAULT_SHEET
    with st.container(gap="xsmall"):
        name: str = st.selectbox(
            "Style sheet", sheets, format_func=lambda n: sheets[n].title, key="style", **KEPT
        )
        with st.container(key="row-sheet", horizontal=True, vertical_alignment="center"):
            say(sheets[name].summary, "quiet")
            label = "Edit" if sheets[name].rules else "Add your style guide"
            opened = {"tab": "Style sheets", "sheet": name}
            st.page_link(screen("settings"), label=label, query_params=opened)
    return name


def chapter_choice(draft: str | File, format: str = "") -> list[int]:
    known, titles = st.session_state.get("chapters-of", (None, []))
    if known != (draft, format):  # a book takes seconds to read
        long = len(draft if isinstance(draft, str) else draft.data) > LONG
        titles = workspace().chapters(draft, format) if long else []
        st.session_state["chapters-of"] = (draft, format), titles
    if not titles:
        return []
    return st.multiselect(
        "Chapters to critique",
        range(1, len(titles) + 1),
        format_func=lambda number: f"{number}. {titles[number - 1]}",
        placeholder="All of them",
        key=f"chapters-{fingerprint(titles)}",
        **KEPT,
    )


def compare_files() -> None:
    versions = ("earlier", "later")
    files = [file for which in versions for file in attached(which, f"The {which} version")]
    say("No model reads them. The comparison can be exported as Word's tracked changes.", "quiet")
    if st.button("Compare", type="primary", disabled=len(files) < 2):
        with showing_errors():
            session = workspace().compare(*files)
            for which in versions:
                detach(which)
            st.switch_page(screen("changes"), query_params={"session": session.id})


def fact_options() -> tuple[list[File], bool]:
    """Return the sources, and whether to search the web."""
    settings = workspace().settings()
    critic = settings.model_for("critic")
    with st.container(gap="xsmall"):
        sources = attached("sources", "Sources (optional)", many=True, check=read_source)
        if critic.kind != "none" and is_judge(critic):
            say("Claims are checked against these, and drafts draw on them.", "quiet")
        else:
            cause = "With no model" if critic.kind == "none" else f"With {critic.label}"
            limit = "only figures, dates, names and quotations are checked against these."
            say(f"{cause}, {limit}", "info" if sources else "quiet")
        if not settings.search.api_key.get_secret_value():
            return sources, False
        if web := st.checkbox("Search the web as well", key="web", **KEPT):
            say("The model's queries, which may quote you, go to Tavily.", "quiet")
    return sources, web


def unattended_options() -> Delegation | None:
    with st.expander("Run unattended", expanded=bool(st.session_state.get("auto"))):
        say(
            "Stet approves its own critiques, skips any change that carries a warning, "
            "and marks the drafts unreviewed. You can take over at any round.",
            "quiet",
        )
        auto = st.checkbox("Do not pause for my approval", key="auto", **KEPT)
        with st.container(horizontal=True):
            rounds = st.number_input("Most revisions", 1, 100, 3, key="rounds", **KEPT)
            label = "Token budget (optional)"
            tokens = st.number_input(label, 1, value=None, step=1000, key="tokens", **KEPT)
    return Delegation(rounds=rounds, tokens=tokens) if auto else None
