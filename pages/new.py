"""Starting a session from pasted text, a file or a brief."""

import streamlit as st

from core.documents.reading import File
from core.editorial.unattended import Delegation
from core.models.weights import pending_download
from pages.parts.page import HERE, say, screen, showing_errors, workspace

PASTE, UPLOAD, BRIEF = "Paste a draft", "Upload a file", "Write from a brief"

with st.container(key="narrow"):
    st.title("New session", anchor=False)
    way = st.segmented_control(
        "Start from", [PASTE, UPLOAD, BRIEF], default=PASTE, required=True, key="way"
    )
    draft: str | File = ""
    if way == PASTE:
        draft = st.text_area(
            "Draft",
            key="draft",
            height=280,
            placeholder="Plain text or Markdown",
            persist_state="session",
        )
    elif way == UPLOAD and (upload := st.file_uploader("A .docx, .md or .txt file", key="upload")):
        draft = File(upload.name, upload.getvalue())
    brief = st.text_area(
        "Brief" if way == BRIEF else "Brief (optional)",
        key="brief",
        height=140 if way == BRIEF else 68,
        placeholder="A five-paragraph essay on why The Little Prince still matters"
        if way == BRIEF
        else "Who it is for, and what it should do",
        persist_state="session",
    )
    rubrics = workspace().rubrics()
    rubric = st.selectbox(
        "Rubric", rubrics, format_func=lambda name: rubrics[name].title, key="rubric"
    )
    say(rubrics[rubric].description, "quiet")
    with st.expander("Run unattended"):
        say(
            "Stet approves its own critiques, skips any change that carries a warning, "
            "and marks the drafts unreviewed. You can take over at any round.",
            "quiet",
        )
        auto = st.checkbox("Do not pause for my approval", key="auto")
        rounds = st.number_input("Most revisions", 1, 100, 3, key="rounds")
        tokens = st.number_input("Token budget (optional)", 1, value=None, step=1000, key="tokens")

    settings = workspace().settings()
    download = pending_download(settings.model_for("critic")) or ""
    say(f"Read by: {settings.whereabouts} {download}".strip(), "info")
    with st.container(horizontal=True, vertical_alignment="center"):
        start = st.button("Start", type="primary", width=120)
        sample = st.button("Try the sample")
        st.page_link(screen("settings"), label="Change the model")
    if start or sample:
        with showing_errors():
            session = workspace().start(
                (HERE / "sample.md").read_text("utf-8") if sample else draft,
                brief="" if sample else brief,
                rubric=rubric,
                unattended=Delegation(rounds=rounds, tokens=tokens) if auto else None,
            )
            if start:
                for key in ("draft", "brief"):
                    st.session_state.pop(key, None)
            st.switch_page(screen("review"), query_params={"session": session.id})
