"""The choices on the New screen that most sessions leave alone."""

import streamlit as st

from core.documents.reading import File
from core.editorial.unattended import Delegation
from core.text.forms import CODE, FORMATS, WORD, languages

from .page import say, screen, showing_errors, workspace

#: Fewer characters or bytes than this are quick to critique whole.
LONG = 8000


def format_choice() -> str:
    with st.container(horizontal=True):
        names = [name for name in FORMATS if name != WORD.format]
        format = st.selectbox(
            "Format",
            names,
            format_func=lambda name: FORMATS[name].title,
            key="format",
            persist_state="session",
        )
        if format != CODE.format:
            return format
        hint = "Choose one to have its comments checked"
        language = st.selectbox("Language", languages(), None, key="language", placeholder=hint)
    return languages()[language] if language else format


def suggest_rubric(name: str) -> None:
    """Chosen whenever the kind of draft changes, until a person has picked another."""
    state = st.session_state
    if state.get("rubric") in (None, state.get("suggested")):
        state["rubric"] = name
    state["suggested"] = name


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
    )


def compare_files() -> None:
    uploads = [
        st.file_uploader(f"The {which} version", key=which) for which in ("earlier", "later")
    ]
    files = [File(upload.name, upload.getvalue()) for upload in uploads if upload]
    say("No model reads them. The comparison can be exported as Word's tracked changes.", "quiet")
    if st.button("Compare", type="primary", disabled=len(files) < 2):
        with showing_errors():
            session = workspace().compare(*files)
            st.switch_page(screen("changes"), query_params={"session": session.id})


def fact_options() -> tuple[list[File], bool]:
    with st.expander("Sources and fact checks"):
        say("Claims are checked against these, and a brief is written from them.", "quiet")
        label = "Sources: PDF, or any file that can be a draft"
        uploads = st.file_uploader(label, accept_multiple_files=True, key="sources")
        keyed = bool(workspace().settings().search.api_key.get_secret_value())
        web = st.checkbox("Search the web as well", key="web", disabled=not keyed)
        needs = "" if keyed else " It needs a key in Settings."
        say(
            f"Web search sends the model's queries, which may quote you, to Tavily.{needs}", "quiet"
        )
    return [File(upload.name, upload.getvalue()) for upload in uploads], web and keyed


def unattended_options() -> Delegation | None:
    with st.expander("Run unattended"):
        say(
            "Stet approves its own critiques, skips any change that carries a warning, "
            "and marks the drafts unreviewed. You can take over at any round.",
            "quiet",
        )
        auto = st.checkbox("Do not pause for my approval", key="auto")
        rounds = st.number_input("Most revisions", 1, 100, 3, key="rounds")
        tokens = st.number_input("Token budget (optional)", 1, value=None, step=1000, key="tokens")
    return Delegation(rounds=rounds, tokens=tokens) if auto else None
